"""For each student and column: what the LMS should hold, beside what it was sent."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from grader.course.online.class_list import Member
from grader.course.online.lti.records import NOTHING, Account, Context, Delivery, deliveries_to
from grader.lms.lti.client import Score
from grader.services.online.classroom import Classroom, Offer
from grader.services.online.lti.matching import Match
from grader.services.online.lti.totals import Total, Totals, Why

_EMPTY = Score(None, 1)


class State(StrEnum):
    SENT = "sent"
    GOING = "going"
    FAILED = "failed"
    WAITING = "waiting"
    NO_GRADE = "no grade"


@dataclass(frozen=True)
class Cell:
    member: Member | None  # None for an account that was sent a grade, and is no student's any more
    total: Total
    account: Account | None = None
    column: str = ""
    delivery: Delivery = field(default_factory=Delivery)

    @cached_property
    def digest(self) -> str:
        score = self.total.score
        if score is None or score.points is None:
            return NOTHING
        return hashlib.sha256(ascii([score.points, score.out_of, score.comment]).encode()).hexdigest()

    @property
    def is_to_send(self) -> bool:
        """So a cell is emptied only if the tool has filled it."""
        return bool(self.column) and self.total.score is not None and self.digest != self.delivery.holds

    @property
    def has_failed(self) -> bool:
        return self.is_to_send and self.delivery.trying == self.digest and self.delivery.tries > 0

    @property
    def state(self) -> State:
        if self.is_to_send:
            return State.FAILED if self.has_failed else State.GOING
        if self.total.why in (Why.EXCUSED, Why.NO_WORK, Why.NO_POINTS):
            return State.NO_GRADE
        return State.WAITING if self.total.why else State.SENT

    def is_due(self, now: float) -> bool:
        return self.is_to_send and not (self.has_failed and now < self.delivery.retry_at)


def _holds_another_grade(room: Classroom, name: str, match: Match, delivery: Delivery) -> bool:
    """One for another assignment, or for a student whose account this is not. A mere doubt takes nothing away."""
    if delivery.holds == NOTHING:
        return False
    if delivery.assignment != name:
        return True
    return room.members.find(delivery.student) is not match.member if match.member else not match.account.as_a_student


def _in_a_column(
    room: Classroom, name: str, column: str, found: list[Match], wanted: dict[Member, Total]
) -> Iterator[Cell]:
    sent = deliveries_to(column).all(room.course)
    for match in found:
        delivery = sent.get(match.account.id) or Delivery()
        member = match.member if match.member and name in match.member.sheets else None
        total = wanted[member] if member else Total()
        if total.score is None and _holds_another_grade(room, name, match, delivery):
            total = Total(_EMPTY, total.why)
        if member or total.score:
            yield Cell(member, total, match.account, column, delivery)


def cells_of(
    room: Classroom, offer: Offer, totals: Totals | None, contexts: dict[str, Context], found: dict[str, Match]
) -> list[Cell]:
    """Every student of the assignment has at least one. `contexts` are the approved ones."""
    before = Total(why=Why.WORKING if offer.standing().log.released else Why.NOT_RELEASED)
    known = totals.by_student if totals else {}
    wanted = {one: known.get(one.sheets[offer.name].id, before) for one in room.members if offer.name in one.sheets}
    cells: list[Cell] = []
    for key, context in contexts.items():
        inside = [match for match in found.values() if key in match.account.contexts]
        for column in (url for url, name in context.columns.items() if name == offer.name):
            cells += _in_a_column(room, offer.name, column, inside, wanted)
    placed = {cell.member for cell in cells}
    known_there = {match.member for match in found.values() if match.account.contexts & contexts.keys()}
    for member in (one for one in wanted if one not in placed):
        cells.append(Cell(member, Total(why=Why.NO_COLUMN if member in known_there else Why.NO_ACCOUNT)))
    return cells
