"""Every distance that layout judges by, in font sizes."""

# --- along a line --------------------------------------------------------------------------
PLAIN_SPACE = 0.4  # words of one string that are this close always belong together
WIDE_SPACE = 0.5  # words of different strings may stand this far apart
STRETCHED_SPACE = 0.9  # and those of one string, which may be justified, this far
MONOSPACE = 0.6  # the width of a line printer's character
OVERLAP = 0.15  # words that overlap by more are in different cells
HANGING = 1.5  # how far a closing bracket or percent sign stands from its figure
LEADER_START = 1.2  # how far a dot leader starts from its label
LEADER_STEP = 1.5  # and how far apart its dots may be
LONGEST_NIL = 4.0  # a longer run of dots is a leader
SIGN_INSET = 0.7  # how far a currency sign is set in, to leave room for a minus
NIL_INSET = 4.0  # how far left of its column's figures a nil dash may end
MARK_RISE = 0.2  # a footnote mark stands at least this far above the baseline
SMALL_PRINT = 0.85  # and is at most this size

# --- between columns -----------------------------------------------------------------------
FLUSH = 0.2  # edges this close were set to one place
ALIGNED = 1.0  # edges this close look like one column's, in spite of a hanging sign
WIDE_GUTTER = 2.0
INDENT = 0.4
FULL_LINE = 32.0  # a title this long may wrap
PROSE_WIDTH = 11.0  # the narrowest column of running text

# --- between lines -------------------------------------------------------------------------
CHARACTER_HEIGHT = 0.75
LEVEL = 0.1  # baselines this close were set to one height
HALF_LINE = 0.85  # a smaller step means that cells are centred on one another
SAME_STEP = 0.08  # steps that differ by less are equal
CLOSE_STEP = 1.5  # between the lines of one heading
LOOSE_STEP = 1.8  # text does not wrap at a larger step than this
BAR_REACH = 1.1  # from a typed bar to the bar or rule on the next line
BLANK_LINE = 2.0  # a larger step leaves room for another line
HEADING_STEP = 2.6  # the largest step between the lines of a header
FAR = 3.5  # after a larger step, a line must fit the columns exactly
TOO_FAR = 8.0  # and after this one the table has ended
NOTE_OVERHANG = 8.0  # how much taller than a frame a note beside it may be
TITLE_REACH = 12.0
LARGER_PRINT = 1.15  # text this many times the table's size is a title

# --- in points, since rules have no font ---------------------------------------------------
TOUCH = 2.5  # rules this close meet
CELL_SPACING = 5.0  # or this close, where each cell has a box of its own
SAME_PLACE = 3.0  # on different pages
