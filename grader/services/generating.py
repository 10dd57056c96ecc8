"""Issue the sheets and the key."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import files
from grader.course import corrections, enrolment, issuing, log_files, stored
from grader.course.corrections import Difference
from grader.course.folder import Folder
from grader.course.issued import Issued, load_issued
from grader.course.log import Log
from grader.course.roster import MAX_STUDENTS, read_roster
from grader.course.settings import Settings, load_settings
from grader.course.students import Student, name_key
from grader.course.table_files import read_sheets
from grader.errors import GraderError, at, naming, some_of
from grader.lms.upload import Upload
from grader.render.sheet import lacks_glyphs
from grader.services import publishing
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.starting import issued_or_frozen, set_aside
from grader.services.taking_in import Source, take_in

_START_AGAIN = "If nothing was handed out yet, `grader generate --start-again` issues it afresh."
_EDITS = {
    Difference.MARKING: "A key, a tolerance or the points differ from what was issued, which still counts. "
    "`grader grade --rekey` applies them.",
    Difference.WORDING: "The wording differs from what was issued. `grader generate --reword` writes every sheet "
    "again with the new words and the same numbers.",
    Difference.NUMBERS: "The seed or a problem's numbers differ from what was issued, which still counts. "
    + _START_AGAIN,
    Difference.PROBLEMS: "The problems or their parts differ from those issued, which still count, or a problem file "
    f"cannot be read. {_START_AGAIN}",
}


@dataclass(frozen=True)
class Generating:
    """What is asked of one run."""

    roster: Path | None = None
    count: int | None = None
    formats: Sequence[str] = publishing.FORMATS
    same_people: bool = False
    reword: bool = False
    start_again: bool = False


@dataclass(frozen=True)
class Generated:
    folder: Folder
    new_sheets: int
    students: int
    notices: list[str]


def notices_of_edits(issued: Issued, folder: Folder, settings: Settings) -> list[str]:
    return [_EDITS[difference] for difference in corrections.differences(issued, folder, settings)]


def _class_list(folder: Folder, enrolled: list[Student], asked: Generating) -> list[Student]:
    if asked.count is not None:
        if asked.count > MAX_STUDENTS or any(student.name or student.email for student in enrolled):
            raise GraderError(
                f"--count is for up to {MAX_STUDENTS} numbered sheets, in a folder with no roster. Use --roster."
            )
        return [Student(id=f"S{number:03}") for number in range(1, asked.count + 1)]
    if asked.roster is None and enrolled:
        return enrolled
    if asked.roster is None and not (folder.root / "roster.csv").is_file():
        raise GraderError(f"{folder.root}: say who the sheets are for, with --roster FILE or --count N.")
    return read_roster(asked.roster or folder.root / "roster.csv")


def _refuse_to_lose_typing(folder: Folder, log: Log) -> None:
    """entry.xlsx is about to be written again."""
    if not folder.entry.is_file():
        return
    upload = Upload(folder.entry.name, files.read_bytes(folder.entry))
    with at(folder.entry):
        is_filled = any(any(row[2:]) for rows in read_sheets(upload.name, upload.data) for row in rows[1:])
    if is_filled and not any(intake.digest == upload.digest for _, intake in log.intakes):
        raise GraderError(
            f"{folder.entry}: this holds answers that were not graded. Give it to `grader grade` first, or rename it."
        )


def _refuse_to_deal_twice(folder: Folder, before: Issued, issued: Issued) -> None:
    """A sheet for someone whom issued.json lacks was dealt by a later version of that file."""
    new = [student for student in issued.enrolled if not before.directory.find(student.id, *student.former)]
    sheets = [folder.sheet(student.id, form) for student in new for form in publishing.FORMATS]
    if found := [str(path) for path in sheets if path.exists()]:
        raise GraderError(
            f"{some_of(found)}: {folder.issued} does not have the numbers on this sheet, so it may be an old or "
            "conflicted copy. Restore the latest one. If the sheet was never handed out, delete it."
        )


def _keep_accounts(assignment: Assignment, actor: Actor, roster: Path) -> None:
    """A roster that is an LMS's worksheet also says which account is whose."""
    if any(intake.participants for intake in take_in(assignment, [Source(roster)], store=False).intakes):
        assignment.append(assignment.event(actor, take_in(assignment, [Source(roster)]).intakes))


