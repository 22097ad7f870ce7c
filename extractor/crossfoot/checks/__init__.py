"""Row kinds, totals, balances and completeness."""

from crossfoot.checks.all_checks import check_tables
from crossfoot.checks.status import restate

__all__ = ["check_tables", "restate"]
