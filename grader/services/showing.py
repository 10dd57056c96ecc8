"""One student's marks, and how each came to be."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.course.awards import signed_text
from grader.course.events import (
    Appeal,
    Change,
    CommentAdded,
    CommentChanged,
    Decision,
    Event,
    Look,
    MarksChanged,
    Reply,
    Transcription,
    Undoing,
)
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.handed_in import Entry
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.students import Directory, Student
from grader.course.typed_in import as_handed_in
from grader.errors import GraderError
from grader.language import tr, tr_n
from grader.services.assignment import Assignment


def _gave(log: Log, person: str, given: Decision) -> str:
    comments = [f"[{log.comments[name].text}]" for name in given.comments if name in log.comments]
    said = tr("{person} gave {points}.", person=person, points=points_text(given.points))
    return " ".join([said, *comments, given.note]).strip()


def _changed(issued: Issued, log: Log, person: str, change: CommentChanged) -> str:
    if (comment := log.comments.get(change.name)) is None:
        return ""
    said = []
    if change.text is not None:
        said.append(tr("{person} reworded a comment: [{text}]", person=person, text=change.text))
    if change.share is not None:
        points = signed_text(change.share * issued.items[comment.item].points)
        said.append(tr("{person} set a comment to {points}: [{text}]", person=person, points=points, text=comment.text))
    if change.is_removed:
        said.append(tr("{person} removed a comment from the list: [{text}]", person=person, text=comment.text))
    return " ".join(said)


def _replied(person: str, reply: Reply) -> str:
    kept = tr("{person} read the question, and kept the mark.", person=person)
    said = kept if reply.keeps_the_mark else tr("{person} replied to the question.", person=person)
    return f"{said} {reply.text}".strip()


def in_words(issued: Issued, log: Log, event: Event, change: Change) -> str:
    """What a person did to a mark or a rubric; empty for any other change."""
    person = event.by or tr("someone")
    if isinstance(change, Decision):
        return _gave(log, person, change)
    if isinstance(change, Appeal):
        return tr("The student questioned the mark: {words}", words=change.words)
    if isinstance(change, Reply):
        return _replied(person, change)
    if isinstance(change, Transcription) and change.text:
        return tr("{person} read the work and typed in: {answer}", person=person, answer=change.text)
    if isinstance(change, Transcription):
        return tr("{person} read the work and found nothing written.", person=person)
    if isinstance(change, Look):
        return tr("{person} looked at the later file of {student}.", person=person, student=change.student)
    if isinstance(change, CommentAdded):
        return tr("{person} added a comment: [{text}]", person=person, text=change.text)
    return _changed(issued, log, person, change) if isinstance(change, CommentChanged) else ""


def step_in_words(issued: Issued, log: Log, undoing: Undoing) -> Iterator[str]:
    """A line for each thing that this takes back."""
    event = log.by_name[undoing.event]
    for change in (event.changes[place] for place in undoing.places):
        whose = f"{change.student}, {change.item}: " if isinstance(change, Decision | Transcription | Reply) else ""
        yield whose + in_words(issued, log, event, change)


def _arrival(entry: Entry, mark: Mark) -> str:
    facts = [tr("from {file}", file=entry.source)]
    if entry.time:
        facts.append(tr("handed in {time}", time=entry.time.strftime("%Y-%m-%d %H:%M")))
    if entry.days_late:
        facts.append(tr_n("{count} day late", "{count} days late", entry.days_late))
    answer = tr("the answer above") if entry is mark.entry else entry.answer.text
    return f"{', '.join(facts)}: {answer}"


def _result(state: str) -> str:
    return (
        tr("mark: review") if state == "review" else tr("mark: {points}", points=state) if state else tr("mark: none")
    )


@dataclass(frozen=True)
class Shown:
    book: Gradebook
    record: Record

    def _concerns(self, change: Change, item: str, comments: set[str]) -> bool:
        if isinstance(change, CommentChanged):
            return change.name in comments
        if isinstance(change, Decision | Transcription | Appeal | Reply):
            return (change.student, change.item) == (self.record.student.id, item)
        return False

    def _taken_back(self, event: Event, undoing: Undoing, item: str, comments: set[str]) -> Iterator[str]:
        issued, log = self.book.issued, self.book.log
        if earlier := log.by_name.get(undoing.event):
            for change in (earlier.changes[place] for place in undoing.places):
                if self._concerns(change, item, comments):
                    step = in_words(issued, log, earlier, change)
                    yield tr("{person} took this back: {step}", person=event.by or tr("someone"), step=step)

    def _happenings(self, event: Event, mark: Mark, comments: set[str]) -> Iterator[str]:
        """`comments` gathers those that this mark has had so far."""
        issued, log, item = self.book.issued, self.book.log, mark.item.label
        for change in event.changes:
            is_own = self._concerns(change, item, comments)
            if is_own or (mark.decided and change is mark.decided.change):
                comments.update(change.comments if isinstance(change, Decision) else ())
                said = in_words(issued, log, event, change)
                yield said if is_own else tr("For an equal answer: {step}", step=said)
            elif isinstance(change, Undoing):
                yield from self._taken_back(event, change, item, comments)
            elif isinstance(change, MarksChanged) and item in change.marks.get(self.record.student.id, {}):
                yield _result(change.marks[self.record.student.id][item])

    def history(self, item: str) -> Iterator[tuple[Event, str]]:
        """Each answer, person's step and resulting mark, oldest first, in the reader's language."""
        mark, comments = self.record.marks[item], set[str]()
        entries = as_handed_in(self.book.handed_in.entries.get(self.record.student.id, {}).get(item, []))
        for run, event in enumerate(self.book.log.events):
            yield from ((event, _arrival(entry, mark)) for entry in entries if entry.run == run)
            yield from ((event, said) for said in self._happenings(event, mark, comments))


def _looked_up(directory: Directory, text: str) -> Student:
    """Showing changes nothing, so a name will do too."""
    namesakes = [] if directory.find(text) else directory.namesakes(text)
    if len(namesakes) > 1:
        ids = ", ".join(student.id for student in namesakes)
        raise GraderError(tr("several students have that name. Give one of their ids: {ids}", ids=ids))
    return namesakes[0] if namesakes else directory[text]


def show(root: Path, student: str) -> Shown:
    assignment = Assignment.load(root)
    book = assignment.book(students=[_looked_up(assignment.issued.directory, student)])
    return Shown(book, book.records[0])
