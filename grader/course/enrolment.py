"""A new roster over an old one. Numbers and work follow the person, so a row that may be someone else is refused."""

from dataclasses import dataclass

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
from grader.course.versions import share_out
from grader.errors import GraderError
from grader.language import remedy, to_translate, tr

_SHOWN = 10
_ID_AND_ANOTHER = to_translate("the id {id} was {owner}'s, and {person} had {other}")


def _described(student: Student) -> str:
    return f"{student.name} ({student.email})" if student.name and student.email else student.name or student.email


def _named(student: Student) -> str:
    return f"{student.id} {student.name}"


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
        by_account, ids = self.by_account(listed), {"id": listed.id, "owner": _described(known) or known.id}
        if by_account and by_account is not known:
            return tr(_ID_AND_ANOTHER, **ids, person=_described(listed) or tr("this account"), other=by_account.id)
        if not names_differ(known, listed):
            return ""
        namesakes, is_still_listed = self.earlier.namesakes(listed.name), bool(self.listed.namesakes(known.name))
        if namesakes and (is_still_listed or not by_account):
            return tr(_ID_AND_ANOTHER, **ids, person=listed.name, other=namesakes[0].id)
        is_unlike = emails_differ(known, listed) or not is_a_respelling(known, listed)
        if (is_unlike or is_still_listed or is_a_row_number(listed.id)) and not by_account:
            return tr("the id {id} was {owner}'s, and is now {person}'s", **ids, person=_described(listed))
        return ""

    def doubt(self, listed: Student) -> str:
        """Why the row may not be about the person whom it matches."""
        if known := self.by_id(listed):
            return self._doubt_of_the_id(listed, known)
        now = {"name": listed.name, "id": listed.id}
        if known := self.by_account(listed):
            if names_differ(known, listed) and listed.has_own_id and known.has_own_id:
                return tr("{person} had {old}, and is now {name}, {id}", person=_described(known), old=known.id, **now)
            return ""
        known = self.by_name(listed)
        return tr("{name} had the id {old}, and now has {id}", old=known.id, **now) if known else ""


def _refuse_doubts(doubts: list[str]) -> None:
    if doubts:
        more = [tr("and {count} more", count=len(doubts) - _SHOWN)] if len(doubts) > _SHOWN else []
        opening = tr("ids seem to have moved between people, who would get each other's numbers and work:")
        advice = tr("Give each person the id that they had, and a newcomer one that nobody has had.")
        otherwise = remedy(
            command=tr("If these rows only correct what was mistyped, add --same-people."),
            page=tr("If these rows only correct what was mistyped, tick “These are the same people”."),
        )
        raise GraderError("\n  ".join([opening, *doubts[:_SHOWN], *more]) + f"\n{advice} {otherwise}")


def _updated(known: Student, listed: Student) -> Student:
    """A new id is a correction, unless the new roster has no ids or has lost their leading zeros."""
    fresh = {name: value for name in ("name", "email", "login", "canvas") if (value := getattr(listed, name))}
    if listed.has_own_id and listed.id.casefold() not in (known.id.casefold(), known.id.lstrip("0")):
        fresh |= {"id": listed.id, "former": [*(old for old in known.former if old != listed.id), known.id]}
    student = known.model_copy(update={**fresh, "enrolled": True})
    replaced = [old for old in (*known.former_accounts, *known.claims[1:]) if old not in student.claims]
    return student.model_copy(update={"former_accounts": list(dict.fromkeys(replaced))})


def matched(issued: Issued, roster: list[Student], *, same_people: bool = False) -> Issued:
    """With this as the current roster, but no numbers yet for newcomers."""
    matcher = _Matcher(issued.students, roster)
    if not same_people:
        _refuse_doubts([doubt for listed in roster if (doubt := matcher.doubt(listed))])
    rows: dict[str, Student] = {}  # by the id that each person had
    students = []
    for listed in roster:
        known = matcher.known(listed)
        if known and (first := rows.setdefault(known.id, listed)) is not listed:
            raise GraderError(
                tr(
                    "the rows for {first} and {second} both have an id or email of {owner}, whose sheet and work "
                    "bear it. Give the other person another one.",
                    first=_named(first),
                    second=_named(listed),
                    owner=known.name or known.id,
                )
            )
        # A class that is kept on starting again still bears its old numbers.
        students.append(_updated(known, listed) if known else listed.model_copy(update={"variants": [], "version": ""}))
    if issued.enrolled and not rows:
        cause = tr(
            "nobody here has the id or email of a student who was given a sheet, so all would get new numbers. Give "
            "a roster that has those too."
        )
        otherwise = remedy(
            command=tr("If no sheet was handed out, add --start-again."),
            page=tr("If no sheet was handed out, use “Start again”."),
        )
        raise GraderError(f"{cause} {otherwise}")
    left = [student.model_copy(update={"enrolled": False}) for student in issued.students if student.id not in rows]
    return issued.changed(students=students + left)


def _deal_own_numbers(issued: Issued) -> None:
    new = [student for student in issued.enrolled if not student.variants]
    codes = [more_variants(issued, number, len(new)) if new else [] for number in range(len(issued.questions))]
    for place, student in enumerate(sorted(new, key=lambda student: student.id)):  # the roster's order decides nothing
        student.variants = [own[place] for own in codes]


def _deal_versions(issued: Issued) -> None:
    for student, version in zip(issued.enrolled, share_out(list(issued.versions), issued.enrolled), strict=True):
        student.version, student.variants = version, issued.versions[version]


def enrol(issued: Issued, roster: list[Student], *, same_people: bool = False) -> Issued:
    """Make this the current roster. Anyone who has had a sheet keeps it, even after leaving."""
    issued = matched(issued, roster, same_people=same_people)
    if issued.versions:
        _deal_versions(issued)
    else:
        _deal_own_numbers(issued)
    return issued


@dataclass(frozen=True)
class RosterChange:
    joining: list[Student]  # or coming back
    leaving: list[Student]
    corrected: list[tuple[Student, Student]]  # as they were, and as they are

    @classmethod
    def between(cls, before: Issued, after: Issued) -> "RosterChange":
        earlier = {student.id: student for student in before.students}
        known = {
            student.id: was
            for student in after.enrolled
            if (
                was := earlier.get(student.id) or next((earlier[old] for old in student.former if old in earlier), None)
            )
        }
        staying = {was.id for was in known.values()}
        return cls(
            joining=[student for student in after.enrolled if not (student.id in known and known[student.id].enrolled)],
            leaving=[student for student in before.enrolled if student.id not in staying],
            corrected=[
                (was, now)
                for now in after.enrolled
                if (was := known.get(now.id)) and (was.id, was.name, was.email) != (now.id, now.name, now.email)
            ],
        )
