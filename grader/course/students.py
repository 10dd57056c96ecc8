"""Who is in the class. Students are matched by id or email, never by name."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from pydantic import BaseModel

from grader.errors import GraderError
from grader.language import tr


class Student(BaseModel):
    id: str
    name: str = ""
    email: str = ""
    login: str = ""
    canvas: str = ""  # Canvas's own user id
    former: list[str] = []  # ids that the roster has since corrected
    former_accounts: list[str] = []  # emails and logins that it has since replaced
    variants: list[str] = []  # a code for each problem
    version: str = ""  # A, B, ..., in an assignment that has versions
    enrolled: bool = True

    @property
    def claims(self) -> list[str]:
        """Everything that they are known by, the id first."""
        names = [self.id, self.email, self.login, self.canvas and f"canvas:{self.canvas}"]
        return list(dict.fromkeys(filter(None, names)))

    @property
    def has_own_id(self) -> bool:
        """A list with no ids lends its email, login or Canvas id as one."""
        return self.id not in (self.email, self.login, self.canvas)


def tidy_id(text: str) -> str:
    plain = (
        "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf").strip().lstrip("'")
    )
    return re.sub(r"^(\d+)\.0+$", r"\1", plain)


def name_key(name: str) -> tuple[str, ...]:
    """Equal for one name in any case, punctuation and order of its words. Hangul names are often not spaced."""
    return tuple(sorted(re.findall(r"[가-힣]|[^\W_가-힣]+", unicodedata.normalize("NFKC", name).casefold())))


def names_differ(one: Student, other: Student) -> bool:
    return bool(one.name and other.name) and name_key(one.name) != name_key(other.name)


def emails_differ(one: Student, other: Student) -> bool:
    return bool(one.email and other.email) and one.email.casefold() != other.email.casefold()


def is_a_row_number(text: str) -> bool:
    """Or a seat's, such as S01: the next list may give it to someone else."""
    return bool(re.fullmatch(r"[^\W\d]?\d{1,3}", text))


def is_a_respelling(one: Student, other: Student) -> bool:
    first, second = ("".join(name_key(student.name)) for student in (one, other))
    return SequenceMatcher(None, first, second).ratio() >= 0.6


def bare(text: str) -> str:
    """Without the leading zeros that a spreadsheet drops."""
    return text.lstrip("0") if text.isdecimal() else text.casefold()


class Directory:
    """Finds a student by id, email or login, even where a spreadsheet has dropped the leading zeros."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._exact: dict[str, Student] = {}
        self._current: dict[str, list[Student]] = {}
        self._former: dict[str, list[Student]] = {}
        self._by_name: dict[tuple[str, ...], list[Student]] = {}
        for student in students:
            self._exact[student.id.casefold()] = student
            for key in set(map(bare, student.claims)) - {""}:
                self._current.setdefault(key, []).append(student)
            for key in set(map(bare, [*student.former, *student.former_accounts])) - {""}:
                self._former.setdefault(key, []).append(student)
            if name := name_key(student.name):
                self._by_name.setdefault(name, []).append(student)

    def find(self, *keys: str) -> Student | None:
        """By the first key that fits exactly one student."""
        for key in (tidy_id(key).casefold() for key in keys):
            if key in self._exact:
                return self._exact[key]
            if len(matches := self._current.get(bare(key)) or self._former.get(bare(key), [])) == 1:
                return matches[0]
        return None

    def ids_of(self, keys: Iterable[str]) -> tuple[str, ...]:
        """Of every student whom any of the keys names, each once."""
        return tuple(dict.fromkeys(student.id for key in keys if (student := self.find(key))))

    def namesakes(self, name: str) -> list[Student]:
        return self._by_name.get(name_key(name), [])

    def __getitem__(self, key: str) -> Student:
        student = self.find(key)
        if student is None:
            raise GraderError(
                tr("no student has the id or email '{key}'. Look it up in the roster; names are not matched.", key=key)
            )
        return student
