"""For those who sign in at the desk: signing out, and the assignments that are closed to an assistant."""

from pathlib import Path

from flask import Blueprint, Response, abort, g, request

from grader.course.course_folder import name_of
from grader.course.online.sign_ins import Role
from grader.language import tr
from grader.services.claims import claims_on
from grader.services.online.classroom import classroom
from grader.services.online.own_assignments import is_set_to
from grader.web import cookies, replies
from grader.web.access import for_assistants, visitor
from grader.web.desk import desk
from grader.web.turns import out_of_turn

blueprint = Blueprint("staff", __name__)


@blueprint.app_template_global()
def why_closed(root: Path) -> str:
    """Empty if the visitor may mark this assignment."""
    offer = classroom(desk().course).offers.get(name_of(root)) if visitor().role is Role.ASSISTANT else None
    if not (offer and is_set_to(desk().course, visitor(), offer)):
        return ""
    return tr(
        "You are on this assignment's roster, so you cannot mark it. "
        "If that is someone else of your name, ask the instructor to add you under a name that tells you apart."
    )


@blueprint.before_app_request
def refuse_an_assistants_own_assignment() -> None:
    root = (request.view_args or {}).get("root")
    if root and "visitor" in g and (reason := why_closed(root)):
        abort(403, reason)


@blueprint.post("/sign-out")
@for_assistants
@out_of_turn
def sign_out() -> Response:
    for root in desk().course.assignments().values():
        claims_on(root).leave_all(visitor())
    cookies.sign_out(visitor().role)
    return replies.go()
