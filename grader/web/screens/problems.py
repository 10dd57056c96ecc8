"""The problems that a course can use: its own, and the bank's."""

from flask import Blueprint, Response, abort, render_template, request

from grader.language import reader
from grader.render.markup import inline
from grader.render.sheet import worth
from grader.resources import LANGUAGES
from grader.services import previewing, shelf
from grader.web import replies
from grader.web.desk import desk

blueprint = Blueprint("problems", __name__)


@blueprint.get("/problems/example")
def example() -> Response:
    """One variant of `source`, in `language`. With `solved`, each part has its worked solution."""
    language = request.args.get("language", reader().language)
    if language not in LANGUAGES:
        abort(400)
    shown = previewing.example_in(shelf.located(desk().course, request.args["source"]), language)
    parts = shown.parts if "solved" in request.args else [part.unsolved() for part in shown.parts]
    return replies.show(
        render_template(
            "solved_problem.html",
            entry=shown.entry,
            parts=parts,
            typeset=shown.html.__getitem__,
            inline=inline,
            worth=worth,
            folded=False,
        )
    )
