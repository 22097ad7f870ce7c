"""An import's rows without their values: all that a workbook keeps of them.

A digest tells whether cells are as they were written, and so also tests a guess at a deleted
one. Each therefore covers many rows whole, and is so short that thousands of guesses fit it.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.model import Term
from crossfoot.sheets.books.book import Formula, Style, Value
from crossfoot.sheets.content import margins
from crossfoot.sheets.content.arranging import SECTION_JOINER
from crossfoot.sheets.content.sheet_content import NO_ROW, Content, LineKind, SheetRow, comparable
from crossfoot.sheets.placement import LIVE_KINDS, Placement
from crossfoot.sheets.store.hidden_sheet import Import

DIGEST_DIGITS = 3  # hexadecimal, so one in 4,096 of all guesses fits
FEWEST_SEALED = 64  # rows under one digest, unless the Table has fewer

Sheaf = tuple[str, str]  # what a row's Source and Page cells hold
Cells = Sequence[Value]


class Bone(Struct, omit_defaults=True, gc=False):
    """A line without its values."""

    kind: LineKind = "data"
    report: int = 0
    row: int = NO_ROW
    page: int = 0
    depth: int = 0  # the headings that it stands under
    band: list[int] = []  # its top and bottom on the page
    style: Style | None = None
    cell_styles: dict[int, Style] = {}
    sums: dict[int, tuple[Term, ...]] = {}
    level: int = 0
    unproved: bool = False
    digests: dict[int, str] = {}  # by field, in the lines above and under the Table only


class PageRun(Struct):
    """The rows of some whole pages."""

    sheaves: list[Sheaf]
    lines: list[Bone]
    cells: str  # a digest of the rows, in any order
    order: str  # a digest of their order, whatever they hold


class Skeleton(Struct):
    headings: list[str | None]  # each field's on the sheet; None if its column was deleted
    head: list[Bone]
    bundles: list[PageRun]
    closing: list[Bone]
    sides: list[int]  # the table's left and right on the page
    labels: int  # how many the import has
    balance: tuple[int, int, int] | None  # the closing one's cell: its report, row and field
    stated: dict[str, tuple[int, int]]  # each field's piece of the source line, and where it starts


def without_values(entry: Import) -> Import:
    """The import as a workbook may keep it."""
    reports = [
        replace(
            report,
            fingerprint=report.shortened(report.fingerprint),
            verdict="",
            sign_off="",
            stated={},
            **dict.fromkeys(("opening", "closing", "total")),
        )
        for report in entry.reports
    ]
    return replace(
        entry, recipe=entry.recipe.for_next_report(), reports=reports, labels=[], sheet=""
    )


def skeleton_of(entry: Import, placement: Placement, salt: str) -> Skeleton:
    content, last = placement.content, entry.reports[-1]
    headings = [
        h if c else None for h, c in zip(placement.headings, placement.columns, strict=True)
    ]
    gone = {field for field, heading in enumerate(headings) if heading is None}

    def shown(row: int, line: SheetRow) -> Cells:
        values = placement.values(row, line)
        return [None if i in gone else value for i, value in enumerate(values)] if gone else values

    rows = [(line, shown(at, line)) for at, line in placement.lines]
    bundles = [
        PageRun(
            sheaves, [_bone(rows[i][0]) for i in own], *digests([rows[i][1] for i in own], salt)
        )
        for sheaves, own in _bundled(sheaves_of((cells for _, cells in rows), content))
    ]
    sides = [side for line, _ in rows[:FEWEST_SEALED] for side in line.edges[2:] if side]
    balances = (
        (line.report, line.row, field)
        for _, line in reversed([*placement.lines, *placement.closing])
        for field, value in enumerate(line.values)
        if last.closing is not None and value == float(last.closing) and line.kind not in LIVE_KINDS
    )
    pieces = list(enumerate(content.head[margins.ABOUT_LINE].label.split(margins.SEPARATOR)))
    return Skeleton(
        headings,
        [_margin_bone(line, gone - {0}, salt) for line in content.head],
        bundles,
        [_margin_bone(line, gone, salt) for line in content.closing],
        [min(sides), max(sides)] if sides else [],
        len(entry.labels),
        next(balances, None),
        {
            meaning: (index, len(piece) - len(text))
            for meaning, text in last.stated.items()
            for index, piece in reversed(pieces)
            if piece.endswith(text)
        },
    )


def sheaves_of(rows: Iterable[Cells], content: Content) -> list[Sheaf]:
    source, page = content.role("source"), content.role("page")
    return [
        ("" if source is None else _text(cells[source]), "" if page is None else _text(cells[page]))
        for cells in rows
    ]


def digests(rows: Sequence[Cells], salt: str) -> tuple[str, str]:
    """Of the rows' cells, and of their order."""
    texts = ["\x1f".join(map(_text, cells)) for cells in rows]
    order = sorted(range(len(texts)), key=texts.__getitem__)
    return digest("\x1e".join(texts[i] for i in order), salt), digest(str(order), salt)


def digest(value: Value, salt: str) -> str:
    data = f"{salt}{_text(value)}".encode(errors="replace")
    return hashlib.sha256(data).hexdigest()[:DIGEST_DIGITS]


def _text(value: Value) -> str:
    """The same whichever spreadsheet has saved the cell."""
    if isinstance(value, str):
        return "'" + value
    if isinstance(value, float):
        return f"{value + 0.0:.15g}"
    return "" if value is None else "=" if isinstance(value, Formula) else str(comparable(value))


def _bundled(sheaves: Sequence[Sheaf]) -> Iterator[tuple[list[Sheaf], list[int]]]:
    """Each bundle's sheaves, and the indices of its rows."""
    rows: dict[Sheaf, list[int]] = {}
    for index, sheaf in enumerate(sheaves):
        rows.setdefault(sheaf, []).append(index)
    left, own, indices = len(sheaves), [], []
    for sheaf, its_rows in rows.items():
        own.append(sheaf)
        indices += its_rows
        left -= len(its_rows)
        if not left or min(len(indices), left) >= FEWEST_SEALED:
            yield own, sorted(indices)
            own, indices = [], []


def _bone(line: SheetRow) -> Bone:
    depth = line.section.count(SECTION_JOINER) + 1 if line.section else 0
    return Bone(
        *(line.kind, line.report, line.row, line.page, depth, line.edges[:2]),
        *(line.style, line.cell_styles, line.sums, line.level, line.unproved),
    )


def _margin_bone(line: SheetRow, gone: set[int], salt: str) -> Bone:
    """The figures that tie a total are formulas, and need no digest."""
    cells = {
        field: "" if line.kind in LIVE_KINDS and isinstance(value, float) else digest(value, salt)
        for field, value in enumerate(line.values)
        if value is not None and field not in gone
    }
    return replace(_bone(line), digests=cells)
