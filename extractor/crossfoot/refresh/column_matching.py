"""Holds a new report against an import: which column is which, and what should stop a refresh."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from enum import Enum, auto

from msgspec import Struct

from crossfoot.choices import fold, listed
from crossfoot.model import Table
from crossfoot.sheets.content.arranging import currencies, first_labels, printed_names
from crossfoot.sheets.content.sheet_content import Field
from crossfoot.sheets.content.undated import lasting_words, undated
from crossfoot.sheets.store.hidden_sheet import Import, Source
from crossfoot.values import vocabulary

LIKELY_RENAMED = 0.5  # the likeness from which a mapping is suggested
SHARED_LABELS = 0.25  # the least share of a statement's lines that comes again


class Consent(Enum):
    COLUMNS = auto()  # which of the report's columns stands for one that is missing
    DIFFERENCES = auto()  # another title, units or currency
    UNTIED = auto()  # the Table ties and the report does not; a script learns it from the status


class Proposal(Struct):
    target: Import
    table: Table
    source: Source
    headings: list[str]  # the new report's
    mapping: dict[str, str | None]  # from each of the target's; a guess for those in `missing`
    missing: list[str]
    faults: list[str]  # what the user must see, and agree to, before the refresh goes on

    @property
    def added(self) -> list[str]:
        return [heading for heading in self.headings if heading not in self.mapping.values()]

    @property
    def problem(self) -> str:
        if not self.faults:
            return ""
        return f"{misfit_opening(self.source, self.target)}: {'; '.join(self.faults)}."

    @property
    def misfit(self) -> tuple[int, int]:
        """Smallest for the report, or the table in it, that fits the import best."""
        return len(self.missing), len(self.faults)

    def questions(self) -> list[Consent]:
        """What the user must agree to before the refresh goes on."""
        stops_tying = self.target.status == "tied" != self.table.status and not self.target.sample
        needed = {
            Consent.COLUMNS: bool(self.missing),
            Consent.DIFFERENCES: len(self.faults) > bool(self.missing),
            Consent.UNTIED: stops_tying,
        }
        return [consent for consent in Consent if needed[consent]]


def misfit_opening(source: Source, target: Import) -> str:
    return f'{source.name} does not fit "{target.name}"'


def compare(target: Import, table: Table, source: Source) -> Proposal:
    names = printed_names(table)
    fields = [field for field in target.fields if field.role == "printed"]
    wanted = {field.heading: field.printed for field in fields if field.printed}
    mapping: dict[str, str | None] = dict.fromkeys(target.headings)
    mapping |= _sure_matches(wanted, names)
    # A column that an earlier report lacked may come back.
    absent = {field.heading: field.heading for field in fields if not field.printed}
    mapping |= _sure_matches(absent, [name for name in names if name not in mapping.values()])
    missing = [heading for heading in wanted if mapping[heading] is None]
    spare = [name for name in names if name not in mapping.values()]
    faults = []
    if missing:
        lacking = listed([wanted[heading] for heading in missing])
        instead = f", and has {listed(spare)} instead" if spare else ""
        faults.append(f"it has no column{'s' * (len(missing) > 1)} {lacking}{instead}")
    if not target.sample:
        faults += _differences(target, table, dict(mapping), names)
    mapping |= _guesses([field for field in fields if field.heading in missing], table, spare)
    return Proposal(target, table, source, names, mapping, missing, faults)


def same_title(one: str | None, other: str | None) -> bool:
    """But for the period, a serial number, and words that only one has, such as "Draft"."""
    words, others = ({w for w in lasting_words(t or "") if w.isalpha()} for t in (one, other))
    return words <= others or others <= words


def shared_labels(target: Import, table: Table) -> float:
    if not target.labels:
        return 1
    return len(set(target.labels) & set(first_labels(table, None))) / len(set(target.labels))


def _sure_matches(wanted: dict[str, str], names: Sequence[str]) -> dict[str, str]:
    """From a sheet's heading to the report's, given the name that the report had for it."""
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for heading, name in wanted.items():
        groups[_lasting(name)][0].append(heading)
    for name in names:
        groups[_lasting(name)][1].append(name)
    found: dict[str, str] = {}
    for headings, candidates in groups.values():
        old, new = [fold(wanted[heading]) for heading in headings], list(map(fold, candidates))
        if len(old) == len(new) and (old == new or set(old) != set(new)):
            # When "2023, 2022" becomes "2024, 2023", this year's column stays this year's.
            found.update(zip(headings, candidates, strict=True))
        else:
            by_name = dict(zip(new, candidates, strict=True))
            pairs = zip(headings, old, strict=True)
            found |= {heading: by_name.pop(name) for heading, name in pairs if name in by_name}
    for heading in (heading for heading in wanted if heading not in found):
        spare = (name for name in names if name not in found.values())
        if qualified := next((name for name in spare if _qualifies(wanted[heading], name)), None):
            found[heading] = qualified
    return found


def _qualifies(old: str, new: str) -> bool:
    """A heading that names its period may also gain or lose a word: "June - prelim"."""
    dated = undated(old) != old and undated(new) != new
    words, others = lasting_words(old), lasting_words(new)
    return dated and bool(words & others) and len(words ^ others) == 1


def _lasting(name: str) -> Hashable:
    return undated(name) != name, fold(undated(name)).strip(".:")


def _guesses(fields: Sequence[Field], table: Table, spare: Sequence[str]) -> dict[str, str]:
    types = dict(zip(printed_names(table), (column.type for column in table.columns), strict=True))
    scores = []
    for field in fields:
        fitting = [name for name in spare if field.type in (None, types[name])]
        alone = len(fitting) == 1 and sum(other.type == field.type for other in fields) == 1
        for name in fitting:
            old = field.printed or field.heading
            meaning, (short, long) = (
                vocabulary.heading(old),
                sorted(map(fold, (old, name)), key=len),
            )
            same_meaning = meaning is not None and meaning == vocabulary.heading(name)
            # Spelling tells "Days past due 1 - 30" from "31 - 60", but not two kinds of date.
            likeness = 0.0 if same_meaning else SequenceMatcher(None, short, long).ratio()
            scores.append(
                (likeness + same_meaning + (short in long) / 2 + alone, field.heading, name)
            )
    found: dict[str, str] = {}
    for score, heading, name in sorted(scores, key=lambda entry: -entry[0]):  # leftmost first
        if score >= LIKELY_RENAMED and heading not in found and name not in found.values():
            found[heading] = name
    return found


def _differences(
    target: Import, table: Table, mapping: dict[str, str | None], names: list[str]
) -> Iterator[str]:
    if not same_title(target.title, table.title):
        yield f'its title is "{table.title}", not "{target.title}"'
    elif shared_labels(target, table) < SHARED_LABELS:
        yield "hardly any of its lines are the same"
    if _units(target.units) != _units(table.units):
        old, new = (
            f'"{units}"' if units else "not stated" for units in (target.units, table.units)
        )
        yield f"its units are {new}, and they were {old}"
    for field in target.fields:
        if field.currency and (name := mapping.get(field.heading)):
            now = currencies(table, names.index(name))
            if now and now.isdisjoint(field.currency.split()):
                yield f'"{name}" is in {" and ".join(sorted(now))}, not {field.currency}'
                break


def _units(units: str | None) -> str:
    return "".join(letter for letter in fold(units or "") if letter not in "().,'’")
