"""The part of a checked table that the recipe asks for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from crossfoot.boxes import box_of_cells
from crossfoot.checks import restate
from crossfoot.choices import NoMatchError, row_indices
from crossfoot.long_layout import in_long_layout
from crossfoot.model import Cell, Check, Column, Dropped, Row, Table
from crossfoot.overruling import signed_off
from crossfoot.recipe import Recipe
from crossfoot.values.heading_periods import origins

ROW_NOT_CHOSEN = "row not chosen"
COLUMN_NOT_CHOSEN = "column not chosen"
UNPARSEABLE = "does not fit the columns' types"


def select_all(tables: Sequence[Table], recipe: Recipe) -> list[Table]:
    return list(select_by_index(tables, recipe).values())


def select_by_index(tables: Sequence[Table], recipe: Recipe) -> dict[int, Table]:
    """The selection from each table that has the chosen rows and columns.

    If none has, the error speaks of the longest table, which is most likely the one meant.
    """
    selected, failures = {}, {}
    for index, table in enumerate(tables):
        try:
            selected[index] = select(table, recipe)
        except NoMatchError as error:
            failures[len(table.rows)] = error
    if failures and not selected:
        raise failures[max(failures)]
    return selected


def select(table: Table, recipe: Recipe) -> Table:
    """Apply the recipe's rows, columns, names, signs and output. `table` is left as it is."""
    names = [column.name for column in table.columns]
    columns = recipe.kept_columns(table)
    placed = zip(table.columns, origins(names), strict=True)
    table = replace(table, columns=[replace(column, origin=origin) for column, origin in placed])
    for index, choice in recipe.choices_for(names).items():
        if choice.negate:
            table = _negated(table, index)
        if choice.name:
            table = _renamed(table, index, choice.name)
    if len(columns) < len(names):
        table = _with_columns(table, columns)
    if recipe.rows or recipe.skip_unparseable:
        table = _with_chosen_rows(table, recipe)
    table = signed_off(table, recipe)
    if recipe.output == "lines":
        return _as_lines(table)
    return in_long_layout(table) if recipe.layout == "long" else table


def _renamed(table: Table, index: int, name: str) -> Table:
    columns = list(table.columns)
    columns[index] = replace(columns[index], name=name)
    return replace(table, columns=columns)


def _negated(table: Table, index: int) -> Table:
    rows = []
    for row in table.rows:
        cells = list(row.cells)
        if isinstance(value := cells[index].value, Decimal):
            cells[index] = replace(cells[index], value=_opposite(value))
        rows.append(replace(row, cells=cells))
    if any(check.kind == "balance" and check.place.column == index for check in table.checks):
        table = replace(table, opening=_opposite(table.opening), closing=_opposite(table.closing))
    return replace(table, rows=rows, checks=[_with_turned(check, index) for check in table.checks])


def _with_turned(check: Check, column: int) -> Check:
    """A term's sign turns if either its column or that of the total was negated, but not both."""
    turned = (
        replace(term, sign=-term.sign)
        if (term.column == column) != (check.place.column == column)
        else term
        for term in check.terms
    )
    return replace(check, terms=tuple(turned))


def _opposite(value: Decimal | None) -> Decimal | None:
    # A minus sign would round to the precision of the decimal context.
    return value.copy_negate() if value else value


def _with_columns(table: Table, kept: Sequence[int]) -> Table:
    moved = {old: new for new, old in enumerate(kept)}
    left_out = [index for index in range(len(table.columns)) if index not in moved]
    return replace(
        table,
        columns=[table.columns[index] for index in kept],
        header=[_cut(cells, kept) for cells in table.header],
        rows=[_cut_row(row, kept) for row in table.rows],
        checks=[_among_columns(check, moved) for check in table.checks],
        dropped=[
            *table.dropped,
            *(line for index in left_out for line in _dropped_column(table, index)),
        ],
    )


def _cut_row(row: Row, kept: Sequence[int]) -> Row:
    cells = _cut(row.cells, kept)
    if row.kind == "section" and not any(cell.text for cell in cells):
        # A section's label heads the whole row, whichever column it was printed in.
        cells[0] = replace(next((cell for cell in row.cells if cell.text), cells[0]), colspan=1)
    return replace(row, cells=cells)


def _cut(cells: list[Cell], kept: Sequence[int]) -> list[Cell]:
    """The cells of the kept columns. One that spans moves to the first of them that it covers."""
    cut = [cells[index] for index in kept]
    for start, cell in enumerate(cells):
        if cell.colspan > 1:
            covered = [new for new, old in enumerate(kept) if start <= old < start + cell.colspan]
            if covered:
                cut[covered[0]] = replace(cell, colspan=len(covered))
    return cut


