<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="meadow" tilewidth="96" tileheight="96" tilecount="66" columns="6">
 <image source="meadow.png" width="576" height="1056" />
</tileset>
