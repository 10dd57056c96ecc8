"""Printing, and the arguments that several commands share."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.language import tr
from grader.resources import LANGUAGES
from grader.services.actor import Actor

if TYPE_CHECKING:
    from grader.services.outcome import Outcome

PATH = click.Path(path_type=Path)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

folder = click.argument("root", metavar="DIR", type=PATH)
language = click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", show_default=True)
dry_run = click.option("--dry-run", is_flag=True, help="List whose marks would change, and write nothing.")
WITH_MINUS_SIGNS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}  # so that -1 is an argument
by = click.option(
    "--by",
    "actor",
    metavar="NAME",
    callback=lambda context, option, name: Actor(name) if name else Actor.logged_in(),
    help="Who does this, for the log. By default, your login name.",
)


def say(text: str, *, err: bool = False) -> None:
    """A student's text cannot move the cursor or recolour the terminal."""
    click.echo(_CONTROLS.sub("\ufffd", text.replace("\r\n", "\n")), err=err)


def note(notices: Iterable[str]) -> None:
    for notice in notices:
        say(tr("Note: {notice}", notice=notice), err=True)


def report(outcome: "Outcome") -> None:
    note(outcome.notices)
    for line in outcome.results:
        say(line)
