"""`grader show` and `grader term`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from textwrap import indent

from grader import files
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.roster import Student
from grader.course.tables import as_xlsx
from grader.errors import GraderError
from grader.render import results
from grader.render.feedback import feedback_text
from grader.render.statement import shown
from grader.workflows.assignment import Assignment
from grader.workflows.outcome import Outcome, counted


def _history(book: Gradebook, student: str, mark: Mark) -> Iterator[str]:
    label = mark.item.label
    for run, event in enumerate(book.log.events):
        for entry in book.handed_in.entries.get(student, {}).get(label, []):
            if entry.run == run:
                when = f", handed in {entry.time:%Y-%m-%d %H:%M}" if entry.time else ""
                late = f", {counted(entry.days_late, 'day')} late" if entry.days_late else ""
                text = "the answer above" if entry is mark.entry else entry.answer.text
                yield f"{event.at}  from {entry.source}{when}{late}: {text}"
        for decision in event.decisions:
            if (decision.student, decision.item) == (student, label):
                given = f"{event.by or 'a person'} gave {points_text(decision.points)}."
                yield f"{event.at}  {given} {decision.note}".strip()
        if label in event.marks.get(student, {}):
            yield f"{event.at}  mark: {event.marks[student][label] or 'none'}"


def _item(book: Gradebook, record: Record, mark: Mark) -> Iterator[str]:
    language = book.issued.language
    yield f"  {mark.item.label}  {points_text(mark.points) or '–'} / {points_text(mark.out_of)}  {mark.status}"
    facts = {
        "key": book.key(mark),
        "answer": "\n".join(results.checked_lines(mark, language)) or mark.answer,
        "read as": mark.verdict.read_as,
        "reason": " ".join(
            filter(None, [mark.verdict.reason and f"({mark.verdict.reason})", feedback_text(mark, language)])
        ),
        "history": "\n".join(_history(book, record.student.id, mark)),
    }
    yield indent(results.as_facts(facts), "      ")


def show(root: Path, student: str) -> Outcome:
    assignment = Assignment.load(root)
    book = assignment.book(students=[assignment.issued.directory[student]])
    (record,) = book.records
    states = {
        "excused": record.excused,
        "missing": record.missing,
        "waiting": record.pending,
        "not on the roster": not record.student.enrolled,
    }
    total = f"{points_text(record.total)} / {points_text(record.out_of)}"
    lines = [
        "  ".join([record.student.id, record.student.name, total, *(name for name, holds in states.items() if holds)])
    ]
    drawn = None
    for mark in record.marks.values():
        if drawn != (drawn := (mark.item.question, mark.variant)):
            instance = book.instance(mark)
            numbers = ", ".join(f"{name} = {shown(value)}" for name, value in instance.values.items())
            lines += [
                "",
                f"Problem {mark.item.question + 1} ({instance.problem.id}, variant {mark.variant})  {numbers}",
            ]
        lines += _item(book, record, mark)
    return Outcome(lines)


def _cell(record: Record | None) -> str | float:
    if record is None or record.missing:
        return ""
    return "excused" if record.excused else "waiting" if record.pending else float(record.total)


def term(roots: Sequence[Path], out: Path) -> Outcome:
    """Missing work counts as 0; excused work, and an assignment from before a student joined, count for nothing."""
    if out.suffix.lower() != ".xlsx":
        raise GraderError(f"{out}: end the name in .xlsx.")
    roots = list({root.resolve(): root for root in roots}.values())
    books = [Assignment.load(root).book() for root in roots]
    students: dict[str, Student] = {record.student.id: record.student for book in books for record in book.records}
    tables = [{record.student.id: record for record in book.records} for book in books]
    names = [root.resolve().name for root in roots]
    rows: list[list[str | float]] = [["student_id", "name", *names, "total", "max", "percent", "pending"]]
    for student in students.values():
        own = [table.get(student.id) for table in tables]
        counting = [record for record in own if record and not record.excused]
        total, out_of = (
            sum((getattr(record, name) for record in counting), Fraction(0)) for name in ("total", "out_of")
        )
        pending = sum(record.pending for record in counting)
        percent = "" if pending or not out_of else float(round(100 * total / out_of, 2))
        rows.append(
            [
                student.id,
                student.name,
                *map(_cell, own),
                "" if pending else float(total),
                float(out_of),
                percent,
                pending,
            ]
        )
    about: list[list[str | float]] = [["assignment", "title", "max"]]
    about += [
        [name, book.issued.title, float(max((r.out_of for r in book.records), default=0))]
        for name, book in zip(names, books, strict=True)
    ]
    files.write(out, as_xlsx({"term": rows, "assignments": about}))
    waiting = [str(row[0]) for row in rows[1:] if row[-1]]
    return Outcome(
        [f"Wrote {out}: {counted(len(students), 'student')}, {counted(len(books), 'assignment')}."],
        [f"No total until their answers are reviewed: {', '.join(waiting)}."] * bool(waiting),
    )
