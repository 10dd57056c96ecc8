"""What a module in `systems/` offers: any of exports, a reader for its tables, and its way of naming files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from grader.course.events import Intake, Participant, Work
from grader.course.gradebook import Gradebook, Record
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.tables import Table
from grader.errors import naming
from grader.language import remedy, tr
from grader.lms.upload import Upload


@dataclass(frozen=True)
class Request:
    root: Path
    issued: Issued
    log: Log
    book: Callable[[], Gradebook]  # marks everyone, so it is called only for grades
    variants: int | None = None  # of each problem, in a quiz
    missing_is_zero: bool = False

    def totals(self, notes: list[str]) -> list[tuple[Record, Fraction | None]]:
        """Those whose marking is done, with no total for missing or excused work. The others go into `notes`."""
        book = self.book()
        waiting = [record.student.id for record in book.records if record.pending]
        unsure = [record.student.id for record in book.records if book.may_have_held_work(record)]
        half_entered = [record.student.id for record in book.records if book.yet_to_enter(record)]
        done = [record for record in book.records if not book.is_unfinished(record)]
        missing = [record.student.id for record in done if record.missing and not self.missing_is_zero]
        notes += naming(tr("Left out until their answers are reviewed"), waiting)
        notes += naming(tr("Left out until every item has a mark; enter 0 where nothing was written"), half_entered)
        notes += naming(
            remedy(
                command=tr("Left out while work that may be theirs is held; `grader grade` names it"),
                page=tr("Left out while work that may be theirs is held; assign it on the Work tab"),
            ),
            unsure,
        )
        notes += naming(
            tr("Left out while they can still hand in online; their deadline, or releasing the solutions, ends that"),
            [record.student.id for record in book.records if book.may_hand_in_online(record)],
        )
        notes += naming(
            remedy(
                command=tr("Left out until you accept or decline their online draft, with `grader drafts`"),
                page=tr("Left out until you accept or decline their draft, on the Online tab"),
            ),
            [record.student.id for record in book.records if book.has_a_draft_to_settle(record)],
        )
        notes += naming(
            remedy(
                command=tr("No work, so no grade (--missing zero gives 0)"),
                page=tr("No work, so no grade (you can choose to export 0 for missing work)"),
            ),
            missing,
        )
        if self.missing_is_zero:
            at_risk = [record.student.id for record in done if book.may_have_nameless_work(record)]
            notes += naming(tr("Given 0, though held work that names nobody may be theirs; assign it first"), at_risk)
        return [(record, None if record.excused or record.student.id in missing else record.total) for record in done]


@dataclass(frozen=True)
class Export:
    content: bytes
    steps: list[str]  # to take in the LMS
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    works: list[Work] = field(default_factory=list)
    participants: dict[str, Participant] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def intake(self, upload: Upload) -> Intake:
        return Intake(
            name=upload.name,
            digest=upload.digest,
            path=upload.kept_at,
            works=self.works,
            participants=self.participants,
        )


@dataclass(frozen=True)
class Sender:
    """What the LMS put in a file's name."""

    account: str
    name: str  # the student's own name for the file
    late: bool | None = None
    certain: bool = True  # that the name is the LMS's, and no accident such as marks_2027_03_14.csv


@dataclass(frozen=True)
class System:
    exports: Mapping[str, Callable[[Request], Export]] = field(default_factory=dict)  # by `--to` target
    read_table: Callable[[Table, Upload, Issued], Reading | None] = lambda table, upload, issued: None
    sender: Callable[[str], Sender | None] = lambda name: None
