"""The content of a Table whose reports stand side by side."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from crossfoot.refresh.beside.aligning import Identities, merged_order, paired
from crossfoot.refresh.purposes import holds_figures
from crossfoot.sheets.books.book import Value
from crossfoot.sheets.content.excel_names import heading_name
from crossfoot.sheets.content.margins import EXACT_DECIMALS
from crossfoot.sheets.content.report_facts import period_name
from crossfoot.sheets.content.sheet_content import NO_ROW, Content, Field, SheetRow
from crossfoot.sheets.placement import LIVE_KINDS
from crossfoot.sheets.store.hidden_sheet import Report
from crossfoot.values.heading_periods import HeadingWording, wording_of


class _Lines:
    """The Table's rows, or the lines under it. Each keeps its index in `lines` as others come."""

    def __init__(self, lines: Sequence[SheetRow], identities: Identities) -> None:
        self.lines = [_copy(line) for line in lines]
        self.order = list(range(len(lines)))
        self._identities = identities
        self._known = [identities.of(line) for line in lines]

    def take(self, labelled: Sequence[SheetRow]) -> list[SheetRow]:
        """The line that each of a report's is, or becomes."""
        identities = [self._identities.of(line) for line in labelled]
        pairs = paired(self._known, identities)
        for index, line in enumerate(labelled):
            if index not in pairs:
                pairs[index] = len(self.lines)
                self.lines.append(line)
                self._known.append(identities[index])
        places = [pairs[index] for index in range(len(labelled))]
        self.order = merged_order(self.order, self._known, places)
        return [self.lines[place] for place in places]

    def in_order(self, width: int) -> list[SheetRow]:
        return [_widened(self.lines[index], width) for index in self.order]


