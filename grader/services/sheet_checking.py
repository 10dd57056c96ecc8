"""One answer on a student's sheet, marked as `grade` would mark it beside what they have handed in."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from grader.bank.grading import mark_problem
from grader.course import gradebook
from grader.course.dating import Deadlines
from grader.course.folder import Folder
from grader.course.handed_in import HandedIn, handed_in
from grader.course.issued import Issued, Item
from grader.course.log import Log
from grader.course.persons_marks import settled_shares
from grader.course.typed_in import with_typed_in
from grader.course.verdicts import beside_classmates, for_the_marker
from grader.marking.numbers import Tolerance
from grader.marking.verdict import Verdict
from grader.render.statement import wordings
from grader.services.assignment import Assignment


@dataclass(frozen=True)
class Opened:
    issued: Issued
    log: Log
    work: HandedIn


@lru_cache(maxsize=4)
def _opened(root: Path, version: tuple[int, ...]) -> Opened:
    assignment = Assignment.load(root)
    log = gradebook.under_current_ids(assignment.issued, assignment.log)
    deadlines = Deadlines(assignment.issued, assignment.settings, log, assignment.cache)
    work = handed_in(assignment.issued, log, deadlines, assignment.cache)
    return Opened(assignment.issued, log, with_typed_in(work, log))


def opened(root: Path) -> Opened:
    """Read again only when something in the folder has changed."""
    folder = Folder(root)
    times = (path.stat().st_mtime_ns for path in (folder.issued, folder.settings, folder.log) if path.exists())
    return _opened(root.resolve(), tuple(times))


def mark_on_sheet(folder: Opened, student_id: str, item: Item, answer: str, tolerance: Tolerance | None) -> Verdict:
    """Before any late penalty, void, or mark that a person gave to this answer."""
    issued, student = folder.issued, folder.issued.directory[student_id]
    question, items = issued.questions[item.question], issued.items_of(item.question)
    latest = folder.work.counted(student.id, item.label)
    # An answer that came from a quiz is to the numbers that the quiz dealt.
    code = latest.variant if latest and latest.answer.text == answer.strip() else student.variants[item.question]
    entries = [folder.work.counted(student.id, own.label, code) for own in items]
    answers = [*(for_the_marker(entry.answer if entry else None) for entry in entries[: item.place]), answer]
    rules = [*question.rules[: item.place], tolerance or question.rules[item.place]]
    settled = settled_shares(issued, folder.log, folder.work, student, items, code)
    verdict = mark_problem(question.instance(code), answers, rules, wordings, settled)[-1]
    return beside_classmates(issued, item, code, answer, verdict)
