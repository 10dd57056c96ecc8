"""What a student's view can ask for. It is all about whoever the guard let in."""

from collections.abc import Callable
from typing import TypeVar

from flask import abort, g, request
from pydantic import BaseModel, ValidationError

from grader.course.online.class_list import Member
from grader.course.students import Student
from grader.language import speaking
from grader.services.online.classroom import Classroom, Offer
from grader.web.desk import site
from grader.web.rates import Rate

Result = TypeVar("Result")
Sent = TypeVar("Sent", bound=BaseModel)


def room() -> Classroom:
    found: Classroom = g.classroom
    return found


def member() -> Member:
    found: Member = g.member
    return found


def own_sheet(name: str) -> tuple[Offer, Student]:
    """Of an assignment that is online. The rest of the request speaks that assignment's language."""
    sheets = {offer.name: (offer, student) for offer, student in room().sheets_of(member())}
    offer, student = sheets.get(name) or abort(404)
    g.until_the_end.enter_context(speaking(offer.issued.language))
    return offer, student


def sent(kind: type[Sent]) -> Sent:
    """The request's JSON."""
    try:
        return kind.model_validate_json(request.get_data())
    except ValidationError:
        abort(400)


def spend(rate: Rate) -> None:
    site().allowances.spend(rate, member().key)


def quickly(work: Callable[[], Result]) -> Result:
    """In a worker that takes only what is brief: reading back, and wording a sheet."""
    return site().reading.run(member().key, work)


def in_a_worker(work: Callable[[], Result]) -> Result:
    """For whatever marks, solves or opens a file."""
    return site().marking.run(member().key, work)
