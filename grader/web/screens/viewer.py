"""A student's file for the marking screen: as pictures that we made, as text, or as a download. It never runs."""

from pathlib import Path

from flask import Blueprint, Response, jsonify, render_template, request

from grader.render.for_marking import file_name
from grader.services import viewing
from grader.web import replies
from grader.web.access import for_assistants
from grader.web.turns import out_of_turn

blueprint = Blueprint("viewer", __name__, url_prefix="/assignments/<assignment:root>/file")
_MOST_TO_TYPESET = 50_000  # characters


@blueprint.get("")
@for_assistants
@out_of_turn
def contents(root: Path) -> Response:
    preview = viewing.preview(root, request.args["path"])
    may_typeset = len(preview.text) <= _MOST_TO_TYPESET
    html = render_template("desk/marking/file_text.html", preview=preview, may_typeset=may_typeset)
    return jsonify(pages=preview.pages, html=html.strip())


@blueprint.get("/page")
@for_assistants
@out_of_turn
def page(root: Path) -> Response:
    picture = viewing.page(root, request.args["path"], request.args.get("page", 1, type=int))
    return Response(picture.data, mimetype=picture.media_type)


@blueprint.get("/original")
@for_assistants
@out_of_turn
def original(root: Path) -> Response:
    path = request.args["path"]
    return replies.download(viewing.kept_file(root, path), file_name(path))