def _dropped_column(table: Table, index: int) -> Iterator[Dropped]:
    """Its place on each page. Its contents may be just what the user wants kept from the sheet."""
    pages: dict[int, list[Cell]] = {}
    for row in table.rows:
        if row.kind == "data":
            pages.setdefault(row.page, []).append(row.cells[index])
    name = table.columns[index].name or f"Column {index + 1}"
    for page, cells in pages.items():
        yield Dropped(page, name, COLUMN_NOT_CHOSEN, box_of_cells(cells))


def _with_chosen_rows(table: Table, recipe: Recipe) -> Table:
    left_out: dict[int, str] = {}
    if recipe.skip_unparseable:
        misfits = (i for i, row in enumerate(table.rows) if not _fits(row, table.columns))
        left_out |= dict.fromkeys(misfits, UNPARSEABLE)
    if recipe.rows:
        above = 1 if table.header else 0  # the header is row 1, however many lines it has
        chosen = {index - above for index in row_indices(recipe.rows, above + len(table.rows))}
        left_out |= {i: ROW_NOT_CHOSEN for i in range(len(table.rows)) if i not in chosen}
        if -1 not in chosen:
            table = replace(table, header=[])
    return _without_rows(table, left_out) if left_out else table


def _fits(row: Row, columns: list[Column]) -> bool:
    return row.kind != "data" or all(
        column.type == "text" or cell.type in ("empty", column.type)
        for cell, column in zip(row.cells, columns, strict=True)
    )


def _without_rows(table: Table, reasons: dict[int, str]) -> Table:
    kept = [index for index in range(len(table.rows)) if index not in reasons]
    moved = {old: new for new, old in enumerate(kept)}
    gone = [(table.rows[index], reason) for index, reason in sorted(reasons.items())]
    complete = all(row.kind != "data" for row, _ in gone)
    table = replace(
        table,
        rows=_with_spans_cut(table.rows, moved),
        checks=[_among_rows(check, moved, complete) for check in table.checks],
        dropped=[
            *table.dropped,
            *(
                Dropped(row.page, _line(row.cells), why, box_of_cells(row.cells))
                for row, why in gone
            ),
        ],
    )
    if not complete:
        restate(table, complete=False)
    return table


def _with_spans_cut(rows: list[Row], moved: dict[int, int]) -> list[Row]:
    """The kept rows. A cell that spans moves to the first of them that it covers."""
    kept = [replace(rows[index], cells=list(rows[index].cells)) for index in moved]
    for start, row in enumerate(rows):
        for column, cell in enumerate(row.cells):
            if cell.rowspan > 1:
                covered = [moved[i] for i in range(start, start + cell.rowspan) if i in moved]
                if covered:
                    kept[covered[0]].cells[column] = replace(cell, rowspan=len(covered))
    return kept


def _as_lines(table: Table) -> Table:
    heading = " ".join(filter(None, (column.name for column in table.columns)))
    return replace(
        table,
        columns=[Column(heading)],
        header=[[Cell(heading)]] if table.header else [],
        rows=[replace(row, cells=[_joined(row.cells)]) for row in table.rows],
        checks=[_among_columns(check, {}) for check in table.checks],
    )


def _joined(cells: list[Cell]) -> Cell:
    text = _line(cells)
    doubt = next((cell.doubt for cell in cells if cell.doubt), "")
    return Cell(text, box_of_cells(cells), doubt=doubt, type="text", value=text) if text else Cell()


def _line(cells: Iterable[Cell]) -> str:
    return " ".join(word for cell in cells for word in cell.text.split())


def _moved(index: int | None, moved: dict[int, int]) -> int | None:
    return None if index is None else moved.get(index)


def _among_columns(check: Check, moved: dict[int, int]) -> Check:
    """A check outlives its column: one that failed may point to a misreading in the others."""
    column = _moved(check.place.column, moved)
    is_whole = all(term.column in moved for term in check.terms)
    return replace(
        check,
        place=replace(check.place, column=column),
        sums_all_data=check.sums_all_data and column is not None,
        terms=tuple(replace(t, column=moved[t.column]) for t in check.terms if is_whole),
    )


def _among_rows(check: Check, moved: dict[int, int], complete: bool) -> Check:
    """Its terms stay only if none has lost a row."""
    row = _moved(check.place.row, moved)
    spans = [(moved.get(term.rows[0]), moved.get(term.rows[1]), term) for term in check.terms]
    terms = tuple(
        replace(term, rows=(first, last))
        for first, last, term in spans
        if first is not None and last is not None and last - first == term.rows[1] - term.rows[0]
    )
    return replace(
        check,
        place=replace(check.place, row=row),
        sums_all_data=check.sums_all_data and complete and row is not None,
        terms=terms if len(terms) == len(spans) else (),
    )
