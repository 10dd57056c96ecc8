"""Whatever goes wrong reaches the page as a sentence with a remedy."""

import logging

from flask import Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from grader.errors import GraderError, cause_of
from grader.language import tr
from grader.web.replies import for_the_page

MAX_REQUEST_BYTES = 1_000_000_000
MAX_FILES = 20_000


def _of_the_request(error: HTTPException) -> str:
    if error.code == 403:
        return error.description or ""
    if error.code == 413:
        return tr(
            "That is more than can be sent at once: {files} files, or {size} MB. Send it in parts.",
            files=MAX_FILES,
            size=MAX_REQUEST_BYTES // 10**6,
        )
    if error.code == 404:
        return tr("There is nothing here; it may have been renamed or removed. Go back to the course's page.")
    return tr("This page is out of date. Reload it, and try again.")


def _worded(error: Exception) -> tuple[str, int]:
    if isinstance(error, GraderError):
        return for_the_page(str(error)), 422
    if isinstance(error, HTTPException):
        return _of_the_request(error), error.code or 400
    logging.getLogger("grader").error("A request failed.", exc_info=error)
    if isinstance(error, OSError):
        sentence = tr(
            "A file cannot be read or written ({cause}). Check the folder, and try again.", cause=cause_of(error)
        )
        return sentence, 500
    return tr("The program failed. Nothing stored was lost. Please report what its terminal window shows."), 500


def reply_to(error: Exception) -> Response:
    sentence, status = _worded(error)
    if request.accept_mimetypes.best == "application/json":
        return make_response(jsonify(error=sentence), status)
    template = "desk/refused.html" if status == 403 else "desk/fault.html"
    return make_response(render_template(template, fault=sentence, **(request.view_args or {})), status)
