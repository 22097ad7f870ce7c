"""Says what was found without quoting the rows, which the user may leave out or delete."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from crossfoot.checks.status import counted
from crossfoot.model import Status
from crossfoot.selection import COLUMN_NOT_CHOSEN, ROW_NOT_CHOSEN, UNPARSEABLE
from crossfoot.sheets.content.sheet_content import CheckLine, Content
from crossfoot.sheets.painting import runs_of

MOST_DIFFERENCES = 20  # of one kind, each on a line of its own
LONGEST_STATUS = 140  # characters
SEE_CHECKS = "See the Checks sheet."
ELSEWHERE = "A column that is not in the Table"
DIFFERS = "The printed figure differs from what the rows add up to."

_LEFT_OUT = (COLUMN_NOT_CHOSEN, ROW_NOT_CHOSEN, UNPARSEABLE)
_QUOTE = re.compile(r'( at)?( ?)".*"')
_PAGE = re.compile(r"^Page \d+: ")
# Page numbers, years and counts say nothing of a row. Any other number may be one of its values.
_NUMBER = re.compile(
    r"""(?P<harmless>\b[Pp]ages?\ \d+(?:(?:,|\ and|\ to|\ of|[:–-])\ ?\d[\d,]*(?![\d.]*\.\d))*
                   | (?<![\w.,/-])(?:\d\d?\ [A-Z][a-z]{2}\ )?(?:19|20)\d\d(?![.,/-]?\d)
                   | (?<![\w.,])\d[\d,]*(?=\ (?!(?:but|and|at|to|in|is|as|or|for)\b)[a-z]))
        | (?<!\w)[-−(]?\d(?:[\d.,/:'-]*\d)?\)?""",
    re.VERBOSE,
)


def unquoted(text: str, headings: re.Pattern[str] | None = None) -> str:
    """One of our own sentences, without the labels and figures that it cites, but for headings."""
    text = _without_labels(text)
    spans = [range(*found.span()) for found in headings.finditer(text)] if headings else []

    def masked(number: re.Match[str]) -> str:
        kept = number["harmless"] or any(number.start() in span for span in spans)
        return number[0] if kept else "…"

    return _NUMBER.sub(masked, text)


def status_line(verdict: str, status: Status) -> str:
    """The verdict's sentences that cite nothing from the rows, as far as they fit a line."""
    sentences = re.split(r"(?<=\.) ", _QUOTE.sub(' ""', verdict))
    kept = [one for one in sentences if unquoted(one) == one and len(one) <= LONGEST_STATUS]
    if kept == sentences:
        return verdict
    if status == "differs":
        count = sentences[:1] if sentences[0] in kept else []
        return " ".join([*count, "A printed figure differs.", SEE_CHECKS])
    unsaid = status == "unchecked" and not any("checked" in one for one in kept)
    return " ".join([*kept, *["Not fully checked."] * unsaid, SEE_CHECKS])


def summarised(findings: Sequence[CheckLine], content: Content) -> list[CheckLine]:
    """One line for the findings of each kind. Only a difference keeps its figures."""
    dropped = [one for one in findings if one.result == "Dropped"]
    partial = any(one.subject.lower() in _LEFT_OUT for one in dropped)
    names = {one.detail for one in dropped if one.subject.lower() == COLUMN_NOT_CHOSEN}
    named, shown = _any_of(names), _any_of(field.printed for field in content.fields)
    records = {(line.report, line.row) for line in content.lines if line.kind == "data"}

    def discreet(one: CheckLine) -> CheckLine:
        if one.result == "Dropped":
            return one
        detail = _PAGE.sub("", one.detail)
        elsewhere = named.search(one.subject) or named.search(detail)
        if one.result not in ("Differs", "Accepted"):
            # A finding on one cell, but for a check, opens with that cell's text.
            of_cell = one.row is not None and detail == one.detail
            detail = named.sub(
                "…", unquoted(detail.rpartition(": ")[2] if of_cell else detail, shown)
            )
        elif partial and (elsewhere or None in (one.row, one.field)):
            detail = DIFFERS
        elif (one.report, one.row) in records:
            detail = _without_labels(detail)
        subject = ELSEWHERE if named.search(one.subject) and one.field is None else one.subject
        return replace(one, subject=subject, detail=detail[:1].upper() + detail[1:])

    kinds: dict[tuple[int, str, str], list[CheckLine]] = defaultdict(list)
    for one in map(discreet, findings):
        kinds[one.report, one.result, one.subject].append(one)
    return [line for alike in kinds.values() for line in _lines_for(alike)]


def of_deleted_column(finding: CheckLine) -> CheckLine:
    detail = DIFFERS if finding.result in ("Differs", "Accepted") else finding.detail
    return replace(finding, subject=ELSEWHERE, detail=detail)


def page_ranges(pages: Sequence[int]) -> str:
    ranges = (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs_of(pages))
    return f"{'page' if len(pages) == 1 else 'pages'} {', '.join(ranges)}"


def _lines_for(alike: list[CheckLine]) -> Iterator[CheckLine]:
    if alike[0].result in ("Differs", "Accepted"):
        yield from alike[:MOST_DIFFERENCES]
        alike = [replace(one, detail=DIFFERS) for one in alike[MOST_DIFFERENCES:]]
        if not alike:
            return
    first, count = alike[0], len(alike)
    pages = sorted({one.page for one in alike if one.page})
    where = f", on {page_ranges(pages)}" if pages else ""
    if first.subject.lower() == COLUMN_NOT_CHOSEN:
        detail = f"{counted(len({one.detail for one in alike}), 'column')}."
    elif first.result in ("Dropped", "Not in the Table"):
        detail = f"{counted(count, 'line')}{where}."
    elif first.result == "Ties" and (count > 1 or "…" in first.detail or first.row is not None):
        rounded = sum("rounding" in one.detail for one in alike)
        within = f" ({rounded:,} within rounding)" if rounded else ""
        figures = counted(count, "printed figure") if first.page else "Each row"
        detail = f"{figures} recomputed and found right{within}{where}."
    elif first.result == "Note" and (first.row is not None or "…" in first.detail):
        detail = "Read it against the PDF."
    else:
        detail = first.detail + (f" And {count - 1:,} more like it{where}." if count > 1 else "")
        detail += " Edit import shows this in full." if "…" in detail else ""
    yield replace(first, detail=detail)


def _any_of(names: Iterable[str | None]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.compile("|".join(rf"(?<!\w){re.escape(n)}(?!\w)" for n in longest_first) or "(?!)")


def _without_labels(text: str) -> str:
    """The link beside a finding leads to its row, so "at" that row can go unsaid."""
    return _QUOTE.sub(lambda quote: "" if quote[1] else f"{quote[2]}this row", text)
