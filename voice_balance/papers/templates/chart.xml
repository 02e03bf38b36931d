<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro font() %}<c:txPr><a:bodyPr/><a:p><a:pPr><a:defRPr sz="1200"><a:latin typeface="Arial"/></a:defRPr></a:pPr></a:p></c:txPr>{% endmacro %}
{% macro points(field) %}
<c:ptCount val="{{ bars|length }}"/>
{% for bar in bars %}<c:pt idx="{{ loop.index0 }}"><c:v>{{ bar[field] }}</c:v></c:pt>{% endfor %}
{% endmacro %}
<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
  <c:roundedCorners val="0"/>
  <c:chart>
    <c:title>
      <c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="1200" b="1"><a:latin typeface="Arial"/></a:rPr><a:t>{{ title }}</a:t></a:r></a:p></c:rich></c:tx>
      <c:overlay val="0"/>
    </c:title>
    <c:plotArea>
      <c:barChart>
        <c:barDir val="col"/><c:grouping val="clustered"/><c:varyColors val="0"/>
        <c:ser>
          <c:idx val="0"/><c:order val="0"/>
          <c:spPr><a:solidFill><a:srgbClr val="404040"/></a:solidFill></c:spPr>
          <c:dLbls>
            {{ font() }}
            <c:dLblPos val="outEnd"/><c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/>
            <c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
          </c:dLbls>
          <c:cat><c:strRef><c:f>Sheet1!$A$1:$A${{ bars|length }}</c:f><c:strCache>{{ points("label") }}</c:strCache></c:strRef></c:cat>
          <c:val><c:numRef><c:f>Sheet1!$B$1:$B${{ bars|length }}</c:f><c:numCache>{{ points("value") }}</c:numCache></c:numRef></c:val>
        </c:ser>
        <c:gapWidth val="80"/><c:axId val="1"/><c:axId val="2"/>
      </c:barChart>
      <c:catAx>
        <c:axId val="1"/><c:scaling/><c:delete val="0"/><c:axPos val="b"/>
        <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>
        {{ font() }}
        <c:crossAx val="2"/>
      </c:catAx>
      <c:valAx>
        {# With room for the figure over the tallest bar. #}
        <c:axId val="2"/><c:scaling><c:max val="{{ most * 1.25 }}"/><c:min val="0"/></c:scaling>
        <c:delete val="1"/><c:axPos val="l"/><c:crossAx val="1"/><c:crossBetween val="between"/>
      </c:valAx>
    </c:plotArea>
  </c:chart>
</c:chartSpace>
