"""The product's own sentences, from templates/messages/<language>.yaml."""

from functools import cache
from typing import Any

import yaml

from grader.errors import GraderError, suggestion
from grader.resources import LANGUAGES, TEMPLATES


@cache
def messages(language: str) -> dict[str, Any]:
    if language not in LANGUAGES:
        raise GraderError(f"there is no language '{language}'. {suggestion(language, LANGUAGES)}")
    text = (TEMPLATES / "messages" / f"{language}.yaml").read_text("utf-8")
    loaded: dict[str, Any] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return loaded


def in_language(text: dict[str, str], language: str) -> str:
    """A problem's text, in the first language that it has if it lacks this one."""
    return text.get(language) or next(iter(text.values()), "")
