"""Who would be mailed what, and why the others would not. Nothing here writes or sends."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from grader import files
from grader.course import mail_log, printed
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.mail_log import Fate, Kind, Sending
from grader.course.mail_settings import is_one_address
from grader.course.students import Directory, Student
from grader.errors import GraderError
from grader.language import tr
from grader.render import mail
from grader.services.publishing import FORMATS

MAX_NOTE_LENGTH = 5000


class Status(StrEnum):
    NEW = "to send"
    REFUSED = "refused"  # last time; it is tried again
    SENT = "sent"
    CHANGED = "changed"  # since it was sent
    UNKNOWN = "unknown"
    NO_EMAIL = "no email"
    BAD_EMAIL = "bad email"
    IN_REVIEW = "in review"
    NOT_MARKED = "not marked"  # no work is in, and it may still come
    STILL_OPEN = "still open"  # they can hand in online, and feedback would be a hint
    DRAFT = "draft"  # online, and neither accepted nor declined
    NO_SHEET = "no sheet"
    REVOKED = "revoked"
    NO_LINK = "no link"


@dataclass(frozen=True)
class Asked:
    kind: Kind
    update: bool = False  # also to those whose sheet, feedback or link has changed
    resend: Sequence[str] = ()  # to these students alone, whatever they were sent before
    note: str = ""  # the instructor's own words, for every message


@dataclass(frozen=True)
class Letter:
    student: Student
    status: Status
    goes: bool
    message: mail.Message
    sending: Sending  # as it would be recorded
    earlier: list[Sending]
    says_no_work: bool = False  # feedback that tells them that nothing was received
    is_outdated: bool = False  # a sheet that was written before the deadline, the points or the title changed
    in_full: mail.Message | None = field(default=None, repr=False)  # with the link that `message` leaves out

    @property
    def last(self) -> Sending | None:
        """The attempt that its status comes from."""
        return _last_taken(self.earlier) or next(reversed(self.earlier), None)


@dataclass(frozen=True)
class Outbox:
    letters: list[Letter]
    language: str
    notices: Sequence[str] = ()  # such as those from bringing results/ up to date

    @property
    def going(self) -> list[Letter]:
        """Those that the server once put off go last, so that one of them cannot hold up the rest for ever."""
        return sorted((letter for letter in self.letters if letter.goes), key=lambda letter: len(letter.earlier))

    @property
    def sample(self) -> Letter:
        return (self.going or self.letters)[0]

    @property
    def digest(self) -> str:
        """Of all that would go, so that what was agreed to can be known again."""
        return digest_of([[one.sending.model_dump(), one.message.subject, one.message.body] for one in self.going])

    def having(self, *statuses: Status) -> list[Letter]:
        return [letter for letter in self.letters if letter.status in statuses]


def digest_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:24]


def _last_taken(earlier: list[Sending]) -> Sending | None:
    """The last that the server took, or may have taken."""
    return next((one for one in reversed(earlier) if one.fate in (Fate.SENT, Fate.BEGUN)), None)


def _status(sending: Sending, earlier: list[Sending], obstacle: Status | None) -> Status:
    taken = _last_taken(earlier)
    if taken and taken.fate is Fate.BEGUN:
        return Status.UNKNOWN
    if obstacle:
        return obstacle
    if taken is None:
        is_refused = earlier and earlier[-1].fate is Fate.REFUSED and earlier[-1].address == sending.address
        return Status.REFUSED if is_refused else Status.NEW
    # An upgrade can change a sheet's files and nothing else, and sheets with no record of their wording go by today's.
    says_more = taken.content != sending.content and (not sending.files or taken.files != sending.files)
    return Status.CHANGED if says_more or taken.address.casefold() != sending.address.casefold() else Status.SENT


def contents_of(folder: Folder, path: Path) -> bytes:
    """A link could lead to the key, or to a classmate's file."""
    if path.resolve() != folder.root.resolve() / path.relative_to(folder.root):
        raise GraderError(tr("{path}: this is a link to another file, so nothing is sent. Delete the link.", path=path))
    return files.read_bytes(path)


def _a_persons_words(mark: Mark) -> list[str]:
    given = [mark.decided.decision.note, *(comment.text for comment in mark.decided.comments)] if mark.decided else []
    return list(filter(None, [*given, mark.appeal.reply_text if mark.appeal else ""]))


