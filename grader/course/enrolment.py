"""A new roster over an old one. Numbers and work follow the person, so a row that may be someone else is refused."""

from grader.course.issued import Issued
from grader.course.issuing import more_variants
from grader.course.students import (
    Directory,
    Student,
    bare,
    emails_differ,
    is_a_respelling,
    is_a_row_number,
    names_differ,
)
from grader.errors import GraderError

_SHOWN = 10


def _described(student: Student) -> str:
    return f"{student.name} ({student.email})" if student.name and student.email else student.name or student.email


class _Matcher:
    """Finds the person whom each row of the new roster is about."""

    def __init__(self, earlier: list[Student], roster: list[Student]) -> None:
        self.earlier, self.listed = Directory(earlier), Directory(roster)
        self.ids = {student.id.casefold() for student in roster}

    def _is_free(self, known: Student, listed: Student) -> bool:
        """No other row has their id."""
        return known.id.casefold() == listed.id.casefold() or known.id.casefold() not in self.ids

    def by_id(self, listed: Student) -> Student | None:
        known = self.earlier.find(listed.id)
        is_a_longer_twin = known and known.id != listed.id and bare(known.id) == bare(listed.id)  # 007 beside 7
        return None if known and is_a_longer_twin and not self._is_free(known, listed) else known

    def by_account(self, listed: Student) -> Student | None:
        return self.earlier.find(*listed.claims[1:])

    def by_name(self, listed: Student) -> Student | None:
        """Someone of that name whom no row lists in any other way."""
        leaving = [one for one in self.earlier.namesakes(listed.name) if not self.listed.find(*one.claims, *one.former)]
        return next((one for one in leaving if not emails_differ(one, listed)), None)

    def known(self, listed: Student) -> Student | None:
        return self.by_id(listed) or self.by_account(listed) or self.by_name(listed)

    def _doubt_of_the_id(self, listed: Student, known: Student) -> str:
        by_account, was = self.by_account(listed), f"the id {listed.id} was {_described(known) or known.id}'s"
        if by_account and by_account is not known:
            return f"{was}, and {_described(listed) or 'this account'} had {by_account.id}"
        if not names_differ(known, listed):
            return ""
        namesakes, is_still_listed = self.earlier.namesakes(listed.name), bool(self.listed.namesakes(known.name))
        if namesakes and (is_still_listed or not by_account):
            return f"{was}, and {listed.name} had {namesakes[0].id}"
        is_unlike = emails_differ(known, listed) or not is_a_respelling(known, listed)
        is_another = is_unlike or is_still_listed or is_a_row_number(listed.id)
        return f"{was}, and is now {_described(listed)}'s" if is_another and not by_account else ""

    def doubt(self, listed: Student) -> str:
        """Why the row may not be about the person whom it matches."""
        if known := self.by_id(listed):
            return self._doubt_of_the_id(listed, known)
        if known := self.by_account(listed):
            has_moved = names_differ(known, listed) and listed.has_own_id and known.has_own_id
            return f"{_described(known)} had {known.id}, and is now {listed.name}, {listed.id}" if has_moved else ""
        known = self.by_name(listed)
        return f"{listed.name} had the id {known.id}, and now has {listed.id}" if known else ""


def _refuse_doubts(doubts: list[str]) -> None:
    if doubts:
        more = [f"and {len(doubts) - _SHOWN} more"] if len(doubts) > _SHOWN else []
        raise GraderError(
            "ids seem to have moved between people, who would get each other's numbers and work:\n  "
            + "\n  ".join([*doubts[:_SHOWN], *more])
            + "\nGive each person the id that they had, and a newcomer one that nobody has had. If these rows only "
            "correct what was mistyped, add --same-people."
        )


def _updated(known: Student, listed: Student) -> Student:
    """A new id is a correction, unless the new roster has no ids or has lost their leading zeros."""
    fresh = {name: value for name in ("name", "email", "login", "canvas") if (value := getattr(listed, name))}
    if listed.has_own_id and listed.id.casefold() not in (known.id.casefold(), known.id.lstrip("0")):
        fresh |= {"id": listed.id, "former": [*(old for old in known.former if old != listed.id), known.id]}
    student = known.model_copy(update={**fresh, "enrolled": True})
    replaced = [old for old in (*known.former_accounts, *known.claims[1:]) if old not in student.claims]
    return student.model_copy(update={"former_accounts": list(dict.fromkeys(replaced))})


def enrol(issued: Issued, roster: list[Student], *, same_people: bool = False) -> Issued:
    """Make this the current roster. Anyone who has had a sheet keeps it, even after leaving."""
    matcher = _Matcher(issued.students, roster)
    if not same_people:
        _refuse_doubts([doubt for listed in roster if (doubt := matcher.doubt(listed))])
    rows: dict[str, Student] = {}  # by the id that each person had
    students, new = [], []
    for listed in roster:
        known = matcher.known(listed)
        if known and (first := rows.setdefault(known.id, listed)) is not listed:
            raise GraderError(
                f"the rows for {first.id} {first.name} and {listed.id} {listed.name} both have an id or email of "
                f"{known.name or known.id}, whose sheet and work bear it. Give the other person another one."
            )
        students.append(_updated(known, listed) if known else listed)
        new += [] if known else [listed]
    if issued.enrolled and not rows:
        raise GraderError(
            "nobody here has the id or email of a student who was given a sheet, so all would get new numbers. Give "
            "a roster that has those too. If no sheet was handed out, add --start-again."
        )
    codes = [more_variants(issued, number, len(new)) if new else [] for number in range(len(issued.questions))]
    for place, student in enumerate(sorted(new, key=lambda student: student.id)):  # the roster's order decides nothing
        student.variants = [own[place] for own in codes]
    left = [student.model_copy(update={"enrolled": False}) for student in issued.students if student.id not in rows]
    return issued.changed(students=students + left)
