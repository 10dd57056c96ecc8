"""A student's own page."""

from flask import Blueprint, Response, jsonify, render_template, url_for

from grader.course.online.sign_ins import Role
from grader.web import cookies
from grader.web.access import for_students
from grader.web.signed_in import member, room

blueprint = Blueprint("home", __name__, url_prefix="/me")


@blueprint.get("")
@for_students()
def show() -> str:
    return render_template("desk/online/home.html", sheets=room().sheets_of(member()))


@blueprint.post("/sign-out")
@for_students()
def sign_out() -> Response:
    cookies.sign_out(Role.STUDENT)
    return jsonify(go=url_for("home.show"))
