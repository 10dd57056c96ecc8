"""Problems that are being written. Each page keeps its own draft, so one tab never writes over another's."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from grader import files, yaml_files
from grader.bank.problem import AS_STORED, Problem
from grader.course.course_folder import CourseFolder
from grader.course.folder import Folder
from grader.errors import GraderError, at
from grader.language import reader, tr
from grader.resources import TEMPLATES, in_language
from grader.services import shelf
from grader.services.authoring import renamed
from grader.services.writing.fields import Content
from grader.services.writing.form import ProblemForm
from grader.yaml_files import MAX_YAML_BYTES

_ID = r"^[0-9a-f]{16}$"


def _new_id() -> str:
    return secrets.token_hex(8)


class Version(BaseModel):
    id: str = Field(pattern=_ID)
    revision: int


class Draft(BaseModel):
    id: str = Field(default_factory=_new_id, pattern=_ID)
    revision: int = 0  # counts the changes made on its page
    continues: list[Version] = []  # the drafts of earlier pages that this one was opened from
    source: str = ""  # the file that it changes, or none for a new problem
    opened: str  # the text of the file that it began as
    form: ProblemForm

    @property
    def title(self) -> str:
        shown = {code: text for code, text in self.form.title.items() if code not in self.form.left_out and text}
        return in_language(shown, reader().language) or self.form.id

    def content(self) -> Content:
        return self.form.content(content_of(self.opened))

    def continued(self) -> "Draft":
        """For a new page."""
        earlier = [Version(id=self.id, revision=self.revision)]
        return self.model_copy(update={"id": _new_id(), "revision": 0, "continues": earlier})


def content_of(text: str) -> Content:
    return yaml_files.unchecked(text.encode("utf-8", "replace"))


def text_in(path: Path) -> str:
    saved = files.read_bytes(path, MAX_YAML_BYTES)
    with at(path):
        return yaml_files.decoded(saved)


@cache
def starting_points() -> dict[str, shelf.Offered]:
    paths = sorted((TEMPLATES / "starting-points").glob("*.yaml"))
    return {one.id: one for one in map(shelf.shipped, paths)}


def file_for(course: CourseFolder, name: str) -> Path:
    return course.problems / f"{files.safe_name(name)}.yaml"


def is_taken(course: CourseFolder, name: str) -> bool:
    """Some systems do not tell capitals from small letters."""
    return file_for(course, name).name.lower() in {path.name.lower() for path in course.problems.glob("*")}


def free_name(course: CourseFolder, name: str) -> str:
    names = (name if number == 1 else f"{name[:55]}-{number}" for number in count(1))
    return next(one for one in names if not is_taken(course, one))


def _text_of_a_problem(path: Path) -> str:
    yaml_files.load(path, Problem, AS_STORED)  # the form can show any fault but one of layout
    return text_in(path)


def of_a_file(course: CourseFolder, source: str) -> Draft:
    text = _text_of_a_problem(shelf.own_file(course, source))
    return Draft(source=source, opened=text, form=ProblemForm.of(content_of(text)))


def _copy(course: CourseFolder, path: Path, name: str) -> Draft:
    text = renamed(_text_of_a_problem(path), free_name(course, name))
    return Draft(opened=text, form=ProblemForm.of(content_of(text)))


def of_a_copy(course: CourseFolder, source: str) -> Draft:
    path = shelf.located(course, source)
    return _copy(course, path, f"{content_of(_text_of_a_problem(path))['id'][:50]}-copy")


def of_a_starting_point(course: CourseFolder, name: str) -> Draft:
    """In the reader's language alone, so that no sample text stays behind in another."""
    draft = _copy(course, starting_points()[name].path, name)
    draft.form.languages = [reader().language]
    return draft


def _folder(course: CourseFolder) -> Path:
    folder = course.problems / ".drafts"
    if not course.holds(folder):
        raise GraderError(tr("{path}: this leads out of the course. Make it an ordinary folder.", path=course.problems))
    return folder


@contextmanager
def locked(course: CourseFolder) -> Iterator[None]:
    """Around any change to the course's problems or drafts."""
    _folder(course).mkdir(parents=True, exist_ok=True)
    with Folder(course.problems).locked():
        yield


def _paths(course: CourseFolder) -> dict[str, Path]:
    return {path.stem: path for path in course.problems.glob(".drafts/*.json") if course.holds(path)}


def _read(path: Path | None) -> Draft | None:
    with suppress(ValidationError, GraderError):  # it is damaged, or has just been replaced
        return Draft.model_validate_json(files.read_bytes(path)) if path else None
    return None


def kept(course: CourseFolder, name: str) -> Draft | None:
    return _read(_paths(course).get(name))


def every(course: CourseFolder) -> list[tuple[Draft, datetime]]:
    """With the time of its last change, the newest first."""
    found = []
    for path in _paths(course).values():
        with suppress(FileNotFoundError):
            if draft := _read(path):
                found.append((draft, datetime.fromtimestamp(path.stat().st_mtime).astimezone()))
    return sorted(found, key=lambda pair: pair[1], reverse=True)


def drop(course: CourseFolder, versions: list[Version]) -> None:
    """One that has been changed since is left. The caller holds the lock."""
    for version in versions:
        if (stored := kept(course, version.id)) and stored.revision <= version.revision:
            _paths(course)[version.id].unlink()


def keep(course: CourseFolder, draft: Draft) -> None:
    with locked(course):
        stored = kept(course, draft.id)
        if not stored or stored.revision < draft.revision:  # requests may overtake each other
            files.write(_folder(course) / f"{draft.id}.json", draft.model_dump_json(), durable=True)
        drop(course, [version for version in draft.continues if version.id != draft.id])


def discard(course: CourseFolder, version: Version) -> None:
    with locked(course):
        drop(course, [version])
