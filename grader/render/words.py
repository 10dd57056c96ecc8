"""The product's own sentences, from templates/messages/<language>.yaml."""

from functools import cache
from typing import Any

import yaml

from grader.errors import GraderError, suggestion
from grader.language import tr
from grader.resources import LANGUAGES, TEMPLATES


def own_messages(language: str) -> dict[str, Any]:
    if language not in LANGUAGES:
        raise GraderError(
            tr(
                "there is no language '{language}'. {suggestion}",
                language=language,
                suggestion=suggestion(language, LANGUAGES),
            )
        )
    text = (TEMPLATES / "messages" / f"{language}.yaml").read_text("utf-8")
    loaded: dict[str, Any] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return loaded


@cache
def messages(language: str) -> dict[str, Any]:
    """In English where the language has no sentence of its own."""
    english = own_messages("en")
    own = english if language == "en" else own_messages(language)
    return {
        name: words | own.get(name, {}) if isinstance(words, dict) else own.get(name, words)
        for name, words in english.items()
    }
