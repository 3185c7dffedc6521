<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="48" tileheight="48" tilecount="12" columns="0">
 <tile id="0" type="Fox">
  <image width="16" height="16" source="things/Fox.png" />
 </tile>
 <tile id="1" type="Gold">
  <image width="16" height="16" source="things/Gold.png" />
 </tile>
 <tile id="2" type="Heart">
  <image width="16" height="16" source="things/Heart.png" />
 </tile>
 <tile id="3" type="Flame">
  <image width="16" height="16" source="things/Flame.png" />
 </tile>
 <tile id="4" type="Snail">
  <image width="16" height="16" source="things/Snail.png" />
 </tile>
 <tile id="5" type="Gull">
  <image width="16" height="16" source="things/Gull.png" />
 </tile>
 <tile id="6" type="Toadstool">
  <image width="16" height="16" source="things/Toadstool.png" />
 </tile>
 <tile id="7" type="Sign">
  <image width="16" height="16" source="things/Sign.png" />
 </tile>
 <tile id="8" type="Lantern">
  <image width="16" height="32" source="things/Lantern.png" />
 </tile>
 <tile id="9" type="Bramble">
  <image width="16" height="48" source="things/Bramble.png" />
 </tile>
 <tile id="10" type="Bridge">
  <image width="48" height="16" source="things/Bridge.png" />
 </tile>
 <tile id="11" type="Castle">
  <image width="160" height="128" source="things/Castle.png" />
 </tile>
</tileset>
