<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ name }}" title="{{ title }}">
<section ident="root_section">
{% for group in groups %}
<section ident="{{ name }}_g{{ loop.index }}" title="Q{{ loop.index }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>{{ decimal(group.points) }}</points_per_item></selection_extension>
</selection></selection_ordering>
{% for question in group.questions %}
<item ident="{{ name }}_{{ question.name }}" title="{{ question.name }}">
  <itemmetadata><qtimetadata>
    <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ question.type }}_question</fieldentry></qtimetadatafield>
    <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ decimal(group.points) }}</fieldentry></qtimetadatafield>
  </qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">{{ question.text }}</mattext></material>
{% if question.type == "multiple_choice" %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
{% for letter, text in question.choices %}
      <response_label ident="{{ 100 + loop.index }}"><material><mattext texttype="text/html">{{ text }}</mattext></material></response_label>
{% endfor %}
    </render_choice></response_lid>
{% else %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib{% if question.type == "numerical" %} fibtype="Decimal"{% endif %}><response_label ident="answer1"/></render_fib>
    </response_str>
{% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    <respcondition continue="No">
{% if question.type == "essay" %}
      <conditionvar><other/></conditionvar>
{% else %}
{% if question.type == "numerical" %}
      <conditionvar><or>
        <varequal respident="response1">{{ decimal(question.number.value) }}</varequal>
        <and>
          <vargte respident="response1">{{ decimal(question.number.value - question.number.margin) }}</vargte>
          <varlte respident="response1">{{ decimal(question.number.value + question.number.margin) }}</varlte>
        </and>
      </or></conditionvar>
{% else %}
      <conditionvar><varequal respident="response1">{{ 101 + "ABCDEFGH".index(question.key) }}</varequal></conditionvar>
{% endif %}
      <setvar action="Set" varname="SCORE">100</setvar>
{% endif %}
    </respcondition>
  </resprocessing>
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
