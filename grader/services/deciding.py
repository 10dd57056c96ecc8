"""A person's decisions: a mark, a typed-in answer, whose a piece of work is, a void item, and taking one back.

With `dry_run`, each says whose marks would change, and writes nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.course import awards, queue, typed_in, undoing
from grader.course.appeals import appeal_on
from grader.course.events import Attribution, Change, Decision, Event, Release, Transcription, Voiding
from grader.course.gradebook import Gradebook, Mark, Record, under_current_ids
from grader.course.students import Student
from grader.errors import GraderError, at, naming, some_of
from grader.language import remedy, tr
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.services.showing import step_in_words


def _notices_on_questions(book: Gradebook, event: Event) -> list[str]:
    given = [(one.student, one.item) for one in event.changes if isinstance(one, Decision)]
    unanswered = [one for one in given if (appeal := appeal_on(book.log, *one)) and not appeal.reply]
    how = remedy(
        command=tr("A student's question still waits, so the new mark counts once you reply in `grader review`"),
        page=tr("A student's question still waits, so the new mark counts once you reply on the Marking tab"),
    )
    return naming(how, [f"{student} ({item})" for student, item in unanswered])


def _made(assignment: Assignment, event: Event, *, dry_run: bool) -> Marked:
    book = assignment.book(event)
    marked = Marked.of(assignment.folder, book) if dry_run else assignment.record(event, book)
    marked.notices += _notices_on_questions(book, event)
    return marked


def decide(
    root: Path, actor: Actor, changes_for: Callable[[Assignment], Sequence[Change]], *, dry_run: bool = False
) -> Marked:
    """The changes are made from the folder as it stands once it is locked."""
    if dry_run:
        assignment = Assignment.load(root)
        return _made(assignment, assignment.event(actor, changes_for(assignment)), dry_run=True)
    with Assignment.locked(root) as assignment:
        return _made(assignment, assignment.event(actor, changes_for(assignment)), dry_run=False)


@dataclass(frozen=True)
class Found:
    """One student's mark for one item."""

    book: Gradebook
    record: Record
    mark: Mark

    @property
    def late_files(self) -> dict[str, str]:
        return typed_in.late_files(self.book.handed_in, self.record.student.id, self.mark.entry)

    def typing_in(self, text: str, read_from: str) -> Transcription:
        student, mark = self.record.student.id, self.mark
        return typed_in.typing_in(self.book.handed_in, student, mark.item.label, mark.variant, text, read_from)

    def as_typed_in(self, assignment: Assignment, actor: Actor, typing: Transcription) -> "Found":
        """How that answer would be read and marked. Nothing is written."""
        book = assignment.book(assignment.event(actor, [typing]), [self.record.student])
        return Found(book, book.records[0], book.records[0].marks[self.mark.item.label])


def refuse_if_dropped(student: Student) -> None:
    if not student.enrolled:
        raise GraderError(
            remedy(
                command=tr(
                    "{student} is no longer on the roster. Put them back with `grader generate` first.",
                    student=student.id,
                ),
                page=tr("{student} is no longer on the roster. Put them back on it first.", student=student.id),
            )
        )


def refuse_if_void(mark: Mark) -> None:
    if mark.voided:
        raise GraderError(
            remedy(
                command=tr(
                    "item {item} is void for everyone. Bring it back with `grader void --restore`.",
                    item=mark.item.label,
                ),
                page=tr("Item {item} is void for everyone. Restore it first.", item=mark.item.label),
            )
        )


def find(assignment: Assignment, student: str, label: str) -> Found:
    """A mark that a person may change."""
    item, who = assignment.issued.item(label), assignment.issued.directory[student]
    refuse_if_dropped(who)
    book = assignment.book(students=[who])
    (record,) = book.records
    refuse_if_void(record.marks[item.label])
    return Found(book, record, record.marks[item.label])


