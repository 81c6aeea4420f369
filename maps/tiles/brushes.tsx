<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="brushes" tilewidth="384" tileheight="224" tilecount="6" columns="0" objectalignment="center">
 <tile id="0">
  <image source="dry-1.png" width="224" height="224" />
 </tile>
 <tile id="1">
  <image source="dry-2.png" width="224" height="224" />
 </tile>
 <tile id="2">
  <image source="lush-1.png" width="224" height="224" />
 </tile>
 <tile id="3">
  <image source="lush-2.png" width="224" height="224" />
 </tile>
 <tile id="4">
  <image source="track-1.png" width="384" height="192" />
 </tile>
 <tile id="5">
  <image source="track-2.png" width="384" height="192" />
 </tile>
</tileset>
