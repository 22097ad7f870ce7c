"""What the text around a table says of it: its units, summary figures, counts and page numbers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain, islice

from crossfoot.boxes import box_around, touch
from crossfoot.layout.text.lines import gather, make_line
from crossfoot.layout.text.ruling import Rules
from crossfoot.model import Box, Facts, Grid, Page, Phrase, Stated, Table
from crossfoot.recipe import Recipe
from crossfoot.values import Shape, figures, shape, vocabulary
from crossfoot.values.counts import LONGEST_LABEL, printed_count
from crossfoot.values.figures import has_digit
from crossfoot.values.vocabulary import Role

MOST_FIGURE_WORDS = 5  # "EUR 1 234 567,89 CR"
PAGE_FOOT = 0.85  # of the way down to the lowest text
LOW_ON_THE_PAGE = 0.65  # of its height
NEARBY = 40  # phrases before a figure among which its label is sought
LABEL_DROP = 2.5  # font sizes from a label down to the figure under it
OUTER_PAGES = 2  # at each end of a document, searched for a summary even if they hold no table
LONGEST_SUMMARY = 60  # rows
MOST_SUMMARIES = 60  # tables
MOST_ELSEWHERE = 2000  # figures
FEWEST_OVERFLOWING = 3  # rows

_FIGURES = (Shape.AMOUNT, Shape.INTEGER)
_ENDS = (Role.OPENING, Role.CLOSING)
_BARE_PAGE_NUMBER = r"\W*([1-9]\d?\d?)\s*(?:/|{of})\s*([1-9]\d?\d?)\W*"
_SIGN = rf"(?<!\w)(?-i:{figures.CURRENCY})"
_UNITS = (
    rf"\b(?:{{in}})\s+(?:{_SIGN}\s*)?(?:{{scale}})\b|{_SIGN}\s?(?:{{scale}}|mm?|mn|bn|k)\b"
    rf"|^\W*(?:{{scale}})\b|{_SIGN}\s?['’]?000\b|\(['’]?000['’]?s?\b|['’]000s?\b|\b000s\b"
    r"|\b(?-i:[TkKM](?:EUR|CHF|SEK|NOK|DKK|USD))\b|\b(?-i:[TkKM])€|\bx\s?[€$]?\s?1[.,]000\b"
)


def document_facts(grids: Sequence[Grid], pages: Sequence[Page]) -> list[Facts]:
    """The facts of each of a document's tables, with what its other pages and tables print."""
    facts = [read_facts(grid) for grid in grids]
    by_number = {page.number: page for page in pages}
    for grid, own in zip(grids, facts, strict=True):
        if (last := grid.table.areas[-1:]) and (page := by_number.get(last[0].page)):
            own.fills_last_page &= last[0].box.bottom >= LOW_ON_THE_PAGE * page.height
        own.overflowing_page = _overflowing_page(grid.table, by_number)
    areas: dict[int, list[Box]] = defaultdict(list)
    for area in (area for grid in grids for area in grid.table.areas):
        areas[area.page].append(area.box)
    around = {phrase: None for grid in grids for phrase in _at_either_end(grid)}
    loose = [p for p in around if not any(touch(box, p.box) for box in areas[p.page])]
    read = {*areas, *(phrase.page for phrase in loose)}
    outer = {page.number: page for page in (*pages[:OUTER_PAGES], *pages[-OUTER_PAGES:])}
    loose += [p for number, page in outer.items() if number not in read for p in _phrases(page)]
    shared = list(_stated_figures(loose))[:MOST_ELSEWHERE]
    tabled = [list(_figures_in(grid.table)) for grid in grids[:MOST_SUMMARIES]]
    listings = [grid for grid in grids if _lists_movements(grid.table)]
    for index, (grid, own) in enumerate(zip(grids, facts, strict=True)):
        others = chain.from_iterable((*tabled[:index], *tabled[index + 1 :]))
        own.elsewhere = shared + list(islice(others, MOST_ELSEWHERE))
        if len(listings) == 1 and listings[0] is grid:
            # No other list could be meant, so the table is held to the balances on any page.
            own.figures += [s for s in own.elsewhere if vocabulary.role(s.label) in _ENDS]
    return facts


