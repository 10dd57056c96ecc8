<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ name }}" title="{{ title }}" adaptive="false" timeDependent="false">
{% for part in parts %}
  <responseDeclaration identifier="{{ part.name }}" cardinality="single" baseType="{{ 'identifier' if part.choices else 'float' if part.number else 'string' }}">
{% if part.key %}
    <correctResponse><value>{{ decimal(part.number.value) if part.number else part.key }}</value></correctResponse>
{% endif %}
  </responseDeclaration>
{% endfor %}
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="{{ decimal(parts | sum(attribute='points')) }}">
    <defaultValue><value>0</value></defaultValue>
  </outcomeDeclaration>
  <itemBody>
    {{ stem | safe }}
{% for part in parts %}
    {{ part.text | safe }}
{% if part.choices %}
    <choiceInteraction responseIdentifier="{{ part.name }}" shuffle="false" maxChoices="1">
{% for option, text in part.choices %}
      <simpleChoice identifier="{{ option }}">{{ text | safe }}</simpleChoice>
{% endfor %}
    </choiceInteraction>
{% elif part.number %}
    <p><textEntryInteraction responseIdentifier="{{ part.name }}" expectedLength="12"/></p>
{% else %}
    <extendedTextInteraction responseIdentifier="{{ part.name }}" expectedLines="{{ part.lines }}"/>
{% endif %}
{% endfor %}
  </itemBody>
  <responseProcessing>
{% for part in parts if part.choices or part.number %}
    <responseCondition><responseIf>
{% if part.number and not part.number.margin %}
{# With a tolerance of zero, QTIWorks gives a right answer nothing. #}
      <equal toleranceMode="exact"><correct identifier="{{ part.name }}"/><variable identifier="{{ part.name }}"/></equal>
{% elif part.number %}
      <equal toleranceMode="absolute" tolerance="{{ decimal(part.number.margin) }}"><correct identifier="{{ part.name }}"/><variable identifier="{{ part.name }}"/></equal>
{% else %}
      <match><correct identifier="{{ part.name }}"/><variable identifier="{{ part.name }}"/></match>
{% endif %}
      <setOutcomeValue identifier="SCORE"><sum><variable identifier="SCORE"/><baseValue baseType="float">{{ decimal(part.points) }}</baseValue></sum></setOutcomeValue>
    </responseIf></responseCondition>
{% endfor %}
  </responseProcessing>
</assessmentItem>
