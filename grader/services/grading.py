"""Mark what was handed in, or set a file aside."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import files
from grader.course import corrections, log_files, stored
from grader.course.events import Change, Intake, Loss, Withdrawal
from grader.course.folder import Folder
from grader.course.gradebook import Record
from grader.course.log import Log
from grader.course.owners import where_is
from grader.course.settings import Settings
from grader.errors import GraderError, at, naming, suggestion
from grader.language import remedy, tr
from grader.lms.intake import arrival_of, files_in
from grader.lms.upload import Upload, digest_of
from grader.services import publishing
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.deciding import decide
from grader.services.edits import notices_of_edits
from grader.services.marked import Marked
from grader.services.taking_in import Source, Taken, dropped_in, sources, take_in, uploaded


@dataclass(frozen=True)
class Grading:
    """What is asked of one run."""

    given: Sequence[Path] = ()
    submitted: str = ""
    rekey: bool = False
    accept_loss: bool = False
    were_uploaded: bool = False


@dataclass(frozen=True)
class SelfTest:
    records: list[Record]
    manual_items: list[str]  # which the key cannot answer


def self_test(root: Path, actor: Actor) -> SelfTest:
    """The key, marked as if it were the class's work, with no deadline and no other work."""
    assignment = Assignment.load(root)
    folder, issued = assignment.folder, assignment.issued
    alone = Assignment(folder, issued, Settings(seed="-", problems=assignment.settings.problems), Log())
    with at(folder.key_table):
        arrival = arrival_of(Upload(folder.key_table.name, files.read_bytes(folder.key_table)), issued)
    records = alone.book(alone.event(actor, [arrival.intake])).records
    return SelfTest(records, [label for label, item in issued.items.items() if item.part.manual])


def _take(assignment: Assignment, asked: Grading, *, store: bool) -> Taken:
    folder, settings, submitted = assignment.folder, assignment.settings, ""
    if asked.submitted:
        if not asked.given:
            raise GraderError(tr("--submitted dates the files named with it. Name them."))
        with at(remedy(command="--submitted", page=tr("Handed in at"))):
            submitted = settings.read_moment(asked.submitted).isoformat()
    find = uploaded if asked.were_uploaded else sources
    given = find(folder, asked.given) if asked.given else dropped_in(folder)
    taken = take_in(assignment, given, submitted, store=store)
    if asked.given and not taken.files_read:
        raise GraderError("\n".join(taken.refused))
    if (
        taken.intakes
        and folder.key_table.is_file()
        and digest_of(folder.key_table) in {one.digest for one in taken.intakes}
    ):
        undo = remedy(command=tr("`grader withdraw` undoes that."), page=tr("Withdraw it to undo that."))
        taken.notices.append(
            tr("A file given is a copy of the key, and counts as everyone's work. {advice}", advice=undo)
        )
    strays = [
        where_is(intake, work)
        for intake in taken.intakes
        for work in intake.works
        if work.attachment and work.attachment.held == "other-assignment"
    ]
    taken.notices += naming(tr("Saved from another assignment's sheet, so left to a person"), strays)
    return taken


def _grade(assignment: Assignment, actor: Actor, asked: Grading, *, store: bool) -> Marked:
    folder = assignment.folder
    if asked.rekey:
        assignment.issued = corrections.rekey(assignment.issued, folder, assignment.settings)
    lost = log_files.missing_from(folder, assignment.log) if asked.accept_loss else []
    taken = _take(assignment, asked, store=store)
    changes: list[Change] = [*([Loss(events=lost)] if lost else []), *taken.intakes]
    event = assignment.event(actor, changes)
    book = assignment.book(event)
    if store and asked.rekey:
        save_rekeyed(assignment)
    if store and asked.accept_loss:
        log_files.set_damaged_aside(folder)
    marked = assignment.record(event, book) if store else Marked.of(folder, book)
    marked.refused = taken.refused
    marked.notices += taken.notices + notices_of_edits(assignment.issued, folder, assignment.settings)
    marked.notices += book.handed_in.notices
    if lost:
        marked.notices.append(
            remedy(
                command=tr(
                    "Grade the lost work again, from {path}, and give any lost marks again.", path=folder.originals
                ),
                page=tr(
                    "Drop the lost work in again under Work, and give any lost marks again. The files that came in "
                    "are still in {path}.",
                    path=folder.originals,
                ),
            )
        )
    return marked


