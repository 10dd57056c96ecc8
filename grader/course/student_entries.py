"""One student's answers and files, item by item, as they were handed in."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from itertools import groupby

from grader.course import copies
from grader.course.dating import Deadlines
from grader.course.events import Answer, Decision, Transcription
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.new_work import HandIn, History
from grader.course.students import Student
from grader.language import tr
from grader.reading.answer import is_blank


class CameIn(Enum):
    OWN_FILE = auto()
    TABLE = auto()
    NAMED_TABLE = auto()  # on the command line, whose order then says which is the later
    ATTACHMENT = auto()
    ONLINE = auto()


@dataclass(frozen=True)
class Entry:
    answer: Answer
    variant: str
    source: str
    time: datetime | None
    days_late: int | None  # None if its time could not be read
    run: int
    came_in: CameIn

    @property
    def gives_way(self) -> bool:
        """To an answer that came on time."""
        return bool(self.days_late)


def answers_dealt_with(log: Log) -> dict[str, set[tuple[str, str]]]:
    """By student: the item and the text of each answer that a person has marked or typed in. Paper has no text.

    Taking a mark back does not change which file counts, so that the next mark is for what the person sees.
    """
    found: dict[str, set[tuple[str, str]]] = defaultdict(set)
    decisions = [one for one in log.changes(Decision) if one.answer]
    for decision in (*decisions, *(made.change for made in log.standing(Decision))):
        found[decision.student].add((decision.item, decision.answer))
    typings = [one for one in log.changes(Transcription) if one.stands_for]
    for typed in (*typings, *(made.change for made in log.standing(Transcription))):
        found[typed.student].add((typed.item, typed.stands_for))
    return found


def bytes_of(path: str) -> str:
    """The same for the same bytes under any name, since a kept file's folder is named for them."""
    return path.rpartition("/")[0]


class StudentEntries:
    def __init__(
        self, issued: Issued, student: Student, history: History, deadlines: Deadlines, dealt_with: set[tuple[str, str]]
    ) -> None:
        self.issued, self.student, self.history, self.deadlines = issued, student, history, deadlines
        self.entries: dict[str, list[Entry]] = defaultdict(list)
        self.beside: list[str] = []  # the files that came after typed answers or marks, and did not replace them
        self._dealt_with = dealt_with
        self._attached: list[Answer] = []  # in earlier runs
        for _, run in groupby(history.new, lambda one: one.run):
            together = list(run)
            for hand_in in together:
                self._take_answers(hand_in, together)
            if with_files := [one for one in together if one.work.attachment]:
                self._attach(with_files[-1], together)

    @property
    def files(self) -> list[str]:
        """Every document and photo, newest first."""
        runs = groupby(self.history.new, lambda one: one.run)
        works = [one.work for together in reversed([list(run) for _, run in runs]) for one in together]
        paths = (path for work in works for path in work.paths)
        return list({bytes_of(path): path for path in paths}.values())

    def _days_late(self, hand_in: HandIn) -> int | None:
        return self.deadlines.days_late(self.student.id, hand_in.not_before if hand_in.when.is_blank else hand_in.when)

    @property
    def lateness(self) -> dict[str, int | None]:
        """Of each file in days, by its `bytes_of`, as it first came."""
        return {bytes_of(path): self._days_late(one) for one in reversed(self.history.new) for path in one.work.paths}

    def _add(self, label: str, answer: Answer, hand_in: HandIn, came_in: CameIn) -> None:
        variant = answer.variant or self.student.variants[self.issued.items[label].question]
        days = self._days_late(hand_in)
        self.entries[label].append(
            Entry(answer, variant, hand_in.intake.name, hand_in.when.moment, days, hand_in.run, came_in)
        )

    def _standing(self, label: str, hand_in: HandIn) -> bool:
        """Whether the item had a typed answer or a person's mark before this came."""
        moment = hand_in.when.moment
        before = [one for one in self.entries.get(label, []) if one.run < hand_in.run]
        if not before:
            return (label, "") in self._dealt_with
        last = before[-1]
        is_typed = not (last.answer.held or is_blank(last.answer.text))
        came_first = not (moment and last.time and moment < last.time)
        return (label, last.answer.text) in self._dealt_with or (is_typed and came_first)

    def _adds_nothing(self, label: str, answer: Answer, hand_in: HandIn) -> bool:
        """A document that a person has had already, or that only repeats the last answer, reopens nothing."""
        if not hand_in.work.path or not self._standing(label, hand_in):
            return False
        if any(bytes_of(file.path) == bytes_of(hand_in.work.path) for file in self._attached):
            return True
        last = self.entries.get(label, [])[-1:]
        is_a_repeat = any(one.run < hand_in.run and copies.say_the_same(one.answer, answer) for one in last)
        return is_a_repeat and (bool(answer.doubt) or (label, last[0].answer.text) in self._dealt_with)

    def _take_answers(self, hand_in: HandIn, together: list[HandIn]) -> None:
        table = CameIn.NAMED_TABLE if hand_in.intake.was_named else CameIn.TABLE
        came_in = CameIn.ONLINE if hand_in.intake.receipt else CameIn.OWN_FILE if hand_in.work.file else table
        for label in hand_in.new_answers:
            answer = copies.surest(hand_in, label, together)
            if answer and not self._adds_nothing(label, answer, hand_in):
                self._add(label, answer, hand_in, came_in)

    def _files_of(self, run: int) -> list[Answer]:
        return [one.work.attachment for one in self.history.seen if one.run == run and one.work.attachment]

    def _typed_in(self, run: int) -> set[str]:
        works = (one.work for one in self.history.seen if one.run == run)
        return {label for work in works for label, answer in work.answers.items() if not answer.held}

    def _attach(self, last: HandIn, together: list[HandIn]) -> None:
        """The files of one run stand together for each item that has no typed answer and no person's mark."""
        files, typed = self._files_of(last.run), self._typed_in(last.run)
        answer = Answer(
            text="; ".join(sorted({file.text for file in files})),
            held=files[0].held,
            path="; ".join(dict.fromkeys(file.path for file in (*files, *self._attached))),  # its other pages, perhaps
        )
        new = [one.work.attachment for one in together if one.work.attachment]
        had = {bytes_of(file.path) for file in self._attached}
        for label in self.issued.items:
            was_marked_by_it = (label, answer.text) in self._dealt_with
            is_typed_with_it = any(label in one.new_answers for one in together) and label in typed
            if not (was_marked_by_it or is_typed_with_it) and self._standing(label, last):
                self.beside += [file.path for file in new if bytes_of(file.path) not in had]
            elif label not in typed:
                self._add(label, answer, last, CameIn.ATTACHMENT)
        self.beside = list(dict.fromkeys(self.beside))
        self._attached += new

    def notices_on(self, run: int) -> list[str]:
        """Of what came in this run."""
        who, notices = self.student.id, []
        own = [one.work for one in self.history.seen if one.run == run]
        if not self.student.enrolled and own:
            notices.append(tr("{student} is no longer on the roster. Their work is kept, and not marked.", student=who))
        files = [work.attachment.path for work in own if work.attachment and not work.answers]
        if files and self._typed_in(run) and files[0] not in self.beside:
            notices.append(
                tr("{student}: typed answers count, but there is a file too: {path}", student=who, path=files[0])
            )
        for repeat in (one for one in self.history.outdated if one.run == run):
            notices.append(
                tr(
                    "{student}: {name} repeats earlier answers, so the later ones still count.",
                    student=who,
                    name=repeat.intake.name,
                )
            )
        return notices
