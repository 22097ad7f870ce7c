"""What a column holds: numbers, dates or text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from crossfoot.model import Cell, Column, ColumnType, Table
from crossfoot.values import dates, figures, vocabulary
from crossfoot.values.shapes import Shape, shape_of_mask
from crossfoot.values.vocabulary import ColumnMeaning

SAMPLE = 200  # cells enough to tell that a column holds words
EXCEL_DIGITS = 15  # a longer number would be rounded, so it is a code
MOSTLY = 0.6
NEARLY_ALL = 0.9
CODE_SHARE = 0.2  # so many codes among bare digits make codes of them all
SERIAL_DIGITS = 5

_PLACEHOLDER = re.compile(r"[\W_]*(?:n\W?[amsdc]\.?|nil|none|tb[cd]|x+|k\W?a\.?)?[\W_]*", re.I)
_PHONE = re.compile(r"\+9{9,15}")
_OUTLINE = re.compile(r"99?(?:\.9{1,2})?")
_FOOTNOTE = re.compile(r"^[*†‡]+|\s*(?:[*†‡§#¹²³⁰-⁹]+|\(\w\)|\[\w\]|\s[a-z])$")

_FIGURE_HEADINGS = frozenset(ColumnMeaning) - {ColumnMeaning.DATE, ColumnMeaning.CODE}


class Texts:
    """One column's filled cells, grouped by mask so that each pattern is parsed once."""

    def __init__(self, table: Table, index: int, cells: Iterable[Cell]) -> None:
        self.table = table
        self.index = index
        self.column: Column = table.columns[index]
        self.heading = vocabulary.heading(self.column.name)
        self.cells = [cell for cell in cells if cell.text]
        self.by_mask: dict[str, list[Cell]] = {}

    def group(self) -> None:
        if self.by_mask or not self.cells:
            return
        masks = figures.mask_of("\0".join([cell.text for cell in self.cells])).split("\0")
        if len(masks) != len(self.cells):
            masks = [figures.mask_of(cell.text) for cell in self.cells]
        groups = defaultdict(list)
        for mask, cell in zip(masks, self.cells, strict=True):
            groups[mask].append(cell)
        self.by_mask = dict(groups)

    def are_words(self) -> bool:
        """Whether a sample settles it, which saves parsing every description in a long report."""
        if len(self.cells) <= SAMPLE:
            return False
        sample = self.cells[:: len(self.cells) // SAMPLE]
        shapes = Counter(_evidence(figures.mask_of(cell.text)) for cell in sample)
        if self.heading is ColumnMeaning.DATE:
            return False
        return shapes[Shape.WORDS] + shapes[Shape.CODE] > MOSTLY * (len(sample) - shapes[None])

    def are_grouped(self) -> bool:
        return any(
            all(reading.gap for reading in found.values())
            for mask in self.by_mask
            if (found := figures.readings(mask))
        )


def column_type(texts: Texts) -> ColumnType:
    if texts.are_words():
        return "text"
    texts.group()
    seen: Counter[Shape | None] = Counter()
    for mask, cells in texts.by_mask.items():
        seen[_evidence(mask)] += len(cells)
    telling = seen.total() - seen[None] - seen[Shape.NIL]
    if not telling:
        if texts.heading is ColumnMeaning.DATE:
            return "date"
        is_figures = seen[Shape.NIL] > seen[None] and texts.heading is not ColumnMeaning.CODE
        return "number" if is_figures or texts.heading in _FIGURE_HEADINGS else "text"
    if _are_dates(texts, telling):
        return "date"
    if 2 * (seen[Shape.AMOUNT] + seen[Shape.INTEGER]) < telling or _are_codes(texts, seen):
        return "text"
    return "text" if _are_spaced_codes(texts) or _are_outline_numbers(texts) else "number"


def are_like_dates(texts: Texts, neighbour: Texts) -> bool:
    """Whether "02.03" is a value date, as it is beside a date column that is printed alike."""
    masks = {mask for mask in texts.by_mask if _evidence(mask)}
    return (
        neighbour.column.type == "date"
        and bool(masks)
        and masks <= neighbour.by_mask.keys()
        and all(
            any(form.read(cell.text) for form in dates.forms(mask, faint=True).values())
            for mask in masks
            for cell in texts.by_mask[mask]
        )
    )


def are_serials(texts: Texts) -> bool:
    """Whether the column holds long bare numbers of one width, under no heading of an amount."""
    masks = [mask for mask in texts.by_mask if _evidence(mask)]
    return (
        texts.heading is None
        and len(texts.cells) > 2
        and len(masks) == 1
        and masks[0].isdecimal()
        and len(masks[0]) >= SERIAL_DIGITS
    )


def is_code(digits: str) -> bool:
    """Whether a figure would lose something as a number: a leading zero, or its last digits."""
    if figures.western(digits[0]) == "0":
        return digits[1:2].isdecimal()
    return len(digits) > EXCEL_DIGITS and digits.isdecimal()


def is_placeholder(text: str) -> bool:
    """Whether the text only says that there is no figure: "n/a", "(**)"."""
    return _PLACEHOLDER.fullmatch(text) is not None


def _evidence(mask: str) -> Shape | None:
    """The shape by which a cell speaks for its column's type. A total's label says nothing."""
    shape = shape_of_mask(mask)
    if shape in (Shape.WORDS, Shape.CODE):
        if is_placeholder(mask) or vocabulary.role(mask):
            return None
        if shape_of_mask(_FOOTNOTE.sub("", mask)) is Shape.AMOUNT:
            return Shape.AMOUNT
    return None if shape is Shape.CURRENCY else shape


def _are_dates(texts: Texts, telling: int) -> bool:
    headed = texts.heading is ColumnMeaning.DATE
    count = 0
    named_days: set[int] = set()
    for mask, cells in texts.by_mask.items():
        forms = dates.forms(mask, headed)
        if not forms:
            continue
        sample = cells[:SAMPLE]
        real = sum(any(form.read(cell.text) for form in forms.values()) for cell in sample)
        count += len(cells) * real // len(sample)
        form = next(iter(forms.values()))
        if isinstance(form.month, int) and not form.year and not mask.startswith("9"):
            named_days.update(int(cell.text[slice(*form.day)]) for cell in sample)
    if len(named_days) == 1 and count > 2 and len(texts.by_mask) > 2:
        return False  # Jan-26, Feb-26, Mar-26 are months
    if headed:
        return 2 * count >= telling
    if (
        texts.heading is ColumnMeaning.CODE
    ):  # a sort code or part number is shorter than a full date
        return count >= NEARLY_ALL * telling and max(map(len, texts.by_mask)) > len("99-99-99")
    return count >= MOSTLY * telling


def _are_codes(texts: Texts, seen: Counter[Shape | None]) -> bool:
    numerals = {mask: cells for mask, cells in texts.by_mask.items() if figures.readings(mask)}
    if any(mask.strip("9.") for mask in numerals):
        return False  # signs, commas and currencies belong to amounts
    if texts.heading is ColumnMeaning.CODE and not seen[Shape.AMOUNT]:
        return True
    lossy = sum(is_code(cell.text) for cells in numerals.values() for cell in cells)
    count = sum(map(len, numerals.values()))
    if seen[Shape.AMOUNT] > seen[Shape.INTEGER]:
        uniform = len(numerals) == 1 and count > 2
        return lossy >= CODE_SHARE * count or (texts.heading is ColumnMeaning.CODE and uniform)
    if texts.heading in _FIGURE_HEADINGS and lossy < CODE_SHARE * count and len(numerals) > 1:
        return False
    others = seen[Shape.CODE] + seen[Shape.DATE]
    return (
        lossy > 0 or texts.heading is ColumnMeaning.CODE or others >= CODE_SHARE * (count + others)
    )


def _are_spaced_codes(texts: Texts) -> bool:
    """Telephone numbers, and under a code's heading digits that are all grouped alike by spaces."""
    masks = [mask for mask in texts.by_mask if _evidence(mask)]
    if texts.heading is ColumnMeaning.CODE and all(not mask.strip("9 +()") for mask in masks):
        return len(masks) == 1 or any("+" in mask for mask in masks)
    phones = sum(len(texts.by_mask[mask]) for mask in masks if _PHONE.fullmatch(mask))
    return texts.heading is None and 2 * phones > len(texts.cells)


def _are_outline_numbers(texts: Texts) -> bool:
    """Whether they count up as the items of a list do: 1.9, 1.10, 2.1."""
    masks = {mask for mask in texts.by_mask if _evidence(mask)}
    if texts.heading in _FIGURE_HEADINGS or not all(map(_OUTLINE.fullmatch, masks)):
        return False
    printed = [figures.western(c.text) for c in texts.cells if figures.mask_of(c.text) in masks]
    items = [
        (int(major), int(minor or 0)) for major, _, minor in (t.partition(".") for t in printed)
    ]
    if len(items) < 3 or any(first >= second for first, second in pairwise(items)):
        return False
    # An amount that keeps its last zero in one row has as many decimals in all.
    has_tenth = any(text[-3:-2] == "." and text[-1] == "0" for text in printed)
    if has_tenth and any(text[-2:-1] == "." for text in printed):
        return True
    steps = [
        second in ((first[0], first[1] + 1), (first[0] + 1, 0), (first[0] + 1, 1))
        for first, second in pairwise(items)
    ]
    is_labelled = texts.index == 0 or vocabulary.says("no_date_heading", texts.column.name)
    return is_labelled and any(minor for _, minor in items) and sum(steps) >= MOSTLY * len(steps)
