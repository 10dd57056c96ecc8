"""Who is in the class. Students are matched by id or email, never by name."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel

from grader import files
from grader.course.tables import Table, find_table, heading, read_sheets
from grader.errors import GraderError, at

MAX_STUDENTS = 10_000
MAX_ID_LENGTH = 80
# In order of preference. An LMS's own row number, headed ID, comes last.
IDS = (
    "studentid", "학번", "studentnumber", "studentno", "학생번호", "학생id", "idnumber", "id번호", "sisuserid", "sisid",
    "sid", "수험번호", "matriculationnumber", "학번studentid", "studentid학번", "학번id", "studentidnumber",
)  # fmt: skip
LOGINS = ("sisloginid", "username", "userid", "loginid", "login", "아이디", "사용자id", "사용자이름")
EMAILS = ("email", "emailaddress", "이메일", "이메일주소", "전자메일", "메일", "mail", "studentemail")
_NAMES = (
    "name",
    "이름",
    "성명",
    "fullname",
    "studentname",
    "학생명",
    "학생이름",
    "student",
    "학생",
    "성함",
    "전체이름",
    "이름name",
)
_FIRST, _LAST = ("firstname", "givenname", "이름"), ("lastname", "surname", "familyname", "성")
IDENTIFYING = (*IDS, *LOGINS, *EMAILS, "id")
_NOT_STUDENTS = frozenset({"pointspossible", "studenttest", "teststudent", "muted", "manualposting"})
_ASKS_FOR_ID = re.compile(r"학번|student(id|number)")


class Student(BaseModel):
    id: str
    name: str = ""
    email: str = ""
    login: str = ""
    canvas: str = ""  # Canvas's own user id
    variants: list[str] = []  # a code for each problem
    enrolled: bool = True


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
            others = {
                student.email,
                student.login,
                self._bare(student.id),
                student.canvas and f"canvas:{student.canvas}",
            }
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
            raise GraderError(f"no student has the id or email '{key}'. Check it against key/key.csv.")
        return student


class Columns:
    """Where a table says who a row is about."""

    def __init__(self, table: Table) -> None:
        def filled(names: Iterable[str]) -> int | None:
            places = (table.column(name) for name in names)
            return next((n for n in places if n is not None and any(row[n].strip() for _, row in table.rows)), None)

        headings = [heading(text) for text in table.header]
        asked = [
            text for text in headings if _ASKS_FOR_ID.search(text) and not re.search("score|feedback|points|점수", text)
        ]
        is_form = table.column("starttime", "시작시간") is not None
        is_canvas = (
            table.column("section") is not None
            and table.column("sisuserid", "sisloginid", "sectionid", "student") is not None
        )
        own = filled(["id"]) if not is_form else None
        self.canvas = own if is_canvas else None
        self.id = filled([*IDS, *asked]) if filled([*IDS, *asked]) is not None else None if is_canvas else own
        self.login, self.email = filled(LOGINS), filled(EMAILS)
        self.first, self.last = table.column(*_FIRST), table.column(*_LAST)
        self.name = table.column(*_NAMES)

    def student(self, number: int, row: list[str]) -> Student | None:
        """None for a row that an LMS adds, such as Points Possible. The id is empty if the row has none."""

        def cell(place: int | None) -> str:
            return "" if place is None else " ".join(row[place].split())

        name = cell(self.name)
        if self.first is not None and self.last is not None:
            first, last = cell(self.first), cell(self.last)
            name = last + first if re.fullmatch("[가-힣]+", last + first) else f"{first} {last}".strip()
        own, login, email, canvas = (tidy_id(cell(place)) for place in (self.id, self.login, self.email, self.canvas))
        if re.fullmatch(r"\d[.,]\d+E\+\d+", own, re.IGNORECASE):
            raise GraderError(
                f"row {number}: a spreadsheet has shortened the id to {own}. "
                "Format the column as text and enter the ids again."
            )
        if self.canvas is not None and (heading(name) in _NOT_STUDENTS or not (own or login or canvas)):
            return None
        email = email if "@" in email else login if "@" in login else ""
        return Student(id=own or login or email or canvas, name=name, email=email, login=login, canvas=canvas)


def read_table(name: str, data: bytes) -> Table | None:
    sheets = read_sheets(name, data)
    asked = {
        heading(cell)
        for rows in sheets
        for row in rows[:1]
        for cell in row
        if len(row) > 2 and _ASKS_FOR_ID.search(heading(cell))
    }
    return find_table(sheets, {*IDENTIFYING, *asked})


def read_roster(path: Path) -> list[Student]:
    data = files.read_bytes(path)
    with at(path):
        table = read_table(path.name, data)
        if table is None:
            raise GraderError(
                "no column is headed student_id, 학번 or Email. Add a header row such as: student_id,name"
            )
        columns = Columns(table)
        rows: dict[str, int] = {}
        students: list[Student] = []
        for number, row in table.rows:
            student = columns.student(number, row)
            if student is None:
                continue
            if not any(map(str.isalnum, student.id)) or (
                _is_footer(student) and (number, row) == table.rows[-1] and students
            ):
                raise GraderError(
                    f"row {number} ({next(filter(str.strip, row))[:40]}) has no student id. "
                    "Fill it in, or delete the row."
                )
            if len(student.id.encode()) > MAX_ID_LENGTH:
                raise GraderError(f"row {number}: an id may have at most {MAX_ID_LENGTH} characters. Check the column.")
            if (first := rows.setdefault(student.id.casefold(), number)) != number:
                raise GraderError(
                    f"the id {student.id} is in row {first} and in row {number}. Give each student one row."
                )
            students.append(student)
        if not 0 < len(students) <= MAX_STUDENTS:
            raise GraderError(
                f"a roster needs 1 to {MAX_STUDENTS} students under its header; this has {len(students)}."
            )
        return students


def _is_footer(student: Student) -> bool:
    return bool(re.match(r"(?i)(total|sum|count|average|합계|총원|총 ?\d|계$|평균|#)", student.id))
