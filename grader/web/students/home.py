"""A student's own page: their assignments, and how each stands."""

from datetime import UTC, datetime

from flask import Blueprint, Response, g, jsonify, render_template, url_for

from grader.course.online.sign_ins import Role
from grader.course.online.window import Window
from grader.language import speaking
from grader.services.online.homework import Homework
from grader.web import cookies
from grader.web.access import for_students
from grader.web.signed_in import member, room

blueprint = Blueprint("home", __name__, url_prefix="/me")
_NEVER = datetime.max.replace(tzinfo=UTC)


@blueprint.get("")
@for_students()
def show() -> str:
    """What is due soonest comes first, and then what closed last."""
    sheets = room().sheets_of(member())
    if not room().settings.language and len(languages := {offer.issued.language for offer, _ in sheets}) == 1:
        g.until_the_end.enter_context(speaking(*languages))
    every = sorted((Homework(room().course, *sheet) for sheet in sheets), key=lambda one: one.deadline or _NEVER)
    return render_template(
        "desk/online/home.html",
        to_do=[one for one in every if one.window is not Window.CLOSED],
        closed=[one for one in reversed(every) if one.window is Window.CLOSED],
    )


@blueprint.post("/sign-out")
@for_students()
def sign_out() -> Response:
    cookies.sign_out(Role.STUDENT)
    return jsonify(go=url_for("home.show"))
