"""Taking back a mark, a typed-in answer or a change to a rubric. Whatever others did since stays."""

from typing import Any

from grader.course.events import Event, Transcription, Undoable, Undoing
from grader.course.gradebook import Mark
from grader.course.log import Log, Made
from grader.course.persons_marks import is_about, own_decisions
from grader.errors import GraderError
from grader.language import tr


def _places(log: Log, event: Event) -> list[int]:
    """Of its changes that can still be taken back."""
    return [
        place
        for place, change in enumerate(event.changes)
        if isinstance(change, Undoable) and (event.name, place) not in log.undone
    ]


def steps_of(log: Log, person: str) -> list[Event]:
    """What this person can take back, the latest first."""
    return [event for event in reversed(log.events) if event.by == person and _places(log, event)]


def _refuse_if_marked_since(log: Log, event: Event, typed: Transcription) -> None:
    """That mark is for the typed text, and would go with it."""
    for one in log.decisions.get((typed.student, typed.item), []):
        is_later = one.event.name != event.name and not log.was_known(one.event, event)
        if is_later and one.change.answer.split() == typed.text.split():
            raise GraderError(
                tr(
                    "{person} has since marked the answer that was typed in for {student}, item {item}. "
                    "Take back that mark first, or type in the answer again.",
                    person=one.event.by or tr("someone"),
                    student=typed.student,
                    item=typed.item,
                )
            )


def undoing(log: Log, name: str) -> Undoing:
    """Of one event. `log` is a gradebook's, which has students under their present ids."""
    event = log.by_name.get(name)
    if event is None or not (places := _places(log, event)):
        raise GraderError(tr("there is nothing to take back: that step is unknown, or was taken back already."))
    for change in (event.changes[place] for place in places):
        if isinstance(change, Transcription):
            _refuse_if_marked_since(log, event, change)
    return Undoing(event=name, places=places)


def _of_one_event(event: Event, changes: list[Made[Any]]) -> Undoing:
    return Undoing(event=event.name, places=[one.place for one in changes if one.event.name == event.name])


def taking_back_a_mark(log: Log, student: str, mark: Mark) -> Undoing:
    """The latest that anyone gave here. One that was given to equal answers together goes from them all."""
    own = own_decisions(log, student, mark.item.label, mark.entry)
    given = mark.decided or next(reversed([one for one in own if is_about(one, mark.entry)] or own), None)
    if given is None:
        raise GraderError(
            tr(
                "no person has marked item {item} for {student}, so there is nothing to take back.",
                item=mark.item.label,
                student=student,
            )
        )
    replies = log.replies.get((student, mark.item.label), [])  # the one that came with it would be untrue without it
    return _of_one_event(given.event, [*log.decisions_on_equal_answers.get(given.change.likeness, [given]), *replies])


def taking_back_a_reply(log: Log, student: str, mark: Mark) -> Undoing:
    """With any mark that came with it. The student's question then waits again."""
    if mark.appeal is None or (reply := mark.appeal.reply) is None:
        raise GraderError(tr("there is nothing to take back: that step is unknown, or was taken back already."))
    return _of_one_event(reply.event, [*log.decisions.get((student, mark.item.label), []), reply])


def taking_back_a_typed_answer(log: Log, student: str, mark: Mark) -> Undoing:
    if mark.typed_in is None:
        raise GraderError(
            tr(
                "nobody typed in item {item} for {student}, so there is nothing to take back.",
                item=mark.item.label,
                student=student,
            )
        )
    made = mark.typed_in.typing
    _refuse_if_marked_since(log, made.event, made.change)
    return Undoing(event=made.event.name, places=[made.place])
