"""A table's status, and the one sentence that tells it."""

from __future__ import annotations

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
    else:
        outcome = "Not checked: the PDF prints no totals for them."
    records = sum(row.kind == "data" for row in table.rows)
    table.verdict = f"{counted(records, 'row')}. {outcome}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _proofs(passed: list[Check]) -> str:
    totals = sum(check.kind == "total" for check in passed)
    proofs = [counted(totals, "printed total")] if totals else []
    if any(check.kind == "balance" for check in passed):
        proofs.append("the printed balances")
    return " and ".join(proofs)
