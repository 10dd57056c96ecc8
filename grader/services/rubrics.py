"""An item's rubric. A comment is known by its number in the list, its text or its name."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader.course import awards
from grader.course.events import CommentChanged
from grader.course.rubric import Comment
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.deciding import decide
from grader.services.marked import Marked


@dataclass(frozen=True)
class Listed:
    key: str  # its number, or the name of one that was removed
    comment: Comment
    points: Fraction
    uses: int  # marks that have it


def rubric(root: Path, label: str | None = None) -> list[Listed]:
    """Of one item or of all. A removed comment is listed for as long as a mark has it."""
    book = Assignment.load(root).book()
    marks = (mark for record in book.records for mark in record.marks.values())
    uses = Counter(comment.name for mark in marks if mark.decided for comment in mark.decided.comments)
    found = []
    for item in [book.issued.item(label)] if label else book.issued.items.values():
        keyed = {str(number): one for number, one in enumerate(awards.rubric_of(book.log, item.label), 1)}
        own = (one for one in book.log.comments.values() if one.item == item.label)
        keyed |= {one.name: one for one in own if one.is_removed and uses[one.name]}
        found += [Listed(key, one, one.share * item.points, uses[one.name]) for key, one in keyed.items()]
    return found


def add(root: Path, actor: Actor, label: str, text: str, points: str) -> Marked:
    return decide(root, actor, lambda own: [awards.adding_comment(own.log, own.issued.item(label), text, points)])


def change(
    root: Path,
    actor: Actor,
    label: str,
    key: str,
    *,
    text: str | None = None,
    points: str | None = None,
    dry_run: bool = False,
) -> Marked:
    """Every mark that has the comment follows."""

    def changes_for(assignment: Assignment) -> list[CommentChanged]:
        return awards.changing_comment(assignment.log, assignment.issued.item(label), key, text=text, points=points)

    return decide(root, actor, changes_for, dry_run=dry_run)


def remove(root: Path, actor: Actor, label: str, key: str) -> Marked:
    """No mark changes: those that have the comment keep it."""
    return decide(root, actor, lambda own: [awards.removing_comment(own.log, own.issued.item(label), key)])
