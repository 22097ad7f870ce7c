"""How one page was read and why, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten

from crossfoot.choices import listed
from crossfoot.judging.merit import merit_of
from crossfoot.judging.search import SearchResult
from crossfoot.layout.decisions import CLOSE, Decision
from crossfoot.model import Table

LONGEST_LINE = 160
MOST_QUOTED = 8


class Explanation:
    def __init__(self, page: int, tables: list[Table], result: SearchResult) -> None:
        self.page = page
        self.tables = {n: table for n, table in enumerate(tables, 1) if page in table.pages}
        self._trials = {trial.decision.reversal: trial for trial in result.trials}
        decisions = {
            (each.key, each.box): each for each in result.best.decisions if each.page == page
        }
        ordered = sorted(decisions.values(), key=lambda each: (not each.is_reversed, each.margin))
        self.close_calls = [each for each in ordered if each.margin < CLOSE or each.is_reversed]
        self._clear = ordered[len(self.close_calls) :]

    def lines(self) -> Iterator[str]:
        yield "Close calls:" if self.close_calls else "No close calls."
        for number, decision in enumerate(self.close_calls, 1):
            yield from self._decision(decision, f"{number}.")
        for number, table in self.tables.items():
            yield ""
            yield from self._table(number, table)
        if not self.tables:
            yield from ("", f"No table was found on page {self.page}.")
        if self._clear:
            yield from ("", "Clear decisions:")
        for decision in self._clear:
            yield from self._decision(decision, "-")

    def _decision(self, decision: Decision, bullet: str) -> Iterator[str]:
        outcome = shorten(decision.outcome(decision.answer), LONGEST_LINE)
        yield f"  {bullet} {outcome} (margin {decision.margin:.1f})"
        for word, answer in (("for", decision.answer), ("against", not decision.answer)):
            if reasons := decision.reasons(answer):
                yield f"       {word}: {'; '.join(reasons)}"
        if decision.is_reversed:
            trial = self._trials.get(decision.key)
            why = f"the reading then scores {trial.gain:.1f} more" if trial else "you chose so"
            yield f"       reversed, because {why}"
        elif trial := self._trials.get(decision.reversal):
            yield f"       the other way was tried, and changes the score by {trial.gain:+.1f}"
        yield f"       the other way: --reverse {decision.reversal}"

    def _table(self, number: int, table: Table) -> Iterator[str]:
        title = f' "{table.title}"' if table.title else ""
        first, *others = table.pages
        pages = f"pages {first}-{others[-1]}" if others else f"page {first}"
        yield f"Table {number}{title}, {pages}: {table.verdict}"
        columns = (f"{column.name or '(no heading)'} [{column.type}]" for column in table.columns)
        yield f"  Columns: {' | '.join(columns)}"
        kinds = Counter(row.kind for row in table.rows if row.page == self.page)
        yield f"  Rows on this page: {', '.join(f'{n} {kind}' for kind, n in kinds.items()) or 0}"
        if left := [each.text for each in table.left_over if each.page == self.page]:
            yield f"  In no cell: {listed(left[:MOST_QUOTED])}"
        for _, fault in merit_of([table]).faults:
            if self.page in fault.pages:
                yield f"  Against this reading: {fault.what}"
        for dropped in table.dropped:
            if dropped.page == self.page:
                yield f"  Left out ({dropped.reason}): {shorten(dropped.text, LONGEST_LINE)}"
