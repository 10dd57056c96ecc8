"""From the log to the answers that count."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime

from grader.course.cache import Cache
from grader.course.dating import Calendar, Deadlines
from grader.course.events import Answer
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.new_work import HandIn, History
from grader.course.owners import Held, Owned, Owners
from grader.course.student_entries import CameIn as CameIn
from grader.course.student_entries import Entry as Entry
from grader.course.student_entries import StudentEntries, answers_dealt_with
from grader.course.students import Student
from grader.course.worksheets import Worksheets
from grader.errors import naming, some_of
from grader.language import remedy, tr

_BETWEEN = "\n——\n"


@dataclass
class HandedIn:
    entries: dict[str, dict[str, list[Entry]]] = field(default_factory=dict)  # by student and item, oldest first
    held: list[Held] = field(default_factory=list)
    on_the_files: list[str] = field(default_factory=list)  # notices, as are the next two
    on_the_last_run: list[str] = field(default_factory=list)  # until anything else happens
    on_late_answers: dict[str, str] = field(default_factory=dict)  # by student
    files: dict[str, list[str]] = field(default_factory=dict)  # by student: documents and photos, newest first
    beside: dict[str, list[str]] = field(default_factory=dict)  # those that came after answers which still count
    lateness: dict[str, dict[str, int | None]] = field(default_factory=dict)  # of each student's files
    histories: dict[str, History] = field(default_factory=dict, compare=False)  # by student

    @property
    def notices(self) -> list[str]:
        every = (*self.on_the_files, *self.on_the_last_run, *self.on_late_answers.values())
        return list(dict.fromkeys(filter(None, every)))

    def take(self, own: StudentEntries) -> None:
        student = own.student.id
        self.files[student], self.beside[student], self.lateness[student] = own.files, own.beside, own.lateness
        self.entries[student] = {label: _in_order(entries) for label, entries in own.entries.items()}
        self.on_late_answers[student] = notice_on_late_answers(self, student)

    def counted(self, student: str, item: str, variant: str = "") -> Entry | None:
        """The latest answer that is not known to be late, or failing that the latest of all."""
        entries = [entry for entry in self.entries.get(student, {}).get(item, []) if variant in ("", entry.variant)]
        if not entries:
            return None
        latest = ([entry for entry in entries if not entry.gives_way] or entries)[-1]
        # Handing in the same answer again does not make it later.
        same = [entry for entry in entries if (entry.answer, entry.variant) == (latest.answer, latest.variant)]
        return min(reversed(same), key=lambda entry: 0.5 if entry.days_late is None else entry.days_late)

    def has_a_late_rival(self, student: str, item: str) -> bool:
        """Whether the latest answer was passed over for one that came on time."""
        entries = self.entries.get(student, {}).get(item, [])
        kept = self.counted(student, item) if len(entries) > 1 else None
        return kept is not None and kept.answer.text != entries[-1].answer.text


def _rivals(first: Entry, second: Entry) -> bool:
    """Two answers differ, and nothing says which is the later."""
    kinds = {first.came_in, second.came_in}
    if CameIn.ATTACHMENT in kinds or first.answer.text.split() == second.answer.text.split():
        return False
    if first.came_in is CameIn.ONLINE:  # a file is taken in when the instructor gets to it, however old it is
        return second.time is None and not second.gives_way
    came_together = (first.run, first.time) == (second.run, second.time) and CameIn.ONLINE not in kinds
    return came_together and (CameIn.OWN_FILE in kinds or (CameIn.TABLE in kinds and first.source != second.source))


def _settled(entries: list[Entry]) -> list[Entry]:
    """In the order taken in. A download that may be damaged yields to a sound one of the same attempt."""
    sound = {(entry.time, entry.variant) for entry in entries if not entry.answer.doubt}
    kept: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: entry.run):
        if entry.answer.doubt and (entry.time, entry.variant) in sound and entry.time:
            continue
        if kept and _rivals(kept[-1], entry):
            texts = sorted({*kept[-1].answer.text.split(_BETWEEN), entry.answer.text})
            path = "; ".join(filter(None, [kept[-1].answer.path, entry.answer.path]))
            kept[-1] = replace(kept[-1], answer=Answer(text=_BETWEEN.join(texts), held="several-answers", path=path))
        else:
            kept.append(entry)
    return kept


def _in_order(entries: list[Entry]) -> list[Entry]:
    """Oldest first. One with no time follows all that was taken in before it, and keeps any time that it once had."""
    placed: list[tuple[float, Entry]] = []
    firsts: dict[str, Entry] = {}
    latest = -math.inf
    for entry in _settled(entries):
        moment = entry.time.timestamp() if entry.time else latest
        latest = max(latest, moment)
        first = firsts.setdefault(entry.answer.text, entry)
        if not entry.time and entry.days_late == 0:
            entry = replace(entry, variant=first.variant, time=first.time, days_late=first.days_late)
        placed.append((moment, entry))
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]


def _not_replaced(owned: list[Owned], deadlines: Deadlines, calendar: Calendar) -> list[Owned]:
    """A hand-in online is the student's whole work, so it replaces their earlier ones, unless it is later by days."""

    def series(one: Owned) -> tuple[str, int | None]:
        return one.student.id, deadlines.days_late(one.student.id, calendar.when(one))

    latest = {series(one): one.intake for one in owned if one.intake.receipt}
    return [one for one in owned if not one.intake.receipt or latest[series(one)] is one.intake]