def is_a_self_test(root: Path, given: Sequence[Path]) -> bool:
    key = next((path for path in given if path.resolve() == Folder(root).key_table.resolve()), None)
    if key and len(given) > 1:
        raise GraderError(tr("{path}: this is the key. Grade it alone, as a self-test.", path=key))
    return key is not None


def grade(root: Path, actor: Actor, asked: Grading, *, dry_run: bool = False) -> Marked:
    if dry_run:
        return _grade(Assignment.load(root, with_gaps=asked.accept_loss), actor, asked, store=False)
    with Assignment.locked(root, with_gaps=asked.accept_loss) as assignment:
        return _grade(assignment, actor, asked, store=True)


def save_rekeyed(assignment: Assignment) -> None:
    folder, issued = assignment.folder, assignment.issued
    stale = {publishing.solution_path(folder, student) for student in issued.students}
    papers = publishing.missing_papers(folder, issued, (), "", stale)
    stored.save(folder.issued, issued)
    publishing.write_key(folder, issued, papers)


def withdraw_intake(root: Path, actor: Actor, identity: str, *, dry_run: bool = False) -> Marked:
    """For a file that was picked from the list of those taken in."""

    def changes_for(assignment: Assignment) -> list[Change]:
        if not any(intake.identity == identity for _, intake in assignment.log.intakes):
            raise GraderError(tr("This file has been withdrawn already. Reload the page."))
        return [Withdrawal(intake=identity)]

    return decide(root, actor, changes_for, dry_run=dry_run)


def _authors(assignment: Assignment, intake: Intake) -> set[str]:
    keys = (key for work in intake.works for key in (work.account, *work.claims, *work.guesses))
    return set(assignment.issued.directory.ids_of(keys))


def _copies(assignment: Assignment, path: Path) -> list[Intake]:
    """Of this file, wherever each was read from. A classmate may have handed in the same bytes."""
    digest, origin = digest_of(path), Source(path).origin(assignment.folder)
    same = [intake for _, intake in assignment.log.intakes if intake.digest == digest]
    closest = [one for one in same if one.origin == origin] or [one for one in same if Path(one.name).name == path.name]
    authors = [_authors(assignment, intake) for intake in closest or same]
    return [intake for intake in same if _authors(assignment, intake) in authors]


def withdraw(root: Path, actor: Actor, file: Path) -> tuple[list[str], Marked]:
    """By its contents if the file is at hand, and otherwise by its name. Returns the names of those set aside too."""
    with Assignment.locked(root) as assignment:
        held = [intake for _, intake in assignment.log.intakes]
        paths = files_in(file) if file.is_dir() else filter(Path.is_file, [file])
        found = [intake for path in paths for intake in _copies(assignment, path)]
        if not found:
            found = [intake for intake in held if Path(intake.name).name == file.name]
            if len(kept := dict.fromkeys(str(root / intake.path) for intake in found)) > 1:
                raise GraderError(
                    tr(
                        "{path}: several files had that name. Name the kept copy to withdraw: {kept}",
                        path=file,
                        kept=", ".join(kept),
                    )
                )
        if not found:
            names = [intake.name for intake in held]
            advice = suggestion(file.name, names[-30:]) if names else tr("Check the assignment's folder.")
            raise GraderError(tr("{path}: no such file is held. {advice}", path=file, advice=advice))
        event = assignment.event(
            actor, [Withdrawal(intake=one) for one in dict.fromkeys(intake.identity for intake in found)]
        )
        return list(dict.fromkeys(intake.name for intake in found)), assignment.record(event)
