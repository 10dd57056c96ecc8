"""What the frame around every screen needs: progress, the choice of language, and shared styles and fonts."""

from dataclasses import asdict

from flask import Blueprint, Response, abort, jsonify, request, send_file

from grader.render.maths.font import whole_font
from grader.resources import LANGUAGES, TEMPLATES
from grader.web import replies
from grader.web.access import an_asset, for_assistants
from grader.web.desk import desk
from grader.web.turns import LANGUAGE_COOKIE, out_of_turn

blueprint = Blueprint("frame", __name__)
_A_YEAR = 365 * 24 * 3600
_A_DAY = 24 * 3600


@blueprint.get("/progress")
@for_assistants
@out_of_turn
def progress() -> Response:
    now = desk().progress
    return jsonify(asdict(now) if now else {})


@blueprint.post("/language")
@for_assistants
@out_of_turn
def choose_language() -> Response:
    if request.form["language"] not in LANGUAGES:
        abort(400)
    response = replies.go()
    response.set_cookie(LANGUAGE_COOKIE, request.form["language"], max_age=_A_YEAR, samesite="Lax")
    return response


@blueprint.get("/shared/<name>")
@an_asset
def shared(name: str) -> Response:
    """The styles and fonts that the product's other pages have too."""
    if name == "maths.woff":
        return Response(whole_font(), mimetype="font/woff", headers={"Cache-Control": f"private, max-age={_A_DAY}"})
    files = {path.name: path for pattern in ("*.css", "fonts/*.otf") for path in TEMPLATES.glob(pattern)}
    return send_file(files.get(name) or abort(404), max_age=_A_DAY if name.endswith(".otf") else None)
