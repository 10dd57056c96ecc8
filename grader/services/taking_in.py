"""Find the files that the instructor points at, and take in those that may hold something new."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader import files
from grader.course.events import Intake
from grader.course.folder import Folder
from grader.errors import GraderError, at, some_of
from grader.lms.intake import Arrival, arrival_of, files_in
from grader.lms.upload import Upload, digest_of
from grader.services.assignment import Assignment
from grader.services.outcome import counted


@dataclass(frozen=True)
class Source:
    path: Path
    found_in: Path | None = None  # the folder that was named, unless the file itself was

    @property
    def name(self) -> str:
        """With the folders that may say whose it is."""
        top = Path(os.path.abspath(self.found_in or self.path.parent))  # noqa: PTH100
        name = f"{top.name}/{self.path.relative_to(self.found_in or self.path.parent).as_posix()}"
        return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())

    def origin(self, folder: Folder) -> str:
        """From the assignment, so that it is the same in each copy of a shared folder."""
        path, root = self.path.resolve(), folder.root.resolve()
        place = Path(os.path.relpath(path, root) if path.drive == root.drive else path).as_posix()
        return hashlib.sha256(place.encode("utf-8", "replace")).hexdigest()[:10]


def sources(folder: Folder, given: Sequence[Path]) -> list[Source]:
    """Folders are opened, but the product's own files are never taken for students' work."""
    own = [path.resolve() for path in (folder.log, folder.originals, folder.key, folder.sheets, folder.results)]
    found = []
    for path in given:
        if not path.is_dir():
            found.append(Source(path))
            continue
        if folder.root.resolve().is_relative_to(path.resolve()):
            raise GraderError(f"{path}: this holds the assignment itself. Point at the students' files.")
        inside = [file for file in files_in(path) if not any(file.resolve().is_relative_to(place) for place in own)]
        if not inside and path.resolve() != folder.submissions.resolve():
            raise GraderError(f"{path}: this folder holds no submissions. Check that it is the right one.")
        found += [Source(file, path) for file in inside]
    return found


def dropped_in(assignment: Assignment) -> list[Source]:
    """Files put straight into submissions/, except any that was taken in and then withdrawn."""
    folder, log = assignment.folder, assignment.log
    withdrawn = {intake.digest for intake in log.changes(Intake)} - {intake.digest for _, intake in log.intakes}
    loose = sources(folder, [folder.submissions]) if folder.submissions.is_dir() else []
    return [source for source in loose if not withdrawn or digest_of(source.path) not in withdrawn]


@dataclass
class Taken:
    intakes: list[Intake] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # each file with its reason
    files_read: int = 0


def _arrivals(assignment: Assignment, given: list[Source], submitted: str, taken: Taken) -> Iterator[Arrival]:
    for source in given:
        try:
            upload = Upload(source.name, files.read_bytes(source.path))
            with at(source.path):
                arrival = arrival_of(upload, assignment.issued)
        except GraderError as error:
            taken.refused.append(str(error))
            continue
        taken.files_read += 1
        taken.refused += [f"{source.path}: {fault}" for fault in arrival.faults]
        intake = arrival.intake
        intake.origin, intake.submitted = source.origin(assignment.folder), submitted
        intake.was_named = source.found_in is None
        yield arrival


class _Held:
    """The files that the log has already."""

    def __init__(self, intakes: list[Intake]) -> None:
        self.identities = {intake.identity for intake in intakes}
        self.from_each_place = {intake.origin: intake for intake in intakes}
        self.tables = {intake.name: intake for intake in intakes if intake.works and not intake.works[0].file}

    def is_a_repeat(self, intake: Intake, *, with_a_worksheet: bool) -> bool:
        """Then it is not even logged. What is new in any other file is settled when the log is read."""
        if last := self.from_each_place.get(intake.origin):
            return last.identity == intake.identity and not intake.submitted
        may_be_dated = intake.submitted or (with_a_worksheet and any(work.account for work in intake.works))
        return intake.identity in self.identities and not may_be_dated


def _left_over(folder: Folder, earlier: Intake | None, edited: Intake) -> list[str]:
    """A new version of a table adds to the old one, which someone who has just deleted a row may not expect."""
    if earlier is None:
        return []
    still_there = {claim for work in edited.works for claim in work.claims}
    gone = {work.claims[0] for work in earlier.works if work.claims} - still_there
    advice = f"If that was a mistake: grader withdraw {folder.root} {folder.root / earlier.path}"
    return [f"The earlier {earlier.name} still counts for {some_of(sorted(gone), 5)}. {advice}"] if gone else []


def take_in(assignment: Assignment, given: list[Source], submitted: str = "", *, store: bool = True) -> Taken:
    """A file at fault is named and left out, and the others are still taken in."""
    folder, taken = assignment.folder, Taken()
    held = _Held([intake for _, intake in assignment.log.intakes])
    read = []
    for arrival in _arrivals(assignment, given, submitted, taken):
        if store and not all((folder.root / upload.name).is_file() for upload in arrival.keep):
            folder.log.mkdir(parents=True, exist_ok=True)  # files with no log would mean that it was lost
            arrival.store(folder.root)
        read.append((arrival.intake, arrival.notes))
    with_a_worksheet = any(intake.participants and intake.identity not in held.identities for intake, _ in read)
    for intake, notes in read:
        if not held.is_a_repeat(intake, with_a_worksheet=with_a_worksheet):
            taken.intakes.append(intake)
            taken.notices += notes + _left_over(folder, held.tables.get(intake.name), intake)
            held.identities.add(intake.identity)
            held.from_each_place[intake.origin] = intake
    if repeats := len(read) - len(taken.intakes):
        taken.notices.append(f"Already taken in, so passed over: {counted(repeats, 'file')}.")
    taken.notices = list(dict.fromkeys(taken.notices))
    return taken
