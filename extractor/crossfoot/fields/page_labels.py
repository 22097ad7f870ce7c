"""Labels on a page, and the value that is printed after or under each."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import get_args

from msgspec import Struct

from crossfoot.boxes import box_around, touch
from crossfoot.layout.text.lines import gather, split_at_gaps
from crossfoot.model import Box, FieldMeaning, Page, Word
from crossfoot.recipe import Recipe
from crossfoot.values import Shape, dates, figures, shape, vocabulary
from crossfoot.values.figures import has_digit

# In font sizes.
PHRASE_GAP = 0.9
FARTHEST_UNDER = 2.6
FARTHEST_BESIDE = 30

LONGEST_LABEL = 5  # words; more before a colon are a sentence
LONGEST_PERIOD = 50  # characters
LONGEST_VALUE = 80  # characters

_SEPARATORS = r"[\s:：=.]*"
_MASKED = re.compile(r"[Xx*•.-]{2,}")  # the hidden part of a card's number


class Labelled(Struct, frozen=True):
    """A label and its value."""

    label: str
    text: str
    page: int
    box: Box  # the value's
    label_box: Box
    has_colon: bool
    opens_phrase: bool

    @property
    def doubt(self) -> tuple[bool, bool, bool]:
        """Least for the likeliest label: "Fund: 12" before "Fund 12" before "Fund report"."""
        return (
            not self.has_colon,
            not (self.has_colon or has_digit(self.text)),
            not self.opens_phrase,
        )


class _Phrase:
    """Words that stand together on a line."""

    def __init__(self, words: list[Word], line: int) -> None:
        self.words, self.line = words, line
        self.text = " ".join([word.text for word in words])
        self.following: _Phrase | None = None

    @cached_property
    def plain(self) -> str:
        """In small letters without accents, each at the index that it has in `text`."""
        if self.text.isascii():
            return self.text.lower()
        return "".join(vocabulary.folded(letter)[:1] or " " for letter in self.text)

    @cached_property
    def box(self) -> Box:
        return box_around(self.words)

    @property
    def look(self) -> tuple[bool, int]:
        return self.words[0].bold, round(self.words[0].size)

    @property
    def is_label(self) -> bool:
        return self.text.endswith((":", "："))

    def box_of(self, start: int, end: int) -> Box:
        ends = accumulate(len(word.text) + 1 for word in self.words)
        pairs = zip(self.words, ends, strict=True)
        return box_around(w for w, at in pairs if at - 1 > start and at - 1 - len(w.text) < end)


class PageLabels:
    def __init__(self, page: Page) -> None:
        self._number = page.number
        self._lines = [_phrases(words, n) for n, words in enumerate(gather(page.words, Recipe()))]
        self.phrases = [phrase for line in self._lines for phrase in line]

    def values_of(self, label: str) -> Iterator[Labelled]:
        """Wherever the label is printed, in any case and spacing."""
        pattern = _pattern_of(label)
        for phrase in self.phrases:
            for found in pattern.finditer(phrase.plain):
                if labelled := self._labelled(phrase, *found.span()):
                    yield labelled

    def label_at(self, spot: Box) -> str | None:
        """The label that is printed at a spot, or whose value is."""
        found = [labelled for labelled, _ in self.stated]
        near = (
            p
            for p in self.phrases
            if p.box.top <= spot.bottom
            and spot.top - p.box.top < FARTHEST_UNDER * 2 * p.words[0].size
        )
        for phrase in near:
            opening = re.match(r"[^\W\d][^\d:#]*", phrase.text)
            if opening and len(opening[0].split()) <= LONGEST_LABEL:
                found += filter(None, [self._labelled(phrase, 0, len(opening[0].rstrip()))])
        on_value = [one for one in found if touch(one.box, spot)]
        fitting = on_value + [one for one in found if touch(one.label_box, spot)]
        return min(fitting, key=lambda one: one.doubt).label if fitting else None

    @cached_property
    def stated(self) -> list[tuple[Labelled, FieldMeaning | None]]:
        """Those with a well-known label, and those whose label ends in a colon."""
        found: dict[Box, tuple[Labelled, FieldMeaning | None]] = {}
        for phrase in self.phrases:
            for labelled, meaning in (*self._known(phrase), *self._before_colon(phrase)):
                found.setdefault(labelled.box, (labelled, meaning))
        return list(found.values())

    def _known(self, phrase: _Phrase) -> Iterator[tuple[Labelled, FieldMeaning]]:
        if len(phrase.text) > LONGEST_VALUE:
            return
        for found in _known_labels().finditer(phrase.plain):
            meaning = next(one for one in get_args(FieldMeaning) if found[one])
            # "Due date" is not the report's date, but "Primary account" is its account.
            if (
                found.start()
                and meaning != "account"
                and not has_digit(phrase.text[: found.start()])
            ):
                continue
            labelled = self._labelled(phrase, *found.span(), meaning)
            if labelled and _suits(labelled, meaning):
                yield labelled, meaning

    def _before_colon(self, phrase: _Phrase) -> Iterator[tuple[Labelled, None]]:
        label, colon, rest = phrase.text.replace("：", ":").partition(":")
        colon_follows = phrase.following is not None and phrase.following.text.startswith(":")
        if not (colon or colon_follows):
            return
        is_wording = label[:1].isalpha() and not has_digit(label) and not rest.startswith("//")
        if is_wording and len(label.split()) <= LONGEST_LABEL:
            labelled = self._labelled(phrase, 0, len(label.rstrip()))
            if labelled and len(labelled.text) <= LONGEST_VALUE:
                yield labelled, None

    def _labelled(
        self, phrase: _Phrase, start: int, end: int, meaning: FieldMeaning | None = None
    ) -> Labelled | None:
        holder, at = phrase, _value_start(phrase, end)
        between = phrase.text[end:at]
        label_box = phrase.box_of(start, end)
        if at == len(phrase.text):
            if not (neighbour := self._neighbour(phrase, label_box)):
                return None
            holder, at = neighbour, _value_start(neighbour, 0)
            between += holder.text[:at]
        text = _value_in(holder.text[at:], is_code=meaning in ("account", "number"))
        if not text:
            return None
        label = (phrase.text[start:end] + between).strip(" :：=")
        box = holder.box_of(at, at + len(text))
        has_colon = ":" in between or "：" in between
        return Labelled(label, text, self._number, box, label_box, has_colon, not start)

    def _neighbour(self, label: _Phrase, box: Box) -> _Phrase | None:
        """The phrase beside a label, unless it is another label or the one under fits better."""
        size, beside = label.words[0].size, label.following
        if beside and beside.text in (":", "："):
            return beside.following
        if beside and (beside.is_label or beside.box.x0 - box.x1 > FARTHEST_BESIDE * size):
            beside = None
        lower = (phrase for line in self._lines[label.line + 1 : label.line + 4] for phrase in line)
        under = next((p for p in lower if p.box.x0 < box.x1 and box.x0 < p.box.x1), None)
        if not under or ":" in under.text or under.box.top - box.top > FARTHEST_UNDER * size:
            return beside
        if not beside or ":" in beside.text[1:]:
            return under

        def unlike_label(phrase: _Phrase) -> tuple[bool, bool]:
            return has_digit(phrase.text), phrase.look != label.look

        return under if unlike_label(under) > unlike_label(beside) else beside


class Labels:
    """Those of a document. A page is looked at only when it is asked for."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = {page.number: page for page in pages}
        self._seen: dict[int, PageLabels] = {}

    def on(self, number: int) -> PageLabels:
        if number not in self._seen:
            self._seen[number] = PageLabels(self.pages[number])
        return self._seen[number]

    def values_of(self, label: str) -> list[Labelled]:
        letters = _letters(label)
        return [
            labelled
            for number, page in self.pages.items()
            if _may_hold(page, letters)
            for labelled in PageLabels(page).values_of(label)
        ]


