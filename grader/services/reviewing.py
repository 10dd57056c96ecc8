"""`grader review`: one case at a time, or shared among assistants as spreadsheets."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader import files
from grader.course import log_files, queue
from grader.course.awards import Award, read_points
from grader.course.events import Decision
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.queue import Case
from grader.course.spreadsheets import as_xlsx
from grader.course.students import Directory
from grader.errors import GraderError, some_of
from grader.render import results
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked

_MIXED_UP = "Rows may have been mixed up; check this one against a fresh review sheet."
_WIDTHS = (12, 14, 6, 50, 30, 40, 40, 14, 36, 6, 8, 30)


@dataclass(frozen=True)
class Waiting:
    root: Path
    book: Gradebook
    case: Case
    number: int
    cases: int


@dataclass(frozen=True)
class Reviewed:
    cases: int
    settled: int  # answers
    marked: Marked | None  # unless no mark was given


class Stopped(Exception):
    """The reviewer has had enough for now."""


Judge = Callable[[Waiting], Award | None]  # None skips the case


def _cases(book: Gradebook, label: str | None) -> list[Case]:
    wanted = label and book.issued.item(label).label
    return [case for case in queue.cases(book) if wanted in (None, case.mark.item.label)]


def review(root: Path, actor: Actor, judge: Judge, label: str | None = None) -> Reviewed:
    """Each mark is stored as it is given. The folder is locked only then, so others can work meanwhile."""
    assignment = Assignment.load(root)
    cases, settled = _cases(assignment.book(), label), 0
    with suppress(Stopped):
        for number, listed in enumerate(cases, 1):
            assignment.log = log_files.load_log(assignment.folder)
            book = assignment.book(students=[record.student for record, _ in listed.marks])
            # An earlier mark, or a colleague, may have settled it since the list was made.
            for case in _cases(book, listed.mark.item.label):
                if given := judge(Waiting(root, book, case, number, len(cases))):
                    with assignment.folder.locked():
                        assignment.append(assignment.event(actor, case.decisions(given)))
                    settled += len(case.marks)
    if not settled:
        return Reviewed(len(cases), 0, None)
    with Assignment.locked(root) as assignment:
        return Reviewed(len(cases), settled, assignment.record(assignment.event(actor)))


def split(root: Path, shares: int, out: Path | None = None, label: str | None = None) -> dict[Path, int]:
    """Returns how many cases each sheet has. Neighbours stay together, so that one person marks most of an item."""
    book = Assignment.load(root).book()
    cases = _cases(book, label)
    shares = min(shares, len(cases))
    paths = [(out or Folder(root).review) / f"review-{number + 1}.xlsx" for number in range(shares)]
    for path in filter(Path.exists, paths):
        raise GraderError(
            f"{path}: this already exists, and may hold marks. Import and delete it, or give another --out."
        )
    sizes = {}
    for number, path in enumerate(paths):
        own = cases[number * len(cases) // shares : (number + 1) * len(cases) // shares]
        files.write(path, as_xlsx({"review": results.review_rows(book, own, each_student=False)}, _WIDTHS))
        sizes[path] = len(own)
    return sizes


def _meant(case: Case, cells: dict[str, str], directory: Directory) -> list[tuple[Record, Mark]]:
    """A sheet that was sorted by some of its columns alone has students beside others' cases."""
    label, names = case.mark.item.label, [name.strip() for name in cells["student_id"].split(",") if name.strip()]
    if cells["item"] not in ("", label):
        raise GraderError(f"this case is item {label}, not {cells['item']}. {_MIXED_UP}")
    if whole := directory.find(cells["student_id"]):
        names = [whole.id]
    marks = {record.student.id: (record, mark) for record, mark in case.marks}
    named = [student.id if (student := directory.find(name)) else name for name in names]
    if named and not marks.keys() & named:
        raise GraderError(f"this case is the answer of {some_of(marks)}, not of {some_of(named)}. {_MIXED_UP}")
    return [marks[student] for student in named if student in marks] or case.marks


def _decisions(case: Case | None, cells: dict[str, str], directory: Directory) -> Iterator[tuple[Decision, bool]]:
    """Each with whether it is new."""
    if case is None:
        raise GraderError("this answer is no longer waiting: it, or its key, has changed. Clear its points.")
    points = read_points(cells["points"], case.mark.item.points)
    for record, mark in _meant(case, cells, directory):
        if mark.decided and (earlier := mark.decided.decision).points != points:
            raise GraderError(
                f"this conflicts with the {points_text(earlier.points)} that {mark.decided.event.by or 'someone'} gave "
                f"{record.student.id} for {mark.item.label}. Clear it, or use `grader override`."
            )
        yield queue.decision(record, mark, Award(points, cells["note"])), not mark.decided


def import_marks(root: Path, actor: Actor, paths: Sequence[Path]) -> tuple[int, Marked]:
    """All or nothing. Returns how many marks were new too."""
    with Assignment.locked(root) as assignment:
        cases = {case.id: case for case in queue.cases(assignment.book(), settled_too=True)}
        given: dict[tuple[str, str], tuple[str, Decision]] = {}
        new: list[Decision] = []
        faults = []
        for path in dict.fromkeys(paths):
            for where, cells in queue.filled_rows(path):
                try:
                    for decision, is_new in _decisions(cases.get(cells["case"]), cells, assignment.issued.directory):
                        first_at, first = given.setdefault((decision.student, decision.item), (where, decision))
                        if first.points != decision.points:
                            raise GraderError(
                                f"this conflicts with the {points_text(first.points)} in {first_at}, for "
                                f"{decision.student}, item {decision.item}. Agree on one mark."
                            )
                        if is_new and first is decision:
                            new.append(decision)
                except GraderError as error:
                    faults.append(f"{where}: {error}")
        if faults:
            raise GraderError("\n".join([*faults, "Nothing was imported."]))
        return len(new), assignment.record(assignment.event(actor, new))
