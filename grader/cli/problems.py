"""Commands for models, single answers and problem files."""

import sys
from io import BufferedIOBase
from pathlib import Path
from typing import cast

import click
from click.core import ParameterSource

from grader.cli.console import PATH, language, report, say
from grader.errors import GraderError
from grader.language import tr


@click.command()
@click.argument("model")
@click.option("--data", multiple=True, help="Such as 'k = 7'.")
@click.option("--ask", "asks", multiple=True, metavar="QUERY", help="Such as 'mean(p)'.  [default: the posterior]")
@click.option("--json", "as_json", is_flag=True, help="Print the answers alone, as JSON.")
@click.option("--plot", type=PATH, help="Draw prior, likelihood and posterior in this .png, .svg or .pdf file.")
@language
def solve(
    model: str, data: tuple[str, ...], asks: tuple[str, ...], as_json: bool, plot: Path | None, language: str
) -> None:
    """Derive exact answers, with the worked steps.

    \b
    grader solve "p ~ Beta(2, 2); k ~ Binomial(10, p)" --data "k = 7" --ask "mean(p)"
    """
    import json

    from grader.services.solving import solve

    is_named = click.get_current_context().get_parameter_source("language") is ParameterSource.COMMANDLINE
    solution = solve(model, "; ".join(data), asks, lang=language if is_named else None)
    if plot:
        solution.plot(plot)
    answers = [{"ask": answer.ask, "exact": answer.exact, "value": answer.value} for answer in solution.answers]
    say(json.dumps({"answers": answers}, ensure_ascii=False) if as_json else str(solution))


@click.command()
def check() -> None:
    """Mark JSON Lines from standard input.

    \b
    {"id": 1, "key": "9/14", "answer": "0.643"}
    """
    from grader.services.requests import check_stream

    check_stream(cast(BufferedIOBase, sys.stdin.buffer), sys.stdout)


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@click.option("--set", "set_name", metavar="NAME", help="Only those of a ready-made week, such as week-03.")
@click.option("--topic")
@click.option("--kind", type=click.Choice(["calculation", "concept", "proof"]))
@language
@click.option("--out", type=PATH, help="Write them as a catalogue: an HTML page to search and choose from.")
def problems(
    name: str | None, set_name: str | None, topic: str | None, kind: str | None, language: str, out: Path | None
) -> None:
    """List the bank, or show one problem with its solution."""
    if name and set_name:
        raise click.UsageError(tr("Give an id or --set, not both."))
    from grader.services.authoring import problems

    report(problems(name, topic, kind, language, out, set_name))


@click.command()
@language
def sets(language: str) -> None:
    """List the ready-made weekly sets, for `init --set`."""
    from grader.services.authoring import sets

    report(sets(language))


@click.command()
@click.argument("name", metavar="ID")
@click.argument("file", type=PATH)
def copy(name: str, file: Path) -> None:
    """Copy a bank problem, as a start for your own."""
    from grader.services.authoring import copy

    report(copy(name, file))


@click.command()
@click.argument("name", metavar="FILE")
@click.option("--count", type=click.IntRange(1, 100), default=3, show_default=True)
@language
@click.option("--out", type=PATH, help="Write them as an HTML page.")
def preview(name: str, count: int, language: str, out: Path | None) -> None:
    """Show a few variants of a problem, with solutions."""
    from grader.services.authoring import preview

    report(preview(name, count, language, out))


@click.command()
@click.argument("names", metavar="[FILE...]", nargs=-1)
@click.option("--draws", type=click.IntRange(1, 5000), default=40, show_default=True, help="Variants to try of each.")
def lint(names: tuple[str, ...], draws: int) -> None:
    """Stress-test problem files, by default the bank."""
    from grader.services.linting import lint

    failed = []
    for result in lint(names, draws):
        say(f"{result.name}: {result.text}", err=not result.passed)
        if not result.passed:
            failed.append(result.name)
    if failed:
        raise GraderError(tr("not ready to issue: {names}. Correct what is named above.", names=", ".join(failed)))


@click.command()
@click.argument("kind", type=click.Choice(["problem", "assignment", "course"]), default="problem")
def schema(kind: str) -> None:
    """Print the JSON Schema of a problem, assignment or course file."""
    from grader.services.authoring import schema

    report(schema(kind))
