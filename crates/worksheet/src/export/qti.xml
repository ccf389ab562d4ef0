<?xml version="1.0" encoding="UTF-8"?>
{%- component material(part) -%}
<material><mattext texttype="text/html">&lt;div&gt;{{ part.html }}&lt;/div&gt;</mattext></material>
{%- endcomponent material %}

{%- component field(label, entry) -%}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endcomponent field %}

{%- component presentation(response) -%}
{%- if response.kind == "choice" %}
    <response_lid ident="response1" rcardinality="{% if response.several %}Multiple{% else %}Single{% endif %}"><render_choice>
    {%- for choice in response.choices %}
      <response_label ident="{{ 1000 + loop.index }}">{{ <material part={choice.text} /> }}</response_label>
    {%- endfor %}
    </render_choice></response_lid>
{%- elif response.kind == "blanks" %}
  {%- for blank in response.blanks %}{% set nth = loop.index %}
    <response_lid ident="response_blank{{ nth }}">
      <material><mattext>blank{{ nth }}</mattext></material>
      <render_choice>
      {%- for text in blank.accepted %}
        <response_label ident="{{ 1000 * nth + loop.index }}"><material><mattext texttype="text/plain">{{ text }}</mattext></material></response_label>
      {%- endfor %}
      </render_choice>
    </response_lid>
  {%- endfor %}
{%- else %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib{% if response.kind == "number" %} fibtype="Decimal"{% endif %}><response_label ident="answer1" rshuffle="No"/></render_fib>
    </response_str>
{%- endif %}
{%- endcomponent presentation %}

{%- component scoring(response) -%}
{%- if response.kind == "blanks" %}
  {%- for blank in response.blanks %}
    <respcondition>
      <conditionvar><varequal respident="response_blank{{ loop.index }}">{{ 1000 * loop.index + 1 }}</varequal></conditionvar>
      <setvar action="Add" varname="SCORE">{{ response.share }}</setvar>
    </respcondition>
  {%- endfor %}
{%- else %}
    <respcondition continue="No">
      <conditionvar>
  {%- if response.kind == "number" -%}
        <or><varequal respident="response1">{{ response.value }}</varequal><and><vargte respident="response1">{{ response.least }}</vargte><varlte respident="response1">{{ response.most }}</varlte></and></or>
  {%- elif response.kind == "text" %}
    {%- for text in response.accepted %}<varequal respident="response1">{{ text }}</varequal>{% endfor %}
  {%- else %}
    {%- if response.several %}<and>{% endif %}
    {%- for choice in response.choices %}
      {%- if choice.correct %}<varequal respident="response1">{{ 1000 + loop.index }}</varequal>
      {%- elif response.several %}<not><varequal respident="response1">{{ 1000 + loop.index }}</varequal></not>
      {%- endif %}
    {%- endfor %}
    {%- if response.several %}</and>{% endif %}
  {%- endif -%}
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
{%- endif %}
{%- endcomponent scoring %}

{%- component entry(item, ident, number) -%}
{%- set response = item.response %}
{%- set choices = response?.choices or [] %}
{%- set types = {"choice": "multiple_choice", "number": "numerical", "text": "short_answer", "blanks": "fill_in_multiple_blanks"} %}
{%- set type = "multiple_answers" if response?.several else types[response.kind] %}
<item ident="{{ ident }}" title="{{ word(name="question") }} {{ number }}">
  <itemmetadata><qtimetadata>
    {{ <field label="question_type" entry={type ~ "_question"} /> }}
    {{ <field label="points_possible" entry={item.points} /> }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ <material part={item.text} /> }}
    {{- <presentation response /> }}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
  {#- Feedback comes first, since a right answer ends the processing. #}
  {%- if item.feedback.html %}
    <respcondition continue="Yes">
      <conditionvar><other/></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
    </respcondition>
  {%- endif %}
  {%- for choice in choices %}{% if choice.feedback.html %}
    <respcondition continue="Yes">
      <conditionvar><varequal respident="response1">{{ 1000 + loop.index }}</varequal></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="{{ 1000 + loop.index }}_fb"/>
    </respcondition>
  {%- endif %}{% endfor %}
    {{- <scoring response /> }}
  </resprocessing>
  {%- if item.feedback.html %}
  <itemfeedback ident="general_fb"><flow_mat>{{ <material part={item.feedback} /> }}</flow_mat></itemfeedback>
  {%- endif %}
  {%- for choice in choices %}{% if choice.feedback.html %}
  <itemfeedback ident="{{ 1000 + loop.index }}_fb"><flow_mat>{{ <material part={choice.feedback} /> }}</flow_mat></itemfeedback>
  {%- endif %}{% endfor %}
</item>
{%- endcomponent entry %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.imsglobal.org/xsd/ims_qtiasiv1p2 http://www.imsglobal.org/xsd/ims_qtiasiv1p2p1.xsd">
<assessment ident="{{ id }}" title="{{ title }}">
<qtimetadata>{{ <field label="cc_maxattempts" entry={1} /> }}</qtimetadata>
<section ident="root_section">
{%- for question in questions %}
{%- set ident = id ~ "_" ~ question.number %}
{%- set varies = question.items | length > 1 %}
{%- if varies %}
<section ident="{{ ident }}" title="{{ word(name="question") }} {{ question.number }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>{{ question.items[0].points }}</points_per_item></selection_extension>
</selection></selection_ordering>
{%- endif %}
{%- for item in question.items %}{{ <entry item ident={ident ~ "_" ~ loop.index} number={question.number} /> }}{% endfor %}
{%- if varies %}
</section>
{%- endif %}
{%- endfor %}
</section>
</assessment>
</questestinterop>
