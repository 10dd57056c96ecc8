"""Whose marks a change can reach, so that nobody else need be marked again."""

from collections.abc import Iterable, Iterator

from grader.course.events import Change, CommentAdded, CommentChanged, Decision, MarksChanged, OfOneStudent, Undoing
from grader.course.gradebook import Gradebook
from grader.course.log import Log


def _direct(log: Log, changes: Iterable[Change]) -> Iterator[Change]:
    """An undoing acts through what it takes back, and a comment through the marks that have it."""
    for change in changes:
        if isinstance(change, Undoing) and change.event in log.by_name:
            yield from _direct(log, log.by_name[change.event].changes)
        elif isinstance(change, CommentAdded | CommentChanged):
            yield from (decision for decision in log.changes(Decision) if change.name in decision.comments)
        elif not isinstance(change, MarksChanged):
            yield change


def _answer_of(decision: Decision) -> tuple[str, tuple[str, ...]]:
    return decision.item, tuple(decision.answer.split())


def students_concerned(book: Gradebook, log: Log, changes: Iterable[Change]) -> set[str] | None:
    """None if they may reach everyone, or change what was handed in. `log` has the changes, and `book` need not."""
    students, answers = set(), set()
    for change in _direct(log, changes):
        if not isinstance(change, OfOneStudent):
            return None
        students.add(change.student)
        if isinstance(change, Decision) and not change.on_appeal:
            answers.add(_answer_of(change))
    # Any mark for an answer may change whether an earlier one is handed on to its equals.
    for label, words in answers & {_answer_of(one) for one in log.changes(Decision) if one.likeness}:
        for student, own in book.handed_in.entries.items():
            if any(tuple(entry.answer.text.split()) == words for entry in own.get(label, [])):
                students.add(student)
    return students
