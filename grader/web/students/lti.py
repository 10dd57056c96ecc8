"""The way in from an LMS: its login, its launch, and the key by which it knows the tool."""

import re
import secrets

from flask import Blueprint, Response, jsonify, make_response, redirect, render_template, request, url_for

from grader.course.online.sign_ins import Role, Visitor
from grader.lms.lti.claims import Launch
from grader.services.online.classroom import Classroom, classroom
from grader.services.online.lti import deep_links, launching, registration
from grader.services.online.lti.registration import ToolAddresses
from grader.web import cookies
from grader.web.access import for_anyone
from grader.web.desk import desk, site
from grader.web.rates import Rate
from grader.web.templating import course_title

blueprint = Blueprint("lti", __name__, url_prefix="/lti")
LAUNCHES = Rate(per_minute=30, at_once=30)  # of one account, once the LMS has vouched for it


def addresses() -> ToolAddresses:
    return ToolAddresses(*(site().url + url_for(f"lti.{name}") for name in ("login", "launch", "keys")))


def _cookie_name() -> str:
    return f"{'__Host-' * site().is_https}grader-lti"


def _browser() -> str:
    """The secret that ties a launch to the browser which began its login."""
    given = request.cookies.get(_cookie_name(), "")
    return given if re.fullmatch(r"[0-9a-f]{64}", given) else ""


def _is_in_a_frame() -> bool:
    """A browser that does not say gets what works in either place."""
    return request.headers.get("Sec-Fetch-Dest") != "document"


def _on_to(address: str) -> Response:
    return make_response(redirect(address, 303))


def _page(name: str, status: int = 200, **values: object) -> Response:
    return make_response(render_template(f"desk/online/lti/{name}.html", **values), status)


@blueprint.get("/keys")
@for_anyone()
def keys() -> Response:
    return jsonify(registration.tool_key(desk().course).key_set())


@blueprint.route("/login", methods=["GET", "POST"])
@for_anyone(from_the_lms=True)
def login() -> Response:
    """Moodle answers each login once. So the cookie is tried first, while the login can still move to a window."""
    fields = {name: request.values[name] for name in launching.LOGIN_FIELDS if name in request.values}
    if browser := _browser():
        return _on_to(launching.login_address(desk().course, fields, addresses().launch, browser))
    launching.check_login(desk().course, fields, addresses().launch)
    if "tried" in request.args:
        return _page("own_window", fields=fields, is_in_a_frame=_is_in_a_frame())
    response = _on_to(url_for(".login", tried=1, **fields))  # type: ignore[arg-type]
    response.set_cookie(
        _cookie_name(), secrets.token_hex(32), httponly=True, secure=True, samesite="None", partitioned=True
    )
    return response


def _students_page(room: Classroom, student: Visitor, launched: Launch) -> str:
    member, name = room.members.member_who_is(student), deep_links.assignment_of(launched)
    if member and any(offer.name == name for offer, _ in room.sheets_of(member)):
        return url_for("homework.sheet", name=name)
    return url_for("practice.show" if deep_links.opens_practice(launched) else "home.show")


def _choosing(room: Classroom, who: Visitor, launched: Launch) -> Response:
    if who.role is not Role.INSTRUCTOR or not launched.deep_linking:
        return _page("held", 403, hold="linking")
    choices = deep_links.choices(room, launched, addresses().launch, course_title())
    return _page("choices", choices=choices, return_url=launched.deep_linking.deep_link_return_url)


@blueprint.post("/launch")
@for_anyone(from_the_lms=True)
def launch() -> Response:
    launched = launching.verified(desk().course, request.form, addresses().launch, _browser())
    site().allowances.spend(LAUNCHES, launched.sub)
    room = classroom(desk().course)
    arrival = launching.arrive(room, launched)
    who, way_in = arrival.visitor, arrival.account.way_in
    if who is None:
        cookies.sign_out(Role.STUDENT)  # on a shared computer, that is someone else
        return _page("held", 403, hold=arrival.hold, account=arrival.account)
    if launched.is_deep_linking:
        return _choosing(room, who, launched)
    if who.role is Role.STUDENT:
        return cookies.sign_in(_on_to(_students_page(room, who, launched)), who, way_in, in_a_frame=_is_in_a_frame())
    if _is_in_a_frame():
        ticket = launching.desk_ticket(room.course, arrival.account)
        return _page("to_the_desk", account=arrival.account, ticket=ticket)
    return cookies.sign_in(_on_to(url_for("course.home")), who, way_in)


@blueprint.post("/desk")
@for_anyone()
def to_the_desk() -> Response:
    who, account = launching.redeem(desk().course, request.form.get("ticket", ""))
    return cookies.sign_in(_on_to(url_for("course.home")), who, account.way_in)
