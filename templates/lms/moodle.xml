<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category in categories %}
<question type="category"><category><text>$course$/top/{{ title }}/{{ category.name }}</text></category></question>
{% for question in category.questions %}
<question type="{{ question.type }}">
  <name><text>{{ question.name }}</text></name>
  <questiontext format="html"><text>{{ question.text }}</text></questiontext>
  <generalfeedback format="html"><text></text></generalfeedback>
  <defaultgrade>{{ decimal(category.points) }}</defaultgrade>
  <penalty>0</penalty>
{% if question.type == "essay" %}
  <responseformat>monospaced</responseformat>
  <responserequired>1</responserequired>
  <responsefieldlines>15</responsefieldlines>
  <attachments>0</attachments>
  <attachmentsrequired>0</attachmentsrequired>
  <graderinfo format="html"><text>&lt;pre&gt;{{ question.key | forceescape | forceescape }}&lt;/pre&gt;</text></graderinfo>
  <responsetemplate format="plain"><text></text></responsetemplate>
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
