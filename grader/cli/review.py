"""Commands for the marks that a person gives."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.console import PATH, by, folder, say
from grader.errors import GraderError
from grader.services.actor import Actor
from grader.services.outcome import counted

if TYPE_CHECKING:
    from grader.course.awards import Award
    from grader.services.reviewing import Waiting

_KEYS = "[f]ull  [h]alf  [z]ero  0-9 points  [p] other points  [n]ote first  [s]kip  [q]uit"
_NOTHING_WAITS = "Nothing is waiting for review."
_HANGUL_KEYS = str.maketrans("ㄹㅗㅋㅔㅜㄴㅂ", "fhzpnsq")  # the same keys, with the Korean layout on


def _line(prompt: str) -> str:
    click.echo(prompt, nl=False, err=True)
    return sys.stdin.readline().strip()


def _key() -> str:
    """One press on a terminal; otherwise one line."""
    try:
        return (
            (click.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "q")
            .strip()
            .lower()
            .translate(_HANGUL_KEYS)
        )
    except (KeyboardInterrupt, EOFError):
        return "q"


def _judge(waiting: "Waiting") -> "Award | None":
    from grader.course.awards import Award, read_points
    from grader.course.gradebook import points_text
    from grader.render.results import case_text
    from grader.services.reviewing import Stopped

    say(f"\n[{waiting.number} of {waiting.cases}] {case_text(waiting.book, waiting.case, waiting.root)}")
    out_of = waiting.case.mark.item.points
    note, shares = "", {"f": out_of, "h": out_of / 2, "z": out_of * 0}
    while True:
        say(f"Out of {points_text(out_of)}:  {_KEYS}", err=True)
        key = _key()
        if key == "q":
            raise Stopped
        if key == "s":
            return None
        if key == "n":
            note = _line("Note for the student: ")
            continue
        try:
            points = shares[key] if key in shares else read_points(_line("Points: ") if key == "p" else key, out_of)
        except GraderError as error:
            say(str(error), err=True)
            continue
        say(f"Gave {points_text(points)}.", err=True)
        return Award(points, note)


@click.command()
@folder
@click.argument("more", metavar="[FILE...]", nargs=-1, type=PATH)
@click.option("--item", help="Only this item, such as 1c.")
@click.option("--split", "shares", type=click.IntRange(1), metavar="N", help="Write the queue as N spreadsheets.")
@click.option("--out", type=PATH, help="The folder for --split.  [default: DIR/review]")
@click.option("--import", "sheets", type=PATH, multiple=True, help="Filled spreadsheets to take marks from.")
@by
def review(
    root: Path,
    more: tuple[Path, ...],
    item: str | None,
    shares: int | None,
    out: Path | None,
    sheets: tuple[Path, ...],
    actor: Actor,
) -> None:
    """Settle the answers that need a person."""
    if (shares and sheets) or (more and not sheets):
        raise click.UsageError("Give either --split N or --import FILE...")
    from grader.cli.summaries import report_marked
    from grader.services import reviewing

    if sheets:
        imported, marked = reviewing.import_marks(root, actor, [*sheets, *more])
        report_marked(marked, f"Imported {counted(imported, 'mark')}.")
    elif shares:
        lines = [
            f"{path}: {counted(cases, 'case')}" for path, cases in reviewing.split(root, shares, out, item).items()
        ]
        hint = f"Fill in `points`, and `note` if you wish. Then: grader review {root} --import FILE"
        say("\n".join([*lines, hint]) if lines else _NOTHING_WAITS)
    elif (reviewed := reviewing.review(root, actor, _judge, item)).marked:
        report_marked(reviewed.marked, f"Settled {counted(reviewed.settled, 'answer')}.")
    else:
        say("No mark was given." if reviewed.cases else _NOTHING_WAITS)


@click.command()
@folder
@click.argument("student")
def show(root: Path, student: str) -> None:
    """Show one student's numbers, answers, marks and history."""
    from grader.cli.student import lines_of
    from grader.services.showing import show

    say("\n".join(lines_of(show(root, student))))


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is refused as a mark
@folder
@click.argument("student")
@click.argument("item")
@click.argument("points")
@click.option("--note", default="", help="The reason. The student sees it.")
@by
def override(root: Path, student: str, item: str, points: str, note: str, actor: Actor) -> None:
    """Record a person's mark for one answer."""
    from grader.cli.summaries import report_marked
    from grader.services.deciding import override

    report_marked(override(root, actor, student, item, points, note))


@click.command()
@folder
@click.argument("code", metavar="WORK")
@click.argument("student", required=False)
@click.option("--nobody", is_flag=True, help="It is no student's work; stop mentioning it.")
@by
def assign(root: Path, code: str, student: str | None, nobody: bool, actor: Actor) -> None:
    """Say whose a stray piece of work is. WORK is the code in the note about it."""
    if bool(student) == nobody:
        raise click.UsageError("Give a STUDENT or --nobody.")
    from grader.cli.summaries import report_marked
    from grader.services.deciding import assign

    report_marked(assign(root, actor, code, student))


@click.command()
@folder
@click.argument("item")
@click.option("--full-marks", is_flag=True, help="Give everyone its points instead.")
@click.option("--restore", is_flag=True, help="Make it count again.")
@by
def void(root: Path, item: str, full_marks: bool, restore: bool, actor: Actor) -> None:
    """Take a faulty item out of everyone's total."""
    if full_marks and restore:
        raise click.UsageError("Give --full-marks or --restore, not both.")
    from grader.cli.summaries import report_marked
    from grader.services.deciding import void

    report_marked(void(root, actor, item, full_marks=full_marks, restore=restore))


@click.command()
@folder
@click.option("--withhold", is_flag=True, help="Take them out again.")
@by
def release(root: Path, withhold: bool, actor: Actor) -> None:
    """Add worked solutions to the feedback pages."""
    from grader.cli.summaries import report_marked
    from grader.services.deciding import release

    marked = release(root, actor, withhold=withhold)
    state = "no longer show" if withhold else "will show" if len(marked.withheld) == marked.students else "now show"
    report_marked(marked, f"The pages in {marked.folder.feedback} {state} worked solutions.")
