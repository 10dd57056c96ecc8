"""Requests take turns at the engine, in their reader's language, while the page watches their progress."""

from contextlib import ExitStack
from functools import partial

from flask import current_app, g, request

from grader import progress
from grader.language import Reader, speaking_to
from grader.resources import LANGUAGES
from grader.services.one_at_a_time import ENGINE
from grader.web.access import View, access
from grader.web.desk import course_settings, desk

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
    return course_settings().language or request.accept_languages.best_match(LANGUAGES, "en")


def begin() -> None:
    g.until_the_end = ExitStack()
    g.until_the_end.enter_context(speaking_to(Reader(_language(), is_in_a_browser=True)))


def take_a_turn() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or view in _out_of_turn or access().is_asset or not access().is_the_desk:
        return
    report = partial(setattr, desk(), "progress")
    g.until_the_end.enter_context(ENGINE)
    g.until_the_end.enter_context(progress.watched_by(report))
    g.until_the_end.callback(report, None)


def end(error: BaseException | None) -> None:
    if "until_the_end" in g:
        g.until_the_end.close()
