"""The marking screen. The page stays, and its script asks here for each case as pieces of HTML."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request

from grader.course.events import CommentAdded, Decision, Event, Reply, Undoable
from grader.course.gradebook import Gradebook, points_text
from grader.errors import GraderError
from grader.language import tr, tr_n
from grader.services import marking
from grader.services.claims import Window, claims_on
from grader.services.kept_open import current_book
from grader.services.marked import Marked
from grader.services.marking import CommentEdit, Given, Outdated, Shown, Sitting
from grader.services.marking_route import LATER_FILE, Route, Stop, Way, first_stop, latest_count, waits
from grader.web import marking_view, replies
from grader.web.access import actor, for_assistants, visitor
from grader.web.turns import out_of_turn

blueprint = Blueprint("marking", __name__, url_prefix="/assignments/<assignment:root>/marking")


def _way(book: Gradebook) -> Way:
    """Someone who comes for one student goes through that student's items."""
    asked = request.values
    by = asked.get("by", "student" if asked.get("student") and not asked.get("item") else "item")
    return Way(by == "student", asked.get("show") == "all", asked.get("since", latest_count(book), type=int))


def _stop() -> Stop:
    return Stop(request.values["student"], request.values["item"])


def _window() -> Window:
    """A page gets its name as it opens, and sends it with each request."""
    return Window(visitor(), request.values.get("window", "")[:32] or secrets.token_hex(8))


def _view(root: Path, route: Route) -> dict[str, Any]:
    return marking_view.of(root, route, _window())


def _route_here(root: Path) -> Route:
    book = current_book(root)
    return Route(book, _way(book), Shown.at(book, _stop()).stop, claims_on(root).others(visitor()))


def _route_asked_for(root: Path) -> Route:
    asked, book = request.args, current_book(root)
    way, item, others = _way(book), asked.get("item"), claims_on(root).others(visitor())
    student = asked.get("student", "") and Shown.at(book, Stop(asked["student"], LATER_FILE)).stop.student
    if item == LATER_FILE and book.handed_in.beside.get(student):
        route = Route(book, way, Stop(student, LATER_FILE), others)
    else:
        route = Route(book, way, None if "end" in asked else first_stop(book, way, student, item or ""), others)
        route.begin(student, book.issued.item(item).label if item else "")
    if "onward" in asked:  # to the next case, which was free when the last was shown
        route.pass_what_is_taken()
    return route


def _typed() -> tuple[str, str]:
    return request.form["answer"], request.form.get("from", "")


def _sitting(root: Path) -> Sitting:
    return Sitting(root, actor(), _stop(), request.form["seen"])


@blueprint.get("")
@for_assistants
def start(root: Path) -> str:
    route = _route_asked_for(root)
    return render_template("desk/marking.html", root=root, book=route.book, view=_view(root, route))


@blueprint.get("/case")
@for_assistants
def case(root: Path) -> Response:
    return jsonify(view=_view(root, _route_asked_for(root)))


@blueprint.get("/upcoming")
@for_assistants
def upcoming(root: Path) -> Response:
    """The case that will probably be next, unless someone else has it by now."""
    route = _route_asked_for(root)
    return jsonify(view=None if route.is_taken else marking_view.of(root, route, _window(), is_shown=False))


@blueprint.post("/still-here")
@for_assistants
@out_of_turn
def still_here(root: Path) -> Response:
    return jsonify(holder=marking_view.of_the_holder(claims_on(root).renew(_window())))


@blueprint.post("/leave")
@for_assistants
@out_of_turn
def leave(root: Path) -> Response:
    claims_on(root).leave(_window())
    return jsonify({})


@blueprint.get("/ahead")
@for_assistants
def ahead(root: Path) -> Response:
    """Typesets a case that is soon to be shown."""
    with suppress(GraderError):
        marking_view.question(Shown.at(current_book(root), _stop()))
    return jsonify({})


