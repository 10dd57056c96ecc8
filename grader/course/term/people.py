"""One person, however each assignment's roster wrote their id."""

from collections.abc import Iterator

from grader.course.students import Student, bare, is_a_row_number, name_key, names_differ, tidy_id
from grader.course.term.scores import Person, Score, Scored


def _ids(student: Student) -> list[str]:
    """The most telling first."""
    return [
        bare(key)
        for key in (student.email, student.login, *student.former_accounts, student.id, *student.former)
        if key
    ]


def _keys(student: Student) -> list[str]:
    """An id may be only a row's number on one roster."""
    needs_a_name = is_a_row_number(student.id) and not student.email and student.name
    return _ids(student) + ([" ".join(name_key(student.name))] if needs_a_name else [])


def _is_someone_else(one: Student, other: Student) -> bool:
    """Though they share an id or login."""
    has_same_email = bool(one.email) and one.email.casefold() == other.email.casefold()
    if has_same_email or not names_differ(one, other):
        return False
    return is_a_row_number(one.id.lstrip("0")) or not one.has_own_id


class People:
    def __init__(self) -> None:
        self._all: list[Person] = []
        self._by_key: dict[str, Person] = {}
        self._by_id: dict[str, list[Person]] = {}

    def __iter__(self) -> Iterator[Person]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def add(self, student: Student, scored: Scored, score: Score) -> Person:
        matches = (self._by_key[key] for key in _keys(student) if key in self._by_key)
        person = next(
            (one for one in matches if scored not in one.scores and not _is_someone_else(one.student, student)), None
        )
        if person is None:
            self._all.append(person := Person(student))
        person.scores[scored] = score
        if student.has_own_id and student.id != person.student.id.lstrip("0"):
            person.student = student
        self._by_key |= dict.fromkeys(_keys(student), person)
        for key in set(_ids(student)) - person.keys:
            person.keys.add(key)
            self._by_id.setdefault(key, []).append(person)
        return person

    def find(self, key: str) -> Person | None:
        """By an id, email or login that fits exactly one person. Never by name."""
        plain = tidy_id(key)
        matches = self._by_id.get(bare(plain), []) if plain else []
        if len(matches) > 1:
            matches = [person for person in matches if person.student.id == plain]
        return matches[0] if len(matches) == 1 else None
