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
    from crossfoot.refresh.column_matching import Proposal

GO_ON = "Refresh"
LONGEST_EXAMPLE = 28


class MappingQuestion(Question):
    def __init__(self, proposal: Proposal) -> None:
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
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(len(self.fields) + 1, 1)
        advice = label("Check the columns in bold. A column that you do not use here is added.")
        parts = [Banner(proposal.problem, "doubt"), advice, scrolling(grid)]
        # Where there is not even a guess, it may be the wrong report: Enter must not go on.
        is_guessed = all(proposal.mapping[old] for old in proposal.missing)
        answers = [GO_ON, CANCEL] if is_guessed else [CANCEL, GO_ON]
        super().__init__(f"Match the columns of {proposal.target.name}", parts, answers)

    def mapping(self) -> dict[str, str | None]:
        self.ask()
        return {old: field.value for old, field in self.fields.items()}

    def _claim(self, old: str, new: str | None) -> None:
        """A column of the report goes to one place only."""
        for other, field in self.fields.items():
            if other != old and field.value == new:
                field.put(None)
