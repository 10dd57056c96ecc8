"""Issue the sheets and the key."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import files, yaml_editing
from grader.course import corrections, enrolment, issuing, log_files, printed, stored
from grader.course.enrolment import RosterChange
from grader.course.folder import Folder
from grader.course.issued import Issued, load_issued
from grader.course.log import Log
from grader.course.roster import MAX_STUDENTS, numbered, read_roster
from grader.course.settings import Revision, Settings, load_settings
from grader.course.students import Student, names_differ
from grader.course.table_files import read_sheets
from grader.errors import GraderError, at, naming, some_of
from grader.language import remedy, tr
from grader.lms.upload import Upload
from grader.render.sheet import lacks_glyphs
from grader.services import publishing
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.edits import notices_of_edits
from grader.services.starting import issued_or_frozen, set_aside
from grader.services.taking_in import Source, take_in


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


def class_list(folder: Folder, enrolled: list[Student], asked: Generating) -> list[Student]:
    if asked.count is not None:
        if not 0 < asked.count <= MAX_STUDENTS or any(student.name or student.email for student in enrolled):
            advice = remedy(
                command=tr(
                    "--count is for up to {most} numbered sheets, in a folder with no roster. Use --roster.",
                    most=MAX_STUDENTS,
                ),
                page=tr("There can be 1 to {most} numbered sheets, where there is no roster.", most=MAX_STUDENTS),
            )
            raise GraderError(advice)
        return numbered(asked.count)
    if asked.roster is None and enrolled:
        return enrolled
    if asked.roster is None and not folder.roster.is_file():
        advice = remedy(
            command=tr("{root}: say who the sheets are for, with --roster FILE or --count N.", root=folder.root),
            page=tr("There are no students yet. Drop in a roster under Set up."),
        )
        raise GraderError(advice)
    return read_roster(asked.roster or folder.roster)


def _refuse_to_lose_typing(folder: Folder, log: Log) -> None:
    """entry.xlsx is about to be written again."""
    if not folder.entry.is_file():
        return
    upload = Upload(folder.entry.name, files.read_bytes(folder.entry))
    with at(folder.entry):
        is_filled = any(any(row[2:]) for rows in read_sheets(upload.name, upload.data) for row in rows[1:])
    if is_filled and not any(intake.digest == upload.digest for _, intake in log.intakes):
        advice = remedy(
            command=tr("this holds answers that were not graded. Give it to `grader grade` first, or rename it."),
            page=tr("this holds answers that were not graded. Drop it in under Work first, or rename it."),
        )
        raise GraderError(f"{folder.entry}: {advice}")


def _refuse_to_deal_twice(folder: Folder, before: Issued, issued: Issued) -> None:
    """A sheet for someone whom issued.json lacks was dealt by a later version of that file."""
    new = [student for student in issued.enrolled if not before.directory.find(student.id, *student.former)]
    sheets = [folder.sheet(student.id, form) for student in new for form in publishing.FORMATS]
    if found := [str(path) for path in sheets if path.exists()]:
        raise GraderError(
            tr(
                "{sheets}: {issued} does not have the numbers on this sheet, so it may be an old or "
                "conflicted copy. Restore the latest one. If the sheet was never handed out, delete it.",
                sheets=some_of(found),
                issued=folder.issued,
            )
        )


def _keep_accounts(assignment: Assignment, actor: Actor, roster: Path) -> None:
    """A roster that is an LMS's worksheet also says which account is whose."""
    if any(intake.participants for intake in take_in(assignment, [Source(roster)], store=False).intakes):
        assignment.append(assignment.event(actor, take_in(assignment, [Source(roster)]).intakes))


def _started_again(folder: Folder, settings: Settings, asked: Generating) -> tuple[list[Student], list[str]]:
    """The class list, and what to say. Nothing is moved until the problems and the roster have been read."""
    issuing.questions_of(folder, settings)
    keeps_the_class = folder.issued.exists() and asked.roster is None and asked.count is None
    roster = class_list(folder, load_issued(folder).enrolled if keeps_the_class else [], asked)
    aside = set_aside(folder)
    return roster, [tr("The earlier sheets, key and work are now in {folder}.", folder=aside)] if aside else []