def read_facts(grid: Grid) -> Facts:
    """Read the text around a table, and set the table's units."""
    table = grid.table
    table.units = _units(grid)
    facts = Facts(rounded=table.units is not None)
    lines = [(p.page, p.text) for p in grid.around] + [(d.page, d.text) for d in table.dropped]
    doubled = {row.page for row in table.rows if row.side}
    for page, text in lines:
        is_wanted = page not in facts.page_numbers or page in doubled
        if is_wanted and (number := vocabulary.page_number(text)):
            first, _ = facts.page_numbers.setdefault(page, number)
            if number[0] == first + 1:
                facts.second_numbers[page] = number[0]
    if not facts.page_numbers:
        facts.page_numbers = dict(_bare_page_numbers(grid.around))
    ends = _at_either_end(grid)
    facts.rounded |= any(vocabulary.says("rounding", phrase.text) for phrase in ends)
    if table.areas:
        lowest = max([area.box.bottom for area in table.areas] + [p.box.bottom for p in ends])
        facts.fills_last_page = table.areas[-1].box.bottom >= PAGE_FOOT * lowest
    facts.figures = list(_stated_figures(ends))
    texts = {phrase.text: phrase.page for phrase in ends}
    texts |= {f"{stated.label}: {stated.text}": stated.page for stated in facts.figures}
    counts = (printed_count(text, page) for text, page in texts.items())
    facts.counts = list({count.count: count for count in counts if count}.values())
    return facts


def _at_either_end(grid: Grid) -> list[Phrase]:
    """Summaries stand there; the pages between hold the same furniture again and again."""
    inner = set(grid.table.pages[2:-2])
    return [phrase for phrase in grid.around if phrase.page not in inner]


def _bare_page_numbers(phrases: Sequence[Phrase]) -> Iterator[tuple[int, tuple[int, int | None]]]:
    """A "2/3" or "2 of 3" by itself, in the first or last line of its page."""
    bare = vocabulary.pattern(_BARE_PAGE_NUMBER)
    for phrase in phrases:
        if (found := bare.fullmatch(phrase.text)) and 0 < int(found[1]) <= int(found[2]):
            others = [other.box for other in phrases if other.page == phrase.page]
            is_highest = all(box.bottom > phrase.box.top for box in others)
            if is_highest or all(box.top < phrase.box.bottom for box in others):
                yield phrase.page, (int(found[1]), int(found[2]))


def _overflowing_page(table: Table, pages: Mapping[int, Page]) -> int | None:
    """The first page on which text lies beyond the paper's edge, level with several rows."""
    for area in table.areas:
        page = pages.get(area.page)
        levels = {
            box.top
            for dropped in (page.dropped if page else ())
            if page and (box := dropped.box) and (box.x1 > page.width or box.x0 < 0)
            if area.box.top <= box.top <= area.box.bottom
        }
        if len(levels) >= FEWEST_OVERFLOWING:
            return area.page
    return None


def _phrases(page: Page) -> list[Phrase]:
    """The text of a page that has no table."""
    return [
        Phrase(page.number, chunk.text, box_around(chunk.words), line.size)
        for words in gather(page.words, Recipe())
        for line in [make_line(words, Rules(()))]
        for chunk in line.chunks
    ]


def _lists_movements(table: Table) -> bool:
    types = [column.type for column in table.columns]
    return "date" in types[:2] and "number" in types


def _figures_in(table: Table) -> Iterator[Stated]:
    """The labelled figures of a table short enough to be a summary; else those at its two ends."""
    rows = table.rows if len(table.rows) <= LONGEST_SUMMARY else [*table.rows[:2], *table.rows[-3:]]
    for row in rows:
        label = " ".join(cell.text for cell in row.cells if cell.type == "text")
        is_dated = any(cell.type == "date" for cell in row.cells)
        if is_dated and not vocabulary.role(label):
            continue
        for column, cell in zip(table.columns, row.cells, strict=True):
            if isinstance(cell.value, Decimal) and cell.style and not cell.style.percent:
                # A summary of accounts has its "Opening balance" over the column.
                is_headed = vocabulary.role(column.name) in _ENDS or not label
                name = column.name if is_headed else label
                yield Stated(name, cell.text, row.page, cell.value, cell.value, cell.style.mark)


