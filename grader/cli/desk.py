"""The commands that put a course in the browser: for the instructor alone, or for the class."""

import signal
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.console import PATH, by, note, say
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor


def _end_tidily_when_told() -> None:
    """As with Ctrl+C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@click.command("open")
@click.argument("root", metavar="[COURSE]", type=PATH, default=".")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any that is free]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@by
def open_course(root: Path, port: int, no_browser: bool, actor: Actor) -> None:
    """Run the whole week in your browser.

    COURSE is a folder of assignments, or one assignment. It is made if it does not exist.
    """
    from grader.course.course_folder import CourseFolder
    from grader.web.desk import Desk
    from grader.web.serving import serving

    if root.is_file():
        raise GraderError(tr("{path}: this is a file. Name the folder of your course.", path=root))
    root.mkdir(parents=True, exist_ok=True)
    _end_tidily_when_told()
    with serving(Desk(CourseFolder(root), actor), port) as running, suppress(KeyboardInterrupt):
        say(running.address)
        say(tr("Keep this window open while you work, and the address to yourself. Ctrl+C ends it."), err=True)
        if not no_browser:
            webbrowser.open(running.address)
        running.wait()


@click.command()
@click.argument("root", metavar="COURSE", type=PATH)
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N")
@click.option("--url", metavar="PUBLIC", help="Where students reach it, such as https://bayes.example.edu.")
@click.option("--allow-plain-http", is_flag=True, help="Serve other machines without HTTPS, on a network you trust.")
@by
def serve(root: Path, host: str, port: int, url: str | None, allow_plain_http: bool, actor: Actor) -> None:
    """Put a course online for its class.

    Students see each assignment that has `online: true`. The address that is printed is yours alone.
    """
    from grader.course.course_folder import existing_course
    from grader.services.online.course_address import served_before_inside
    from grader.web.desk import Desk
    from grader.web.serving import Listening, serving_a_class

    desk, listening = Desk(existing_course(root), actor), Listening(host, port, url, allow_plain_http)
    note(served_before_inside(desk.course))
    _end_tidily_when_told()
    with suppress(KeyboardInterrupt), serving_a_class(desk, listening) as running:
        say(running.address)
        say(tr("Keep this address to yourself. Students' links are on its People page. Ctrl+C ends it."), err=True)
        running.wait()
