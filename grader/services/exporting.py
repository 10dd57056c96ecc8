"""Write questions or grades for an LMS."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader import files
from grader.course import log_files, stored
from grader.course.folder import Folder
from grader.course.settings import load_settings
from grader.errors import GraderError, at, suggestion
from grader.language import remedy, tr
from grader.lms.system import Request
from grader.lms.systems import EXPORTS
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.services.starting import issued_or_frozen
from grader.services.taking_in import Source, take_in


@dataclass(frozen=True)
class Exported:
    steps: list[str]  # to take in the LMS
    notices: list[str]
    marked: Marked | None  # if a worksheet changed marks


def check_target(target: str) -> None:
    if target not in EXPORTS:
        raise GraderError(
            tr("there is no target '{target}'. {advice}", target=target, advice=suggestion(target, EXPORTS))
        )


def _take_worksheet(assignment: Assignment, actor: Actor, path: Path) -> Marked | None:
    """It says whose work is whose, and when it came, so it may change marks."""
    taken = take_in(assignment, [Source(path)], store=False)
    if taken.refused:
        raise GraderError(taken.refused[0])
    if not assignment.issued.students or not all(intake.participants for intake in taken.intakes):
        raise GraderError(tr("{path}: give Moodle's grading worksheet here, after `grader generate`.", path=path))
    event = assignment.event(actor, take_in(assignment, [Source(path)]).intakes)
    if (book := assignment.book(event)).changes:
        return assignment.record(event, book)
    assignment.append(event)
    return None


def export(
    root: Path,
    actor: Actor,
    target: str,
    out: Path,
    *,
    worksheet: Path | None = None,
    variants: int | None = None,
    missing_is_zero: bool = False,
) -> Exported:
    folder = Folder(root)
    kept = (folder.settings, folder.issued, folder.submissions, folder.sheets, folder.key, folder.entry)
    if any(out.resolve().is_relative_to(path.resolve()) for path in kept):
        raise GraderError(
            tr("{path}: that place is for what the assignment keeps, or hands out. Choose another --out.", path=out)
        )
    with folder.locked():
        settings = load_settings(folder)
        assignment = Assignment(folder, issued_or_frozen(folder, settings), settings, log_files.load_log(folder))
        issued = assignment.issued
        marked = _take_worksheet(assignment, actor, worksheet) if worksheet else None
        pools = [list(question.pool) for question in issued.questions]
        book = cache(assignment.book)
        with at(remedy(command=f"{root}, --to {target}", page=issued.title)):
            made = EXPORTS[target](Request(root, issued, assignment.log, book, variants, missing_is_zero))
        if pools != [question.pool for question in issued.questions]:
            stored.save(folder.issued, issued)  # first, so that no exported code is ever unknown
            if issued.versions:
                made.notes.append(tr("A quiz deals numbers of its own, so it gives away none of the versions."))
        files.write(out, made.content)
    return Exported(made.steps, made.notes, marked)
