"""One student's marks, and how each came to be."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.course.events import Decision, Event, MarksChanged
from grader.course.gradebook import Gradebook, Record
from grader.course.handed_in import Entry
from grader.services.assignment import Assignment


@dataclass(frozen=True)
class Shown:
    book: Gradebook
    record: Record

    def history(self, item: str) -> Iterator[tuple[Event, Entry | Decision | str]]:
        """Each answer, person's mark and resulting mark, oldest first."""
        student = self.record.student.id
        entries = self.book.handed_in.entries.get(student, {}).get(item, [])
        for run, event in enumerate(self.book.log.events):
            yield from ((event, entry) for entry in entries if entry.run == run)
            for change in event.changes:
                if isinstance(change, Decision) and (change.student, change.item) == (student, item):
                    yield event, change
                elif isinstance(change, MarksChanged) and item in change.marks.get(student, {}):
                    yield event, change.marks[student][item]


def show(root: Path, student: str) -> Shown:
    assignment = Assignment.load(root)
    book = assignment.book(students=[assignment.issued.directory[student]])
    return Shown(book, book.records[0])
