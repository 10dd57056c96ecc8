"""Who lost marks on each item, grouped by what went wrong."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Any

from grader.course.analysis import lost_marks
from grader.course.answer_numbers import Numbers, numbers_in
from grader.course.cache import key_of
from grader.course.gradebook import Gradebook, Mark, Record
from grader.course.issued import Item
from grader.course.patterns import patterns
from grader.course.relations import WHOLE, Relation, WrongAnswer
from grader.expr.printer import to_text
from grader.expr.tree import Node
from grader.marking.choice import LETTERS
from grader.marking.key_text import read_frozen_key

OTHER, BY_PERSON = "other", "by-person"


@dataclass(frozen=True)
class Option:
    index: int  # in the problem file; its letter differs between sheets


@dataclass(frozen=True)
class Pattern:
    relation: Relation
    example: str  # what one of its students has for the aspect


# Or a reason's code, `missing:` and a milestone, OTHER or BY_PERSON.
Cause = Option | Pattern | str


@dataclass(frozen=True)
class Mistake:
    item: Item
    cause: Cause
    records: list[Record]

    @property
    def comes_from_own_key(self) -> bool:
        return isinstance(self.cause, Pattern) and self.cause.relation.kind != "same"


def _break_in_proof(mark: Mark) -> str:
    """The first wrong line's reason, or else the first milestone that was not reached."""
    verdict = mark.verdict
    if wrong := next((line for line in verdict.lines if line.status == "wrong"), None):
        return wrong.reason or OTHER
    if verdict.missing:
        return f"missing:{verdict.missing[0]}"
    return verdict.reason or OTHER


def _own_cause(book: Gradebook, mark: Mark) -> Cause:
    """What can be said from this answer alone."""
    if mark.verdict.status not in ("partial", "incorrect"):
        return BY_PERSON
    if mark.item.part.is_proof:
        return _break_in_proof(mark)
    if mark.item.part.choices:
        order = book.issued.questions[mark.item.question].variants[mark.variant].orders[mark.item.place]
        return Option(order[LETTERS.index(mark.verdict.read_as)])
    return mark.verdict.reason or OTHER


def _found_patterns(book: Gradebook, item: Item, values: list[tuple[str, Node]]) -> list[tuple[Any, str, list[int]]]:
    """For each variant's code and answer. The result is plain data, for the cache."""

    @cache
    def numbers_of(key: str) -> Numbers:
        return numbers_in(read_frozen_key(key))

    siblings = [
        other
        for other in book.issued.items_of(item.question)
        if other != item and (other.part.ask or other.part.key) and not other.part.is_proof
    ]
    answers = []
    for code, value in values:
        variant = book.issued.questions[item.question].variants[code]
        others = {other.label: numbers_of(variant.keys[other.place]) for other in siblings}
        givens = {name: float(Fraction(given)) for name, given in variant.values.items()}
        answers.append(WrongAnswer(numbers_in(value), numbers_of(variant.keys[item.place]), others, givens))
    found = []
    for relation, places in patterns(answers):
        typed = answers[places[0]].aspects[relation.aspect].typed
        example = to_text(values[places[0]][1]) if relation.aspect == WHOLE else typed[0].text
        found.append((tuple(relation), example, places))
    return found


def _patterns_among(book: Gradebook, item: Item, records: list[Record]) -> dict[str, Pattern]:
    """By student, for wrong values that are no known mistake."""
    unnamed = {
        record.student.id: (mark.variant, mark.verdict.value)
        for record in records
        if (mark := record.marks[item.label]).verdict.status == "incorrect"
        and not mark.verdict.mistaken
        and mark.verdict.value is not None
    }
    if len(unnamed) < 2 or item.part.is_proof:
        return {}
    students, values, question = list(unnamed), list(unnamed.values()), book.issued.questions[item.question]
    key = key_of("patterns", item.label, [(question.variants[code], value) for code, value in values])
    found = book.cache.remembered(key, partial(_found_patterns, book, item, values))
    return {
        students[place]: Pattern(Relation(*relation), example)
        for relation, example, places in found
        for place in places
    }


def mistakes_on(book: Gradebook, item: Item) -> list[Mistake]:
    """The commonest first, and the rest last. Everyone who answered and lost marks is in exactly one."""
    records = lost_marks(book, item)
    shared = _patterns_among(book, item, records)
    groups: dict[Cause, list[Record]] = defaultdict(list)
    for record in records:
        groups[shared.get(record.student.id) or _own_cause(book, record.marks[item.label])].append(record)
    found = [Mistake(item, cause, own) for cause, own in groups.items()]
    return sorted(found, key=lambda mistake: (mistake.cause in (OTHER, BY_PERSON), -len(mistake.records)))
