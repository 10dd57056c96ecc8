"""What every sheet with a problem prints about one of its parts. Nothing is solved, and no variant is looked at."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from grader.bank.problem import Part, Problem
from grader.bayes.query import LAWS
from grader.errors import GraderError
from grader.expr.printer import to_text
from grader.expr.tree import Node, Sym, symbols
from grader.marking.key import MOST_LISTED, Key
from grader.marking.unkeyed.asked import Asked, Label
from grader.resources import LANGUAGES, in_language

_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$|`[^`]+`")
_BLANK = re.compile(r"\{\{\s*(\w+)\s*\}\}|\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)


def _wordings(problem: Problem) -> Iterator[str]:
    """Each story once in each language, with the questions. A solution's words are never among them."""
    for story in problem.stories or [{}]:
        for text in (story.get("text", problem.text), *(part.text for part in problem.parts)):
            yield from (_told(text, story, language) for language in text)


def _told(text: dict[str, str], story: dict[str, dict[str, str]], language: str, number: str = "1") -> str:
    """With the story's words, and `number` for whatever else a variant fills in."""

    def filled(blank: re.Match[str]) -> str:
        return _BLANK.sub(number, in_language(story[blank[1]], language)) if blank[1] in story else number

    return _BLANK.sub(filled, in_language(text, language))


def _label(problem: Problem, variable: str, value: Node) -> Label:
    names = {tuple(side.strip() for side in name.split("=")): text for name, text in problem.names.items()}
    text = names.get((variable, to_text(value))) if isinstance(value, Sym) else None
    stories = (problem.stories or [{}]) if text else []
    words = ((language, _told(text or {}, story, language, "…").strip()) for story in stories for language in LANGUAGES)
    return Label(value, tuple(dict.fromkeys(words)))


def _with_its_note(asked: Asked, problem: Problem, part: Part) -> Asked:
    """Only a note that follows from the question. Any other is chosen by the key, and is left out."""
    query = problem.query_of(part)
    if Key(Sym(""), query=query).is_odds:
        return replace(asked, form="odds")
    if not query.is_about_a_function:
        return asked
    labels = () if query.formula else problem.model_of(part)[query.name].labels
    if labels and query.kind in LAWS:
        vary = any(symbols(label) & set(problem.parameters.names) for label in labels)
        listed = () if vary or len(labels) > MOST_LISTED else labels
        rows = tuple(_label(problem, query.name, label) for label in listed)
        is_printed = any(re.search(rf"\b{re.escape(query.name)}\b", formula) for formula in asked.formulas)
        return replace(asked, form="table", labels=rows, variable=query.name if is_printed else "")
    return replace(asked, form="formula") if query.kind in ("likelihood", "density") else asked


def asked_by(problem: Problem, place: int) -> Asked:
    part = problem.parts[place]
    if part.choices or part.manual:
        return Asked("choice" if part.choices else "manual")
    formulas = tuple(dict.fromkeys(found.strip("`") for text in _wordings(problem) for found in _FORMULA.findall(text)))
    asked = Asked("derivation" if part.is_proof else "short", formulas)
    if part.ask and not part.is_proof:
        with suppress(GraderError):  # an issued problem's model may since have come to be refused
            return _with_its_note(asked, problem, part)
    return asked
