"""Which student each of the LMS's accounts is. Any doubt holds it for the instructor, and a name only raises doubt."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from grader.course.course_folder import CourseFolder
from grader.course.online import sign_ins
from grader.course.online.class_list import ClassList, Member
from grader.course.online.lti import store
from grader.course.online.lti.records import ACCOUNTS, CONTEXTS, Account, Approval, Context, Person
from grader.course.online.same_person import has_a_lasting_id, ids_of
from grader.course.online.sign_ins import Visitor
from grader.course.roster import MAX_STUDENTS
from grader.course.students import Student, bare, is_a_row_number, name_key, names_differ, tidy_id


class Doubt(StrEnum):
    NOT_A_LEARNER = "not a learner"
    UNKNOWN = "unknown"
    TWO_STUDENTS = "two students"
    ANOTHERS_NAME = "another's name"
    ANOTHER_NUMBER = "another number"
    SECOND_ACCOUNT = "second account"
    ROSTERS_DIFFER = "rosters differ"
    LEFT = "left"


@dataclass(frozen=True)
class Match:
    account: Account
    member: Member | None = None
    doubt: Doubt | None = None
    may_be: tuple[Member, ...] = ()

    @property
    def visitor(self) -> Visitor | None:
        """Whom it may sign in as."""
        return self.member.as_visitor if self.member else None if self.doubt else self.account.visitor

    @property
    def is_new(self) -> bool:
        return self.member is not None and self.account.visitor != self.member.as_visitor


def _contradicts(person: Person, student: Student) -> bool:
    """Their number and their name both differ, so only an email or a login says that they are one."""
    said = Student(id=tidy_id(person.number), name=person.name)
    has_another_number = bool(said.id) and has_a_lasting_id(student) and bare(said.id) not in ids_of(student)
    return has_another_number and names_differ(said, student)


class _Matcher:
    """It remembers what it has looked up, since every launch goes through the whole class."""

    def __init__(self, members: ClassList) -> None:
        self._members = members
        self._named_by = lru_cache(MAX_STUDENTS)(self._look_up)
        self.member_who_is = lru_cache(MAX_STUDENTS)(members.member_who_is)
        self._by_canvas_id: dict[str, set[Member]] = defaultdict(set)
        self._by_name: dict[tuple[str, ...], list[Member]] = defaultdict(list)
        for member in (one for one in members if one.key):
            for canvas in {one.canvas for one in member.sheets.values()} - {""}:
                self._by_canvas_id[canvas].add(member)
            if name := name_key(member.student.name):
                self._by_name[name].append(member)

    def _by_key(self, key: str, namesakes: list[Member]) -> Member | None:
        """A row's number, or a Canvas id that stands in for an id, equals a student number only by chance."""
        member, plain = self._members.find(key), bare(tidy_id(key))
        if member is None or not member.key:
            return None
        may_be_chance = is_a_row_number(plain) or member in self._by_canvas_id.get(plain, ())
        return None if may_be_chance and member not in namesakes else member

    def _namesakes(self, person: Person) -> list[Member]:
        return self._by_name.get(name_key(person.name), [])

    def _look_up(self, person: Person) -> tuple[Member, ...]:
        namesakes = self._namesakes(person)
        found = [self._by_key(key, namesakes) for key in (person.number, person.email, person.login) if key]
        return tuple(dict.fromkeys(filter(None, [*found, *self._by_canvas_id.get(person.canvas, ())])))

    def _by_its_claims(self, account: Account) -> Match:
        named, namesakes = self._named_by(account.person), self._namesakes(account.person)
        if not account.person.is_a_learner:
            return Match(account, doubt=Doubt.NOT_A_LEARNER)
        if not named:
            return Match(account, doubt=Doubt.UNKNOWN)
        if len(named) > 1:
            return Match(account, doubt=Doubt.TWO_STUDENTS, may_be=named)
        if self.member_who_is(named[0].as_visitor) is not named[0]:
            return Match(account, doubt=Doubt.ROSTERS_DIFFER, may_be=named)
        if namesakes and named[0] not in namesakes:
            return Match(account, doubt=Doubt.ANOTHERS_NAME, may_be=(*named, *namesakes))
        if not namesakes and _contradicts(account.person, named[0].student):
            return Match(account, doubt=Doubt.ANOTHER_NUMBER, may_be=named)
        return Match(account, named[0])

    def alone(self, account: Account) -> Match:
        """Without regard to other accounts."""
        student = account.as_a_student
        if account.is_dismissed or (account.visitor and not student):
            return Match(account)
        member = self.member_who_is(student) if student else None
        if account.decided_by:
            return Match(account, member, None if member else Doubt.LEFT)
        if member is None:
            return self._by_its_claims(account)
        if others := [one for one in self._named_by(account.person) if one is not member]:
            return Match(account, doubt=Doubt.TWO_STUDENTS, may_be=(member, *others))
        return Match(account, member)


_matcher_of = lru_cache(maxsize=2)(_Matcher)


def approved(course: CourseFolder) -> dict[str, Context]:
    return {key: one for key, one in CONTEXTS.all(course).items() if one.approval is Approval.APPROVED}


def _matched(course: CourseFolder, members: ClassList) -> dict[str, Match]:
    """A student has one account: the one that the instructor chose, or else the one that was matched before."""
    counting, matcher = approved(course).keys(), _matcher_of(members)
    accounts = [one for one in ACCOUNTS.all(course).values() if one.visitor or one.contexts & counting]
    found = {account.id: matcher.alone(account) for account in accounts}

    def claim_of(account: Account, member: Member | None) -> tuple[Member | None, int]:
        earlier = matcher.member_who_is(account.as_a_student) if account.as_a_student else None
        return (earlier, 2 if account.decided_by else 1) if earlier else (member, 0)

    claims = {key: claim_of(match.account, match.member) for key, match in found.items()}
    count = Counter(claims.values())
    for key, (member, strength) in claims.items():
        if member and found[key].member and sum(count[member, rival] for rival in range(strength, 3)) > 1:
            found[key] = Match(found[key].account, doubt=Doubt.SECOND_ACCOUNT, may_be=(member,))
    return found


def matches(course: CourseFolder, members: ClassList) -> dict[str, Match]:
    """By account. A new match is stored, so that an account which comes later cannot take its student."""
    found = _matched(course, members)
    if any(match.is_new for match in found.values()):
        with store.at_once(course):
            found = _matched(course, members)
            for match in (one for one in found.values() if one.is_new):
                match.account.visitor = match.visitor
                ACCOUNTS.put(course, match.account.id, match.account)
    return found


def sign_out_the_doubtful(course: CourseFolder, found: dict[str, Match]) -> None:
    """Those that were matched, and whose claims have changed since."""
    for match in found.values():
        if match.doubt and match.account.visitor:
            sign_ins.end_all_through(course, match.account.way_in)
