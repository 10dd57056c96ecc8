"""The ways out that a page offers when something in the folder does not open."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, render_template, request

from grader.errors import GraderError
from grader.language import tr
from grader.services import grading, mending
from grader.web import replies
from grader.web.access import actor
from grader.web.changing import asking_first
from grader.web.desk import desk

blueprint = Blueprint("repairs", __name__)


@blueprint.app_template_global()
def repairs_of(roots: Iterable[Path] | None = None) -> list[tuple[str, Path | None]]:
    """What is broken in the course's settings and in these assignments, or in all."""
    course, found = desk().course, list[tuple[str, Path | None]]()
    with suppress(OSError):  # a page about a fault must not fail itself
        found += [("course", None)] if mending.fault_in_the_course(course) else []
        for root in course.assignments().values() if roots is None else roots:
            with suppress(GraderError):
                if mending.fault_in_settings(root):
                    found.append(("settings", root))
                elif mending.has_a_gap_in_its_log(root):
                    found.append(("log", root))
    return found


def _mended(mend: partial[mending.Mended], done: str) -> Response:
    html = render_template("desk/setup/mending.html", mended=mend(dry_run=True))
    if not replies.was_confirmed(html):
        return replies.ask(tr("Mend the settings?"), html, tr("Mend the settings"))
    mend()
    return replies.go(done=done)


@blueprint.post("/assignments/<assignment:root>/setup/mend")
def mend(root: Path) -> Response:
    due, timezone = request.form.get("due", ""), request.form.get("timezone", "").strip()
    return _mended(partial(mending.mend, root, due, timezone), tr("The settings can be read again. Check them below."))


@blueprint.post("/mend")
def mend_the_course() -> Response:
    done = tr("The course's settings can be read again. Check them under Term, and Mail.")
    return _mended(partial(mending.mend_the_course, desk().course), done)


@blueprint.post("/assignments/<assignment:root>/accept-loss")
def accept_loss(root: Path) -> Response:
    return asking_first(
        partial(grading.grade, root, actor(), grading.Grading(accept_loss=True)),
        title=tr("Go on without the lost records?"),
        what=tr("Work that they took in and marks that they gave will not count, and some may not be listed here."),
        button=tr("Go on without them"),
        done=tr("The assignment opens again."),
    )
