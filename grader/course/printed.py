"""What each sheet said when it was written. The settings can change afterwards, while its file does not."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from grader.course import stored
from grader.course.folder import Folder
from grader.course.issued import Issued
from grader.course.settings import Settings
from grader.errors import GraderError

_ON_A_SHEET: Any = {
    "title": True,
    "text": True,
    "stories": True,
    "parts": {"__all__": {"text": True, "choices": {"__all__": {"text"}}}},
}


class Printed(stored.Stored):
    wordings: dict[str, str]  # by student id


def wording_of(issued: Issued, settings: Settings) -> str:
    """Stands for the instructor's words and points, and nothing of the product's own wording."""
    problems = [
        [one.problem.model_dump(include=_ON_A_SHEET, exclude_defaults=True), one.points, one.tolerances]
        for one in issued.questions
    ]
    said = [issued.title, issued.language, issued.instructions, issued.on_paper, settings.due_on_sheets, problems]
    return hashlib.sha256(json.dumps(said, sort_keys=True, default=str).encode()).hexdigest()[:24]


def wordings_in(folder: Folder) -> dict[str, str]:
    """Empty for a folder that has lost the record, or never had one."""
    with suppress(GraderError):
        return stored.checked(folder.printed, stored.read(folder.printed), Printed).wordings
    return {}


def note_written(folder: Folder, issued: Issued, settings: Settings, students: Iterable[str]) -> None:
    """The caller holds the folder's lock."""
    if written := dict.fromkeys(students, wording_of(issued, settings)):
        stored.save(folder.printed, Printed(wordings=wordings_in(folder) | written))
