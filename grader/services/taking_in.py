"""Find the files that the instructor points at, and take in those that may hold something new."""

import hashlib
import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader import files
from grader.course.events import Intake
from grader.course.folder import Folder
from grader.course.log import Log
from grader.errors import GraderError, at, some_of
from grader.language import remedy, tr, tr_n
from grader.lms.intake import Arrival, arrival_of, files_in
from grader.lms.reading_ahead import read_ahead
from grader.lms.upload import Upload
from grader.services.assignment import Assignment


@dataclass(frozen=True)
class Source:
    path: Path
    found_in: Path | None = None  # the folder that was named, unless the file itself was
    was_uploaded: bool = False  # so its path is a temporary one, and only its name says where it is from

    @property
    def name(self) -> str:
        """With the folders that may say whose it is."""
        top = Path(os.path.abspath(self.found_in or self.path.parent))  # noqa: PTH100
        name = f"{top.name}/{self.path.relative_to(self.found_in or self.path.parent).as_posix()}"
        return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())

    def origin(self, folder: Folder) -> str:
        place = self.name if self.was_uploaded else folder.way_to(self.path)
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
            raise GraderError(tr("{path}: this holds the assignment itself. Point at the students' files.", path=path))
        inside = [file for file in files_in(path) if not any(file.resolve().is_relative_to(place) for place in own)]
        if not inside and path.resolve() != folder.submissions.resolve():
            raise GraderError(
                tr("{path}: this folder holds no submissions. Check that it is the right one.", path=path)
            )
        found += [Source(file, path) for file in inside]
    return found


def uploaded(folder: Folder, given: Sequence[Path]) -> list[Source]:
    """A browser sends several files in no order that says which is the later, so they count as found in a folder."""
    return [
        Source(one.path, one.found_in or (one.path.parent if len(given) > 1 else None), was_uploaded=True)
        for one in sources(folder, given)
    ]


def dropped_in(folder: Folder) -> list[Source]:
    """Files put straight into submissions/."""
    return sources(folder, [folder.submissions]) if folder.submissions.is_dir() else []


@dataclass
class Taken:
    intakes: list[Intake] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # each file with its reason
    files_read: int = 0


def _arrivals(assignment: Assignment, given: list[Source], submitted: str, taken: Taken) -> Iterator[Arrival]:
    documents = read_ahead([source.path for source in given], assignment.issued.language, assignment.cache)
    for source in given:
        try:
            upload = Upload(source.name, files.read_bytes(source.path), documents)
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


def _signatures(intake: Intake) -> set[tuple[object, ...]]:
    """Each work's, the same in whatever folder or version of a table it comes."""
    return {(work.account, *work.claims, work.file.rpartition("/")[2], work.content) for work in intake.works}


class _Logged:
    """The files that the log has already."""

    def __init__(self, log: Log) -> None:
        self.intakes = [intake for _, intake in log.intakes]
        self.identities = {intake.identity for intake in self.intakes}
        self.files = {(intake.digest, intake.name) for intake in self.intakes}
        self.from_each_place = {intake.origin: intake for intake in self.intakes}
        self.withdrawn = [intake for intake in log.changes(Intake) if intake.identity not in self.identities]
        self.placeless = {(one.digest, one.name) for one in self.intakes if not one.origin}  # from format 1
        self.works = set[tuple[object, ...]]().union(*map(_signatures, self.intakes))

    def was_withdrawn(self, intake: Intake) -> bool:
        """From this folder, or from any if no classmate's file has the same name and bytes."""
        same = [one for one in self.withdrawn if (one.digest, one.name) == (intake.digest, intake.name)]
        is_only_one = (intake.digest, intake.name) not in self.files
        return any(is_only_one or one.identity == intake.identity for one in same)

    def is_a_repeat(self, intake: Intake, *, with_a_worksheet: bool) -> bool:
        """Then it is not even logged. What is new in any other file is settled when the log is read."""
        if last := self.from_each_place.get(intake.origin):
            return last.identity == intake.identity and not intake.submitted
        may_be_dated = intake.submitted or (with_a_worksheet and any(work.account for work in intake.works))
        is_known = intake.identity in self.identities or (intake.digest, intake.name) in self.placeless
        return is_known and not may_be_dated

    def has_all_work_of(self, intake: Intake) -> bool:
        is_placeless = (intake.digest, intake.name) in self.placeless
        return is_placeless or (_signatures(intake) <= self.works and self._has_its_folder(intake))

    def _has_its_folder(self, intake: Intake) -> bool:
        """A classmate's folder may hold a file of the same name and answers."""
        return intake.identity in self.identities or not any(work.file and not work.account for work in intake.works)

    def earlier_version(self, intake: Intake) -> Intake | None:
        """Of a table: one of the same name, or one of whose rows it keeps at least half."""
        if not intake.works or intake.works[0].file:
            return None
        tables, rows = (
            [one for one in reversed(self.intakes) if one.works and not one.works[0].file],
            _signatures(intake),
        )
        alike = (one for one in tables if 2 * len(rows & _signatures(one)) >= len(one.works))
        return next((one for one in tables if one.name == intake.name), None) or next(alike, None)


