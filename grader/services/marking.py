"""What a person does on the marking screen. Each step is stored at once, and only if they saw what now stands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course import awards, looks, queue, typed_in, undoing
from grader.course.cache import key_of
from grader.course.events import Change, Event
from grader.course.gradebook import Gradebook, Mark, Record
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor
from grader.services.deciding import refuse_if_void
from grader.services.kept_open import kept_open
from grader.services.marked import Marked
from grader.services.marking_route import LATER_FILE, Stop


class Outdated(GraderError):
    """The case is no longer as it was shown, and should be shown again."""


def _short(*sources: object) -> str:
    return key_of(*sources)[:16]


@dataclass(frozen=True)
class Shown:
    """One stop, as the book has it."""

    book: Gradebook
    record: Record
    item: str

    @classmethod
    def at(cls, book: Gradebook, stop: Stop) -> "Shown":
        student = book.issued.directory[stop.student]
        record = next((record for record in book.records if record.student.id == student.id), None)
        if record is None:
            raise GraderError(
                tr("{student} is no longer on the roster. Put them back on it first.", student=student.id)
            )
        return cls(book, record, stop.item and book.issued.item(stop.item).label)

    @property
    def stop(self) -> Stop:
        return Stop(self.record.student.id, self.item)

    @property
    def mark(self) -> Mark:
        return self.record.marks[self.book.issued.item(self.item).label]

    @cached_property
    def case(self) -> queue.Case:
        return queue.case_of(self.book, self.record, self.mark)

    @property
    def stops(self) -> frozenset[Stop]:
        """Of all the answers that a mark given here would reach."""
        if self.item == LATER_FILE:
            return frozenset({self.stop})
        return frozenset(Stop(record.student.id, self.item) for record, _ in self.case.marks)

    @property
    def late_files(self) -> dict[str, str]:
        return typed_in.late_files(self.book.handed_in, self.record.student.id, self.mark.entry)

    @property
    def fingerprint(self) -> str:
        """Of the work, of its mark, and of whose equal answers go with it."""
        if self.item == LATER_FILE:
            return f"{_short(self.record.files)}.{_short(self.record.unseen)}."
        mark, book = self.mark, self.book
        work = _short(mark.answer, mark.path, mark.variant, book.key(mark), mark.item.points, self.record.files)
        appeal = mark.appeal and (mark.points_in_question, mark.appeal.reply and mark.appeal.reply.event.name)
        standing = _short(mark.state, mark.voided, mark.decided and mark.decided.event.name, appeal)
        return f"{work}.{standing}.{_short([record.student.id for record, _ in self.case.marks])}"

    def _settled_meanwhile(self) -> str:
        if self.item != LATER_FILE and self.mark.appeal:
            return tr("Nothing was saved: this mark has been questioned, or looked at again, meanwhile. Read it again.")
        if self.item != LATER_FILE and self.mark.decided:
            person = self.mark.decided.event.by or tr("someone")
            return tr("Nothing was saved: {person} has marked this meanwhile. Look at it again.", person=person)
        return tr("Nothing was saved: this mark has changed meanwhile. Look at it again.")

    def refuse_unless(self, seen: str) -> None:
        """`seen` is the fingerprint that it had on the screen."""
        sentences = (
            tr("Nothing was saved: the answer or its key has changed since it was shown. Look at it again."),
            self._settled_meanwhile(),
            tr("Nothing was saved: the students who gave this same answer have changed. Look at it again."),
        )
        for now, then, sentence in zip(self.fingerprint.split("."), f"{seen}..".split("."), sentences, strict=False):
            if now != then:
                raise Outdated(sentence)


@dataclass(frozen=True)
class Given:
    """A mark, as it was typed."""

    points: str
    comments: Mapping[str, str]  # by name, each with the points that it was shown with
    note: str = ""
    alone: bool = False  # not for the equal answers
    keeps: bool = False  # a questioned mark, whatever the points and comments say


@dataclass(frozen=True)
class Sitting:
    """One person at one stop."""

    root: Path
    actor: Actor
    stop: Stop
    seen: str

    def _checked(self, book: Gradebook) -> Shown:
        shown = Shown.at(book, self.stop)
        shown.refuse_unless(self.seen)
        if shown.item != LATER_FILE:
            refuse_if_void(shown.mark)
        return shown

    def give(self, given: Given) -> Event:
        with (opened := kept_open(self.root)).locked() as book:
            return opened.store(self.actor, _decisions(self._checked(book), given))

    def _typing(self, book: Gradebook, text: str, read_from: str) -> Change:
        mark = (shown := self._checked(book)).mark
        return typed_in.typing_in(book.handed_in, shown.stop.student, mark.item.label, mark.variant, text, read_from)

    def read_back(self, text: str, read_from: str) -> Shown:
        """How that answer would be understood and marked. Nothing is stored."""
        opened = kept_open(self.root)
        typing = self._typing(opened.refresh(), text, read_from)
        return Shown.at(opened.book_after(opened.assignment.event(self.actor, [typing])), self.stop)

    def type_in(self, text: str, read_from: str) -> Event:
        with (opened := kept_open(self.root)).locked() as book:
            return opened.store(self.actor, [self._typing(book, text, read_from)])

    def take_back(self, what: str) -> Event:
        """The "mark", the typed-in "answer" or the "reply", whoever gave it."""
        others = {"answer": undoing.taking_back_a_typed_answer, "reply": undoing.taking_back_a_reply}
        taking_back = others.get(what, undoing.taking_back_a_mark)
        with (opened := kept_open(self.root)).locked() as book:
            shown = self._checked(book)
            return opened.store(self.actor, [taking_back(book.log, shown.stop.student, shown.mark)])

    def note_as_seen(self) -> Event:
        """The files that came after the student's answers."""
        with (opened := kept_open(self.root)).locked() as book:
            record = self._checked(book).record
            return opened.store(self.actor, [looks.seen(record, record.unseen)])


