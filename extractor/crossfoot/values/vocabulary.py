"""What the wording of a label or heading suggests. The words themselves are in words.toml."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from typing import Generic, TypeVar

# Chinese, Japanese and Korean set no space within a term, or one after every character. So each
# of their characters counts as a word.
_UNSPACED = "\u3005\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[%#{_UNSPACED}]")
_ASCII_WORD = re.compile(r"[a-z0-9]+|[%#]")
# Accents, Hebrew and Arabic vowel points, and the stroke that stretches an Arabic word.
_ACCENT = re.compile("[\u0300-\u036f\u05b0-\u05bd\u0640\u064b-\u0655]")
_STROKED = str.maketrans("ıłđ", "ild")
_DECIMAL_POINT_LANGUAGES = frozenset({"en", "zh", "ja", "ko", "he", "ar", "th"})
_COMPOUND_TOTAL = r"\w(?:{total_ending})\b|\b(?:{total_beginning})\w"
_PAGE_NUMBER = (
    r"(?<!balance )\b(?:{page})\b[\s.:]*(?:(?:no|nr|number)[\s.:]*)?"
    r"(\d{{1,5}})\b(?![/.-]\d+[/.-]\d)"
    r"(?:\s*(?:/|{of})\s*(\d{{1,5}})\b)?"
)
_COUNTED_PAGE = (
    r"(?<!共)(?<!共 )(?<![\d/])(\d{{1,5}})\s*(?:/\s*(\d{{1,5}})\s*)?(?:{counted_page})"
    r"(?:[\s,，/（(]*[共全]\s*(\d{{1,5}}))?"
)
_Meaning = TypeVar("_Meaning")


class Role(Enum):
    """What a row's label says that the row is. Where two fit, the earlier wins."""

    OF_WHICH = "of_which"
    PAGE_TOTAL = "page_total"
    FORWARD = "forward"  # carried or brought forward; many languages have one word for both
    OPENING = "opening"
    CLOSING = "closing"
    AVERAGE = "average"
    SUBTOTAL = "subtotal"
    GRAND_TOTAL = "grand_total"
    TOTAL = "total"
    RESULT = "result"  # gross profit, net income
    BALANCE = "balance"  # says neither opening nor closing
    ADJUSTMENT = "adjustment"  # tax, discount or freight under an invoice's lines


class ColumnMeaning(Enum):
    """What a column's heading says that the column holds. Where two fit, the earlier wins."""

    DATE = "date"
    RATE = "rate"  # prices, rates and shares, which are not added
    BALANCE = "balance"
    DEBIT = "debit"
    CREDIT = "credit"
    QUANTITY = "quantity"
    AMOUNT = "amount"
    CODE = "code"


class Phrases(Generic[_Meaning]):
    """Finds known phrases among a text's words, in time that does not grow with the list.

    A phrase may be tied to the text's start with "^" and to its end with "$". Numbers in the text
    are passed over.
    """

    def __init__(self, phrases: dict[_Meaning, list[str]]) -> None:
        self._by_longest_word: dict[str, list[tuple[int, str, _Meaning]]] = {}
        for rank, (meaning, texts) in enumerate(phrases.items()):
            for text in texts:
                words = _words_of(text)
                line = (
                    f" {'^ ' * text.startswith('^')}{' '.join(words)}{' $' * text.endswith('$')} "
                )
                entries = self._by_longest_word.setdefault(max(words, key=len), [])
                entries.append((rank, line, meaning))

    def find(self, text: str) -> _Meaning | None:
        words = _words_of(text)
        known = self._by_longest_word
        if known.keys().isdisjoint(words):
            return None
        line = f" ^ {' '.join(word for word in words if not word.isdecimal())} $ "
        found = [entry for word in words for entry in known.get(word, ()) if entry[1] in line]
        return min(found, key=lambda entry: entry[0])[2] if found else None


def plain(text: str) -> str:
    """The text's words in small letters, without accents or punctuation."""
    return " ".join(_words_of(text))


