"""What was mailed to whom. Each run adds to a file of its own in mail/, so that synced copies never conflict."""

import json
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel, ValidationError

from grader import files
from grader.course.folder import Folder
from grader.course.issued import Issued
from grader.errors import GraderError, cause_of
from grader.language import tr


class Kind(StrEnum):
    SHEETS = "sheets"
    FEEDBACK = "feedback"
    LINKS = "links"


class Fate(StrEnum):
    BEGUN = "begun"  # if nothing follows it, nobody knows whether the server took the message
    SENT = "sent"
    REFUSED = "refused"  # this message alone
    PUT_OFF = "put-off"  # the server would take no more


class Sending(BaseModel):
    """One line. A later line with the same `attempt` and `time` says what came of it."""

    attempt: int  # counted for each student and kind, so that no clock decides which was last
    assignment: str  # its id, which is new when it is started again. For a personal link, the link's
    kind: Kind
    student: str
    address: str
    content: str  # a digest of what the message says, whichever version of the product typeset it
    files: str = ""  # and of a sheet's files
    fate: Fate = Fate.BEGUN
    reply: str = ""  # the server's
    time: str = ""
    actor: str = ""


def _lines_of(path: Path) -> Iterator[Sending]:
    """What follows the last line's end was cut off by a crash, before anything was done on the strength of it."""
    *lines, _ = files.read_bytes(path).split(b"\n")
    try:
        yield from map(Sending.model_validate_json, lines)
    except ValidationError:
        raise GraderError(
            tr("{path}: this record of sent mail is damaged, so nothing is sent. Restore it from a backup.", path=path)
        ) from None


def attempts(folder: Folder, whose: Callable[[Sending], str | None]) -> dict[str, list[Sending]]:
    """By student: the outcome of every attempt, the earliest first. A line that is nobody's is left out."""
    lines = [line for path in sorted(folder.mail.glob("[!.]*.jsonl")) for line in _lines_of(path)]
    outcomes: dict[str, dict[tuple[int, str], Sending]] = {}
    for line in sorted(lines, key=lambda line: line.fate is not Fate.BEGUN):
        if (student := whose(line)) is not None:
            outcomes.setdefault(student, {})[line.attempt, line.time] = line
    return {student: [own[key] for key in sorted(own)] for student, own in outcomes.items()}


def history(folder: Folder, issued: Issued, kind: Kind) -> dict[str, list[Sending]]:
    """The attempts for one assignment, by each student's present id."""
    now = {old: student.id for student in issued.students for old in student.former}
    now |= {student.id: student.id for student in issued.students}

    def whose(line: Sending) -> str | None:
        return now.get(line.student, line.student) if (line.assignment, line.kind) == (issued.id, kind) else None

    return attempts(folder, whose)


@contextmanager
def only_sender(folder: Folder) -> Iterator[None]:
    """Not the folder's own lock, since marking should go on while mail goes out."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder.root / ".mail.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise GraderError(tr("This assignment's mail is being sent already. Wait until that has ended.")) from None
    try:
        yield
    finally:
        lock.release()


def now() -> str:
    return datetime.now(UTC).isoformat()


def _sync_folder(path: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and does not need to
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class Journal:
    """One run's file. The caller is the `only_sender`."""

    def __init__(self, folder: Folder) -> None:
        self._path = folder.mail / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.jsonl"

    def add(self, line: Sending) -> None:
        """It is on the disk before this returns."""
        is_new = not self._path.exists()
        try:
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("ab") as file:
                file.write(json.dumps(line.model_dump(mode="json")).encode() + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise GraderError(
                tr(
                    "{path}: the record of sent mail cannot be written ({cause}), so sending has stopped. "
                    "Check the folder and the disk, and send again.",
                    path=self._path,
                    cause=cause_of(error),
                )
            ) from None
        for folder in self._path.parents[:2] if is_new else ():
            _sync_folder(folder)
