"""The keys of `grader review`: what a person at a terminal does with one case."""

import sys

import click

from grader.cli.console import say
from grader.cli.student import typed_answer_text
from grader.course import awards, queue
from grader.course.awards import Award
from grader.course.gradebook import points_text
from grader.course.typed_in import EARLIER
from grader.errors import GraderError
from grader.language import tr
from grader.render.results import case_text
from grader.services.reviewing import AskAgain, Stopped, Waiting

_HANGUL_KEYS = str.maketrans("ㄹㅗㅋㅔㅜㄴㅂㅊㅁㅅㅕㅏ", "fhzpnsqcatuk")  # the same keys, with the Korean layout on


def line(prompt: str) -> str:
    click.echo(prompt + " ", nl=False, err=True)
    return sys.stdin.readline().strip()


def key() -> str:
    """One press on a terminal; otherwise one line."""
    try:
        pressed = click.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "q"
    except (KeyboardInterrupt, EOFError):
        return "q"
    return pressed.strip().lower().translate(_HANGUL_KEYS)


def _offer(waiting: Waiting) -> None:
    item = waiting.case.mark.item
    for number, comment in enumerate(waiting.rubric, 1):
        say(f"  {number}  {awards.signed_text(comment.share * item.points)}  {comment.text}", err=True)
    say(
        tr(
            "Out of {points}:  [f]ull  [h]alf  [z]ero  0-9 points  [p] other points  [n]ote first  [s]kip  [q]uit",
            points=points_text(item.points),
        ),
        err=True,
    )
    say(tr("  [c]omments  [a]dd a comment  [t]ype in the answer  [u]ndo"), err=True)
    if waiting.case.mark.points_in_question is not None:
        say(tr("  [k]eep the mark that is questioned. A note is your reply."), err=True)


def _award(waiting: Waiting, pressed: str, note: str) -> Award:
    item = waiting.case.mark.item
    if pressed == "k":
        return queue.keeping(waiting.case.mark, note)
    if pressed == "c":
        numbers = line(tr("Numbers of the comments:")).replace(",", " ").split()
        if not numbers:
            raise GraderError(tr("No comment was chosen."))
        adjustment = line(tr("Adjustment, such as -0.5 (Enter for none):"))
        return awards.award(waiting.log, item, comments=numbers, adjustment=adjustment, note=note)
    shares = {"f": item.points, "h": item.points / 2, "z": item.points * 0}
    if pressed in shares:
        return Award(shares[pressed], note)
    return Award(awards.read_points(line(tr("Points:")) if pressed == "p" else pressed, item.points), note)


def _typed_answer(waiting: Waiting) -> str:
    student = waiting.case.marks[0][0].student.id
    if not waiting.case.mark.item.part.is_long:
        return line(tr("What {student} wrote (Enter for nothing):", student=student))
    say(tr("What {student} wrote, line by line. An empty line ends it:", student=student), err=True)
    return "\n".join(iter(lambda: line(">"), ""))


def _where_it_was_read(waiting: Waiting) -> str:
    if not (late := list(waiting.first.late_files.values())):
        return ""
    say("\n".join(f"  {number}  {name}" for number, name in enumerate([tr("The earlier work"), *late], 1)), err=True)
    sources = {str(number): name for number, name in enumerate([EARLIER, *late], 1)}
    while (number := line(tr("A late file came too. The number of what you read:"))) not in sources:
        if not number:
            raise AskAgain
    return sources[number]


def _type_in(waiting: Waiting) -> bool:
    """Whether the person kept it, having seen how it would be marked."""
    typing = waiting.first.typing_in(_typed_answer(waiting), _where_it_was_read(waiting))
    say(typed_answer_text(waiting.as_typed_in(typing)))
    say(tr("Keep it?  [y]es  [n]o"), err=True)
    if is_kept := key() in ("y", "ㅛ"):
        waiting.type_in(typing)
    return is_kept


def judge(waiting: Waiting) -> Award | None:
    say(f"\n[{waiting.number} of {waiting.cases}] {case_text(waiting.book, waiting.case, waiting.root)}")
    note = ""
    while True:
        _offer(waiting)
        try:
            match key():
                case "q":
                    raise Stopped
                case "s":
                    return None
                case "n":
                    note = line(tr("Note for the student:"))
                case "a":
                    waiting.add_comment(line(tr("Comment:")), line(tr("Points that it costs:")))
                case "u":
                    say(tr("Taken back: {step}", step=waiting.undo()), err=True)
                    raise AskAgain
                case "t":
                    if _type_in(waiting):
                        raise AskAgain
                case pressed:
                    award = _award(waiting, pressed, note)
                    gave = tr("Gave {points}.", points=points_text(award.points))
                    say(tr("Kept the mark.") if pressed == "k" else gave, err=True)
                    return award
        except GraderError as error:
            say(str(error), err=True)
