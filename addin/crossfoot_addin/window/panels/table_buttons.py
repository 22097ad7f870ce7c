"""Joining, splitting and ticking tables, and trying a reading that came close."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from crossfoot.model import RunnerUp
from crossfoot_addin.window.common.look import across, button, tooltip
from crossfoot_addin.window.panels.preview import Preview
from crossfoot_addin.window.state import edits, overrulings
from crossfoot_addin.window.state.result import Entry
from crossfoot_addin.window.state.session import Session


class TableButtons(QWidget):
    def __init__(self, session: Session, preview: Preview, *, several: bool) -> None:
        super().__init__()
        self._session, self._preview, self._several = session, preview, several
        self._statements = button(
            "Tick main statements",
            lambda: session.edit(edits.tick_tables(session.draft, session.result.statements)),
            "The income statement, balance sheet, cash flows and changes in equity.",
        )
        self._other = button("Try another reading", self._try_first)
        self._join = button("&Join tables", lambda: None)
        self._join.setMenu(QMenu(self))
        self._split = button(
            "S&plit table here", self._split_table, "A new table starts at the selected row."
        )
        layout = across(self._statements, self._other, None, self._join, self._split)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        session.state_changed.connect(self._follow)
        preview.selection_changed.connect(self._enable_split)

    @property
    def _entry(self) -> Entry | None:
        """The table on show, if it can be mended."""
        entry = self._session.entry
        return entry if self._session.is_complete and entry and not entry.problem else None

    def _follow(self) -> None:
        entry = self._entry
        self._statements.setVisible(self._several and bool(self._session.result.statements))
        self._offer_readings(entry.table.runners_up if entry else [])
        self._join.menu().clear()
        if entry:
            self._offer_joins(entry)
        self._join.setEnabled(not self._join.menu().isEmpty())
        self._enable_split()

    def _offer_readings(self, runners_up: list[RunnerUp]) -> None:
        """The closest takes one click, and Undo takes it back."""
        self._other.setVisible(bool(runners_up))
        if runners_up:
            self._other.setToolTip(
                tooltip(f"Page {runners_up[0].page}: {runners_up[0].description}")
            )

    def _try_first(self) -> None:
        if (entry := self._entry) and entry.table.runners_up:
            session = self._session
            session.edit(
                overrulings.take_runner_up(session.draft, entry, entry.table.runners_up[0])
            )

    def _offer_joins(self, entry: Entry) -> None:
        session, menu = self._session, self._join.menu()
        result = session.result
        if entry is not result.entries[0]:
            menu.addAction(
                "To the table before",
                lambda: session.edit(edits.join_to_previous(session.draft, entry)),
            )
        alike = [other for other in result.entries if other.columns_key == entry.columns_key]
        if len(alike) > 1:
            join = partial(self._join_all, alike[0], [entry.columns_key])
            menu.addAction(f"All {len(alike):,} with the same columns", join)
        if len(result.ticked) > 1:
            join = partial(self._join_all, result.ticked[0], [e.table_key for e in result.ticked])
            menu.addAction(f"The {len(result.ticked):,} that are ticked", join)

    def _join_all(self, first: Entry, keys: list[str]) -> None:
        self._session.edit(overrulings.join(self._session.draft, first, keys))

    def _enable_split(self) -> None:
        self._split.setEnabled(self._entry is not None and bool(self._preview.current_row()))

    def _split_table(self) -> None:
        if (entry := self._entry) and (row := self._preview.current_row()):
            self._session.edit(edits.part_at(self._session.draft, entry, row))
