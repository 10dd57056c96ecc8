"""The command that works out a term's grades."""

from pathlib import Path

import click

from grader.cli.console import PATH, note, say
from grader.errors import naming
from grader.services.outcome import counted


@click.command()
@click.argument("roots", metavar="DIR...", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, help="An .xlsx file.")
def term(roots: tuple[Path, ...], out: Path) -> None:
    """Write one spreadsheet of a term's assignments."""
    from grader.services.term import term

    written = term(roots, out)
    note(naming("No total until their answers are reviewed, or their held work is assigned", written.waiting))
    say(f"Wrote {out}: {counted(written.students, 'student')}, {counted(written.assignments, 'assignment')}.")
