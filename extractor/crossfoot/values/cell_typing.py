"""Types every cell of a document. Conventions are decided per column, then per document."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from crossfoot.model import Convention, DecimalMark, Grid
from crossfoot.recipe import Recipe
from crossfoot.values import figures, locales, numbers, vocabulary
from crossfoot.values.cents_columns import join_cents
from crossfoot.values.column_types import Texts
from crossfoot.values.date_typing import DateReader
from crossfoot.values.typed_table import TypedTable, commonest
from crossfoot.values.unwritten_signs import UnwrittenSigns, is_cue


def type_grids(grids: Sequence[Grid], recipe: Recipe, chosen: Grid | None = None) -> None:
    """Set each cell's type and value, each column's convention, and each table's period.

    The recipe's column choices apply to `chosen` or, without it, wherever they name a column.
    """
    for grid in grids:
        join_cents(grid.table)
    tables = [
        TypedTable(grid, recipe if chosen is None or grid is chosen else Recipe()) for grid in grids
    ]
    number_reader = _NumberReader(tables, recipe.locale)
    date_reader = DateReader(tables, recipe.locale)
    for table in tables:
        for texts in table.number_columns:
            number_reader.read_numbers(table, texts)
        UnwrittenSigns(table).apply()
        date_reader.read(table)


class _NumberReader:
    def __init__(self, tables: list[TypedTable], locale: str | None) -> None:
        self._tables = tables
        self._locale = locale

    def read_numbers(self, table: TypedTable, texts: Texts) -> None:
        chosen = table.choice(texts).convention
        mark = (
            chosen.decimal_mark
            or commonest(table.decimal_votes[texts.index])
            or (locales.decimal_mark(self._locale) if self._locale else None)
            or commonest(*table.decimal_votes.values())
            or self._decimal_mark
        )
        if not mark:
            mark = "." if vocabulary.has_decimal_point(table.language) else ","
            texts.column.doubt = numbers.decimal_doubt(texts, mark)
        numbers.read_numbers(texts, mark, insisted=bool(table.choice(texts).type))
        signs = numbers.usual_signs(texts, table.is_ledger)
        if marks := {name: sign for name, sign in chosen.mark_signs.items() if not is_cue(name)}:
            signs = numbers.completed_signs(marks, signs)
            texts.column.signs_chosen = True
        if signs:
            numbers.apply_signs(texts, signs)
        texts.column.convention = Convention(decimal_mark=mark, mark_signs=signs)

    @cached_property
    def _decimal_mark(self) -> DecimalMark | None:
        in_tables = (votes for table in self._tables for votes in table.decimal_votes.values())
        columns = (texts for table in self._tables for texts in table.number_columns)
        return (
            commonest(*in_tables)
            or commonest(Counter(filter(None, map(numbers.implied_decimal_mark, columns))))
            or commonest(Counter(self._marks_in_text()))
        )

    def _marks_in_text(self) -> Iterable[DecimalMark]:
        for table in self._tables:
            for word in " ".join(table.calendar.lines).split():
                found = figures.readings(figures.mask_of(word.rstrip(".,;:")))
                # Without thousands or a currency, "3.12" is as likely a section's number.
                for mark, reading in found.items():
                    if len(found) == 1 and (reading.gap or reading.style.currency):
                        yield mark
