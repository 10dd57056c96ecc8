"""Whatever goes wrong reaches the page as a sentence with a remedy."""

import logging
import random

from flask import Response, g, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from grader.course.online.sign_ins import Role
from grader.errors import GraderError, cause_of
from grader.language import tr
from grader.services.online.refusal import Refusal, TryLater
from grader.web.access import access, visitor
from grader.web.replies import for_the_page

MAX_REQUEST_BYTES = 1_000_000_000
MAX_FILES = 20_000


def _of_the_request(error: HTTPException) -> str:
    if error.code == 403:
        return error.description or ""
    if error.code == 413 and (most := access().most_bytes):
        return tr("That is over the limit of {size:g} MB. Send something smaller.", size=round(most / 10**6, 1))
    if error.code == 413:
        return tr(
            "That is more than can be sent at once: {files} files, or {size} MB. Send it in parts.",
            files=MAX_FILES,
            size=MAX_REQUEST_BYTES // 10**6,
        )
    if error.code == 404:
        return tr("There is nothing here; it may have been renamed or removed. Go back to the course's page.")
    return tr("This page is out of date. Reload it, and try again.")


def _is_for_staff() -> bool:
    return "visitor" in g and visitor().role is not Role.STUDENT


def _worded(error: Exception) -> tuple[str, int]:
    if isinstance(error, Refusal):
        return str(error), error.status
    if isinstance(error, HTTPException):
        return _of_the_request(error), error.code or 400
    if not _is_for_staff():  # its words may hold a key, a path or a classmate's name
        logging.getLogger("grader").error("A request failed: %s", error, exc_info=not isinstance(error, GraderError))
        return tr("The server could not do this. Try again; if it fails again, tell your instructor."), 500
    if isinstance(error, GraderError):
        return for_the_page(str(error)), 422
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
    template = "desk/fault.html" if _is_for_staff() and status != 403 else "desk/refused.html"
    response = make_response(render_template(template, fault=sentence, **(request.view_args or {})), status)
    if isinstance(error, TryLater) and request.method == "GET":
        response.headers["Refresh"] = str(random.randint(1, 4))  # seconds, so that a whole class does not come at once
    return response
