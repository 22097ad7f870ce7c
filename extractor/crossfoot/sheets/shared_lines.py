"""What one run puts on the shared sheets, gathered so that each is written once."""

from __future__ import annotations

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import cast, get_args

from crossfoot.sheets.books.book import (
    LONGEST_CELL,
    Book,
    Formula,
    Rect,
    Style,
    Value,
    column_letters,
)
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import formats, margins, report_facts
from crossfoot.sheets.content.discretion import of_deleted_column
from crossfoot.sheets.content.excel_names import writable
from crossfoot.sheets.content.sheet_content import CheckLine, Result, SheetRow
from crossfoot.sheets.painting import areas_of, runs_of
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.side_sheets import (
    BRIDGE,
    CHANGES,
    CHECKS,
    DIGEST,
    LOG,
    SET_ASIDE,
    Aside,
    Line,
    OpenSideSheet,
    SideSheet,
    describe,
    inert,
)
from crossfoot.sheets.store.hidden_sheet import Import, Report

RESULT_COLORS = {
    "Ties": formats.STATUS_COLORS["tied"],
    "Differs": formats.STATUS_COLORS["differs"],
    "Accepted": formats.STATUS_COLORS["unchecked"],
    "Doubtful": formats.STATUS_COLORS["unchecked"],
}
_OFFSET = re.compile(r"OFFSET\((?P<table>[\w.]+)[^,]*,(?P<down>-?\d+),(?P<across>\d+),")


class SharedLines:
    """Each dictionary goes by the name of a Table."""

    def __init__(self) -> None:
        self.renamed: dict[str, str] = {}
        self.deleted: set[str] = set()
        self.changes: dict[str, list[Line]] = {}
        self.asides: dict[str, list[Aside]] = defaultdict(list)
        self.aside_sheet = ""  # known once it is written
        self._checks: dict[str, list[Line]] = {}
        self._totals: dict[str, dict[str, float] | None] = {}  # by digest; None clears them
        self._logged: list[Line] = []
        self._back: Counter[tuple[Value, ...]] = Counter()

    def put(self, entry: Import, placement: Placement) -> None:
        """The log gives the total of each of several files, unless figures have been deleted."""
        totals = {r.source.digest: float(r.total) for r in entry.reports if r.total is not None}
        fields = zip(entry.fields, placement.columns, strict=True)
        if any(field.type == "number" and field.printed and not at for field, at in fields):
            self._totals[entry.name] = None
        elif len(entry.reports) > 1:
            self._totals[entry.name] = totals
        self._put_checks(entry, placement)

    def _put_checks(self, entry: Import, placement: Placement) -> None:
        lines = self._checks[entry.name] = []
        for finding, offset in placement.linked_findings():
            if finding.field is not None and not placement.columns[finding.field]:
                finding = of_deleted_column(finding)
            detail = finding.detail + (f" Accepted: {finding.reason}" if finding.reason else "")
            lines.append(
                [
                    entry.name,
                    entry.reports[finding.report].source.name,
                    finding.result,
                    *(writable(text)[:LONGEST_CELL] or None for text in (finding.subject, detail)),
                    finding.page and float(finding.page),
                    offset and _link(entry.name, *offset),
                ]
            )

    def log(self, time: dt.datetime, action: str, table: str, reports: Iterable[Report]) -> None:
        for report in reports:
            self._logged.append(
                [
                    *(time, action, table, report.source.name, float(report.rows), report.status),
                    report.source.digest,
                    report.period and margins.period_text(report.period),
                    report_facts.described(report.stated) or None,
                    None,
                    report.sign_off or None,
                ]
            )

    def take_back(self, time: str, restored: Iterable[tuple[str, str]]) -> None:
        """Removes the lines that a refresh set aside, now that it is undone and they are back."""
        self._back.update((time, record or None, column) for record, column in restored)

    def write(self, changes: Transaction) -> None:
        checks, lines = self._replace(changes, CHECKS, self._checks, "The check is gone")
        before = {number: line[2] for number, line in enumerate(checks.rows, checks.top)}
        cells = defaultdict(list)
        for number, line in enumerate(lines, checks.top):
            if line[2] != before.get(number):
                cells[RESULT_COLORS.get(str(line[2]), formats.GREY)].append((3, number))
        for color, results in cells.items():
            style = Style(color=color, bold=color != formats.GREY)
            changes.book.paint(checks.sheet or "", areas_of(results), style)
        sheet, lines = self._replace(changes, CHANGES, self.changes, "It is no longer listed")
        if sheet.sheet and lines != sheet.rows:
            _stress_totals(changes.book, sheet, lines)

        self._write_log(changes)
        aside = OpenSideSheet(SET_ASIDE, changes.book)
        added: list[Line] = [
            [str(changes.time), table, one.record or None, one.column, inert(one.typed), one.why]
            for table, lost in self.asides.items()
            for one in lost
        ]
        kept = self._not_taken_back(self._kept(aside, SET_ASIDE, ("Record",)))
        aside.rewrite(changes, [*kept, *added])
        self.aside_sheet = aside.sheet or ""

    def _write_log(self, changes: Transaction) -> None:
        log = OpenSideSheet(LOG, changes.book)
        lines = [*self._kept(log, LOG, ("Period", "Fields", "Total")), *self._logged]
        table, digest, total = map(list(LOG.columns).index, ("Table", DIGEST, "Total"))
        for line in lines:
            totals = self._totals.get(str(line[table]), {})
            line[total] = None if totals is None else totals.get(str(line[digest]), line[total])
        log.rewrite(changes, lines)

    def _replace(
        self, changes: Transaction, kind: SideSheet, new: Mapping[str, list[Line]], why: str
    ) -> tuple[OpenSideSheet, list[Line]]:
        """A note beside a line stays if the line comes again, and is otherwise set aside."""
        sheet, own = OpenSideSheet(kind, changes.book), len(kind.columns)
        added = [line for lines in new.values() for line in lines]
        again = {tuple(line[: own - 1]): line for line in reversed(added)}
        kept = []
        for line in self._kept(sheet, kind):
            table = str(line[0])
            typed = {i: value for i, value in enumerate(line[own:], own + 1) if value is not None}
            if table not in new and table not in self.deleted:
                kept.append(line)
            elif typed and (same := again.pop(tuple(line[: own - 1]), None)):
                same += line[own:]
            else:
                about = "" if table in self.deleted else describe(line[1:4])
                self.asides[table] += (
                    Aside(why, about, column_letters(i), v) for i, v in typed.items()
                )
        sheet.rewrite(changes, [*kept, *added])
        return sheet, [*kept, *added]

    def _kept(
        self, sheet: OpenSideSheet, kind: SideSheet, cleared: Sequence[str] = ()
    ) -> list[Line]:
        """The lines under their Tables' present names, less what they cite of deleted ones."""
        headings, lines = list(kind.columns), [list(line) for line in sheet.rows]
        table = headings.index("Table")
        for line in lines:
            line[table] = self.renamed.get(str(line[table]), line[table])
            for heading in cleared if line[table] in self.deleted else ():
                line[headings.index(heading)] = None
        return lines

    def _not_taken_back(self, lines: Sequence[Line]) -> list[Line]:
        back, kept = self._back.copy(), []
        for line in reversed(lines):
            key = (line[0], *line[2:4])
            if back[key] and not any(line[len(SET_ASIDE.columns) :]):
                back[key] -= 1
            else:
                kept.append(line)
        return kept[::-1]


