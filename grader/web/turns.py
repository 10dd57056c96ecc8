"""Requests take turns at the engine, in their reader's language, while the page watches their progress."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TypeVar

from flask import current_app, g, request

from grader import progress
from grader.course.course_settings import load_course_settings
from grader.errors import GraderError
from grader.language import Reader, speaking_to
from grader.resources import LANGUAGES
from grader.services.one_at_a_time import ENGINE
from grader.web.desk import desk

View = TypeVar("View", bound=Callable[..., object])
LANGUAGE_COOKIE = "grader-language"
_out_of_turn: set[object] = set()


def out_of_turn(view: View) -> View:
    """For a view that marks and typesets nothing, so that it need not wait for long work."""
    _out_of_turn.add(view)
    return view


def _language() -> str:
    """The one chosen on the page, or else the course's, or else the browser's."""
    if (chosen := request.cookies.get(LANGUAGE_COOKIE)) in LANGUAGES:
        return chosen
    with suppress(GraderError):  # the course's page says what is wrong
        if own := load_course_settings(desk().course).language:
            return own
    return request.accept_languages.best_match(LANGUAGES, "en")


def begin() -> None:
    g.until_the_end = ExitStack()
    g.until_the_end.enter_context(speaking_to(Reader(_language(), is_in_a_browser=True)))


def take_a_turn() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or view in _out_of_turn or request.endpoint == "static":
        return
    report = partial(setattr, desk(), "progress")
    g.until_the_end.enter_context(ENGINE)
    g.until_the_end.enter_context(progress.watched_by(report))
    g.until_the_end.callback(report, None)


def end(error: BaseException | None) -> None:
    if "until_the_end" in g:
        g.until_the_end.close()
