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


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them all."""
    names = list(known)
    near = get_close_matches(name, names, n=1)
    return f"Did you mean '{near[0]}'?" if near else f"Choose from: {', '.join(names)}."


def naming(notice: str, names: Sequence[str]) -> list[str]:
    """The notice with the names after it, if there are any."""
    return [f"{notice}: {', '.join(names)}."] if names else []