def override(
    root: Path,
    actor: Actor,
    student: str,
    label: str,
    points: str,
    note: str = "",
    *,
    comments: Sequence[str] = (),
    equal_too: bool = False,
    saw_the_question: bool = False,
    dry_run: bool = False,
) -> Marked:
    """With rubric comments, `points` may be empty. `equal_too` corrects the mark of a whole case of equal answers.

    From someone who `saw_the_question` that the student asked about this mark, the note is the reply to it.
    """
    others: list[str] = []

    def changes_for(assignment: Assignment) -> Sequence[Change]:
        found = find(assignment, student, label)
        was_for_a_person = found.mark.verdict.score is None
        if equal_too and not was_for_a_person:
            raise GraderError(
                tr("this answer never waited for review, so it has no equal ones. Leave out --equal-too.")
            )
        with at(tr("item {item}", item=found.mark.item.label)):
            award = awards.award(found.book.log, found.mark.item, points=points, comments=comments, note=note)
        if found.mark.is_questioned and saw_the_question:
            return queue.reply(found.record, found.mark, award, final=True)
        if found.mark.is_questioned and equal_too:
            raise GraderError(tr("this mark is questioned, so it is a case of its own. Reply to the question first."))
        case = queue.case_of(assignment.book() if was_for_a_person else found.book, found.record, found.mark)
        if equal_too:
            return case.decisions(award)
        others.extend(record.student.id for record, mark in case.marks[1:] if mark.decided)
        return [queue.decision(found.record, found.mark, award, final=True)]

    marked = decide(root, actor, changes_for, dry_run=dry_run)
    changed = {change.student for change in marked.changes}
    if unchanged := [other for other in others if other not in changed]:
        kept = tr("The same answer keeps its earlier mark for {students}.", students=some_of(unchanged, 10))
        how = remedy(
            command=tr("To change them all, take this back with `grader undo`, and give it again with --equal-too."),
            page=tr("To change them all, mark the answer again on the marking screen."),
        )
        marked.notices.append(f"{kept} {how}")
    return marked


def take_back_mark(root: Path, actor: Actor, student: str, label: str, *, dry_run: bool = False) -> Marked:
    """An override or a reviewed mark, whoever gave it. What stood before it stands again."""

    def changes_for(assignment: Assignment) -> Sequence[Change]:
        found = find(assignment, student, label)
        return [undoing.taking_back_a_mark(found.book.log, found.record.student.id, found.mark)]

    return decide(root, actor, changes_for, dry_run=dry_run)


def type_in(
    root: Path, actor: Actor, student: str, label: str, text: str, *, read_from: str = "", dry_run: bool = False
) -> tuple[Found, Marked]:
    """The answer that the actor sees on paper or in a photo; empty if nothing was written. Returns its mark too."""
    typed: list[Found] = []

    def changes_for(assignment: Assignment) -> Sequence[Change]:
        found = find(assignment, student, label)
        typing = found.typing_in(text, read_from)
        typed.append(found.as_typed_in(assignment, actor, typing))
        return [typing]

    marked = decide(root, actor, changes_for, dry_run=dry_run)
    return typed[0], marked


def take_back_typed_answer(root: Path, actor: Actor, student: str, label: str, *, dry_run: bool = False) -> Marked:
    def changes_for(assignment: Assignment) -> Sequence[Change]:
        found = find(assignment, student, label)
        return [undoing.taking_back_a_typed_answer(found.book.log, found.record.student.id, found.mark)]

    return decide(root, actor, changes_for, dry_run=dry_run)


def undo(root: Path, actor: Actor, *, dry_run: bool = False) -> tuple[list[str], Marked]:
    """The actor's latest mark, typed-in answer or change to a rubric. Returns what that step was too."""
    taken: list[str] = []

    def changes_for(assignment: Assignment) -> Sequence[Change]:
        log = under_current_ids(assignment.issued, assignment.log)
        if not (steps := undoing.steps_of(log, actor.name)):
            raise GraderError(tr("{person} has nothing to take back here.", person=actor.name))
        change = undoing.undoing(log, steps[0].name)
        taken.extend(step_in_words(assignment.issued, log, change))
        return [change]

    return taken, decide(root, actor, changes_for, dry_run=dry_run)


def assign(root: Path, actor: Actor, code: str, student: str | None, *, dry_run: bool = False) -> Marked:
    def changes_for(assignment: Assignment) -> Sequence[Change]:
        if not any(code == work.code for _, intake in assignment.log.intakes for work in intake.works):
            raise GraderError(
                remedy(
                    command=tr(
                        "no work has the code '{code}'. Run `grader grade` to see the notes that give the codes.",
                        code=code,
                    ),
                    page=tr("This page is out of date. Reload it, and try again."),
                )
            )
        return [Attribution(work=code, student=assignment.issued.directory[student].id if student else "")]

    return decide(root, actor, changes_for, dry_run=dry_run)


def void(
    root: Path, actor: Actor, label: str, *, full_marks: bool = False, restore: bool = False, dry_run: bool = False
) -> Marked:
    state: Literal["", "full", "void"] = "" if restore else "full" if full_marks else "void"

    def changes_for(assignment: Assignment) -> Sequence[Change]:
        return [Voiding(item=assignment.issued.item(label).label, state=state)]

    return decide(root, actor, changes_for, dry_run=dry_run)


def release(root: Path, actor: Actor, *, withhold: bool = False) -> Marked:
    return decide(root, actor, lambda assignment: [Release(released=not withhold)])
