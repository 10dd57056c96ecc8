"""A problem as the fields of a form, and back. A form may hold anything that can be typed, however unfinished."""

import re
from collections.abc import Iterator
from typing import Any, Self

from pydantic import BaseModel

from grader.bayes.notation import statements_in
from grader.resources import LANGUAGES
from grader.services.writing.fields import (
    Chosen,
    Content,
    Named,
    NamedWords,
    Words,
    filled,
    is_yes,
    lines_of,
    mapping_of,
    names_of,
    one_a_line,
    text_of,
    words_of,
)
from grader.services.writing.part_form import PartForm

_HANGUL = re.compile("[가-힣]")
_FIRST_NAME = re.compile(r"[^\W\d]\w*")
_WITH_FIELDS = {
    *("id", "title", "topics", "params", "where", "textbook", "model", "data", "text", "stories", "names", "parts"),
    "follow_through",
}


class StoryForm(BaseModel):
    text: Words = {}
    words: list[NamedWords] = []

    @classmethod
    def of(cls, story: Content) -> Self:
        words = {name: text for name, text in story.items() if name != "text"}
        return cls(text=words_of(story.get("text")), words=NamedWords.rows(words))

    def content(self, left_out: set[str]) -> Content:
        return filled(text=text_of(self.text, left_out)) | mapping_of(self.words, left_out)


def _names_in(statements: str) -> list[str]:
    return [found[0] if (found := _FIRST_NAME.search(one)) else "" for one in statements_in(statements)]


def _prior_and_likelihood(model: str, data: str) -> tuple[str, str, str]:
    """With what stood between them. The likelihood starts at the first variable in the data, or else is the last."""
    statements, observed = list(statements_in(model)), _names_in(data)
    if len(statements) < 2:
        return model, "; ", ""
    first = next((place for place, name in enumerate(_names_in(model)) if place and name in observed), -1)
    end = 0
    for statement in statements[:first]:
        end = model.index(statement, end) + len(statement)
    start = model.index(statements[first], end)
    return model[:end], model[end:start], model[start:]


def _keys_in(content: Any) -> Iterator[str]:
    """Of every mapping that could be a text by language."""
    if isinstance(content, dict):
        yield from content
    if not isinstance(content, str):
        for inner in content.values() if isinstance(content, dict) else content:
            yield from _keys_in(inner)


def _languages_of(content: Content) -> list[str]:
    named = set(_keys_in([content.get(key, "") for key in ("title", "text", "stories", "names", "parts")]))
    return [code for code in LANGUAGES if code in named] or ["ko" if _HANGUL.search(str(content)) else "en"]


class ProblemForm(BaseModel):
    id: str = ""
    languages: list[str] = []  # text in any other is kept in the form, and left out of the file
    title: Words = {}
    topics: list[Chosen] = []
    params: list[Named] = []
    where: str = ""
    textbook: list[Named] = []
    prior: str = ""
    between: str = "; "
    likelihood: str = ""
    data: str = ""
    text: Words = {}
    stories: list[StoryForm] = []
    names: list[NamedWords] = []
    parts: list[PartForm] = []
    follow_through: bool = True

    @classmethod
    def of(cls, content: Content) -> Self:
        """The content has a problem's layout, though it may make no sense."""
        prior, between, likelihood = _prior_and_likelihood(content.get("model", ""), content.get("data", ""))
        return cls(
            id=content["id"],
            languages=_languages_of(content),
            title=words_of(content.get("title")),
            topics=Chosen.rows(content.get("topics")),
            params=Named.rows(content.get("params")),
            where=one_a_line(content.get("where")),
            textbook=Named.rows(content.get("textbook")),
            prior=prior,
            between=between,
            likelihood=likelihood,
            data=content.get("data", ""),
            text=words_of(content.get("text")),
            stories=list(map(StoryForm.of, content.get("stories") or [])),
            names=NamedWords.rows(content.get("names")),
            parts=list(map(PartForm.of, content["parts"])),
            follow_through=is_yes(content.get("follow_through") or "true"),
        )

    @property
    def left_out(self) -> set[str]:
        return set(LANGUAGES) - set(self.languages)

    def content(self, opened: Content) -> Content:
        """What the form has no field for is kept from the content that was `opened`."""
        left_out = self.left_out
        unseen = {key: value for key, value in opened.items() if key not in _WITH_FIELDS}
        return unseen | filled(
            id=self.id.strip(),
            title=text_of(self.title, left_out),
            topics=names_of(self.topics),
            params=mapping_of(self.params, left_out),
            where=lines_of(self.where),
            textbook=mapping_of(self.textbook, left_out),
            model=self.between.join(filter(str.strip, [self.prior, self.likelihood])),
            data=self.data.strip() and self.data,
            text=text_of(self.text, left_out),
            stories=[story.content(left_out) for story in self.stories],
            names=mapping_of(self.names, left_out),
            parts=[part.content(left_out) for part in self.parts],
            follow_through=not self.follow_through and "false",
        )
