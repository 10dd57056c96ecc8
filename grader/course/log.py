"""submissions/log: everything handed in and every decision, one numbered file an event. Nothing is rewritten."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property

from pydantic import BaseModel

from grader.course import stored
from grader.course.folder import Folder
from grader.yaml_files import Amount


class Answer(BaseModel):
    text: str
    variant: str = ""  # where an LMS quiz drew its own
    held: str = ""  # the reason, if only a person can mark it
    doubt: str = ""  # a reason to hold it unless it earns full marks
    path: str = ""  # of the file that it came in, from the assignment folder


class Work(BaseModel):
    """What one student handed in at one time."""

    claims: list[str] = []  # the ids and emails that it gives, the most trusted first
    account: str = ""  # the LMS's record of who handed it in, such as "moodle:7"
    place: str = ""  # in the file, for messages
    time: str = ""  # as the LMS or form wrote it
    own_file: bool = False  # the student's own file, not a row of a table
    disputed: bool = False  # its typed name and id are different students'
    late: bool | None = None  # where the LMS says which, without a time
    answers: dict[str, Answer] = {}  # by item
    attachment: Answer | None = None  # stands for each item that has no typed answer


class Participant(BaseModel):
    claims: list[str]
    time: str = ""


class Intake(BaseModel):
    """One file that was taken in."""

    name: str
    digest: str  # of its bytes
    path: str = ""  # of the copy that is kept
    works: list[Work] = []
    participants: dict[str, Participant] = {}  # by account, from a Moodle worksheet
    submitted: str = ""  # a time given on the command line

    @property
    def identity(self) -> tuple[str, ...]:
        """Two students may hand in the same bytes under their own file names."""
        only = self.works[0] if len(self.works) == 1 else Work()
        return self.digest, only.account, *only.claims[:1]

    def code(self, place: int) -> str:
        """Names one of its works, so that a person can say whose it is."""
        return "w" + hashlib.sha256(repr((self.identity, place)).encode()).hexdigest()[:6]


class Decision(BaseModel):
    """A person's mark."""

    student: str
    item: str
    points: Amount
    out_of: Amount
    answer: str  # that it was given for
    variant: str
    note: str = ""
    final: bool = False  # an override, which no late penalty touches

    @property
    def share(self) -> Fraction:
        return self.points / self.out_of if self.out_of else Fraction(1)


class Event(stored.Stored):
    at: str
    by: str = ""
    intakes: list[Intake] = []
    withdrawn: list[list[str]] = []  # identities
    decisions: list[Decision] = []
    voided: dict[str, str] = {}  # item -> "void", "full", or "" to restore it
    assigned: dict[str, str] = {}  # a piece of work's code -> its student, or "" for nobody
    released: bool | None = None  # the worked solutions
    marks: dict[str, dict[str, str]] = {}  # those that a run changed, by student and item

    @property
    def is_empty(self) -> bool:
        return self == Event(at=self.at, by=self.by)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Log:
    def __init__(self, events: list[Event]) -> None:
        self.events = events

    @cached_property
    def intakes(self) -> list[tuple[int, Intake]]:
        """Those not withdrawn, oldest first, each with the number of the run that took it in."""
        active: dict[tuple[str, ...], tuple[int, Intake]] = {}
        for run, event in enumerate(self.events):
            for identity in event.withdrawn:
                active.pop(tuple(identity), None)
            for intake in event.intakes:  # a file that is given a time keeps its place
                active[intake.identity] = (active.get(intake.identity, (run,))[0], intake)
        return list(active.values())

    @cached_property
    def decisions(self) -> dict[tuple[str, str], list[tuple[Event, Decision]]]:
        """By student and item, oldest first."""
        found: dict[tuple[str, str], list[tuple[Event, Decision]]] = {}
        for event in self.events:
            for decision in event.decisions:
                found.setdefault((decision.student, decision.item), []).append((event, decision))
        return found

    @cached_property
    def voided(self) -> dict[str, str]:
        latest = {item: state for event in self.events for item, state in event.voided.items()}
        return {item: state for item, state in latest.items() if state}

    @cached_property
    def assigned(self) -> dict[str, str]:
        return {code: student for event in self.events for code, student in event.assigned.items()}

    @property
    def released(self) -> bool:
        return next((event.released for event in reversed(self.events) if event.released is not None), False)

    @cached_property
    def marks(self) -> dict[tuple[str, str], str]:
        """As the last run left them."""
        return {
            (student, item): mark
            for event in self.events
            for student, own in event.marks.items()
            for item, mark in own.items()
        }

    def renamed(self, ids: Mapping[str, str]) -> Log:
        """As it would read had these students always had their present ids."""

        def current(event: Event) -> Event:
            decisions = [
                one.model_copy(update={"student": ids.get(one.student, one.student)}) for one in event.decisions
            ]
            marks = {ids.get(student, student): own for student, own in event.marks.items()}
            return event.model_copy(update={"decisions": decisions, "marks": marks})

        return Log(list(map(current, self.events))) if ids else self

    def after(self, event: Event) -> Log:
        return Log([*self.events, event])


def _numbers(folder: Folder) -> list[int]:
    return sorted(int(path.stem) for path in folder.log.glob("*.json") if path.stem.isdecimal())


def load_log(folder: Folder) -> Log:
    return Log([stored.load(folder.log / f"{number:06}.json", Event) for number in _numbers(folder)])


def append(folder: Folder, event: Event) -> None:
    """The caller holds the folder's lock."""
    stored.save(folder.log / f"{max(_numbers(folder), default=0) + 1:06}.json", event)
