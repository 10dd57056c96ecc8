"""`grader export`, and the run that a Gradescope export makes."""

import json
from functools import cache
from pathlib import Path

from grader import files
from grader.course import log, stored
from grader.course.folder import Folder
from grader.course.log import Intake
from grader.course.settings import load_settings
from grader.errors import GraderError, at, suggestion
from grader.lms.intake import files_in
from grader.lms.student_files import read_work
from grader.lms.system import Request
from grader.lms.systems import EXPORTS, gradescope
from grader.lms.upload import Upload
from grader.workflows.assignment import Assignment, new_event
from grader.workflows.grading import take_in
from grader.workflows.outcome import Outcome
from grader.workflows.setting import issued_or_frozen


def check_target(target: str) -> None:
    if target not in EXPORTS:
        raise GraderError(f"there is no target '{target}'. {suggestion(target, EXPORTS)}")


def export(
    root: Path,
    target: str,
    out: Path,
    *,
    worksheet: Path | None = None,
    variants: int | None = None,
    missing_is_zero: bool = False,
) -> Outcome:
    folder = Folder(root)
    kept = (folder.settings, folder.issued, folder.submissions, folder.sheets)
    if any(out.resolve().is_relative_to(path.resolve()) for path in kept):
        raise GraderError(f"{out}: that place is for what the assignment keeps, or hands out. Choose another --out.")
    with folder.locked():
        settings = load_settings(folder)
        assignment = Assignment(folder, issued_or_frozen(folder, settings), settings, log.load_log(folder))
        issued = assignment.issued
        if worksheet:
            event, _ = take_in(assignment, [worksheet])
            if not issued.students or not all(intake.participants for intake in event.intakes):
                raise GraderError(f"{worksheet}: give Moodle's grading worksheet here, after `grader generate`.")
            assignment.append(event)
        pools = [list(question.pool) for question in issued.questions]
        book = cache(assignment.book)
        with at(f"{root}, --to {target}"):
            made = EXPORTS[target](Request(root, issued, assignment.log, book, variants, missing_is_zero))
        if pools != [question.pool for question in issued.questions]:
            stored.save(folder.issued, issued)  # first, so that no exported code is ever unknown
        files.write(out, made.content)
    return Outcome([f"Wrote {out}.", *(f"  {number}. {step}" for number, step in enumerate(made.steps, 1))], made.notes)


def autograde(root: Path) -> Outcome:
    """In Gradescope's folder layout. The account that uploaded the files decides whose numbers they answer."""
    assignment = Assignment.load(root / "source" / "assignment")
    issued = assignment.issued
    emails = [user["email"] for user in json.loads(files.read_bytes(root / "submission_metadata.json"))["users"]]
    student = issued.directory.find(*emails)
    if student is None or not student.enrolled:
        message = f"{', '.join(emails)} is not on the roster, so nothing was marked. Tell your instructor."
        text = json.dumps({"score": 0, "output": message, "output_format": "text"})
    else:
        uploads = (Upload(path.name, files.read_bytes(path)) for path in files_in(root / "submission"))
        works = [read_work(upload, issued).model_copy(update={"claims": [student.id]}) for upload in uploads]
        book = assignment.book(new_event(intakes=[Intake(name="upload", digest="", works=works)]), [student])
        text = gradescope.results(book.records[0], issued.language)
    files.write(root / "results" / "results.json", text)
    return Outcome()
