<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="fen" tilewidth="96" tileheight="96" tilecount="36" columns="6">
 <image source="fen.jpg" width="576" height="576" />
</tileset>
