"""A table's title."""

from __future__ import annotations

from collections import Counter

from crossfoot.layout.distances import (
    BLANK_LINE,
    CLOSE_STEP,
    FAR,
    FULL_LINE,
    LARGER_PRINT,
    TITLE_REACH,
)
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.text.chunks import WORDS, Chunk
from crossfoot.layout.text.furniture import is_stamp
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import caption_number, is_sentence
from crossfoot.model import Table
from crossfoot.values import vocabulary
from crossfoot.values.dates import month_number
from crossfoot.values.figures import has_digit

CAPTION, STATEMENT, REPORT, LARGE, BOLD = 16.0, 5.0, 1.5, 2.0, 1.0
LAST_RESORT = 0.1  # for the name of an organisation, or a date
FADING = 40.0  # font sizes above the table, at which a phrase counts for half
LONGEST_WORD = 30  # characters; some scripts set a whole sentence without a space
LONGEST_FIELD = 3  # words
LONGEST_NAME = 12  # words


def give_titles(found: list[tuple[Chain, Table]]) -> None:
    """Tables that would have no title, or the same one, are named by their first heading too."""
    taken = {line for chain, _ in found for part in chain for line in part.lines}
    for chain, table in found:
        first = chain[0]
        above = _title_in_header(first, STATEMENT) or _title_above(first, taken)
        table.title = above or _title_in_header(first, REPORT)
    counts = Counter(table.title for _, table in found)
    headings = [_first_heading(chain[0], table) for chain, table in found] if found[1:] else []
    shared = Counter(headings)
    seen = set()
    for (_, table), heading in zip(found, headings, strict=False):
        title, own = table.title or "", heading if shared[heading] == 1 else None
        is_general = vocabulary.says("notes_name", title) or _is_last_resort(title)
        if own and (not title or (is_general and counts[title] > 1)):
            table.title = own
        elif own and title in seen and own != title:
            table.title = f"{own} ({title})"
        seen.add(title)


def _first_heading(part: Part, table: Table) -> str | None:
    """What stands over a statement's labels, or opens them, often says what it is."""
    labels = part.tracks.tracks[0]
    is_statement = (
        part.tracks.numeric >= len(table.columns) - 1 and 2 * labels.wordy > labels.entries
    )
    name = table.columns[0].name if is_statement else ""
    for row in table.rows[:1] if not table.columns[0].name else ():
        name = next(cell.text for cell in row.cells if cell.text) if row.kind == "section" else ""
    is_plain = vocabulary.heading(name) or vocabulary.says("plain_heading", name)
    return name.rstrip(":") if _could_name(name) and not is_plain and not _says_when(name) else None


def _title_in_header(part: Part, naming: float) -> str | None:
    """A report's name may stand over its labels, level with the headings."""
    starts = (line.chunks[0] for line in part.head if line.x0 < part.tracks.label_end)
    named = (chunk for chunk in starts if _naming(chunk) == naming)
    return next(
        (c.text for c in named if naming == STATEMENT or not vocabulary.heading(c.text)), None
    )


def _title_above(part: Part, taken: set[Line]) -> str | None:
    """The most telling phrase between the table and the one before it. Failing that, the name of
    the report further up the page."""
    box = part.box
    above = [
        line
        for line in part.canvas.lines_between(0, box.top)
        if line.x0 < box.x1 + TITLE_REACH * part.size and line.x1 > box.x0 - TITLE_REACH * part.size
    ]
    ends = (
        i
        for i, line in enumerate(above, 1)
        if line in taken and line.x0 < box.x1 and box.x0 < line.x1
    )
    start = max(ends, default=0)
    captioned = max((i for i, line in enumerate(above[:start]) if caption_number(line)), default=0)
    labels = {label.top for label in part.label}
    free = [line not in taken and line.top not in labels for line in above]
    scored = [
        (_prominence(lines, chunk, part), lines, chunk)
        for own in (range(captioned, start), range(start, len(above)))
        for lines in _paragraphs([above[index] for index in own if free[index]])
        for chunk in lines[0].chunks
        if chunk.shape is WORDS and _could_name(chunk.text) and not is_stamp(chunk)
        if own.start == start
        or (_naming(chunk) and not vocabulary.says("summary_name", chunk.text))
    ]
    nearer = set(above[start:])
    score, lines, chunk = max(
        scored,
        key=lambda found: (found[0] > LAST_RESORT and found[1][0] in nearer, found[0]),
        default=(0.0, [], None),
    )
    if chunk is None or score <= 0:
        return None
    if heading := _heading_over(lines[0], above, part):
        return vocabulary.without_continued(f"{heading.text}, {chunk.text}")
    whole = caption_number(lines[0]) or len(lines) > 1
    text = " ".join(line.text for line in lines) if whole else chunk.text
    return vocabulary.without_continued(text).rstrip(": ")


