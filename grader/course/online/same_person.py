"""Whether two rosters' entries are surely one person. A way in must never lead to someone else's sheet."""

import re
from collections.abc import Mapping
from itertools import combinations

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


def ids_of(student: Student) -> set[str]:
    return set(map(bare, [student.id, *student.former]))


def accounts_of(student: Student) -> set[str]:
    return {
        bare(name) for name in (student.email, student.login, student.canvas and f"canvas:{student.canvas}") if name
    }


def has_a_lasting_id(student: Student) -> bool:
    return student.has_own_id and not is_a_row_number(student.id.lstrip("0") or "0")


def _may_be_one_name(one: Student, other: Student) -> bool:
    """One roster may have a name in Hangul, and the next in Latin letters."""
    return is_a_respelling(one, other) or bool(_HANGUL.search(one.name)) != bool(_HANGUL.search(other.name))


def is_one_person(one: Student, other: Student) -> bool:
    """Any one of the id, the email and the name may have been corrected."""
    shares_an_id = bool(ids_of(one) & ids_of(other))
    have_lasting_ids = has_a_lasting_id(one) and has_a_lasting_id(other)
    if accounts_of(one) & accounts_of(other):
        return shares_an_id or not have_lasting_ids or not names_differ(one, other)
    if names_differ(one, other):
        return shares_an_id and have_lasting_ids and not emails_differ(one, other) and _may_be_one_name(one, other)
    is_vouched_for = have_lasting_ids or bool(one.name and other.name) or not emails_differ(one, other)
    return shares_an_id and is_vouched_for


def two_people_in(sheets: Mapping[str, Student]) -> tuple[str, str] | None:
    """Two assignments whose rosters gave one id or email to different people."""
    for (first, one), (second, other) in combinations(sheets.items(), 2):
        if (one.name, one.email) != (other.name, other.email) and not is_one_person(one, other):
            is_by_name = one.name and name_key(one.name) == name_key(other.name)
            if not is_by_name:
                return first, second
    return None
