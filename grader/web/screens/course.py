"""The course's own page: its assignments."""

from flask import Blueprint, render_template

from grader.web.desk import desk

blueprint = Blueprint("course", __name__)


@blueprint.get("/")
def home() -> str:
    return render_template("desk/course.html", roots=desk().course.assignments().values())
