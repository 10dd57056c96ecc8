"""From the log to the answers that count: when each came, and which is latest."""

import math
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from grader.course.issued import Issued
from grader.course.log import Answer, Log
from grader.course.owners import Owners
from grader.course.settings import Settings
from grader.course.students import Student
from grader.course.times import read_times
from grader.errors import at

_BETWEEN = "\n——\n"


@dataclass(frozen=True)
class Entry:
    answer: Answer
    variant: str
    source: str
    time: datetime | None
    days_late: int
    run: int
    own_file: bool


@dataclass
class HandedIn:
    entries: dict[str, dict[str, list[Entry]]] = field(default_factory=dict)  # by student and item, oldest first
    notices: list[str] = field(default_factory=list)

    def counted(self, student: str, item: str, variant: str = "") -> Entry | None:
        """The latest answer that came on time, or failing that the latest of all."""
        entries = [entry for entry in self.entries.get(student, {}).get(item, []) if variant in ("", entry.variant)]
        on_time = [entry for entry in entries if not entry.days_late]
        if on_time or not entries:
            return on_time[-1] if on_time else None
        # Handing in the same answer again does not make it later.
        return next(entry for entry in entries if entry.answer.text == entries[-1].answer.text)


def _rivals(first: Entry, second: Entry) -> bool:
    """Two of a student's files came together, and nothing says which is the later."""
    together = first.own_file and second.own_file and (first.run, first.time) == (second.run, second.time)
    return together and first.answer.text != second.answer.text


def _in_order(entries: list[Entry]) -> list[Entry]:
    """Oldest first. A download that may be damaged yields to a sound one of the same attempt."""
    sound = {(entry.time, entry.variant) for entry in entries if not entry.answer.doubt}
    kept: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: entry.run):
        last = kept[-1] if kept else None
        if last and _rivals(last, entry):
            texts = sorted({*last.answer.text.split(_BETWEEN), entry.answer.text})
            path = "; ".join(filter(None, [last.answer.path, entry.answer.path]))
            kept[-1] = replace(last, answer=Answer(text=_BETWEEN.join(texts), held="several-answers", path=path))
        elif entry.answer.doubt and (entry.time, entry.variant) in sound:
            continue
        # The same answer again with no time, as in a table that has grown, keeps its time and its variant.
        elif not (last and last.answer.text == entry.answer.text and not entry.time and not entry.days_late):
            kept.append(entry)
    by_time = all(entry.time for entry in kept)
    return sorted(kept, key=lambda e: (0 if by_time else e.run, e.time.timestamp() if e.time else 0, e.run))


def _attach(issued: Issued, student: Student, files: list[Entry], own: dict[str, list[Entry]]) -> None:
    """The files of one run stand together for each item that has no typed answer in that run."""
    answer = Answer(
        text="; ".join(sorted({entry.answer.text for entry in files})),
        held=files[0].answer.held,
        path="; ".join(dict.fromkeys(entry.answer.path for entry in files)),
    )
    for label, item in issued.items.items():
        if not any(typed.run == files[0].run and not typed.answer.held for typed in own.get(label, [])):
            entry = replace(files[-1], answer=answer, variant=student.variants[item.question])
            own.setdefault(label, []).append(entry)


def _days_late(time: datetime | None, due: datetime | None, *, flagged: bool) -> int:
    if time and due:
        return max(math.ceil((time - due) / timedelta(days=1)), 0)
    return int(flagged and due is not None)


def handed_in(issued: Issued, settings: Settings, log: Log) -> HandedIn:
    found = HandedIn()
    owners = Owners(issued, log, found.notices)
    with at("assignment.yaml: extensions"):
        extended = {issued.directory[student].id: moment for student, moment in settings.extended.items()}
    undated: dict[str, None] = {}
    attachments: dict[tuple[str, int], list[Entry]] = {}
    for run, intake in log.intakes:
        times = read_times([intake.submitted or owners.time(run, work) for work in intake.works], settings.deadline)
        for place, (work, time) in enumerate(zip(intake.works, times, strict=True)):
            student = owners.student(intake, place)
            if student is None:
                continue
            if not student.enrolled and run == len(log.events) - 1:
                found.notices.append(f"{student.id} is no longer on the roster. Their work is kept, and not marked.")
            due = extended.get(student.id, settings.deadline)
            if due and not time and work.late is None:
                undated[intake.name] = None
            days = _days_late(time, due, flagged=bool(work.late) and student.id not in extended)
            own = found.entries.setdefault(student.id, {})
            for label, answer in work.answers.items():
                variant = answer.variant or student.variants[issued.items[label].question]
                own.setdefault(label, []).append(Entry(answer, variant, intake.name, time, days, run, work.own_file))
            if work.attachment:
                entry = Entry(work.attachment, "", intake.name, time, days, run, False)
                attachments.setdefault((student.id, run), []).append(entry)
    for (student_id, run), files in attachments.items():
        _attach(issued, issued.directory[student_id], files, found.entries[student_id])
        if (
            run == len(log.events) - 1
            and files[0].answer.held == "attachment"
            and any(
                entry.run == run and not entry.answer.held
                for entries in found.entries[student_id].values()
                for entry in entries
            )
        ):
            found.notices.append(f"{student_id}: typed answers count, but there is a file too: {files[0].answer.path}")
    if undated:
        names = ", ".join([*undated][:3]) + (f" and {len(undated) - 3} more" if len(undated) > 3 else "")
        found.notices.append(
            f"{names}: work with no time counts as on time. If it was late, grade it again with --submitted."
        )
    for student_id, own in found.entries.items():
        own |= {label: _in_order(entries) for label, entries in own.items()}
        passed_over = [
            label
            for label, entries in own.items()
            if (kept := found.counted(student_id, label)) and kept.answer.text != entries[-1].answer.text
        ]
        if passed_over:
            found.notices.append(
                f"{student_id}: late answers to {', '.join(passed_over)} differ from those that came on time, "
                "which still count. To accept them, give an extension."
            )
    found.notices = list(dict.fromkeys(found.notices))
    return found
