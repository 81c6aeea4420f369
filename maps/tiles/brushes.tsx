<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="brushes" tilewidth="480" tileheight="480" tilecount="18" columns="0" objectalignment="center">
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
 <tile id="6">
  <image source="heather.png" width="320" height="320" />
 </tile>
 <tile id="7">
  <image source="mud.png" width="224" height="224" />
 </tile>
 <tile id="8">
  <image source="drift.png" width="224" height="224" />
 </tile>
 <tile id="9">
  <image source="slate.png" width="224" height="224" />
 </tile>
 <tile id="10">
  <image source="ochre.png" width="224" height="224" />
 </tile>
 <tile id="11">
  <image source="plough.png" width="320" height="224" />
 </tile>
 <tile id="12">
  <image source="stubble.png" width="320" height="224" />
 </tile>
 <tile id="13">
  <image source="flagstones.png" width="288" height="192" />
 </tile>
 <tile id="14">
  <image source="dais.png" width="480" height="480" />
 </tile>
 <tile id="15">
  <image source="bridge.png" width="288" height="192" />
 </tile>
 <tile id="16">
  <image source="ford.png" width="384" height="288" />
 </tile>
 <tile id="17">
  <image source="snow-ford.png" width="384" height="288" />
 </tile>
</tileset>
