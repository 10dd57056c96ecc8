"""A Moodle assignment: personal sheets out, the submissions zip in, and grades and feedback back."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from html import escape
from pathlib import Path

from grader import files, parallel
from grader.course.columns import Columns, is_like_a_time, read_table, status_column
from grader.course.events import Intake, Participant
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook, Record, points_text
from grader.course.issued import Issued
from grader.course.spreadsheets import as_csv
from grader.course.students import Student
from grader.course.tables import Table
from grader.errors import GraderError, naming
from grader.language import remedy, to_translate, tr
from grader.lms.system import Export, Reading, Request, Sender, System
from grader.lms.upload import Upload, zipped
from grader.render.feedback import as_html, prepare
from grader.render.feedback_text import lines_for_student

_ENTRY = re.compile(r"_(\d+)_assignsubmission_(?:file|onlinetext)(?:_?/|_)(.+)", re.DOTALL)
# In every language a draft is "Draft (not submitted)", and no other status has brackets.
_DRAFT = re.compile(r"(?i)[(（]|^draft|^초안")
# Of the remarks after the status, only an extension has a date. Its words stand before a colon, or after the time.
_UNTIL = re.compile(r"(?:[^:：\d]*[:：]\s*)?(.*\d{4}.*?\d:\d\d(?: ?[AP]M)?)")
_UPLOAD_ZIP = to_translate(
    "Turn on 'Feedback files' in the assignment. Then: Submissions > Upload multiple feedback files in a zip."
)


def sender(name: str) -> Sender | None:
    match = _ENTRY.search(name)
    return match and Sender(f"moodle:{match[1]}", match[2])


@dataclass(frozen=True)
class _Worksheet:
    """Its columns are found by their order and their cells, since the headers are translated."""

    table: Table
    status_at: int

    @property
    def grade_at(self) -> int:
        return self.table.column("grade", "성적") or self.status_at + 1

    @property
    def maximum_at(self) -> int:
        return self.grade_at + 1

    @cached_property
    def _times(self) -> list[int]:
        """When the submission was last modified, and when the grade was."""
        places, rows = range(self.maximum_at + 1, len(self.table.header)), [row for _, row in self.table.rows]
        return [n for n in places if all(row[n].strip() == "-" or is_like_a_time(row[n]) for row in rows)]

    @property
    def time_at(self) -> int:
        if place := self.table.column("lastmodifiedsubmission", "마지막수정됨제출"):
            return place
        if len(self._times) < 2:
            raise GraderError(
                tr("no column says when the work was submitted. Download the worksheet again, in English.")
            )
        return self._times[0]

    @property
    def comment_at(self) -> int | None:
        after_times = self._times[-1] + 1 if self._times else len(self.table.header)
        unnamed = after_times if after_times < len(self.table.header) else None
        return self.table.column("feedbackcomments", "피드백코멘트") or unnamed

    def account(self, row: list[str]) -> str:
        return "moodle:" + re.sub(r"\D", "", row[0])


def _worksheet(table: Table) -> _Worksheet | None:
    place = status_column(table)
    return None if place is None else _Worksheet(table, place)


def read_worksheet(table: Table, upload: Upload, issued: Issued) -> Reading | None:
    sheet = _worksheet(table)
    if sheet is None:
        return None
    columns, reading, time_at = Columns(table), Reading(), sheet.time_at
    for number, row in table.rows:
        if (student := columns.student(number, row)) and student.id:
            status, *remarks = row[sheet.status_at].split(" - ")
            reading.participants[sheet.account(row)] = Participant(
                claims=student.claims,
                time=row[time_at].strip("- "),
                is_draft=bool(_DRAFT.search(status)),
                extension=next((match[1] for remark in remarks if (match := _UNTIL.match(remark[:200]))), ""),
            )
    return reading


def _latest_worksheet(request: Request) -> Intake:
    found = [intake for _, intake in request.log.intakes if intake.participants and not intake.works]
    if not found:
        raise GraderError(
            remedy(
                command=tr(
                    "this export needs Moodle's grading worksheet. In the assignment's settings turn on 'Offline "
                    "grading worksheet', download it from Submissions, and give it with --worksheet."
                ),
                page=tr(
                    "this export needs Moodle's grading worksheet. In the assignment's settings turn on 'Offline "
                    "grading worksheet', download it from Submissions, and drop it on the Work tab."
                ),
            )
        )
    return found[-1]


def _students(request: Request, notes: list[str]) -> dict[str, Student]:
    """Those on both the worksheet and the current roster, by account."""
    participants = _latest_worksheet(request).participants
    matched = {account: request.issued.directory.find(*one.claims) for account, one in participants.items()}
    found = {account: student for account, student in matched.items() if student and student.enrolled}
    if not found:
        raise GraderError(
            remedy(
                command=tr(
                    "nobody on the worksheet is on the roster. Add Moodle's emails to the roster, and generate again."
                ),
                page=tr(
                    "nobody on the worksheet is on the roster. Add Moodle's emails to the roster, and drop it on the "
                    "Set up tab."
                ),
            )
        )
    listed = {student.id for student in found.values()}
    absent = [student.id for student in request.issued.enrolled if student.id not in listed]
    strangers = [participants[account].claims[0] for account in participants if account not in found]
    notes += naming(tr("Not on the worksheet, so left out (check their emails)"), absent)
    notes += naming(tr("On the worksheet but not the roster, so left out"), strangers)
    return found


def _entry(account: str, name: str) -> str:
    return f"Participant_{account.removeprefix('moodle:')}_assignsubmission_file_{name}"


def sheets(request: Request) -> Export:
    notes: list[str] = []
    entries: dict[str, bytes] = {}
    for account, student in _students(request, notes).items():
        paths = [Folder(request.root).sheet(student.id, form) for form in ("pdf", "html")]
        if not any(map(Path.is_file, paths)):
            raise GraderError(
                remedy(
                    command=tr("{student} has no sheet. Run `grader generate` again.", student=student.id),
                    page=tr("{student} has no sheet. Issue the sheets again on the Set up tab.", student=student.id),
                )
            )
        entries |= {_entry(account, f"sheet{path.suffix}"): files.read_bytes(path) for path in paths if path.is_file()}
    steps = [
        tr(
            "Leave 'Use marking workflow' off, since it hides the sheets, and 'Anonymous submissions' too, "
            "since it removes the emails from the worksheet."
        ),
        tr(_UPLOAD_ZIP),
        tr("Each student finds their own sheet under Feedback, and hands in the answer file that it saves."),
    ]
    return Export(zipped(entries), steps, notes)


def feedback(request: Request) -> Export:
    notes: list[str] = []
    accounts = {student.id: account for account, student in _students(request, notes).items()}
    records = [record for record, _ in request.totals(notes) if record.student.id in accounts]
    pages = zip(records, parallel.each(as_html, prepare(request.book(), records), tr("Writing feedback")), strict=True)
    entries = {_entry(accounts[record.student.id], "feedback.html"): page for record, page in pages}
    return Export(zipped(entries), [tr(_UPLOAD_ZIP)], notes)


def _comment(book: Gradebook, record: Record) -> str:
    lines = lines_for_student(book, record)
    return "<br>".join(escape(line, quote=False).replace("\n", " ") for line in lines)


def worksheet(request: Request) -> Export:
    notes: list[str] = []
    students, intake = _students(request, notes), _latest_worksheet(request)
    table = read_table(intake.name, files.read_bytes(request.root / intake.path))
    sheet = _worksheet(table) if table else None
    if sheet is None:
        raise GraderError(
            remedy(
                command=tr(
                    "{name} is not a grading worksheet. Give it on its own, with --worksheet.", name=intake.name
                ),
                page=tr(
                    "{name} is not a grading worksheet. Drop the worksheet on the Work tab by itself.", name=intake.name
                ),
            )
        )
    totals = {record.student.id: (record, total) for record, total in request.totals(notes)}
    comment_at, rows = sheet.comment_at, [sheet.table.header]
    for _, row in sheet.table.rows:
        student = students.get(sheet.account(row))
        if student is None or student.id not in totals:
            continue
        record, total = totals[student.id]
        written = row[sheet.maximum_at]
        if not re.fullmatch(r"\d+([.,]\d+)?", written):
            raise GraderError(
                tr(
                    "{name}: the maximum grade is '{written}'. Set the assignment to points, not a scale.",
                    name=intake.name,
                    written=written,
                )
            )
        maximum = Fraction(written.replace(",", "."))
        if maximum != record.out_of:
            notes.append(
                tr(
                    "Totals out of {out_of} were scaled to Moodle's maximum, {written}.",
                    out_of=points_text(record.out_of),
                    written=written,
                )
            )
        grade = points_text(total and total * maximum / record.out_of)
        row[sheet.grade_at] = grade.replace(".", ",") if "," in written else grade
        if comment_at is not None and (total is not None or record.excused):
            row[comment_at] = _comment(request.book(), record)
        rows.append(row)
    steps = [
        tr("In the assignment: Submissions > Upload grading worksheet. Allow it to update records that have changed.")
    ]
    return Export(as_csv(rows), steps, list(dict.fromkeys(notes)))


def grades(request: Request) -> Export:
    notes: list[str] = []
    totals = request.totals(notes)
    rows = [
        [record.student.id if record.student.has_own_id else "", record.student.email, points_text(total)]
        for record, total in totals
    ]
    header = ["ID number", "Email address", request.issued.title]
    if any(record.student.id == record.student.login != record.student.email for record, _ in totals):
        header = ["Username", *header]  # nothing else says who they are
        rows = [[record.student.login, *row] for (record, _), row in zip(totals, rows, strict=True)]
    out_of = points_text(totals[0][0].out_of) if totals else ""
    return Export(
        as_csv([header, *rows]),
        [
            tr(
                "Have a grade item or quiz that is out of {out_of}: one that the import creates is out of 100.",
                out_of=out_of,
            ),
            tr(
                "Grades > Import > CSV file. Match on a column that says who each is, and map the last column to "
                "the item."
            ),
        ],
        notes,
    )


SYSTEM = System(
    {"moodle-sheets": sheets, "moodle-grades": grades, "moodle-worksheet": worksheet, "moodle-feedback": feedback},
    read_worksheet,
    sender,
)
