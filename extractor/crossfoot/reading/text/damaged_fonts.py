"""Fonts whose character map is missing or wrong, known by glyphs that are not what they claim.

Each character of each font is tried once: the box of its ink must suit what it is said to be.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import count, takewhile

from msgspec import Struct

from crossfoot.reading import pdfium
from crossfoot.reading.text.characters import SPACES, UNKNOWN, Characters, Piece
from crossfoot.reading.text.glyph_outlines import has_hole
from crossfoot.reading.text.strings import Font, TextStyle

Range = tuple[float, float]

# Where a character's ink starts and ends, in font sizes above the baseline, in any usual face.
_ON_LINE, _BELOW, _ANYWHERE = (-0.09, 0.09), (-0.4, -0.05), (-0.4, 0.09)
_TALL, _SHORT = (0.54, 1.0), (0.3, 0.62)
_SHAPES: dict[str, tuple[Range, Range]] = {
    character: shape
    for characters, shape in (
        ("0123456789$£€", (_ANYWHERE, (0.4, 1.0))),  # old-style figures hang and stoop
        ("ABCDEFGHIKLMNOPRSTUVWXYZbdhikl&%", (_ON_LINE, _TALL)),
        ("ÀÁÂÃÄÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜ", (_ON_LINE, (0.72, 1.2))),
        ("àáâãäèéêëìíîïñòóôõöùúûü", (_ON_LINE, _TALL)),
        ("JQfj/", (_ANYWHERE, _TALL)),
        ("acemnorsuvwxz", (_ON_LINE, _SHORT)),
        ("gpqy", (_BELOW, (0.3, 0.68))),
        ("t", (_ON_LINE, (0.45, 1.0))),
        ("()", (_BELOW, _TALL)),
        ("\"'", (_SHORT, _TALL)),
        (".", (_ON_LINE, (0.03, 0.26))),
        (",", (_BELOW, (0.03, 0.26))),
        ("-–—−", ((0.1, 0.45), (0.15, 0.5))),
    )
    for character in characters
}
WRONG_MAP = 0.2  # the share of misfits at which none of a font's characters is believed

# In font sizes.
THINNEST_INK = 0.012
FARTHEST_INK = 4.0  # from its origin; beyond, the glyph is distorted past reading
WIDEST_POINT = 0.3
THICKEST_DASH = 0.2
LONGEST_DASH = 0.75  # beyond it is an em dash
LEVEL = 0.04  # between the tops of round and flat letters of one height

LEAST_MISFITS = 3
LEAST_LEVEL = 4  # letters
PIECES_TRIED = 400  # in a font, one by one; after these, ever fewer
STRAY_LETTERS = 3
SENTENCE = 80  # characters
WITHOUT_HOLES = "12357"
NARROW_ONE = 0.68  # no digit is so much narrower than the 1

_PICTURE_FONT = re.compile(
    "symbol|dings|dingbats|awesome|icon|cmsy|cmex|code ?(39|128)|barcode", re.I
)
_AMOUNT = re.compile(r"\d[.,]\d\d")
_SYMBOL_AREA = 0xF000  # where symbol fonts keep their characters
_AS_IN_ASCII = "()+,-./0123456789%="  # in the Symbol font


class Ink(Struct, frozen=True, gc=False):
    """In font sizes, from the glyph's origin upwards and to the right."""

    left: float
    low: float
    right: float
    high: float

    @property
    def blank(self) -> bool:
        return min(self.right - self.left, self.high - self.low) < THINNEST_INK

    def suits(self, text: str) -> bool:
        if text not in _SHAPES:
            return True
        (lowest, low), (high, highest) = _SHAPES[text]
        return lowest <= self.low <= low and high <= self.high <= highest


SHAPELESS = Ink(0.0, 0.0, FARTHEST_INK, FARTHEST_INK)


class Glyph(Struct, frozen=True, gc=False):
    """Several glyphs of a font may claim to be one character, so each is known by its ink too."""

    font: Font
    claim: str
    ink: Ink
    unmapped: bool  # the claim is only its code

    def may_be(self, text: str) -> bool:
        """A Type 3 font, which has no program, may state any box for its glyphs."""
        return not self.font.length or self.ink.suits(text)

    @property
    def codeless(self) -> bool:
        return self.claim in f"\0\ufffe{UNKNOWN}{SPACES}"

    @property
    def nameless(self) -> bool:
        kind = unicodedata.category(self.claim)
        return self.unmapped or self.claim == UNKNOWN or kind in ("Cc", "Co", "Cn")


