"""Where the user knows better than the reading: kinds of line, corrected cells and the sign-off."""

from crossfoot.overruling.corrections import correct_cells
from crossfoot.overruling.sign_off import signed_off
from crossfoot.overruling.treatments import treat_lines

__all__ = ["correct_cells", "signed_off", "treat_lines"]
