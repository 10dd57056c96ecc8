"""Change an assignment's settings, and bring its results up to date."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from grader import yaml_editing
from grader.course import corrections
from grader.course.folder import Folder
from grader.course.settings import Revision, Settings
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.edits import notices_of_edits
from grader.services.grading import save_rekeyed
from grader.services.marked import Marked
from grader.yaml_editing import Changes


def _configure(
    root: Path, actor: Actor, changes_to: Callable[[Assignment], Changes], *, rekey: bool = False, dry_run: bool
) -> Marked:
    """Nothing is stored unless everyone can be marked under the new settings."""
    folder = Folder(root)
    with nullcontext() if dry_run else folder.locked():
        assignment = Assignment.load(root)
        edit = yaml_editing.edit(folder.settings, Settings, changes_to(assignment))
        issued = assignment.issued.retitled(edit.document.title)
        if rekey:
            issued = corrections.rekey(issued, folder, edit.document)
        assignment = Assignment(folder, issued, edit.document, assignment.log)
        event = assignment.event(actor)
        book = assignment.book(event)
        if dry_run:
            return Marked.of(folder, book)
        edit.save()
        if rekey:
            save_rekeyed(assignment)
        marked = assignment.record(event, book)
        marked.notices += notices_of_edits(issued, folder, edit.document)
        return marked


def configure(root: Path, actor: Actor, changes: Changes, *, rekey: bool = False, dry_run: bool = False) -> Marked:
    """For an assignment that was issued. `rekey` also applies the points, tolerances and problem files."""
    return _configure(root, actor, lambda _: changes, rekey=rekey, dry_run=dry_run)


def revise(root: Path, actor: Actor, revision: Revision, *, rekey: bool = False, dry_run: bool = False) -> Marked:
    """As `configure`, for changes that depend on the present settings."""
    return _configure(root, actor, lambda assignment: revision(assignment.settings), rekey=rekey, dry_run=dry_run)


def _spellings(assignment: Assignment, student: str, keys: list[str]) -> list[str]:
    """assignment.yaml may name a student by email, or by an id that was corrected since."""
    directory = assignment.issued.directory
    return [key for key in keys if directory.find(key) is directory[student]]


def extend(root: Path, actor: Actor, student: str, until: str | None, *, dry_run: bool = False) -> Marked:
    """`until` is as `due` is written. None takes the extension back."""

    def changes(assignment: Assignment) -> Changes:
        usual = assignment.settings.deadline
        if until and usual and assignment.settings.read_moment(until) <= usual:
            due = assignment.settings.due_on_sheets
            raise GraderError(
                tr("An extension must end after the class's deadline, {due}. Choose a later time.", due=due)
            )
        earlier = _spellings(assignment, student, list(assignment.settings.extensions))
        own = ("extensions", assignment.issued.directory[student].id)
        return {own: until or None} | {("extensions", key): None for key in earlier if key != own[1]}

    return _configure(root, actor, changes, dry_run=dry_run)


def excuse(root: Path, actor: Actor, student: str, *, excused: bool = True, dry_run: bool = False) -> Marked:
    def changes(assignment: Assignment) -> Changes:
        listed, own = assignment.settings.excused, assignment.issued.directory[student].id
        earlier = _spellings(assignment, student, listed)
        if excused:
            return {} if earlier else {"excused": [*listed, own]}
        return {"excused": [key for key in listed if key not in earlier] or None}

    return _configure(root, actor, changes, dry_run=dry_run)
