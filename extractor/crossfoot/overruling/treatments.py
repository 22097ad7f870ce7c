"""Gives the kind that the user chose to every line that holds some words."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from crossfoot.boxes import box_around, box_of_cells, holds, touch
from crossfoot.layout.text.lines import gather, split_at_gaps
from crossfoot.model import Area, Box, Cell, Dropped, Grid, Page, Row, Word
from crossfoot.recipe import Recipe, Treatment
from crossfoot.values import Shape, shape

LEFT_OUT = "left out by choice"
PHRASE_GAP = 0.6  # font sizes; nearer words share a cell


def treat_lines(grids: Sequence[Grid], pages: Sequence[Page], recipe: Recipe) -> None:
    """Before typing and the checks. Where two treatments fit a line, the later wins."""
    if not recipe.treatments:
        return
    places: dict[int, list[tuple[Grid, Area]]] = defaultdict(list)
    for grid in grids:
        for area in grid.table.areas:
            places[area.page].append((grid, area))
    for page in pages:
        for words in gather(page.words, recipe):
            if treatment := _treatment_of(" ".join(word.text for word in words), recipe):
                for grid, area, own in _shares(words, page.number, places):
                    if _treatment_of(" ".join(word.text for word in own), recipe):
                        _make_row(grid, area, own, page.number, treatment)
    for grid in grids:
        _treat_rows(grid, recipe)


def _treatment_of(text: str, recipe: Recipe) -> Treatment | None:
    return next((one for one in reversed(recipe.treatments) if one.occurs_in(text)), None)


def _shares(
    words: list[Word], page: int, places: dict[int, list[tuple[Grid, Area]]]
) -> list[tuple[Grid, Area, list[Word]]]:
    """The table that a line belongs to; for tables side by side, each with its own words."""
    line = box_around(words)
    level = [
        (g, a) for g, a in places[page] if a.box.top <= line.bottom and line.top <= a.box.bottom
    ]
    if len(level) > 1:
        shares = [(g, a, [word for word in words if touch(a.box, word)]) for g, a in level]
        return [share for share in shares if share[2]]

    def distance(place: tuple[Grid, Area]) -> float:
        return max(place[1].box.top - line.bottom, line.top - place[1].box.bottom)

    nearest = min(places[page], key=distance, default=None) or next(
        reversed(places[page - 1]), None
    )
    return [(*nearest, words)] if nearest else []


def _make_row(grid: Grid, area: Area, words: list[Word], page: int, treatment: Treatment) -> None:
    """Makes a row of a line that is not one: it was dropped, or taken for a heading or a wrap."""
    table, line = grid.table, box_around(words)
    boxes = {i: box_of_cells(row.cells) for i, row in enumerate(table.rows) if row.page == page}
    holder = next((table.rows[i] for i, b in boxes.items() if b and holds(b, line)), None)
    if holder and not _is_wrap(words, holder, treatment):
        return
    if holder:
        _take_out(words, holder.cells)
    elif area is table.areas[0] and page == area.page:
        _take_from_header(grid, words)
    table.dropped = [
        d for d in table.dropped if not (d.page == page and d.box and holds(line, d.box))
    ]
    table.left_over = [f for f in table.left_over if not (f.page == page and holds(line, f.box))]
    grid.around = [p for p in grid.around if not (p.page == page and holds(line, p.box))]
    beside = {
        i: box
        for i, box in boxes.items()
        if box and box.x0 <= area.box.x1 and area.box.x0 <= box.x1
    }
    after = [i for i, box in beside.items() if box.top < line.top]
    at = after[-1] + 1 if after else min(beside, default=sum(row.page < page for row in table.rows))
    cells = _cells(words, area, len(table.columns), whole=treatment.kind == "section")
    side = table.rows[next(iter(beside))].side if beside else 0
    table.rows.insert(at, Row(cells, page, bold=words[0].bold, side=side))


def _is_wrap(words: list[Word], row: Row, treatment: Treatment) -> bool:
    """A line without figures that was joined to a record, but is said to be something else."""
    line = box_around(words)
    figures = [cell.box for cell in row.cells if cell.box and shape(cell.text) is Shape.AMOUNT]
    opens_record = (
        (box := box_of_cells(row.cells)) and line.top <= box.top and treatment.kind != "section"
    )
    level = any(box.top < (line.top + line.bottom) / 2 < box.bottom for box in figures)
    return (
        bool(figures) and not level and not opens_record and treatment.kind in ("section", "drop")
    )


def _take_out(words: list[Word], cells: list[Cell]) -> None:
    for cell in cells:
        own = [word for word in words if cell.box and holds(cell.box, word)]
        if not own or not cell.box:
            continue
        line = box_around(own)
        text = " ".join(word.text for word in own)
        opens = line.top - cell.box.top < cell.box.bottom - line.bottom
        before, _, after = cell.text.partition(text) if opens else cell.text.rpartition(text)
        cell.text = f"{before.strip()} {after.strip()}".strip()
        top, bottom = (line.bottom, cell.box.bottom) if opens else (cell.box.top, line.top)
        cell.box = Box(cell.box.x0, top, cell.box.x1, bottom) if cell.text else None


def _take_from_header(grid: Grid, words: list[Word]) -> None:
    table = grid.table
    for cells in table.header:
        texts = [cell.text for cell in cells]
        _take_out(words, cells)
        for column, old, cell in zip(table.columns, texts, cells, strict=True):
            if old != cell.text:
                column.name = " ".join(
                    column.name.replace(" ".join(old.split()), cell.text).split()
                )
    table.header = [cells for cells in table.header if any(cell.text for cell in cells)]


def _cells(words: list[Word], area: Area, count: int, *, whole: bool) -> list[Cell]:
    """A figure goes to the column in which it ends, and words to that in which they start."""
    phrases = [words] if whole else split_at_gaps(words, PHRASE_GAP)

    def column(phrase: list[Word]) -> int:
        is_figure = shape(" ".join(word.text for word in phrase)) in (Shape.AMOUNT, Shape.INTEGER)
        word = phrase[-1] if is_figure else phrase[0]
        return min(bisect(area.column_lines, (word.x0 + word.x1) / 2), count - 1)

    cells = [Cell() for _ in range(count)]
    for index, same in groupby(phrases, key=column):
        own = [word for phrase in same for word in phrase]
        doubt = next((word.doubt for word in own if word.doubt), "")
        cells[index] = Cell(" ".join(word.text for word in own), box_around(own), doubt=doubt)
    return cells


def _treat_rows(grid: Grid, recipe: Recipe) -> None:
    table, kept = grid.table, []
    for row in table.rows:
        text = " ".join(cell.text for cell in row.cells if cell.text)
        treatment = _treatment_of(text, recipe)
        if treatment and treatment.kind == "drop":
            table.dropped.append(Dropped(row.page, text, LEFT_OUT, box_of_cells(row.cells)))
            continue
        if treatment and treatment.kind != "drop":
            row.kind, row.overruled = treatment.kind, True
        kept.append(row)
    table.rows = kept
