"""Asks which of a new report's columns goes into each of the sheet's."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QGridLayout

from crossfoot_addin.window.dialogs import CANCEL, Question
from crossfoot_addin.window.fields import Options
from crossfoot_addin.window.look import Banner, label, scrolling

if TYPE_CHECKING:
    from crossfoot.sheets.matching import Proposal

GO_ON = "Refresh"
LONGEST_EXAMPLE = 28


class MappingQuestion(Question):
    """`examples` holds a value from each of the new report's columns, by heading."""

    def __init__(self, proposal: Proposal, examples: dict[str, str]) -> None:
        grid = QGridLayout()
        grid.addWidget(label("In your sheet", quiet=True), 0, 0)
        grid.addWidget(label("From the new report", quiet=True), 0, 2)
        offered: dict[str | None, str] = {None: "Leave it empty"}
        for heading in proposal.headings:
            example = examples.get(heading, "")[:LONGEST_EXAMPLE]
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
        super().__init__(f"Match the columns of {proposal.target.name}", parts, [GO_ON, CANCEL])

    def mapping(self) -> dict[str, str | None]:
        self.ask()
        return {old: field.value for old, field in self.fields.items()}

    def _claim(self, old: str, new: str | None) -> None:
        """A column of the report goes to one place only."""
        for other, field in self.fields.items():
            if other != old and field.value == new:
                field.put(None)
