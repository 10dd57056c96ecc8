"""The end of `grader review`: the files that came after students' typed answers."""

from functools import partial
from pathlib import Path

from grader.cli.console import say
from grader.cli.judging import key
from grader.course.gradebook import Record, points_text
from grader.language import tr
from grader.services import looking
from grader.services.actor import Actor
from grader.services.marked import Marked
from grader.services.reviewing import Stopped


def _has_looked(root: Path, record: Record) -> bool:
    say("\n" + tr("{student} sent a file after these answers, whose marks stand:", student=record.student.id))
    for label, mark in record.marks.items():
        answer = " ".join(mark.answer.split())[:80]
        say(f"  {label}  {points_text(mark.points) or '–'} / {points_text(mark.out_of)}  {answer}")
    say("\n".join(tr("Open: {path}", path=root / path) for path in record.unseen))
    say(tr("If it changes a mark, use `grader override` or `grader type-in`."), err=True)
    while True:
        say(tr("[y]es, I have looked at it  [s]kip  [q]uit"), err=True)
        match key():
            case "y" | "ㅛ":
                return True
            case "s":
                return False
            case "q":
                raise Stopped


def look_through(root: Path, actor: Actor) -> tuple[int, Marked | None]:
    return looking.look_through(root, actor, partial(_has_looked, root))
