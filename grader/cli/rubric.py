"""`grader rubric`: the comments that markers use again and again."""

from pathlib import Path

import click

from grader.cli.console import WITH_MINUS_SIGNS, by, dry_run, folder, say
from grader.language import tr
from grader.services.actor import Actor
from grader.services.outcome import counted


@click.group()
def rubric() -> None:
    """List, add and change the comments that marks are made of."""


def _print(root: Path, item: str | None) -> None:
    from grader.course.awards import signed_text
    from grader.services import rubrics

    lines = []
    for listed in rubrics.rubric(root, item):
        comment = listed.comment
        facts = [counted(listed.uses, "mark"), *["removed"] * comment.is_removed]
        facts += ["two copies gave it different points; set them again"] * comment.is_disputed
        lines.append(
            f"{comment.item}  {listed.key}  {signed_text(listed.points)}  {comment.text}  ({', '.join(facts)})"
        )
    say("\n".join(lines) or "There are no comments yet.")


@rubric.command("list")
@folder
@click.argument("item", required=False)
def list_comments(root: Path, item: str | None) -> None:
    """Show each comment's item, number, points and text."""
    _print(root, item)


@rubric.command(context_settings=WITH_MINUS_SIGNS)
@folder
@click.argument("item")
@click.argument("text")
@click.argument("points")
@by
def add(root: Path, item: str, text: str, points: str, actor: Actor) -> None:
    """Add a comment. POINTS of 0.5 or -0.5 is a loss from full marks, and +0.5 a gain."""
    from grader.services import rubrics

    rubrics.add(root, actor, item, text, points)
    _print(root, item)


@rubric.command()
@folder
@click.argument("item")
@click.argument("comment")
@click.option("--text", help="Its new text.")
@click.option("--points", help="Its new points.")
@dry_run
@by
def change(
    root: Path, item: str, comment: str, text: str | None, points: str | None, dry_run: bool, actor: Actor
) -> None:
    """Change a comment, and so every mark that has it. COMMENT is its number or its text."""
    if text is None and points is None:
        raise click.UsageError(tr("Give --text, --points or both."))
    from grader.cli.summaries import report_decided
    from grader.services import rubrics

    report_decided(rubrics.change(root, actor, item, comment, text=text, points=points, dry_run=dry_run), dry_run)


@rubric.command()
@folder
@click.argument("item")
@click.argument("comment")
@by
def remove(root: Path, item: str, comment: str, actor: Actor) -> None:
    """Take a comment off the list. The marks that have it keep it."""
    from grader.services import rubrics

    rubrics.remove(root, actor, item, comment)
    say("Removed from the list. No mark changed.")
    _print(root, item)