class Trend:
    """Every line counts as one of the first report's, under a number that never changes."""

    def __init__(
        self, content: Content, first: Report, taken: Sequence[str], *, coded: bool
    ) -> None:
        self.fields, self.findings = list(content.fields), list(content.findings)
        self._headings = [*taken, *content.headings]
        self._wordings: dict[HeadingWording, list[int]] = defaultdict(list)
        for index, field in enumerate(content.fields):
            if holds_figures(field):
                if not field.period_of:
                    self._headings.remove(field.heading)
                    self.fields[index] = self._for_period(field, first)
                self._wordings[wording_of(field.printed or "")].append(index)
        self._shared = [i for i, field in enumerate(self.fields) if not field.period_of]
        identities = Identities(content.fields, content.lines, coded=coded)
        self._body, self._foot = (_Lines(p, identities) for p in (content.lines, content.closing))
        self.opening = _copy(content.head[-1])
        self._last_row = max(line.row for line in (*content.lines, *content.closing))

    @property
    def lines(self) -> list[SheetRow]:
        return self._body.in_order(len(self.fields))

    @property
    def closing(self) -> list[SheetRow]:
        return self._foot.in_order(len(self.fields))

    def kept_lines(self, count: int) -> list[SheetRow]:
        """What has become of the lines that the content had."""
        return self._body.lines[:count]

    def add(self, report: Report, number: int, part: Content, labels: Sequence[int | None]) -> None:
        """`labels` gives, for each of the Table's first fields, the report's that is the same."""
        shared = {
            i: own for i in self._shared if i < len(labels) and (own := labels[i]) is not None
        }
        own_lines = [*part.lines, *part.closing]
        lines = [
            *self._body.take([self._labelled(line, shared) for line in part.lines]),
            *self._foot.take([self._labelled(line, shared) for line in part.closing]),
        ]
        rows = self._numbered(own_lines, lines)
        pairs = list(zip(own_lines, lines, strict=True))
        columns = {own: index for index, own in shared.items()}
        fresh = []
        for own, field in enumerate(part.fields):
            if own not in columns and holds_figures(field):
                alike = self._wordings[wording_of(field.printed or "")]
                same = (i for i in reversed(alike) if _repeats(field, pairs, own, i))
                columns[own] = next(same, len(self.fields))
                if columns[own] == len(self.fields):
                    alike.append(columns[own])
                    self.fields.append(self._for_period(field, report))
                    fresh.append(own)
        for own_line, line in [*pairs, (part.head[-1], self.opening)]:
            _widened(line, len(self.fields))
            for own in fresh:
                _carry(own_line, line, own, columns, rows)
        if isinstance(label := part.head[-1].values[0], str):
            self.opening.values[0] = self.opening.values[0] or label
        self._withdraw_unsound_sums(pairs, rows, [columns[own] for own in fresh])
        self.findings += (
            replace(
                finding,
                report=number,
                row=None if finding.row is None else rows.get(finding.row),
                field=None if finding.field is None else columns.get(finding.field),
            )
            for finding in part.findings
        )

    def _for_period(self, field: Field, report: Report) -> Field:
        """A heading that names its own period will do, unless another column has it."""
        period = period_name(report.period) if report.period else PurePath(report.source.name).stem
        heading = field.heading
        is_own = wording_of(heading).grain not in ("", "year") or _is_year_of(heading, report)
        if field.origin and not field.origin.name and heading.startswith("Column "):
            heading = period
        elif not is_own or heading_name(heading, self._headings) != heading:
            heading = f"{heading} ({period})"
        self._headings.append(heading_name(heading, self._headings))
        return replace(field, heading=self._headings[-1], period_of=report.source.digest)

    def _labelled(self, line: SheetRow, shared: dict[int, int]) -> SheetRow:
        """The line as the Table would hold it, without its figures."""
        values: list[Value] = [None] * (max(self._shared) + 1)
        styles = {}
        for index, own in shared.items():
            if self.fields[index].role != "page":
                values[index] = line.values[own]
            if own in line.cell_styles:
                styles[index] = line.cell_styles[own]
        return SheetRow(
            values,
            line.kind,
            0,
            NO_ROW,
            0,
            line.section,
            [],
            line.style,
            styles,
            {},
            line.level,
            {},
        )

    def _numbered(self, own_lines: Sequence[SheetRow], lines: Sequence[SheetRow]) -> dict[int, int]:
        """Numbers the new lines, and gives the Table's number for each of the report's rows."""
        rows: dict[int, int] = {}
        for own, line in zip(own_lines, lines, strict=True):
            if line.row == NO_ROW and own.kind in LIVE_KINDS:
                line.row = rows.get(own.row, NO_ROW)  # that of the printed total
            elif line.row == NO_ROW:
                line.row = self._last_row = self._last_row + 1
            rows.setdefault(own.row, line.row)
        return rows

    def _withdraw_unsound_sums(
        self, pairs: Sequence[tuple[SheetRow, SheetRow]], rows: dict[int, int], columns: list[int]
    ) -> None:
        """The live sums hold only if they add the rows, and meet the total, that they did alone."""
        live = [(own, line) for own, line in pairs if own.kind in LIVE_KINDS]
        data = [line for own, line in pairs if line.kind == "data"]
        for column in columns if live else ():
            total = live[0][1].values[column]
            added = sum(v for line in data if isinstance(v := line.values[column], float))
            is_sound = isinstance(total, float) and not round(added - total, EXACT_DECIMALS // 2)
            for own, line in live:
                if not is_sound or rows[own.row] != line.row:
                    line.values[column] = None


def _is_year_of(heading: str, report: Report) -> bool:
    days = (report.period[1] - report.period[0]).days if report.period else 0
    return wording_of(heading).grain == "year" and days > 360


def _repeats(field: Field, pairs: Sequence[tuple[SheetRow, SheetRow]], own: int, same: int) -> bool:
    """A comparative that another report has given already, figure for figure."""
    return bool(wording_of(field.printed or "").grain) and all(
        (new.values[own] or None) == ((same < len(line.values) and line.values[same]) or None)
        for new, line in pairs
        if new.kind not in LIVE_KINDS
    )


def _carry(
    own_line: SheetRow, line: SheetRow, own: int, columns: dict[int, int], rows: dict[int, int]
) -> None:
    column = columns[own]
    line.values[column] = own_line.values[own]
    if own in own_line.cell_styles:
        line.cell_styles[column] = own_line.cell_styles[own]
    if own in own_line.comments:
        line.comments[column] = own_line.comments[own]
    terms = own_line.sums.get(own, ())
    if terms and all(term.column in columns and {*term.rows} <= rows.keys() for term in terms):
        line.sums[column] = tuple(
            replace(
                term, rows=(rows[term.rows[0]], rows[term.rows[1]]), column=columns[term.column]
            )
            for term in terms
        )


def _copy(line: SheetRow) -> SheetRow:
    return replace(
        line,
        values=list(line.values),
        cell_styles=dict(line.cell_styles),
        sums=dict(line.sums),
        comments=dict(line.comments),
    )


def _widened(line: SheetRow, width: int) -> SheetRow:
    line.values += [None] * (width - len(line.values))
    return line
