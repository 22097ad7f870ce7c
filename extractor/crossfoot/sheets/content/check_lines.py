"""What the checks sheet says of a table, and which of its cells are marked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator

from crossfoot.model import Check, Row, Table
from crossfoot.sheets.books.book import Attached
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.excel_names import writable
from crossfoot.sheets.content.sheet_content import CheckLine, Result

CORRECTED = "Corrected in Crossfoot. The PDF was read as: "  # opens the comment on such a cell

_ORDER: tuple[Result, ...] = (
    *("Differs", "Accepted", "Doubtful", "Ties"),
    *("Note", "Not in the Table", "Dropped"),
)
_KINDS = {"memo": "Of which", "balance": "Balance", "subtotal": "Subtotal", "total": "Total"}


def findings_of(table: Table, placed: Container[int]) -> list[CheckLine]:
    """Gravest first. `placed` holds the rows that are on the sheet."""
    return sorted(_findings(table, placed), key=lambda finding: _ORDER.index(finding.result))


def marked_cells(table: Table) -> dict[int, dict[int, str]]:
    """The fill of each cell that is corrected, doubtful or fails a check, by row and column."""
    marks: dict[int, dict[int, str]] = defaultdict(dict)
    for index, row in enumerate(table.rows):
        for column, cell in enumerate(row.cells):
            if cell.corrected_from is not None:
                marks[index][column] = formats.CORRECTED
            elif cell.doubt:
                marks[index][column] = formats.DOUBTFUL
    for check in sorted(table.checks, key=lambda check: check.differs):
        if not check.passed and check.place.row is not None:
            fill = formats.WRONG if check.differs else formats.DOUBTFUL
            marks[check.place.row][check.place.column or 0] = (
                formats.ACCEPTED if check.accepted else fill
            )
    return marks


def correction_comments(row: Row) -> dict[int, str]:
    """What was printed stays on the cell, so that it goes when the cell is deleted."""
    return {
        column: CORRECTED + (writable(" ".join(cell.corrected_from.split())) or "nothing")
        for column, cell in enumerate(row.cells)
        if cell.corrected_from is not None
    }


def with_correction(attached: Attached, correction: str | None) -> Attached:
    """The user's part of a cell's comment, under this correction in place of any other."""
    own = (line for line in (attached.comment or "").split("\n") if not line.startswith(CORRECTED))
    return Attached(
        "\n".join([*filter(None, [correction]), *own]).strip("\n") or None, attached.link
    )


def _findings(table: Table, placed: Container[int]) -> Iterator[CheckLine]:
    for check in table.checks:
        row, column = check.place.row, check.place.column
        yield CheckLine(
            _result(check), check.name, check.detail, check.page, 0, row, column, check.accepted
        )
    noted = {(check.place.row, check.place.column) for check in table.checks if not check.passed}
    for index, heading in enumerate(table.columns):
        if heading.doubt and (None, index) not in noted:
            yield CheckLine("Doubtful", heading.name, heading.doubt, field=index)
    for index, line in enumerate(table.rows):
        for place, cell in enumerate(line.cells):
            if cell.doubt and (index, place) not in noted:
                name, detail = table.columns[place].name, f"{cell.text}: {cell.doubt}"
                yield CheckLine("Doubtful", name, detail, line.page, 0, index, place)
        if index not in placed and line.kind in _KINDS:
            text = "  |  ".join(cell.text for cell in line.cells if cell.text)
            yield CheckLine("Not in the Table", _KINDS[line.kind], text, line.page, 0, index)
    for dropped in table.dropped:
        reason = dropped.reason[:1].upper() + dropped.reason[1:]
        yield CheckLine("Dropped", reason, dropped.text, dropped.page)


def _result(check: Check) -> Result:
    if check.passed:
        return "Note" if check.kind in ("note", "gap") else "Ties"
    return "Accepted" if check.accepted else "Differs" if check.differs else "Doubtful"
