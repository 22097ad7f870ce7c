"""The menu of a right-click on a row or on the page, and the questions that it leads to."""

from __future__ import annotations

from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from crossfoot.boxes import box_of_cells, touch
from crossfoot.model import Place
from crossfoot.recipe import Region, TreatedAs, Treatment
from crossfoot_addin.window.common import dialogs
from crossfoot_addin.window.common.look import counted, menu_text
from crossfoot_addin.window.state import edits, overrulings
from crossfoot_addin.window.state.result import Entry
from crossfoot_addin.window.state.session import Session

if TYPE_CHECKING:
    from crossfoot_addin.window.state.page_lines import Wording

KINDS: dict[TreatedAs, str] = {
    "data": "Data",
    "total": "A total",
    "section": "A heading",
    "drop": "To be left out",
}
LONGEST_QUOTE = 40  # characters


def line_menu(parent: QWidget, session: Session, entry: Entry, spot: Region, place: Place) -> QMenu:
    """`spot` is on the line; `place` is its cell in the entry's table, where it has one."""
    menu, lines = QMenu(parent), session.result.lines
    words = lines.line_at(spot) if lines else []
    if place.row is not None and (own := box_of_cells(entry.table.rows[place.row].cells)):
        words = [word for word in words if touch(own, word)]  # another table may stand beside it
    if lines and words:
        this, alike = lines.wordings(words)
        same = f" and {counted(this.lines - 1, 'other')} just like it" if this.lines > 1 else ""
        menu.addAction(f"This line{same} is:").setEnabled(False)
        _add_kinds(menu, session, entry, this, indent="    ")
        if alike:
            title = f"All {alike.lines:,} lines with {_quoted(alike.text)} are"
            _add_kinds(menu.addMenu(title), session, entry, alike)
        menu.addSeparator()
    if place.row is not None and place.column is not None:
        menu.addAction("Correct this cell…", partial(correct_cell, session, entry, place))
    if row := place.row:
        menu.addAction(
            "Split table here", lambda: session.edit(edits.part_at(session.draft, entry, row))
        )
    is_record = place.row is not None and entry.table.rows[place.row].kind != "section"
    if label := lines and not is_record and lines.label_at(spot):
        menu.addAction(
            f"Add {_quoted(label)} as a column",
            lambda: session.edit(overrulings.set_field(session.draft, entry, label, True)),
        )
    return menu


def correct_cell(session: Session, entry: Entry, place: Place) -> None:
    if place.row is None or place.column is None or entry.table.columns[place.column].label:
        return
    cell = entry.table.rows[place.row].cells[place.column]
    read = cell.text if cell.corrected_from is None else cell.corrected_from
    advice = (
        f'It was read as "{read}". ' if read else "It was read as empty. "
    ) + "Type what it should be. The sheet will mark the cell, for this report only."
    with dialogs.failures_told():
        text = dialogs.ask_text("Correct this cell", advice, "Correct", cell.text)
        if text != cell.text:
            session.edit(overrulings.correct(session.draft, entry, place, text))


def _add_kinds(
    menu: QMenu, session: Session, entry: Entry, wording: Wording, indent: str = ""
) -> None:
    def treat(kind: TreatedAs) -> None:
        session.edit(overrulings.treat(session.draft, entry, Treatment(wording.text, kind)))

    for kind, name in KINDS.items():
        menu.addAction(indent + name, partial(treat, kind))


def _quoted(text: str) -> str:
    return menu_text(f"“{shorten(text, LONGEST_QUOTE, placeholder='…')}”")
