import pytest

from crossfoot.sheets.books.book import Rect, Style
from crossfoot_addin.excel.alike_cells import alike_cells
from crossfoot_addin.excel.platform_calls import WindowsCalls
from crossfoot_addin.excel.workbooks import attach

# In the manner of Microsoft's reference: defaults, gaps, spans and inherited styles.
MARKUP = """<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
 <Styles>
  <Style ss:ID="Default" ss:Name="Normal"><Font ss:Size="11"/><Interior/></Style>
  <Style ss:ID="s62"><NumberFormat ss:Format="Standard"/></Style>
  <Style ss:ID="s63" ss:Name="Total"><Font ss:Size="11" ss:Bold="1"/></Style>
  <Style ss:ID="s64" ss:Parent="s63"><NumberFormat ss:Format="Standard"/></Style>
  <Style ss:ID="s65"><Interior ss:Color="#FFFF00" ss:Pattern="Solid"/></Style>
 </Styles>
 <Worksheet ss:Name="Sheet1"><Table ss:ExpandedColumnCount="3" ss:ExpandedRowCount="5">
  <Column ss:Index="3" ss:StyleID="s65"/>
  <Row><Cell/><Cell ss:StyleID="s62"/><Cell ss:StyleID="s63"/></Row>
  <Row ss:Span="1"/>
  <Row><Cell ss:MergeAcross="1" ss:StyleID="s64"/><Cell ss:StyleID="Default"/></Row>
  <Row><Cell ss:Index="2"><ss:Data ss:Type="String"
   xmlns="http://www.w3.org/TR/REC-html40">Half <B>bold</B></ss:Data></Cell></Row>
 </Table></Worksheet>
</Workbook>"""


def test_cells_are_grouped_by_font_and_fill():
    assert alike_cells(MARKUP, Rect(11, 1, 15, 3)) == [
        [(11, 1), (11, 2), (12, 1), (12, 2), (13, 1), (13, 2), (14, 3), (15, 1)],
        [(11, 3), (14, 1), (14, 2)],
        [(12, 3), (13, 3), (15, 3)],
        [(15, 2)],
    ]


@pytest.mark.parametrize("markup", [MARKUP, MARKUP.replace("Half", "&#1;"), ""])
def test_markup_that_lacks_rows_or_cannot_be_read_is_not_used(markup):
    assert alike_cells(markup, Rect(11, 1, 16, 3)) is None


def test_scattered_looks_take_few_calls_and_are_found_without_the_markup_too(excel, monkeypatch):
    book, area = attach(excel.hwnd), Rect(2, 2, 60, 5)
    kinds = [Style(bold=True), Style(fill="FFFF00", color="FF0000")]
    looks = {(row, 2 + row % 4): kinds[row % 2] for row in area.rows[::3]}
    for at, look in looks.items():
        book.paint("Sheet1", [Rect.cell(*at)], look)

    excel.calls = 0
    assert book.looks("Sheet1", area) == looks
    assert excel.calls < 50

    monkeypatch.setattr(WindowsCalls, "as_xml", lambda *_: None)
    assert book.looks("Sheet1", area) == looks
