"""Whose a link is today, though rosters have changed since it was given. In any doubt it is nobody's."""

import re
from collections.abc import Iterable
from itertools import combinations

from grader.course.online.class_list import Member
from grader.course.students import (
    Student,
    bare,
    emails_differ,
    is_a_respelling,
    is_a_row_number,
    name_key,
    names_differ,
)

_HANGUL = re.compile("[가-힣]")


def _ids(student: Student) -> set[str]:
    return set(map(bare, [student.id, *student.former]))


def _accounts(student: Student) -> set[str]:
    return {
        bare(name) for name in (student.email, student.login, student.canvas and f"canvas:{student.canvas}") if name
    }


def _has_a_lasting_id(student: Student) -> bool:
    return student.has_own_id and not is_a_row_number(student.id.lstrip("0") or "0")


def _may_be_one_name(one: Student, other: Student) -> bool:
    """One roster may have a name in Hangul, and the next in Latin letters."""
    return is_a_respelling(one, other) or bool(_HANGUL.search(one.name)) != bool(_HANGUL.search(other.name))


def _is_one_person(one: Student, other: Student) -> bool:
    """Any one of the id, the email and the name may have been corrected."""
    shares_an_id = bool(_ids(one) & _ids(other))
    have_lasting_ids = _has_a_lasting_id(one) and _has_a_lasting_id(other)
    if _accounts(one) & _accounts(other):
        return shares_an_id or not have_lasting_ids or not names_differ(one, other)
    if names_differ(one, other):
        return shares_an_id and have_lasting_ids and not emails_differ(one, other) and _may_be_one_name(one, other)
    is_vouched_for = have_lasting_ids or bool(one.name and other.name) or not emails_differ(one, other)
    return shares_an_id and is_vouched_for


def two_people_in(member: Member) -> tuple[str, str] | None:
    """Two assignments whose rosters gave one id or email to different people."""
    for (first, one), (second, other) in combinations(member.sheets.items(), 2):
        if (one.name, one.email) != (other.name, other.email) and not _is_one_person(one, other):
            is_by_name = one.name and name_key(one.name) == name_key(other.name)
            if not is_by_name:
                return first, second
    return None


def _likeness(holder: Student, listed: Student) -> int:
    if not _is_one_person(holder, listed):
        return 0
    same_name = bool(holder.name) and name_key(holder.name) == name_key(listed.name)
    return 1 + (bare(holder.id) == bare(listed.id)) + bool(_accounts(holder) & _accounts(listed)) + same_name


class Holders:
    def __init__(self, members: Iterable[Member]) -> None:
        self._known_by: dict[str, set[Member]] = {}
        for member in members:
            for listed in member.sheets.values():
                for key in _ids(listed) | _accounts(listed):
                    self._known_by.setdefault(key, set()).add(member)

    def who_was(self, holder: Student) -> Member | None:
        """The one member who is most like them. Two rows whose ids or emails were swapped are both a little like."""
        candidates = {one for key in _ids(holder) | _accounts(holder) for one in self._known_by.get(key, ())}
        likeness = {one: max(_likeness(holder, listed) for listed in one.sheets.values()) for one in candidates}
        best = [one for one in candidates if likeness[one] and likeness[one] == max(likeness.values())]
        return best[0] if len(best) == 1 else None
