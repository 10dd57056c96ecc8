"""A student's marks, feedback and solutions, once published, and questioning a mark."""

import random
from functools import partial

from flask import Blueprint, Response, jsonify, make_response, render_template
from pydantic import BaseModel

from grader.services.online import results
from grader.services.online.classroom import Offer
from grader.services.online.own_marks import Whose
from grader.services.online.refusal import TryLater
from grader.web.access import for_students
from grader.web.rates import Rate
from grader.web.signed_in import in_a_worker, own_sheet, sent, spend

blueprint = Blueprint("results", __name__, url_prefix="/me/homework/<name>/results")

LOOKING = Rate(per_minute=30, at_once=30)
QUESTIONING = Rate(per_minute=10, at_once=20)
_SECONDS_TO_WAIT = (2, 6)  # spread out, so that a class which was turned away together does not return together


class _Question(BaseModel):
    item: str
    words: str
    points: str  # as the page showed them


def _published(name: str) -> tuple[Offer, Whose]:
    offer, student = own_sheet(name)
    if not offer.is_published_to(student):
        raise results.NotPublished.yet()
    return offer, Whose(offer.folder.root, offer.settings, student.id)


@blueprint.get("")
@for_students()
def show(name: str) -> Response:
    offer, whose = _published(name)
    page = partial(render_template, "desk/online/results.html", offer=offer, most=results.MAX_QUESTION_LENGTH)
    try:
        spend(LOOKING)
        return make_response(page(results=in_a_worker(partial(results.results, whose))))
    except TryLater as busy:
        return make_response(page(results=None), busy.status, {"Refresh": str(random.randint(*_SECONDS_TO_WAIT))})


@blueprint.post("/question")
@for_students()
def question(name: str) -> Response:
    offer, whose = _published(name)
    spend(QUESTIONING)
    asked = sent(_Question)
    words = results.tidy_question(asked.words)
    if appeal := in_a_worker(partial(results.appeal, whose, asked.item, words, asked.points)):
        results.store(offer, appeal)
    return jsonify({})
