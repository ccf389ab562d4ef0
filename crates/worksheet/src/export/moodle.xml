<?xml version="1.0" encoding="UTF-8"?>
{%- component rich(part, files) -%}
<text>{{ part.html }}</text>
{%- for name in part.files %}<file name="{{ name }}" path="/" encoding="base64">{{ files[name] | safe }}</file>{% endfor %}
{%- endcomponent rich %}
<quiz>
{%- set types = {"choice": "multichoice", "number": "numerical", "text": "shortanswer", "blanks": "cloze", "menus": "gapselect"} %}
{%- for question in questions %}
{%- set varies = question.items | length > 1 %}
  <question type="category">
    <category><text>$course$/top/{{ category }}{% if varies %}/{{ word(name="question") | replace(from="/", to="//") }} {{ question.number }}{% endif %}</text></category>
  </question>
{%- for item in question.items %}
{%- set response = item.response %}
  <question type="{{ types[response.kind] }}">
  {%- set name = word(name="question") ~ (" 0" if question.number < 10 else " ") ~ question.number %}
    <name><text>{{ phrase(id="class-question-version", question=name, code=item.code) if varies else name }}</text></name>
    <questiontext format="html">{{ <rich part={item.text} files /> }}</questiontext>
    <generalfeedback format="html">{{ <rich part={item.feedback} files /> }}</generalfeedback>
  {%- if response.kind != "blanks" %}
    <defaultgrade>{{ item.points }}</defaultgrade>
  {%- endif %}
    <penalty>0.3333333</penalty>
    <hidden>0</hidden>
  {%- if response.kind == "choice" %}
    <single>{% if response.several %}false{% else %}true{% endif %}</single>
    <shuffleanswers>false</shuffleanswers>
    <answernumbering>abc</answernumbering>
    {%- for choice in response.choices %}
    <answer fraction="{{ choice.share }}" format="html">
      {{ <rich part={choice.text} files /> }}
      <feedback format="html">{{ <rich part={choice.feedback} files /> }}</feedback>
    </answer>
    {%- endfor %}
  {%- elif response.kind == "menus" %}
    <shuffleanswers>0</shuffleanswers>
    {%- for option in response.options %}
    <selectoption><text>{{ option.text }}</text><group>{{ option.group }}</group></selectoption>
    {%- endfor %}
  {%- elif response.kind == "number" %}
    <answer fraction="100"><text>{{ response.value }}</text><tolerance>{{ response.tolerance }}</tolerance></answer>
  {%- elif response.kind == "text" %}
    <usecase>0</usecase>
    {%- for text in response.accepted %}
    <answer fraction="100"><text>{{ text }}</text></answer>
    {%- endfor %}
  {%- endif %}
  </question>
{%- endfor %}
{%- endfor %}
</quiz>
