"""The command for what students typed online and did not hand in."""

from pathlib import Path

import click

from grader.cli.console import by, dry_run, folder, note, say
from grader.language import tr
from grader.services.actor import Actor


def note_drafts_left_behind(root: Path) -> None:
    from grader.errors import naming
    from grader.services.online.accepting import left_behind

    students = [work.homework.student.id for work in left_behind(root)]
    note(naming(tr("These students typed work online and did not hand it in; see `grader drafts`"), students))


@click.command()
@folder
@click.option("--accept", "students", multiple=True, metavar="ID", help="Count this student's draft as handed in.")
@dry_run
@by
def drafts(root: Path, students: tuple[str, ...], dry_run: bool, actor: Actor) -> None:
    """List the online drafts that are not handed in, or accept one."""
    from grader.cli.summaries import report_decided
    from grader.services.online import accepting
    from grader.services.outcome import counted

    if students:
        report_decided(accepting.accept(root, actor, students, dry_run=dry_run), dry_run)
        return
    unsent = [work for work in accepting.online_work(root) if work.is_unsent]
    for work in unsent:
        homework, draft = work.homework, work.draft
        saved = draft.saved.astimezone(homework.offer.settings.clock) if draft.saved else None
        state = "changed since it was handed in" if homework.hand_ins else "never handed in"
        say(f"{homework.student.id}  {state}  saved {saved:%Y-%m-%d %H:%M:%S %Z}  {homework.window}")
        for label, text in sorted(draft.written.items()):
            say(f"  {label}: " + text.replace("\n", "\n      "))
        for file in draft.files:
            say(f"  file: {file.name}")
    say(f"{counted(len(unsent), 'draft')} not handed in.")
