"""A student's sheet as the page shows it: the same content as on paper."""

from collections.abc import Callable
from functools import partial

from grader.course.issued import Issued
from grader.course.students import Student
from grader.render.markup import typeset_all
from grader.render.sheet import Content, Sheet
from grader.render.statement import statement
from grader.services.online.classroom import Offer


def typeset(issued: Issued, student: Student) -> Content:
    statements = [statement(instance, issued.language) for instance in issued.instances(student)]
    html = typeset_all(statements, issued.language, "html")
    return Sheet(issued, student, statements).content(html.__getitem__, "html")


def _for_one(issued: Issued, student: Student) -> Issued:
    """The whole class would take long to send to a worker."""
    pairs = zip(issued.questions, student.variants, strict=True)
    questions = [one.model_copy(update={"variants": {code: one.variants[code]}, "pool": []}) for one, code in pairs]
    return issued.changed(questions=questions, students=[student])


def content_of(offer: Offer, student: Student, in_a_worker: Callable[[Callable[[], Content]], Content]) -> Content:
    if student.id not in offer.typeset:
        offer.typeset[student.id] = in_a_worker(partial(typeset, _for_one(offer.issued, student), student))
    return offer.typeset[student.id]