# Given all the glyphs of the damaged fonts by their index, it reads the wanted ones from the page.
GlyphReader = Callable[[dict[int, Glyph], set[Glyph]], dict[Glyph, str]]


class Damage:
    """What is known of a document's fonts."""

    def __init__(self) -> None:
        self._tried: dict[Font, dict[str, Glyph]] = defaultdict(dict)  # the first of each claim
        self._doubted: dict[Font, set[Glyph]] = {}  # among those
        self._mixed_up: set[Font] = set()  # a digit of theirs has the outline of another
        self._pieces_seen: Counter[Font] = Counter()
        self._read: dict[Glyph, str] = {}
        self.unsolved = False  # some glyph has stayed unknown
        self._inked_spaces: set[Font] = set()

    def spellings(
        self,
        groups: dict[TextStyle, list[Piece]],
        characters: Characters,
        reader: GlyphReader | None,
    ) -> dict[int, str]:
        """What to put in place of each character, by its index, that is not what it claims."""
        styles = [style for style in groups if style.painted and style.size and not style.slanted]
        fonts = {style.font for style in styles if self._try(style.font, groups[style], characters)}
        if not fonts:
            return {}
        glyphs = _glyphs(characters, {style for style in styles if style.font in fonts})
        distinct = set(glyphs.values())
        doubted = {glyph for font in fonts for glyph in self._judge(font, distinct)}
        for glyph in doubted - self._read.keys():
            if plain := _plain_meaning(glyph):
                self._read[glyph] = plain
        unread = doubted - self._read.keys()
        if reader and unread and not _spoil_only_prose(unread, glyphs, characters.text):
            read = reader(glyphs, unread).items()
            # With no code to go by, a 6 and a 9 of the same size would pass for one glyph.
            self._read.update(one for one in read if not (one[0].codeless and one[1].isdigit()))
        self._inked_spaces.update(
            one.font for one in doubted if one.claim == " " != self._read.get(one, " ")
        )
        self.unsolved |= not doubted <= self._read.keys()
        return {at: self._read.get(one, UNKNOWN) for at, one in glyphs.items() if one in doubted}

    def loses_glyphs(self, styles: list[TextStyle]) -> bool:
        """PDFium leaves out a space that follows another, even one that is a letter or a sign."""
        return any(style.font in self._inked_spaces for style in styles)

    def _try(self, font: Font, pieces: list[Piece], characters: Characters) -> bool:
        """Try the claims that are new, and say whether the pieces may hold damage."""
        claims = set("".join([piece.text for piece in pieces]))
        tried = self._tried[font]
        if new := claims - tried.keys():
            for piece in pieces:
                for claim in new.intersection(piece.text):
                    tried[claim] = glyph_at(characters, piece.start + piece.text.index(claim))
                    new.remove(claim)
                    if claim in WITHOUT_HOLES and has_hole(piece.string, claim):
                        self._mixed_up.add(font)
            self._doubted[font] = self._judge(font, set())
        if font.length and (impostor := self._impostor(font, pieces, characters)):
            tried[f"not {impostor.claim}"] = impostor
            self._doubted[font] = self._judge(font, set())
        return any(glyph.claim in claims or not glyph.ink.blank for glyph in self._doubted[font])

    def _impostor(self, font: Font, pieces: list[Piece], characters: Characters) -> Glyph | None:
        """A dash that claims to be a digit or a space, and so would make -5 into 35 or 5."""
        stride = 1 + self._pieces_seen[font] // PIECES_TRIED
        self._pieces_seen[font] += len(pieces)
        text, style = characters.text, pieces[0].string.style
        side = 1 - style.turns % 2
        for piece in pieces[::stride]:
            if not any(map(str.isdigit, piece.text)):
                continue
            for index in range(max(piece.start - 1, 0), min(piece.end + 1, len(text))):
                if (claim := text[index]) == " " or claim.isdigit():
                    ink = characters.ink(index)
                    height = (ink[side + 2] - ink[side]) / style.size
                    odd = height > THINNEST_INK and (claim == " " or height < THICKEST_DASH)
                    if odd and (string := characters.string_at(index)) and string.style is style:
                        return glyph_at(characters, index)
        return None

    def _judge(self, font: Font, glyphs: set[Glyph]) -> set[Glyph]:
        glyphs = {glyph for glyph in glyphs if glyph.font == font}.union(self._tried[font].values())
        return _unbelievable(font, glyphs, font in self._mixed_up)


