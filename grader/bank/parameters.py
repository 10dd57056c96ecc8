"""A problem's parameters: the numbers that differ between students."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader import problem_sections
from grader.bank.lists import Lists, declared_list
from grader.bayes.notation import read_authored
from grader.errors import GraderError, suggestion
from grader.expr.arithmetic import Undefined, Unknown, is_exact
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue, TooLarge
from grader.expr.printer import to_text
from grader.expr.tree import ONE, Node, Op, symbols
from grader.language import tr
from grader.yaml_files import under

Values = dict[str, Fraction]
_RANGE = re.compile(r"(.+?)\.\.(.+?)(?:\s+step\s+(.+))?")
_CALLS = frozenset({"floor"})


def exact(tree: Node, values: Mapping[str, Fraction]) -> Fraction:
    try:
        value = evaluate(tree, values)
    except (Unknown, TooLarge):
        value = None
    if not is_exact(value):
        raise GraderError(
            tr(
                "'{formula}' must come to a whole number or a fraction. Leave out any root or logarithm that does not.",
                formula=to_text(tree),
            )
        )
    return Fraction(value)


def _of_known(tree: Node, known: Sequence[str]) -> Node:
    for name in sorted(symbols(tree) - set(known)):
        hint = (
            suggestion(name, known)
            if known
            else tr("Declare it first, under {params}.", params=problem_sections.params())
        )
        raise GraderError(tr("'{name}' is not a parameter declared above. {suggestion}", name=name, suggestion=hint))
    return tree


def formula_in(text: str, known: Sequence[str]) -> Node:
    return _of_known(read_authored(text, _CALLS), known)


@dataclass(frozen=True)
class _Parameter:
    name: str
    listed: tuple[Node, ...] = ()
    span: tuple[Node, ...] = ()  # first, last and step

    def options(self, values: Values) -> tuple[int, Callable[[int], Fraction]]:
        """How many values it may take after the earlier ones, and each by its place."""
        if self.listed:
            return len(self.listed), lambda place: exact(self.listed[place], values)
        first, last, step = (exact(tree, values) for tree in self.span)
        if step <= 0:
            raise GraderError(
                tr("the step of '{name}' must be positive. Write a range such as 10..50 step 5.", name=self.name)
            )
        return max((last - first) // step + 1, 0), lambda place: first + place * step


class Parameters:
    def __init__(self, written: Mapping[str, str | list[str]], conditions: Sequence[str]) -> None:
        self.names: list[str] = []
        self.lists = Lists()
        self._parameters: list[_Parameter] = []
        for name, text in written.items():
            with under("params", name):
                if declared := declared_list(name):
                    self._check_name(declared[0])
                    self.lists.add(*declared)
                    for place, member in enumerate(self.lists.members[declared[0]], 1):
                        self._declare(member, text, place)
                else:
                    self._declare(name, text)
        self._conditions = []
        for place, text in enumerate(conditions):
            with under("where", place):
                self._conditions.append(self._formula(text))
                if not isinstance(self._conditions[-1], Op):
                    raise GraderError(tr("write a condition, such as heads != n/2."))

    def _check_name(self, name: str) -> None:
        if not re.fullmatch(r"[A-Za-z]+\d*(_[A-Za-z]+\d*|_\d+)*", name) or name in ("e", "pi", "oo"):
            raise GraderError(
                tr(
                    "'{name}' cannot name a parameter. Use letters, then digits or _words, and not e, pi or oo.",
                    name=name,
                )
            )
        if name in self.names or name in self.lists.members:
            raise GraderError(tr("'{name}' is declared twice. Give one of them another name.", name=name))

    def _formula(self, text: str, place: int | None = None) -> Node:
        """`place` is that of the list's member that the formula is for."""
        tree = self.lists.with_sums_written_out(read_authored(text, _CALLS))
        tree = self.lists.at_place(tree, place) if place else tree
        for name in sorted(symbols(tree) & self.lists.members.keys()):
            raise GraderError(
                tr("'{name}' is a list. Use one member, as in {name}[1], or a sum, as in sum({name}[i]).", name=name)
            )
        return _of_known(tree, self.names)

    def _declare(self, name: str, text: str | list[str], place: int | None = None) -> None:
        self._check_name(name)
        if isinstance(text, str) and (span := _RANGE.fullmatch(text)):
            ends = tuple(self._formula(end, place) if end else ONE for end in span.groups())
            self._parameters.append(_Parameter(name, span=ends))
        elif text:
            items = [text] if isinstance(text, str) else text
            self._parameters.append(_Parameter(name, tuple(self._formula(item, place) for item in items)))
        else:
            raise GraderError(tr("give a range such as 1..6, a list, or a formula."))
        self.names.append(name)

    def _allows(self, values: Values) -> bool:
        try:
            return all(evaluate(condition, values) for condition in self._conditions)
        except NoValue:
            return False

    def draw(self, pick: Callable[[str, int], int]) -> Values | None:
        """One setting, by `pick(name, how many options)`; None if it breaks a condition."""
        values: Values = {}
        try:
            for parameter in self._parameters:
                count, option = parameter.options(values)
                if not count:
                    return None
                values[parameter.name] = option(pick(parameter.name, count))
        except Undefined:
            return None
        return values if self._allows(values) else None

    def every(self, values: Values | None = None) -> Iterator[Values | None]:
        """Each setting in turn, with None for one that breaks a condition, so that a caller can count its work."""
        values = values or {}
        if len(values) == len(self._parameters):
            yield values if self._allows(values) else None
            return
        parameter = self._parameters[len(values)]
        try:
            count, option = parameter.options(values)
            if not count:
                yield None
            for place in range(count):
                yield from self.every({**values, parameter.name: option(place)})
        except Undefined:
            yield None

    def completed(self, given: Mapping[str, Fraction]) -> Values:
        """The given values, with each parameter that is a formula of them."""
        values: Values = dict(given)
        for parameter in self._parameters:
            if parameter.name not in values:
                if len(parameter.listed) != 1:
                    raise GraderError(
                        tr("there is no value for the parameter '{name}'. Give it one.", name=parameter.name)
                    )
                values[parameter.name] = exact(parameter.listed[0], values)
        return values
