"""Asks which of a new report's columns goes into each of the sheet's."""

from __future__ import annotations

from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QGridLayout

from crossfoot_addin.window.common.dialogs import CANCEL, Question
from crossfoot_addin.window.common.inputs import Options
from crossfoot_addin.window.common.look import Banner, label, scrolling

if TYPE_CHECKING:
    from crossfoot.refresh.column_matching import Answers, Proposal

LONGEST_EXAMPLE = 28
WIDTH_IN_CHARACTERS = 110


class MappingQuestion(Question):
    def __init__(self, proposal: Proposal, go_on: str = "Refresh") -> None:
        self._proposal = proposal
        grid = QGridLayout()
        grid.addWidget(label("In your sheet", quiet=True), 0, 0)
        grid.addWidget(label("From the new report", quiet=True), 0, 2)
        offered: dict[str | None, str] = {None: "Leave it empty"}
        for index, heading in enumerate(proposal.headings):
            texts = (row.cells[index].text for row in proposal.table.rows if row.kind == "data")
            example = shorten(next(filter(None, texts), ""), LONGEST_EXAMPLE, placeholder="…")
            offered[heading] = f"{heading}  ({example})" if example else heading
        self.fields: dict[str, Options[str | None]] = {}
        in_doubt_first = sorted(proposal.mapping, key=lambda old: old not in proposal.missing)
        for row, old in enumerate(in_doubt_first, 1):
            name, field = label(old), Options(offered, partial(self._claim, old))
            font = name.font()
            font.setBold(old in proposal.missing)
            name.setFont(font)
            field.setAccessibleName(old)
            field.put(proposal.mapping[old])
            self.fields[old] = field
            for column, widget in enumerate((name, label("←"), field)):
                grid.addWidget(widget, row, column)
        self.sums = self._offer_sums(grid)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        unused = "" if proposal.recipe.columns else " A column that you do not use here is added."
        advice = label(f"Check the columns in bold. Your answer is remembered.{unused}")
        parts = [Banner(proposal.problem, "doubt"), advice, scrolling(grid)]
        # Where there is not even a guess, it may be the wrong report: Enter must not go on.
        is_guessed = all(proposal.mapping[old] for old in proposal.missing)
        answers = [go_on, CANCEL] if is_guessed else [CANCEL, go_on]
        super().__init__(f"Match the columns of {proposal.target.name}", parts, answers)
        width = self.fontMetrics().averageCharWidth() * WIDTH_IN_CHARACTERS
        self.resize(width, self.heightForWidth(width))

    def answers(self) -> Answers:
        """For the columns that were missing, and those that the user has changed."""
        self.ask()
        proposal = self._proposal
        chosen = {old: [field.value] if field.value else [] for old, field in self.fields.items()}
        for new, field in self.sums.items():
            if field.value:
                chosen[field.value].append(new)
        return {
            old: names
            for old, names in chosen.items()
            if old in proposal.missing or names != list(filter(None, [proposal.mapping[old]]))
        }

    def _offer_sums(self, grid: QGridLayout) -> dict[str, Options[str | None]]:
        """Several columns of figures may fill one, as two ageing buckets may fill "Over 90"."""
        proposal = self._proposal
        types = dict(zip(proposal.headings, proposal.table.columns, strict=True))
        spare = [name for name in proposal.added if types[name].type == "number"]
        offered: dict[str | None, str] = {None: "No other column"}
        offered |= {
            field.heading: field.heading
            for field in proposal.target.fields
            if field.role == "printed" and field.type == "number"
        }
        if spare:
            grid.addWidget(label("Also in the new report", quiet=True), grid.rowCount(), 0)
            grid.addWidget(label("Add its figures into", quiet=True), grid.rowCount() - 1, 2)
        sums = {name: Options(offered, partial(self._add_into, name)) for name in spare}
        for row, (name, field) in enumerate(sums.items(), grid.rowCount()):
            field.setAccessibleName(name)
            for column, widget in enumerate((label(name), label("→"), field)):
                grid.addWidget(widget, row, column)
        return sums

    def _claim(self, old: str | None, new: str | None) -> None:
        """A column of the report goes to one place only."""
        for other, field in self.fields.items():
            if other != old and field.value == new:
                field.put(None)
        if old and new in self.sums:
            self.sums[new].put(None)

    def _add_into(self, new: str, old: str | None) -> None:
        if old:
            self._claim(None, new)
