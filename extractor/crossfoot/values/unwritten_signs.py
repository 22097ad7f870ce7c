"""Signs that a report leaves to a colour, to the lack of a plus, to an arrow or to a letter.

Each is a cue that some figures of a column may have the other sign. The table's own arithmetic
decides where it can. Otherwise the cue's usual meaning is taken, and the doubt is said.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from crossfoot.model import Cell
from crossfoot.values import figures, numbers, vocabulary
from crossfoot.values.agreement import Figures, agreement
from crossfoot.values.column_types import Texts
from crossfoot.values.typed_table import TypedTable
from crossfoot.values.vocabulary import ColumnMeaning

# Their names in `Convention.mark_signs`, where the debit and credit marks are in capitals.
RED, UNSIGNED, RISING, FLAGGED = "red", "unsigned", "rising", "flagged "

LEGEND_PHRASES = 300
NEIGHBOURS = 6  # columns
MAYBE_NEGATIVE = "This is printed in red, which may mean that it is negative."


class Cue(Struct, eq=False):
    name: str
    texts: Texts
    cells: list[Cell]  # those whose sign it would turn


def is_cue(name: str) -> bool:
    return name.islower()


class UnwrittenSigns:
    def __init__(self, table: TypedTable) -> None:
        self._table = table

    def apply(self) -> None:
        cues = [cue for texts in self._table.number_columns for cue in self._cues(texts)]
        for cue in cues:
            column = cue.texts.column
            chosen = self._table.choice(cue.texts).convention.mark_signs.get(cue.name)
            if column.convention.mark_signs and not chosen:
                continue  # another cue, or debit and credit marks, have given the signs
            if chosen == -1 or (not chosen and self._turns(cue, cues)):
                _turn(cue)
                column.convention.mark_signs[cue.name] = -1
                column.signs_chosen = True

    def _cues(self, texts: Texts) -> Iterator[Cue]:
        chosen = self._table.choice(texts).convention.mark_signs
        masks = [mask for mask in texts.by_mask if figures.readings(mask)]
        signs = "".join(masks)
        if "▲" in signs or "△" in signs:
            yield Cue(RISING, texts, [c for c in _figures(texts) if {"▲", "△"} & {*c.text}])
        if any(form.sign for mask in masks for form in figures.readings(mask).values()):
            return  # the column writes its minus signs
        if red := [cell for cell in texts.cells if cell.red and _is_figure(cell)]:
            yield Cue(RED, texts, red)
        if "+" in signs or UNSIGNED in chosen:
            rows = (row for row in texts.table.rows if not numbers.is_balance(row))
            cells = (row.cells[texts.index] for row in rows)
            bare = [c for c in cells if _is_figure(c) and "+" not in figures.western(c.text)]
            yield from [Cue(UNSIGNED, texts, bare)] if bare else []
        flags = {mask: form.flag for mask in masks for form in figures.readings(mask).values()}
        letters = sorted({flag for flag in flags.values() if flag.isalpha()})
        for letter in letters if len(letters) <= 2 else ():
            cells = (c for mask in masks if flags[mask] == letter for c in texts.by_mask[mask])
            yield Cue(FLAGGED + letter.lower(), texts, list(filter(_is_figure, cells)))

    def _turns(self, cue: Cue, cues: list[Cue]) -> bool:
        # An overdrawn balance is red for the same reason as a payment, so the two turn together.
        pending = [c for c in cues if c.name == cue.name and not c.texts.column.signs_chosen]
        rivals = [[c] for c in cues if c is not cue and c.texts is cue.texts]
        turned = max(self._agreement(cue.texts, some) for some in ([cue], pending))
        plain = self._agreement(cue.texts, [])
        if int(turned) != int(plain):
            return turned > plain and all(turned >= self._agreement(cue.texts, r) for r in rivals)
        if cue.name == RED:
            return self._red_turns(cue, is_proved=plain > 0)
        if cue.name == UNSIGNED:
            return self._unsigned_turns(cue)
        return cue.name == RISING and self._rising_turns(cue)

    def _red_turns(self, cue: Cue, is_proved: bool) -> bool:
        """`is_proved` if some sums hold either way."""
        texts = cue.texts
        is_one_sided = texts.heading in (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT)
        is_all = len(cue.cells) == len(_figures(texts))
        if is_all and is_one_sided:
            return False
        if self._has_legend:
            return True
        for cell in [] if is_all and (is_proved or len(cue.cells) > 1) else cue.cells:
            cell.doubt = cell.doubt or MAYBE_NEGATIVE
        return False

    def _unsigned_turns(self, cue: Cue) -> bool:
        """In a list of dated amounts, the plus is what tells money in from money out."""
        texts = cue.texts
        turns = (
            bool(self._table.date_columns)
            and texts.heading in (None, ColumnMeaning.AMOUNT)
            and not any(cell.style and cell.style.percent for cell in cue.cells)
        )
        taken = "negative" if turns else "positive too"
        doubt = f"Some figures have a plus; those without were taken as {taken}."
        texts.column.doubt = texts.column.doubt or doubt
        return turns

    def _rising_turns(self, cue: Cue) -> bool:
        """A triangle is a minus in Japan; elsewhere, or with one that points down, a rise."""
        masks = "".join(mask for texts in self._table.number_columns for mask in texts.by_mask)
        if "▼" in masks or "▽" in masks:
            return True
        names = "".join(column.name for column in cue.texts.table.columns)
        if "▲" not in masks or vocabulary.is_unspaced(names) or self._table.language == "ja":
            return False
        column = cue.texts.column
        column.doubt = column.doubt or 'A "▲" was taken as a rise; in Japan it is a minus.'
        return True

    def _agreement(self, texts: Texts, cues: list[Cue]) -> float:
        turned = {id(cell) for cue in cues for cell in cue.cells}

        def values(column: Texts) -> Figures:
            cells = (row.cells[column.index] for row in column.table.rows)
            return [
                (-value if id(cell) in turned else value)
                if isinstance(value := cell.value, Decimal)
                else None
                for cell in cells
            ]

        near = sorted(self._table.number_columns, key=lambda other: abs(other.index - texts.index))
        mark = texts.column.convention.decimal_mark or "."
        words = (word for line in self._table.calendar.lines for word in line.split())
        forms = ((word, figures.readings(figures.mask_of(word)).get(mark)) for word in words)
        stated = {form.value(word) for word, form in forms if form and form.style.decimals}
        return agreement(values(texts), list(map(values, near[1:NEIGHBOURS])), stated)

    @cached_property
    def _has_legend(self) -> bool:
        """Such as "Money out is shown in red"."""
        grid = self._table.grid
        texts = [phrase.text for phrase in grid.around[:LEGEND_PHRASES]]
        texts += [grid.table.title or "", *(column.name for column in grid.table.columns)]
        return any(vocabulary.says("red", t) and vocabulary.says("negative", t) for t in texts)


def _is_figure(cell: Cell) -> bool:
    return isinstance(cell.value, Decimal) and bool(cell.value)


def _figures(texts: Texts) -> list[Cell]:
    return list(filter(_is_figure, texts.cells))


def _turn(cue: Cue) -> None:
    for cell in cue.cells:
        if isinstance(cell.value, Decimal):
            cell.value = -cell.value
