"""Tables written as text, one line a row, with "|" between the cells.

The first line holds the headings. Before a row, "#" makes a section, "*" bold type, and each two
spaces an indent. "---" turns the page. A row that is not a record ends in "<" and its kind, or in
"<dropped".
"""

from textwrap import dedent

from crossfoot.checks import check_tables
from crossfoot.layout.context.facts import read_facts
from crossfoot.model import Area, Box, Cell, Column, Grid, Phrase, Row, Table
from crossfoot.recipe import Recipe
from crossfoot.values import type_grids

TABLE_TOP = 400


def grid(text, around=(), title=None):
    """`around` has the lines above the table; "|" parts the phrases on one of them."""
    heading, *lines = dedent(text).strip("\n").rstrip().split("\n")
    names = [name.strip() for name in heading.split("|")]
    rows, page = [], 1
    for line in lines:
        if line == "---":
            page += 1
        else:
            rows.append(_row(line.partition(" <")[0], len(names), page))
    table = Table(
        columns=[Column(name) for name in names],
        header=[[Cell(name) for name in names]],
        rows=rows,
        areas=[Area(number, Box(0, TABLE_TOP, 500, 800)) for number in range(1, page + 1)],
        title=title,
    )
    phrases = [
        phrase(part.strip(), 150 * across, 14 * down)
        for down, line in enumerate(around)
        for across, part in enumerate(line.split("|"))
    ]
    return Grid(table, phrases)


def phrase(text, x, top, page=1):
    return Phrase(page, text, Box(x, top, x + 100, top + 10), 10)


def typed(text, around=(), title=None, **choices):
    found = grid(text, around, title)
    type_grids([found], Recipe(**choices))
    return found.table


def with_facts(found):
    type_grids([found], Recipe())
    return found.table, read_facts(found)


def check(found, **options):
    check_tables([with_facts(found)], **options)
    return found.table


def checked(text, around=(), title=None, **options):
    """The checked table, whose rows must have the kinds that the text gives them."""
    table = check(grid(text, around, title), **options)
    lines = [line for line in dedent(text).strip("\n").rstrip().split("\n")[1:] if line != "---"]
    kinds = [
        "section" if _is_section(line) else line.partition(" <")[2] or "data" for line in lines
    ]
    assert [row.kind for row in table.rows] == [kind for kind in kinds if kind != "dropped"]
    return table


def differences(table):
    return [check for check in table.checks if check.differs]


def _is_section(line):
    return line.lstrip().startswith("#")


def _row(line, width, page):
    bare = line.lstrip(" ")
    texts = [text.strip() for text in bare.lstrip("#*").split("|")]
    return Row(
        cells=[Cell(text) for text in texts + [""] * (width - len(texts))],
        page=page,
        kind="section" if _is_section(line) else "data",
        indent=0 if bare.startswith("|") else (len(line) - len(bare)) // 2,
        bold=bare.startswith("*"),
    )
