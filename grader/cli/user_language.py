"""Which language a command speaks. It is settled before the arguments are checked, since they may be at fault."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click
from click.core import ParameterSource

from grader import files
from grader.course.course_folder import CourseFolder
from grader.course.folder import Folder
from grader.errors import GraderError
from grader.resources import LANGUAGES

_POSIX_VARIABLES = (
    "LANGUAGE",
    "LC_ALL",
    "LC_MESSAGES",
    "LANG",
)  # macOS's Terminal sets LANG from the system's settings
_LANGUAGE_LINE = re.compile(r"""^language\s*:\s*["']?(\w+)""", re.MULTILINE)


def _read_leniently(command: click.Command, arguments: Sequence[str]) -> click.Context:
    """The context of the command that is named, with whatever of its arguments can be read."""
    if isinstance(command, click.Group) and arguments and arguments[0] in command.commands:
        return _read_leniently(command.commands[arguments[0]], arguments[1:])
    return command.make_context(
        command.name, list(arguments), resilient_parsing=True, ignore_unknown_options=True, help_option_names=[]
    )


def _stated_in(path: Path) -> str:
    """Even in a file that is at fault elsewhere, since that fault is what has to be told."""
    with suppress(GraderError):
        data = files.read_bytes(path)
        from grader import yaml_files

        try:
            return str(yaml_files.unchecked(data).get("language", ""))
        except GraderError:
            line = _LANGUAGE_LINE.search(files.decode(data[: yaml_files.MAX_YAML_BYTES]))
            return line[1] if line else ""
    return ""


def _of_the_computer() -> list[str]:
    """Such as ko_KR.UTF-8, the most wanted first."""
    setting = next(filter(None, map(os.environ.get, _POSIX_VARIABLES)), "")
    if sys.platform == "win32" and not setting:
        import ctypes
        import locale

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return setting.split(":")


def _candidates(context: click.Context) -> Iterator[str]:
    yield os.environ.get("GRADER_LANG", "")
    if context.get_parameter_source("language") is ParameterSource.COMMANDLINE:
        yield str(context.params["language"])
    given = context.params.get("root") or next(iter(context.params.get("roots") or []), None)
    root = Path(os.path.realpath(given if isinstance(given, Path) else "."))
    for folder in (root, root.parent):
        yield _stated_in(CourseFolder(folder).settings)
    yield from _of_the_computer()
    yield _stated_in(Folder(root).settings)


def language_for(commands: click.Group, arguments: Sequence[str]) -> str:
    """The first that we have, of: GRADER_LANG, --lang, the course's, the computer's and the assignment's."""
    codes = (re.split(r"[-_.@]", name.strip())[0].lower() for name in _candidates(_read_leniently(commands, arguments)))
    with suppress(OSError, ValueError):  # a path that cannot be followed, which the command itself reports
        return next((code for code in codes if code in LANGUAGES), "en")
    return "en"