def _roster_notices(before: Issued, issued: Issued, formats: Sequence[str]) -> list[str]:
    change, names = RosterChange.between(before, issued), {student.id: student.name for student in before.students}
    corrected = [tr("{old} is now {new}", old=was.id, new=now.id) for was, now in change.corrected if was.id != now.id]
    renamed = [
        tr("{id} was {old}, and is now {new}", id=now.id, old=was.name, new=now.name)
        for was, now in change.corrected
        if was.id == now.id and names_differ(was, now)
    ]
    reprinted = [student for student in issued.enrolled if names.get(student.id) != student.name]
    odd = [student.id for student in reprinted if "pdf" in formats and lacks_glyphs(student.name)]
    left = [student.id for student in change.leaving]
    return [
        *naming(tr("The same person, so the same numbers and work"), corrected + renamed),
        *naming(tr("No longer on the roster (their numbers and work are kept)"), left),
        *naming(tr("These names need a font from this computer; look at their PDFs"), odd),
    ]


def _stale(folder: Folder, before: Issued, issued: Issued, *, reword: bool) -> set[Path]:
    names = {student.id: student.name for student in before.students}
    redone = [student for student in issued.students if reword or names.get(student.id) != student.name]
    stale = {folder.sheet(student.id, form) for student in redone for form in publishing.FORMATS}
    return stale | {folder.all_sheets, *(publishing.solution_path(folder, student) for student in redone)}


def _without_a_sheet(folder: Folder, issued: Issued) -> list[str]:
    ids = (student.id for student in issued.enrolled)
    return [one for one in ids if not any(folder.sheet(one, form).exists() for form in publishing.FORMATS)]


def roster_change(root: Path, asked: Generating) -> RosterChange:
    """What `generate` would do to the class. Nothing is written."""
    folder = Folder(root)
    before = load_issued(folder)
    roster = class_list(folder, before.enrolled, asked)
    with at(asked.roster or root):
        return RosterChange.between(before, enrolment.matched(before, roster, same_people=asked.same_people))


def generate(root: Path, actor: Actor, asked: Generating, revision: Revision | None = None) -> Generated:
    """A `revision` of the settings is saved only if the sheets can be written with it."""
    folder = Folder(root)
    with folder.locked():
        settings = load_settings(folder)
        edit = yaml_editing.edit(folder.settings, Settings, revision(settings)) if revision else None
        settings = edit.document if edit else settings
        roster, notices = _started_again(folder, settings, asked) if asked.start_again else ([], [])
        before, log = issued_or_frozen(folder, settings), log_files.load_log(folder)
        roster = roster or class_list(folder, before.enrolled, asked)
        with at(asked.roster or root):
            issued = corrections.reword(before, folder, settings) if asked.reword else before
            issued = enrolment.enrol(issued, roster, same_people=asked.same_people)
        _refuse_to_deal_twice(folder, before, issued)
        _refuse_to_lose_typing(folder, log)
        stale = _stale(folder, before, issued, reword=asked.reword)
        papers = publishing.missing_papers(folder, issued, asked.formats, settings.due_on_sheets, stale)
        for trial in papers[:1]:  # a fault in a problem's text must show before anything is frozen
            trial.rendered()
        for path in stale:
            path.unlink(missing_ok=True)
        if edit:
            edit.save()
        stored.save(folder.issued, issued)
        if asked.roster or (asked.count is None and not before.enrolled and not asked.start_again):
            _keep_accounts(Assignment(folder, issued, settings, log), actor, asked.roster or folder.roster)
        printed.note_written(folder, issued, settings, _without_a_sheet(folder, issued))
        publishing.write_key(folder, issued, papers)
        papers.clear()
        publishing.write_for_paper(folder, issued)
        notices += _roster_notices(before, issued, asked.formats) + notices_of_edits(issued, folder, settings)
        if asked.reword:
            notices.append(
                tr("Every sheet was written again. Hand them out again; answers to the earlier ones still count.")
            )
        return Generated(folder, len(issued.students) - len(before.students), len(issued.enrolled), notices)