def _started_again(folder: Folder, settings: Settings, asked: Generating) -> tuple[list[Student], list[str]]:
    """The class list, and what to say. Nothing is moved until the problems and the roster have been read."""
    issuing.questions_of(folder, settings)
    keeps_the_class = folder.issued.exists() and asked.roster is None and asked.count is None
    roster = _class_list(folder, load_issued(folder).enrolled if keeps_the_class else [], asked)
    aside = set_aside(folder)
    return roster, [f"The earlier sheets, key and work are now in {aside}."] if aside else []


def _roster_notices(before: Issued, issued: Issued, formats: Sequence[str]) -> list[str]:
    earlier = {student.id: student for student in before.students}
    fresh = [student for student in issued.enrolled if student.id not in earlier]
    corrected = [f"{student.former[-1]} is now {student.id}" for student in fresh if student.former]
    renamed = [
        f"{student.id} was {was.name}, and is now {student.name}"
        for student in issued.enrolled
        if (was := earlier.get(student.id)) and was.name and name_key(was.name) != name_key(student.name)
    ]
    enrolled = {name for student in issued.enrolled for name in (student.id, *student.former)}
    left = [student.id for student in before.enrolled if student.id not in enrolled]
    reprinted = [one for one in issued.enrolled if one.id not in earlier or earlier[one.id].name != one.name]
    odd = [student.id for student in reprinted if "pdf" in formats and lacks_glyphs(student.name)]
    return [
        *naming("The same person, so the same numbers and work", corrected + renamed),
        *naming("No longer on the roster (their numbers and work are kept)", left),
        *naming("These names need a font from this computer; look at their PDFs", odd),
    ]


def _stale(folder: Folder, before: Issued, issued: Issued, *, reword: bool) -> set[Path]:
    printed = {student.id: student.name for student in before.students}
    redone = [student for student in issued.students if reword or printed.get(student.id) != student.name]
    stale = {folder.sheet(student.id, form) for student in redone for form in publishing.FORMATS}
    return stale | {folder.all_sheets, *(publishing.solution_path(folder, student) for student in redone)}


def generate(root: Path, actor: Actor, asked: Generating) -> Generated:
    folder = Folder(root)
    with folder.locked():
        settings = load_settings(folder)
        roster, notices = _started_again(folder, settings, asked) if asked.start_again else ([], [])
        before, log = issued_or_frozen(folder, settings), log_files.load_log(folder)
        roster = roster or _class_list(folder, before.enrolled, asked)
        with at(asked.roster or root):
            issued = corrections.reword(before, folder, settings) if asked.reword else before
            issued = enrolment.enrol(issued, roster, same_people=asked.same_people)
        _refuse_to_deal_twice(folder, before, issued)
        _refuse_to_lose_typing(folder, log)
        stale = _stale(folder, before, issued, reword=asked.reword)
        due = f"{settings.deadline:%Y-%m-%d %H:%M}" if settings.deadline else ""
        papers = publishing.missing_papers(folder, issued, asked.formats, due, stale)
        for trial in papers[:1]:  # a fault in a problem's text must show before anything is frozen
            trial.rendered()
        for path in stale:
            path.unlink(missing_ok=True)
        stored.save(folder.issued, issued)
        if asked.roster:
            _keep_accounts(Assignment(folder, issued, settings, log), actor, asked.roster)
        publishing.write_key(folder, issued, papers)
        papers.clear()
        publishing.write_for_paper(folder, issued)
        notices += _roster_notices(before, issued, asked.formats) + notices_of_edits(issued, folder, settings)
        if asked.reword:
            notices.append(
                "Every sheet was written again. Hand them out again; answers to the earlier ones still count."
            )
        return Generated(folder, len(issued.students) - len(before.students), len(issued.enrolled), notices)