def _heading_over(line: Line, above: list[Line], part: Part) -> Line | None:
    """The title of which a bold line is only the subtitle."""
    before = above[: above.index(line)][-1:]
    for upper in before if line.bold and line.size > LARGER_PRINT * part.size else ():
        if upper.bold and upper.size > line.size and step(upper, line) < CLOSE_STEP:
            is_fuller = len(upper.chunks) == 1 and len(upper.words) >= len(line.words)
            return upper if is_fuller and not _is_last_resort(upper.text) else None
    return None


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Each line with those that it wraps onto."""
    found: list[list[Line]] = []
    for line in lines:
        last = found[-1][-1] if found else None
        if (
            last
            and step(last, line) < BLANK_LINE
            and (last.bold, round(last.size)) == (line.bold, round(line.size))
            and line.text[0] not in "(["
            and (caption_number(found[-1][0]) or _is_long(last))
        ):
            found[-1].append(line)
        else:
            found.append([line])
    return found


def _is_long(line: Line) -> bool:
    return len(line.chunks) <= 2 and line.chunks[-1].x1 - line.chunks[-1].x0 > FULL_LINE * line.size


def _prominence(lines: list[Line], chunk: Chunk, part: Part) -> float:
    """What a phrase says counts for more than its size, and its size for more than its nearness."""
    line, word = lines[0], chunk.words[0]
    distance = (part.top - lines[-1].bottom) / part.size
    if caption_number(line) and distance < TITLE_REACH:
        is_bare = sum(len(each.words) for each in lines) <= 2  # "Exhibit 3" says less than a name
        return (STATEMENT / 2 if is_bare else CAPTION) - distance / TITLE_REACH
    sentence = is_sentence(line) or (len(line.words) > 4 and lines[-1].text.endswith((".", ":")))
    if (sentence and (part.label or not line.bold)) or len(chunk.text) > LONGEST_WORD * len(
        chunk.words
    ):
        return 0.0
    box = part.box
    large = word.size > LARGER_PRINT * part.size
    centred = abs(chunk.x0 + chunk.x1 - box.x0 - box.x1) < FAR * part.size
    plain = 0.5 * (len(line.chunks) == 1 and (centred or distance < FAR))
    looks = LARGE * large + BOLD * word.bold + plain
    naming = _naming(chunk)
    if not naming and not (chunk.x0 < box.x1 and looks):
        return 0.0
    if naming < STATEMENT and (vocabulary.says("no_title", chunk.text) or _is_field(line, chunk)):
        return 0.0
    if naming < STATEMENT and _is_last_resort(chunk.text):
        return LAST_RESORT * looks / (LARGE + BOLD + 1)
    dated = sum(map(str.isdigit, chunk.text)) > len("2026")
    looks *= (0.7 if dated else 1) * (1.5 if distance < FAR else 1)
    return (looks + naming * (1 if looks else 0.5)) / (1 + distance / FADING)


def _naming(chunk: Chunk) -> float:
    """How surely the phrase names a report."""
    text = chunk.text
    if len(chunk.words) > LONGEST_NAME or text.endswith("."):
        return 0.0
    if vocabulary.says("statement_name", text):
        return REPORT / 4 if vocabulary.says("notes_name", text) else STATEMENT
    return REPORT * vocabulary.says("report_name", text)


def _is_field(line: Line, chunk: Chunk) -> bool:
    """A label with its value, as "Invoice date" or "Keyed by: J. Doe"."""
    label, colon, value = chunk.text.partition(":")
    has_value = bool(colon) and (bool(value) or chunk is not line.chunks[-1])
    is_numbered = has_digit(label)  # "Note 3: Debtors"
    names = vocabulary.says("report_name", chunk.text) or is_numbered
    is_label = len(label.split()) <= LONGEST_FIELD and vocabulary.says("field_ending", label)
    return is_label or (has_value and not names)


def _could_name(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1 and text[0] not in "([*$" and not text[0].islower()


def _is_last_resort(text: str) -> bool:
    return vocabulary.says("organisation", text) or _says_when(text)


def _says_when(text: str) -> bool:
    """Whether the text is a date or a period, or only says how the figures are given."""
    words = [word for word in vocabulary.plain(text).split() if word.isalpha()]
    is_date = all(month_number(word) or vocabulary.says("period_link", word) for word in words)
    return is_date or vocabulary.says("no_title", text) or vocabulary.says("scale", text)
