"""The kinds of field in the form for a problem, each read from a file's content and written back to it."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import BaseModel

Content = dict[str, Any]  # of a file: text, lists and mappings
Words = dict[str, str]  # by language; one plain text for every language is under ""
_YES = ("true", "yes", "on", "1", "t", "y")  # as a schema reads them


def is_yes(text: str) -> bool:
    return text.lower() in _YES


def words_of(text: str | Words | None) -> Words:
    if not text:
        return {}
    return {"": text} if isinstance(text, str) else text


def text_of(words: Words, left_out: set[str]) -> str | Words:
    """`left_out` are the languages that the author has turned off."""
    kept = {language: text for language, text in words.items() if text.strip() and language not in left_out}
    return kept[""] if kept.keys() == {""} else kept


def _listed(value: str | list[str] | None) -> list[str]:
    if not value:
        return []
    return [value] if isinstance(value, str) else value


def one_a_line(value: str | list[str] | None) -> str:
    return "\n".join(" ".join(one.splitlines()) for one in _listed(value))


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def filled(**content: Any) -> Content:
    return {key: value for key, value in content.items() if value}


def _members(text: str) -> list[str]:
    """Split at each comma outside brackets."""
    members, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character == "," and not depth:
            members.append("")
        else:
            members[-1] += character
    return [member.strip() for member in members if member.strip()]


class Named(BaseModel):
    """A row of a mapping. Rows keep their order, and two may have one name while they are being typed."""

    name: str = ""
    value: str = ""

    @classmethod
    def rows(cls, mapping: Content | None) -> list[Self]:
        return [
            cls(name=name, value=value if isinstance(value, str) else f"[{', '.join(value)}]")
            for name, value in (mapping or {}).items()
        ]

    @property
    def is_blank(self) -> bool:
        return not (self.name + self.value).strip()

    def content(self, left_out: set[str]) -> str | list[str]:
        value = self.value.strip()
        if value.startswith("[") and value.endswith("]"):
            return _members(value[1:-1])
        is_a_bare_list = len(_members(value)) > 1 and value.count(",") == value.count(", ")  # and not 1,000
        return _members(value) if is_a_bare_list else value


class NamedWords(BaseModel):
    """A row of a mapping whose values are text in each language."""

    name: str = ""
    words: Words = {}

    @classmethod
    def rows(cls, mapping: Content | None) -> list[Self]:
        return [cls(name=name, words=words_of(text)) for name, text in (mapping or {}).items()]

    @property
    def is_blank(self) -> bool:
        return not "".join([self.name, *self.words.values()]).strip()

    def content(self, left_out: set[str]) -> str | Words:
        return text_of(self.words, left_out) or ""


def mapping_of(rows: Iterable[Named | NamedWords], left_out: set[str]) -> Content:
    return {row.name.strip(): row.content(left_out) for row in rows if not row.is_blank}


class Chosen(BaseModel):
    """A row that is picked from a list."""

    name: str = ""

    @classmethod
    def rows(cls, value: str | list[str] | None) -> list[Self]:
        return [cls(name=name) for name in _listed(value)]


def names_of(rows: list[Chosen]) -> list[str]:
    return list(dict.fromkeys(row.name for row in rows if row.name))
