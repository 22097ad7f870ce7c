"""One line for each file that is about to be added, with what is amiss in the series."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QHeaderView, QTreeWidget, QTreeWidgetItem

from crossfoot.refresh.batch import Batch
from crossfoot.refresh.column_matching import Proposal
from crossfoot.refresh.review import COLUMNS, FIGURES, FileLine, review
from crossfoot_addin.window.common import dialogs
from crossfoot_addin.window.common.dialogs import CANCEL, Question
from crossfoot_addin.window.common.inputs import check_state
from crossfoot_addin.window.common.look import (
    SIGNS,
    STATUS_TONES,
    STATUS_WORDS,
    Banner,
    Tone,
    across,
    button,
    counted,
    ink,
    label,
    tooltip,
)

ADD = "Add"
FILE, STATUS, RESULT = (COLUMNS.index(name) for name in ("File", "Status", "Result"))
WIDTH_IN_CHARACTERS, HEIGHT_IN_LINES = 140, 36
MOST_BREAKS = 5

Action = Callable[[Proposal], None]


class ReviewQuestion(Question):
    """`mend` and `match` change the batch, which is then reviewed anew."""

    def __init__(self, batch: Batch, mend: Action, match: Action) -> None:
        self._batch = batch
        self._lines: list[FileLine] = []
        self.files = QTreeWidget()
        self.files.setRootIsDecorated(False)
        self.files.setAllColumnsShowFocus(True)
        self.files.setStyleSheet("QTreeView::item { padding: 3px 6px }")
        self.files.setAccessibleName("Files")
        self.files.setHeaderLabels(list(COLUMNS))
        self.files.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._count, self._breaks, self._detail = label(), Banner(), Banner()
        self._open = button("Open…", partial(self._act, mend), "See the file, and mend its table.")
        self._match = button("Match columns…", partial(self._act, match))
        parts = [self._count, self._breaks, self.files, self._detail]
        way = "beside" if batch.beside else "to"
        super().__init__(
            f"Review the reports to add {way} {batch.target.name}",
            [*parts, across(self._open, self._match, None)],
            [ADD, CANCEL],
        )
        cast("QBoxLayout", self.layout()).setStretchFactor(self.files, 1)
        self._add = next(one for one in self._buttons.buttons() if one.text() == ADD)
        self.files.itemChanged.connect(self._ticked)
        self.files.itemSelectionChanged.connect(self._describe)
        self.files.itemDoubleClicked.connect(lambda: self._open.click())
        self._fill()
        letter = self.fontMetrics()
        self.resize(
            letter.averageCharWidth() * WIDTH_IN_CHARACTERS, letter.height() * HEIGHT_IN_LINES
        )

    @property
    def _current(self) -> FileLine:
        return self._lines[max(self.files.currentIndex().row(), 0)]

    def _fill(self) -> None:
        reviewed = review(self._batch)
        troubled = (i for i, line in enumerate(reviewed.lines) if line.fate == "left out")
        row = self.files.currentIndex().row() if self._lines else next(troubled, 0)
        self._lines = reviewed.lines
        with QSignalBlocker(self.files):
            self.files.clear()
            items = [self._item(line) for line in self._lines]
            self.files.addTopLevelItems(items)
            self.files.setCurrentItem(items[row])
            for column, heading in enumerate(COLUMNS):
                self.files.setColumnHidden(column, not any(item.text(column) for item in items))
                for item in [self.files.headerItem(), *items] if heading in FIGURES else ():
                    item.setTextAlignment(
                        column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    )
        added, breaks = len(reviewed.new), reviewed.breaks
        share = f"{added:,} of {counted(len(items), 'file')}"
        self._count.setText(f"{share} will be added. Nothing has been changed yet.")
        more = [f"And {len(breaks) - MOST_BREAKS} more."] if breaks[MOST_BREAKS:] else []
        self._breaks.say("\n".join([*breaks[:MOST_BREAKS], *more]), "doubt")
        self._breaks.setVisible(bool(breaks))
        self._add.setEnabled(bool(added))
        self._describe()

    def _item(self, line: FileLine) -> QTreeWidgetItem:
        item = QTreeWidgetItem(line.texts)
        item.setText(RESULT, line.fate.capitalize())
        item.setToolTip(RESULT, tooltip(line.why))
        if line.fate == "left out":
            item.setForeground(RESULT, ink("bad"))
        if line.report:
            tone = STATUS_TONES[line.report.status]
            item.setText(STATUS, f"{SIGNS[tone]} {STATUS_WORDS[line.report.status]}")
            item.setForeground(STATUS, ink(tone))
        item.setCheckState(FILE, check_state(line.fate == "add"))
        if not line.proposal or line.proposal.missing:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
        return item

    def _describe(self) -> None:
        line = self._current
        proposal = line.proposal
        tone: Tone = "bad" if line.fate == "left out" else "plain"
        text = line.why
        if proposal and not text:
            text = " ".join([f"{line.name}: {proposal.table.verdict}", *proposal.notes])
            tone = STATUS_TONES[proposal.table.status]
        elif proposal and line.fate == "left out":
            text += " Match its columns to add it." if proposal.missing else " Tick it to agree."
        self._detail.say(text, tone)
        self._open.setEnabled(proposal is not None)
        self._match.setEnabled(proposal is not None and bool(proposal.missing))

    def _ticked(self, item: QTreeWidgetItem) -> None:
        line, batch = self._lines[self.files.indexOfTopLevelItem(item)], self._batch
        if line.proposal:
            source = line.proposal.source
            is_ticked = item.checkState(FILE) == Qt.CheckState.Checked
            batch.accepted -= {source}
            batch.declined -= {source}
            (batch.accepted if is_ticked else batch.declined).add(source)
        QTimer.singleShot(0, self, self._fill)  # not while Qt still holds the item

    def _act(self, action: Action) -> None:
        with dialogs.failures_told():
            if proposal := self._current.proposal:
                action(proposal)
        self._fill()
