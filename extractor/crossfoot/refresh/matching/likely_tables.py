"""Puts a report's tables in the order in which they are likely to be an import's."""

from __future__ import annotations

from collections.abc import Sequence

from crossfoot.model import Table
from crossfoot.sheets.content.arranging import first_labels
from crossfoot.sheets.content.undated import lasting_words
from crossfoot.sheets.store.hidden_sheet import Import, Source


class LikelyTables:
    """Their columns decide; this order only chooses among those whose columns fit equally well."""

    def __init__(self, tables: Sequence[Table], source: Source) -> None:
        self.tables, self._source = tables, source
        self._titles = [lasting_words(table.title or "") for table in tables]
        self._labels: list[set[str]] = []

    def for_import(self, target: Import) -> list[Table]:
        """By title, then by the lines that come again, and only then by place or size."""
        tables, title, labels = self.tables, lasting_words(target.title or ""), set(target.labels)
        if labels and not self._labels and len(tables) > 1:
            self._labels = [set(first_labels(table, None)) for table in tables]

        def unlikeness(index: int) -> tuple[float, ...]:
            shared = (
                len(labels & self._labels[index]) / len(labels) if labels and self._labels else 0
            )
            return (
                0 if target.sample else len(title ^ self._titles[index]),
                -round(shared, 1),
                self._distance(target, index),
                not tables[index].main,
                -len(tables[index].rows),
            )

        return [tables[index] for index in sorted(range(len(tables)), key=unlikeness)]

    def _distance(self, target: Import, index: int) -> float:
        recipe, table, last = target.recipe, self.tables[index], target.reports[-1]
        if recipe.table and not recipe.pages:
            return abs(index + 1 - recipe.table)
        if recipe.area:
            top, was = table.areas[0].box.top, recipe.area.box.top
            pages = min(abs(area.page - recipe.area.page) for area in table.areas)
            return pages + abs(top - was) / (top + was + 1)
        if recipe.pages or last.source == self._source:
            return len(set(table.pages) ^ set(last.pages))
        return 0
