"""Whose each piece of work is. A signed-in account on the roster outranks what a file says; any doubt holds it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from grader.course.events import Intake, Work
from grader.course.identity import without_assignment
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.students import Student
from grader.course.tables import place_in_words
from grader.course.worksheets import Worksheets
from grader.errors import naming
from grader.language import remedy, tr

_DATE = re.compile(r"(20)?\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")


@dataclass(frozen=True)
class Held:
    """Work that counts for nobody until a person says whose it is."""

    code: str
    where: str
    why: str
    students: tuple[str, ...] = ()  # those whose it may be


@dataclass(frozen=True)
class Owned:
    student: Student
    run: int
    intake: Intake
    work: Work


@dataclass(frozen=True)
class _Doubt:
    why: str
    students: tuple[str, ...] = ()


def where_is(intake: Intake, work: Work) -> str:
    return f"{intake.name}, {place_in_words(work.place)}" if work.place else intake.name


def _how_to_match_accounts() -> str:
    return remedy(
        command=tr("Give `grader grade` Moodle's grading worksheet too, or use Canvas's gradebook as the roster."),
        page=tr("Drop Moodle's grading worksheet on the Work tab too, or use Canvas's gradebook as the roster."),
    )


def _both(names: Iterable[str]) -> str:
    return reduce(lambda first, second: tr("{first} and {second}", first=first, second=second), names)


def _is_an_email(account: str) -> bool:
    return "@" in account


def _other_ids_in_name(work: Work, student: str) -> list[str]:
    """Numbers as long as the student's id, if that is not there itself. A date is none."""
    name = without_assignment(work.file).rpartition("/")[2]
    if not student.isdecimal() or len(student) < 5 or student.lstrip("0") in work.file:
        return []
    return [
        number for number in re.findall(r"\d+", name) if len(number) == len(student) and not _DATE.fullmatch(number)
    ]


