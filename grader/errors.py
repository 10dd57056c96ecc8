"""The one kind of error that an instructor sees, and help in wording messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches


class GraderError(Exception):
    """A file or model is at fault. The message names the place and the remedy."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place` in front of any error raised inside."""
    try:
        yield
    except GraderError as error:
        raise GraderError(f"{place}: {error}") from None


def nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name, list(known), n=1)), None)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them all."""
    names = list(known)
    near = nearest(name, names)
    return f"Did you mean '{near}'?" if near else f"Choose from: {', '.join(names)}."


def some_of(names: Iterable[str], most: int = 3) -> str:
    """The first few different ones, and how many more there are."""
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:most]) + (f" and {len(distinct) - most} more" if len(distinct) > most else "")


def naming(notice: str, names: Sequence[str]) -> list[str]:
    """The notice with the names after it, if there are any."""
    return [f"{notice}: {', '.join(names)}."] if names else []