def _decisions(shown: Shown, given: Given) -> Sequence[Change]:
    mark, log = shown.mark, shown.book.log
    if given.keeps:
        return shown.case.decisions(queue.keeping(mark, given.note))
    for name, worth in given.comments.items():
        if awards.signed_text(awards.find_comment(log, mark.item, name).share * mark.item.points) != worth:
            raise Outdated(tr("Nothing was saved: a comment's points have changed meanwhile. Look at it again."))
    award = awards.award(log, mark.item, points=given.points, comments=given.comments, note=given.note)
    if mark.is_questioned:
        return shown.case.decisions(award)
    if mark.is_overridden:  # an override stays one, and so free of the late penalty
        return [queue.decision(shown.record, mark, award, final=True)]
    return [queue.decision(shown.record, mark, award)] if given.alone else shown.case.decisions(award)


def undo(root: Path, actor: Actor, event: str) -> None:
    with (opened := kept_open(root)).locked() as book:
        if (step := book.log.by_name.get(event)) and step.by != actor.name:
            raise GraderError(tr("Someone else took that step. You can undo only your own."))
        opened.store(actor, [undoing.undoing(book.log, event)])


@dataclass(frozen=True)
class CommentEdit:
    """With no name, it adds a comment. None leaves the text, or the points, as they stand."""

    item: str
    name: str = ""
    text: str | None = None
    points: str | None = None
    removes: bool = False

    def changes(self, book: Gradebook) -> Sequence[Change]:
        item = book.issued.item(self.item)
        if not self.name:
            return [awards.adding_comment(book.log, item, self.text or "", self.points or "0")]
        if self.removes:
            return [awards.removing_comment(book.log, item, self.name)]
        return awards.changing_comment(book.log, item, self.name, text=self.text, points=self.points)


def edit_rubric(root: Path, actor: Actor, edit: CommentEdit, *, agreed: Callable[[Marked], bool]) -> Event | None:
    """`agreed` is told whose marks would change, if anyone's would. Returns None if nothing was stored."""
    with (opened := kept_open(root)).locked() as book:
        changes = edit.changes(book)
        marked = Marked.of(opened.folder, opened.book_after(opened.assignment.event(actor, changes)))
        return opened.store(actor, changes) if changes and (not marked.changes or agreed(marked)) else None
