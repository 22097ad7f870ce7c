"""What each sign counts towards joining two lines in one row. Above nothing in all, they join."""

from __future__ import annotations

from enum import Enum


class Sign(Enum):
    """The reason as `explain` gives it, its weight in a statement, and its weight in a listing.

    In a listing a line without figures is mostly more of a record, and in a statement a section.
    The weights for statements come from a logistic regression on tables with known rows, rounded,
    and set by reasoning where those had few cases.
    """

    def __init__(self, reason: str, in_statement: float, in_listing: float) -> None:
        self.reason = reason
        self.weights = in_statement, in_listing

    KNOWN = "it is known to be more of the record", 100.0, 100.0
    SECTION = "one of them is a section", -100.0, -100.0
    RULED_APART = "a rule parts them", -100.0, -100.0
    NEXT_LABEL = "labels stand above their figures in this table", -100.0, -100.0
    USUAL = "that is usual in such a table", -1.5, 1.0
    KEYED = "the key column says where records start", 8.0, 8.0
    TAGGED_TOGETHER = "the PDF tags them as one row", 3.5, 3.5
    TAGGED_APART = "the PDF tags them as two rows", 0.0, -0.5
    LEVEL = "they stand level, or in one ruled cell", 11.5, 11.5
    RULED_TOGETHER = "rows are ruled, and no rule parts them", 3.75, 3.5
    BLANK_LINE = "there is room for a line between them", -3.75, -3.5
    SQUEEZED = "they stand closer than rows do", 2.5, 2.0
    SPACED = "they stand farther apart than rows do", -1.5, -2.0
    CLOSER = "they stand closer than the lines around", 2.0, 2.0
    WIDER = "they stand farther apart than the lines around", -1.0, -1.0
    USUAL_END = "rows end here, by the way that this table wraps", -1.75, -2.5
    SMALLER = "the lower is in smaller type", 3.5, 3.5
    LARGER = "the lower is in larger type", -3.5, -3.5
    LIGHTER = "the lower is in lighter type", -0.5, -0.5
    OTHER_WEIGHT = "only one is bold", -3.75, -3.5
    OPENS_IN_OTHER_WEIGHT = "only one starts in bold", -1.0, 0.0
    FINISHES_VALUE = "the lower finishes a date or figure", 5.5, 5.5
    OWN_KEY = "the lower has a date or code of its own", -4.5, -4.5
    KEY_WITHOUT_FIGURES = "the upper has a date or code, and no figures yet", 3.5, 3.5
    AFTER_KEY = "figures belong to the last date or code before them", 3.5, 3.5
    LABEL_AMONG_KEYS = "a label wraps in the column of dates or codes", 2.0, 2.0
    WORDS_AMONG_KEYS = "words start where the dates or codes do", -4.5, -4.5
    INTRODUCES_RECORDS = "the lower introduces records", -4.5, -4.5
    TEXT_ENDS_OPEN = "the upper text ends open", 1.75, 1.75
    TEXT_STARTS_SMALL = "the lower text starts small", 1.25, 1.25
    TEXT_AFTER_TOTAL = "the upper is a total", -2.0, -2.0
    LABELS_FIGURES = "the upper has the label of the lower's figures", 2.0, 0.0
    OTHER_COLUMN = "the lower has text in another column", 2.0, 0.0
    COLON = "a label ends in a colon", -4.75, -3.5
    ENDS_OPEN = "the upper label ends open", 4.0, 3.5
    STARTS_SMALL = "the lower label starts small", 3.75, 2.5
    OPENS_BRACKET = "the lower label opens a remark", 3.0, 0.0
    CAPITAL_START = "the lower starts with a capital, as only labels do here", -2.5, 0.0
    LABEL_ELSEWHERE = "the lower is a whole label elsewhere", -1.5, 0.0
    CLOSED_BY_BRACKET = "the upper label ends with a remark", -1.5, 0.0
    UNDER_FIGURES = "the upper has its figures, and nothing reads on", -0.5, 0.0
    CAPITALS = "only the upper is in capitals", -2.5, -2.0
    FULL = "the next word would not have fitted", 0.5, 0.5
    FULL_AND_CRAMPED = "the next word would not have fitted before the figures", 2.25, 1.5
    ROOM_LEFT = "the next word would have fitted", -1.25, -2.0
    OUTDENTED = "the lower starts farther left", -2.5, -2.0
    INDENTED = "the lower is indented", 1.0, 0.0
    INDENTED_UNDER_SHORT = "the lower is indented under a short label", -0.5, -1.0
    HEADS_RECORDS = "the lower starts where records do, unlike the upper", -1.25, -1.0
    SHORT_AND_HEADS_RECORDS = "a short label stands over records", -1.25, -1.0
    FIRST_OF_SEVERAL = "the next record is indented alike", -0.75, 0.0
    OF_WHICH = "the lower is a part of the upper", -2.0, -2.0
    NO_FIGURES = "neither has figures, and nothing reads on", -1.0, 0.0
    OWN_TOTAL = "the lower is a total", -2.0, 0.0
    AFTER_TOTAL = "the upper is a total, and nothing reads on", -2.5, -2.0
    AMONG_ITEMS = "plain text follows a numbered item", 4.0, 4.0
    LETTERED = "the upper is lettered or numbered, and the lower is not", -2.5, -1.0
