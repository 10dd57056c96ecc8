"""What marking returns. Feedback is a reason code with arguments; the words are in the templates."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from grader.errors import GraderError
from grader.expr.tree import Node

Status = Literal["correct", "partial", "incorrect", "blank", "review"]
LineStatus = Literal["prose", "valid", "follows", "unread", "wrong"]
SEVERITY: list[LineStatus] = ["prose", "valid", "follows", "unread", "wrong"]  # from least to most
HALF = Fraction(1, 2)
MARKER_ERROR = "marker-error"
UNCHECKED = "unchecked"  # the reason of a line that was not read, and on which the mark does not depend


@dataclass(frozen=True)
class Line:
    """One line of a proof, counted from 1."""

    number: int
    text: str
    status: LineStatus
    reason: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Deduction:
    """One reason why a score is below 1."""

    reason: str
    share: Fraction  # of the full mark
    details: Mapping[str, str] = field(default_factory=dict)
    parts: tuple[int, ...] = ()  # the places of the earlier parts that it is about
    milestones: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()  # each with the fault that this is for


@dataclass(frozen=True)
class Verdict:
    status: Status
    score: Fraction | None  # from 0 to 1; None while it waits for a person
    reason: str | None = None
    read_as: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    position: int | None = None  # where reading stopped, in the typed text
    value: Node | None = None  # what was understood, for follow-through
    mistaken: bool = False  # the reason is a known mistake
    lines: tuple[Line, ...] = ()
    missing: tuple[str, ...] = ()  # a proof's milestones that were not reached
    wrong_kernels: tuple[Node, ...] = ()  # what a proof that was wrongly set up has for the posterior
    fits_variants: tuple[str, ...] = ()  # the codes of those for which that set-up is right
    itemised: tuple[Deduction, ...] = ()  # where the reason alone does not account for the score
    follows_from: tuple[int, ...] = ()  # the places of the earlier parts that it was worked from

    @property
    def deductions(self) -> tuple[Deduction, ...]:
        """They add up to what the score lacks of 1."""
        if self.score is None or self.score == 1:
            return ()
        return self.itemised or (Deduction(self.reason or self.status, 1 - self.score, self.details),)

    @property
    def first_error(self) -> int | None:
        return next((line.number for line in self.lines if line.status == "wrong"), None)


BLANK = Verdict("blank", Fraction(0))


def status_of(score: Fraction) -> Status:
    return "correct" if score == 1 else "partial" if score else "incorrect"


def review(reason: str, read_as: str = "", position: int | None = None, **details: str) -> Verdict:
    return Verdict("review", None, reason, read_as, details, position)


def or_review(mark: Callable[[], Verdict]) -> Verdict:
    """Whatever one answer does to the marker, a person gets that answer and the class is still marked."""
    try:
        return mark()
    except GraderError:
        raise
    except Exception:
        logging.getLogger("grader").exception("The marker failed on an answer, which now waits for a person.")
        return review(MARKER_ERROR)