def folded(text: str) -> str:
    """The text in small letters, without accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold().translate(_STROKED)


def is_unspaced(text: str) -> bool:
    """Whether the text has a Chinese, Japanese or Korean character."""
    return not text.isascii() and re.search(f"[{_UNSPACED}]", text) is not None


def _words_of(text: str) -> list[str]:
    return (_ASCII_WORD if text.isascii() else _WORD).findall(folded(text))


@lru_cache(maxsize=8192)
def role(label: str) -> Role | None:
    """A suggestion only: "Total Energy Ltd" is a payee."""
    found = _roles().find(label)
    if found in (None, Role.ADJUSTMENT) and pattern(_COMPOUND_TOTAL).search(label):
        return Role.TOTAL
    return found


def roles(labels: Iterable[str]) -> dict[str, Role]:
    """The role of each label that has one, for more labels than a cache would hold."""
    find = _roles().find
    return {label: found for label in labels if (found := find(label))}


@lru_cache(maxsize=1024)
def heading(name: str) -> ColumnMeaning | None:
    return ColumnMeaning.CODE if says("code_ending", name) else _headings().find(name)


@lru_cache(maxsize=16384)
def says(topic: str, text: str) -> bool:
    """Whether the text holds one of the phrases that words.toml lists under `topic`."""
    return _topic(topic).find(text) is not None


@lru_cache(maxsize=8192)
def subject(label: str) -> str:
    """What a total is of: "cash" for "Total for Cash:", and nothing for "Grand total"."""
    filler = _filler()
    return " ".join(word for word in _words_of(label) if word not in filler)


@lru_cache(maxsize=8192)
def says_only_balance(label: str) -> bool:
    """As "Balance at 31 March 2026" does, and "Balance Logistics" does not."""
    words = _words_of(label)
    strange = [word for word in words if word.isalpha() and word not in _balance_words()]
    # Beside a number, one more word is a month.
    return not strange or (len(strange) == 1 and any(word[0].isdigit() for word in words))


def language(text: str) -> str:
    """The code of the language that knows most of the text's longer words; English in a draw."""
    words = {word for word in _words_of(text) if len(word) > 3}
    known = _words_by_language()
    return max(known, key=lambda code: (len(words & known[code]), code == "en"))


def has_decimal_point(code: str) -> bool:
    """Whether the language's usual decimal mark is a point."""
    return code in _DECIMAL_POINT_LANGUAGES


def is_continued(text: str) -> bool:
    """Whether the text has "(continued)", "Fortsetzung" or the like."""
    return says("continued", text)


@lru_cache(maxsize=8192)
def without_continued(text: str) -> str:
    """A title or section heading without its closing "(continued)"."""
    return pattern(r"[\s,:(\[–—-]*\b(?:{continued})\b[.)\]\s]*$").sub("", text)


@lru_cache(maxsize=8192)
def page_number(text: str) -> tuple[int, int | None] | None:
    """The n and m of a "Page n of m" anywhere in the text; m is None after a plain "Page n"."""
    match = pattern(_PAGE_NUMBER).search(text)
    if not match and not text.isascii():
        match = pattern(_COUNTED_PAGE).search(text)
    if not match:
        return None
    number, *count = (int(digits) for digits in match.groups() if digits)
    return number, count[0] if count else None


def phrases(topic: str) -> list[str]:
    """Every language's phrases for a topic."""
    return [phrase for line in _topics()[topic].values() for phrase in line.split(", ")]


@cache
def _topics() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def _words_by_language() -> dict[str, set[str]]:
    words: dict[str, set[str]] = {}
    for languages in _topics().values():
        for code, line in languages.items():
            if len(code) == 2:  # longer keys list signs that no language owns
                words.setdefault(code, set()).update(_words_of(line))
    return words


@cache
def _roles() -> Phrases[Role]:
    return Phrases({role: phrases(role.value) for role in Role})


@cache
def _headings() -> Phrases[ColumnMeaning]:
    return Phrases({heading: phrases(f"{heading.value}_heading") for heading in ColumnMeaning})


@cache
def _filler() -> frozenset[str]:
    return frozenset(_words_of(" ".join(phrases("total_filler"))))


@cache
def _balance_words() -> frozenset[str]:
    topics = ("opening", "closing", "forward", "balance", "balance_filler")
    return frozenset(_words_of(" ".join(phrase for topic in topics for phrase in phrases(topic))))


@cache
def _topic(topic: str) -> Phrases[str]:
    return Phrases({topic: phrases(topic)})


@cache
def pattern(template: str) -> re.Pattern[str]:
    """A pattern for printed text, in which "{topic}" stands for any of the topic's phrases."""
    choices = {
        topic: "|".join(
            r"\W*".join(map(re.escape, phrase.strip("^$ ").split())) for phrase in phrases(topic)
        )
        for topic in re.findall(r"\{([a-z_]+)\}", template)
    }
    return re.compile(template.format(**choices), re.IGNORECASE)
