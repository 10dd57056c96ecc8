"""From whatever the instructor points at to the work in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader import files
from grader.course.columns import Columns, read_table
from grader.course.issued import Issued
from grader.course.log import Intake, Work
from grader.course.students import Student
from grader.course.tables import WORKBOOKS, Table
from grader.errors import GraderError, at
from grader.lms.forms import read_form
from grader.lms.student_files import named_by, read_work, saved_by_sheet
from grader.lms.system import Reading
from grader.lms.systems import SYSTEMS
from grader.lms.upload import MAX_ENTRIES, Upload, is_litter, unzipped

_TABLES = (".csv", ".tsv", *WORKBOOKS)
_MAYBE_TABLES = (".txt", ".html", ".htm", ".json")


@dataclass
class Arrival:
    intake: Intake
    keep: list[Upload] = field(default_factory=list)  # the file, and whatever in it a person must open
    notes: list[str] = field(default_factory=list)

    def store(self, root: Path) -> None:
        for upload in self.keep:
            files.write(root / upload.name, upload.data, durable=True)


def _from_lms(upload: Upload, issued: Issued, *, in_zip: bool) -> Work | None:
    """A file that an LMS has named is one student's work, whatever it holds: a table in it marks nobody else."""
    sender = next(filter(None, (system.sender(upload.name) for system in SYSTEMS)), None)
    if sender is None or not (sender.certain or in_zip or issued.directory.find(sender.account)):
        return None
    work = read_work(Upload(sender.name, upload.data), issued)
    return work.model_copy(update={"account": sender.account, "late": sender.late})


def _refuse_copies(table: Table) -> None:
    """When a student is on two sheets, nothing says which is the working copy."""
    columns, first_sheet = Columns(table), dict[str, int]()
    for sheet, rows in enumerate(table.sheets):
        for number, row in rows:
            student = columns.student(number, row)
            if student and student.id and first_sheet.setdefault(student.id.casefold(), sheet) != sheet:
                raise GraderError(
                    f"row {number}: {student.id} is on an earlier sheet too. Delete the sheet that does not count."
                )


def _table(upload: Upload, issued: Issued) -> Reading | None:
    is_table = upload.suffix in _TABLES
    if not is_table and (upload.suffix not in _MAYBE_TABLES or saved_by_sheet(upload, issued)):
        return None
    try:
        table = read_table(upload.name, upload.data)
    except GraderError:
        if is_table:
            raise
        return None
    if table is None and is_table:
        raise GraderError("no column is headed student_id, 학번 or Email. Add a header row: student_id,1a,1b,…")
    if table is None or (not is_table and (len(table.header) < 2 or ":" in table.header[0])):
        return None
    if len(table.sheets) > 1:
        _refuse_copies(table)
    readings = (system.read_table(table, upload, issued) for system in SYSTEMS)
    return next(filter(None, readings), None) or read_form(table, issued)


def _own_table(upload: Upload, issued: Issued, owner: Student) -> Reading:
    """A table that bears one student's id in its name can answer for nobody else."""
    try:
        reading = _table(upload, issued)
    except GraderError:
        reading = None
    if reading and all(issued.directory.find(*work.claims) is owner for work in reading.works):
        return reading
    return Reading([read_work(upload, issued)])


def _read(upload: Upload, issued: Issued, *, among_others: bool, in_zip: bool = False) -> Reading:
    if work := _from_lms(upload, issued, in_zip=in_zip):
        return Reading([work])
    named = named_by(upload, issued)
    if named and upload.suffix in _TABLES and among_others:
        return _own_table(upload, issued, issued.directory[named[0]])
    if not upload.data.strip() and upload.suffix not in _TABLES:
        return Reading(notes=[f"{upload.name} is empty."])
    return _table(upload, issued) or Reading([read_work(upload, issued)])


def _to_open(upload: Upload, reading: Reading) -> list[Upload]:
    """The file again under each path that its answers point a person to."""
    answers = (answer for work in reading.works for answer in (work.attachment, *work.answers.values()))
    paths = {answer.path for answer in answers if answer and upload.digest[:12] in answer.path}
    return [Upload(path, upload.data) for path in sorted(paths)]


def _arrival(upload: Upload, issued: Issued, *, among_others: bool) -> Arrival:
    if upload.suffix != ".zip" or _from_lms(upload, issued, in_zip=False):
        reading = _read(upload, issued, among_others=among_others)
        keep = [Upload(upload.kept_at, upload.data), *_to_open(upload, reading)]
        return Arrival(reading.intake(upload), keep, reading.notes)
    whole, keep = Reading(), [Upload(upload.kept_at, upload.data)]
    for entry in unzipped(upload):
        with at(entry.name):
            reading = _read(entry, issued, among_others=True, in_zip=True)
        whole.works.extend(
            work.model_copy(update={"place": f"{entry.name} {work.place}".strip()}) for work in reading.works
        )
        whole.participants.update(reading.participants)
        whole.notes.extend(reading.notes)
        keep += _to_open(entry, reading)
    return Arrival(whole.intake(upload), keep, whole.notes)


def files_in(folder: Path) -> list[Path]:
    found = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    if len(found) > MAX_ENTRIES:
        raise GraderError(f"{folder}: a folder may hold {MAX_ENTRIES} files. Point at the submissions alone.")
    return sorted(path for path in found if not is_litter(path.relative_to(folder).as_posix()))


def arrivals(paths: list[Path], issued: Issued) -> Iterator[Arrival]:
    for path in paths:
        # The folder is part of the name, since it may be all that says whose the file is.
        name = f"{path.absolute().parent.name}/{path.name}".encode("utf-8", "replace").decode()
        upload = Upload(name, files.read_bytes(path))
        with at(path):
            arrival = _arrival(upload, issued, among_others=len(paths) > 1)
        if not any(work.account for work in arrival.intake.works) or upload.suffix == ".zip":
            arrival.intake.name = upload.path.name
        yield arrival
