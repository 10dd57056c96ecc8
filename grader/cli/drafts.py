"""The command for what students typed online and did not hand in."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.console import by, dry_run, folder, note, say
from grader.errors import naming
from grader.language import tr
from grader.services.actor import Actor

if TYPE_CHECKING:
    from grader.course.online.unsent import Unsent
    from grader.services.online.accepting import OnlineWork


def note_drafts_left_behind(root: Path) -> None:
    from grader.services.online.accepting import left_behind

    students = [unsent.student.id for unsent in left_behind(root)]
    note(naming(tr("These students typed work online and did not hand it in; see `grader drafts`"), students))


def _lines(work: "OnlineWork", unsent: "Unsent") -> Iterator[str]:
    student, draft = unsent.student.id, unsent.draft
    saved = draft.saved and f"saved {draft.saved.astimezone(work.offer.settings.clock):%Y-%m-%d %H:%M:%S %Z}"
    remarks = {
        "changed since it was handed in": student in work.windows.hand_ins,
        "never handed in": student not in work.windows.hand_ins,
        "has other work": student in work.windows.with_other_work,
        "typed in after the deadline": unsent.is_late,
        "can still hand in": unsent.window != "closed",
        "declined": unsent.is_declined,
    }
    yield "  ".join([student, *(remark for remark, holds in remarks.items() if holds), saved or ""])
    for label, text in sorted(draft.written.items()):
        yield f"  {label}: " + text.replace("\n", "\n      ")
    yield from (f"  file: {file.name}" for file in draft.files)


@click.command()
@folder
@click.option("--accept", multiple=True, metavar="ID", help="Count this student's draft as handed in.")
@click.option("--late", is_flag=True, help="Accept it with what was typed after the deadline.")
@click.option("--decline", multiple=True, metavar="ID", help="Let this student's grade go out without their draft.")
@dry_run
@by
def drafts(
    root: Path, accept: tuple[str, ...], late: bool, decline: tuple[str, ...], dry_run: bool, actor: Actor
) -> None:
    """List the online drafts that are not handed in, or settle them."""
    from grader.cli.summaries import report_decided
    from grader.services.online import accepting
    from grader.services.outcome import counted

    if decline and not dry_run:
        accepting.decline(root, decline)
        say(f"Declined {counted(len(decline), 'draft')}.")
    if accept:
        report_decided(accepting.accept(root, actor, accept, with_late_typing=late, dry_run=dry_run), dry_run)
    if not (accept or decline):
        work = accepting.online_work(root)
        for unsent in work.unsent:
            say("\n".join(_lines(work, unsent)))
        say(f"{counted(len(work.unsent), 'draft')} not handed in.")
