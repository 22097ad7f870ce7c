"""What the text around a table says of it: its units, summary figures, counts and page numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from crossfoot.model import Facts, Grid, Page, Phrase, Stated
from crossfoot.values import Shape, figures, shape, vocabulary
from crossfoot.values.counts import LONGEST_LABEL, printed_count

MOST_FIGURE_WORDS = 5  # "EUR 1 234 567,89 CR"
PAGE_FOOT = 0.85  # of the way down to the lowest text
NEARBY = 40  # phrases before a figure among which its label is sought
LABEL_DROP = 2.5  # font sizes from a label down to the figure under it

_SIGN = rf"(?<!\w)(?-i:{figures.CURRENCY})"
_UNITS = (
    rf"\b(?:{{in}})\s+(?:{_SIGN}\s*)?(?:{{scale}})\b|{_SIGN}\s?(?:{{scale}}|mm?|mn|bn|k)\b"
    rf"|^\W*(?:{{scale}})\b|{_SIGN}\s?['’]?000\b|\(['’]?000['’]?s?\b|['’]000s?\b|\b000s\b"
    r"|\b(?-i:[TkKM](?:EUR|CHF|SEK|NOK|DKK|USD))\b|\b(?-i:[TkKM])€|\bx\s?[€$]?\s?1[.,]000\b"
)


def document_facts(grids: Sequence[Grid], pages: Sequence[Page]) -> list[Facts]:
    """The facts of each of a document's tables."""
    return [read_facts(grid) for grid in grids]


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
    # Summaries stand at either end; the pages between hold the same furniture again and again.
    pages = table.pages
    inner = set(pages[2:-2])
    ends = [phrase for phrase in grid.around if phrase.page not in inner]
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


def _units(grid: Grid) -> str | None:
    """The note on units nearest to the table's top: in its headings, or else above it."""
    table = grid.table
    texts = [cell.text for cells in table.header for cell in cells]
    texts += [cell.text for row in table.rows[:1] if row.kind == "section" for cell in row.cells]
    if table.areas:
        first = table.areas[0]
        above = [p for p in grid.around if p.page == first.page and p.box.top < first.box.top]
        texts += [phrase.text for phrase in sorted(above, key=lambda p: -p.box.top)]
    pattern = vocabulary.pattern(_UNITS)
    for text in [*texts, table.title or ""]:
        if not (found := pattern.search(text)):
            continue
        for note in re.finditer(r"\(([^()]*)\)|\[([^\[\]]*)\]", text):
            if note.start() <= found.start() < note.end():
                return (note[1] or note[2]).strip()
        if len(text) <= LONGEST_LABEL:
            is_dated = re.search(r"\d\s*$", text[: found.start()])  # "2026 €m"
            return text[found.start() if is_dated else 0 :].strip()
    return None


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


def _split_figure(text: str) -> tuple[str, str]:
    """A phrase's words, and the figure with which it ends."""
    words = text.split()
    if len(text) <= 2 * LONGEST_LABEL:
        for start in range(max(len(words) - MOST_FIGURE_WORDS, 0), len(words)):
            figure = " ".join(words[start:])
            if shape(figure) in (Shape.AMOUNT, Shape.INTEGER) and "%" not in figure:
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
