"""Which rows go on which page, with the headings and carried lines that a break brings."""

from dataclasses import dataclass, field, replace

from tests.generator.report import Ditto

CLOSING = ("subtotal", "total", "balance")


@dataclass
class Leaf:
    """The part of the table that is on one page."""

    top: float
    bands: list = field(default_factory=list)

    @property
    def rows(self):
        return [band.row for band in self.bands if band.row]


def height(band, measure):
    style = measure.style
    lines = band.depth
    if band.kind == "heading":
        lines += any(column.over for column in measure.report.columns) * 1.4
    if style.rules == "typed":
        return style.pitch * (round(lines + 0.3) + (band.kind not in ("data", "memo")))
    padding = style.padding if band.kind in ("data", "memo") else max(style.padding, 0.6)
    return lines * style.pitch + padding * style.size


class Pager:
    def __init__(self, measure, first_top, top, bottom):
        self.measure, self.report, self.style = measure, measure.report, measure.style
        self.top, self.bottom = top, bottom - 3 * self.style.pitch
        self.leaves, self.y = [Leaf(first_top)], first_top
        self.section = self.last_row = self.last_page_total = None
        self.last_record = next(row for row in reversed(self.report.rows) if row.kind == "data")
        if self.style.sections == "inline":
            self._put(measure.heading())
        for bands in self._unbreakable():
            self._place(bands)

    def _unbreakable(self):
        """Runs of rows that stay on one page."""
        run = []
        for row in self.report.rows:
            if run and not self._clings(run[-1].row, row):
                yield run
                run = []
            run.append(self.measure.band(row))
        yield run

    def _clings(self, above, row):
        style = self.style
        return (
            above.kind == "section"
            or (above.kind == "balance" and row.kind == "data")
            or (row.kind in CLOSING and (style.page_breaks != "plain" or above.kind != "data"))
            or (style.merged_cells and isinstance(row.values[0], Ditto))
        )

    def _place(self, bands):
        style, first = self.style, bands[0]
        opens = first.kind == "section"
        if opens and style.sections != "inline":
            bands.insert(1, self.measure.heading())
        needed = sum(height(band, self.measure) for band in bands)
        if len(bands) == 1 and self._splits(first):
            self._put(replace(first, lines=[lines[:1] for lines in first.lines]))
            self._turn_page(opens=False)
            rest = [lines[1:] for lines in first.lines]
            self._put(replace(first, lines=rest, row=replace(first.row, kind="rest")))
            return
        if self.last_row and (
            self.y + needed > self.bottom
            or (opens and style.sections == "pages")
            or (style.lonely_last_row and first.row is self.last_record)
        ):
            self._turn_page(opens)
        for band in bands:
            if band.kind == "total" and style.page_breaks == "page-totals" and self.leaves[1:]:
                self.last_page_total = self._put_page_total()
            self._put(band)

    def _splits(self, band):
        """A row splits a little early too, or few reports would have a split row at all."""
        lines_left = int((self.bottom - self.y) / self.style.pitch) - 1
        wraps = band.kind == "data" and band.depth > 1 and band.row is not self.last_record
        return self.style.split_rows and wraps and 0 < lines_left < band.depth + 4

    def _put(self, band):
        self.leaves[-1].bands.append(band)
        self.y += height(band, self.measure)
        if band.row and band.row.kind not in ("carried", "rest"):
            self.last_row = band.row
            if band.kind == "section":
                self.section = next(cell.text for cell in band.cells if cell.text)

    def _put_line(self, kind, label, figures=None):
        row = self.report.line(kind, label, figures)
        self.leaves[-1].bands.append(band := self.measure.band(row))
        self.y += height(band, self.measure)
        return row

    def _put_page_total(self):
        sums = self.report.sums(self.leaves[-1].rows)
        return self._put_line("subtotal", self.report.issuer.say("page_total"), sums)

    def _turn_page(self, opens):
        """`opens` tells that the new page starts with a new section."""
        style, say = self.style, self.report.issuer.say
        forward = self.last_row.forward if style.page_breaks == "carried" else {}
        if forward:
            self._put_line("carried", say("carried"), forward)
        if style.page_breaks == "page-totals":
            self._put_page_total()
        self.leaves.append(Leaf(self.top))
        self.y = self.top
        within = self.section and not opens and self.last_row.kind not in ("subtotal", "total")
        reminder = f"{self.section} {say('continued')}" if style.continued else self.section
        if within and style.sections != "inline" and (style.continued or style.sections == "pages"):
            self._put_line("section", reminder)
        if not style.header_once and not (opens and style.sections != "inline"):
            self._put(self.measure.heading())
        if within and style.sections == "inline" and style.continued:
            self._put_line("section", reminder)
        if forward:
            self._put_line("carried", say("brought"), forward)
