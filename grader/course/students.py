"""Who is in the class. Students are matched by id or email, never by name."""

import re
import unicodedata
from collections.abc import Iterable

from pydantic import BaseModel

from grader.errors import GraderError


class Student(BaseModel):
    id: str
    name: str = ""
    email: str = ""
    login: str = ""
    canvas: str = ""  # Canvas's own user id
    former: list[str] = []  # ids that the roster has since corrected
    variants: list[str] = []  # a code for each problem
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


class Directory:
    """Finds a student by id, email or login, even where a spreadsheet has dropped the leading zeros."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._exact: dict[str, Student] = {}
        self._loose: dict[str, list[Student]] = {}
        for student in students:
            self._exact[student.id.casefold()] = student
            others = [*student.claims, *map(self._bare, [student.id, *student.former])]
            for key in {other.casefold() for other in others} - {""}:
                self._loose.setdefault(key, []).append(student)

    @staticmethod
    def _bare(text: str) -> str:
        return text.lstrip("0") if text.isdecimal() else text

    def find(self, *keys: str) -> Student | None:
        """By the first key that fits exactly one student."""
        for key in (tidy_id(key).casefold() for key in keys):
            matches = [self._exact[key]] if key in self._exact else self._loose.get(self._bare(key), [])
            if len(matches) == 1:
                return matches[0]
        return None

    def __getitem__(self, key: str) -> Student:
        student = self.find(key)
        if student is None:
            raise GraderError(
                f"no student has the id or email '{key}'. Look it up in the roster; names are not matched."
            )
        return student
