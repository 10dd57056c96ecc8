"""A change to marks is shown before it is made."""

from collections.abc import Callable

from flask import Response, render_template

from grader.services.marked import Marked
from grader.web import replies


def told(marked: Marked, done: str) -> Response:
    """The same page afresh, with all that the run had to say."""
    return replies.go(done=done, notes=marked.notices, faults=marked.refused)


def asking_first(change: Callable[..., Marked], *, title: str, button: str, done: str, what: str = "") -> Response:
    """`change` takes `dry_run`. `what` says what else it does than change marks."""
    html = render_template("desk/asking.html", what=what, marked=change(dry_run=True))
    if not replies.was_confirmed(html):
        return replies.ask(title, html, button)
    return told(change(), done)