def _units(grid: Grid) -> str | None:
    """The note on units nearest to the table's top: in its headings, or else above it."""
    table = grid.table
    texts = [cell.text for cells in table.header for cell in cells]
    texts += [cell.text for row in table.rows[:1] if row.kind == "section" for cell in row.cells]
    if table.areas:
        first = table.areas[0]
        above = [p for p in grid.around if p.page == first.page and p.box.top < first.box.top]
        texts += [phrase.text for phrase in sorted(above, key=lambda p: -p.box.top)]
    return next(filter(None, map(_units_in, [*texts, table.title or ""])), None)


@lru_cache(maxsize=4096)
def _units_in(text: str) -> str | None:
    if not (found := vocabulary.pattern(_UNITS).search(text)):
        return None
    for note in re.finditer(r"\(([^()]*)\)|\[([^\[\]]*)\]", text):
        if note.start() <= found.start() < note.end():
            return (note[1] or note[2]).strip()
    is_dated = re.search(r"\d\s*$", text[: found.start()])  # "2026 €m"
    return text[found.start() if is_dated else 0 :].strip() if len(text) <= LONGEST_LABEL else None


def _stated_figures(phrases: Sequence[Phrase]) -> Iterator[Stated]:
    is_label = cache(_is_label)
    for index, phrase in enumerate(phrases):
        label, figure = _split_figure(phrase.text)
        if not figure:
            continue
        if label:
            labels = [label]
        else:
            nearby = [p for p in phrases[max(index - NEARBY, 0) : index] if p.page == phrase.page]
            labels = _labels_of(phrase, [p for p in nearby if is_label(p.text)])
        # A box sets its labels beside or above its figures; one that names a total or balance wins.
        labels.sort(key=lambda text: vocabulary.role(text) is None)
        if labels and len(labels[0]) <= LONGEST_LABEL:
            yield _stated(labels[0].strip(" :=."), figure, phrase.page)


def _stated(label: str, figure: str, page: int) -> Stated:
    forms = figures.readings(figures.mask_of(figure))
    any_form = next(iter(forms.values()))
    point, comma = forms.get(".", any_form), forms.get(",", any_form)
    return Stated(
        label, figure, page, point.value(figure), comma.value(figure), any_form.style.mark
    )


@lru_cache(maxsize=4096)
def _split_figure(text: str) -> tuple[str, str]:
    """A phrase's words, and the figure with which it ends."""
    words = text.removeprefix("=").split()
    if len(text) <= 2 * LONGEST_LABEL and has_digit(text):
        for start in range(max(len(words) - MOST_FIGURE_WORDS, 0), len(words)):
            figure = " ".join(words[start:])
            if shape(figure) in _FIGURES and "%" not in figure:
                return " ".join(words[:start]), figure
    return text, ""


def _is_label(text: str) -> bool:
    return shape(text) is Shape.WORDS and any(map(str.isalpha, text))


def _labels_of(figure: Phrase, labels: list[Phrase]) -> list[str]:
    """The nearest words on the figure's left, and those right above it."""
    box = figure.box
    middle = (box.top + box.bottom) / 2
    beside = [p for p in labels if p.box.top < middle < p.box.bottom and p.box.x1 <= box.x0]
    above = [
        p
        for p in labels
        if 0 < box.top - p.box.top <= LABEL_DROP * figure.size
        and p.box.x0 < box.x1
        and box.x0 < p.box.x1
    ]
    found = [max(beside, key=lambda p: p.box.x1).text] if beside else []
    if above:
        found.append(" ".join(p.text for p in sorted(above, key=lambda p: p.box.top)))
    return found
