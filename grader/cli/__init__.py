"""The command line. Each command reads its arguments, calls one service and prints.

Services are imported inside the commands, so that `grader --help` starts at once.
"""

import gc
import io
import sys
from typing import Any

import click

from grader import parallel
from grader.cli import course, desk, mail, problems, review, term
from grader.cli.console import say
from grader.errors import GraderError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of the work

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with parallel.all_cores():
                return super().invoke(ctx)
        except GraderError as error:
            say(f"Error: {error}", err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            say(f"Error: {error.filename or 'a file'}: {error.strerror or error}. Check it, and try again.", err=True)
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="bayes-grader")
def cli() -> None:
    """Set and mark Bayesian statistics homework. Start with `grader demo`."""


for command in (
    course.demo, desk.open_course, course.init, course.generate, course.grade, course.withdraw,
    review.review, review.show, review.override, review.assign, review.void, review.release,
    course.export, mail.mail, term.term, course.autograde,
    problems.solve, problems.check, problems.problems, problems.sets,
    problems.copy, problems.preview, problems.lint, problems.schema,
):  # fmt: skip
    cli.add_command(command)


def main() -> None:
    gc.set_threshold(50_000)  # starting up makes many objects and little garbage
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="grader")
