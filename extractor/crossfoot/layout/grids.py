"""Runs the steps of layout in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import tee

from msgspec import Struct

from crossfoot.boxes import touch
from crossfoot.layout.accounting import account_for_figures
from crossfoot.layout.assembly import assemble
from crossfoot.layout.context.surroundings import in_context
from crossfoot.layout.decisions import Decision, Decisions
from crossfoot.layout.distances import FAR
from crossfoot.layout.joining.whole_tables import Searched, whole_tables
from crossfoot.layout.tables.continuation import SMALL_PART
from crossfoot.layout.tables.corner_tables import corner_table
from crossfoot.layout.tables.page_search import find_parts
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.tables.plausibility import plausible_tables
from crossfoot.layout.tables.pointed_out import headed_columns, parts_with_area, parts_with_headings
from crossfoot.layout.tables.side_by_side import right_hand_table
from crossfoot.layout.text.canvas import Canvas, set_apart
from crossfoot.layout.text.furniture import PageHeaders, without_furniture
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.repeated_pages import without_repeats
from crossfoot.layout.text.zones import prepare
from crossfoot.model import Box, Grid, Page, Table
from crossfoot.recipe import Recipe

MOST_ABREAST = 4

Found = list[tuple[Chain, Table]]


class ProposedGrids(Struct):
    """One way to read the pages."""

    reversals: tuple[str, ...]
    grids: list[Grid]  # in reading order, with any that the recipe points out
    decisions: list[Decision]


class Layout:
    """Pages whose words are gathered into lines once, however many readings are proposed.

    The first reading takes each page as far as it can while the next are still being read.
    """

    def __init__(self, pages: Iterable[Page], recipe: Recipe) -> None:
        self._recipe = recipe
        self._unread = iter(pages)
        self._prepared: list[tuple[Page, list[Canvas]]] = []

    @property
    def word_count(self) -> int:
        return sum(len(page.words) for page, _ in self._prepared)

    def propose(self, reversals: Iterable[str]) -> ProposedGrids:
        """The same reversals always give the same reading."""
        reversals = tuple(reversals)
        decisions = Decisions(reversals)
        grids = _grids(self._canvases(decisions, reversals), self._recipe)
        return ProposedGrids(reversals, grids, decisions.made)

    def _canvases(self, decisions: Decisions, reversals: tuple[str, ...]) -> Iterator[Canvas]:
        for page, prepared in self._pages():
            stands = all(map(decisions.would_repeat, prepared[0].decisions.made))
            own = prepared if stands else prepare(page, self._recipe, Decisions(reversals))
            decisions.made += own[0].decisions.made
            yield from (canvas.for_run(decisions) for canvas in own)

    def _pages(self) -> Iterator[tuple[Page, list[Canvas]]]:
        yield from self._prepared
        for page in self._unread:
            canvases = prepare(page, self._recipe, Decisions(self._recipe.reversals))
            self._prepared.append((page, canvases))
            yield page, canvases


def find_grids(pages: Iterable[Page], recipe: Recipe) -> list[Grid]:
    return Layout(pages, recipe).propose(recipe.reversals).grids


def _grids(unread: Iterable[Canvas], recipe: Recipe) -> list[Grid]:
    searched, kept = tee(_searched(without_furniture(without_repeats(unread)), recipe))
    found = _tables(searched, recipe)
    parts_on = dict(kept)
    canvases, parts = list(parts_on), [part for own in parts_on.values() for part in own]
    found = _pointed_out(found, canvases, recipe) or found
    if not recipe.merge:
        alone = [[part] for chain, _ in found for part in chain if part.body]
        found = [(chain, table) for chain in alone if (table := assemble(chain, recipe)).rows]
    account_for_figures(found, parts, canvases)
    return in_context(found, canvases)


def _searched(canvases: Iterable[Canvas], recipe: Recipe) -> Iterator[Searched]:
    headers = PageHeaders()
    for canvas in canvases:
        headers.set_aside(canvas)
        parts = _parts(canvas, recipe)
        if first := next(filter(_has_header_and_records, parts), None):
            headers.learn(canvas, first.top)
        yield canvas, parts


def _has_header_and_records(part: Part) -> bool:
    return bool(part.head) and sum(line.has_figure for line in part.body[:SMALL_PART]) > 1


def _parts(canvas: Canvas, recipe: Recipe) -> list[Part]:
    parts = find_parts(canvas, canvas.zones)
    for _ in range(MOST_ABREAST - 1):
        found = next(((p, box) for p in parts if (box := _table_beside(p, recipe))), None)
        if not found:
            break
        part, box = found
        zone = next(i for i, lines in enumerate(canvas.zones) if part.body[0] in lines)
        set_apart(canvas, _with_its_title(box, part, canvas.zones[zone]), recipe, zone)
        parts = find_parts(canvas, canvas.zones)
    return parts


def _table_beside(part: Part, recipe: Recipe) -> Box | None:
    return None if part.frame else right_hand_table(part, merge=recipe.merge) or corner_table(part)


def _with_its_title(box: Box, part: Part, lines: list[Line]) -> Box:
    """Tables that stand side by side may each have a title, on one line above them."""
    first = part.lines[0]
    for above in lines[: lines.index(first)][-1:]:
        sides = [(chunk.x0 > box.x0, chunk.x1 > box.x0) for chunk in above.chunks]
        if set(sides) == {(False, False), (True, True)} and step(above, first) < FAR:
            return Box(box.x0, above.top, box.x1, box.bottom)
    return box


def _tables(searched: Iterable[Searched], recipe: Recipe) -> Found:
    return plausible_tables(whole_tables(searched, recipe))


def _pointed_out(found: Found, canvases: list[Canvas], recipe: Recipe) -> Found:
    """A second reading, where the user's headings or area meet none of the tables found."""
    headings, area = recipe.headings(), recipe.area
    if headings and not any(headed_columns(table, headings) for _, table in found):
        again = _tables([(each, parts_with_headings(each, headings)) for each in canvases], recipe)
        return again if any(headed_columns(table, headings) for _, table in again) else []
    areas = (each for _, table in found for each in table.areas)
    if area and not any(each.page == area.page and touch(each.box, area.box) for each in areas):
        return _tables(
            [
                (canvas, parts_with_area(canvas, area.box, recipe))
                if canvas.page.number == area.page
                else (canvas, find_parts(canvas, canvas.zones))
                for canvas in canvases
            ],
            recipe,
        )
    return []
