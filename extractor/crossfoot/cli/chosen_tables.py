"""From a path and a recipe to the tables that a verb works on."""

from __future__ import annotations

from itertools import chain
from pathlib import Path
from typing import NamedTuple

from crossfoot.choices import NoMatchError, find_column
from crossfoot.cli.console import progress_line, with_password
from crossfoot.model import Table
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, Treatment

MOST_FINDINGS = 5


class Found(NamedTuple):
    number: int  # as --table counts
    whole: Table
    table: Table  # the chosen rows and columns of it

    def __str__(self) -> str:
        table, (first, *others) = self.table, self.table.pages
        title = f' "{table.title}"' if table.title else ""
        units = f" ({table.units.strip('()')})" if table.units else ""
        pages = f"pages {first}-{others[-1]}" if others else f"page {first}"
        return f"Table {self.number}{title}{units}, {pages}"

    def findings(self, *, full: bool = False) -> list[str]:
        """The checks sheet's lines, or only the first few that call for a look."""
        from crossfoot.sheets.content.check_lines import findings_of

        table = self.table
        lines = [
            f"  {finding.result} ({finding.subject}): {_on_its_page(finding.detail, finding.page)}"
            for finding in findings_of(table, placed=range(len(table.rows)))
            if full
            or (finding.result in ("Differs", "Doubtful") and finding.detail not in table.verdict)
        ]
        if not full and len(lines) > MOST_FINDINGS:
            more = len(lines) - MOST_FINDINGS
            lines[MOST_FINDINGS:] = [f"  and {more:,} more, which `crossfoot tables --full` shows"]
        return lines


def find(pdf: Path, recipe: Recipe) -> list[Found]:
    from crossfoot.pipeline import find_tables
    from crossfoot.selection import select_by_index

    with (
        with_password(lambda password: Document(pdf, password)) as document,
        progress_line("Reading page") as progress,
    ):
        tables = find_tables(document, recipe, progress)
    for choice in recipe.column_choices:
        _require_column(choice.column, tables)
    for treatment in recipe.treatments:
        _require_line(treatment, tables)
    return [
        Found((recipe.table or 1) + index, tables[index], table)
        for index, table in select_by_index(tables, recipe).items()
    ]


def _on_its_page(detail: str, page: int | None) -> str:
    return f"Page {page}: {detail}" if page and not detail.startswith("Page ") else detail


def _require_column(column: str, tables: list[Table]) -> None:
    """A stored recipe passes over a column that is missing, but a slip of the keys must show."""
    failures = []
    for table in sorted(tables, key=lambda table: len(table.rows)):
        try:
            find_column(column, [column.name for column in table.columns])
        except NoMatchError as error:
            failures.append(error)
    if len(failures) == len(tables):
        raise failures[-1]


def _require_line(treatment: Treatment, tables: list[Table]) -> None:
    rows = (" ".join(c.text for c in row.cells) for t in tables for row in t.rows if row.overruled)
    dropped = (line.text for table in tables for line in table.dropped)
    if not any(map(treatment.occurs_in, chain(rows, dropped))):
        raise NoMatchError(f'No line holds the words "{treatment.text}"; type them as printed.')
