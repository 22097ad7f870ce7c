"""The marks of the table on one page."""

from itertools import accumulate

from tests.generator.marks import Fill, Line, Text, frame
from tests.generator.measuring import INDENT, spans, tail
from tests.generator.paging import height
from tests.generator.report import Ditto


class TablePainter:
    def __init__(self, measure, leaf, page):
        self.measure, self.style, self.columns = measure, measure.style, measure.report.columns
        self.bands, self.marks, self.ruled = leaf.bands, [], set()
        self.lefts = measure.lefts(page)
        self.edges = [left - measure.gutter / 2 for left in self.lefts]
        self.tops = list(accumulate((height(b, measure) for b in leaf.bands), initial=leaf.top))
        for at, band in enumerate(self.bands):
            (self._heading if band.kind == "heading" else self._row)(at, band)
            if self.style.rules == "typed":
                self._typed_rules(at, band)
            elif not self._stands_outside(band):
                self._rules(at, band)
        if self.style.rules == "frame":
            self.marks += frame(self.edges[0], self.tops[0], self.edges[-1], self.tops[-1])

    def _stands_outside(self, band):
        return band.kind == "section" and self.style.sections != "inline"

    def _right(self, index):
        return self.lefts[index + 1] - self.measure.gutter

    def _write(self, text, x, y, bold=False, **more):
        self.marks.append(Text(x, y, text, self.style.size, bold, **more))

    def _baseline(self, at, lines_above_last):
        """Text stands at the foot of its band; a typed heading leaves a line for its dashes."""
        style, band = self.style, self.bands[at]
        if style.rules == "typed":
            below = style.pitch * (band.kind == "heading")
        else:
            below = style.size * (style.padding if band.kind == "data" else max(style.padding, 0.6))
            below /= 2 if band.kind != "memo" else 4
        centre = self.tops[at + 1] - below - (lines_above_last + 0.5) * style.pitch
        return centre + 0.33 * style.size

    def _aligned(self, width, align, first, last):
        left, right = self.lefts[first], self._right(last)
        return {"left": left, "centre": (left + right - width) / 2, "right": right - width}[align]

    # --- text

    def _heading(self, at, band):
        style, grey = self.style, float(self.style.dark_heading)
        if style.dark_heading:
            self.marks.append(
                Fill(self.edges[0], self.tops[at], self.edges[-1], self.tops[at + 1], 0.25)
            )
        for index, (column, lines) in enumerate(zip(self.columns, band.lines, strict=True)):
            align = {"aligned": column.align, "centred": "centre", "left": "left"}[style.headings]
            lift = (band.depth - len(lines)) * {"down": 0, "centred": 0.5}.get(style.wrap, 1)
            for above, line in enumerate(reversed(lines)):
                x = self._aligned(style.width(line, True), align, index, index)
                y = self._baseline(at, above + lift)
                self._write(line, x, y, True, grey=grey, cell=(at, index))
        for over, first, last in spans(self.columns):
            typed = style.rules == "typed"
            x = self._aligned(style.width(over, True), "centre", first, last)
            y = self._baseline(at, band.depth + (1 if typed else 0.4))
            self._write(over, x, y, True, grey=grey, cell=(at - 0.5, first))
            if typed:
                self._dashes("-", first, last, y + style.pitch)
            else:
                boxed = style.rules in ("grid", "open-grid", "columns")
                ends = self.edges[first], self.edges[last + 1]
                x0, x1 = ends if boxed else (self.lefts[first], self._right(last))
                self.marks.append(Line(x0, self._span_foot(at), x1, self._span_foot(at)))

    def _span_foot(self, at):
        return self._baseline(at, self.bands[at].depth + 0.4) + 0.45 * self.style.size

    def _row(self, at, band):
        style, bold = self.style, self.measure.is_bold(band.kind)
        for index, (cell, lines) in enumerate(zip(band.cells, band.lines, strict=True)):
            column = self.columns[index]
            is_label = self.measure.is_label(band.row, cell, index)
            # The share of a row's spare lines that lies under this cell's text.
            sinks = column.align == "right" and style.wrap == "figures-last"
            share = 0 if sinks else {"up": 0, "centred": 0.5}.get(style.wrap, 1)
            lift = (band.depth - len(lines)) * share
            for number, line in enumerate(lines):
                y = self._baseline(at, len(lines) - 1 - number + lift) + self._sag(at, index)
                width = style.width(line, bold)
                if is_label:
                    level = band.row.indent + (style.indented_wraps and number > 0)
                    x = self.lefts[index] + style.width(INDENT * level)
                else:
                    x = self._aligned(width, column.align, index, index)
                    if self.measure.hangs[index]:
                        x += style.width(tail(line), bold) - self.measure.hangs[index]
                    if cell.currency and style.currency_apart:
                        self._write(
                            cell.currency.strip(), self.lefts[index], y, bold, cell=(at, index)
                        )
                self._write(line, x, y, bold, cell=(at, index))
                if is_label and number == len(lines) - 1:
                    self._after_label(band, cell, index, x + width, y)
            if cell.hidden and band.row.kind == "data":
                y = self._baseline(at, (band.depth - 1) * share)
                self._secret(cell.hidden, self.lefts[index], y)

    def _is_merged_upwards(self, at, index):
        row = self.bands[at].row if at < len(self.bands) else None
        return self.style.merged_cells and row and isinstance(row.values[index], Ditto)

    def _sag(self, at, index):
        """How far a value moves down to the middle of its merged cell."""
        end = at + 1
        while self._is_merged_upwards(end, index):
            end += 1
        return (self.tops[end] - self.tops[at + 1]) / 2

    def _after_label(self, band, cell, index, x, y):
        style = self.style
        if cell.footnote:
            self.marks.append(Text(x + 0.5, y - 0.35 * style.size, cell.footnote, 0.6 * style.size))
            x += style.width(cell.footnote)
        if style.dot_leaders and band.kind != "section":
            x += style.width(" ")
            if (count := int((self._right(index) - x) / style.width(". "))) > 2:
                self._write((". " * count).strip(), x, y)

    def _secret(self, text, x, y):
        style = self.style
        self._write(text, x, y, grey=style.secrets == "white", clipped=style.secrets == "clipped")
        if style.secrets == "blacked-out":
            right = x + style.width(text) + 1
            self.marks.append(
                Fill(x - 1, y - 0.8 * style.size, right, y + 0.25 * style.size, 0, True)
            )

    # --- rules

    def _dashes(self, dash, first, last, y):
        count = round((self._right(last) - self.lefts[first]) / self.style.width(dash))
        self._write(dash * count, self.lefts[first], y)

    def _figure_columns(self, band):
        return [i for i, c in enumerate(self.columns) if c.summed and band.lines[i]]

    def _typed_rules(self, at, band):
        if self.style.typed_bars and not self._stands_outside(band):
            for index, edge in enumerate(self.edges):
                for line in range(band.depth * (not self._is_crossed(band, index))):
                    self._write("|", edge - self.style.width("|") / 2, self._baseline(at, line))
        if band.kind == "heading":
            for index in range(len(self.columns)):
                self._dashes("-", index, index, self._baseline(at, -1))
        elif band.kind in ("subtotal", "total"):
            for index in self._figure_columns(band):
                dash = "=" if band.kind == "total" else "-"
                self._dashes(dash, index, index, self._baseline(at, band.depth))

    def _rules(self, at, band):
        rules, edges = self.style.rules, self.edges
        top, bottom = self.tops[at : at + 2]
        boxed = rules in ("grid", "open-grid")
        heading = band.kind == "heading"
        if boxed or (heading and rules in ("columns", "header")):
            self._across(at)
        if boxed or rules == "rows" or (heading and rules not in ("none", "zebra")):
            self._across(at + 1)
        elif band.kind in ("subtotal", "total"):
            for index in self._figure_columns(band):
                self.marks.append(Line(self.lefts[index], top, self._right(index), top))
        # White text would show on a stripe.
        unshaded = any(cell.hidden for cell in band.cells) or (heading and self.style.dark_heading)
        if rules == "zebra" and at % 2 == 0 and not unshaded:
            self.marks.append(Fill(edges[0], top, edges[-1], bottom, 0.92))
        if boxed or rules == "columns":
            for index in range(rules == "open-grid", len(edges) - (rules == "open-grid")):
                if not self._is_crossed(band, index):
                    under_span = heading and self._shares_span(index)
                    start = self._span_foot(at) if under_span else top
                    self.marks.append(Line(edges[index], start, edges[index], bottom))

    def _across(self, at):
        """Rule off a band from the one above, once."""
        if at not in self.ruled:
            self.ruled.add(at)
            first = next(i for i in range(len(self.columns)) if not self._is_merged_upwards(at, i))
            self.marks.append(Line(self.edges[first], self.tops[at], self.edges[-1], self.tops[at]))

    def _shares_span(self, edge):
        return any(first < edge <= last for _, first, last in spans(self.columns))

    def _is_crossed(self, band, edge):
        """Whether a label runs on over this edge, as in a merged cell."""
        if band.kind in ("heading", "data") or not 0 < edge < len(self.columns):
            return False
        start = max((i for i in range(edge + 1) if band.lines[i]), default=edge)
        return start < edge and self.measure.is_label(band.row, band.cells[start], start)
