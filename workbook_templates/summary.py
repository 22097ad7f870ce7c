"""The front sheet that each template has: a title, three lines of instructions, figures, charts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.chart import BarChart, LineChart, Reference, Series
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from crossfoot.sheets.books.book import Rect, Style
from crossfoot.sheets.books.file_book import FileBook

NAVY, AMBER, TINT, RULE, GREY = "1F3A5F", "D9922E", "E9EFF6", "D9D9D9", "595959"
LABEL = "General"
MONEY = '#,##0.00_);(#,##0.00);"-"_);@_)'
WHOLE = '#,##0_);(#,##0);"-"_);@_)'
PERCENT = '0.0%_);(0.0%);"-"_);@_)'
TOP = 9  # the first row under the instructions and the status
CHART_WIDTH, LABEL_WIDTH, FIGURE_WIDTH = 72, 26, 14  # in characters, as columns are measured


class Array(str):
    """A formula that Excel must work out as an array."""


class Summary:
    """Lists stand on the left, one under another, and charts in one wide column on the right."""

    def __init__(
        self,
        workbook: Workbook,
        title: str,
        instructions: tuple[str, str, str],
        widths: Sequence[float],
        data_sheet: str,
    ) -> None:
        self.sheet: Worksheet = workbook.create_sheet("Summary", 0)
        sheet = self.sheet
        workbook.active = 0
        for other in workbook.worksheets:
            other.sheet_view.tabSelected = other is sheet
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation = "landscape"
        sheet.page_margins = PageMargins(0.5, 0.5, 0.5, 0.5)
        widths = [*widths, 3, CHART_WIDTH]
        self._chart_column = len(widths)
        for column, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(column)].width = width

        sheet.cell(1, 1, title).font = font(18, NAVY, bold=True)
        for row, line in enumerate(instructions, 2):
            sheet.cell(row, 1, f"{row - 1}. {line}").font = font(10, GREY)
            for column in range(1, len(widths) + 1):
                sheet.cell(row, column).fill = PatternFill("solid", fgColor=TINT)
        # Whoever reads only this sheet must still see the source, and whether it ties.
        sheet.cell(6, 1, f'={data_sheet}!A3&""').font = font(10, GREY)
        sheet.cell(7, 1, f'={data_sheet}!A2&""').font = font(bold=True)

    def chart(
        self,
        chart: BarChart | LineChart,
        rows: range,
        title: str,
        labels: Reference,
        figures: Mapping[str, Reference],
    ) -> None:
        """Put `chart` beside `rows`."""
        self.sheet.cell(rows.start, self._chart_column, title).font = font(12, NAVY, bold=True)
        for (name, values), colour in zip(figures.items(), (NAVY, AMBER), strict=False):
            # Excel would repeat a lone series' name as the chart's title.
            series = Series(values, title=name if len(figures) > 1 else None)
            if isinstance(chart, LineChart):
                series.spPr = GraphicalProperties(ln=LineProperties(solidFill=colour, w=22_000))
            else:
                series.spPr = GraphicalProperties(solidFill=colour)
            series.smooth = series.invertIfNegative = False
            chart.series.append(series)
        chart.set_categories(labels)
        if len(chart.series) > 1 and chart.legend:
            chart.legend.position = "b"
        else:
            chart.legend = None
        faint = GraphicalProperties(ln=LineProperties(solidFill=RULE))
        small = ParagraphProperties(defRPr=CharacterProperties(sz=900, solidFill=GREY))
        for axis in (chart.x_axis, chart.y_axis):
            axis.delete, axis.spPr, axis.txPr = False, faint, RichText(p=[Paragraph(small, r=[])])
        chart.x_axis.tickLblPos = "low"
        if isinstance(chart, BarChart) and chart.barDir == "bar":
            chart.x_axis.scaling.orientation, chart.y_axis.crosses = "maxMin", "max"  # as listed
        chart.y_axis.number_format = "#,##0"
        chart.y_axis.majorGridlines = ChartLines(faint)
        chart.graphical_properties = faint
        chart.roundedCorners = chart.varyColors = False
        chart.anchor = TwoCellAnchor(
            _from=AnchorMarker(col=self._chart_column - 1, row=rows.start),
            to=AnchorMarker(col=self._chart_column, row=rows.stop - 1),
        )
        self.sheet.add_chart(chart)


def font(size: int = 11, colour: str = "000000", *, bold: bool = False) -> Font:
    return Font("Calibri", size, bold=bold, color=colour)


def write_list(
    sheet: Worksheet,
    top: int,
    title: str,
    formats: Mapping[str, str],
    lines: Sequence[Sequence[str]],
    total: Sequence[str] = (),
) -> range:
    """Write a title, the headings in `formats`, the total and the lines; give the lines' rows.

    In a formula, {row} is its row, {above} the one before, and {n} its line's number.
    The total comes first because the lines that a short report leaves blank come last.
    """
    sheet.cell(top, 1, title).font = font(12, NAVY, bold=True)
    first = top + (3 if total else 2)
    for row, line in enumerate([list(formats), *([total] if total else []), *lines], top + 1):
        for column, (text, shown_as) in enumerate(zip(line, formats.values(), strict=True), 1):
            cell = sheet.cell(row, column)
            filled = text.format(row=row, above=row - 1, n=row - first + 1) or None
            cell.value = (
                ArrayFormula(cell.coordinate, filled) if isinstance(text, Array) else filled
            )
            cell.number_format = shown_as
            cell.alignment = Alignment("left" if column == 1 or shown_as == LABEL else "right")
            if row < first:
                is_heading = row == top + 1
                cell.font = font(colour="FFFFFF" if is_heading else "000000", bold=True)
                cell.fill = PatternFill("solid", fgColor=NAVY if is_heading else TINT)
    return range(first, first + len(lines))


def down(sheet: Worksheet, rows: range, column: int) -> Reference:
    return Reference(sheet, column, rows[0], column, rows[-1])


def add_columns(book: FileBook, table: str, columns: Mapping[str, tuple[str, str]]) -> None:
    """Calculated columns, each a formula and a format. A file must spell out [@Name]."""
    info = next(info for info in book.tables() if info.name == table)
    book.present(info.sheet, info.area.top, landscape=True)
    for column, (heading, (formula, shown_as)) in enumerate(columns.items(), info.area.right + 1):
        spelt_out = re.sub(r"\[@(.+?)\]", rf"{table}[[#This Row],[\1]]", formula)
        book.add_formula_column(table, heading, spelt_out, shown_as)
        book.widen(info.sheet, {column: max(FIGURE_WIDTH, len(heading) + 6)})
        if shown_as == LABEL:
            book.widen(info.sheet, {column: LABEL_WIDTH})
            cells = Rect(info.area.top, column, info.area.bottom, column)
            book.paint(info.sheet, [cells], Style(align="left", indent=1))


def rank(table: str, heading: str) -> str:
    """A calculated column that numbers another's figures from the largest, with no ties."""
    column = f"{table}[{heading}]"
    equal_so_far = f"COUNTIF(INDEX({column},1):[@{heading}],[@{heading}])"
    return f'=IF(ISNUMBER([@{heading}]),COUNTIF({column},">"&[@{heading}])+{equal_so_far},"")'


def ranked(table: str, heading: str, by: str = "Rank", place: str = "{n}") -> str:
    """For a line of a list, the cell of the row that has the line's place in the column `by`."""
    return f'=IFERROR(INDEX({table}[{heading}],MATCH({place},{table}[{by}],0)),"")'
