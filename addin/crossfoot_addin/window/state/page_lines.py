"""The lines of the PDF's pages, for searching and for saying what a line is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from crossfoot.boxes import box_around
from crossfoot.choices import fold, words_of
from crossfoot.fields.page_labels import PageLabels
from crossfoot.layout.text.lines import gather
from crossfoot.model import Page, Word
from crossfoot.recipe import Recipe, Region
from crossfoot.values.figures import has_digit

MOST_HITS = 2000


class Wording(NamedTuple):
    """Words by which lines are known, and how many lines of the PDF hold them."""

    text: str
    lines: int


class PageLines:
    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = {page.number: page for page in pages}

    @cached_property
    def _lines(self) -> dict[int, list[list[Word]]]:
        return {number: gather(page.words, Recipe()) for number, page in self._pages.items()}

    @cached_property
    def _wordings(self) -> list[str]:
        return [_spaced(_text(line)) for lines in self._lines.values() for line in lines]

    def search(self, text: str) -> list[Region]:
        """In any case and spacing, in reading order."""
        hits: list[Region] = []
        if wanted := fold(text):
            for number, lines in self._lines.items():
                for line in lines if len(hits) < MOST_HITS else ():
                    if wanted in fold(_text(line)):
                        hits.append(Region(number, box_around(_holding(wanted, line))))
        return hits

    def line_at(self, spot: Region) -> list[Word]:
        middle = (spot.box.top + spot.box.bottom) / 2
        page = self._pages.get(spot.page)
        lines = gather(page.words, Recipe()) if page else []
        return next((line for line in lines if line[0].top <= middle <= line[0].bottom), [])

    def label_at(self, spot: Region) -> str | None:
        page = self._pages.get(spot.page)
        return PageLabels(page).label_at(spot.box) if page else None

    def wordings(self, words: list[Word]) -> tuple[Wording, Wording | None]:
        """For this line alone, and for all lines like it if there are others.

        Words last from month to month and figures do not, so a line goes by its label if that
        tells it from the others. Lines like it share that label, or else its first words.
        """
        codes = [word for word in words if any(map(str.isalpha, word.text))]
        label = max(_runs_of_words(words), key=len, default=codes[:1])
        starts = (self._counted(label[:count]) for count in range(len(label), 0, -1))
        alike = next((start for start in starts if start.lines > 1), None)
        own = self._counted(label)
        if not label or own.lines > 1:
            own = self._counted(words)
        return own, alike if alike and alike.lines > own.lines else None

    def _counted(self, words: list[Word]) -> Wording:
        wanted = _spaced(text := _text(words))
        return Wording(text, sum(wanted in line for line in self._wordings))


def _text(words: list[Word]) -> str:
    return " ".join([word.text for word in words])


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def _runs_of_words(words: list[Word]) -> Iterator[list[Word]]:
    run: list[Word] = []
    for word in words:
        if has_digit(word.text):
            run = []
        elif words_of(word.text):
            run = [*run, word]
            yield run
        elif run:
            run = [*run, word]


def _holding(wanted: str, line: list[Word]) -> list[Word]:
    """The fewest words that still hold the text."""
    while wanted in fold(_text(line[1:])):
        line = line[1:]
    while wanted in fold(_text(line[:-1])):
        line = line[:-1]
    return line
