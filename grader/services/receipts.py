"""What was taken in: each file with whose work it held, and the work that needs a person to say whose it is."""

from collections import defaultdict
from dataclasses import dataclass

from grader.course.events import Event, Intake, Work
from grader.course.gradebook import Gradebook
from grader.course.owners import Held, Owners, where_is
from grader.course.students import Student
from grader.course.worksheets import Worksheets


@dataclass(frozen=True)
class Receipt:
    """The latest time that one file was taken in."""

    event: Event
    intake: Intake
    students: list[Student]  # for whom it counts
    held: int  # pieces of work in it


@dataclass(frozen=True)
class Stray:
    """Work that is held, or of which a person has said whose it is."""

    work: Work
    where: str
    held: Held | None
    students: list[Student]  # whose it may be; or the one whom it was given to, unless that was nobody


def receipts(book: Gradebook) -> list[Receipt]:
    """The latest first."""
    owners, held = defaultdict[str, dict[str, Student]](dict), {one.code for one in book.handed_in.held}
    for owned in Owners(book.issued, book.log, Worksheets(book.log)).owned:
        owners[owned.intake.identity][owned.student.id] = owned.student
    found: dict[str, Receipt] = {}
    for run, intake in reversed(book.log.intakes):
        unowned = sum(work.code in held for work in intake.works)
        receipt = Receipt(book.log.events[run], intake, list(owners[intake.identity].values()), unowned)
        found.setdefault(intake.identity, receipt)
    return list(found.values())


def strays(book: Gradebook) -> list[Stray]:
    held, found = {one.code: one for one in book.handed_in.held}, {}
    for _, intake in book.log.intakes:
        for work in intake.works:
            if (code := work.code) in held:
                ids = [*held[code].students, *work.namesakes]
            elif code in book.log.attributed:
                ids = [book.log.attributed[code]]
            else:
                continue
            students = [book.issued.directory[one] for one in book.issued.directory.ids_of(ids)]
            found[code] = Stray(work, where_is(intake, work), held.get(code), students)
    return list(found.values())
