"""What every screen can ask for: the course that is open, and who is using it."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from flask import abort, current_app
from werkzeug.routing import BaseConverter

from grader.course.course_folder import CourseFolder, name_of
from grader.progress import Progress
from grader.services.actor import Actor


@dataclass
class Desk:
    course: CourseFolder
    actor: Actor
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    progress: Progress | None = None  # of the long work that is going on


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


class AssignmentName(BaseConverter):
    """`<assignment:root>` in a route. A name is only looked up in the course's list, never joined to a path."""

    def to_python(self, value: str) -> Path:
        return desk().course.assignments().get(value) or abort(404)

    def to_url(self, value: Path) -> str:
        return super().to_url(name_of(value))
