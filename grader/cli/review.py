"""Commands for the marks that a person gives."""

import sys
from pathlib import Path

import click

from grader.cli.console import PATH, WITH_MINUS_SIGNS, by, dry_run, folder, say
from grader.cli.drafts import note_drafts_left_behind
from grader.language import tr
from grader.services.actor import Actor
from grader.services.outcome import counted

_NOTHING_WAITS = "Nothing is waiting for review."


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
        raise click.UsageError(tr("Give either --split N or --import FILE..."))
    from grader.cli.judging import judge
    from grader.cli.looking import look_through
    from grader.cli.summaries import report_marked
    from grader.services import review_sheets, reviewing

    if sheets:
        imported, marked = review_sheets.import_marks(root, actor, [*sheets, *more])
        report_marked(marked, f"Imported {counted(imported, 'mark')}.")
    elif shares:
        lines = [
            f"{path}: {counted(cases, 'case')}" for path, cases in review_sheets.split(root, shares, out, item).items()
        ]
        hint = f"Fill in `points`, and `note` if you wish. Then: grader review {root} --import FILE"
        say("\n".join([*lines, hint]) if lines else _NOTHING_WAITS)
    else:
        reviewed = reviewing.review(root, actor, judge, item)
        later_files, looked = (0, None) if item or reviewed.was_stopped else look_through(root, actor)
        if latest := looked or reviewed.marked:
            report_marked(latest, f"Settled {counted(reviewed.settled, 'answer')}." if reviewed.marked else "")
        else:
            say("No mark was given." if reviewed.cases or later_files else _NOTHING_WAITS)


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
@click.argument("student", required=False)
@click.argument("item", required=False)
@click.argument("points", default="")
@click.option(
    "--comment", "comments", multiple=True, help="A rubric comment's number or text. Then POINTS may be left out."
)
@click.option("--note", default="", help="The reason. The student sees it.")
@click.option("--equal-too", is_flag=True, help="Correct the reviewed mark of each equal answer too.")
@click.option("--take-back", is_flag=True, help="Take back the latest mark that a person gave this answer.")
@click.option("--table", type=PATH, help="Take many marks from a table: student_id, and points for each item.")
@dry_run
@by
def override(
    root: Path,
    student: str | None,
    item: str | None,
    points: str,
    comments: tuple[str, ...],
    note: str,
    equal_too: bool,
    take_back: bool,
    table: Path | None,
    dry_run: bool,
    actor: Actor,
) -> None:
    """Record a person's mark for one answer, or many from a table."""
    from grader.cli.summaries import report_decided
    from grader.services import deciding
    from grader.services.table_of_marks import override_table

    is_a_mark = bool(points or comments)
    if table and not (student or comments or equal_too or take_back):
        marked = override_table(root, actor, table, note, dry_run=dry_run)
    elif table or student is None or item is None or is_a_mark == take_back:
        raise click.UsageError(tr("Give STUDENT ITEM POINTS, or STUDENT ITEM --take-back, or --table FILE."))
    elif take_back:
        marked = deciding.take_back_mark(root, actor, student, item, dry_run=dry_run)
    else:
        marked = deciding.override(
            root, actor, student, item, points, note, comments=comments, equal_too=equal_too, dry_run=dry_run
        )
    report_decided(marked, dry_run)


@click.command("type-in", context_settings=WITH_MINUS_SIGNS)
@folder
@click.argument("student")
@click.argument("item")
@click.argument("answer", default="")
@click.option("--nothing", is_flag=True, help="The student wrote nothing for this item.")
@click.option(
    "--from", "read_from", default="", metavar="FILE", help="If a late file came too: its name, or the word earlier."
)
@click.option("--take-back", is_flag=True, help="Take back the answer that was typed in last.")
@dry_run
@by
def type_in(
    root: Path,
    student: str,
    item: str,
    answer: str,
    nothing: bool,
    read_from: str,
    take_back: bool,
    dry_run: bool,
    actor: Actor,
) -> None:
    """Have an answer marked that you see on paper or in a photo. An ANSWER of - is read from standard input."""
    answer = sys.stdin.read() if answer == "-" else answer
    if bool(answer.strip()) + nothing + take_back != 1:
        raise click.UsageError(tr("Give an ANSWER, --nothing or --take-back."))
    from grader.cli.student import typed_answer_text
    from grader.cli.summaries import report_decided
    from grader.services import deciding

    if take_back:
        marked = deciding.take_back_typed_answer(root, actor, student, item, dry_run=dry_run)
    else:
        typed, marked = deciding.type_in(root, actor, student, item, answer, read_from=read_from, dry_run=dry_run)
        say(typed_answer_text(typed))
    report_decided(marked, dry_run)


@click.command()
@folder
@dry_run
@by
def undo(root: Path, dry_run: bool, actor: Actor) -> None:
    """Take back your latest mark, typed-in answer or change to a rubric."""
    from grader.cli.console import note
    from grader.cli.summaries import report_decided
    from grader.services import deciding

    steps, marked = deciding.undo(root, actor, dry_run=dry_run)
    note(tr("To take back: {step}", step=step) if dry_run else tr("Taken back: {step}", step=step) for step in steps)
    report_decided(marked, dry_run)


@click.command()
@folder
@click.argument("code", metavar="WORK")
@click.argument("student", required=False)
@click.option("--nobody", is_flag=True, help="It is no student's work; stop mentioning it.")
@dry_run
@by
def assign(root: Path, code: str, student: str | None, nobody: bool, dry_run: bool, actor: Actor) -> None:
    """Say whose a stray piece of work is. WORK is the code in the note about it."""
    if bool(student) == nobody:
        raise click.UsageError(tr("Give a STUDENT or --nobody."))
    from grader.cli.summaries import report_decided
    from grader.services.deciding import assign

    report_decided(assign(root, actor, code, student, dry_run=dry_run), dry_run)


@click.command()
@folder
@click.argument("item")
@click.option("--full-marks", is_flag=True, help="Give everyone its points instead.")
@click.option("--restore", is_flag=True, help="Make it count again.")
@dry_run
@by
def void(root: Path, item: str, full_marks: bool, restore: bool, dry_run: bool, actor: Actor) -> None:
    """Take a faulty item out of everyone's total."""
    if full_marks and restore:
        raise click.UsageError(tr("Give --full-marks or --restore, not both."))
    from grader.cli.summaries import report_decided
    from grader.services.deciding import void

    report_decided(void(root, actor, item, full_marks=full_marks, restore=restore, dry_run=dry_run), dry_run)


@click.command()
@folder
@click.option("--withhold", is_flag=True, help="Take them out again.")
@by
def release(root: Path, withhold: bool, actor: Actor) -> None:
    """Add worked solutions to the feedback pages."""
    from grader.cli.summaries import report_marked
    from grader.services.deciding import release

    marked = release(root, actor, withhold=withhold)
    note_drafts_left_behind(root)
    state = "no longer show" if withhold else "will show" if len(marked.withheld) == marked.students else "now show"
    report_marked(marked, f"The pages in {marked.folder.feedback} {state} worked solutions.")
