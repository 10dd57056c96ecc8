"""Feedback on one item as plain text, for tables, the terminal and an LMS."""

from contextlib import suppress

from grader.bank.digits import USUAL
from grader.bank.grading import has_a_misread_key
from grader.bank.instance import Instance
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.errors import GraderError
from grader.expr.printer import to_text
from grader.expr.tree import Node
from grader.marking.key_text import read_frozen_key
from grader.render.decimals import rounded, with_decimal
from grader.render.explain import Explainer, with_caret
from grader.render.losses import Loss, appeal_in_words, losses, remark_on, who_typed_it
from grader.render.words import messages


def labels_beside(book: Gradebook, mark: Mark) -> list[str]:
    """Of all the parts of its problem."""
    return [item.label for item in book.issued.items_of(mark.item.question)]


def needs_the_right_answer(mark: Mark) -> bool:
    """Whether the answer was other than the key. A withdrawn item's key may be why it was withdrawn."""
    part, verdict = mark.item.part, mark.verdict
    has_a_key = not (part.manual or part.is_proof or mark.voided or verdict.reason == "key-refused")
    return has_a_key and (verdict.status != "correct" or bool(verdict.follows_from))


def right_answer(instance: Instance, place: int) -> Node | None:
    """Of a short question, with its decimal. A fraction that is too long to read gives way to that."""
    key, digits = read_frozen_key(instance.variant.keys[place]), instance.variant.digits.get(place, USUAL)
    with suppress(GraderError):  # the engine has come to refuse its model since it was issued
        if not has_a_misread_key(instance, place, key):
            return with_decimal(rounded(key, digits), digits)
    return None


def _with_its_cost(loss: Loss, language: str) -> str:
    words = messages(language)["feedback"]
    one, many = ("point-lost", "points-lost") if loss.points > 0 else ("point-gained", "points-gained")
    cost = words[one if abs(loss.points) == 1 else many].format(points=points_text(abs(loss.points)))
    return f"{loss.why} {cost}" if loss.points else loss.why


def _text(book: Gradebook, mark: Mark, *, may_tell_key: bool) -> str:
    language, mark = book.issued.language, mark.standing
    explainer = Explainer(language, mark.item.part, labels_beside(book, mark), may_tell_key)
    remark, lost = remark_on(mark, explainer), losses(mark, explainer)
    if not remark and mark.status == "correct":
        remark = explainer.words["statuses"]["correct"]
    text = explainer.joined([who_typed_it(mark, explainer), remark, *(_with_its_cost(loss, language) for loss in lost)])
    text = with_caret(text, mark.verdict, mark.answer) if mark.points is None else text
    return explainer.joined([text, *map(explainer.joined, appeal_in_words(mark, explainer))], "\n")


def text_for_instructor(book: Gradebook, mark: Mark) -> str:
    return _text(book, mark, may_tell_key=True)


def text_for_student(book: Gradebook, record: Record, mark: Mark) -> str:
    """It tells nothing of the key until this student may see the solutions."""
    words = messages(book.issued.language)["feedback"]
    if record.excused:
        return str(words["excused"])
    text = _text(book, mark, may_tell_key=record.sees_solutions)
    if not (record.sees_solutions and mark.points is not None and needs_the_right_answer(mark)):
        return text
    if mark.item.part.choices:
        return f"{text} {words['right']}: {book.key(mark)}"
    tree = right_answer(book.instance(mark), mark.item.place)
    return f"{text} {words['right']}: {to_text(tree)}" if tree else text


def lines_for_student(book: Gradebook, record: Record) -> list[str]:
    """Each item's points and feedback, for a comment in an LMS."""
    if record.excused:
        return [str(messages(book.issued.language)["feedback"]["excused"])]
    return [
        f"{label}: {points_text(mark.points)}/{points_text(mark.out_of)} {text_for_student(book, record, mark)}"
        for label, mark in record.marks.items()
    ]
