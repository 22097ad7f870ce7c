"""How wide the columns are, and how each row's text breaks into lines."""

import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, groupby

from tests.generator.marks import wrapped
from tests.generator.report import Row

PORTRAIT, LANDSCAPE = (595, 842), (842, 595)
MARGIN = 42
NARROWEST_TEXT = 14  # ems
INDENT = "  "


@dataclass
class Band:
    """A row, or the part of one that is on a page, broken into lines."""

    kind: str  # its row's, or "heading"
    lines: list  # for each column
    cells: list = ()
    row: Row | None = None

    @property
    def depth(self):
        return max(1, *map(len, self.lines))


def tail(text):
    """What follows a figure's last digit."""
    return re.search(r"(?<=\d)\D*$|$", text)[0]


def spans(columns):
    """Each spanning heading, with its first and last column."""
    for over, run in groupby(range(len(columns)), lambda i: columns[i].over):
        if over:
            covered = list(run)
            yield over, covered[0], covered[-1]


class Measure:
    """The columns of a report, fitted to the paper by turning it and then by smaller type."""

    def __init__(self, report, style):
        self.report, self.style, self.paper = report, style, PORTRAIT
        while (spare := self._fit()) < 0:
            if self.paper == PORTRAIT:
                self.paper = LANDSCAPE
            else:
                self.style = replace(self.style, size=self.style.size - 0.5)
        if style.stretched and style.font != "line-printer":
            self.gutter += min(spare / len(self.widths), 4 * self.style.size)

    def _fit(self):
        """Set the widths, and return the room that is left over."""
        report, style = self.report, self.style
        self.gutter = style.gutter * style.size
        rows = [(row, report.cells(row)) for row in report.rows]
        self.hangs = [0] * len(report.columns)
        self.widths = [self._width(i, rows) for i in range(len(report.columns))]
        for over, first, last in spans(report.columns):
            lacking = style.width(over, True) - self.reach(first, last)
            self.widths[first] += max(0, lacking)
        spare = self.paper[0] - 2 * MARGIN - sum(self.widths) - self.gutter * len(self.widths)
        text = report.label_column
        if spare < 0 and report.columns[text].wraps:
            given = min(-spare, max(0, self.widths[text] - NARROWEST_TEXT * style.size))
            self.widths[text] -= given
            spare += given
        if style.font == "line-printer":
            letter = style.width(" ")
            self.widths = [round(width / letter) * letter for width in self.widths]
        return spare

    def _width(self, index, rows):
        column, style = self.report.columns[index], self.style
        heading = max(style.width(line, True) for line in self._heading(column) or [""])
        if column.wraps:
            labels = [cells[index] for row, cells in rows if row.kind != "section"]
            lines = {line for cell in labels for line in cell.text.splitlines()}
            longest = max(style.width(2 * INDENT + line, True) for line in lines)
            return max(
                heading, NARROWEST_TEXT * style.size, min(longest, style.wrap_at * style.size)
            )
        cells = {
            (cells[index], row.kind != "data")
            for row, cells in rows
            if row.kind == "data" or not isinstance(row.values[index], str)
        }
        # A carried line may be wider than any figure in the column.
        cells |= {(column.cell(row.forward.get(index)), True) for row, _ in rows}
        if column.align != "right":
            lines = (line for cell, _ in cells for line in self._unless_wrapped(cell))
            return max(heading, *(style.width(line) for line in ["Total", *lines]))
        if style.hanging:
            self.hangs[index] = max(style.width(tail(cell.text), bold) for cell, bold in cells)
        widest = max(
            style.width(cell.currency + cell.text.removesuffix(tail(cell.text)), bold)
            + (self.hangs[index] or style.width(tail(cell.text), bold))
            for cell, bold in cells
        )
        if self._breaks_figures(index):
            records = (cell.currency + cell.text for cell, bold in cells if not bold)
            widest = max(map(style.width, records)) - style.width("0") / 2
        return max(heading, widest + style.currency_apart * style.width(" "))

    def _breaks_figures(self, index):
        return self.style.wrapped_figures and index == len(self.report.columns) - 1

    def _heading(self, column):
        if self.style.stacked_headings and not column.wraps:
            return wrapped(column.heading, 4 * self.style.size, self.style.width)
        return column.heading.splitlines()

    def _unless_wrapped(self, cell):
        is_date = cell.answers[0].startswith("d:")
        return cell.text.rsplit(" ", 1) if is_date and self.style.wrapped_dates else [cell.text]

    def reach(self, first, last):
        return sum(self.widths[first : last + 1]) + self.gutter * (last - first)

    def lefts(self, page):
        """Where each column's text may start on a page, and where a further column's would."""
        style, letter = self.style, self.style.width(" ")
        start, steps = MARGIN + self.gutter / 2, [width + self.gutter for width in self.widths]
        if page % 2 and style.columns == "mirrored":
            start += 6 * letter if style.font != "line-printer" else 3 * letter
        if style.columns == "refitted":
            steps[self.report.label_column] += page % 3 * round(10 / letter) * letter
        return list(accumulate(steps, initial=start))

    def is_bold(self, kind):
        totals = self.style.bold_totals and kind in ("subtotal", "total", "balance", "carried")
        return totals or kind in ("section", "heading")

    def heading(self):
        return Band("heading", [self._heading(column) for column in self.report.columns])

    def band(self, row):
        style, cells = self.style, self.report.cells(row)
        label = self.report.label_column
        if row.kind != "data" and style.labels_at_left and cells[label].text:
            cells[0], cells[label] = cells[label], cells[0]
        measure = partial(style.width, bold=self.is_bold(row.kind))
        lines = []
        for index, cell in enumerate(cells):
            if not cell.text:
                lines.append([])
            elif self.is_label(row, cell, index):
                # The label of a heading or total runs on over the empty cells beside it.
                filled = [i for i in range(index + 1, len(cells)) if cells[i].text]
                last = index if row.kind == "data" else min(filled, default=len(cells)) - 1
                indent = INDENT * (row.indent + style.indented_wraps) + cell.footnote
                lines.append(wrapped(cell.text, self.reach(index, last) - measure(indent), measure))
            elif self._breaks_figures(index):
                lines.append(_broken(cell.currency + cell.text, self.widths[index], measure))
            elif style.currency_apart:
                lines.append(self._unless_wrapped(cell))
            else:
                lines.append(self._unless_wrapped(replace(cell, text=cell.currency + cell.text)))
        return Band(row.kind, lines, cells, row)

    def is_label(self, row, cell, index):
        is_words = cell.answers[0].startswith("t:") and len(cell.answers) == 1
        return self.report.columns[index].wraps or (row.kind != "data" and is_words)


def _broken(figure, room, measure):
    fits = max(n for n in range(len(figure) + 1) if measure(figure[:n]) <= room + 0.01)
    return [part.strip() for part in (figure[:fits], figure[fits:]) if part.strip()]
