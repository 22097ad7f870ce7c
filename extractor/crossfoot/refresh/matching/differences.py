"""Signs that a report is not the next of the same series, although its columns fit."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from crossfoot.choices import fold
from crossfoot.model import Page, Table
from crossfoot.sheets.content import report_facts
from crossfoot.sheets.content.arranging import currencies, first_labels
from crossfoot.sheets.content.margins import period_text
from crossfoot.sheets.store.hidden_sheet import Import, Report, Source
from crossfoot.values import vocabulary
from crossfoot.values.heading_periods import wording_of

SHARED_LABELS = 0.25  # the least share of a statement's lines that comes again
FEWEST_ACCOUNT_DIGITS = 3

_AMOUNT = re.compile(r"\d[.,]\d\d(?![\d./])")


def differences(
    target: Import, table: Table, columns: Mapping[str, int], printed_above: frozenset[str]
) -> Iterator[str]:
    """`columns` holds each heading's column. A title or units that are still among the words
    printed above the table are the same, whichever line was taken for them this time."""
    if other := other_account(target.reports, report_facts.stated(table)):
        yield other
    if not same_title(target.title, table.title) and not _words(target.title) <= printed_above:
        yield f'its title is "{table.title}", not "{target.title}"'
    elif _shared_labels(target, table) < SHARED_LABELS:
        yield "hardly any of its lines are the same"
    is_unread = not table.units and _words(target.units) and _words(target.units) <= printed_above
    if _units(target.units) != _units(table.units) and not is_unread:
        old, new = (
            f'"{units}"' if units else "not stated" for units in (target.units, table.units)
        )
        yield f"its units are {new}, and they were {old}"
    yield from _other_currency(target, table, columns)


def out_of_step(target: Import, table: Table, source: Source) -> Iterator[str]:
    """What is worth saying of a report that replaces the last, and is no reason to stop."""
    last, period = target.reports[-1], report_facts.period_of(table, source.name)
    if target.sample or source.digest == last.source.digest:
        return
    if period and last.period and period[1] < last.period[1]:
        yield (
            f"{source.name} is for an earlier period ({period_text(period)}) than "
            f"{last.source.name} ({period_text(last.period)})."
        )
    elif table.opening not in (None, last.opening, last.closing) and last.closing is not None:
        yield (
            f"{source.name} opens at {table.opening:,}, "
            f"but {last.source.name} closes at {last.closing:,}."
        )


def other_account(reports: Sequence[Report], stated: Mapping[str, str]) -> str:
    """A sentence, if the reports name their accounts and this is none of them."""
    known = [report.stated for report in reports if "account" in report.stated]
    if not known or any(same_account(before, stated) for before in known):
        return ""
    return f"it is for account {stated['account']}, not {known[-1]['account']}"


def same_account(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """Numbers agree if the digits that both show do: "XXXX 6426" is "1234 5678 6426"."""
    old, new = (_shown_digits(fields.get("account", "")) for fields in (one, other))
    shown = min(len(old), len(new))
    return shown < FEWEST_ACCOUNT_DIGITS or old[-shown:] == new[-shown:]


def same_title(one: str | None, other: str | None) -> bool:
    """But for the period, a serial number, and words that only one has, such as "Draft"."""
    return _words(one) <= _words(other) or _words(other) <= _words(one)


def words_above(table: Table, page: Page, others: Sequence[Table]) -> frozenset[str]:
    """Those of its header and of the lines over it, up to the table before. A line with an amount
    is no title: "Deposits 0.00" in a summary does not make the withdrawals a list of deposits."""
    box = table.areas[0].box
    areas = (area for other in others for area in other.areas if area.page == page.number)
    ceiling = max((area.box.bottom for area in areas if area.box.bottom <= box.top), default=0)
    lines = defaultdict(list)
    for word in page.words:
        if ceiling <= word.top < box.top:
            lines[round(word.bottom)].append(word.text)
    texts = [*map(" ".join, lines.values()), *(column.name for column in table.columns)]
    return frozenset(
        vocabulary.plain(" ".join(text for text in texts if not _AMOUNT.search(text))).split()
    )


def _shared_labels(target: Import, table: Table) -> float:
    if not target.labels:
        return 1
    return len(set(target.labels) & set(first_labels(table, None))) / len(set(target.labels))


def _other_currency(target: Import, table: Table, columns: Mapping[str, int]) -> Iterator[str]:
    for field in target.fields:
        if field.currency and field.heading in columns:
            now = currencies(table, columns[field.heading])
            if now and now.isdisjoint(field.currency.split()):
                yield f'"{field.heading}" is in {" and ".join(sorted(now))}, not {field.currency}'
                return
    old = target.reports[-1].stated.get("currency")
    new = report_facts.stated(table).get("currency")
    if old and new and fold(old) != fold(new):
        yield f"its currency is {new}, not {old}"


def _shown_digits(account: str) -> str:
    return re.sub(r"\D", "", re.split(r"[Xx*•#…]{2,}|\.{3,}|…", account)[-1])


def _words(title: str | None) -> set[str]:
    """Those that are not about its period: "Six months" follows "Three months"."""
    wording = wording_of(title or "")
    passing = vocabulary.phrases("period_length") if wording.grain else ()
    return {word for word in wording.words if word.isalpha()}.difference(passing)


def _units(units: str | None) -> str:
    return "".join(letter for letter in fold(units or "") if letter not in "().,'’")
