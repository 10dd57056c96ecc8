"""What a view can answer. A form is sent by desk.js, which acts on `go`, `ask` and `show`."""

import hashlib
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from flask import Response, abort, jsonify, request, send_file

from grader.web import uploads
from grader.web.desk import desk

# No script runs, and no form is sent. The origin is kept only so that its links carry the cookie.
_INERT = "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
_AMONG_THE_ORIGINALS = re.compile(r"(?<= )submissions/files/[0-9a-f]+/")


def for_the_page(message: str) -> str:
    """With each file named as its user knows it, and not by its place on the disk."""
    message = _AMONG_THE_ORIGINALS.sub("", message)
    for folder in (*uploads.folders(), desk().course.root):
        message = message.replace(f"{folder}{os.sep}", "")
    return message.replace(str(desk().course.root), desk().course.root.name)


def go(url: str = "", done: str = "", notes: Iterable[str] = (), faults: Iterable[str] = ()) -> Response:
    """To this address, or to the same page afresh. The sentences are shown there."""
    return jsonify(go=url, done=done, notes=list(map(for_the_page, notes)), faults=list(map(for_the_page, faults)))


def _fingerprint(html: str) -> str:
    return hashlib.sha256(html.encode("utf-8", "replace")).hexdigest()


def ask(title: str, html: str, button: str) -> Response:
    """Show what would happen. The button sends the form again, and then `was_confirmed(html)`."""
    return jsonify(ask=html, title=title, button=button, confirmed=_fingerprint(html))


def was_confirmed(html: str) -> bool:
    """False too if something has changed meanwhile, so that what was agreed to is not what would happen."""
    return request.form.get("confirmed") == _fingerprint(html)


def show(html: str) -> Response:
    """In the element that the form's `data-target` names."""
    return jsonify(show=html)


def in_the_course(path: Path) -> Path:
    return path if desk().course.holds(path) and path.is_file() else abort(404)


def inert_page(html: str | bytes) -> Response:
    """One of the product's own pages, such as the report, for a frame or a tab."""
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": _INERT})


def download(content: Path | bytes, name: str) -> Response:
    """It is saved and never shown, so it may be anything that a student handed in."""
    source = in_the_course(content) if isinstance(content, Path) else io.BytesIO(content)
    plain_name = "".join(character for character in name if character.isprintable())
    response = send_file(source, "application/octet-stream", as_attachment=True, download_name=plain_name)
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'"
    return response
