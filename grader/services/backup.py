"""A whole course as one zip file, made while students keep working.

A copy must never name what it lacks. So `.latest` is read before the log, the log before the files that it names,
and all of them before the database. Work that is handed in meanwhile is then in the copy at least as a draft.
"""

import sqlite3
import zipfile
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from grader import files
from grader.course.course_folder import CourseFolder, name_of
from grader.course.folder import Folder
from grader.errors import GraderError, cause_of, some_of
from grader.language import tr
from grader.services import shelf

_LEFT_OUT = (".cache.sqlite*", ".previews", ".incoming", ".lock", ".*.lock", ".*.part", ".online/online.sqlite-*")
_PACKED_ALREADY = (".pdf", ".jpg", ".jpeg", ".png", ".heic", ".zip", ".xlsx", ".docx", ".hwpx")
_WAIT_SECONDS = 30
_MOST_NAMED = 10


@dataclass(frozen=True)
class Backup:
    assignments: int
    files: int
    notices: list[str]


def _names_in(place: Path) -> set[str]:
    return {path.name for path in place.glob("*")}


def _log_at_one_moment(folder: Folder) -> tuple[set[str], set[str]]:
    """What is in `.latest` and in the log. One listing may miss a new file and see a newer one; two alike cannot."""
    earlier = None
    while (found := (_names_in(folder.latest), _names_in(folder.log))) != earlier:
        earlier = found
    return found


class _Copier:
    def __init__(self, course: CourseFolder, archive: zipfile.ZipFile) -> None:
        self._course, self._archive = course, archive
        self._done: set[Path] = set()
        self._databases: list[Path] = []
        self.passed_over: list[Path] = []

    def _name(self, path: Path) -> str:
        return "/".join([name_of(self._course.root) or "course", *path.relative_to(self._course.root).parts])

    def _entry(self, path: Path, source: Path | None = None) -> None:
        if path not in self._done:
            packing = zipfile.ZIP_STORED if path.suffix.lower() in _PACKED_ALREADY else zipfile.ZIP_DEFLATED
            with suppress(FileNotFoundError):  # it was removed just now
                self._archive.write(source or path, self._name(path), packing)
                self._done.add(path)

    def _can_be_copied(self, path: Path) -> bool:
        """Not a link to a folder or out of the course, and not a name that a zip file cannot hold."""
        is_text = path.name.encode("utf-8", "replace").decode() == path.name
        return is_text and not (path.is_symlink() and not (path.is_file() and self._course.holds(path)))

    def _tree(self, path: Path, but_for: frozenset[Path] = frozenset()) -> None:
        if path in but_for or (path != self._course.root and any(map(path.match, _LEFT_OUT))):
            return
        if not self._can_be_copied(path):
            self.passed_over.append(path)
        elif path.match(".online/online.sqlite"):
            self._databases.append(path)
        elif path.is_dir():
            self._entry(path)
            with suppress(FileNotFoundError):
                for inner in sorted(path.iterdir()):
                    self._tree(inner, but_for)
        elif path.is_file():
            self._entry(path)

    def _assignment(self, folder: Folder, others: frozenset[Path]) -> None:
        """The lock keeps out the instructor's changes. Students' hand-ins do not wait for it."""
        with folder.locked(sweeps=False):
            latest, events = _log_at_one_moment(folder)
            self._tree(folder.root, others | {folder.latest, folder.log})
            self._entry(folder.log)
            for name in sorted(events):
                self._tree(folder.log / name)
            for name in sorted(name for name in latest if not name.startswith(".")):
                self._archive.writestr(self._name(folder.latest / name), "")  # a hand-in may have removed it since

    def _database(self, path: Path) -> None:
        """Its folder is gone through again afterwards, for what was attached to a draft meanwhile."""
        with TemporaryDirectory() as place:
            copy = Path(place) / path.name
            try:
                with closing(sqlite3.connect(path, _WAIT_SECONDS)) as source, closing(sqlite3.connect(copy)) as target:
                    source.backup(target)
            except sqlite3.Error as error:
                raise GraderError(
                    tr("{path}: cannot be copied ({cause}), so no backup was made.", path=path, cause=error)
                ) from None
            self._entry(path, copy)
        self._tree(path.parent, frozenset({path}))

    def everything(self, assignments: list[Path]) -> None:
        for root in assignments:
            self._assignment(Folder(root), frozenset(assignments) - {root})
        if self._course.root not in assignments:
            self._tree(self._course.root, frozenset(assignments))
        for database in self._databases:
            self._database(database)


def _refuse_a_wrong_place(course: CourseFolder, out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise GraderError(tr("{path}: a backup is a zip file. End its name with .zip.", path=out))
    if course.holds(out) or course.holds(out.parent):
        raise GraderError(
            tr("{path}: this is inside the course, and would be lost with it. Name a place outside.", path=out)
        )


def _of_what_is_lacking(course: CourseFolder, roots: list[Path], passed_over: list[Path]) -> list[str]:
    outside = [path for root in roots for path in shelf.files_named_by(root) if not course.holds(path)]
    if not (names := some_of(map(str, [*passed_over, *outside]), _MOST_NAMED)):
        return []
    return [tr("Not in the backup, as links or as files outside the course: {names}.", names=names)]


def back_up(course: CourseFolder, out: Path) -> Backup:
    """It unpacks as one folder with the course's name."""
    _refuse_a_wrong_place(course, out)
    roots = [root for root in course.assignments().values() if not root.is_symlink()]
    if not (roots or course.settings.is_file()):
        raise GraderError(tr("{path}: there is no assignment here. Name the folder of your course.", path=course.root))
    with (
        files.writing(out, durable=True, private=True) as file,
        zipfile.ZipFile(file, "w", strict_timestamps=False) as archive,
    ):
        copier = _Copier(course, archive)
        try:
            copier.everything(roots)
        except PermissionError as error:
            raise GraderError(
                tr(
                    "{path}: cannot be copied ({cause}), so no backup was made.",
                    path=error.filename,
                    cause=cause_of(error),
                )
            ) from None
        count = sum(not entry.is_dir() for entry in archive.infolist())
    return Backup(len(roots), count, _of_what_is_lacking(course, roots, copier.passed_over))
