"""A table's columns sorted by type, with what the table says of its conventions."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import TypeVar

from crossfoot.model import Grid
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.values import numbers, vocabulary
from crossfoot.values.column_types import Texts, are_like_dates, are_serials, column_type
from crossfoot.values.look_alikes import only_look_like_dates
from crossfoot.values.shapes import Shape, shape
from crossfoot.values.years import Calendar

LANGUAGE_SAMPLE = 20  # rows at each end of a table
CAPTIONS = 20  # the first phrases on a page, which say what the document is

_Choice = TypeVar("_Choice")


class TypedTable:
    def __init__(self, grid: Grid, recipe: Recipe) -> None:
        self.grid = grid
        self.calendar = Calendar(grid)
        table = grid.table
        self._choices = recipe.choices_for([column.name for column in table.columns])
        rows = [row.cells for row in table.rows if row.kind != "section"]
        columns = [Texts(table, i, map(itemgetter(i), rows)) for i in range(len(table.columns))]
        for texts in columns:
            texts.column.type = self.choice(texts).type or column_type(texts)
        dated = [texts for texts in columns if texts.column.type == "date"]
        for texts in only_look_like_dates(dated, self.calendar):
            texts.column.type = self.choice(texts).type or "text"
        for left, texts in pairwise(columns):
            if texts not in dated and are_like_dates(texts, left):
                texts.column.type = self.choice(texts).type or "date"
        if any(texts.are_grouped() for texts in columns if texts.column.type == "number"):
            for texts in filter(are_serials, columns[:-1]):
                texts.column.type = self.choice(texts).type or "text"
        for texts in columns:
            if texts.column.type == "text":
                for cell in texts.cells:
                    cell.type, cell.value = "text", cell.text
            else:
                texts.group()
        for row in table.rows:
            if row.kind == "section":
                for cell in row.cells:
                    if cell.text:
                        cell.type, cell.value = "text", cell.text
        self.number_columns = [texts for texts in columns if texts.column.type == "number"]
        self.date_columns = [texts for texts in columns if texts.column.type == "date"]
        self.decimal_votes = {t.index: numbers.decimal_votes(t) for t in self.number_columns}

    def choice(self, texts: Texts) -> ColumnChoice:
        return self._choices.get(texts.index) or ColumnChoice("")

    @cached_property
    def language(self) -> str:
        table = self.grid.table
        ends = table.rows[:LANGUAGE_SAMPLE] + table.rows[-LANGUAGE_SAMPLE:]
        texts = [cell.text for cells in (*table.header, *(r.cells for r in ends)) for cell in cells]
        return vocabulary.language(" ".join([table.title or "", *texts]))

    @cached_property
    def is_ledger(self) -> bool:
        """By its title or, unless a bank is named, by its accounts one after another."""
        table = self.grid.table
        captions = [table.title or "", *(phrase.text for phrase in self.grid.around[:CAPTIONS])]
        if any(vocabulary.says("ledger", text) for text in captions):
            return True
        accounts = [
            cell.text
            for row in table.rows
            for cell in (row.cells if row.kind == "section" else ())
            if cell.text and shape(cell.text) is not Shape.DATE
        ]
        return (
            bool(accounts)
            and any(vocabulary.says("double_entry", column.name) for column in table.columns)
            and not any(vocabulary.says("bank", text) for text in captions)
        )


def commonest(*counts: Counter[_Choice]) -> _Choice | None:
    """The choice with the most votes, unless another has as many."""
    ranked = sum(counts, Counter[_Choice]()).most_common(2)
    if not ranked or (len(ranked) > 1 and ranked[0][1] == ranked[1][1]):
        return None
    return ranked[0][0]
