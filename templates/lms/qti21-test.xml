<?xml version="1.0" encoding="UTF-8"?>
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ name }}" title="{{ title }}">
  <testPart identifier="part1" navigationMode="nonlinear" submissionMode="simultaneous">
{% for variants in problems %}
    <assessmentSection identifier="g{{ loop.index }}" title="Q{{ loop.index }}" visible="false">
      <selection select="1"/>
{% for drawn in variants %}
      <assessmentItemRef identifier="{{ drawn.name }}" href="{{ drawn.name }}.xml"/>
{% endfor %}
    </assessmentSection>
{% endfor %}
  </testPart>
</assessmentTest>
