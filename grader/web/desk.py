"""What every screen can ask for: the course that is open, and who is using it."""

import secrets
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from flask import abort, current_app
from werkzeug.routing import BaseConverter

from grader.course.course_folder import CourseFolder, name_of
from grader.course.course_settings import CourseSettings, load_course_settings
from grader.course.online.links import kept_address
from grader.errors import GraderError
from grader.files import stamp
from grader.progress import Progress
from grader.services.actor import Actor
from grader.web.site import Site


@dataclass
class Desk:
    course: CourseFolder
    actor: Actor  # whoever has the secret
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    progress: Progress | None = None  # of the long work that is going on
    site: Site | None = None  # if it is served to a class


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def site() -> Site:
    return desk().site or abort(404)


def links_address() -> str:
    """What personal links begin with. Empty under `grader open`, until one is kept."""
    served = desk().site
    return kept_address(desk().course) or (served.url if served else "")


def course_settings() -> CourseSettings:
    """For a title or a language. If the file has a fault, the course's page says so."""
    return _settings_as_of(desk().course, stamp(desk().course.settings))


@lru_cache(maxsize=4)
def _settings_as_of(course: CourseFolder, _stamp: object) -> CourseSettings:
    try:
        return load_course_settings(course)
    except GraderError:
        return CourseSettings()


class AssignmentName(BaseConverter):
    """`<assignment:root>` in a route. A name is only looked up in the course's list, never joined to a path."""

    def to_python(self, value: str) -> Path:
        return desk().course.assignments().get(value) or abort(404)

    def to_url(self, value: Path) -> str:
        return super().to_url(name_of(value))
