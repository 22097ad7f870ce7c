"""How far a table reaches up or down: at each break in its records, whether it ends there."""

from __future__ import annotations

from itertools import pairwise

from crossfoot.boxes import holds
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import BLANK_LINE, FAR, HALF_LINE, LARGER_PRINT, TOO_FAR
from crossfoot.layout.header.height import names_columns, starts_table
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import RoughColumns, Verdict
from crossfoot.layout.tables.ruled_cores import MOST_UNWALLED_LINES
from crossfoot.layout.text.chunks import DATE, INTEGER
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import caption_number, is_sentence
from crossfoot.values import shape
from crossfoot.values.vocabulary import Role, heading, role

MOST_LINES_BETWEEN_RECORDS = 30
FEWEST_STRANGERS = 3  # cells of one line that are in no column

ENDS = LayoutQuestion("end", 'End a table above "{0}"', 'Carry the table on through "{0}"')


def reach(part: Part, lines: list[Line], last: int, direction: int) -> int:
    """The index of the farthest record that is reached from `last` without leaving the table."""
    tracks = part.tracks
    passed: dict[int, Verdict] = {}  # the lines since the last record
    for index in range(last + direction, len(lines) if direction > 0 else -1, direction):
        line = lines[index]
        distance = step(lines[index - direction], line)
        if part.frame or passed or distance > BLANK_LINE or not tracks.is_usual(line):
            if distance > (TOO_FAR if tracks.numeric and not _is_outside(line, part) else FAR):
                break
            verdict = tracks.judge(line)
            if verdict is not Verdict.RECORD:
                opens = distance <= BLANK_LINE and _opens_record(line)
                passed[index] = Verdict.LABEL if opens else verdict
                if caption_number(line) or len(passed) > MOST_LINES_BETWEEN_RECORDS:
                    break
                continue
            if _Break(part, lines, last, index, passed).ends_table():
                break
            tracks.add(line)
        last, passed = index, {}
    return last


class _Break:
    """What lies between a table's last known record and the next line that looks like one."""

    def __init__(
        self, part: Part, lines: list[Line], last: int, index: int, passed: dict[int, Verdict]
    ) -> None:
        self.part, self.lines, self.passed = part, lines, passed
        self.last, self.next = lines[last], lines[index]
        self.stretch = lines[min(last, index) : max(last, index) + 1]
        self.gap = max(step(upper, lower) for upper, lower in pairwise(self.stretch))
        self.outside = _is_outside(self.next, part)

    def ends_table(self) -> bool:
        if not (self.passed or self.outside or self.gap > BLANK_LINE or self._is_folio()):
            return False
        evidence = self._of_lines_between() | self._of_next_line() | self._of_frame()
        if not any(evidence.values()):
            return False
        evidence["its figures stand in the table's columns"] = -1.5
        return self.part.canvas.decide(ENDS, self.stretch[1:], self.stretch[1:], evidence)

    def _is_folio(self) -> bool:
        return self.next is self.lines[-1] and self.next.text == str(self.part.number)

    def _of_lines_between(self) -> dict[str, float]:
        tracks, lines, passed = self.part.tracks, self.lines, self.passed
        crossing = [lines[i] for i, verdict in passed.items() if verdict is Verdict.CROSSING]
        title_size = LARGER_PRINT * self.part.size
        titles = [lines[index] for index in passed if lines[index].size > title_size]
        weights = [self._header_weight(index) for index in passed]
        header = max([*weights, 1.25 * any(_has_headings(lines[index]) for index in passed)])
        summed = bool(passed) and role(self.stretch[0].chunks[0].text) is Role.GRAND_TOTAL
        return {
            "a header comes between": header,
            "running text comes between": 3.0 * (len(crossing) > bool(tracks.numeric)),
            "a title comes between": 3.0 if set(titles) & set(crossing) else 0.75 * bool(titles),
            "the grand total comes before": 1.0 * summed,
        }

    def _header_weight(self, index: int) -> float:
        tracks, line, above = self.part.tracks, self.lines[index], self.lines[index - 1]
        if any(step(line, record) < HALF_LINE for record in (self.last, self.next)):
            return 0.0  # a record's own text, on which its figures are centred
        if self.passed[index] is Verdict.HEADING:
            if starts_table(self.lines, index, tracks):
                return 3.0
            headings = [chunk.text for chunk in tracks.over_figures(line)]
            named = line.bold or names_columns(headings)
            return 1.0 * (named and len(headings) >= tracks.numeric)
        # Another table's header may keep clear of these figures.
        stands_out = line.bold > above.bold and step(above, line) > BLANK_LINE
        return 3.0 * (stands_out and len(line.chunks) > 2 and not tracks.fits_exactly(line))

    def _of_next_line(self) -> dict[str, float]:
        tracks, line = self.part.tracks, self.next
        only_labels = set(self.passed.values()) <= {Verdict.LABEL}
        wary = self.gap > FAR or self.outside or not only_labels
        set_off = wary or self.gap > BLANK_LINE
        stray = (set_off or self._is_folio()) and _is_stray(line, tracks)
        return {
            "it is not in line with the records": 2.0 * (wary and not tracks.fits_exactly(line)),
            "most of its cells are in no column": (1.75 if wary else 1.0) * _is_alien(line, tracks),
            "it has figures where the table has none": 1.0 * (set_off and _is_astray(line, tracks)),
            "it is a line of a form, well clear": 1.75 * (self.gap > FAR and _is_field(line)),
            "it looks like a page number": 3.0 * stray,
        }

    def _of_frame(self) -> dict[str, float]:
        part, tracks = self.part, self.part.tracks
        frames = part.canvas.ruling.frames
        edge = any(holds(each.box, self.last) != holds(each.box, self.next) for each in frames)
        evidence = {"the edge of a box comes between": 0.75 * edge}
        if not self.outside:
            return evidence
        # In a scan, a dark band breaks the upright rules, which then go on.
        unwalled = [
            index
            for index in list(self.passed)[MOST_UNWALLED_LINES:]
            if not part.canvas.ruling.down.part(
                tracks.ends[0], tracks.starts[-1], self.lines[index].middle
            )
        ]
        worded = unwalled or not set(self.passed.values()) <= {Verdict.LABEL}
        return evidence | {
            "it is outside the table's rules, beyond other text": 3.0 * bool(worded),
            "it is outside the rules of a table of text": 3.0 * (not tracks.numeric),
        }


