"""A file that came after a student's typed answers or a person's marks. Those stand, and a person looks at it once."""

from collections.abc import Iterable

from grader.course.events import Look
from grader.course.gradebook import Gradebook, Record


def waiting(book: Gradebook) -> list[Record]:
    return [record for record in book.records if record.unseen]


def seen(record: Record, paths: Iterable[str]) -> Look:
    """`paths` are those that the person was shown, so that a file which has come since still waits."""
    return Look(student=record.student.id, files=[path for path in paths if path in record.unseen])
