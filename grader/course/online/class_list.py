"""Everyone who has a sheet in the course. One person is found across its rosters as for the term's grades."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from grader.course.issued import Issued
from grader.course.online.same_person import two_people_in
from grader.course.online.sign_ins import Role, Visitor
from grader.course.students import Student, names_differ
from grader.course.term.people import People
from grader.course.term.scores import Person, Score, Scored, State


@dataclass(eq=False)
class Member:
    student: Student  # as the term's grades name them
    key: str = ""  # their id, or their email if someone else has had that id. Empty if nothing tells them apart
    known_by: frozenset[str] = frozenset()  # every id and email that a roster has given them
    sheets: dict[str, Student] = field(default_factory=dict)  # by assignment

    @property
    def as_visitor(self) -> Visitor:
        return Visitor(Role.STUDENT, self.key, self.student.name)


class ClassList:
    def __init__(self, assignments: Mapping[str, Issued]) -> None:
        self._people = People()
        self._members: dict[Person, Member] = {}
        for name, issued in assignments.items():
            column = Scored(name)
            for student in issued.enrolled:
                person = self._people.add(student, column, Score(State.NO_SCORES))
                self._members.setdefault(person, Member(student)).sheets[name] = student
        for person, member in self._members.items():
            member.student = person.student
            sheets = member.sheets.values()
            names = [person.student.id, *(one.email for one in sheets)]
            names += [name for one in sheets for name in (one.id, *one.former, *one.former_accounts)]
            own = [name for name in names if self._people.find(name) is person]
            member.key, member.known_by = next(iter(own), ""), frozenset(own)

    def __iter__(self) -> Iterator[Member]:
        return iter(self._members.values())

    def find(self, key: str) -> Member | None:
        """By an id, email or login that fits exactly one person. Never by name."""
        person = self._people.find(key)
        return self._members[person] if person else None

    def member_who_is(self, visitor: Visitor) -> Member | None:
        """None if they have left, or if a roster may since have given their id to someone else."""
        member, as_then = self.find(visitor.id), Student(id=visitor.id, name=visitor.name)
        if member is None or two_people_in(member.sheets):
            return None
        return None if all(names_differ(as_then, listed) for listed in member.sheets.values()) else member
