"""Commands that set an assignment, take work in and send grades out."""

import os
import shlex
import subprocess
from pathlib import Path

import click

from grader.cli.console import PATH, by, folder, language, note, say
from grader.cli.drafts import note_drafts_left_behind
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _as_an_argument(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))


@click.command()
@click.argument("root", metavar="[DIR]", type=PATH, default="demo")
@language
def demo(root: Path, language: str) -> None:
    """Issue and grade a sample class."""
    from grader.cli.summaries import issued_line, standing
    from grader.services.demo import demo

    say(tr("Issuing and grading a sample class…"), err=True)
    generated, marked, sample = demo(root, Actor.logged_in(), language)
    made = marked.folder
    for line in (issued_line(generated), *standing(marked), "Open:"):
        say(line)
    say(f"  a sheet       {made.sheet(sample, 'pdf')}")
    say(f"  the grades    {made.results / 'grades.csv'}")
    say(f"  the report    {made.results / 'report.html'}")
    say(f"  the feedback  {made.feedback / f'{sample}.html'}")
    say(f"To try homework and practice as a student: grader serve {_as_an_argument(root)}")
    say("  Open the address that it prints. Its People page has each student's link.")
    say(f"Or run the whole week in your browser: grader open {_as_an_argument(root)}")


@click.command()
@folder
@click.option("--set", "set_name", metavar="NAME", help="A ready-made week, such as week-03. `grader sets` lists them.")
@click.option("--problems", default="", metavar="A,B", help="Bank ids or problem files.  [default: 10.1 to 10.5]")
@language
@click.option("--seed", help="Decides everyone's numbers.  [default: a random secret]")
def init(root: Path, set_name: str | None, problems: str, language: str, seed: str | None) -> None:
    """Start an assignment: write its assignment.yaml."""
    from grader.services.starting import init

    started = init(root, _listed(problems), language, seed, set_name)
    say(f"Wrote {started.settings}. Next: grader generate {root} --roster FILE")


@click.command()
@folder
@click.option("--roster", type=PATH, help="A table of the class, with ids or emails.")
@click.option("--count", type=click.IntRange(1), help="Numbered sheets, in place of a roster.")
@click.option("--format", "formats", default="pdf,html", show_default=True)
@click.option("--same-people", is_flag=True, help="The roster only corrects ids, names or emails; nobody has moved.")
@click.option("--reword", is_flag=True, help="Write every sheet again with corrected wording, and the same numbers.")
@click.option("--start-again", is_flag=True, help="Set all sheets and work aside, and deal new numbers.")
@by
def generate(root: Path, roster: Path | None, count: int | None, formats: str, actor: Actor, **flags: bool) -> None:
    """Issue a sheet to each student, and the key.

    Run it again with a new roster to add or drop students. Nobody's numbers change.
    """
    wanted = _listed(formats.lower())
    if not wanted or not set(wanted) <= {"pdf", "html"}:
        raise click.BadParameter(tr("give pdf, html or pdf,html."), param_hint="--format")
    if roster and count:
        raise click.UsageError(tr("Give --roster or --count, not both."))
    from grader.cli.summaries import issued_line
    from grader.services.generating import Generating, generate

    generated = generate(root, actor, Generating(roster, count, wanted, **flags))
    note(generated.notices)
    say(f"{issued_line(generated)}\nFor students: {generated.folder.sheets}\nFor you alone: {generated.folder.key}")


@click.command()
@folder
@click.argument("submissions", nargs=-1, type=PATH)
@click.option("--dry-run", is_flag=True, help="List whose marks would change, and write nothing.")
@click.option("--rekey", is_flag=True, help="Apply corrected keys, tolerances and points to the issued numbers.")
@click.option("--submitted", default="", metavar="TIME", help="When these files were handed in, as '2027-03-15 09:30'.")
@click.option("--accept-loss", is_flag=True, help="Go on without files of the log that are gone for good.")
@by
def grade(
    root: Path, submissions: tuple[Path, ...], dry_run: bool, submitted: str, actor: Actor, **flags: bool
) -> None:
    """Take in work, and mark all that is held.

    SUBMISSIONS are tables, answer files, folders, zips and LMS downloads.
    """
    from grader.cli import summaries
    from grader.services.grading import Grading, grade, is_a_self_test, self_test

    if is_a_self_test(root, submissions):
        summaries.report_self_test(self_test(root, actor))
        return
    result = grade(root, actor, Grading(submissions, submitted, **flags), dry_run=dry_run)
    summaries.note_held_work(result)
    note_drafts_left_behind(root)
    (summaries.report_dry_run if dry_run else summaries.report_marked)(result)


@click.command()
@folder
@click.argument("file", type=PATH)
@by
def withdraw(root: Path, file: Path, actor: Actor) -> None:
    """Set aside a file that was taken in by mistake."""
    from grader.cli.summaries import report_marked
    from grader.services.grading import withdraw

    names, marked = withdraw(root, actor, file)
    report_marked(marked, f"Set aside: {', '.join(names)}.")


@click.command()
@folder
@click.option("--to", "target", required=True, metavar="TARGET")
@click.option("--out", required=True, type=PATH)
@click.option("--worksheet", type=PATH, help="Moodle's grading worksheet, unless `grade` has already had it.")
@click.option("--variants", type=click.IntRange(1, 1000), help="Of each problem, in a quiz.  [default: 30]")
@click.option(
    "--missing", type=click.Choice(["blank", "zero"]), default="blank", show_default=True, help="The grade for no work."
)
@by
def export(
    root: Path, target: str, out: Path, worksheet: Path | None, variants: int | None, missing: str, actor: Actor
) -> None:
    """Write questions or grades for an LMS.

    \b
    Questions: moodle, moodle-practice, moodle-sheets, canvas, qti21, gradescope
    Grades:    moodle-grades, moodle-worksheet, moodle-feedback, canvas-grades
    """
    from grader.cli.summaries import report_marked
    from grader.services.exporting import check_target, export

    try:
        check_target(target)
    except GraderError as error:
        raise click.BadParameter(str(error), param_hint="--to") from None
    made = export(root, actor, target, out, worksheet=worksheet, variants=variants, missing_is_zero=missing == "zero")
    note(made.notices)
    if made.marked:
        report_marked(made.marked)
    say("\n".join([f"Wrote {out}.", *(f"  {number}. {step}" for number, step in enumerate(made.steps, 1))]))


@click.command(hidden=True)
@folder
def autograde(root: Path) -> None:
    """What a Gradescope autograder runs."""
    from grader.services.autograding import autograde

    autograde(root)
