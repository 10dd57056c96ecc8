"""How a class stands after a run."""

from dataclasses import dataclass, field

from grader.course import looks, queue
from grader.course.events import WAITING
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook
from grader.course.owners import Held
from grader.marking.verdict import MARKER_ERROR


@dataclass(frozen=True)
class MarkChange:
    student: str
    item: str
    before: str  # as `Mark.state` gives it
    after: str
    name: str  # the student's

    @property
    def is_a_first_mark(self) -> bool:
        return self.before in ("", WAITING)


@dataclass
class Marked:
    folder: Folder
    changes: list[MarkChange]
    students: int
    handed_in: int
    waiting: int  # answers
    marker_failures: int
    held: list[Held]
    withheld: list[str]  # students who do not see the released solutions yet
    to_look_at: list[str]  # students with a file that came after their typed answers
    notices: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # each file that was not taken in, with the reason

    @classmethod
    def of(cls, folder: Folder, book: Gradebook) -> "Marked":
        marks = [mark for record in book.records for mark in record.marks.values()]
        names = {record.student.id: record.student.name for record in book.records}
        return cls(
            folder,
            [
                MarkChange(student, item, book.log.marks.get((student, item), ""), mark, names[student])
                for student, own in book.changes.items()
                for item, mark in own.items()
            ],
            students=len(book.records),
            handed_in=sum(record.handed_in for record in book.records),
            waiting=sum(len(case.marks) for case in queue.cases(book)),
            marker_failures=sum(mark.verdict.reason == MARKER_ERROR for mark in marks),
            held=book.handed_in.held,
            withheld=[record.student.id for record in book.records if book.log.released and not record.sees_solutions],
            to_look_at=[record.student.id for record in looks.waiting(book)],
        )
