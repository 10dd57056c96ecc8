"""The command that opens a course in the browser."""

import signal
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.console import PATH, by, say
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor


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
    from grader.web.app import serving
    from grader.web.desk import Desk

    if root.is_file():
        raise GraderError(tr("{path}: this is a file. Name the folder of your course.", path=root))
    root.mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it ends as tidily as with Ctrl+C
    with serving(Desk(CourseFolder(root), actor), port) as running, suppress(KeyboardInterrupt):
        say(running.address)
        say(tr("Keep this window open while you work, and the address to yourself. Ctrl+C ends it."), err=True)
        if not no_browser:
            webbrowser.open(running.address)
        while running.thread.is_alive():
            running.thread.join(0.5)  # on Windows, an endless wait would not notice Ctrl+C
