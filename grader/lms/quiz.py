"""What every LMS quiz shares: a pool of variants, their wording, and the code that ties an answer to one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape
from typing import Any

from grader.bank.instance import Instance
from grader.course.events import Answer
from grader.course.issued import Issued, Item
from grader.course.issuing import more_variants
from grader.errors import GraderError
from grader.expr.arithmetic import rational
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.tree import Node
from grader.language import tr
from grader.marking.choice import LETTERS
from grader.marking.numbers import Tolerance, unit
from grader.render.markup import inline, typeset_all
from grader.render.pages import environment
from grader.render.sheet import part_note
from grader.render.statement import Statement, statement
from grader.render.words import messages

DEFAULT_VARIANTS = 30
MAX_VARIANTS = 1000
REFERENCE = re.compile(r"\[ref:q(\d+)([a-z]?)[-_]v(\w+)\]", re.IGNORECASE)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Number:
    value: Fraction
    margin: Fraction


def decimal(value: Fraction) -> str:
    return f"{float(value):.12g}"


def value_of(tree: Node) -> Fraction | None:
    try:
        return rational(evaluate(tree, {}))
    except NoValue:
        return None


@dataclass(frozen=True)
class Drawn:
    """One variant of a problem, worded in HTML."""

    issued: Issued
    question: int
    instance: Instance
    statement: Statement
    html: dict[str, str]

    @property
    def items(self) -> list[Item]:
        return self.issued.items_of(self.question)

    @property
    def words(self) -> dict[str, Any]:
        return messages(self.issued.language)

    @property
    def name(self) -> str:
        return f"q{self.question + 1}-v{self.instance.variant.code}"

    def stem(self, label: str = "") -> str:
        """With the code, for the whole problem or for one item that is asked apart."""
        code = f"<p>[ref:q{label or self.question + 1}-v{self.instance.variant.code}]</p>"
        conventions = " ".join(self.inline(self.words["conventions"][name]) for name in self.statement.families)
        return code + self.html[self.statement.text] + (f"<p>{conventions}</p>" if conventions else "")

    def inline(self, text: str) -> str:
        return inline(self.html[text])

    def tolerance(self, item: Item) -> Tolerance:
        rule = self.issued.questions[self.question].rules[item.place]
        return rule.with_digits(self.instance.variant.digits.get(item.place))

    def asking(self, item: Item) -> str:
        part = self.statement.parts[item.place]
        if part.form and self.number(item):  # its box may take only a decimal, and would read `3:2` as 3
            part = replace(part, form="")
        note = escape(part_note(item, part, self.tolerance(item), self.issued.language))
        return f"<div>{item.label}. {self.inline(self.statement.parts[item.place].text)} {note}</div>"

    def advice(self, *keys: str) -> str:
        return f"<p>{' '.join(self.inline(self.words['sheet'][key]) for key in keys)}</p>"

    def choices(self, item: Item) -> list[tuple[str, str]]:
        """Each with its letter in front, since reports give a choice by its text."""
        texts = self.statement.parts[item.place].choices
        return [(letter, f"{letter}. {self.inline(text)}") for letter, text in zip(LETTERS, texts, strict=False)]

    def key(self, item: Item) -> str:
        return self.instance.variant.keys[item.place]

    def number(self, item: Item) -> Number | None:
        """If a box that takes one decimal can mark this item."""
        if item.part.is_long or item.part.choices:
            return None
        key, rule = self.instance.key(item.place), self.tolerance(item)
        if (value := value_of(key.tree)) is None:
            return None
        if rule.kind in ("abs", "rel"):
            return Number(value, rule.size * (abs(value) if rule.kind == "rel" else 1))
        if rule.kind == "exact" or value.denominator == 1:
            return Number(value, Fraction(0)) if Fraction(decimal(value)) == value else None
        # An LMS includes the ends of a range; the marking rules do not.
        margin = unit(value, int(rule.size)) * Fraction(9999, 10000)
        # A box has one range, so it is widened to take in each value from a printed table, rounded.
        tabled = (
            other for other in map(value_of, key.table_values() if rule.allows_tables else []) if other is not None
        )
        return Number(value, max([margin, *(abs(other - value) + margin / 2 for other in tabled)]))


def draw(issued: Issued, variants: int, target: str = "mathjax") -> list[list[Drawn]]:
    """For each problem. New variants are added to `issued`, which the caller saves."""
    instances = []
    for number, question in enumerate(issued.questions):
        if len(question.pool) < variants:
            added = more_variants(issued, number, variants - len(question.pool))
            question.pool = list(dict.fromkeys(question.pool + added))
        instances.append([question.instance(code) for code in question.pool[:variants]])
    worded = [[(instance, statement(instance, issued.language)) for instance in own] for own in instances]
    html = typeset_all((one for own in worded for _, one in own), issued.language, target)
    return [[Drawn(issued, number, *pair, html) for pair in own] for number, own in enumerate(worded)]


def xml(template: str, **context: Any) -> str:
    text = environment().get_template(f"lms/{template}").render(decimal=decimal, **context)
    return _NOT_IN_XML.sub("", text)


def referred(issued: Issued, text: str) -> tuple[list[Item], str] | None:
    """The items that a question's text asks, and the code of its variant."""
    match = REFERENCE.search(text)
    if match is None:
        return None
    number, letter, code = int(match[1]) - 1, match[2].lower(), match[3].lower()
    if number not in range(len(issued.questions)) or code not in issued.questions[number].variants:
        raise GraderError(
            tr(
                "the question {question} was not exported from this assignment. Check that this is the right quiz "
                "and the right folder.",
                question=match[0],
            )
        )
    return [issued.item(f"{number + 1}{letter}")] if letter else issued.items_of(number), code


def answers_to(items: Sequence[Item], texts: Sequence[str], code: str) -> Iterator[tuple[str, Answer]]:
    for item, text in zip(items, texts, strict=False):
        letter = re.match(r"\s*([A-H])\. ", text) if item.part.choices else None
        if text.strip():
            yield item.label, Answer(text=letter[1] if letter else text.strip(), variant=code)
