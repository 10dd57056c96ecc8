"""What a term is made of: things that were scored, and each person's score on each."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from fractions import Fraction

from grader.course.students import Student


class State(Enum):
    MARKED = auto()
    MISSING = auto()  # it counts as 0
    IN_REVIEW = auto()
    UNCLEAR = auto()  # an outside score that is blank or odd
    EXCUSED = auto()
    NOT_ON_ROSTER = auto()
    NOT_DUE = auto()  # and nothing is in yet
    NOT_ISSUED = auto()
    NO_SCORES = auto()  # for anyone, so far


@dataclass(frozen=True, eq=False)
class Scored:
    """An assignment, or a column of outside scores."""

    name: str
    title: str = ""
    out_of: Fraction = Fraction(0)
    due: datetime | None = None
    is_outside: bool = False


@dataclass(frozen=True)
class Score:
    state: State
    points: Fraction = Fraction(0)
    out_of: Fraction = Fraction(0)
    pending: int = 0  # things that a person must settle first
    is_held: bool = False  # work that may be this student's is held
    has_a_draft: bool = False  # what is held is their own online draft
    is_open: bool = False  # it is marked, but the student may still hand in more
    may_be_unclaimed: bool = False  # it is missing, while work is held whose owner nobody knows
    yet_to_enter: tuple[str, ...] = ()  # the items of a paper exam that have no mark, and so count as 0 for now
    remark: str = ""  # on an unclear cell

    @property
    def counts(self) -> bool:
        return self.state in (State.MARKED, State.MISSING, State.IN_REVIEW, State.UNCLEAR) and self.out_of > 0

    @property
    def is_still_to_come(self) -> bool:
        is_awaited = self.state in (State.NOT_DUE, State.NOT_ISSUED, State.NO_SCORES)
        return is_awaited or self.is_open or self.may_be_unclaimed or bool(self.yet_to_enter)


@dataclass(eq=False)
class Person:
    student: Student  # as the latest assignment has them
    keys: set[str] = field(default_factory=set)  # every id, email and login that a roster gave them
    scores: dict[Scored, Score] = field(default_factory=dict)

    def score(self, scored: Scored) -> Score:
        return self.scores.get(scored, Score(State.NOT_ON_ROSTER))
