"""Row kinds, totals, balances and completeness."""

from crossfoot.checks.status import restate
from crossfoot.checks.table import check_table

__all__ = ["check_table", "restate"]
