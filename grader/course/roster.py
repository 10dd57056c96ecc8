"""A class list, from a registrar, an LMS or a spreadsheet."""

import re
from itertools import chain
from pathlib import Path

from grader import files
from grader.course.columns import Columns, read_table
from grader.course.students import Student
from grader.course.tables import Numbered
from grader.errors import GraderError, at

MAX_STUDENTS = 10_000
MAX_ID_LENGTH = 80
_TOTAL = re.compile(r"(?i)(total|sum|count|average)(?![\w@.])|합계|총원|총 ?\d|계$|평균")


def read_roster(path: Path) -> list[Student]:
    data = files.read_bytes(path)
    with at(path):
        table = read_table(path.name, data)
        if table is None:
            raise GraderError(
                "no column is headed student_id, 학번 or Email. Add a header row such as: student_id,name"
            )
        columns = Columns(table)
        rows: dict[str, str] = {}
        students: list[Student] = []
        for number, row in chain.from_iterable(map(_without_footer, table.sheets)):
            student = columns.student(number, row)
            if student is None:
                continue
            if not any(map(str.isalnum, student.id)):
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


def _without_footer(rows: Numbered) -> Numbered:
    """A footer is a total, and any one-cell notes in words under it."""
    for place in range(len(rows) - 1, 0, -1):
        first, *others = (cell.strip() for cell in rows[place][1] if cell.strip())
        if _TOTAL.match(first):
            return rows[:place]
        if others or " " not in first:
            break
    return rows
