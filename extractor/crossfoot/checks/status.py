"""A table's status, and the one sentence that tells it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from crossfoot.model import Check, Table


def restate(table: Table, complete: bool = True) -> None:
    """Set the status and verdict from the checks. `complete` is false if rows were left out."""
    failed = [check for check in table.checks if not check.passed and check.kind != "note"]
    differences = [check for check in failed if check.differs]
    if differences:
        table.status = "differs"
        more = len(differences) - 1
        table.verdict = differences[0].detail
        if more:
            table.verdict += (
                f" {counted(more, 'more figure')} {'differ' if more > 1 else 'differs'}."
            )
        return
    proofs = _proofs([check for check in table.checks if check.passed])
    table.status = "tied" if proofs and complete and not failed else "unchecked"
    if table.status == "tied":
        outcome = f"Ties to {proofs}."
    elif not complete:
        outcome = "Not checked, because rows were left out."
    elif failed:
        outcome = f"Not fully checked. {failed[0].detail}"
        if proofs:
            outcome = f"Agrees with {proofs}, but is not fully checked. {failed[0].detail}"
    else:
        outcome = "Not checked: the PDF prints no totals for them."
    records = sum(row.kind == "data" for row in table.rows)
    table.verdict = f"{counted(records, 'row')}. {outcome}{_left_out(table)}"


def _left_out(table: Table) -> str:
    """What the PDF shows as part of the table, and the user would otherwise look for."""
    said = [check.detail for check in table.checks if check.name == "Repeated pages"]
    if struck := sum(line.reason == "struck out" for line in table.dropped):
        said.append(f"Struck-out text was left out in {counted(struck, 'place')}.")
    return "".join(f" {sentence}" for sentence in said)


def is_proof(check: Check) -> bool:
    return check.passed and check.kind in ("total", "balance")


def gathered(checks: Iterable[Check]) -> list[Check]:
    """The first gap or failed note of each kind stands for the rest, and says how many they are."""
    kept: list[Check] = []
    first: dict[tuple[str, str, int | None], Check] = {}
    more: Counter[tuple[str, str, int | None]] = Counter()
    for check in checks:
        if not (check.passed or check.differs):
            key: tuple[str, str, int | None]
            key = check.name, check.kind, check.place.column if check.kind == "note" else None
            if first.setdefault(key, check) is not check:
                more[key] += first[key].detail != check.detail
                continue
        kept.append(check)
    for key, count in (+more).items():
        first[key].detail += f" There {'are' if count > 1 else 'is'} {count:,} more like it."
    return kept


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _proofs(passed: list[Check]) -> str:
    totals = sum(check.kind == "total" for check in passed)
    proofs = [counted(totals, "printed total")] if totals else []
    if any(check.kind == "balance" for check in passed):
        proofs.append("the printed balances")
    return " and ".join(proofs)