class Owners:
    def __init__(self, issued: Issued, log: Log, worksheets: Worksheets) -> None:
        self._directory, self._worksheets, self._attributed = issued.directory, worksheets, log.attributed
        self.owned: list[Owned] = []
        self.held: dict[str, Held] = {}  # by code
        self.notices: list[str] = []
        works = [(run, intake, work) for run, intake in log.intakes for work in intake.works]
        self._spoken_for: set[str] = set()  # students with work that came from no unknown account
        self._claimed: dict[str, set[str]] = defaultdict(set)  # the students that each unknown account names
        self._claimants: dict[str, set[str]] = defaultdict(set)  # the unknown accounts that name each student
        self._vouched: dict[str, set[str]] = defaultdict(set)  # those whose work a person gave to each student
        for _, _, work in works:
            self._survey(work)
        for run, intake, work in works:
            self._place(run, intake, work)
        self._name_unchecked()

    def _named_by(self, work: Work) -> tuple[str, ...]:
        return self._directory.ids_of([*work.claims, *work.guesses])

    def _signed_in(self, account: str) -> Student | None:
        ids = self._directory.ids_of(self._worksheets.claims(account) or [account])
        return self._directory[ids[0]] if account and len(ids) == 1 else None

    def _is_from_an_unknown_account(self, work: Work) -> bool:
        return bool(work.account) and not self._worksheets.claims(work.account) and not self._signed_in(work.account)

    def _by_its_word(self, work: Work) -> Student | _Doubt:
        ids = self._named_by(work)
        if not ids:
            return self._nobody(work)
        if len(ids) > 1:
            return _Doubt(tr("this names both {first} and {second}.", first=min(ids), second=max(ids)), ids)
        namesakes = self._directory.ids_of(work.namesakes)
        if namesakes and ids[0] not in namesakes:
            return _Doubt(
                tr("this has the id of {student}, but the name of {other}.", student=ids[0], other=namesakes[0]),
                (*ids, *namesakes),
            )
        given = [*work.claims, *_other_ids_in_name(work, ids[0])]
        strange = [one for one in given if not _is_an_email(one) and not self._directory.find(one)]
        if work.file and strange:
            return _Doubt(
                tr(
                    "this names both {student} and '{other}', who is not on the roster.",
                    student=ids[0],
                    other=strange[0],
                ),
                ids,
            )
        return self._directory[ids[0]]

    def _nobody(self, work: Work) -> _Doubt:
        if ids := self._directory.ids_of(work.mentions):
            return _Doubt(tr("this mentions {student}, but does not say whose it is.", student=ids[0]), ids)
        if len(work.claims) > 1:
            return _Doubt(tr("'{id}' or '{other}' is not on the roster.", id=work.claims[0], other=work.claims[1]))
        if work.claims:
            return _Doubt(tr("'{id}' is not on the roster.", id=work.claims[0]))
        return _Doubt(tr("no id of a student on the roster is given."))

    def _survey(self, work: Work) -> None:
        if work.code in self._attributed:
            if student := self._directory.find(self._attributed[work.code]):
                self._spoken_for.add(student.id)
                self._vouched[student.id].add(work.account)
        elif not self._is_from_an_unknown_account(work):
            if isinstance(owner := self._owner(work), Student):
                self._spoken_for.add(owner.id)
        elif isinstance(named := self._by_its_word(work), Student):
            self._claimed[work.account].add(named.id)
            self._claimants[named.id].add(work.account)

    def _from_an_unknown_account(self, work: Work) -> Student | _Doubt:
        """Its word is taken only if nothing disputes it."""
        claimed, named = tuple(sorted(self._claimed[work.account])), self._by_its_word(work)
        sender = work.account if _is_an_email(work.account) else tr("an account")
        advice = "" if _is_an_email(work.account) else f" {_how_to_match_accounts()}"
        if isinstance(named, _Doubt) and (named.students or not claimed):
            source = tr("It came from {sender}, which is not on the roster.", sender=sender)
            return _Doubt(f"{named.why} {source}{advice}", named.students)
        if len(claimed) > 1:
            return _Doubt(
                tr(
                    "{sender}, which is not on the roster, sent work as {students}.",
                    sender=sender,
                    students=_both(claimed),
                )
                + advice,
                claimed,
            )
        (student,) = claimed
        is_disputed = student in self._spoken_for or len(self._claimants[student]) > 1
        if is_disputed and work.account not in self._vouched[student]:
            why = tr(
                "this names {student}, who has other work, but came from {sender}, which is not on the roster.",
                student=student,
                sender=sender,
            )
            return _Doubt(why + advice, claimed)
        return self._directory[student]

    def _owner(self, work: Work) -> Student | _Doubt:
        if not work.account:
            return self._by_its_word(work)
        if student := self._signed_in(work.account):
            return student
        if listed := self._worksheets.claims(work.account):
            if len(both := self._directory.ids_of(listed)) > 1:
                return _Doubt(
                    tr("the worksheet gives its sender the id or email of both {students}.", students=_both(both)), both
                )
            return _Doubt(
                tr("this came from '{sender}', who is not on the roster.", sender=listed[0]), self._named_by(work)
            )
        return self._from_an_unknown_account(work)

    def _place(self, run: int, intake: Intake, work: Work) -> None:
        where = where_is(intake, work)
        if work.code in self._attributed:
            if student := self._directory.find(self._attributed[work.code]):
                self.owned.append(Owned(student, run, intake, work))
            return
        owner = self._owner(work)
        if isinstance(owner, _Doubt):
            self.held[work.code] = Held(work.code, where, owner.why, owner.students)
        elif self._worksheets.is_draft(run, work.account):
            if self._worksheets.is_still_a_draft(work.account):
                why = tr("this is a draft that {student} has not submitted.", student=owner.id)
                self.held[work.code] = Held(work.code, where, why, (owner.id,))
        else:
            self.owned.append(Owned(owner, run, intake, work))
            for other in self._named_by(work):
                if other != owner.id:
                    self.notices.append(
                        tr(
                            "{where}: this names {other}, but came from {student}. It counts for {student}.",
                            where=where,
                            other=other,
                            student=owner.id,
                        )
                    )

    def _name_unchecked(self) -> None:
        unchecked = [
            one
            for one in self.owned
            if self._is_from_an_unknown_account(one.work) and one.work.account not in self._vouched[one.student.id]
        ]
        if any(not _is_an_email(one.work.account) for one in unchecked):
            self.notices.append(
                tr(
                    "Some students were matched by what their files say, unchecked. {advice}",
                    advice=_how_to_match_accounts(),
                )
            )
        from_elsewhere = {
            f"{one.student.id} ({one.work.account})": None
            for one in unchecked
            if _is_an_email(one.work.account) and one.student.email
        }
        self.notices += naming(
            tr("Matched by a typed id, from an email that is not on the roster"), list(from_elsewhere)
        )
