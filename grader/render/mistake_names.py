"""A class's mistakes in words."""

from fractions import Fraction
from functools import partial
from typing import Any

from grader.course.cache import key_of
from grader.course.gradebook import Gradebook, Mark
from grader.course.mistakes import BY_PERSON, OTHER, Mistake, Option, Pattern
from grader.course.relations import Relation
from grader.expr.letters import LETTERS
from grader.render.explain import milestone_names
from grader.render.statement import statement
from grader.render.words import messages

_OWN_WORDS = {("times", 2): "twice", ("times", 0.5): "half", ("times", -1): "sign"}


def _constant_text(constant: float) -> str:
    """A short decimal, or else the simple fraction that it is."""
    is_short = float(f"{constant:.4g}") == constant
    return (f"{constant:.10g}" if is_short else str(Fraction(constant).limit_denominator(1000))).replace("-", "−")


def _with_a_constant(relation: Relation, words: dict[str, Any]) -> tuple[str, str]:
    """The plainest wording, and its constant: "minus 1" and "divided by 10" for "plus −1" and "times 0.1"."""
    kind, constant = relation.kind, relation.constant
    if relation.name:
        return kind, words["given"].format(name=relation.name)
    if (kind, constant) in _OWN_WORDS:
        return _OWN_WORDS[kind, constant], ""
    if kind == "plus" and constant < 0:
        kind, constant = "minus", -constant
    elif kind == "times" and 0 < constant < 1 and abs(round(1 / constant) * constant - 1) < 1e-9:
        kind, constant = "over", round(1 / constant)
    text = _constant_text(constant)
    return kind, words["rough"].format(constant=text) if relation.is_rough else text


def pattern_name(pattern: Pattern, language: str) -> str:
    relation, words = pattern.relation, messages(language)
    kind, constant = _with_a_constant(relation, words["relations"])
    text = words["relations"][kind].format(constant=constant, item=relation.name, value=pattern.example[:80])
    aspect, _, name = relation.aspect.partition(":")
    return str(words["aspects"][aspect].format(relation=text, name=words["pieces"].get(name, LETTERS.get(name, name))))


def _wording(book: Gradebook, mark: Mark) -> tuple[str, tuple[str, ...]]:
    worded = statement(book.instance(mark), book.issued.language)
    part = worded.parts[mark.item.place]
    return part.text, part.choices


def wording(book: Gradebook, mark: Mark) -> tuple[str, tuple[str, ...]]:
    """A part's question and options, as this student saw them."""
    question = book.issued.questions[mark.item.question]
    key = key_of("wording", question.digest, question.variants[mark.variant], mark.item.place, book.issued.language)
    return book.cache.remembered(key, partial(_wording, book, mark))


def mistake_name(book: Gradebook, mistake: Mistake) -> str:
    """Plain text, in which `$...$` is LaTeX."""
    cause, item, language = mistake.cause, mistake.item, book.issued.language
    words = messages(language)
    if isinstance(cause, Pattern):
        return pattern_name(cause, language)
    if isinstance(cause, Option):
        mark = mistake.records[0].marks[item.label]
        shown = book.instance(mark).variant.orders[item.place].index(cause.index)
        return str(words["report"]["chose"].format(option=wording(book, mark)[1][shown]))
    if cause.startswith("missing:"):
        stages = words["milestones"] | milestone_names(item.part, language)
        return str(words["report"]["stopped"].format(stage=stages[cause.removeprefix("missing:")]))
    return str(words["report"][cause] if cause in (OTHER, BY_PERSON) else words["names"].get(cause, cause))
