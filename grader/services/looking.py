"""A person looks at a file that came after a student's typed answers."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from grader.course import looks
from grader.course.gradebook import Record
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.services.reviewing import Stopped


def mark_seen(root: Path, actor: Actor, student: str, paths: Iterable[str]) -> Marked:
    """`paths` are the files that the person was shown."""
    with Assignment.locked(root) as assignment:
        (record,) = assignment.book(students=[assignment.issued.directory[student]]).records
        look = looks.seen(record, paths)
        return assignment.record(assignment.event(actor, [look] if look.files else []))


def look_through(root: Path, actor: Actor, has_looked: Callable[[Record], bool]) -> tuple[int, Marked | None]:
    """Asks about each student who has such a file. Returns how many there are, and the marks if any was settled."""
    waiting, marked = looks.waiting(Assignment.load(root).book()), None
    with suppress(Stopped):
        for record in filter(has_looked, waiting):
            marked = mark_seen(root, actor, record.student.id, record.unseen)
    return len(waiting), marked
