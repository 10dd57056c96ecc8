"""A person's decisions: a mark, whose a piece of work is, a void item, and the release of solutions."""

from pathlib import Path
from typing import Literal

from grader.course import queue
from grader.course.events import Attribution, Release, Voiding
from grader.errors import GraderError, at
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked


def override(root: Path, actor: Actor, student: str, label: str, points: str, note: str = "") -> Marked:
    with Assignment.locked(root) as assignment:
        item = assignment.issued.item(label)
        if not assignment.issued.directory[student].enrolled:
            raise GraderError(f"{student} is no longer on the roster. Put them back with `grader generate` first.")
        (record,) = assignment.book(students=[assignment.issued.directory[student]]).records
        mark = record.marks[item.label]
        if mark.voided:
            raise GraderError(f"item {item.label} is void for everyone. Bring it back with `grader void --restore`.")
        with at(f"item {item.label}"):
            decision = queue.decision(record, mark, queue.read_points(points, item.points), note, final=True)
        return assignment.record(assignment.event(actor, [decision]))


def assign(root: Path, actor: Actor, code: str, student: str | None) -> Marked:
    with Assignment.locked(root) as assignment:
        if not any(code == work.code for _, intake in assignment.log.intakes for work in intake.works):
            raise GraderError(
                f"no work has the code '{code}'. Run `grader grade` to see the notes that give the codes."
            )
        owner = assignment.issued.directory[student].id if student else ""
        return assignment.record(assignment.event(actor, [Attribution(work=code, student=owner)]))


def void(root: Path, actor: Actor, label: str, *, full_marks: bool = False, restore: bool = False) -> Marked:
    with Assignment.locked(root) as assignment:
        state: Literal["", "full", "void"] = "" if restore else "full" if full_marks else "void"
        voiding = Voiding(item=assignment.issued.item(label).label, state=state)
        return assignment.record(assignment.event(actor, [voiding]))


def release(root: Path, actor: Actor, *, withhold: bool = False) -> Marked:
    with Assignment.locked(root) as assignment:
        return assignment.record(assignment.event(actor, [Release(released=not withhold)]))
