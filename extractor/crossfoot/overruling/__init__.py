"""Where the user knows better than the reading: joins, kinds of line, cells and the sign-off."""

from crossfoot.overruling.corrections import correct_cells
from crossfoot.overruling.joins import join_tables
from crossfoot.overruling.sign_off import signed_off
from crossfoot.overruling.treatments import treat_lines

__all__ = ["correct_cells", "join_tables", "signed_off", "treat_lines"]
