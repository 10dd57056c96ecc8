"""The ways in which a wrong answer may be related to the student's own key."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from grader.course.answer_numbers import INTERVAL, Number, Numbers, last_place

WHOLE, EVERY, WIDTH = "whole", "every", "width"
_SIMPLE_DENOMINATOR = 12
_OF_THE_KEY: dict[str, Callable[[float, float], float]] = {
    "times": lambda key, constant: key * constant,
    "over": lambda key, constant: key / constant,
    "plus": lambda key, constant: key + constant,
    "minus": lambda key, constant: key - constant,
    "copied": lambda key, constant: constant,
    "reciprocal": lambda key, _: 1 / key,
    "square": lambda key, _: key * key,
    "root": lambda key, _: math.sqrt(key),
    "complement": lambda key, _: 1 - key,
}
_WITH_A_GIVEN = ("copied", "plus", "minus", "times", "over")
_USUAL = (
    *(("times", constant) for constant in (2, 0.5, -1, 10, 100, 1000, 0.1, 0.01, 0.001)),
    *(("plus", constant) for constant in (1, -1)),
    *((kind, 0) for kind in ("reciprocal", "square", "root", "complement", "swapped")),
)


class Relation(NamedTuple):
    aspect: str  # what is compared: WHOLE, EVERY number in it, an interval's WIDTH, "lower", "upper" or "parameter:x"
    kind: str  # a key of _OF_THE_KEY; or "swapped", "part" for another item's key, or "same" whatever the key
    constant: float = 0
    name: str = ""  # the other item; a number of the sheet, added to the constant; or the shape of what is the same
    values: tuple[float, ...] = ()  # what is the same
    is_rough: bool = False  # the constant is known to three digits only

    @property
    def is_usual(self) -> bool:
        """Whether it is one of the few that are always looked for."""
        return self.kind == "part" or ((self.kind, self.constant) in _USUAL and not self.name and not self.is_rough)


class Compared(NamedTuple):
    typed: tuple[Number, ...]
    key: tuple[float, ...]


@dataclass(frozen=True)
class WrongAnswer:
    typed: Numbers
    key: Numbers
    other_keys: Mapping[str, Numbers]  # of the problem's other items, on the same sheet
    givens: Mapping[str, float]  # the sheet's numbers, by the problem's names for them

    @cached_property
    def aspects(self) -> dict[str, Compared]:
        """One parameter or end is an aspect only where all the others are right."""
        typed, key = self.typed.members, self.key.values
        if self.typed.shape != self.key.shape or not typed:
            return {WHOLE: Compared(typed, ())}
        if len(typed) == 1:
            return {WHOLE: Compared(typed, key)}
        found = {WHOLE: Compared(typed, ()), EVERY: Compared(typed, key)}
        names = ("lower", "upper") if self.key.shape == INTERVAL else [f"parameter:{name}" for name in self.key.names]
        off = [place for place, number in enumerate(typed) if not number.is_near(key[place])]
        if len(off) == 1 and names:
            found[names[off[0]]] = Compared((typed[off[0]],), (key[off[0]],))
        if self.key.shape == INTERVAL:
            low, high = typed
            slack = low.slack + high.slack
            if abs(low.value + high.value - sum(key)) <= slack:
                width = Number(high.value - low.value, slack, low.grain + high.grain, f"{high.value - low.value:.3g}")
                found[WIDTH] = Compared((width,), (key[1] - key[0],))
        return found

    def on_the_sheet_of(self, other: "WrongAnswer") -> "WrongAnswer":
        return replace(other, typed=self.typed)


def _expected(relation: Relation, answer: WrongAnswer, key: tuple[float, ...]) -> tuple[float, ...]:
    """The numbers that the relation would give, or none."""
    shape = answer.typed.shape if relation.aspect == WHOLE else "number"
    if relation.kind == "same":
        return relation.values if relation.name == shape else ()
    if relation.kind == "part":
        other = answer.other_keys.get(relation.name)
        return other.values if other and other.shape == shape else ()
    if relation.kind == "swapped":
        return key[::-1] if len(key) == 2 else ()
    constant = relation.constant + answer.givens.get(relation.name, 0)
    try:
        return tuple(_OF_THE_KEY[relation.kind](value, constant) for value in key)
    except (ZeroDivisionError, ValueError):
        return ()


def _to_three_digits(value: float) -> float:
    return float(f"{value:.3g}")


class Fit(NamedTuple):
    holds: bool
    distance: float  # in grains, above what the relation would give
    luck: float  # roughly the chance that a number written like this one would fit by accident


_NO_FIT = Fit(False, math.inf, 1)


def fit(relation: Relation, answer: WrongAnswer) -> Fit:
    if relation.aspect not in answer.aspects:
        return _NO_FIT
    typed, key = answer.aspects[relation.aspect]
    if not typed:
        return Fit(True, 0, 1e-3) if (relation.kind, relation.name) == ("same", answer.typed.shape) else _NO_FIT
    expected = _expected(relation, answer, key)
    if len(expected) != len(typed):
        return _NO_FIT
    from_a_rounded_key = _expected(relation, answer, tuple(map(_to_three_digits, key))) or expected
    if relation.is_rough and any(number.is_formula for number in typed):
        return _NO_FIT
    play = last_place(relation.constant, 3) / 2 if relation.is_rough else 0
    holds, distance, luck = True, 0.0, 1.0
    for place, number in enumerate(typed):
        slack = number.slack + play * (abs(key[place]) if relation.kind == "times" else 1)
        grain, error = max(number.grain, 2 * slack), number.value - expected[place]
        holds &= abs(error) <= slack or math.isclose(number.value, from_a_rounded_key[place], abs_tol=number.slack / 2)
        distance = max(distance, error / grain, key=abs)
        luck = min(luck, grain / (2 * max(abs(number.value), 2 * grain)))
    return Fit(holds, distance, luck)


def _with_constants(aspect: str, kind: str, seen: float) -> Iterator[Relation]:
    """The plain constants near the one that was seen, and that one to three digits."""
    if not 1e-100 < abs(seen) < 1e100:
        return
    simple = float(Fraction(seen).limit_denominator(_SIMPLE_DENOMINATOR))
    for constant in {simple, float(f"{seen:.2g}")} - {0, 1 if kind == "times" else 0}:
        yield Relation(aspect, kind, constant)
    if kind != "times" or _to_three_digits(seen) != 1:
        yield Relation(aspect, kind, _to_three_digits(seen), is_rough=True)


def _to_try(answer: WrongAnswer) -> Iterator[Relation]:
    for aspect, (typed, key) in answer.aspects.items():
        if aspect != EVERY:
            shape = answer.typed.shape if aspect == WHOLE else "number"
            yield Relation(aspect, "same", name=shape, values=tuple(number.value for number in typed))
            yield from (Relation(aspect, "part", name=item) for item in answer.other_keys)
        if key:
            yield from (Relation(aspect, kind, constant) for kind, constant in _USUAL)
            yield from (Relation(aspect, kind, name=name) for name in answer.givens for kind in _WITH_A_GIVEN)
            yield from _with_constants(aspect, "plus", typed[0].value - key[0])
            yield from _with_constants(aspect, "times", typed[0].value / key[0] if key[0] else 0)


def relations_of(answer: WrongAnswer) -> list[Relation]:
    """All that hold. Most are accidents, which only the rest of the class can tell."""
    return [relation for relation in dict.fromkeys(_to_try(answer)) if fit(relation, answer).holds]