def _histories(owned: list[Owned], log: Log, calendar: Calendar) -> dict[str, History]:
    students_in: dict[tuple[int, str], set[str]] = defaultdict(set)
    for one in owned:
        students_in[one.run, one.intake.identity].add(one.student.id)
    histories: dict[str, History] = defaultdict(History)
    for one in owned:
        taken_in = datetime.fromisoformat(log.events[one.run].at)
        is_alone = len(students_in[one.run, one.intake.identity]) == 1
        histories[one.student.id].add(HandIn(one.run, taken_in, one.intake, one.work, calendar.when(one), is_alone))
    return histories


def _notices_on_times(histories: dict[str, History], deadlines: Deadlines) -> list[str]:
    if deadlines.usual is None:
        return []
    every = [(student, one) for student, history in histories.items() for one in history.new]
    undated = [one.intake.name for _, one in every if one.when.is_blank]
    unreadable = {one.intake.name: one.when.unreadable for _, one in every if one.when.unreadable}
    guessed = [
        tr("{student} (one day late)", student=student)
        if deadlines.days_late(student, one.when)
        else tr("{student} (within their extension)", student=student)
        for student, one in every
        if one.when.flagged_late and not one.when.moment
    ]
    notices = [_unreadable_time(name, written[:80]) for name, written in unreadable.items()]
    guess = remedy(
        command=tr(
            "Canvas flags these as late, but not how late. Grade a file again with --submitted to replace the guess"
        ),
        page=tr(
            "Canvas flags these as late, but not how late. Drop a file in again with its time to replace the guess"
        ),
    )
    return notices + ([_no_time(some_of(undated))] if undated else []) + naming(guess, list(dict.fromkeys(guessed)))


def _unreadable_time(name: str, time: str) -> str:
    return remedy(
        command=tr(
            "{name}: cannot read the time '{time}', so that work waits. Grade the file again with --submitted, "
            "or with its times written as 2027-03-14 23:59.",
            name=name,
            time=time,
        ),
        page=tr(
            "{name}: cannot read the time '{time}', so that work waits. Drop the file in again, and say when it came.",
            name=name,
            time=time,
        ),
    )


def _no_time(names: str) -> str:
    return remedy(
        command=tr(
            "{names}: work with no time counts as on time. If it was late, grade it again with --submitted.",
            names=names,
        ),
        page=tr(
            "{names}: work with no time counts as on time. If it was late, drop it in again with its time.", names=names
        ),
    )


def notice_on_late_answers(found: HandedIn, student: str) -> str:
    if not (passed_over := [label for label in found.entries[student] if found.has_a_late_rival(student, label)]):
        return ""
    return tr(
        "{student}: late answers to {items} differ from those that came on time, "
        "which still count. To accept them, give an extension.",
        student=student,
        items=", ".join(passed_over),
    )


def handed_in(issued: Issued, log: Log, deadlines: Deadlines, cache: Cache) -> HandedIn:
    worksheets = Worksheets(log)
    owners, calendar = Owners(issued, log, worksheets), Calendar(deadlines.usual, worksheets, cache)
    histories = _histories(_not_replaced(owners.owned, deadlines, calendar), log, calendar)
    found = HandedIn(held=list(owners.held.values()), histories=dict(histories))
    notices, dealt_with = owners.notices + deadlines.notices + calendar.notices, answers_dealt_with(log)
    for student, history in histories.items():
        own = StudentEntries(issued, issued.directory[student], history, deadlines, dealt_with[student])
        found.take(own)
        found.on_the_last_run += own.notices_on(len(log.events) - 1)
    newer = [known.id for one in worksheets.with_newer_work if (known := issued.directory.find(*one.claims))]
    notices += naming(tr("The worksheet shows a change after these students' files; download them again"), newer)
    found.on_the_files = notices + _notices_on_times(histories, deadlines)
    return found


def read_again(work: HandedIn, issued: Issued, log: Log, deadlines: Deadlines, students: list[Student]) -> HandedIn:
    """For when nothing new was taken in: people's marks can still change which of these students' files count."""
    found = replace(work, entries=dict(work.entries), files=dict(work.files), beside=dict(work.beside))
    found.lateness, found.on_late_answers, found.on_the_last_run = dict(work.lateness), dict(work.on_late_answers), []
    dealt_with = answers_dealt_with(log)
    for student in (student for student in students if student.id in work.histories):
        found.take(StudentEntries(issued, student, work.histories[student.id], deadlines, dealt_with[student.id]))
    return found
