"""The answers that wait for a person. The same answer to the same key is one case."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import files
from grader.course import equal_answers
from grader.course.awards import Award
from grader.course.events import Decision, Reply
from grader.course.gradebook import Gradebook, Mark, Record
from grader.course.table_files import read_sheets
from grader.course.tables import find_table, row_name
from grader.errors import GraderError, at
from grader.language import tr
from grader.marking.verdict import MARKER_ERROR

KEEP = "keep"  # on a review sheet, in place of points, for a questioned mark
# What is to be decided here depends on the rest of one student's work.
_PERSONAL = frozenset({"waits", "answer-changed", "marks-differ", "unknown-time"})


@dataclass(frozen=True)
class Case:
    id: str
    marks: list[tuple[Record, Mark]]
    likeness: str = ""  # if its mark is to hold for an equal answer that comes later

    @property
    def mark(self) -> Mark:
        return self.marks[0][1]

    def decisions(self, award: Award) -> Sequence[Decision | Reply]:
        """For someone who was shown the case, and so any question about it."""
        if self.mark.is_questioned:
            return reply(*self.marks[0], award, final=self.mark.is_overridden)
        return [decision(record, mark, award, likeness=self.likeness) for record, mark in self.marks]


def decision(record: Record, mark: Mark, award: Award, *, final: bool = False, likeness: str = "") -> Decision:
    """For this student alone, unless it has a likeness. `final` makes it an override."""
    return Decision(
        student=record.student.id,
        item=mark.item.label,
        points=award.points,
        out_of=mark.item.points,
        answer=mark.answer,
        variant=mark.variant,
        note=award.note,
        final=final,
        comments=list(award.comments),
        adjustment=award.adjustment,
        likeness=likeness,
    )


def keeping(mark: Mark, note: str) -> Award:
    """What leaves a questioned mark as it stands."""
    if not mark.is_questioned or mark.share is None:
        raise GraderError(tr("There is no questioned mark to keep here. Give points."))
    return Award(mark.item.points * mark.share, note)


def changes_nothing(mark: Mark, award: Award) -> bool:
    """Points are compared as they are shown."""
    comments = mark.decided.decision.comments if mark.decided else []
    has_new_comments = bool(award.comments) and set(award.comments) != set(comments)
    if mark.share is None or has_new_comments:
        return False
    return round(award.points, 4) == round(mark.item.points * mark.share, 4)


def reply(record: Record, mark: Mark, award: Award, *, final: bool) -> Sequence[Decision | Reply]:
    """The award's note is the reply. Keeping a mark stores no decision, so nothing that follows from it can change."""
    keeps = changes_nothing(mark, award) and not (final and mark.penalty)
    said = Reply(student=record.student.id, item=mark.item.label, text=award.note, keeps_the_mark=keeps)
    given = decision(record, mark, award, final=final).model_copy(update={"note": "", "on_appeal": True})
    return [said] if keeps else [given, said]


def appeal_id(book: Gradebook, record: Record, mark: Mark) -> str:
    """No review sheet that was made before the question has it."""
    return equal_answers.case_id(book.issued, mark.item, mark.variant, mark.answer, f"{record.student.id}\x1fappeal")


def _own_id(book: Gradebook, record: Record, mark: Mark) -> str:
    return equal_answers.case_id(book.issued, mark.item, mark.variant, mark.answer, record.student.id)


def _may_point_elsewhere(mark: Mark) -> bool:
    return mark.verdict.reason == MARKER_ERROR or not equal_answers.is_only_mathematics(mark.answer)


def _is_on_appeal(mark: Mark) -> bool:
    return mark.is_questioned or (mark.decided is not None and mark.decided.decision.on_appeal)


def _shared_id(record: Record, mark: Mark) -> str:
    """Empty if this answer is to be marked by itself."""
    if mark.verdict.score is not None or mark.verdict.reason in _PERSONAL or _is_on_appeal(mark):
        return ""
    return "" if mark.likeness and record.files and _may_point_elsewhere(mark) else mark.likeness


def _ids_on_sheets(book: Gradebook, record: Record, mark: Mark) -> list[str]:
    """Each that a review sheet may have given it. The first release joined answers by their text and key alone."""
    ids = [_own_id(book, record, mark)]
    if mark.decided or mark.verdict.reason not in _PERSONAL:
        as_released = equal_answers.case_id(book.issued, mark.item, mark.variant, mark.answer, "")
        ids += filter(None, [mark.likeness, as_released])
    return ids


def _empty_case(name: str, mark: Mark, *, is_shared: bool) -> Case:
    return Case(name, [], name if is_shared and not _may_point_elsewhere(mark) else "")


def cases(book: Gradebook, *, settled_too: bool = False) -> list[Case]:
    """Item by item; then the files that a person must open, student by student.

    With `settled_too`, an answer is there under each id that a review sheet may have given it, but for `appeal_id`.
    """
    found: dict[str, Case] = {}
    marks = [(record, record.marks[label]) for label in book.issued.items for record in book.records]
    marks.sort(key=lambda pair: pair[0].student.id if pair[1].path else "")
    for record, mark in marks:
        if mark.is_questioned and not (record.excused or settled_too):
            case = Case(appeal_id(book, record, mark), [(record, mark)])
            found[case.id] = case
        elif (mark.standing.points is None and not record.excused) or (settled_too and mark.decided):
            shared = _shared_id(record, mark)
            for name in _ids_on_sheets(book, record, mark) if settled_too else [shared or _own_id(book, record, mark)]:
                found.setdefault(name, _empty_case(name, mark, is_shared=name == shared)).marks.append((record, mark))
    return list(found.values())


def _standing(record: Record, mark: Mark) -> object:
    """The same for answers that wait together, or were settled together."""
    if mark.decided is None:
        return record.excused
    given = mark.decided.decision
    return given.final and record.student.id, given.share, given.note, tuple(given.comments)


def group_of(record: Record, mark: Mark) -> Hashable:
    """Equal for the answers that `case_of` puts together."""
    name = _shared_id(record, mark)
    return (name, _standing(record, mark)) if name else (record.student.id, mark.item.label)


def case_of(book: Gradebook, record: Record, mark: Mark) -> Case:
    """Any answer, waiting or not, with the equal ones in the book that a new mark for it should reach too."""
    if not (name := _shared_id(record, mark)):
        return Case(_own_id(book, record, mark), [(record, mark)])
    case = _empty_case(name, mark, is_shared=not mark.is_overridden)
    case.marks.append((record, mark))
    for other in book.records:
        theirs = other.marks[mark.item.label]
        is_equal = other.student.id != record.student.id and _shared_id(other, theirs) == name
        if is_equal and _standing(other, theirs) == _standing(record, mark):
            case.marks.append((other, theirs))
    return case


def filled_rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """The rows of a review sheet that have points, each with its place."""
    data = files.read_bytes(path)
    with at(path):
        table = find_table(read_sheets(path.name, data), ["case"])
        places = {
            name: table.column(name.replace("_", "")) if table else None
            for name in ("case", "points", "note", "student_id", "item")
        }
        if table is None or places["points"] is None:
            raise GraderError(
                tr("this has no `case` and `points` columns. Make review sheets with `grader review --split`.")
            )
    for number, row in table.rows:
        cells = {name: "" if place is None else row[place].strip() for name, place in places.items()}
        if cells["points"]:
            yield f"{path}, {row_name(number)}", cells