def _opens_record(line: Line) -> bool:
    """A date and then text: the first line of a record whose figures are on its last."""
    first, *others = line.words
    if line.bold or shape(first.text) is not DATE:
        return False
    return len(others) > 2 * sum(shape(word.text) is DATE for word in others)


def _has_headings(line: Line) -> bool:
    """Whether most of its cells are words that head columns, such as "Date" and "Balance"."""
    count = len(line.chunks)
    return count > 1 and 2 * sum(heading(chunk.text) is not None for chunk in line.chunks) > count


def _is_alien(line: Line, tracks: RoughColumns) -> bool:
    """Whether most of its cells are in no column, other than totals that step out to the right."""
    strangers = [chunk for chunk in line.chunks[1:] if not tracks.is_flush(chunk)]
    labelled = abs(line.x0 - tracks.starts[0]) < FAR * line.size
    steps_out = labelled and all(chunk.figure for chunk in strangers)
    return len(strangers) >= max(FEWEST_STRANGERS, len(line.chunks) / 2) and not steps_out


def _is_astray(line: Line, tracks: RoughColumns) -> bool:
    """Whether it has amounts, and its figures stand in the open or under text."""
    under = [tracks.tracks[i] for c in line.chunks[1:] if c.figure for i in tracks.under(c)]
    in_open = not any(track.numeric for track in under)
    return line.has_amount and (in_open or any(2 * each.wordy > each.entries for each in under))


def _is_field(line: Line) -> bool:
    """A label, a colon, and a value that is no amount."""
    return not line.has_amount and any(chunk.text.endswith(":") for chunk in line.chunks[:-1])


def _is_outside(line: Line, part: Part) -> bool:
    if not part.frame:
        return False
    return not (part.tracks.numeric and part.frame.box.top < line.middle < part.frame.box.bottom)


def _is_stray(line: Line, tracks: RoughColumns) -> bool:
    """A page number under a column of amounts, alone or after a note."""
    last = line.chunks[-1]
    under = [tracks.tracks[index] for index in tracks.under(last)]
    among_amounts = all(2 * track.amounts > track.entries for track in under)
    alone = len(line.chunks) == 1 or (len(line.chunks) == 2 and is_sentence(line))
    return last.shape is INTEGER and last.text != "0" and among_amounts and alone
