"""What the product says to whoever is using it, in their language.

A message is written in English where it is used, and translated in templates/translations/<language>/*.po.
What a student reads follows the assignment's language instead, and is in templates/messages/.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache

from grader.resources import TEMPLATES


@dataclass(frozen=True)
class Reader:
    language: str = "en"
    is_in_a_browser: bool = False


_IN_ENGLISH = Reader()
_reader = ContextVar("reader", default=_IN_ENGLISH)


def reader() -> Reader:
    return _reader.get()


@contextmanager
def speaking_to(who: Reader) -> Iterator[None]:
    token = _reader.set(who)
    try:
        yield
    finally:
        _reader.reset(token)


def speaking(language: str | None) -> AbstractContextManager[None]:
    """To the same reader in this language, or with None in their own."""
    return speaking_to(replace(reader(), language=language) if language else reader())


@cache
def translations(language: str) -> dict[str, str]:
    """By the English message, or by its singular. Korean has one form for every number."""
    found = {}
    for path in sorted((TEMPLATES / "translations" / language).glob("*.po")):
        from babel.messages.pofile import read_po

        with path.open("rb") as file:
            for message in read_po(file, locale=language):
                english = message.id if isinstance(message.id, str) else message.id[0]
                own = message.string if isinstance(message.string, str) else (message.string or [""])[0]
                if english and own:
                    found[english] = own
    return found


def translated(message: str) -> str:
    """With its blanks left for a library to fill."""
    return translations(reader().language).get(message, message)


def tr(message: str, /, **values: object) -> str:
    """The message in the reader's language, with each {name} filled in."""
    return translated(message).format(**values)


def tr_n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `tr`, for a message about {count} things."""
    english = singular if count == 1 else plural
    return translations(reader().language).get(singular, english).format(count=count, **values)


def to_translate(message: str) -> str:
    """Marks a constant for the translators. Give it to `tr` where it is used."""
    return message


def remedy(*, command: str, page: str) -> str:
    """Someone at a terminal is told what to run, and someone in a browser where to click."""
    return page if reader().is_in_a_browser else command