def _may_hold(page: Page, letters: str) -> bool:
    """A quick look, as most pages of a long report have no such label."""
    words = {word.text for word in page.words if word.text[0].isalpha()}
    return not letters[:1].isalpha() or any(
        letters[:3] in word or (word and letters.startswith(word)) for word in map(_letters, words)
    )


def _phrases(words: list[Word], line: int) -> list[_Phrase]:
    phrases = [_Phrase(group, line) for group in split_at_gaps(words, PHRASE_GAP)]
    for phrase, following in pairwise(phrases):
        phrase.following = following
    return phrases


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, vocabulary.folded(text)))


def _pattern_of(label: str) -> re.Pattern[str]:
    letters = r"\W*".join(map(re.escape, _letters(label))) or re.escape(label.strip())
    return re.compile(rf"(?<![a-z]){letters}(?![a-z])")


@cache
def _known_labels() -> re.Pattern[str]:
    def choices(meaning: str) -> str:
        labels = sorted(vocabulary.phrases(f"{meaning}_label"), key=len, reverse=True)
        return "|".join(r"\W*".join(label.split()) for label in labels)

    # A date's label comes first, as "invoice date" begins with a number's.
    meanings = sorted(get_args(FieldMeaning), key=lambda meaning: meaning not in ("date", "period"))
    groups = "|".join(f"(?P<{meaning}>{choices(meaning)})" for meaning in meanings)
    return re.compile(rf"(?<![a-z])(?:{groups})(?![a-z])")


