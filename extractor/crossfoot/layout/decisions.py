"""The choices of layout that could go two ways: weighed, recorded, and open to reversal."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from crossfoot.boxes import Boxed, box_around
from crossfoot.model import Box
from crossfoot.values.dates import month_number

CLOSE = 1.0  # a decision with a smaller margin is a close call, which the judge may reverse
NAMING_WORDS = 12

Evidence = Mapping[str, float]  # each reason, with its weight for (+) or against (-) a yes

_LETTERS = re.compile(r"[^\W\d_]+")


class Worded(Protocol):
    @property
    def text(self) -> str: ...


class LayoutQuestion(Struct, frozen=True):
    """A kind of decision, with its two outcomes as a user would say them.

    In each, "{0}", "{1}"... stand for the text of the things that the decision is about.
    """

    kind: str  # stored in recipes, so never to be reworded
    yes: str
    no: str
    retried: bool = True  # whether the judge can tell which outcome is better


class Decision(Struct, frozen=True):
    question: LayoutQuestion
    about: Sequence[Worded | str]
    page: int
    where: Sequence[Boxed]
    evidence: Evidence
    answer: bool

    @property
    def score(self) -> float:
        return sum(self.evidence.values())

    @property
    def margin(self) -> float:
        return abs(self.score)

    @property
    def is_open(self) -> bool:
        """Whether the judge may try the other answer."""
        return self.margin < CLOSE and self.question.retried

    @property
    def is_reversed(self) -> bool:
        return self.answer != (self.score > 0)

    @property
    def box(self) -> Box:
        return box_around(self.where)

    @property
    def key(self) -> str:
        """What `Recipe.reversals` must hold to insist on this answer."""
        return _key(self.question, self.about, answer=self.answer)

    @property
    def reversal(self) -> str:
        """And to have the other."""
        return _key(self.question, self.about, answer=not self.answer)

    def outcome(self, answer: bool) -> str:
        return (self.question.yes if answer else self.question.no).format(*_texts(self.about))

    def reasons(self, answer: bool) -> list[str]:
        """Those that speak for an answer, the weightiest first."""
        ordered = sorted(self.evidence.items(), key=lambda item: -abs(item[1]))
        return [reason for reason, weight in ordered if weight and (weight > 0) == answer]


class Decisions:
    """Those of one run of layout."""

    def __init__(self, reversals: Iterable[str] = ()) -> None:
        self.made: list[Decision] = []
        self._reversals = frozenset(reversals)
        self._kinds = {key.partition("/")[0] for key in self._reversals}

    def decide(
        self,
        question: LayoutQuestion,
        about: Sequence[Worded | str],
        page: int,
        where: Sequence[Boxed],
        evidence: Evidence,
    ) -> bool:
        """Yes if the weights add up to more than nothing, unless a reversal says otherwise.

        A weight of 1 is a fair sign, and one of 3 is nearly proof. The words of `about` name the
        decision, so one reversal settles it on every page and in next month's report.
        """
        answer = sum(evidence.values()) > 0
        answer ^= self._reverses(question, about, answer=answer)
        self.made.append(Decision(question, about, page, where, evidence, answer))
        return answer

    def would_repeat(self, decision: Decision) -> bool:
        """Whether a decision of another run would fall the same way in this one."""
        natural = decision.score > 0
        reverses = self._reverses(decision.question, decision.about, answer=natural)
        return reverses == decision.is_reversed

    def _reverses(
        self, question: LayoutQuestion, about: Sequence[Worded | str], *, answer: bool
    ) -> bool:
        return (
            question.kind in self._kinds
            and _key(question, about, answer=not answer) in self._reversals
        )


def _texts(about: Sequence[Worded | str]) -> list[str]:
    return [thing if isinstance(thing, str) else thing.text for thing in about]


def _key(question: LayoutQuestion, about: Sequence[Worded | str], *, answer: bool) -> str:
    """Figures and months change from report to report, and are left out. The words are kept only
    as a checksum, since a workbook stores the key and may not hold text that the user left out."""
    words = _LETTERS.findall(" ".join(_texts(about)).casefold())
    lasting = " ".join([word for word in words if not month_number(word)][:NAMING_WORDS])
    return f"{question.kind}/{zlib.crc32(lasting.encode()):08x}/{'yes' if answer else 'no'}"
