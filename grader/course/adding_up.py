"""A gradebook is worked out from what was issued and what is in the log: verdicts, people's marks, then penalties."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from grader.bank.grading import Wordings
from grader.course.appeals import appeal_on
from grader.course.cache import Cache
from grader.course.dating import Deadlines
from grader.course.equal_answers import likeness
from grader.course.gradebook import Gradebook, Mark, Record, under_current_ids
from grader.course.handed_in import HandedIn, handed_in, read_again
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.persons_marks import ruling_on, settled_shares
from grader.course.publication import Publication
from grader.course.settings import LatePenalty, Settings
from grader.course.students import Student
from grader.course.typed_in import with_typed_in
from grader.course.verdicts import Job, Verdicts
from grader.errors import at
from grader.marking.verdict import BLANK, Verdict


def _jobs(issued: Issued, work: HandedIn, log: Log, student: Student) -> list[Job]:
    jobs = []
    for number, question in enumerate(issued.questions):
        items = issued.items_of(number)
        for code in dict.fromkeys(entry.variant for item in items if (entry := work.counted(student.id, item.label))):
            entries = [work.counted(student.id, item.label, code) for item in items]
            answers = [entry.answer if entry else None for entry in entries]
            settled = settled_shares(issued, log, work, student, items, code)
            jobs.append(Job(number, question.variants[code], answers, settled))
    return jobs


def _waiting(mark: Mark, reason: str) -> Mark:
    return replace(mark, verdict=replace(mark.verdict, status="review", score=None, reason=reason))


def _with_a_persons_mark(mark: Mark, issued: Issued, log: Log, work: HandedIn, student: str) -> Mark:
    ruling = ruling_on(issued, log, work, student, mark.item, mark.entry)
    if ruling.doubt or ruling.decided or mark.verdict.score is None:
        mark = replace(mark, likeness=likeness(issued, work, student, mark.item, mark.entry))
    if ruling.doubt:
        return _waiting(mark, ruling.doubt)
    return replace(mark, decided=ruling.decided) if ruling.decided else mark


def _with_points(mark: Mark, voided: str, rule: LatePenalty) -> Mark:
    if voided:
        points = mark.item.points if voided == "full" else Fraction(0)
        return replace(mark, points=points, out_of=points, voided=voided, decided=None)
    days = mark.entry.days_late if mark.entry and not mark.is_overridden else 0
    penalty = rule.after(days or 0)
    points_earned = None if mark.share is None else round(mark.item.points * mark.share * (1 - penalty), 4)
    return replace(mark, points=points_earned, penalty=penalty)


def _with_its_appeal(mark: Mark, log: Log, student: str) -> Mark:
    """It comes last, so that a question changes nothing that other marks are worked out from."""
    if (appeal := appeal_on(log, student, mark.item.label)) is None:
        return mark
    mark = replace(mark, appeal=appeal)
    return replace(mark, points=None, points_in_question=mark.points) if mark.is_questioned else mark


def _as_marked(
    issued: Issued, work: HandedIn, student: Student, jobs: list[Job], results: list[list[Verdict]]
) -> list[Mark]:
    """By the marker alone, with no points yet."""
    verdicts = {(job.question, job.variant.code): result for job, result in zip(jobs, results, strict=True)}
    drawn = dict(enumerate(student.variants)) | {job.question: job.variant.code for job in reversed(jobs)}
    marks = []
    for label, item in issued.items.items():
        entry = work.counted(student.id, label)
        verdict = verdicts[item.question, entry.variant][item.place] if entry else BLANK
        mark = Mark(item, entry.variant if entry else drawn[item.question], entry, verdict, None, item.points)
        marks.append(replace(mark, has_a_late_rival=True) if work.has_a_late_rival(student.id, label) else mark)
    return marks


def build(
    issued: Issued,
    settings: Settings,
    log: Log,
    wordings: Wordings,
    cache: Cache,
    students: list[Student] | None = None,
    work: HandedIn | None = None,
    *,
    root: Path,
) -> Gradebook:
    """For the current roster, unless `students` names others. `work` is that of a book with the same intakes."""
    students = issued.enrolled if students is None else students
    log, deadlines = under_current_ids(issued, log), Deadlines(issued, settings, log, cache)
    work = read_again(work, issued, log, deadlines, students) if work else handed_in(issued, log, deadlines, cache)
    work = with_typed_in(work, log)
    with at("assignment.yaml: excused"):
        excused = {issued.directory[student].id for student in settings.excused}
    publication = Publication(issued, settings, log, deadlines)
    jobs = [_jobs(issued, work, log, student) for student in students]
    records = []
    for student, own, results in zip(students, jobs, Verdicts(issued, wordings, cache).on(jobs), strict=True):
        as_marked = _as_marked(issued, work, student, own, results)
        decided = (_with_a_persons_mark(mark, issued, log, work, student.id) for mark in as_marked)
        scored = (_with_points(mark, log.voided.get(mark.item.label, ""), settings.late_penalty) for mark in decided)
        marks = {mark.item.label: _with_its_appeal(mark, log, student.id) for mark in scored}
        sees_solutions = publication.reaches(student)
        is_excused, files = student.id in excused, work.files.get(student.id, [])
        beside = [] if is_excused else work.beside.get(student.id, [])
        unseen = [path for path in beside if not log.was_looked_at(student.id, path)]
        records.append(Record(student, marks, is_excused, bool(own or files), sees_solutions, files, unseen))
    return Gradebook(issued, log, records, work, cache, settings, root)
