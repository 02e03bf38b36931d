"""A bar chart of Word's own, which prints sharply and needs no drawing library."""

from collections.abc import Sequence

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.shared import Cm
from docx.text.paragraph import Paragraph

from voice_balance.reports.sections import Bar
from voice_balance.templates import html_templates

_TEMPLATES = html_templates("voice_balance.papers")


def add_chart(paragraph: Paragraph, title: str, bars: Sequence[Bar], most: float) -> None:
    story = paragraph.part
    package = story.package
    chart = _TEMPLATES.get_template("chart.xml").render(title=title, bars=bars, most=most)
    part = Part(
        package.next_partname("/word/charts/chart%d.xml"), CONTENT_TYPE.DML_CHART, chart.encode(), package
    )
    drawing = _TEMPLATES.get_template("drawing.xml").render(
        title=title,
        bars=bars,
        number=story.next_id,
        chart=story.relate_to(part, RELATIONSHIP_TYPE.CHART),
        width=Cm(13),
        height=Cm(5.2),
    )
    paragraph.add_run().element.append(parse_xml(drawing))
