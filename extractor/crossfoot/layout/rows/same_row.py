"""The signs that two neighbouring lines belong to one row, or to two. `wrap_signs` weighs them."""

from __future__ import annotations

from collections.abc import Iterator

from crossfoot.layout.distances import (
    BLANK_LINE,
    CLOSE_STEP,
    HALF_LINE,
    INDENT,
    LOOSE_STEP,
    PROSE_WIDTH,
    SAME_STEP,
    SMALL_PRINT,
)
from crossfoot.layout.rows.placed_lines import Placed, divided
from crossfoot.layout.rows.row_style import MOST, RowStyle
from crossfoot.layout.rows.wrap_signs import Sign
from crossfoot.layout.text.cell_text import completes
from crossfoot.layout.text.chunks import WORDS, Chunk
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import (
    ends_open,
    in_title_case,
    is_aside,
    is_enumerator,
    is_summary,
    is_total,
    starts_small,
)
from crossfoot.values.figures import has_digit
from crossfoot.values.vocabulary import Role, role

Signs = Iterator[Sign]


def signs_between(upper: Placed, lower: Placed, style: RowStyle) -> list[Sign]:
    """All but those from the lines' order between the anchors."""
    if lower.goes_on:
        return [Sign.KNOWN]
    if upper in style.sections or lower in style.sections:
        return [Sign.SECTION]
    if upper.anchor and style.labels_above and lower.cells[style.label]:
        return [Sign.NEXT_LABEL]
    return [Sign.USUAL, *by_drawing(upper, lower, style), *_by_content(upper, lower, style)]


def by_drawing(upper: Placed, lower: Placed, style: RowStyle) -> Signs:
    """Rules, shading, tags and spacing."""
    if upper.slots is not lower.slots:
        if lower.slots.part.label:
            yield Sign.SECTION
        return
    distance = step(upper.line, lower.line)
    squeezed = distance < style.wrap_step
    # A total's label may wrap through the rule under its figures.
    through = squeezed and upper.anchor and upper.line.bold and lower.line.bold
    if divided(upper, lower) and (style.row_ruled or not through):
        yield Sign.RULED_APART
        return
    if style.tagged and upper.tag >= 0:
        yield Sign.TAGGED_TOGETHER if upper.tag == lower.tag else Sign.TAGGED_APART
    if distance < HALF_LINE or (style.row_ruled and upper.slots.walled):
        yield Sign.LEVEL
    elif style.row_ruled:
        yield Sign.RULED_TOGETHER
    elif distance > BLANK_LINE:
        yield Sign.BLANK_LINE
    elif squeezed and (distance < CLOSE_STEP or style.listing):
        yield Sign.SQUEEZED
    elif distance > min(style.row_step + 1.5 * SAME_STEP, LOOSE_STEP):
        yield Sign.SPACED


def _by_content(upper: Placed, lower: Placed, style: RowStyle) -> Signs:
    pairs = zip(upper.cells, lower.cells, strict=True)
    if any(a and b and b.shape is not WORDS and completes(a.text, b.text) for a, b in pairs):
        yield Sign.FINISHES_VALUE
        return
    yield from _by_key(upper, lower, style)
    yield from _by_type(upper, lower)
    if style.numbers_items and not (lower.anchor or lower.line.bold or lower.cells[0]):
        yield Sign.AMONG_ITEMS
    above, below = upper.cells[style.label], lower.cells[style.label]
    if above and below:
        by_labels = _by_label if style.key is None else _by_description
        yield from by_labels(upper, lower, above, below, style)
        return
    only_figures = lower.anchor and all(cell.figure for cell in lower.cells if cell)
    if above is not None and not upper.anchor and only_figures:
        yield Sign.LABELS_FIGURES
    elif not lower.anchor and lower.cells[0] is None and not _reheads(lower):
        yield Sign.OTHER_COLUMN


def _reheads(placed: Placed) -> bool:
    """Bold words over the figures: "Shares" becomes "Principal" for the rest of a schedule."""
    strips = (strip for strip, cell in zip(placed.slots.strips, placed.cells, strict=True) if cell)
    return placed.line.bold and all(strip.holds_figures for strip in strips)


def _by_type(upper: Placed, lower: Placed) -> Signs:
    """A record may go on in lighter or smaller type; nothing else changes as it wraps."""
    if not lower.anchor and lower.line.size < SMALL_PRINT * upper.line.size:
        yield Sign.SMALLER
    elif upper.line.size < SMALL_PRINT * lower.line.size:
        yield Sign.LARGER
    before, after = upper.line.chunks[0].words, lower.line.chunks[0].words
    if before[-1].bold != after[0].bold and upper.line.bold != lower.line.bold:
        yield Sign.LIGHTER if upper.anchor and not lower.line.bold else Sign.OTHER_WEIGHT
    elif before[0].bold != after[0].bold:
        yield Sign.OPENS_IN_OTHER_WEIGHT


def _by_key(upper: Placed, lower: Placed, style: RowStyle) -> Signs:
    if style.opens_record(lower) and (style.opens_record(upper) or not lower.anchor):
        yield Sign.OWN_KEY
    elif style.opens_record(upper) and not upper.anchor:
        yield Sign.KEY_WITHOUT_FIGURES
    elif style.key is not None:
        above, below = upper.cells[style.key], lower.cells[style.key]
        if above and below and _is_one_label(above, below):
            yield Sign.LABEL_AMONG_KEYS
        elif _is_section(upper, style.key) or _is_section(lower, style.key):
            yield Sign.WORDS_AMONG_KEYS


