"""The tables in results/."""

from collections.abc import Mapping
from pathlib import Path

from grader.course import queue
from grader.course.gradebook import Gradebook, Mark, points_text
from grader.course.table_files import Rows
from grader.marking.choice import LETTERS
from grader.render.explain import line_text
from grader.render.feedback_text import text_for_instructor, text_for_student
from grader.render.keys import key_text
from grader.render.statement import statement
from grader.render.words import messages

REVIEW_COLUMNS = (
    "case",
    "student_id",
    "item",
    "question",
    "key",
    "answer",
    "read_as",
    "reason",
    "feedback",
    "max",
    "points",
    "note",
)


def grades(book: Gradebook) -> Rows:
    rows = [["student_id", "name", *book.issued.items, "total", "max", "pending"]]
    for record in book.records:
        marks = [
            "" if record.excused or mark.voided == "void" else points_text(mark.points)
            for mark in record.marks.values()
        ]
        total = "" if record.excused else points_text(record.total)
        rows.append(
            [record.student.id, record.student.name, *marks, total, points_text(record.out_of), str(record.pending)]
        )
    return rows


def _reason(mark: Mark) -> str:
    if mark.is_questioned:
        return "questioned"
    return "" if mark.voided else "marked-by-person" if mark.decided else mark.verdict.reason or ""


def answers(book: Gradebook) -> Rows:
    rows = [["student_id", "item", "answer", "read_as", "status", "points", "reason", "feedback"]]
    for record in book.records:
        for label, mark in record.marks.items():
            is_for_a_person = mark.points is None and not record.excused  # it may name the file that they must open
            feedback = text_for_instructor(book, mark) if is_for_a_person else text_for_student(book, record, mark)
            rows.append(
                [
                    record.student.id,
                    label,
                    mark.answer,
                    mark.verdict.read_as,
                    mark.status,
                    "" if record.excused else points_text(mark.points),
                    _reason(mark),
                    feedback,
                ]
            )
    return rows


def question_text(book: Gradebook, mark: Mark) -> str:
    worded = statement(book.instance(mark), book.issued.language)
    part = worded.parts[mark.item.place]
    return "\n".join(
        filter(
            None,
            [
                worded.text,
                part.text,
                *(f"{letter}. {text}" for letter, text in zip(LETTERS, part.choices, strict=False)),
            ],
        )
    )


def checked_lines(mark: Mark, language: str) -> list[str]:
    """A proof's lines, each behind what the marker made of it."""
    names = messages(language)["lines"]
    return [
        f"{line.number:>2} [{names[line.status]}] {line.text}"
        + (f"\n     {line_text(line, language)}" if line.reason else "")
        for line in mark.verdict.lines
        if line.text.strip()
    ]


def as_facts(facts: Mapping[str, str]) -> str:
    """For the terminal: each text beside its name, leaving out the empty ones."""
    return "\n".join(f"{name + ':':<10}" + text.replace("\n", "\n" + " " * 10) for name, text in facts.items() if text)


def _mark_in_question(mark: Mark) -> str:
    """Points that a person gives are before the late penalty, so that figure is given too."""
    if mark.points_in_question is None or mark.share is None:
        return ""
    now = f"{points_text(mark.points_in_question)} / {points_text(mark.out_of)}"
    return f"{now} ({points_text(mark.out_of * mark.share)} before the late penalty)" if mark.penalty else now


def _for_a_review_sheet(book: Gradebook, mark: Mark) -> str:
    text, stands_at = text_for_instructor(book, mark), _mark_in_question(mark)
    how = f"It stands at {stands_at}. To leave it so, write {queue.KEEP} under points. Your note is the reply."
    return f"{text}\n{how}" if stands_at else text


def case_text(book: Gradebook, case: queue.Case, root: Path) -> str:
    mark, language = case.mark, book.issued.language
    facts = {
        "question": question_text(book, mark),
        "key": key_text(book, mark),
        "answer": "\n".join(checked_lines(mark, language)) or mark.answer,
        "open": "\n".join(str(root / path) for path in mark.path.split("; ") if path.startswith("submissions/")),
        "read as": mark.verdict.read_as,
        "mark": _mark_in_question(mark),
        "why": text_for_instructor(book, mark),
    }
    return f"Item {mark.item.label}, from {', '.join(record.student.id for record, _ in case.marks)}\n{as_facts(facts)}"


def review_rows(book: Gradebook, cases: list[queue.Case], *, each_student: bool) -> Rows:
    rows = [list(REVIEW_COLUMNS)]
    for case in cases:
        mark, language = case.mark, book.issued.language
        students = [record.student.id for record, _ in case.marks]
        read = "\n".join(checked_lines(mark, language)) or mark.verdict.read_as
        shared = [
            mark.item.label,
            question_text(book, mark),
            key_text(book, mark),
            mark.answer,
            read,
            _reason(mark),
            _for_a_review_sheet(book, mark),
        ]
        for who in students if each_student else [", ".join(students)]:
            rows.append([case.id, who, *shared, points_text(mark.item.points), "", ""])
    return rows