def _what_feedback_says(record: Record) -> str:
    """Marks and a person's words, and nothing of the product's own wording."""
    marks = [
        [label, mark.answer, points_text(mark.points), points_text(mark.out_of), _a_persons_words(mark)]
        for label, mark in record.marks.items()
    ]
    return digest_of([marks, record.excused, record.sees_solutions])


class Sorter:
    """Decides whether a message goes, from what was asked and what went before."""

    def __init__(self, asked: Asked, history: dict[str, list[Sending]], students: Directory) -> None:
        if len(asked.note) > MAX_NOTE_LENGTH:
            raise GraderError(tr("Your own words may have {count} characters. Shorten them.", count=MAX_NOTE_LENGTH))
        self._asked, self._history = asked, history
        self._again = {students[key].id for key in asked.resend}

    def is_an_update(self, sending: Sending) -> bool:
        earlier = [one for one in self._history.get(sending.student, []) if one.fate is Fate.SENT]
        return _status(sending, earlier, None) is Status.CHANGED and earlier[-1].address == sending.address

    def sending(self, about: str, student: Student, content: str, of_files: str = "") -> Sending:
        return Sending(
            attempt=1 + max((one.attempt for one in self._history.get(student.id, [])), default=0),
            assignment=about,
            kind=self._asked.kind,
            student=student.id,
            address=student.email,
            content=content,
            files=of_files,
        )

    def letter(self, student: Student, sending: Sending, message: mail.Message, obstacle: Status | None) -> Letter:
        if not is_one_address(student.email):
            obstacle = Status.BAD_EMAIL if student.email else Status.NO_EMAIL
        earlier = self._history.get(student.id, [])
        status = _status(sending, earlier, obstacle)
        if self._again:
            goes = student.id in self._again and not obstacle
        else:
            goes = status in (Status.NEW, Status.REFUSED) or (status is Status.CHANGED and self._asked.update)
        return Letter(student, status, goes, message, sending, earlier)


class _OfAnAssignment(Sorter):
    def __init__(self, folder: Folder, book: Gradebook, asked: Asked) -> None:
        super().__init__(asked, mail_log.history(folder, book.issued, asked.kind), book.issued.directory)
        self._folder, self._book = folder, book
        self._wording, self._printed = printed.wording_of(book.issued, book.settings), printed.wordings_in(folder)

    def sheet(self, record: Record) -> Letter:
        folder, issued, student = self._folder, self._book.issued, record.student
        paths = [path for form in FORMATS if (path := folder.sheet(student.id, form)).is_file()]
        of_files = digest_of([hashlib.sha256(contents_of(folder, path)).hexdigest() for path in paths])
        wording = self._printed.get(student.id, self._wording)
        sending = self.sending(
            self._book.issued.id, student, digest_of([wording, student.id, student.name, student.variants]), of_files
        )
        due, is_an_update = self._book.deadlines.of(student.id), self.is_an_update(sending)
        message = mail.with_a_sheet(issued, student, paths, due, self._asked.note, is_an_update=is_an_update)
        letter = self.letter(student, sending, message, None if paths else Status.NO_SHEET)
        return replace(letter, is_outdated=wording != self._wording)

    def feedback(self, record: Record) -> Letter:
        book, student, obstacle = self._book, record.student, None
        if book.may_hand_in_online(record):
            obstacle = Status.STILL_OPEN
        elif book.has_a_draft_to_settle(record):
            obstacle = Status.DRAFT
        elif book.is_unfinished(record) or book.may_have_nameless_work(record):
            obstacle = Status.IN_REVIEW
        elif record.missing and (self._book.deadlines.is_open(student.id, datetime.now(UTC)) or not book.has_work):
            obstacle = Status.NOT_MARKED
        sending = self.sending(self._book.issued.id, student, _what_feedback_says(record))
        path = self._folder.feedback / f"{files.safe_name(student.id)}.html"
        is_an_update = self.is_an_update(sending)
        message = mail.with_feedback(book.issued, record, path, self._asked.note, is_an_update=is_an_update)
        return replace(self.letter(student, sending, message, obstacle), says_no_work=record.missing)


def outbox(folder: Folder, book: Gradebook, asked: Asked) -> Outbox:
    sorter = _OfAnAssignment(folder, book, asked)
    letter_for = sorter.sheet if asked.kind is Kind.SHEETS else sorter.feedback
    return Outbox(list(map(letter_for, book.records)), book.issued.language)
