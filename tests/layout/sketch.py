"""Pages typed as text, so that a test of layout needs no PDF.

Words one space apart are one string. A line of dashes is a rule and takes no room, "|" is an
upright rule, and "=" alone starts a page. A line may end in "#" and flags: b for bold, t for a
title's size, s for small print, h for half a line's step.
"""

import re
from itertools import count
from textwrap import dedent

from crossfoot.layout import find_grids
from crossfoot.model import Page, Rule, Word
from crossfoot.recipe import Recipe

SIZE, CHARACTER, PITCH = 10, 5, 13
LEFT, TOP = 40, 60


def pages(sketch):
    texts = re.split(r"^=$", dedent(sketch).strip("\n"), flags=re.MULTILINE)
    return [_page(number, text.removeprefix("\n")) for number, text in enumerate(texts, 1)]


def tables(sketch, **choices):
    return [grid.table for grid in find_grids(pages(sketch), Recipe(**choices))]


def table(sketch, **choices):
    (only,) = tables(sketch, **choices)
    return only


def names(table):
    return [column.name for column in table.columns]


def rows(table):
    """Each row as "a | b | c"; a section as "[a]"."""
    return [
        f"[{''.join(cell.text for cell in row.cells)}]"
        if row.kind == "section"
        else " | ".join(cell.text for cell in row.cells).strip()
        for row in table.rows
    ]


def _page(number, text):
    lines = text.split("\n")
    page = Page(number, 595, 842)
    runs, top = count(), TOP
    walls = {}
    for line in lines:
        line, _, flags = line.partition(" #")
        if line.strip() and not line.strip("- "):
            at = top - (PITCH - SIZE) / 2
            page.across += [Rule(at, _x(m.start()), _x(m.end())) for m in re.finditer("-+", line)]
            continue
        top -= PITCH / 2 if "h" in flags else 0
        for bar in re.finditer(r"\|", line):
            spans = walls.setdefault(_x(bar.start() + 0.5), [])
            start = spans.pop()[0] if spans and spans[-1][1] >= top - 2 else top - 1.5
            spans.append((start, top + PITCH - 1.5))
        size = 14 if "t" in flags else 7 if "s" in flags else SIZE
        for string in re.finditer(r"\S+(?: \S+)*", line.replace("|", "\t")):
            run = next(runs)
            for word in re.finditer(r"\S+", string[0]):
                x0, x1 = (_x(string.start() + at) for at in word.span())
                x1 += 0 if word.end() == len(string[0]) else CHARACTER - 0.28 * size
                page.words.append(Word(word[0], x0, top, x1, top + size, size, "b" in flags, run))
        top += PITCH + size - SIZE
    page.down += [Rule(x, *span) for x, spans in walls.items() for span in spans]
    # Short sketches stand for full pages.
    page.height = top + TOP
    return page


def _x(column):
    return LEFT + column * CHARACTER
