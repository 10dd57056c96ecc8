"""What `grader show` prints."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import indent

from grader.course.gradebook import Gradebook, Mark, points_text
from grader.language import Reader, speaking_to
from grader.render import results, statement
from grader.render.feedback_text import text_for_instructor
from grader.render.keys import key_text
from grader.services.deciding import Found
from grader.services.showing import Shown


def _mark_text(book: Gradebook, mark: Mark, history: str = "") -> str:
    facts = {
        "key": key_text(book, mark),
        "answer": "\n".join(results.checked_lines(mark, book.issued.language)) or mark.answer,
        "read as": mark.verdict.read_as,
        "stands": points_text(mark.points_in_question),
        "reason": " ".join(
            filter(None, [mark.verdict.reason and f"({mark.verdict.reason})", text_for_instructor(book, mark)])
        ),
        "history": history,
    }
    head = f"  {mark.item.label}  {points_text(mark.points) or '–'} / {points_text(mark.out_of)}  {mark.status}"
    return f"{head}\n{indent(results.as_facts(facts), '      ')}"


def typed_answer_text(found: Found) -> str:
    return _mark_text(found.book, found.mark)


def _item(shown: Shown, mark: Mark) -> str:
    with speaking_to(Reader()):  # scripts read standard output
        history = "\n".join(f"{event.at}  {what}" for event, what in shown.history(mark.item.label))
    return _mark_text(shown.book, mark, history)


def lines_of(shown: Shown) -> Iterator[str]:
    record = shown.record
    states = {
        "excused": record.excused,
        "missing": record.missing,
        "waiting": record.pending,
        "may have work that is held": shown.book.may_have_held_work(record),
        "not on the roster": not record.student.enrolled,
    }
    total = f"{points_text(record.total)} / {points_text(record.out_of)}"
    yield "  ".join([record.student.id, record.student.name, total, *(name for name, holds in states.items() if holds)])
    for (question, code), marks in groupby(record.marks.values(), lambda mark: (mark.item.question, mark.variant)):
        instance = shown.book.issued.questions[question].instance(code)
        numbers = ", ".join(f"{name} = {statement.shown(value)}" for name, value in instance.values.items())
        yield f"\nProblem {question + 1} ({instance.problem.id}, variant {code})  {numbers}"
        for mark in marks:
            yield _item(shown, mark)
