"""The way in by a personal link, for students and assistants."""

from flask import Blueprint, Response, make_response, redirect, url_for

from grader.course.online.sign_ins import Role
from grader.services.online import personal_links
from grader.web import cookies
from grader.web.access import for_anyone
from grader.web.desk import desk, site
from grader.web.rates import Rate

blueprint = Blueprint("personal_link", __name__)
OPENINGS = Rate(per_minute=30, at_once=30)  # of one link


@blueprint.get("/in/<token>")
@for_anyone()
def enter(token: str) -> Response:
    """A link is not used up, since mail scanners open it before its owner does."""
    link, visitor, holder = personal_links.whose(desk().course, token)
    site().allowances.spend(OPENINGS, link.way_in)
    onward = make_response(redirect(url_for("home.show" if visitor.role is Role.STUDENT else "course.home")))
    with personal_links.still_valid(desk().course, link, holder):
        return cookies.sign_in(onward, visitor, link.way_in)