def _left_over(folder: Folder, earlier: Intake, edited: Intake) -> list[str]:
    """A new version of a table adds to the old one, which someone who has just cleared a cell may not expect."""

    def cells(intake: Intake) -> set[tuple[str, str]]:
        return {(work.claims[0], label) for work in intake.works if work.claims for label in work.answers}

    gone = sorted(student for student, _ in cells(earlier) - cells(edited))
    advice = remedy(
        command=tr(
            "If that was a mistake: grader withdraw {root} {file}", root=folder.root, file=folder.root / earlier.path
        ),
        page=tr("If that was a mistake, withdraw the earlier file on the Work tab."),
    )
    return (
        [
            tr(
                "The earlier {name} still counts for {students}. {advice}",
                name=earlier.name,
                students=some_of(gone, 5),
                advice=advice,
            )
        ]
        if gone
        else []
    )


def _read(
    assignment: Assignment, arrivals: Iterable[Arrival], logged: _Logged, taken: Taken, *, store: bool
) -> list[Arrival]:
    """Each file is stored as it is read, so that only one is in memory."""
    folder, read = assignment.folder, []
    for arrival in arrivals:
        intake = arrival.intake
        if not intake.was_named and logged.was_withdrawn(intake):
            taken.notices.append(
                remedy(
                    command=tr(
                        "{name} was withdrawn, so it is passed over. To take it in again, name it.", name=intake.name
                    ),
                    page=tr(
                        "{name} was withdrawn, so it is passed over. To take it in again, drop it in by itself.",
                        name=intake.name,
                    ),
                )
            )
            continue
        if store and not all((folder.root / upload.name).is_file() for upload in arrival.keep):
            folder.log.mkdir(parents=True, exist_ok=True)  # files with no log would mean that it was lost
            arrival.store(folder.root)
        read.append(Arrival(intake, notes=arrival.notes))
    return read


def take_in(assignment: Assignment, given: list[Source], submitted: str = "", *, store: bool = True) -> Taken:
    """A file at fault is named and left out, and the others are still taken in."""
    taken, logged = Taken(), _Logged(assignment.log)
    read = _read(assignment, _arrivals(assignment, given, submitted, taken), logged, taken, store=store)
    with_a_worksheet = any(one.intake.participants and one.intake.identity not in logged.identities for one in read)
    is_all_old = all(logged.has_all_work_of(one.intake) for one in read)
    for arrival in read:
        intake = arrival.intake
        if logged.is_a_repeat(intake, with_a_worksheet=with_a_worksheet):
            continue
        intake.dates_old_work = bool(submitted) and is_all_old
        if earlier := logged.earlier_version(intake):
            intake.version_of = earlier.version_of or earlier.name
            taken.notices += _left_over(assignment.folder, earlier, intake) if earlier.name == intake.name else []
        taken.intakes.append(intake)
        taken.notices += arrival.notes
        logged.identities.add(intake.identity)
        logged.from_each_place[intake.origin] = intake
    if repeats := len(read) - len(taken.intakes):
        taken.notices.append(
            tr_n(
                "Already taken in, so passed over: {count} file.",
                "Already taken in, so passed over: {count} files.",
                repeats,
            )
        )
    taken.notices = list(dict.fromkeys(taken.notices))
    return taken
