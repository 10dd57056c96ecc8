"""The review queue, shared among assistants as spreadsheets."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader import files
from grader.course import queue
from grader.course.awards import Award, read_points
from grader.course.events import Decision, Reply
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.queue import Case
from grader.course.spreadsheets import as_xlsx
from grader.course.students import Directory
from grader.errors import GraderError, some_of
from grader.language import tr
from grader.render import results
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.services.reviewing import cases_of

_WIDTHS = (12, 14, 6, 50, 30, 40, 40, 14, 36, 6, 8, 30)


def split(root: Path, shares: int, out: Path | None = None, label: str | None = None) -> dict[Path, int]:
    """Returns how many cases each sheet has. Neighbours stay together, so that one person marks most of an item."""
    book = Assignment.load(root).book()
    cases = cases_of(book, label)
    shares = min(shares, len(cases))
    paths = [(out or Folder(root).review) / f"review-{number + 1}.xlsx" for number in range(shares)]
    for path in filter(Path.exists, paths):
        raise GraderError(
            tr(
                "{path}: this already exists, and may hold marks. Import and delete it, or give another --out.",
                path=path,
            )
        )
    sizes = {}
    for number, path in enumerate(paths):
        own = cases[number * len(cases) // shares : (number + 1) * len(cases) // shares]
        files.write(path, as_xlsx({"review": results.review_rows(book, own, each_student=False)}, _WIDTHS))
        sizes[path] = len(own)
    return sizes


def _mixed_up(fault: str) -> GraderError:
    advice = tr("Rows may have been mixed up; check this one against a fresh review sheet.")
    return GraderError(f"{fault} {advice}")


def _meant(case: Case, cells: dict[str, str], directory: Directory) -> list[tuple[Record, Mark]]:
    """A sheet that was sorted by some of its columns alone has students beside others' cases."""
    label, names = case.mark.item.label, [name.strip() for name in cells["student_id"].split(",") if name.strip()]
    if cells["item"] not in ("", label):
        raise _mixed_up(tr("this case is item {item}, not {other}.", item=label, other=cells["item"]))
    if whole := directory.find(cells["student_id"]):
        names = [whole.id]
    marks = {record.student.id: (record, mark) for record, mark in case.marks}
    named = [student.id if (student := directory.find(name)) else name for name in names]
    if named and not marks.keys() & named:
        raise _mixed_up(
            tr(
                "this case is the answer of {students}, not of {others}.",
                students=some_of(marks),
                others=some_of(named),
            )
        )
    return [marks[student] for student in named if student in marks] or case.marks


def _decisions(case: Case | None, cells: dict[str, str], directory: Directory) -> Iterator[tuple[Decision, bool]]:
    """Each with whether it is new."""
    if case is None:
        raise GraderError(tr("this answer is no longer waiting: it, or its key, has changed. Clear its points."))
    points = read_points(cells["points"], case.mark.item.points)
    for record, mark in _meant(case, cells, directory):
        if mark.decided and (earlier := mark.decided.decision).points != points:
            raise GraderError(
                tr(
                    "this conflicts with the {points} that {person} gave {student} for {item}. "
                    "Clear it, or use `grader override`.",
                    points=points_text(earlier.points),
                    person=mark.decided.event.by or tr("someone"),
                    student=record.student.id,
                    item=mark.item.label,
                )
            )
        yield queue.decision(record, mark, Award(points, cells["note"])), not mark.decided


def _on_appeal(mark: Mark, cells: dict[str, str]) -> Award:
    if cells["points"].casefold() == queue.KEEP:
        return queue.keeping(mark, cells["note"])
    award = Award(read_points(cells["points"], mark.item.points), cells["note"])
    if mark.penalty and award.points == mark.points_in_question and not queue.changes_nothing(mark, award):
        raise GraderError(tr("the late penalty would be taken off these points again. To leave the mark, write keep."))
    return award


class _Replies:
    """The rows that are about questioned marks."""

    def __init__(self, book: Gradebook) -> None:
        marks = [(record, mark) for record in book.records for mark in record.marks.values() if mark.appeal]
        self.cases = {(name := queue.appeal_id(book, *pair)): Case(name, [pair]) for pair in marks}
        self.given: dict[str, Sequence[Decision | Reply]] = {}  # by case
        self._directory = book.issued.directory

    def take(self, cells: dict[str, str]) -> None:
        case = self.cases[cells["case"]]
        ((_, mark),) = _meant(case, cells, self._directory)
        if mark.is_questioned:
            changes = case.decisions(_on_appeal(mark, cells))
            agrees = self.given.setdefault(case.id, changes) == changes
        elif cells["points"].casefold() == queue.KEEP:  # this sheet, or another, was imported before
            agrees = not (mark.decided and mark.decided.decision.on_appeal)
        else:
            agrees = queue.changes_nothing(mark, _on_appeal(mark, cells))
        if not agrees:
            raise GraderError(tr("this conflicts with another reply to the same question. Clear its points."))


def _share_where_alike(decisions: list[Decision], waiting: list[Case]) -> None:
    """A case whose students all got one mark and note is settled for an equal answer that comes later too."""
    given = {(one.student, one.item): one for one in decisions}
    for case in waiting:
        own = [one for record, mark in case.marks if (one := given.get((record.student.id, mark.item.label)))]
        if len(own) == len(case.marks) and len({(one.points, one.note) for one in own}) == 1:
            for one in own:
                one.likeness = case.likeness


def import_marks(root: Path, actor: Actor, paths: Sequence[Path]) -> tuple[int, Marked]:
    """All or nothing. Returns how many marks were new too."""
    with Assignment.locked(root) as assignment:
        book = assignment.book()
        cases = {case.id: case for case in queue.cases(book, settled_too=True)}
        given: dict[tuple[str, str], tuple[str, Decision]] = {}
        new: list[Decision] = []
        faults, replies = [], _Replies(book)
        for path in dict.fromkeys(paths):
            for where, cells in queue.filled_rows(path):
                try:
                    if cells["case"] in replies.cases:
                        replies.take(cells)
                        continue
                    for decision, is_new in _decisions(cases.get(cells["case"]), cells, assignment.issued.directory):
                        first_at, first = given.setdefault((decision.student, decision.item), (where, decision))
                        if first.points != decision.points:
                            raise GraderError(
                                tr(
                                    "this conflicts with the {points} in {place}, for {student}, item {item}. "
                                    "Agree on one mark.",
                                    points=points_text(first.points),
                                    place=first_at,
                                    student=decision.student,
                                    item=decision.item,
                                )
                            )
                        if is_new and first is decision:
                            new.append(decision)
                except GraderError as error:
                    faults.append(f"{where}: {error}")
        if faults:
            raise GraderError("\n".join([*faults, tr("Nothing was imported.")]))
        _share_where_alike(new, queue.cases(book))
        changes = [*new, *(change for own in replies.given.values() for change in own)]
        return len(new) + len(replies.given), assignment.record(assignment.event(actor, changes))
