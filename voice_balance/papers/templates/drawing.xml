<w:drawing xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
           xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
           xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
           xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"
           xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <wp:inline>
    <wp:extent cx="{{ width|int }}" cy="{{ height|int }}"/>
    {# The description is what a screen reader says. #}
    <wp:docPr id="{{ number }}" name="{{ title }}" descr="{{ title }}.{% for bar in bars %} {{ bar.label }}: {{ bar.value }}.{% endfor %}"/>
    <a:graphic>
      <a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart"><c:chart r:id="{{ chart }}"/></a:graphicData>
    </a:graphic>
  </wp:inline>
</w:drawing>
