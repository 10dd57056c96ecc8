"""Click's own messages, and each command's --help, in the reader's language."""

import inspect
from copy import copy
from typing import TypeVar

import click

from grader.language import reader, to_translate, translated, translations

Command = TypeVar("Command", bound=click.Command)

CLICKS_MESSAGES = (
    to_translate("Usage:"),
    to_translate("Options"),
    to_translate("Commands"),
    to_translate("default: {default}"),
    to_translate("required"),
    to_translate("Show this message and exit."),
    to_translate("Show the version and exit."),
    to_translate("Try '{command} {option}' for help."),
    to_translate("Error: {message}"),
    to_translate("Error: invalid input"),
    to_translate("Aborted!"),
    to_translate("Missing command."),
    to_translate("Missing argument"),
    to_translate("Missing option"),
    to_translate("No such command {name!r}."),
    to_translate("No such option {name!r}."),
    to_translate("Did you mean {possibility}?"),
    to_translate("(Did you mean one of: {possibilities}?)"),
    to_translate("Got unexpected extra argument ({args})"),
    to_translate("Option {name!r} requires an argument."),
    to_translate("Option {name!r} does not take a value."),
    to_translate("Invalid value: {message}"),
    to_translate("Invalid value for {param_hint}: {message}"),
    to_translate("{value!r} is not one of {choices}."),
    to_translate("Choose from:\n\t{choices}"),
    to_translate("{value!r} is not a valid {number_type}."),
    to_translate("{value} is not in the range {range}."),
    to_translate("{name} {filename!r} is not readable."),
)


def _plural(singular: str, plural: str, count: int) -> str:
    """Click's two forms may differ in their blanks. Where they do not, the singular's translation serves both."""
    own, english = translations(reader().language), singular if count == 1 else plural
    return own.get(english) or own.get(singular, english)


def translate_click() -> None:
    """Click asks gettext, which knows one language for a whole process, and only from compiled files."""
    for module in (
        click.core,
        click.decorators,
        click.exceptions,
        click.formatting,
        click.parser,
        click.termui,
        click.types,
    ):
        vars(module).update(_=translated, ngettext=_plural)


def with_translated_help(command: Command) -> Command:
    """A copy. A docstring and a `help=` are messages as they stand, so a command needs no `tr` for them."""
    own = copy(command)
    own.help = command.help and translated(inspect.cleandoc(command.help))
    own.params = list(map(copy, command.params))
    for option in own.params:
        if isinstance(option, click.Option) and option.help:
            option.help = translated(option.help)
    if isinstance(own, click.Group):
        own.commands = {name: with_translated_help(one) for name, one in own.commands.items()}
    return own
