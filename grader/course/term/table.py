"""A whole term: everyone's scores, and where each person stands."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction

from grader.course.course_settings import CourseSettings
from grader.course.gradebook import Gradebook, Record
from grader.course.term.outside import Reading
from grader.course.term.people import People
from grader.course.term.scores import Person, Score, Scored, State
from grader.course.term.weighing import Group, Standing, Subtotal
from grader.errors import GraderError
from grader.language import tr


@dataclass(frozen=True)
class Term:
    groups: list[Group]
    standings: list[Standing]
    people: People
    letters: dict[str, Fraction] = field(default_factory=dict)
    unplaced: Sequence[str] = ()
    readings: dict[Scored, Reading] = field(default_factory=dict)
    strangers: Sequence[str] = ()  # whom course.yaml names, and no roster has

    @property
    def columns(self) -> list[Scored]:
        return [scored for group in self.groups for scored in group.members]

    @property
    def categories(self) -> list[Group]:
        return [group for group in self.groups if group.name]

    def standing_of(self, key: str) -> Standing:
        person = self.people.find(key)
        if person is None:
            raise GraderError(tr("No student of this term has the id or email '{key}'. Check the rosters.", key=key))
        return next(standing for standing in self.standings if standing.person is person)

    def key_of(self, person: Person) -> str:
        """Their id, unless two rosters gave that to two people."""
        own = (person.student.id, *sorted(person.keys))
        return next((key for key in own if self.people.find(key) is person), person.student.id)

    def letter_counts(self, *, final: bool) -> Counter[str]:
        return Counter(standing.letter_so_far for standing in self.standings if standing.is_final == final)


def _as_it_stands(book: Gradebook, record: Record) -> Score:
    if record.excused:
        return Score(State.EXCUSED)
    state = State.IN_REVIEW if record.pending else State.MISSING if record.missing else State.MARKED
    has_a_draft = book.has_a_draft_to_settle(record)
    is_held, points = has_a_draft or book.may_have_held_work(record), Fraction(0) if record.missing else record.total
    return Score(state, points, record.out_of, record.pending + is_held, is_held, has_a_draft)


def add_assignment(people: People, name: str, book: Gradebook, *, minds_dates: bool) -> Scored:
    """With `minds_dates`, work that could not have been marked yet is not taken for missing."""
    out_of = max((record.out_of for record in book.records), default=Fraction(0))
    scored = Scored(name, book.issued.title, out_of, book.settings.deadline)
    now = datetime.now(UTC)
    for record in book.records:
        score = _as_it_stands(book, record)
        is_open = book.deadlines.is_open(record.student.id, now) or book.may_hand_in_online(record)
        if minds_dates and record.missing and not score.is_held and (is_open or not book.has_work):
            score = Score(State.NOT_DUE if is_open else State.NO_SCORES)
        elif not record.excused:
            may_be_unclaimed = book.may_have_nameless_work(record)
            score = replace(score, is_open=is_open or not book.has_work, may_be_unclaimed=may_be_unclaimed)
            score = replace(score, yet_to_enter=tuple(book.yet_to_enter(record)))
        people.add(record.student, scored, score)
    return scored


def add_unissued(people: People, name: str) -> Scored:
    scored = Scored(name)
    for person in people:
        person.scores[scored] = Score(State.NOT_ISSUED)
    return scored


def _is_later(one: Scored, other: Scored, group: Group) -> bool:
    """By their due dates, or else by their order in the category of `other`."""
    if one.due and other.due and one.due != other.due:
        return one.due > other.due
    return one in group.members and group.members.index(one) > group.members.index(other)


def _left_before(person: Person, groups: list[Group], for_the_class: Collection[Scored]) -> Scored | None:
    """Someone who is on a later roster has joined late instead."""
    attended = [one for one, score in person.scores.items() if not one.is_outside and score.state != State.NOT_ISSUED]
    for group in groups:
        for scored in group.members if group.weight else ():
            is_lacking = scored in for_the_class and scored not in person.scores
            if is_lacking and not any(_is_later(one, scored, group) for one in attended):
                return scored
    return None


def _subtotals(person: Person, groups: list[Group]) -> list[Subtotal]:
    return [Subtotal(group, {scored: person.score(scored) for scored in group.members}) for group in groups]


def added_up(people: People, columns: list[Scored]) -> Term:
    """Assignments that are no course: their points are added up."""
    groups = [Group("", columns)]
    return Term(groups, [Standing(person, _subtotals(person, groups), {}) for person in people], people)


def weighed(people: People, columns: dict[str, Scored], settings: CourseSettings, unplaced: list[str]) -> Term:
    groups = [
        Group(name, [columns[one] for one in own.assignments], own.weight, own.drop_lowest, own.combine == "equally")
        for name, own in settings.categories.items()
    ] or [Group("", list(columns.values()))]
    # A make-up exam, which few are given, says nothing of who has left.
    for_the_class = {one for one in columns.values() if 2 * sum(one in own.scores for own in people) >= len(people)}
    left, graded_anyway = (set(map(people.find, keys)) for keys in (settings.left, settings.grade_anyway))
    standings = [
        Standing(
            person,
            _subtotals(person, groups),
            settings.letters,
            is_listed_as_left=person in left,
            left_before=_left_before(person, groups, for_the_class),
            is_graded_anyway=person in graded_anyway,
            is_waiting_on_the_course=bool(unplaced),
        )
        for person in people
    ]
    strangers = [key for key in (*settings.left, *settings.grade_anyway) if not people.find(key)]
    return Term(groups, standings, people, settings.letters, unplaced, strangers=strangers)