def _after(root: Path, step: Callable[[], Event], said: Callable[[Shown, Event], str]) -> Response:
    """Takes the step. The reply has the next case if this one is settled and the marker is not to `stay`."""
    try:
        event = step()
    except Outdated as refusal:
        return jsonify(error=str(refusal), view=_view(root, _route_here(root)))
    route = _route_here(root)
    shown = Shown.at(route.book, _stop())
    if "stay" not in request.form and not waits(shown.record, shown.item):
        route.go_on()
    step_to_undo = event.name if isinstance(event.changes[0], Undoable) else None
    return jsonify(done=said(shown, event), step=step_to_undo, view=_view(root, route))


def _whose(shown: Shown) -> str:
    return shown.record.student.name or shown.record.student.id


def _of_a_mark(shown: Shown, event: Event) -> str:
    if isinstance(kept := event.changes[0], Reply) and kept.keeps_the_mark:
        return tr("Kept the mark of {student}, item {item}.", student=_whose(shown), item=shown.item)
    others = max(sum(isinstance(change, Decision) for change in event.changes) - 1, 0)
    score = f"{points_text(shown.mark.points) or '–'} / {points_text(shown.mark.out_of)}"
    facts = {"student": _whose(shown), "item": shown.item, "score": score}
    if not others:
        return tr("Saved {score} for {student}, item {item}.", **facts)
    return tr_n(
        "Saved {score} for {student} and {count} other, item {item}.",
        "Saved {score} for {student} and {count} others, item {item}.",
        others,
        **facts,
    )


@blueprint.post("/mark")
@for_assistants
def mark(root: Path) -> Response:
    form = request.form
    comments = {name: form[f"worth-{name}"] for name in form.getlist("comment")}
    given = Given(form.get("points", ""), comments, form.get("note", "").strip(), "alone" in form, "keep" in form)
    return _after(root, lambda: _sitting(root).give(given), _of_a_mark)


@blueprint.post("/read-back")
@for_assistants
def read_back(root: Path) -> Response:
    return replies.show(marking_view.read_back(_sitting(root).read_back(*_typed())))


@blueprint.post("/type-in")
@for_assistants
def type_in(root: Path) -> Response:
    def said(shown: Shown, event: Event) -> str:
        if shown.mark.points_in_question is not None:
            return tr("The typed-in answer is kept and marked. Now reply to the student's question.")
        if shown.mark.points is None:
            return tr("The typed-in answer is kept, but could not be marked automatically. Give it a mark.")
        return _of_a_mark(shown, event)

    return _after(root, lambda: _sitting(root).type_in(*_typed()), said)


@blueprint.post("/take-back")
@for_assistants
def take_back(root: Path) -> Response:
    return _after(root, lambda: _sitting(root).take_back(request.form["what"]), lambda *_: tr("Taken back."))


@blueprint.post("/seen")
@for_assistants
def note_as_seen(root: Path) -> Response:
    return _after(
        root,
        _sitting(root).note_as_seen,
        lambda shown, _: tr("The later file of {student} has been looked at.", student=_whose(shown)),
    )


@blueprint.post("/undo")
@for_assistants
def undo(root: Path) -> Response:
    marking.undo(root, actor(), request.form["step"])
    return jsonify(done=tr("Taken back."), view=_view(root, _route_here(root)))


@blueprint.post("/comment")
@for_assistants
def comment(root: Path) -> Response:
    form, questions = request.form, []

    def agreed(marked: Marked) -> bool:
        questions.append(render_template("desk/changes.html", marked=marked))
        return replies.was_confirmed(questions[0])

    edit = CommentEdit(form["item"], form.get("name", ""), form.get("text"), form.get("worth"), "remove" in form)
    event = marking.edit_rubric(root, actor(), edit, agreed=agreed)
    if questions and event is None:
        return replies.ask(tr("Change this comment wherever it was used?"), questions[0], tr("Change these marks"))
    return jsonify(
        done=tr("The rubric is saved."),
        step=event and event.name,
        added=[change.name for change in event.changes if isinstance(change, CommentAdded)] if event else [],
        view=_view(root, _route_here(root)),
    )
