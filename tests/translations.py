"""The messages in the source. `python -m tests.translations [PATH...]` prints those that lack a translation."""

import inspect
import re
import sys
from functools import cache
from pathlib import Path

import click
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from grader.cli import cli
from grader.language import translations

PROJECT = Path(__file__).parent.parent
_CALLS = {"tr": None, "tr_n": (1, 2), "to_translate": None}


def help_texts(command=cli):
    yield inspect.cleandoc(command.help)
    yield from (option.help for option in command.params if isinstance(option, click.Option) and option.help)
    for own in getattr(command, "commands", {}).values():
        yield from help_texts(own)


@cache
def in_the_source():
    """Each message, or its singular and plural, with the files that say it."""
    found = {}
    for folder, pattern, method in (("grader", "*.py", "python"), ("templates/desk", "*.html", "jinja2")):
        for path in sorted((PROJECT / folder).rglob(pattern)):
            for _, message, _, _ in extract_from_file(method, path, _CALLS, options={"silent": "false"}):
                found.setdefault(message, []).append(path)
    for message in help_texts():
        found.setdefault(message, []).append(PROJECT / "grader" / "cli")
    return found


def singular(message):
    return message if isinstance(message, str) else message[0]


def untranslated(language):
    known = translations(language)
    return {message: paths for message, paths in in_the_source().items() if singular(message) not in known}


def is_korean(message):
    """Whether it has Korean, and no two English words in a row outside what it quotes."""
    unquoted = re.sub(r"(?<![A-Za-z])'[^']*'|`[^`]*`", "", message)
    return bool(re.search("[가-힣]", message)) and not re.search(r"\b[A-Za-z]{2,} [a-z]{2,}\b(?![(_\[])", unquoted)


if __name__ == "__main__":
    places, missing = [Path(name).resolve() for name in sys.argv[1:]] or [PROJECT], Catalog("ko")
    for message, paths in untranslated("ko").items():
        if any(path.is_relative_to(place) for path in paths for place in places):
            missing.add(message)
    write_po(sys.stdout.buffer, missing, width=0, omit_header=True)
