"""A joint density with a problem's parameters still as symbols, so that each integral is done once for a class."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.integrals import area_under
from grader.bayes.kernel import Kernel
from grader.bayes.ranges import LINE, Range
from grader.bayes.symbolic import Expr, NoAnswer
from grader.bayes.unnamed import IMPROPER_ADVICE
from grader.language import tr


def _spread_log(inner: Expr, unknowns: tuple[Expr, ...]) -> Expr:
    """Over products and powers only, so that a sum keeps the form that it is recognised by."""
    constant, varying = inner.as_independent(*unknowns, as_Add=False)
    if constant != 1 or varying.is_Mul:
        return sympy.log(constant) + sum(_spread_log(factor, unknowns) for factor in sympy.Mul.make_args(varying))
    if isinstance(inner, sympy.exp):
        return inner.exp
    if inner.is_Pow:
        return inner.exp * (_spread_log(inner.base, unknowns) if inner.base.has(*unknowns) else sympy.log(inner.base))
    return sympy.log(inner)


def _regrouped(log: Expr, unknowns: tuple[Expr, ...]) -> tuple[Kernel, Expr]:
    logs = (one for one in log.atoms(sympy.log) if one.has(*unknowns))
    return kernels.collected(log.xreplace({one: _spread_log(one.args[0], unknowns) for one in logs}), unknowns)


def part_in(kernel: Kernel, unknown: Expr) -> Kernel:
    """The kernel in one unknown, with the others in its coefficients."""
    part: dict[Expr, Expr] = defaultdict(int)
    for statistic, size in kernel.items():
        others, own = statistic.as_independent(unknown, as_Add=False)
        if own != 1:
            part[own] += size * others
    return dict(part)


@dataclass(frozen=True, eq=False)
class Integrand:
    kernel: Kernel
    constant: Expr  # a logarithm
    ranges: Mapping[Expr, Range]  # of each unknown, in the model's order; an end may hold an earlier one
    counts: frozenset[Expr] = frozenset()  # the unknowns that are whole numbers
    squeezed: frozenset[Expr] = frozenset()  # those whose range may be empty at some values of the others
    margins: tuple[Expr, ...] = ()  # each must be positive, or an integral that was done diverges
    integrated: tuple[Expr, ...] = ()  # the unknowns that are gone, in the order that they went
    # Short names for long coefficients, so that each step works on small formulas. Each may use those before it.
    definitions: Mapping[Expr, Expr] = field(default_factory=dict)

    @property
    def unknowns(self) -> tuple[Expr, ...]:
        return tuple(self.ranges)

    @cached_property
    def _known(self) -> dict[object, Integrand | None]:
        return {}

    def abbreviated(self) -> Integrand:
        names = {statistic: sympy.Dummy() for statistic, size in self.kernel.items() if not size.is_Atom}
        definitions = {**self.definitions, **{name: self.kernel[statistic] for statistic, name in names.items()}}
        return replace(self, kernel={**self.kernel, **names}, definitions=definitions)

    def bounds_another(self, unknown: Expr) -> bool:
        return any(end.has(unknown) for ends in self.ranges.values() for end in ends)

    def without(self, unknown: Expr) -> Integrand | None:
        """With one unknown integrated out; None if that has no closed form."""
        if unknown not in self._known:
            is_free = unknown not in self.counts | self.squeezed and not self.bounds_another(unknown)
            self._known[unknown] = self._integrated(unknown) if is_free else None
        return self._known[unknown]

    def _part_to_integrate(self, unknown: Expr) -> tuple[Kernel, Mapping[Expr, Expr]]:
        """A precision that is a sum, such as n/v + 1/w, ends the conjugacy of v. It gets a name, or it would swell."""
        part, definitions = part_in(self.kernel, unknown), dict(self.definitions)

        def named(size: Expr) -> Expr:
            if not size.is_Add or not (held := [name for name in self.unknowns if size.has(name)]):
                return size
            name = sympy.Function(f"#{sympy.Dummy().dummy_index}")(*held)
            definitions[name] = size
            return name

        if not self.is_normal_in(unknown) or not (precision := named(part.get(unknown**2, sympy.S.Zero))).is_Function:
            return part, definitions
        slopes, constant = kernels.collected(
            part.get(unknown, sympy.S.Zero), tuple(filter(self.is_normal_in, self.unknowns))
        )
        linear = named(constant) + sympy.Add(*(named(size) * other for other, size in slopes.items()))
        return {unknown**2: precision, unknown: linear}, definitions

    def _integrated(self, unknown: Expr) -> Integrand | None:
        ranges = {name: ends for name, ends in self.ranges.items() if name != unknown}
        part, definitions = self._part_to_integrate(unknown)
        area = area_under(part, unknown, self.ranges[unknown])
        if area and area.diverges:
            raise NoAnswer(tr(IMPROPER_ADVICE))
        if area is None or (area.factor.has(sympy.Add) and area.factor.free_symbols & ranges.keys()):
            return None  # a difference would lose its digits
        added, constant = _regrouped(area.whole_log, tuple(ranges))
        kept = {statistic: size for statistic, size in self.kernel.items() if not statistic.has(unknown)}
        return replace(
            self,
            kernel=kernels.combined(kept, added),
            constant=self.constant + constant,
            ranges=ranges,
            margins=(*self.margins, *area.margins),
            definitions=definitions,
            integrated=(*self.integrated, unknown),
        ).abbreviated()

    def is_normal_in(self, unknown: Expr) -> bool:
        return self.ranges[unknown] == LINE and part_in(self.kernel, unknown).keys() <= {unknown, unknown**2}

    def in_order(self, unknowns: Set[Expr]) -> list[Expr]:
        """The best to integrate first: a Normal leaves the others conjugate, and a later unknown has fewer ties."""
        return sorted(
            (name for name in reversed(self.unknowns) if name in unknowns), key=self.is_normal_in, reverse=True
        )

    def _greedily(self, keep: Set[Expr]) -> Integrand:
        shorter = next(filter(None, map(self.without, self.in_order(self.ranges.keys() - keep))), None)
        return shorter._greedily(keep) if shorter else self

    def reduced(self, keep: frozenset[Expr]) -> Integrand:
        """With as many of the other unknowns integrated out as can be."""
        if keep not in self._known:
            best = self._greedily(keep)
            for first in self.in_order(self.ranges.keys() - keep):
                if len(best.ranges) > max(len(keep), 1) and (shorter := self.without(first)):
                    best = min(best, shorter._greedily(keep), key=lambda one: len(one.ranges))
            self._known[keep] = best
        return self._known[keep] or self

    @cached_property
    def groups(self) -> list[frozenset[Expr]]:
        """The unknowns, in groups that are independent of each other."""
        ties = [statistic.free_symbols for statistic in self.kernel]
        ties += [{name, *low.free_symbols, *high.free_symbols} for name, (low, high) in self.ranges.items()]
        groups: list[frozenset[Expr]] = []
        for tie in (frozenset(tie & self.ranges.keys()) for tie in ties):
            groups = [group for group in groups if not group & tie] + [tie.union(*(g for g in groups if g & tie))]
        return groups

    def about(self, unknowns: frozenset[Expr]) -> Integrand:
        """Only the groups that hold these unknowns."""
        kept = frozenset().union(*(group for group in self.groups if group & unknowns))
        if kept == self.ranges.keys():
            return self
        kernel = {statistic: size for statistic, size in self.kernel.items() if statistic.free_symbols & kept}
        ranges = {name: ends for name, ends in self.ranges.items() if name in kept}
        return self._known.setdefault(("about", kept), replace(self, kernel=kernel, ranges=ranges)) or self

    def with_a_sum_for(self, unknown: Expr, total: Expr, name: Expr) -> Integrand:
        """In terms of a formula that is linear in an unknown on the whole line, in place of that unknown."""
        if (unknown, total, name) not in self._known:
            slope = total.diff(unknown)
            log = kernels.as_log(self.kernel).xreplace(
                {unknown: sympy.expand((name - total + slope * unknown) / slope)}
            )
            ranges = {name: LINE} | {other: ends for other, ends in self.ranges.items() if other != unknown}
            self._known[unknown, total, name] = replace(
                self, kernel=_regrouped(log, tuple(ranges))[0], ranges=ranges
            ).abbreviated()
        return self._known[unknown, total, name] or self
