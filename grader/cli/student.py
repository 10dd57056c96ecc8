"""What `grader show` prints."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import indent

from grader.course.events import Decision
from grader.course.gradebook import Mark, points_text
from grader.course.handed_in import Entry
from grader.render import results, statement
from grader.render.feedback_text import text_for_instructor
from grader.render.keys import key_text
from grader.services.outcome import counted
from grader.services.showing import Shown


def _happening(what: Entry | Decision | str, by: str, mark: Mark) -> str:
    if isinstance(what, Decision):
        return f"{by or 'a person'} gave {points_text(what.points)}. {what.note}".strip()
    if isinstance(what, str):
        return f"mark: {what or 'none'}"
    when = f", handed in {what.time:%Y-%m-%d %H:%M}" if what.time else ""
    late = f", {counted(what.days_late, 'day')} late" if what.days_late else ""
    return f"from {what.source}{when}{late}: {'the answer above' if what is mark.entry else what.answer.text}"


def _item(shown: Shown, mark: Mark) -> Iterator[str]:
    language, history = shown.book.issued.language, shown.history(mark.item.label)
    yield f"  {mark.item.label}  {points_text(mark.points) or '–'} / {points_text(mark.out_of)}  {mark.status}"
    facts = {
        "key": key_text(shown.book, mark),
        "answer": "\n".join(results.checked_lines(mark, language)) or mark.answer,
        "read as": mark.verdict.read_as,
        "reason": " ".join(
            filter(None, [mark.verdict.reason and f"({mark.verdict.reason})", text_for_instructor(shown.book, mark)])
        ),
        "history": "\n".join(f"{event.at}  {_happening(what, event.by, mark)}" for event, what in history),
    }
    yield indent(results.as_facts(facts), "      ")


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
            yield from _item(shown, mark)
