"""From one file that the instructor points at to the work in it."""

from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from grader import files
from grader.course.columns import Columns, read_table
from grader.course.events import Intake, Work
from grader.course.issued import Issued
from grader.course.table_files import WORKBOOKS
from grader.course.tables import Table, row_number
from grader.errors import GraderError
from grader.language import tr
from grader.lms.forms import read_form
from grader.lms.signatures import guesses_from, is_surely_an_id, signed
from grader.lms.student_files import MAX_TEXT_BYTES, for_a_person, is_left_blank, read_work, saved_by_sheet
from grader.lms.system import Reading, Sender
from grader.lms.systems import SYSTEMS
from grader.lms.upload import MAX_ENTRIES, Upload, is_litter, unzipped

_TABLES = (".csv", ".tsv", *WORKBOOKS)
_MAYBE_TABLES = (".txt", ".html", ".htm", ".json")


@dataclass
class Arrival:
    intake: Intake
    keep: list[Upload] = field(default_factory=list)  # the file, and whatever in it a person must open
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # of the files in a zip that were not taken in

    def store(self, root: Path) -> None:
        for upload in self.keep:
            files.write(root / upload.name, upload.data, durable=True)


def _authors(upload: Upload, issued: Issued) -> set[str]:
    """The students whose id or name the file bears, so that it is not taken for a table of the class."""
    whole = (upload.path.stem, *upload.path.parent.parts)
    guesses = [guess for guess in guesses_from(upload.name) if guess in whole or is_surely_an_id(guess)]
    return set(issued.directory.ids_of(guesses) or signed(upload.name, "", issued.directory).namesakes)


def _sender(upload: Upload, issued: Issued, *, in_zip: bool) -> Sender | None:
    """A name such as HW_1_20270001_Kim.txt only looks like an LMS's: what would be the LMS's part holds an id."""
    sender = next(filter(None, (system.sender(upload.name) for system in SYSTEMS)), None)
    if sender is None or sender.certain:
        return sender
    signed_in = issued.directory.find(sender.account)
    named = set(issued.directory.ids_of(guesses_from(upload.path.name.removesuffix(sender.name))))
    if signed_in:
        return sender if named <= {signed_in.id} else None
    return sender if (in_zip or sender.late) and not named else None


def _from_lms(upload: Upload, sender: Sender, issued: Issued) -> Work:
    """A file that an LMS has named is one student's work, whatever it holds: a table in it marks nobody else."""
    work = read_work(replace(upload, name=sender.name), issued)
    return work.model_copy(
        update={"account": sender.account, "late": sender.late, "file": f"{sender.account}/{work.file}"}
    )


def _refuse_copies(table: Table) -> None:
    """When a student is on two sheets, nothing says which is the working copy."""
    columns, first_sheet = Columns(table), dict[str, int]()
    for sheet, rows in enumerate(table.sheets):
        for number, row in rows:
            student = columns.student(number, row)
            if student and student.id and first_sheet.setdefault(student.id.casefold(), sheet) != sheet:
                raise GraderError(
                    tr(
                        "row {number}: {student} is on an earlier sheet too. Delete the sheet that does not count.",
                        number=row_number(number),
                        student=student.id,
                    )
                )


def _table(upload: Upload, issued: Issued) -> Table | None:
    if upload.suffix in _TABLES:
        if table := read_table(upload.name, upload.data):
            return table
        raise GraderError(tr("no column is headed student_id, 학번 or Email. Add a header row: student_id,1a,1b,…"))
    if upload.suffix not in _MAYBE_TABLES or saved_by_sheet(upload, issued):
        return None
    try:
        table = read_table(upload.name, upload.data)
    except GraderError:
        return None
    if table is None and upload.suffix == ".json" and upload.data.startswith(b"[[{"):
        raise GraderError(
            tr("this download from Moodle does not say who the students are. Download it as an HTML table.")
        )
    return table if table and table.rows and len(table.header) > 1 and ":" not in table.header[0] else None


