"""The command that works out a term's grades."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.console import PATH, note, say
from grader.language import tr
from grader.services.outcome import counted

if TYPE_CHECKING:
    from grader.course.term.weighing import Standing


def _explain(standing: "Standing") -> None:
    from grader.render import term_words as words

    say(f"{standing.person.student.id}  {standing.person.student.name}")
    for subtotal in standing.subtotals:
        if subtotal.group.name:
            say(f"{subtotal.group.name} ({words.percent(subtotal.group.weight)})")
        for step in words.steps(subtotal):
            say("  " + "  ".join(filter(None, [step.name, step.score, step.words])))
        for line in words.working(subtotal):
            say(f"  {line}")
    say("\n".join(words.conclusion(standing)))


@click.command()
@click.argument("roots", metavar="COURSE | DIR...", nargs=-1, required=True, type=PATH)
@click.option("--out", type=PATH, help="The workbook to write, an .xlsx file.")
@click.option("--student", metavar="ID", help="Print one student's arithmetic, by id or email.")
def term(roots: tuple[Path, ...], out: Path | None, student: str | None) -> None:
    """Work out a term's grades, and write them as a spreadsheet.

    Given a course's folder, it applies the weights, dropped scores, outside scores and letters of course.yaml.
    Given assignments, it adds up their points.
    """
    if not (out or student):
        raise click.UsageError(tr("Give --out FILE for the workbook, or --student ID for one student's arithmetic."))
    from grader.render.term_words import notices
    from grader.services.term import term

    found = term(roots, out)
    if out:
        note(notices(found))
        say(f"Wrote {out}: {counted(len(found.standings), 'student')}, {counted(len(found.columns), 'assignment')}.")
        counts = found.letter_counts(final=True)
        if given := [f"{letter} {counts[letter]}" for letter in found.letters if counts[letter]]:
            say(f"Letters: {', '.join(given)}.")
    if student:
        _explain(found.standing_of(student))
