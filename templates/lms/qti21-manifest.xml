<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ name }}_manifest">
  <metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ name }}" type="imsqti_test_xmlv2p1" href="test.xml">
      <file href="test.xml"/>
{% for variants in problems %}{% for drawn in variants %}
      <dependency identifierref="{{ drawn.name }}"/>
{% endfor %}{% endfor %}
    </resource>
{% for variants in problems %}{% for drawn in variants %}
    <resource identifier="{{ drawn.name }}" type="imsqti_item_xmlv2p1" href="{{ drawn.name }}.xml"><file href="{{ drawn.name }}.xml"/></resource>
{% endfor %}{% endfor %}
  </resources>
</manifest>