def _own_file(upload: Upload, issued: Issued, owner: str) -> Reading:
    """A file that bears a student's id in its name answers for nobody else, and cannot say when it came."""
    if upload.suffix in _MAYBE_TABLES and len(upload.data) > MAX_TEXT_BYTES:
        return Reading([read_work(upload, issued)])
    try:
        table = _table(upload, issued)
        rows = read_form(table, issued).works if table else []
    except GraderError:
        return Reading([read_work(upload, issued) if upload.suffix in _MAYBE_TABLES else for_a_person(upload, issued)])
    if not rows:
        return Reading([read_work(upload, issued)])
    work = signed(upload.name, "", issued.directory)
    work.claims = list(dict.fromkeys(filter(None, (claim for row in rows for claim in (*row.claims, row.account)))))
    if all((student := issued.directory.find(*row.claims, row.account)) and student.id == owner for row in rows):
        work.answers = {label: answer for row in rows for label, answer in row.answers.items()}
    else:
        work.attachment = upload.for_a_person("attachment")
    return Reading([work])


def _read(upload: Upload, issued: Issued, *, in_zip: bool) -> Reading:
    if is_left_blank(upload):
        return Reading(notes=[tr("{name} is empty.", name=upload.name)])
    if sender := _sender(upload, issued, in_zip=in_zip):
        return Reading([_from_lms(upload, sender, issued)])
    if owners := _authors(upload, issued):
        return _own_file(upload, issued, min(owners))
    table = _table(upload, issued)
    if table is None:
        return Reading([read_work(upload, issued)])
    if len(table.sheets) > 1:
        _refuse_copies(table)
    readings = (system.read_table(table, upload, issued) for system in SYSTEMS)
    return next(filter(None, readings), None) or read_form(table, issued)


def _safely(upload: Upload, issued: Issued, *, in_zip: bool) -> Reading:
    """Whatever one file does to a library, it is only that file which is refused."""
    try:
        return _read(upload, issued, in_zip=in_zip)
    except (GraderError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in a library written in Rust is no Exception
        raise GraderError(
            tr("this cannot be read ({error}). Open it, and save it again.", error=type(error).__name__)
        ) from None


def _to_open(upload: Upload, reading: Reading) -> list[Upload]:
    """The file again under each path that its answers point a person to."""
    paths = {path for work in reading.works for path in work.paths if upload.digest[:12] in path}
    return [Upload(path, upload.data) for path in sorted(paths)]


def _from_zip(upload: Upload, issued: Issued) -> Arrival:
    whole, keep, faults = Reading(), [Upload(upload.kept_at, upload.data)], list[str]()
    # A zip that bears a student's id says whose each of its files is.
    folder = f"{upload.path.with_suffix('')}/" if _authors(upload, issued) else ""
    for entry in unzipped(upload, faults):
        try:
            reading = _safely(replace(entry, name=folder + entry.name), issued, in_zip=True)
        except GraderError as error:
            faults.append(f"{entry.name}: {error}")
            continue
        whole.works.extend(
            work.model_copy(update={"place": f"{entry.name} {work.place}".strip()}) for work in reading.works
        )
        whole.participants.update(reading.participants)
        whole.notes.extend(reading.notes)
        keep += _to_open(entry, reading)
    return Arrival(whole.intake(upload), keep, whole.notes, faults)


def arrival_of(upload: Upload, issued: Issued) -> Arrival:
    """Its name has its folders, since they may be all that says whose the file is."""
    if upload.suffix == ".zip" and not _sender(upload, issued, in_zip=False):
        arrival = _from_zip(upload, issued)
    else:
        reading = _safely(upload, issued, in_zip=False)
        keep = [Upload(upload.kept_at, upload.data), *_to_open(upload, reading)]
        arrival = Arrival(reading.intake(upload), keep, reading.notes)
    is_named_by_its_folder = (
        any(work.account and work.file for work in arrival.intake.works) and upload.suffix != ".zip"
    )
    arrival.intake.name = "/".join(PurePosixPath(upload.name).parts[-2 if is_named_by_its_folder else -1 :])
    return arrival


def files_in(folder: Path) -> list[Path]:
    found = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    if len(found) > MAX_ENTRIES:
        raise GraderError(
            tr(
                "{folder}: a folder may hold {files} files. Point at the submissions alone.",
                folder=folder,
                files=MAX_ENTRIES,
            )
        )
    return sorted(path for path in found if not is_litter(path.relative_to(folder).as_posix()))
