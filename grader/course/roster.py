"""A class list, from a registrar, an LMS or a spreadsheet."""

import re
from itertools import chain
from pathlib import Path

from grader import files
from grader.course.columns import Columns, read_table
from grader.course.spreadsheets import as_csv
from grader.course.students import Student
from grader.course.tables import Numbered, row_name
from grader.errors import GraderError, at
from grader.language import to_translate, tr

MAX_STUDENTS = 10_000
MAX_ID_LENGTH = 80
_TOTAL_WORDS = re.compile(
    r"(?i)\b(?:grand|total|sum|count|average|number|of|students?|enrolled)\b|합\s*계|총원|총|인원|수강|학생|수|계|평균|명"
)


def _check_id(own: str, number: str, row: list[str]) -> None:
    filled = [cell for cell in row if cell.strip()]
    is_a_remark = len(filled) == 1 < len(row) and " " in own  # such as "Section 2"
    if is_a_remark or not any(map(str.isalnum, own)):
        raise GraderError(
            tr(
                "{row} ({text}) has no student id. Fill it in, or delete the row.",
                row=row_name(number),
                text=filled[0][:40],
            )
        )
    if re.fullmatch(r"\d[.,]\d+E\+\d+", own, re.IGNORECASE):
        raise GraderError(
            tr(
                "{row}: a spreadsheet has shortened the id to {own}. Format the column as text and enter the ids "
                "again.",
                row=row_name(number),
                own=own,
            )
        )
    if len(own.encode()) > MAX_ID_LENGTH:
        raise GraderError(
            tr(
                "{row}: an id may have at most {most} characters. Check the column.",
                row=row_name(number),
                most=MAX_ID_LENGTH,
            )
        )


def _refuse_repeats(student: Student, number: str, rows: dict[tuple[str, str], str]) -> None:
    keys = {
        to_translate("the id {key} is in {first} and in {second}. Give each student one row."): student.id,
        to_translate("the email {key} is in {first} and in {second}. Give each student one row."): student.email,
        to_translate("the login {key} is in {first} and in {second}. Give each student one row."): student.login,
        to_translate("the Canvas id {key} is in {first} and in {second}. Give each student one row."): student.canvas,
    }
    for refusal, key in keys.items():
        if any(map(str.isalnum, key)) and (first := rows.setdefault((refusal, key.casefold()), number)) != number:
            raise GraderError(tr(refusal, key=key, first=row_name(first), second=row_name(number)))


def read_roster(path: Path) -> list[Student]:
    data = files.read_bytes(path)
    with at(path):
        table = read_table(path.name, data)
        if table is None:
            raise GraderError(
                tr("no column is headed student_id, 학번 or Email. Add a header row such as: student_id,name")
            )
        columns = Columns(table)
        rows: dict[tuple[str, str], str] = {}
        students: list[Student] = []
        for number, row in chain.from_iterable(without_footer(sheet, columns) for sheet in table.sheets):
            student = columns.student(number, row)
            if student is None:
                continue
            _check_id(student.id, number, row)
            _refuse_repeats(student, number, rows)
            students.append(student)
        if not 0 < len(students) <= MAX_STUDENTS:
            raise GraderError(
                tr(
                    "a roster needs 1 to {most} students under its header; this has {found}. Check that it is the "
                    "right file.",
                    most=MAX_STUDENTS,
                    found=len(students),
                )
            )
        return students


def as_roster(students: list[Student]) -> bytes:
    """A CSV file that reads back as these people."""
    headings = {"id": "student_id", "name": "name", "email": "email", "login": "login", "canvas": "canvas_user_id"}
    fields = [field for field in headings if any(getattr(student, field) for student in students)]
    rows = ([getattr(student, field) for field in fields] for student in students)
    return as_csv([[headings[field] for field in fields], *rows])


def numbered(count: int) -> list[Student]:
    return [Student(id=f"S{number:03}") for number in range(1, count + 1)]


def _is_a_total(row: list[str], student: Student | None, above: int) -> bool:
    """Nothing but words such as "Total" and numbers, and no id but the count of the rows above. Sum is a name too."""
    text = " ".join(row)
    if not _TOTAL_WORDS.search(text) or any(map(str.isalpha, _TOTAL_WORDS.sub("", text))):
        return False
    own_id = student.id if student else ""
    if _TOTAL_WORDS.search(own_id):
        return not (student and any(map(str.isalpha, student.name)) and not re.search(r"\d", text))
    return own_id == str(above) if own_id else bool(re.search(r"\d", text))


def without_footer(rows: Numbered, columns: Columns) -> Numbered:
    """A footer is made of totals, and any one-cell notes in words under them."""
    end = len(rows)
    for place in range(len(rows) - 1, 0, -1):
        number, row = rows[place]
        first, *others = (cell.strip() for cell in row if cell.strip())
        if _is_a_total(row, columns.student(number, row), place):
            end = place
        elif others or " " not in first:
            break
    return rows[:end]
