"""The rough columns of a table in the making, against which the lines around it are judged."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from msgspec import Struct

from crossfoot.layout.distances import ALIGNED, FLUSH
from crossfoot.layout.text.chunks import AMOUNT, DATE, WORDS, Chunk, chunk_of, is_typed
from crossfoot.layout.text.lines import Line

SETTLED = 12  # lines, after which a track's kind is looked at again only when a track is added


class Verdict(Enum):
    RECORD = auto()
    LABEL = auto()  # text that keeps clear of the figures: a section, or a wrapped cell
    HEADING = auto()  # text where the figures stand
    CROSSING = auto()  # text that runs from the labels into the figures


class RoughColumn(Struct, gc=False):
    figures: int = 0
    amounts: int = 0
    wordy: int = 0
    entries: int = 0
    numeric: bool = False  # holds the table's figures, unlike a column of numbers that are codes


def sort_kinds(tracks: Sequence[RoughColumn], widths: Sequence[float]) -> int:
    """Marks the numeric columns, and returns that of the labels: the widest text before them."""
    figures = [index for index, track in enumerate(tracks) if 2 * track.figures > track.entries]
    texts = [i for i in range(figures[-1] if figures else len(tracks)) if i not in figures]
    label = max(
        (index for index in texts if tracks[index].entries),
        key=lambda index: (2 * tracks[index].wordy > tracks[index].entries, widths[index]),
        default=0,
    )
    for index, track in enumerate(tracks):
        beyond_label = index > label or (index > 0 and 2 * track.amounts > track.entries)
        track.numeric = index in figures and (beyond_label or len(tracks) == 1)
    return label


def _ends_in_amount(chunk: Chunk, edge: float) -> bool:
    """An amount in its place, with a sign before it or, from a line printer, the cell before."""
    last = chunk.words[-1]
    if abs(chunk.x1 - edge) > FLUSH * last.size:
        return False
    return chunk.shape is AMOUNT or (
        is_typed(last) and any(chunk_of(chunk.words[-count:]).shape is AMOUNT for count in (1, 2))
    )


class RoughColumns:
    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.starts: list[float] = []
        self.ends: list[float] = []
        self.tracks: list[RoughColumn] = []
        self.label_end = 0.0
        self.numeric = 0
        self._lines = 0
        for line in lines:
            self.add(line)

    def __len__(self) -> int:
        return len(self.tracks)

    def between(self, x0: float, x1: float) -> range:
        return range(bisect_right(self.ends, x0), bisect_left(self.starts, x1))

    def under(self, chunk: Chunk) -> range:
        return self.between(chunk.x0, chunk.x1)

    def add(self, line: Line) -> None:
        starts, ends, tracks = self.starts, self.ends, self.tracks
        count = len(tracks)
        for chunk in line.chunks:
            first, stop = bisect_right(ends, chunk.x0), bisect_left(starts, chunk.x1)
            if first >= stop:
                starts.insert(first, chunk.x0)
                ends.insert(first, chunk.x1)
                tracks.insert(first, RoughColumn())
            elif stop - first > 1 or (
                tracks[first].amounts and tracks[first].numeric and not chunk.figure
            ):
                continue
            elif chunk.x0 < starts[first]:
                starts[first] = chunk.x0
            if chunk.x1 > ends[first]:
                ends[first] = chunk.x1
            track = tracks[first]
            track.entries += 1
            if chunk.figure:
                track.figures += 1
                track.amounts += chunk.shape is AMOUNT
            else:
                track.wordy += chunk.shape is WORDS
        self._lines += 1
        if self._lines <= SETTLED or count != len(tracks):
            self._sort_kinds()

    def _sort_kinds(self) -> None:
        widths = [end - start for start, end in zip(self.starts, self.ends, strict=True)]
        self.label_end = self.ends[sort_kinds(self.tracks, widths)]
        self.numeric = sum(track.numeric for track in self.tracks)

    def is_usual(self, line: Line) -> bool:
        """Whether the line is a record that teaches nothing new, as most in a long table are."""
        if self._lines < SETTLED or not line.chunks[-1].figure:
            return False
        starts, ends = self.starts, self.ends
        for chunk in line.chunks:
            index = bisect_right(starts, chunk.x0) - 1
            if index < 0 or chunk.x1 > ends[index]:
                return False
        return self.tracks[index].numeric

    def judge(self, line: Line) -> Verdict:
        if not self.numeric:
            return self._judge_text(line)
        starts, ends, tracks = self.starts, self.ends, self.tracks
        figures = new_figures = astray = 0
        for chunk in line.chunks:
            first, stop = bisect_right(ends, chunk.x0), bisect_left(starts, chunk.x1)
            if first + 1 == stop and (chunk.figure or not tracks[first].numeric):
                figures += tracks[first].numeric
            elif first < stop:
                numeric = [track.numeric for track in tracks[first:stop]]
                if chunk.figure and all(numeric):
                    figures += 1
                elif any(numeric):
                    overflows = numeric[-1] and _ends_in_amount(chunk, ends[stop - 1])
                    figures += overflows
                    astray += not overflows
            elif chunk.x0 > self.label_end:
                new_figures += chunk.figure
        if figures >= max(astray, 1) or (new_figures and not astray and len(line.chunks) > 1):
            return Verdict.RECORD
        if figures >= 2 or any(c.shape is AMOUNT and self.is_flush(c) for c in line.chunks[1:]):
            return Verdict.RECORD
        if astray <= 1 and self._is_keyed(line):
            return Verdict.RECORD
        if line.beside_turned or self.over_figures(line):
            return Verdict.HEADING
        return Verdict.CROSSING if astray else Verdict.LABEL

    def _is_keyed(self, line: Line) -> bool:
        """A date or code and then text, each in its place: a record whose figure is missing."""
        key, *others = line.chunks
        first = self.tracks[0]
        coded = key.shape is not WORDS and 2 * first.wordy < first.entries
        coded &= key.figure == (2 * first.figures > first.entries)
        in_place = key.x0 < self.ends[0] < self.label_end and self.is_flush(key)
        return (
            coded and in_place and any(c.x0 < self.label_end and self.is_flush(c) for c in others)
        )

    def _judge_text(self, line: Line) -> Verdict:
        spans = [self.under(chunk) for chunk in line.chunks]
        if any(len(span) > 1 for span in spans):
            return Verdict.CROSSING
        flush = sum(map(self.is_flush, line.chunks))
        return Verdict.RECORD if flush >= 2 and 2 * flush > len(spans) else Verdict.LABEL

    def over_figures(self, line: Line) -> list[Chunk]:
        """The line's words that stand to the right of the labels, and in no column of text."""
        found: list[Chunk] = []
        dates = sum(c.shape is DATE and c.x0 > self.label_end for c in line.chunks)
        names_periods = dates >= max(self.numeric, 2) and not line.has_figure
        for before, chunk in zip([None, *line.chunks], line.chunks, strict=False):
            if chunk.figure or (before is None and chunk.x0 < self.label_end):
                continue
            under = self.under(chunk)
            runs_on = before is not None and chunk.x0 - before.x1 < ALIGNED * line.size
            # In the open, a date or the rest of a label is more likely part of a record.
            is_field = chunk.shape is DATE and not names_periods
            in_open = not under and chunk.x0 > self.label_end and not is_field
            if any(self.tracks[i].numeric for i in under) or (
                in_open and (before in found or not runs_on)
            ):
                found.append(chunk)
        return found

    def is_flush(self, chunk: Chunk) -> bool:
        """Whether the chunk shares an edge or its centre with one track."""
        index = bisect_right(self.ends, chunk.x0)
        if bisect_left(self.starts, chunk.x1) != index + 1:
            return False
        left, right = chunk.x0 - self.starts[index], chunk.x1 - self.ends[index]
        slack = ALIGNED * chunk.words[0].size
        return abs(left) < slack or abs(right) < slack or abs(left + right) < slack

    def fits_exactly(self, line: Line) -> bool:
        figures = [c for c in line.chunks if c.figure and c.x0 > self.starts[0]]
        places = {under[0] for chunk in figures if len(under := self.under(chunk)) == 1}
        if len(places) == len(figures) >= max(3, self.numeric / 2):
            return True
        chunks = figures or line.chunks
        if self.is_flush(line.chunks[0]) or len(line.chunks) > len(chunks):
            # A column may be new, as the first credit after many debits.
            chunks = [c for c in chunks if self.under(c) or c.x0 < self.label_end] or line.chunks[
                :1
            ]
        return 3 * sum(map(self.is_flush, chunks)) > 2 * len(chunks)
