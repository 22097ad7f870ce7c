"""Whether lines that stand in columns are a table, and not an address, a list or a chart."""

from __future__ import annotations

from crossfoot.boxes import shared_area
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.text.chunks import INTEGER, WORDS
from crossfoot.layout.text.prose import prose_in
from crossfoot.layout.text.wording import is_sentence
from crossfoot.model import Table
from crossfoot.values.numbers import BALANCE_ROLES
from crossfoot.values.vocabulary import role

MOST_COUNTED = 12  # records; more say no more
FEWEST_TEXT_RECORDS = 3
SHORTEST_LEAD_IN = 5  # words; fewer are a form's label
LEAST_FILLED = 0.3
SAMPLE = 60  # rows
FULL_WIDTH_RULE = 0.8
BACKDROP = 0.9  # of a table's area; a picture this large is its stationery
PICTURED = 0.15  # of a chart's area is curves and pictures
FAINT = -3.0  # where a document has no table, what scores more than this will do

IS_TABLE = LayoutQuestion(
    "table",
    'Read the lines from "{0}" as a table',
    'Leave the lines from "{0}" out, as no table',
    retried=False,
)


def plausible_tables(found: list[tuple[Chain, Table]]) -> list[tuple[Chain, Table]]:
    """Each is judged on its own evidence."""
    clear, faint = [], []
    for chain, table in found:
        first = chain[0]
        if any(part.chosen for part in chain):
            clear.append((chain, table))
        elif len(table.columns) > 1 and (evidence := _evidence(chain, table)):
            if first.canvas.decide(IS_TABLE, first.lines[:1], first.lines, evidence):
                clear.append((chain, table))
            elif FAINT < sum(evidence.values()) <= 0:
                faint.append((chain, table))
    return clear or faint


def may_be_table(parts: list[Part]) -> bool:
    """A quick look, before the work of making cells."""
    lines = [line for part in parts for line in part.body]
    chosen = any(part.chosen for part in parts)
    return bool(lines) and (chosen or len(lines) + len(parts[0].head) > 1)


def _evidence(chain: Chain, table: Table) -> dict[str, float]:
    first, columns = chain[0], len(table.columns)
    sample = table.rows[:SAMPLE]
    filled = [sum(bool(cell.text) for cell in row.cells) for row in sample]
    records = sum(count > 1 for count in filled)
    if not records:
        return {}
    # Labels that end in a colon are a form's, with their values beside them.
    is_form = any(column.name.endswith(":") for column in table.columns[1:])
    headings = 0 if is_form else sum(bool(column.name) for column in table.columns)
    evidence = {
        "most text that lines up is no table": -2.75,
        "it lies among the curves of a chart": -20.0 * _is_chart(first),
    }
    counted = min(records, MOST_COUNTED)
    lines = [line for part in chain[:MOST_COUNTED] for line in part.body[:SAMPLE]]
    with_amounts = sum(line.has_amount and not is_sentence(line) for line in lines)
    if first.body and _is_muddle(first, filled, columns):
        return evidence | {"a scan gives only specks and scraps of it": -0.1}
    if first.frame and _is_grid(first):
        return evidence | {
            "it is ruled as a grid": 2.0,
            "it has rows": (counted + bool(headings)) / 2,
        }
    thin = sum(count for count in filled if count > 1) < LEAST_FILLED * records * columns
    if thin and with_amounts < MOST_COUNTED:
        return evidence | {"most of its cells are empty": -0.1}
    numeric = max(part.tracks.numeric for part in chain)
    if not numeric:
        return evidence | {
            "it has no column of figures": -1.0,
            "it has a header that is set off": 5.0
            * _is_text_table(first, records, headings, columns),
            "it starts with amounts": min(first.tracks.tracks[0].amounts, MOST_COUNTED) / 3,
        }
    headed = 2 * headings >= columns and not _is_summary_box(first)
    loose = not headed and 2 * records <= sum(row.kind == "data" for row in sample)
    # A few lines that end in a balance are an account's summary, which checks its table.
    ending = role(lines[-1].chunks[0].text)
    summed = records > 2 and with_amounts > 1 and ending not in (None, *BALANCE_ROLES)
    return evidence | {
        "it has records": counted / 2,
        "it has headings": headed * (2.5 if headings > 2 and with_amounts else 2.0),
        "it has several columns of figures": 1.5 * (numeric > 1 and not headed),
        "it ends in a total": 1.5 * (summed and numeric == 1),
        "a sentence introduces it": 1.5 * (with_amounts > 1 and _is_introduced(first)),
        "most of its lines are loose text": -3.5 * (loose and with_amounts < MOST_COUNTED),
        "its numbers rise like those of a table of contents": -20.0 * _is_contents(first),
    }