def _is_one_label(above: Chunk, below: Chunk) -> bool:
    """As "Beginning" and "Balance" are, which stand in the column of dates."""
    if above.shape is not WORDS:
        return False
    whole = role(f"{above.text} {below.text}")
    return starts_small(below.text) or whole not in (role(above.text), role(below.text))


def _is_section(placed: Placed, key: int) -> bool:
    """In a listing, words that start where the dates or codes do."""
    first = next(filter(None, placed.cells[: key + 1]), None)
    return not placed.anchor and first is not None and first.shape is WORDS


def _reading_on(upper: Placed, above: Chunk, below: Chunk, style: RowStyle) -> tuple[bool, bool]:
    """Whether the upper text waits for more, and whether the lower cannot start a row."""
    remark = is_aside(below.text) and has_digit(below.text)  # "(Cost $3,900)"
    small = starts_small(below.text) and not style.small_starts
    return ends_open(above.text) or (remark and not upper.anchor), small or remark


def _is_total(placed: Placed, label: Chunk, style: RowStyle) -> bool:
    return placed.anchor and not style.opens_record(placed) and is_summary(label.text)


def _by_description(
    upper: Placed, lower: Placed, above: Chunk, below: Chunk, style: RowStyle
) -> Signs:
    """Where records have dates or codes, their text says little."""
    waits, follows = _reading_on(upper, above, below, style)
    if _introduces(upper, above) and (style.opens_record(lower) or _introduces(lower, below)):
        yield Sign.SECTION
    elif _introduces(lower, below) and not (waits or follows or style.has_dates):
        yield Sign.INTRODUCES_RECORDS
    else:
        full = style.is_full(upper, lower) and not upper.spans
        yield from [Sign.TEXT_ENDS_OPEN] * waits + [Sign.TEXT_STARTS_SMALL] * follows
        if full:
            yield Sign.FULL
        elif not (waits or follows) and _is_total(upper, above, style):
            yield Sign.TEXT_AFTER_TOTAL


def _by_label(upper: Placed, lower: Placed, above: Chunk, below: Chunk, style: RowStyle) -> Signs:
    """Whether the lower label reads on from the upper."""
    waits, follows = _reading_on(upper, above, below, style)
    reads_on = waits or follows
    if above.text.endswith(":") or (below.text.endswith(":") and not reads_on):
        yield Sign.COLON
        return
    yield from [Sign.ENDS_OPEN] * waits + [Sign.STARTS_SMALL] * follows
    yield from _by_company(upper, lower, above, below, style, reads_on=reads_on)
    is_long = below.x1 - below.x0 > MOST * style.limit(style.label)
    if upper.anchor and (is_long or _is_total(upper, above, style)):
        return  # being full proves little here: sections follow totals, and are long
    if len(above.words) > 1 and above.text.isupper() > below.text.isupper() and not upper.anchor:
        yield Sign.CAPITALS
    if style.is_full(upper, lower) and not upper.spans:
        yield Sign.FULL_AND_CRAMPED if style.is_cramped(upper) else Sign.FULL
    elif not upper.anchor and not reads_on:
        yield Sign.ROOM_LEFT
    yield from _by_indent(upper, lower, above, below, style)
    if lower.anchor and role(below.text) is Role.OF_WHICH:
        yield Sign.OF_WHICH


def _by_company(
    upper: Placed, lower: Placed, above: Chunk, below: Chunk, style: RowStyle, *, reads_on: bool
) -> Signs:
    """How the two labels compare with the table's others."""
    if below.text[0] == "(" and ")" not in below.text[:-1] and not upper.anchor:
        yield Sign.OPENS_BRACKET
    if reads_on:
        return
    if below.text[0].isupper() and style.in_sentence_case and not in_title_case([above.text]):
        yield Sign.CAPITAL_START
    if below.text in style.whole_labels:
        yield Sign.LABEL_ELSEWHERE
    lettered = [is_enumerator(cell.words[0].text) for cell in (above, below)]
    if lettered == [True, False] and not upper.anchor:
        yield Sign.LETTERED
    if above.text[-1] == ")":
        yield Sign.CLOSED_BY_BRACKET
    if upper.anchor:
        closed = _is_total(upper, above, style) and step(upper.line, lower.line) >= style.wrap_step
        yield Sign.AFTER_TOTAL if closed else Sign.UNDER_FIGURES
    elif not lower.anchor:
        yield Sign.NO_FIGURES
    elif is_total(below.text):
        yield Sign.OWN_TOTAL


def _by_indent(upper: Placed, lower: Placed, above: Chunk, below: Chunk, style: RowStyle) -> Signs:
    slack = INDENT * lower.line.size
    indent = lower.inset(style.label) - upper.inset(style.label)
    if indent < -slack and abs(below.centre - above.centre) > slack:
        yield Sign.OUTDENTED
    elif indent > slack:
        short = above.x1 - above.x0 < PROSE_WIDTH * upper.line.size
        yield Sign.INDENTED_UNDER_SHORT if short else Sign.INDENTED
        if style.heads_records(upper, lower):
            yield from [Sign.HEADS_RECORDS] + [Sign.SHORT_AND_HEADS_RECORDS] * short
        if lower in style.first_of_several:
            yield Sign.FIRST_OF_SEVERAL


def _introduces(placed: Placed, label: Chunk) -> bool:
    return label.text.endswith(":") and len(placed.line.chunks) == 1
