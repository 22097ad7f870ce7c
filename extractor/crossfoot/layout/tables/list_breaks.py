"""An account's lists that have run into the summary, or into one another."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from crossfoot.layout.tables.part_labels import LABEL_WORDS, is_title, names_a_list
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import RoughColumns
from crossfoot.layout.text.chunks import DATE, WORDS
from crossfoot.layout.text.lines import Line
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning


def cut_at_lists(part: Part) -> list[Part]:
    """The part, cut at each list's name under which the records are of another form.

    The names are left between the pieces, as if each list had been found by itself.
    """
    body = part.body
    names = [
        i for i, line in enumerate(body[:-1]) if len(line.chunks) == 1 and _is_name(line, part)
    ]
    cuts = [index for index in names if _starts_afresh(part, index)]
    if not cuts:
        return [part]
    pieces = []
    for start, stop in pairwise([-1, *cuts, len(body)]):
        lines = body[start + 1 : stop]
        head = part.head if start < 0 else list(filter(_is_header, lines[:1]))
        records = sorted((x for x in lines if x.has_amount), key=lambda line: -len(line.chunks))
        if not records:
            return [part]
        pieces.append(
            replace(
                part,
                head=head,
                body=[line for line in lines if line not in head],
                tracks=RoughColumns(records),
                lead=part.lead if start < 0 else [],
                tail=part.tail if stop == len(body) else [],
            )
        )
    return pieces


def _is_name(line: Line, part: Part) -> bool:
    stands_out = line.bold or is_title(line, part) or line.text.isupper()
    is_phrase = not line.has_figure and len(line.words) <= LABEL_WORDS
    return stands_out and is_phrase and line.x0 < part.tracks.ends[0] and names_a_list(line.text)


def _starts_afresh(part: Part, index: int) -> bool:
    """A header follows; or dated records do, and are pending, or come after a summary, or have
    descriptions where those before are cheques that have none."""
    name, record = part.body[index : index + 2]
    before = [line for line in part.body[:index] if line.has_amount]
    if not before or not _is_dated(record):
        return bool(before) and _is_header(record)
    dated = list(filter(_is_dated, before))
    if not dated:
        return not any(map(_is_header, part.head)) and len(before) > 1
    is_pending = vocabulary.says("pending", name.text)
    return is_pending or (_is_described(record) and not any(map(_is_described, dated[-2:])))


def _is_header(line: Line) -> bool:
    meanings = {vocabulary.heading(chunk.text) for chunk in line.chunks}
    return len(line.chunks) > 1 and not line.has_figure and ColumnMeaning.DATE in meanings


def _is_dated(line: Line) -> bool:
    return line.has_amount and any(chunk.shape is DATE for chunk in line.chunks)


def _is_described(line: Line) -> bool:
    return any(chunk.shape is WORDS for chunk in line.chunks)
