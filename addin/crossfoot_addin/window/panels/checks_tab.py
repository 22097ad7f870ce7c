"""The list of checks, with the buttons that sign a table off."""

from __future__ import annotations

import datetime as dt

from PySide6.QtWidgets import QWidget

from crossfoot.recipe import Review
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.look import across, button, down
from crossfoot_addin.window.panels.finding_list import FindingList
from crossfoot_addin.window.state import overrulings
from crossfoot_addin.window.state.session import Session


class ChecksTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.list = FindingList()
        self._accept = button(
            "Accept difference…", self._ask_reason, "Select a difference, and say why it may stand."
        )
        self._review = button("Mark as reviewed…", self._ask_name)
        layout = across(self.list, down(self._accept, self._review, None))
        layout.setContentsMargins(0, 4, 4, 0)
        self.setLayout(layout)
        session.result_changed.connect(lambda: self.list.show_result(session.result))
        session.state_changed.connect(self._enable)
        self.list.itemSelectionChanged.connect(self._enable)

    def _enable(self) -> None:
        session = self._session
        is_ready = session.is_complete and session.entry is not None and not session.entry.problem
        self._accept.setEnabled(is_ready and self.list.difference() is not None)
        self._review.setEnabled(is_ready)
        is_reviewed = session.entry is not None and session.entry.recipe.review is not None
        self._review.setText("Take review back" if is_reviewed else "Mark as reviewed…")

    def _ask_reason(self) -> None:
        session, check = self._session, self.list.difference()
        if session.entry and check:
            advice = f"{check.detail}\n\nWhy may it stand? The table will still not say “Ties”."
            with dialogs.failures_told():
                reason = dialogs.ask_text(
                    "Accept this difference", advice, "Accept", check.accepted
                )
                session.edit(overrulings.accept(session.draft, session.entry, check, reason))

    def _ask_name(self) -> None:
        session = self._session
        if session.entry and session.entry.recipe.review:
            session.choose(review=None)
            return
        advice = "Your name and today's date go on the sheet, until the next refresh."
        with dialogs.failures_told():
            if name := dialogs.ask_text("Mark as reviewed", advice, "Mark", memory.reviewer()):
                memory.remember_reviewer(name)
                session.choose(review=Review(name, dt.date.today()))
