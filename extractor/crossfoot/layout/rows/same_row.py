"""How strongly two neighbouring lines belong to one row. Above zero, they do."""

from __future__ import annotations

from crossfoot.layout.distances import (
    BLANK_LINE,
    HALF_LINE,
    INDENT,
    LOOSE_STEP,
    PROSE_WIDTH,
    SAME_STEP,
    SMALL_PRINT,
)
from crossfoot.layout.rows.placed_lines import Placed, divided
from crossfoot.layout.rows.row_style import MOST, RowStyle
from crossfoot.layout.text.cell_text import completes
from crossfoot.layout.text.chunks import WORDS, Chunk
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import ends_open, is_aside, is_total, starts_small
from crossfoot.values.vocabulary import Role, role

NEVER, DECISIVE, STRONG, FAIR, SLIGHT, FAINT = -100.0, 8.0, 3.5, 2.0, 1.0, 0.5


def bond(upper: Placed, lower: Placed, habits: RowStyle) -> float:
    """All the evidence but the lines' order between the anchors."""
    if lower.goes_on:
        return -NEVER
    if upper in habits.sections or lower in habits.sections:
        return NEVER
    lean = SLIGHT if habits.listing else -SLIGHT
    return lean + by_drawing(upper, lower, habits) + _by_content(upper, lower, habits)


def by_drawing(upper: Placed, lower: Placed, habits: RowStyle) -> float:
    """Rules, shading, tags and spacing."""
    if upper.slots is not lower.slots:
        return NEVER if lower.slots.part.label else 0.0
    distance = step(upper.line, lower.line)
    squeezed = distance < habits.wrap_step
    # A total's label may wrap through the rule under its figures.
    through = squeezed and upper.anchor and upper.line.bold and lower.line.bold
    if divided(upper, lower) and (habits.row_ruled or not through):
        return NEVER
    tags = 0.0
    if habits.tagged and upper.tag >= 0:
        tags = STRONG if upper.tag == lower.tag else -FAINT
    if distance < HALF_LINE or (habits.row_ruled and upper.slots.walled):
        return tags + DECISIVE + STRONG
    if habits.row_ruled:
        return tags + STRONG
    if distance > BLANK_LINE:
        return tags - STRONG
    if squeezed:
        return tags + FAIR
    apart = distance > min(habits.row_step + 1.5 * SAME_STEP, LOOSE_STEP)
    return tags - FAIR * apart


def _by_content(upper: Placed, lower: Placed, habits: RowStyle) -> float:
    pairs = zip(upper.cells, lower.cells, strict=True)
    if any(a and b and b.shape is not WORDS and completes(a.text, b.text) for a, b in pairs):
        return STRONG + FAIR
    score = _by_key(upper, lower, habits) + _by_type(upper, lower)
    above, below = upper.cells[habits.label], lower.cells[habits.label]
    if above and below:
        return score + _by_label(upper, lower, above, below, habits)
    if habits.listing:
        return score
    only_figures = lower.anchor and all(cell.figure for cell in lower.cells if cell)
    labelled_above = above is not None and not upper.anchor and only_figures
    other_text = not lower.anchor and lower.cells[0] is None and not _reheads(lower)
    return score + FAIR * (labelled_above or other_text)


def _reheads(placed: Placed) -> bool:
    """Bold words over the figures: "Shares" becomes "Principal" for the rest of a schedule."""
    strips = (strip for strip, cell in zip(placed.slots.strips, placed.cells, strict=True) if cell)
    return placed.line.bold and all(strip.holds_figures for strip in strips)


def _by_type(upper: Placed, lower: Placed) -> float:
    """A record may go on in lighter or smaller type; nothing else changes as it wraps."""
    shrinks = not lower.anchor and lower.line.size < SMALL_PRINT * upper.line.size
    grows = upper.line.size < SMALL_PRINT * lower.line.size
    score = STRONG * (shrinks - grows)
    weights = upper.line.chunks[0].words[-1].bold, lower.line.chunks[0].words[0].bold
    if upper.line.bold == lower.line.bold or weights[0] == weights[1]:
        return score
    return score - (FAINT if upper.anchor and not lower.line.bold else STRONG)


def _by_key(upper: Placed, lower: Placed, habits: RowStyle) -> float:
    if habits.opens_record(lower) and (habits.opens_record(upper) or not lower.anchor):
        return -STRONG - SLIGHT
    if habits.opens_record(upper) and not upper.anchor:
        return STRONG
    if habits.key is None:
        return 0.0
    above, below = upper.cells[habits.key], lower.cells[habits.key]
    if above and below and above.shape is WORDS:
        # "Beginning" and "Balance": a label that stands in the column of dates, and wraps.
        completed = role(f"{above.text} {below.text}") not in (role(above.text), role(below.text))
        if starts_small(below.text) or completed:
            return FAIR
    in_section = _is_section(upper, habits.key) or _is_section(lower, habits.key)
    return -STRONG - SLIGHT if in_section else 0.0


def _is_section(placed: Placed, key: int) -> bool:
    """In a listing, words that start where the dates or codes do."""
    first = next(filter(None, placed.cells[: key + 1]), None)
    return not placed.anchor and first is not None and first.shape is WORDS


def _by_label(upper: Placed, lower: Placed, above: Chunk, below: Chunk, habits: RowStyle) -> float:
    """Whether the lower label reads on from the upper."""
    reads_on = STRONG * (ends_open(above.text) or (_is_remark(below) and not upper.anchor))
    if (starts_small(below.text) and not habits.small_starts) or _is_remark(below):
        reads_on += FAIR + FAINT
    full = habits.is_full(upper, lower) and not upper.spans
    after_total = upper.anchor and not habits.opens_record(upper) and is_total(above.text)
    if habits.key is not None:
        if _introduces(upper, above) and (habits.opens_record(lower) or _introduces(lower, below)):
            return NEVER
        if _introduces(lower, below) and not reads_on and not habits.has_dates:
            return -STRONG - SLIGHT
        return reads_on / 2 + FAINT * full - FAIR * (after_total and not reads_on and not full)
    if above.text.endswith(":") or (below.text.endswith(":") and not reads_on):
        return -STRONG
    if upper.anchor and (after_total or below.x1 - below.x0 > MOST * habits.limit(habits.label)):
        return reads_on  # being full proves little here: sections follow totals, and are long
    in_capitals = len(above.words) > 1 and above.text.isupper() and not below.text.isupper()
    score = reads_on - FAIR * (in_capitals and not upper.anchor)
    if full:
        score += SLIGHT + FAINT if habits.is_cramped(upper) else FAINT
    elif not upper.anchor and not reads_on:
        score -= FAIR
    indent = (lower.inset(habits.label) - upper.inset(habits.label)) / lower.line.size
    if indent < -INDENT and abs(below.centre - above.centre) > INDENT * lower.line.size:
        score -= FAIR
    elif indent > INDENT:
        short = above.x1 - above.x0 < PROSE_WIDTH * upper.line.size
        score -= SLIGHT * short + SLIGHT * habits.heads_records(upper, lower) * (1 + short)
    return score - FAIR * (lower.anchor and role(below.text) is Role.OF_WHICH)


def _introduces(placed: Placed, label: Chunk) -> bool:
    return label.text.endswith(":") and len(placed.line.chunks) == 1


def _is_remark(cell: Chunk) -> bool:
    """A remark in brackets that has a figure in it, as "(Cost $3,900)" has."""
    return is_aside(cell.text) and any(map(str.isdigit, cell.text))
