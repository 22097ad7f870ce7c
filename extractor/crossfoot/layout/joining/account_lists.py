"""An account's deposits, withdrawals, cheques and fees, printed as lists, made one table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, starmap

from msgspec import Struct

from crossfoot.boxes import box_around
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.joining.uniting import Track, tracks_of, united
from crossfoot.layout.tables.part_labels import (
    LIST_NAMES,
    digits_of,
    is_prose,
    lines_above,
    names_a_list,
)
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.chunks import AMOUNT, DATE, WORDS
from crossfoot.layout.text.lines import Line, line_of
from crossfoot.layout.text.wording import is_total
from crossfoot.model import Cell, Row, Table
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning, Role

NAME_REACH = 8  # lines above a list
MOST_LISTS = 40  # of one account
FEW_RECORDS = 3
SUMMARY_LINES = 16
FEWEST_DATED = 0.3  # of the rows with amounts; a date may be printed once a day
PLAIN_AMOUNT = "Amount"  # for a column that one list heads "Deposits" and another "Withdrawals"

OF_ACCOUNT = LayoutQuestion(
    "account", yes='Join "{0}" to the account\'s other lists', no='Keep "{0}" as a table of its own'
)

_NOT_IN_A_LIST = (ColumnMeaning.BALANCE, ColumnMeaning.QUANTITY)
_KEYS = (ColumnMeaning.DATE, ColumnMeaning.CODE)
_ACCOUNT_NUMBER = r"\b(?:{account_label})\b\D{{0,20}}(\d[\d -]{{2,}}\d)"

Found = list[tuple[Chain, Table]]


class DatedList(Struct, eq=False):
    """A table of dates and amounts that has no running balance."""

    chain: Chain
    table: Table
    tracks: list[Track]
    amounts: int  # the column
    records: Counter[tuple[str, str]]  # the digits of each date and amount
    name: Line | None = None


class StatedAccount(Struct):
    """What has been said of an account so far, outside its lists."""

    has_opening: bool = False
    number: str = ""
    amounts: set[str] = set()  # the digits of those in its summary
    lists: list[DatedList] = []


def with_accounts_joined(found: Found, canvases: list[Canvas]) -> Found:
    lists = list(filter(None, starmap(_as_list, found))) if len(found) > 1 else []
    if len(lists) < 2:
        return found
    joined: dict[Part, tuple[Chain, Table] | None] = {}
    for account in _accounts(lists, canvases):
        if not 1 < len(account.lists) <= MOST_LISTS:
            continue
        own = [each for each in account.lists if _belongs(each, account)]
        if len(own) > 1:
            joined |= dict.fromkeys(each.chain[0] for each in own)
            joined[own[0].chain[0]] = _as_one(own)
    return list(filter(None, (joined.get(pair[0][0], pair) for pair in found)))


def states_opening(line: Line) -> bool:
    is_named = any(vocabulary.role(chunk.text) is Role.OPENING for chunk in line.chunks)
    return is_named and not is_prose(line)


def _as_list(chain: Chain, table: Table) -> DatedList | None:
    if any(part.chosen for part in chain) or not table.rows:
        return None
    tracks = tracks_of(table)
    amounts = [index for index, track in enumerate(tracks) if track.shape is AMOUNT]
    meanings = {vocabulary.heading(tracks[index].name) for index in amounts}
    two_sided = {ColumnMeaning.DEBIT, ColumnMeaning.CREDIT} <= meanings
    if not amounts or two_sided or meanings.intersection(_NOT_IN_A_LIST):
        return None
    dates = next((index for index, track in enumerate(tracks) if _holds_dates(track)), None)
    if dates is None:
        return None
    fullest = max(amounts[::-1], key=lambda i: sum(bool(row.cells[i].text) for row in table.rows))
    pairs = [
        (digits_of(row.cells[dates].text), digits_of(row.cells[fullest].text))
        for row in table.rows
        if row.cells[fullest].text
    ]
    records = Counter(pair for pair in pairs if pair[0])
    is_dated = records.total() >= FEWEST_DATED * len(pairs)
    return DatedList(chain, table, tracks, fullest, records) if is_dated else None


def _holds_dates(track: Track) -> bool:
    return track.shape is DATE or vocabulary.heading(track.name) is ColumnMeaning.DATE


def _accounts(lists: list[DatedList], canvases: list[Canvas]) -> Iterator[StatedAccount]:
    """Another account starts at another opening balance, or under another account number. What
    has been printed before, as at the top of each page, says nothing new."""
    order = {canvas: index for index, canvas in enumerate(canvases)}
    account, before = StatedAccount(), None
    seen: set[str] = set()
    for each in lists:
        pages = canvases[order[before.canvas] if before else 0 : order[each.chain[0].canvas] + 1]
        lines = list(_lines_between(before, each.chain[0], pages))
        stated = StatedAccount()
        for index, line in enumerate(lines):
            if states_opening(line):
                summary = lines[index : index + SUMMARY_LINES]
                figures = next((x.text for x in summary if x.has_amount), "")
                stated.has_opening |= figures not in seen
                stated.amounts |= {digits_of(word.text) for x in summary for word in x.words}
                seen.add(figures)
            number = vocabulary.pattern(_ACCOUNT_NUMBER).search(line.text)
            if number and number[0] not in seen:
                stated.number = digits_of(number[1])[-4:]
                seen.add(number[0])
        is_renumbered = bool(account.number) and stated.number not in ("", account.number)
        if stated.has_opening or is_renumbered:
            yield account
            stated.has_opening |= account.has_opening
            account = stated
        account.number = stated.number or account.number
        each.name = _name_of(each, before if lines else None)
        account.lists.append(each)
        before = each.chain[-1]
    yield account


def _lines_between(before: Part | None, after: Part, pages: list[Canvas]) -> Iterator[Line]:
    for canvas in pages:
        top = before.bottom if before and canvas is before.canvas else 0.0
        bottom = after.top if canvas is after.canvas else canvas.page.height
        yield from (line for line in canvas.lines_between(top, bottom) if not is_prose(line))


def _name_of(each: DatedList, before: Part | None) -> Line | None:
    """The nearest heading that says what a list holds: above it, or at the start of its header."""
    first = each.chain[0]
    if first.label:
        return first.label[0]
    above = [line for line in lines_above(first, before)[-NAME_REACH:] if not is_prose(line)]
    starts = [line_of(line.chunks[:1]) for line in above[::-1] if not line.has_amount]
    corner = [line_of(line.chunks[:1]) for line in first.head[:1]]
    corner = [line for line in corner if vocabulary.heading(line.text) not in _KEYS]
    topics = (*LIST_NAMES, "not_posted", "pending")
    named = (x for x in corner + starts if any(vocabulary.says(topic, x.text) for topic in topics))
    return next(named, None) or next(iter(starts), None)


def _belongs(each: DatedList, account: StatedAccount) -> bool:
    name = each.name.text if each.name else ""
    totals = [row for row in each.table.rows if any(is_total(cell.text) for cell in row.cells)]
    labels = [name, each.tracks[each.amounts].name, *(c.text for r in totals[-1:] for c in r.cells)]
    is_named = any(map(names_a_list, labels))
    records = each.records
    sums = {str(sum(int(amount or 0) * n for (_, amount), n in records.items()))}
    sums |= {digits_of(row.cells[each.amounts].text) for row in totals}
    evidence = {
        "most lists are tables of their own": -2.25,
        "an opening balance is stated": 1.0 * account.has_opening,
        "it is named as an account's list": 1.5 * is_named,
        "the summary states its total": 1.5 * bool(sums.intersection(account.amounts) - {"", "0"}),
        "it does not move the balance": -4
        * any(vocabulary.says(topic, name) for topic in ("not_posted", "pending")),
        "its records are in a fuller list": -4
        * any(_repeats(records, other) for other in account.lists if other is not each),
    }
    first = each.chain[0]
    return first.canvas.decide(OF_ACCOUNT, [each.name or first.lines[0]], first.lines[:1], evidence)


def _repeats(records: Counter[tuple[str, str]], other: DatedList) -> bool:
    """Cheques are often listed again. One or two records may be alike by chance, as a deposit and
    its withdrawal are, so they count only against a list that is named as neither."""
    name = other.name.text if other.name else ""
    if (
        sum(vocabulary.says(topic, name) for topic in LIST_NAMES[:2]) == 1
        and records.total() < FEW_RECORDS
    ):
        return False
    theirs = other.records
    return theirs.total() > records.total() and 2 * (records & theirs).total() > records.total()


def _as_one(lists: list[DatedList]) -> tuple[Chain, Table]:
    for each in lists:
        if each.name and each.name.text == each.tracks[0].name:
            each.tracks[0].name = ""
    names = Counter(track.name for each in lists for track in each.tracks)
    for each in lists:
        _give_roles(each, names)
        _open_section(each)
    by_role = sorted((t for each in lists for t in each.tracks if t.role), key=lambda t: t.role)
    for role, same in groupby(by_role, lambda track: track.role):
        tracks = list(same)
        own = [track.name for track in tracks if track.name]
        name = min(own, key=lambda text: (-names[text], len(text)), default="")
        if role == "amount" and len(set(own)) > 1:
            neutral = (x for x in own if vocabulary.heading(x) is ColumnMeaning.AMOUNT)
            name = min(neutral, key=len, default=PLAIN_AMOUNT)
        for track in tracks:
            track.name = name
    table = united([each.table for each in lists], [each.tracks for each in lists])
    return [part for each in lists for part in each.chain], table


def _give_roles(each: DatedList, names: Counter[str]) -> None:
    """Of two dates, the one that more lists have; of several texts, the widest."""
    each.tracks[each.amounts].role = "amount"
    max(filter(_holds_dates, each.tracks), key=lambda track: names[track.name]).role = "date"
    texts = [
        track
        for track in each.tracks
        if track.shape in (WORDS, None) and not track.role and not vocabulary.heading(track.name)
    ]
    if texts:
        max(texts, key=lambda track: track.x1 - track.x0).role = "text"


def _open_section(each: DatedList) -> None:
    first, rows = each.chain[0], each.table.rows
    for row in rows:
        if row.kind == "section" and names_a_list("".join(cell.text for cell in row.cells)):
            row.level = row.level or 1
    if first.label or each.name is None or rows[0].level:
        return
    first.label = [each.name]
    blanks = (Cell() for _ in each.tracks[1:])
    cells = [Cell(vocabulary.without_continued(each.name.text), box_around([each.name])), *blanks]
    rows.insert(0, Row(cells, first.number, "section", bold=True, side=first.canvas.side, level=1))
