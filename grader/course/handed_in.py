"""From the log to the answers that count: whose each piece of work is, when it came, and which is latest."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from grader.course.issued import Issued
from grader.course.log import Answer, Intake, Log, Participant, Work
from grader.course.roster import Student
from grader.course.settings import Settings
from grader.course.times import read_time
from grader.errors import GraderError


@dataclass(frozen=True)
class Entry:
    answer: Answer
    variant: str
    source: str
    time: datetime | None
    days_late: int
    run: int


@dataclass
class HandedIn:
    entries: dict[str, dict[str, list[Entry]]] = field(
        default_factory=dict
    )  # by student and item, oldest first
    notices: list[str] = field(default_factory=list)

    def counted(self, student: str, item: str, variant: str = "") -> Entry | None:
        """The latest answer that came on time, or failing that the latest of all."""
        entries = [
            entry for entry in self.entries.get(student, {}).get(item, []) if variant in ("", entry.variant)
        ]
        on_time = [entry for entry in entries if not entry.days_late]
        if on_time or not entries:
            return on_time[-1] if on_time else None
        return next(
            entry for entry in entries if entry.answer.text == entries[-1].answer.text
        )  # since it first came


def _participant(log: Log, run: int, account: str) -> Participant | None:
    """From the worksheet that came with the work, or the first after it, or the last before."""
    sheets = [
        (other < run, abs(other - run), intake.participants[account])
        for other, intake in log.intakes
        if account in intake.participants
    ]
    return min(sheets, key=lambda sheet: sheet[:2])[2] if sheets else None


class _Owners:
    def __init__(self, issued: Issued, log: Log, notices: list[str]) -> None:
        self.directory, self.notices = issued.directory, notices
        self.sheets = Log(
            [
                event.model_copy(update={"intakes": [i for i in event.intakes if i.participants]})
                for event in log.events
            ]
        )
        self.claimed: dict[str, set[str]] = defaultdict(set)  # account -> the students that its files name
        for work in (work for _, intake in log.intakes for work in intake.works if work.account):
            if student := self.directory.find(*work.claims):
                self.claimed[work.account].add(student.id)
        self.claimants = Counter(student for named in self.claimed.values() for student in named)

    def of(self, run: int, intake: Intake, work: Work) -> tuple[Student | None, str]:
        """The student, and the time that the LMS records."""
        where = f"{intake.name}, {work.place}" if work.place else intake.name
        named = self.directory.find(*work.claims)
        if not work.account:
            if named is None:
                who = f"'{work.claims[0]}' is" if work.claims else "no id is given that is"
                self.notices.append(
                    f"{where}: {who} not on the roster. The work is kept, and counts once the id is there."
                )
            return named, work.time
        participant = _participant(self.sheets, run, work.account)
        recorded = (
            self.directory.find(*participant.claims) if participant else self.directory.find(work.account)
        )
        if recorded and named and named is not recorded:
            self.notices.append(
                f"{where}: the file names {named.id}, but {recorded.id} handed it in. It counts for {recorded.id}."
            )
        if recorded or participant:
            if not recorded and participant:
                self.notices.append(
                    f"{where}: '{participant.claims[0]}' is not on the roster. The work is kept; add that email to the roster."
                )
            return recorded, work.time or (participant.time if participant else "")
        remedy = (
            "Give `grader grade` the grading worksheet too"
            if work.account.startswith("moodle")
            else "Use the Canvas gradebook as the roster"
        )
        claimed = self.claimed[work.account]
        if len(claimed) == 1 and self.claimants[next(iter(claimed))] == 1:
            self.notices.append(
                f"{intake.name}: students were matched by what their files say, unchecked. {remedy}."
            )
            return self.directory[next(iter(claimed))], work.time
        self.notices.append(f"{where}: cannot tell whose this is, so it is kept but not marked. {remedy}.")
        return None, ""


def _deadlines(issued: Issued, settings: Settings) -> dict[str, datetime]:
    try:
        return {issued.directory[student].id: moment for student, moment in settings.extended.items()}
    except GraderError as error:
        raise GraderError(f"assignment.yaml: extensions: {error}") from None


def handed_in(issued: Issued, settings: Settings, log: Log) -> HandedIn:
    found = HandedIn()
    owners, extended = _Owners(issued, log, found.notices), _deadlines(issued, settings)
    attachments = []
    for run, intake in log.intakes:
        for work in intake.works:
            student, written = owners.of(run, intake, work)
            if student is None:
                continue
            due = extended.get(student.id, settings.deadline)
            time = read_time(intake.submitted or written, settings.deadline)
            if due and not time and not work.late:
                found.notices.append(
                    f"{intake.name}: some work has no time that can be read, so it counts as on time. If it was late, grade it again with --submitted."
                )
            days = (
                max(math.ceil((time - due) / timedelta(days=1)), 0)
                if due and time
                else int(bool(due and work.late and student.id not in extended))
            )
            own = found.entries.setdefault(student.id, {})
            for label, answer in work.answers.items():
                variant = answer.variant or student.variants[issued.items[label].question]
                own.setdefault(label, []).append(Entry(answer, variant, intake.name, time, days, run))
            if work.attachment:
                attachments.append((student, Entry(work.attachment, "", intake.name, time, days, run)))
    for student, entry in attachments:
        own = found.entries[student.id]
        for label, item in issued.items.items():
            if not any(typed.run == entry.run and not typed.answer.held for typed in own.get(label, [])):
                own.setdefault(label, []).append(
                    Entry(**{**vars(entry), "variant": student.variants[item.question]})
                )
    for student_id, own in found.entries.items():
        for entries in own.values():
            all_timed = all(entry.time for entry in entries)
            entries.sort(
                key=lambda entry: (
                    0 if all_timed else entry.run,
                    entry.time.timestamp() if entry.time else 0,
                    entry.run,
                )
            )
        passed_over = [
            label
            for label, entries in own.items()
            if (kept := found.counted(student_id, label)) and kept.answer.text != entries[-1].answer.text
        ]
        if passed_over:
            found.notices.append(
                f"{student_id}: late answers to {', '.join(passed_over)} differ from those that came on time, which still count. "
                "To accept them, give an extension."
            )
    found.notices = list(dict.fromkeys(found.notices))
    return found
