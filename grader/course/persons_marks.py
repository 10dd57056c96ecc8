"""Which of the marks that people gave counts for an answer."""

from dataclasses import dataclass
from fractions import Fraction

from grader.course.equal_answers import likeness
from grader.course.handed_in import Entry, HandedIn
from grader.course.issued import Issued, Item
from grader.course.log import Decided, Log
from grader.course.students import Student
from grader.course.typed_in import TypedEntry


@dataclass(frozen=True)
class Ruling:
    """With neither, the marker's verdict stands."""

    decided: Decided | None = None
    doubt: str = ""  # the reason why a person must look again


def own_decisions(log: Log, student: str, item: str, entry: Entry | None) -> list[Decided]:
    """Oldest first. Someone who types in an answer asks for it to be marked afresh, whatever mark they saw on it."""
    given = log.decisions.get((student, item), [])
    if isinstance(entry, TypedEntry):
        typed = entry.typing.event
        return [one for one in given if one.event.name == typed.name or not log.was_known(one.event, typed)]
    return given


def is_about(decided: Decided, entry: Entry | None) -> bool:
    words = entry.answer.text.split() if entry else []
    return decided.change.answer.split() == words and (entry is None or entry.variant == decided.change.variant)


def _share(decided: Decided) -> Fraction:
    return decided.decision.share


def _by(decided: Decided) -> Ruling:
    is_disputed = any(comment.is_disputed for comment in decided.comments)
    return Ruling(doubt="comment-differs") if is_disputed else Ruling(decided)


def _still_stands(log: Log, decided: Decided) -> bool:
    """Whether its student has been given nothing else for that answer since, unless on their own appeal."""
    given = decided.change
    own = [one for one in log.decisions[given.student, given.item] if not one.change.on_appeal]
    return _share(next(one for one in reversed(own) if one.change.answer == given.answer)) == _share(decided)


def _handed_on(log: Log, shared: list[Decided]) -> Ruling:
    """Nobody looks at this, so not a mark in dispute, one since corrected, or one whose note may be about a person."""
    given = log.last_word(shared, _share)
    if len(given) != 1 or given[0].change.note.strip():
        return Ruling()
    together = (one for one in shared if one.event is given[0].event)
    return _by(given[0]) if any(_still_stands(log, one) for one in together) else Ruling()


def ruling_on(issued: Issued, log: Log, work: HandedIn, student: str, item: Item, entry: Entry | None) -> Ruling:
    """A mark for this student's very answer, or failing that the one that was given to an equal answer."""
    own = own_decisions(log, student, item.label, entry)
    if given := log.last_word([one for one in own if is_about(one, entry)], _share):
        return _by(given[0]) if len(given) == 1 else Ruling(doubt="marks-differ")
    if entry is None:
        return Ruling()
    if own or entry.days_late is None:
        return Ruling(doubt="answer-changed" if own else "unknown-time")
    if log.decisions_on_equal_answers:
        return _handed_on(log, log.decisions_on_equal_answers.get(likeness(issued, work, student, item, entry), []))
    return Ruling()


def settled_shares(
    issued: Issued, log: Log, work: HandedIn, student: Student, items: list[Item], variant: str
) -> dict[int, Fraction]:
    """The marks that people gave to the parts of one problem, by place."""
    rulings = {
        item.place: ruling_on(issued, log, work, student.id, item, work.counted(student.id, item.label, variant))
        for item in items
    }
    return {place: _share(ruling.decided) for place, ruling in rulings.items() if ruling.decided}