def _is_introduced(part: Part) -> bool:
    """By a sentence that ends in a colon, with at most a heading between them."""
    above = part.canvas.lines_between(0, part.top)[-2:]
    return any(line.text.endswith(":") and len(line.words) >= SHORTEST_LEAD_IN for line in above)


def _is_grid(part: Part) -> bool:
    top, bottom = part.lines[0].middle, part.lines[-1].middle
    return bool(part.canvas.ruling.across.between(top, bottom))


def _is_muddle(part: Part, filled: list[int], columns: int) -> bool:
    """What is read from the picture of a chart: specks and labels, scattered thinly."""
    words = [word for line in part.body for word in line.words]
    if words[0].run >= 0:
        return False
    sound = sum(len(word.text) > 2 and not word.doubt for word in words)
    return 2 * sound < len(words) or (not part.head and 2 * sum(filled) < len(filled) * columns)


def _is_chart(part: Part) -> bool:
    box = part.frame.box if part.frame else part.box
    area = (box.x1 - box.x0) * (box.bottom - box.top)
    inside = [
        shared
        for figure in part.canvas.page.figures
        if 0 < (shared := shared_area(box, figure)) < BACKDROP * area
        and shared > (figure.x1 - figure.x0) * (figure.bottom - figure.top) / 2
    ]
    written = (
        sum((c.x1 - c.x0) * line.size for line in part.lines for c in line.chunks)
        if inside
        else area
    )
    return sum(inside) > PICTURED * area and written < PICTURED * area


def _is_summary_box(part: Part) -> bool:
    """Labels with a value each, the first of which is a date or code and looks like a heading."""
    if not part.head or not part.body:
        return False
    upper, lower = part.head[-1], part.body[0]
    set_off = upper.bold > lower.bold or part.canvas.ruling.dividers.between(
        upper.middle, lower.middle
    )
    valued = upper.chunks[-1].shape is not WORDS and upper.chunks[-2:][0].shape is WORDS
    return part.tracks.numeric == 1 and valued and not set_off


def _is_contents(part: Part) -> bool:
    """Titles with page numbers that never fall."""
    ends = [line.chunks[-1] for line in part.body if line.chunks[-1].figure]
    if part.tracks.numeric > 1 or not all(c.shape is INTEGER and c.text.isdecimal() for c in ends):
        return False
    numbers = [int(chunk.text) for chunk in ends]
    headed = any(len(line.chunks) > 1 for line in part.head)
    return len(numbers) > 2 and numbers == sorted(numbers) and not headed


def _is_running_text(part: Part, side: int) -> bool:
    return 2 * sum(map(len, prose_in(part.body, side))) > len(part.body)


def _is_text_table(part: Part, records: int, headed: int, columns: int) -> bool:
    if records < FEWEST_TEXT_RECORDS or headed < columns - 1 or not part.head:
        return False
    if columns == 2 and all(_is_running_text(part, side) for side in (0, -1)):
        return False
    box, upper, lower = part.box, part.head[-1], part.body[0]
    ruled = (
        part.canvas.ruling.dividers.share(upper.middle, lower.middle, box.x0, box.x1)
        > FULL_WIDTH_RULE
    )
    bold = upper.bold and not any(line.bold for line in part.body if len(line.chunks) > 1)
    return (
        ruled
        or (bold and (columns > 2 or 2 * records >= MOST_COUNTED))
        or (columns > 2 and records >= MOST_COUNTED)
    )
