"""The answers that wait for a person. The same answer to the same key is one case."""

import hashlib
from dataclasses import dataclass
from fractions import Fraction

from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.log import Decision
from grader.errors import GraderError

# What is to be decided here depends on the rest of one student's work.
_PERSONAL = frozenset({"waits", "answer-changed", "manual", "attachment", "unlabelled"})


@dataclass(frozen=True)
class Case:
    id: str
    marks: list[tuple[Record, Mark]]

    @property
    def mark(self) -> Mark:
        return self.marks[0][1]

    def decisions(self, points: Fraction, note: str) -> list[Decision]:
        return [decision(record, mark, points, note) for record, mark in self.marks]


def decision(record: Record, mark: Mark, points: Fraction, note: str, *, final: bool = False) -> Decision:
    return Decision(
        student=record.student.id,
        item=mark.item.label,
        points=points,
        out_of=mark.item.points,
        answer=mark.answer,
        variant=mark.variant,
        note=note,
        final=final,
    )


def read_points(text: str, out_of: Fraction) -> Fraction:
    try:
        points = Fraction(text.strip().replace(",", ".")) if len(text) < 30 and "e" not in text.lower() else None
    except (ValueError, ZeroDivisionError):
        points = None
    if points is None or not 0 <= points <= out_of:
        raise GraderError(f"'{text}' is not a mark from 0 to {points_text(out_of)}. Give a number in that range.")
    return points


def case_id(book: Gradebook, record: Record, mark: Mark) -> str:
    owner = record.student.id if mark.verdict.reason in _PERSONAL else ""
    same = "\x1f".join([book.issued.id, mark.item.label, book.key(mark), " ".join(mark.answer.split()), owner])
    return "c" + hashlib.sha256(same.encode("utf-8", "replace")).hexdigest()[:9]


def cases(book: Gradebook, *, settled_too: bool = False) -> list[Case]:
    """In the order of the items."""
    found: dict[str, Case] = {}
    for label in book.issued.items:
        for record in book.records:
            mark = record.marks[label]
            if (mark.points is None and not record.excused) or (settled_too and mark.decided):
                name = case_id(book, record, mark)
                found.setdefault(name, Case(name, [])).marks.append((record, mark))
    return list(found.values())
