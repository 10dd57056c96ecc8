"""Take a draft assignment or an own problem out of the course. Nothing is deleted: it is moved to removed/."""

from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from grader.course.course_folder import CourseFolder, name_of
from grader.course.folder import Folder
from grader.errors import GraderError, some_of
from grader.language import tr
from grader.services import course_setup, shelf
from grader.services.writing import drafts


def _free_place(course: CourseFolder, path: Path) -> Path:
    if not course.holds(course.removed):
        raise GraderError(tr("{path}: this is a link to another folder. Delete the link.", path=course.removed))
    course.removed.mkdir(exist_ok=True)
    names = chain([path.name], (f"{path.stem}-{number}{path.suffix}" for number in count(2)))
    return next(place for name in names if not (place := course.removed / name).exists())


def _refuse_if_in_use(course: CourseFolder, path: Path) -> None:
    """`path` is a problem file, or a folder that may hold some."""
    users = [
        name
        for name, root in course.assignments().items()
        if root != path and any(file.is_relative_to(path.resolve()) for file in shelf.files_named_by(root))
    ]
    if users:
        raise GraderError(
            tr(
                "These assignments use a problem that would go: {names}. Take it out of them first.",
                names=some_of(users),
            )
        )


def remove_assignment(course: CourseFolder, root: Path) -> Path:
    """Returns where it went."""
    folder = Folder(root)
    if root == course.root:
        raise GraderError(tr("This assignment was opened alone. Open the folder that holds it, to remove it."))
    with folder.locked():
        if folder.issued.exists():
            raise GraderError(tr("This assignment has been issued meanwhile. Reload the page."))
        _refuse_if_in_use(course, root)
        course_setup.forget(course, name_of(root))
        place = _free_place(course, root)
        place.mkdir()
        # Piece by piece, since Windows cannot move a folder whose lock is held. It is listed until the last goes.
        for path in sorted(set(root.iterdir()) - {folder.lock}, key=lambda path: path == folder.settings):
            path.rename(place / path.name)
    with suppress(OSError):  # another run may be waiting for the lock
        folder.lock.unlink(missing_ok=True)
        root.rmdir()
    return place


def remove_problem(course: CourseFolder, source: str, *, dry_run: bool = False) -> Path:
    with drafts.locked(course):
        path = shelf.own_file(course, source)
        _refuse_if_in_use(course, path)
        return path if dry_run else path.rename(_free_place(course, path))
