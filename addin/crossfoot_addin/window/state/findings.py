"""A table's checks and doubts as the window lists them, and what is drawn over each page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from crossfoot.model import Check, Place, Table
from crossfoot.recipe import Region
from crossfoot_addin.window.common.look import Tone
from crossfoot_addin.window.state.result import Entry, Finding, Marks, region_of

_ORDER: tuple[Tone, ...] = ("bad", "doubt", "good", "plain")


def findings_of(table: Table) -> list[Finding]:
    """The worst first."""
    found = [*map(_of_check, table.checks), *_of_cells(table)]
    return sorted(found, key=lambda finding: _ORDER.index(finding.tone))


def listed(findings: list[Finding]) -> list[Finding]:
    """Doubts of one kind are one line with a count, which leads to the first of them."""
    kinds: dict[object, list[Finding]] = defaultdict(list)
    for index, finding in enumerate(findings):
        kinds[finding.kind or index].append(finding)
    return [
        replace(first, text=f"{first.text} (and {len(more):,} more like it)") if more else first
        for first, *more in kinds.values()
    ]


def marks_of(entries: list[Entry], current: Entry, findings: list[Finding]) -> dict[int, Marks]:
    marks: dict[int, Marks] = defaultdict(Marks)
    for number, entry in enumerate(entries, 1):
        for area in entry.whole.areas:
            if entry is current:
                marks[area.page].current.append(area)
            else:
                marks[area.page].others.append((number, area))
    for line in current.table.dropped:
        marks[line.page].dropped.append(line)
    for finding in findings:
        if finding.is_marked and (region := region_of(current.table, finding.place)):
            marks[region.page].findings.append((region.box, finding))
    for figure in current.table.left_over:
        text = f"{figure.text} is in no cell. Right-click it to say what its line is."
        marks[figure.page].findings.append((figure.box, Finding("doubt", text, Place(), None)))
    return dict(marks)


def addends(table: Table, check: Check) -> list[Place]:
    """The cells that were added to recompute a printed figure."""
    return [
        Place(row, term.column)
        for term in check.terms
        for row in range(term.rows[0], term.rows[1] + 1)
        if table.rows[row].cells[term.column].type == "number"
    ]


def shown_addends(table: Table, check: Check, shown: set[int]) -> set[Place]:
    """The same, among the rows `shown`: a subtotal that is not there gives way to its own."""
    sums = {one.place: one for one in table.checks if one.terms}
    places, waiting = set(), addends(table, check)
    while waiting:
        place = waiting.pop()
        if place.row in shown:
            places.add(place)
        elif lower := sums.pop(place, None):
            waiting += addends(table, lower)
    return places


def addend_regions(table: Table, check: Check) -> list[Region]:
    return [region for place in addends(table, check) if (region := region_of(table, place))]


def _of_check(check: Check) -> Finding:
    text, kind = f"{check.name} – {check.detail}", ""
    tone: Tone = "plain"
    if check.accepted:
        tone, text = "doubt", f"Accepted: {check.accepted} – {check.detail}"
    elif check.differs:
        tone, text = "bad", check.detail
    elif not check.passed:
        tone, kind = "doubt", check.name
    elif check.kind not in ("note", "gap"):
        tone, text = "good", check.detail
    return Finding(tone, text, check.place, check.page, kind, check)


def _of_cells(table: Table) -> Iterator[Finding]:
    noted = {check.place for check in table.checks if not check.passed}
    for index, column in enumerate(table.columns):
        if column.doubt and Place(None, index) not in noted:
            yield Finding("doubt", f"{column.name} – {column.doubt}", Place(None, index), None)
    for number, row in enumerate(table.rows):
        for index, cell in enumerate(row.cells):
            if cell.corrected_from is not None:
                text = f'Corrected to "{cell.text}"; the PDF was read as "{cell.corrected_from}".'
                yield Finding("doubt", text, Place(number, index), row.page)
            elif cell.doubt and Place(number, index) not in noted:
                text = f"{table.columns[index].name} – {cell.text}: {cell.doubt}"
                yield Finding("doubt", text, Place(number, index), row.page, cell.doubt)