def findings_on_sheet(
    book: Book, entry: Import, lines: Mapping[int, SheetRow], columns: Sequence[int | None]
) -> list[CheckLine]:
    """An import's lines of the Checks sheet. `lines` go by their distance from its first row."""
    names, left = [source.name for source in entry.sources], min(filter(None, columns), default=0)
    findings = []
    for table, file, result, subject, detail, page, link, *_ in CHECKS.rows(book):
        if table == entry.name and file in names and result in get_args(Result):
            finding = CheckLine(cast(Result, result), str(subject or ""), str(detail or ""))
            finding.page = int(page) if isinstance(page, float) else None
            finding.report = names.index(str(file))
            if offset := isinstance(link, Formula) and _OFFSET.search(link.text):
                line, column = lines.get(int(offset["down"])), left + int(offset["across"])
                finding.row = line.row if line else None
                finding.field = columns.index(column) if column in columns else None
            findings.append(finding)
    return findings


def linked_table(book: Book, name: str) -> str | None:
    """What the links of a Table's checks call it, which Excel changes when it is renamed."""
    links = (line[6] for line in CHECKS.rows(book) if line[0] == name)
    found = (_OFFSET.search(link.text) for link in links if isinstance(link, Formula))
    return next((offset["table"] for offset in found if offset), None)


def _stress_totals(book: Book, sheet: OpenSideSheet, lines: Sequence[Line]) -> None:
    """The two ends of each bridge are bold."""
    before, now = (
        {
            at
            for at, line in enumerate(rows, sheet.top)
            if line[1] == BRIDGE and line[4:6] != [None] * 2
        }
        for rows in (sheet.rows, lines)
    )
    for bold, rows in ((False, before - now), (True, now - before)):
        if areas := [
            Rect(run[0], 2, run[-1], len(CHANGES.columns)) for run in runs_of(sorted(rows))
        ]:
            book.paint(sheet.sheet or "", areas, Style(bold=bold))


def _link(table: str, down: int, across: int) -> Formula:
    # Counted from the Table, the link survives a renamed sheet and rows inserted above.
    cell = f"OFFSET({table},{down},{across},1,1)"
    return Formula(f'=HYPERLINK("#"&CELL("address",{cell}),"Show")', "Show")
