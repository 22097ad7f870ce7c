"""A table from groups that each repeat the header, though some have columns that others lack."""

from __future__ import annotations

from itertools import pairwise

from crossfoot.boxes import box_around
from crossfoot.layout.assembly import assemble
from crossfoot.layout.joining.uniting import tracks_of, united
from crossfoot.layout.tables.part_labels import label_levels
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.tables.repeated_headers import Repeat, repeat_of
from crossfoot.model import Row, Table
from crossfoot.recipe import Recipe
from crossfoot.values import Shape, shape


def grouped_table(chain: Chain, recipe: Recipe) -> Table:
    families = _families(chain) if recipe.join_lists else [chain]
    table = assemble(chain, recipe) if len(families) == 1 else _interleaved(chain, families, recipe)
    levels = label_levels(chain)
    places = {(p.number, box_around([line])): levels[line] for p in chain for line in p.label}
    for row in table.rows if places else ():
        if row.kind == "section":
            box = next(cell.box for cell in row.cells if cell.text)
            row.level = places.get((row.page, box), 0) if box else 0
    return table


def _families(chain: Chain) -> list[Chain]:
    """The parts with the same columns. One without a header goes with the part before it."""
    families = [family := chain[:1]]
    for part in chain[1:]:
        if part.head and chain[0].head:
            repeats = [(repeat_of(each[0], part), each) for each in families]
            alike = [each for repeat, each in repeats if repeat in (Repeat.WHOLE, Repeat.NAMED)]
            if not alike and any(repeat for repeat, _ in repeats):
                families.append(family := [])
            family = alike[0] if alike else family
        family.append(part)
    return families


def _interleaved(chain: Chain, families: list[Chain], recipe: Recipe) -> Table:
    """Each family has its columns found together; then the rows go back into the printed order."""
    family_of = {part: number for number, family in enumerate(families) for part in family}
    for upper, lower in pairwise(chain):
        if family_of[upper] != family_of[lower] or lower.label:
            upper.tail, lower.lead = [], []
    tables = [_with_labels_together(assemble(family, recipe)) for family in families]
    table = united(tables, list(map(tracks_of, tables)))
    parts: list[Part] = [part for family in families for part in family]
    areas = dict(zip(parts, table.areas, strict=True))
    table.areas = [areas[part] for part in chain]
    table.rows.sort(key=_place)
    return table


def _with_labels_together(table: Table) -> Table:
    """Totals may set their labels to the right, where they would make a column in each family."""
    for index, column in reversed(list(enumerate(table.columns))[1:]):
        rows = [row for row in table.rows if row.cells[index].text]
        if column.name or any(any(cell.text for cell in row.cells[:index]) for row in rows):
            continue
        if all(shape(row.cells[index].text) is Shape.WORDS for row in rows):
            for row in rows:
                row.cells[0] = row.cells[index]
            del table.columns[index]
            for cells in (*table.header, *(row.cells for row in table.rows)):
                del cells[index]
    return table


def _place(row: Row) -> tuple[int, int, float]:
    return row.page, row.side, min((cell.box.top for cell in row.cells if cell.box), default=0.0)
