"""A course: a folder of assignment folders, and perhaps course.yaml."""

import unicodedata
from contextlib import AbstractContextManager
from pathlib import Path

from grader.course.folder import Folder
from grader.errors import GraderError
from grader.language import tr


def is_an_assignment(root: Path) -> bool:
    """One whose settings were lost must not drop out of the course, and so out of the term's grades."""
    return Folder(root).settings.is_file() or Folder(root).issued.is_file()


class CourseFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.settings = self.root / "course.yaml"
        self.problems = self.root / "problems"  # the instructor's own
        self.removed = self.root / "removed"
        self.online = self.root / ".online"
        self.database = self.online / "online.sqlite"

    def locked(self) -> AbstractContextManager[object]:
        """For changing course.yaml."""
        from filelock import FileLock

        return FileLock(self.root / ".course.lock")

    def holds(self, path: Path) -> bool:
        """False for a link that leads out of it."""
        return path.resolve().is_relative_to(self.root)

    def assignments(self) -> dict[str, Path]:
        """By name. An assignment that is opened alone is a course that holds itself."""
        inside = [path for path in sorted(self.root.iterdir()) if not path.name.startswith((".", "earlier-issue-"))]
        found = (path for path in (*inside, self.root) if self.holds(path) and is_an_assignment(path))
        return {name_of(path): path for path in found}


def existing_course(root: Path) -> CourseFolder:
    if not root.is_dir():
        raise GraderError(tr("{path}: there is no such folder. Name the folder of your course.", path=root))
    return CourseFolder(root)


def name_of(root: Path) -> str:
    """macOS may keep Hangul as separate letters."""
    return unicodedata.normalize("NFC", root.name)
