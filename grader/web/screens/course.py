"""The course's own page: its assignments, and how each stands."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, render_template

from grader.course.course_folder import name_of
from grader.course.folder import Folder
from grader.course.settings import Settings, load_settings
from grader.errors import GraderError
from grader.services.kept_open import current_book
from grader.services.marked import Marked
from grader.services.mending import fault_in_the_course
from grader.web import replies
from grader.web.access import for_assistants, may_use
from grader.web.desk import desk
from grader.web.turns import out_of_turn

blueprint = Blueprint("course", __name__)


@dataclass(frozen=True)
class Listed:
    root: Path
    settings: Settings | None  # unless its file has a fault


def _listed(root: Path) -> Listed:
    with suppress(GraderError):
        return Listed(root, load_settings(Folder(root)))
    return Listed(root, None)


def _by_number(root: Path) -> str:
    """So that hw2 comes before hw10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), name_of(root).casefold())


@blueprint.get("/")
@for_assistants
@out_of_turn
def home() -> str:
    roots = sorted(desk().course.assignments().values(), key=_by_number)
    if not may_use("setup.show"):
        roots = [root for root in roots if Folder(root).issued.is_file()]
    fault = fault_in_the_course(desk().course)
    return render_template("desk/course.html", assignments=list(map(_listed, roots)), fault=fault)


@blueprint.get("/assignments/<assignment:root>/standing")
@for_assistants
def standing(root: Path) -> Response:
    """It takes marking the class, so the list does not wait for it."""
    book = current_book(root)
    return replies.show(render_template("desk/standing.html", marked=Marked.of(Folder(root), book), book=book))
