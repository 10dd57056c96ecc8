"""Whose a link is today, though rosters have changed since it was given. In any doubt it is nobody's."""

from collections.abc import Iterable

from grader.course.online.class_list import Member
from grader.course.online.same_person import accounts_of, ids_of, is_one_person
from grader.course.students import Student, bare, name_key


def _likeness(holder: Student, listed: Student) -> int:
    if not is_one_person(holder, listed):
        return 0
    same_name = bool(holder.name) and name_key(holder.name) == name_key(listed.name)
    return 1 + (bare(holder.id) == bare(listed.id)) + bool(accounts_of(holder) & accounts_of(listed)) + same_name


class Holders:
    def __init__(self, members: Iterable[Member]) -> None:
        self._known_by: dict[str, set[Member]] = {}
        for member in members:
            for listed in member.sheets.values():
                for key in ids_of(listed) | accounts_of(listed):
                    self._known_by.setdefault(key, set()).add(member)

    def who_was(self, holder: Student) -> Member | None:
        """The one member who is most like them. Two rows whose ids or emails were swapped are both a little like."""
        candidates = {one for key in ids_of(holder) | accounts_of(holder) for one in self._known_by.get(key, ())}
        likeness = {one: max(_likeness(holder, listed) for listed in one.sheets.values()) for one in candidates}
        best = [one for one in candidates if likeness[one] and likeness[one] == max(likeness.values())]
        return best[0] if len(best) == 1 else None
