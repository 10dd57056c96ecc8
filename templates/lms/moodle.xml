<?xml version="1.0" encoding="UTF-8"?>
{# Outside CDATA, Moodle drops a space or line break that stands between two entities. #}
{% macro verbatim(text) %}<![CDATA[{{ text | replace("]]>", "]]]]><![CDATA[>") | safe }}]]>{% endmacro %}
<quiz>
{% for category in categories %}
<question type="category"><category><text>$course$/top/{{ title }}/{{ category.name }}</text></category></question>
{% for question in category.questions %}
<question type="{{ question.type }}">
  <name><text>{{ question.name }}</text></name>
  <questiontext format="html"><text>{{ verbatim(question.text) }}</text></questiontext>
  <generalfeedback format="html"><text>{{ verbatim(question.key_for_student) }}</text></generalfeedback>
  <defaultgrade>{{ decimal(category.points) }}</defaultgrade>
  <penalty>0</penalty>
{% if question.type == "essay" %}
  <responseformat>monospaced</responseformat>
  <responserequired>1</responserequired>
  <responsefieldlines>{{ question.lines }}</responsefieldlines>
  <attachments>0</attachments>
  <attachmentsrequired>0</attachmentsrequired>
  <graderinfo format="html"><text>{{ verbatim(question.key_for_teacher) }}</text></graderinfo>
  <responsetemplate format="plain"><text>{{ verbatim(question.template | join("\n")) }}</text></responsetemplate>
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
