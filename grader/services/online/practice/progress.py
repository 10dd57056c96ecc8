"""How far a student has got in practice, and how far the class has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from grader.course.online.class_list import Member
from grader.course.online.practice import Notebook, Solved, Tally, class_tallies
from grader.errors import GraderError
from grader.language import reader, tr, tr_n
from grader.render.catalogue import main_topic, teaching_order, topic_name
from grader.render.words import messages
from grader.services.online.classroom import Classroom
from grader.services.online.practice.closing import Result, Run, constant_parts_of, why_closed
from grader.services.online.practice.exercises import Exercise, opened
from grader.services.online.practice.fresh_numbers import has_answers_to_spare, sets_left
from grader.services.online.practice.sheets import kin_of, taken

_FEW_SETS = 20
_COMMONEST = 3


@dataclass
class Progress:
    """Over some pairs of a student and a problem. Each pair counts once, by the best that was done in it."""

    pairs: int = 0
    tried: int = 0
    attempts: int = 0
    best: Counter[Solved] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, students: Iterable[Mapping[str, Tally]], exercises: list[Exercise]) -> "Progress":
        found = cls()
        for tallies in students:
            found.pairs += len(exercises)
            for tally in filter(None, (tallies.get(exercise.source) for exercise in exercises)):
                found.tried += bool(tally.attempts)
                found.attempts += tally.attempts
                found.best.update([tally.best] if tally.best else [])
                found.mistakes.update(tally.mistakes)
        return found

    @property
    def unsolved(self) -> int:
        """Tried, but not solved."""
        return self.tried - self.best.total()

    def commonest_mistakes(self, most: int = _COMMONEST) -> list[tuple[str, int]]:
        names = messages(reader().language)["names"]
        return [(names.get(code, code), count) for code, count in self.mistakes.most_common(most)]


@dataclass(frozen=True)
class Row:
    exercise: Exercise
    progress: Progress
    closed: str = ""  # why
    warning: str = ""


@dataclass(frozen=True)
class Topic:
    name: str
    progress: Progress
    rows: list[Row]


def _by_topic(rows: Iterable[Row], students: list[dict[str, Tally]]) -> list[Topic]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[main_topic(row.exercise.problem)].append(row)
    return [
        Topic(topic_name(topic, reader().language), Progress.of(students, [row.exercise for row in own]), own)
        for topic, own in sorted(grouped.items(), key=lambda pair: teaching_order(pair[0]))
    ]


def _exercises(room: Classroom) -> list[Exercise]:
    return list(opened(room.course, room.settings.practice).exercises.values())


def of_a_student(room: Classroom, member: Member, run: Run) -> list[Topic]:
    tallies, rows = Notebook(room.course, room.members, member).tallies(), []
    for exercise in _exercises(room):
        closed = None
        with suppress(GraderError):  # the list can do without; the problem's own page asks again
            closed = why_closed(room, exercise, kin_of(room, exercise), run)
        rows.append(Row(exercise, Progress.of([tallies], [exercise]), closed.for_the_student(member) if closed else ""))
    return _by_topic(rows, [tallies])


@dataclass(frozen=True)
class ClassProgress:
    whole: Progress
    topics: list[Topic]
    students: list[tuple[Member, Progress]]


def _on_the_spot(work: Callable[[], Result]) -> Result:
    return work()


def _closed_and_warning(room: Classroom, exercise: Exercise) -> tuple[str, str]:
    kin, problem = kin_of(room, exercise), exercise.problem
    if closed := why_closed(room, exercise, kin, _on_the_spot):
        return closed.for_the_instructor, ""
    if not (kin and problem.params):
        return "", ""
    on_sheets = taken(kin, exercise, None)
    if not (left := sets_left(problem, on_sheets, _FEW_SETS)):
        return tr("Every set of its numbers is on a sheet. Open a copy with wider ranges."), ""
    if not has_answers_to_spare(problem, on_sheets, constant_parts_of(exercise, _on_the_spot)):
        return "", tr("Nearly every answer that it can have is on an open sheet, so students may get no numbers yet.")
    few = tr_n(
        "Only {count} set of its numbers is on no sheet.", "Only {count} sets of its numbers are on no sheet.", left
    )
    return "", few if left < _FEW_SETS else ""


def _for_the_instructor(room: Classroom, exercise: Exercise, progress: Progress) -> Row:
    try:
        return Row(exercise, progress, *_closed_and_warning(room, exercise))
    except GraderError as error:
        return Row(exercise, progress, str(error))


def of_the_class(room: Classroom) -> ClassProgress:
    """In the problems that are open now."""
    exercises = _exercises(room)
    tallies = class_tallies(room.course, room.members, {exercise.source for exercise in exercises})
    everyone = list(tallies.values())
    rows = [_for_the_instructor(room, exercise, Progress.of(everyone, [exercise])) for exercise in exercises]
    students = [(member, Progress.of([own], exercises)) for member, own in tallies.items()]
    return ClassProgress(Progress.of(everyone, exercises), _by_topic(rows, everyone), students)