def _value_start(phrase: _Phrase, end: int) -> int:
    """Past the colon, and past a "No." or "#" that the label may go on with."""
    number = r"(?:(?:#|(?:{number_word})\b)" + _SEPARATORS + ")?" if end else ""
    found = vocabulary.pattern(r"\s*" + number + r"[\s:：=]*(?:[.–-]+(?:\s+|$))?[\s:：]*").match(
        phrase.plain, end
    )
    return found.end() if found else end


def _value_in(text: str, *, is_code: bool) -> str:
    """The value with which a text opens; another label may follow it."""
    words = text.split()
    for count in range(min(len(words), LONGEST_LABEL), 0, -1):
        is_date = shape(start := " ".join(words[:count]).rstrip(",;")) is Shape.DATE
        if is_date and not is_code and not any(map(has_digit, words[count:])):
            return start
    if is_code:
        coded = [has_digit(word) or bool(_MASKED.fullmatch(word)) for word in words]
        # The bank's part of an IBAN may be all letters.
        inner = [word.isupper() and len(word) == 4 for word in words[:-1]] + [False]
        ends = (i for i in range(len(words)) if not (coded[i] or (i and inner[i] and coded[i + 1])))
        return " ".join(words[: next(ends, len(words))]).rstrip(",;.")
    ends = (i for i, word in enumerate(words) if i and word.endswith(":"))
    return " ".join(words[: next(ends, len(words))]).rstrip(" ,;|")


def _suits(labelled: Labelled, meaning: FieldMeaning) -> bool:
    text = labelled.text
    if meaning == "date":
        return any(form.year for form in dates.forms(figures.mask_of(text)).values())
    if meaning == "currency":
        return shape(text) is Shape.CURRENCY
    if meaning == "party":
        return labelled.has_colon and len(text) <= LONGEST_VALUE
    if meaning == "period":
        return (
            labelled.opens_phrase
            and len(text) <= LONGEST_PERIOD
            and bool(re.search(r"\d\d", text))
            and shape(text) is not Shape.AMOUNT
        )
    is_figure = shape(text) is Shape.AMOUNT and bool(re.search(r"[.,]\d\d\b|^\W", text))
    is_day = re.fullmatch(r"(?:\d\d?[./]\d\d?[./])?(?:19|20)\d\d", text) and not labelled.has_colon
    return sum(map(str.isdigit, text)) > 1 and not is_figure and not is_day