def _spoil_only_prose(unread: set[Glyph], glyphs: dict[int, Glyph], text: str) -> bool:
    """A few letters on a page of long sentences and no amounts are not worth starting OCR for."""
    places = [at for at, glyph in glyphs.items() if glyph in unread]
    if len(places) > STRAY_LETTERS or _AMOUNT.search(text):
        return False
    around = (text[max(at - SENTENCE, 0) : at + SENTENCE] for at in places)
    return all(sum(map(str.islower, near)) > 1.5 * SENTENCE for near in around)


def _unbelievable(font: Font, glyphs: set[Glyph], digits_mixed_up: bool) -> set[Glyph]:
    doubted = {one for one in glyphs if one.nameless or (one.claim in SPACES and not one.ink.blank)}
    if not font.length or _PICTURE_FONT.search(font.name):  # it has no shapes to go by
        return doubted
    doubted |= _numbered_in_turn(glyphs)
    judged = {one for one in glyphs - doubted if one.claim in _SHAPES and not one.ink.blank}
    misfits = {one for one in judged - _small_capitals(judged) if not one.ink.suits(one.claim)}
    if len(misfits) >= max(LEAST_MISFITS, WRONG_MAP * len(judged)):
        return glyphs
    widths = {glyph: glyph.ink.right - glyph.ink.left for glyph in judged if glyph.claim.isdigit()}
    one = max((width for glyph, width in widths.items() if glyph.claim == "1"), default=0.0)
    # One odd letter is the designer's whim, but no chance is taken with a figure.
    misfits = {glyph for glyph in misfits if not glyph.claim.isalpha()}
    one_is_wide = min(widths.values(), default=0.0) < NARROW_ONE * one
    if digits_mixed_up or one_is_wide or misfits & widths.keys():
        misfits.update(widths)
    return doubted | misfits


def _small_capitals(glyphs: set[Glyph]) -> set[Glyph]:
    """The small letters, if all are as short as an x. Under a wrong map they would differ."""
    small = {glyph for glyph in glyphs if glyph.claim.isascii() and glyph.claim.islower()}
    heights = [glyph.ink.high for glyph in small]
    is_level = len(small) >= LEAST_LEVEL and max(heights) - min(heights) < LEVEL
    shaped = (glyph.ink.suits("x") or glyph.claim in "jq" for glyph in small)
    return small if is_level and all(shaped) else set()


def _numbered_in_turn(glyphs: set[Glyph]) -> set[Glyph]:
    """Glyphs that had no code, and were given the free ones from "!" on."""
    claims = {glyph.claim for glyph in glyphs}
    in_turn = set(takewhile(claims.__contains__, map(chr, count(ord("!")))))
    found = {glyph for glyph in glyphs if glyph.claim in in_turn}
    return set() if all(glyph.ink.suits(glyph.claim) for glyph in found) else found


def _plain_meaning(glyph: Glyph) -> str | None:
    """What a glyph is, where that needs no picture."""
    ink = glyph.ink
    wide, tall = ink.right - ink.left, ink.high - ink.low
    if ink.blank or (glyph.claim == " " and not glyph.font.length):
        return " "
    if ink.suits("-") and wide > 1.5 * tall:
        return "-" if wide < LONGEST_DASH else "—"
    if wide < WIDEST_POINT and (marks := [mark for mark in ",." if ink.suits(mark)]):
        return marks[0]
    if _PICTURE_FONT.search(glyph.font.name):
        plain = chr(ord(glyph.claim) % _SYMBOL_AREA)
        return plain if "Symbol" in glyph.font.name and plain in _AS_IN_ASCII else "•"
    return None


def _glyphs(characters: Characters, styles: set[TextStyle]) -> dict[int, Glyph]:
    return {
        index: glyph_at(characters, index)
        for index in range(len(characters.text))
        if (string := characters.string_at(index))
        and string.style in styles
        and not characters.is_generated(index)
    }


def glyph_at(characters: Characters, index: int) -> Glyph:
    style = characters.style_at(index)
    frame = characters.frames[style.turns]
    x, y, _, _ = frame.place(characters.origin(index) * 2)
    x0, top, x1, bottom = frame.place(characters.ink(index))
    sides = [round(side / style.size, 3) for side in (x0 - x, y - bottom, x1 - x, y - top)]
    ink = Ink(*sides) if all(abs(side) < FARTHEST_INK for side in sides) else SHAPELESS
    unmapped = pdfium.char_unmapped(characters.handle, index) == 1
    return Glyph(style.font, characters.text[index], ink, unmapped)
