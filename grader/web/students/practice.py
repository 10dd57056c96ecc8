"""A student's practice: the list of problems, and one problem with what its page asks for."""

from functools import partial

from flask import Blueprint, Response, g, jsonify, render_template, request
from pydantic import BaseModel

from grader.language import speaking
from grader.services.online.practice import progress
from grader.services.online.practice.attempts import Practice, exercise_named
from grader.services.online.read_back import asked_by, read_back
from grader.web.access import for_students
from grader.web.rates import Rate
from grader.web.signed_in import in_a_worker, member, quickly, room, sent, spend

blueprint = Blueprint("practice", __name__, url_prefix="/me/practice")
OPENING = Rate(per_minute=12, at_once=12)
MARKING = Rate(per_minute=30, at_once=20)  # checks, hints and solutions
LINES = Rate(per_minute=60, at_once=20)
READING = Rate(per_minute=90, at_once=30)


class _Step(BaseModel):
    attempt: str = ""
    answers: dict[str, str] = {}
    item: str = ""
    text: str = ""
    writing: int | None = None


@blueprint.before_request
def _speak_the_courses_language() -> None:
    """Or else that of the student's last sheet."""
    sheets = [room().offers[name].issued.language for name in member().sheets]
    g.until_the_end.enter_context(speaking(room().settings.language or next(reversed(sheets), None)))


def _source() -> str:
    return request.args.get("problem", "")


def _practice(rate: Rate | None = None) -> Practice:
    if rate:
        spend(rate)
    return Practice(room(), member(), _source(), in_a_worker)


@blueprint.get("")
@for_students()
def show() -> str:
    return render_template("desk/online/practice.html", topics=progress.of_a_student(room(), member(), in_a_worker))


@blueprint.get("/problem")
@for_students()
def problem() -> str:
    """Only the frame. Its script asks for the rest, and can wait for a worker."""
    return render_template("desk/online/practice_problem.html", exercise=exercise_named(room(), _source()))


@blueprint.post("/begin")
@for_students()
def begin() -> Response:
    step, practice = sent(_Step), _practice(OPENING)
    attempt, page = practice.begin(instead_of=step.attempt)
    answers = {practice.labels[place]: text for place, text in attempt.answers.items()}
    html = render_template("desk/online/practice_attempt.html", page=page, answers=answers, exercise=practice.exercise)
    shown = {"verdicts": page.verdicts, "hints": page.hints, "solution": page.solution}
    return jsonify(attempt=attempt.token, html=html, solved=attempt.solved, **shown)


@blueprint.post("/keep")
@for_students()
def keep() -> Response:
    step = sent(_Step)
    _practice().keep(step.attempt, step.answers)
    return jsonify()


@blueprint.post("/read-back")
@for_students()
def read() -> Response:
    step, practice = sent(_Step), _practice(READING)
    practice.refuse_if_too_long(step.item, step.text)
    asked = asked_by(practice.exercise.problem, practice.place_of(step.item))
    return jsonify(html=quickly(partial(read_back, step.text, asked)))


@blueprint.post("/lines")
@for_students()
def lines() -> Response:
    step = sent(_Step)
    return jsonify(html=_practice(LINES).lines(step.attempt, step.item, step.text, step.writing))


@blueprint.post("/check")
@for_students()
def check() -> Response:
    step = sent(_Step)
    attempt, verdicts = _practice(MARKING).check(step.attempt, step.answers)
    return jsonify(verdicts=verdicts, solved=attempt.solved)


@blueprint.post("/hint")
@for_students()
def hint() -> Response:
    step = sent(_Step)
    return jsonify(html=_practice(MARKING).hint(step.attempt, step.answers, step.item))


@blueprint.post("/solution")
@for_students()
def solution() -> Response:
    return jsonify(solution=_practice(MARKING).solution(sent(_Step).attempt))
