"""The command line. Each command reads its arguments, calls one service and prints.

Services are imported inside the commands, so that `grader --help` starts at once.
"""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from grader import parallel
from grader.cli import course, desk, drafts, mail, people, problems, review, rubric, term
from grader.cli.click_words import translate_click, with_translated_help
from grader.cli.console import say
from grader.cli.user_language import language_for
from grader.errors import GraderError, cause_of
from grader.language import Reader, speaking_to, tr


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of the work

    def main(self, args: Sequence[str] | None = None, *others: Any, **options: Any) -> Any:
        """Every command speaks its user's language, from the first check of its arguments."""
        translate_click()
        with speaking_to(Reader(language_for(self, sys.argv[1:] if args is None else args))):
            return click.Group.main(with_translated_help(self), args, *others, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with parallel.all_cores():
                return super().invoke(ctx)
        except GraderError as error:
            message = str(error)
        except BrokenPipeError:
            raise
        except OSError as error:
            message = tr(
                "{file}: {cause}. Check it, and try again.", file=error.filename or tr("a file"), cause=cause_of(error)
            )
        say(tr("Error: {message}", message=message), err=True)
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="bayes-grader")
def cli() -> None:
    """Set and mark Bayesian statistics homework. Start with `grader demo`."""


for command in (
    course.demo, desk.open_course, desk.serve, people.links, people.list_assistants, people.backup,
    course.init, course.generate, course.grade, course.withdraw, drafts.drafts,
    review.review, review.show, review.override, review.type_in, rubric.rubric, review.undo,
    review.assign, review.void, review.release,
    course.export, mail.mail, term.term, course.autograde,
    problems.solve, problems.check, problems.problems, problems.sets,
    problems.copy, problems.preview, problems.lint, problems.schema,
):  # fmt: skip
    cli.add_command(command)


def main() -> None:
    gc.set_threshold(50_000)  # starting up makes many objects and little garbage
    os.environ["PYTHONSAFEPATH"] = "1"  # or a worker process would import students' .py files from the current folder
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="grader")
