"""Completing the square of a sum of Normal exponents, in one unknown or, with matrices, in several."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.inference import Inference
from grader.bayes.symbolic import Expr, tidy, to_tree
from grader.bayes.working.lesson import Steps
from grader.bayes.working.polynomials import CONSTANT, added, polynomial
from grader.bayes.working.rules import distance, fresh, times
from grader.bayes.working.squares import Squares
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import ONE, TWO, Node, Sym, joined, minus, op

Matrix = Any  # SymPy ships no types


def matrix(rows: Any) -> Node:
    """Of trees, or of a SymPy matrix."""
    trees = [list(map(plain, row)) for row in rows.tolist()] if isinstance(rows, sympy.MatrixBase) else rows
    return op("matrix", *(op("[]", *row) for row in trees))


def transposed(vector: Node) -> Node:
    return op("^", vector, op("text", Sym("T")))


def inverted(square: Node) -> Node:
    return op("^", square, op("neg", ONE))


def _dot(first: Matrix, second: Matrix) -> Node:
    """With each product left as it is."""
    return joined("+", [op("*", plain(a), plain(b)) for a, b in zip(first, second, strict=True) if a != 0])


@dataclass(frozen=True)
class Exponent:
    """Q, where the Normal factors multiply to exp(-Q/(2*scale)). With `scale` unknown, Q's constant matters too."""

    inference: Inference
    parts: tuple[Squares, ...]
    unknowns: tuple[Expr, ...]
    scale: Expr

    def letter(self, letter: str) -> Sym:
        return fresh(self.inference, letter)

    @property
    def _weights(self) -> list[Expr]:
        return [self.scale / part.variance for part in self.parts]

    @cached_property
    def value(self) -> Expr:
        return sympy.Add(*(weight * part.value for weight, part in zip(self._weights, self.parts, strict=True)))

    @property
    def shown(self) -> Node:
        return added(list(zip(self._weights, (part.shown for part in self.parts), strict=True)))

    @cached_property
    def _terms(self) -> tuple[kernels.Kernel, Expr]:
        return kernels.collected(self.value, self.unknowns)

    @cached_property
    def precision(self) -> Matrix:
        """A, in Q = x'Ax - 2B'x + C."""
        terms = self._terms[0]
        rows = ([terms.get(a * b, sympy.S.Zero) / (1 if a == b else 2) for b in self.unknowns] for a in self.unknowns)
        return sympy.Matrix(list(rows)).applyfunc(tidy)

    @cached_property
    def pull(self) -> Matrix:
        """B."""
        return sympy.Matrix([tidy(-self._terms[0].get(unknown, sympy.S.Zero) / 2) for unknown in self.unknowns])

    @cached_property
    def inverse(self) -> Matrix:
        return self.precision.inv().applyfunc(tidy)

    @cached_property
    def centre(self) -> Matrix:
        return (self.inverse * self.pull).applyfunc(tidy)

    @cached_property
    def least(self) -> Expr:
        """The value of Q at its centre."""
        rest = self._terms[1] - self.pull.dot(self.centre)
        return tidy(sympy.cancel(rest) if rest.free_symbols else rest)

    @property
    def square(self) -> Node:
        """Q less its least value."""
        if len(self.unknowns) == 1:
            return times(plain(self.precision[0]), op("^", distance(to_tree(self.unknowns[0]), self.centre[0]), TWO))
        gap = minus(self.letter("theta"), self.letter("theta_hat"))
        return op("*", transposed(gap), self.letter("A"), gap)

    def _collecting(self) -> Steps:
        each = added(list(zip(self._weights, (part.multiplied_out for part in self.parts), strict=True)))
        if each != self.shown:
            yield WorkedStep("joint-expand", self.letter("Q"), "=", each)
        if (whole := polynomial(self.value, self.unknowns, with_constant=self.scale != 1)) != each:
            yield WorkedStep("joint-collect", self.letter("Q"), "=", whole)

    def _in_one(self) -> Steps:
        letters = {"x": to_tree(self.unknowns[0]), **{name: self.letter(name.upper()) for name in "abc"}}
        numbers = {"a": plain(self.precision[0]), "b": plain(self.pull[0]), "c": plain(tidy(self._terms[1]))}
        completed = "a*(x - b/a)^2 + c - b^2/a"
        before, after = written("a*x^2 - 2*b*x + c", **letters), written(completed, **letters)
        yield WorkedStep("joint-square-rule", before, "=", after)
        forms = chain(written(completed, **letters | numbers), op("+", self.square, plain(self.least)))
        terms = {name: op("=", letters[name], number) for name, number in numbers.items()}
        yield WorkedStep("joint-square", self.letter("Q"), "=", forms, terms)

    def _inverting_a_block(self, block: Matrix, name: Node, stage: str) -> WorkedStep:
        (a, b), (_, d) = (list(map(plain, row)) for row in block.tolist())
        factor = written("1/(a*d - b^2)", a=a, b=b, d=d)
        swapped = sympy.Matrix([[block[1, 1], -block[0, 1]], [-block[0, 1], block[0, 0]]])
        return WorkedStep(
            stage, inverted(name), "=", chain(op("*", factor, matrix(swapped)), matrix(block.inv().applyfunc(tidy)))
        )

    def _inverting(self) -> Steps:
        name, whole = self.letter("A"), self.precision
        blocks = whole.connected_components()
        if whole.is_diagonal():
            yield WorkedStep("joint-invert-diagonal", inverted(name), "=", matrix(self.inverse))
        elif whole.rows == 2:
            yield self._inverting_a_block(whole, name, "joint-invert-pair")
        elif max(map(len, blocks)) == 2:
            yield WorkedStep("joint-invert-blocks")
            for place, block in enumerate(whole[own, own] for own in blocks if len(own) == 2):
                yield self._inverting_a_block(block, matrix(block), "" if place else "joint-invert-pair")
            yield WorkedStep("joint-blocks-together", inverted(name), "=", matrix(self.inverse))
        else:
            yield WorkedStep("joint-invert", inverted(name), "=", matrix(self.inverse))

    def _in_several(self) -> Steps:
        vector, a, b, m = map(self.letter, ("theta", "A", "B", "theta_hat"))
        c, r = map(self.letter, "CR") if self.scale != 1 else (CONSTANT, CONSTANT)
        form = op("+", op("*", transposed(vector), a, vector), op("neg", op("*", TWO, transposed(b), vector)), c)
        terms: dict[str, Node] = {"form": op("=", self.letter("Q"), form), "a": a, "b": b}
        yield WorkedStep("joint-matrices", vector, "=", matrix([[to_tree(one)] for one in self.unknowns]), terms)
        yield WorkedStep("", a, "=", matrix(self.precision))
        yield WorkedStep("", b, "=", matrix(self.pull))
        yield from [WorkedStep("", c, "=", plain(tidy(self._terms[1])))] if self.scale != 1 else []
        terms = {"centre": op("=", m, op("*", inverted(a), b))}
        yield WorkedStep("joint-matrix-rule", self.letter("Q"), "=", op("+", self.square, r), terms)
        yield from self._inverting()
        rows = [[_dot(self.inverse.row(place), self.pull)] for place in range(len(self.unknowns))]
        yield WorkedStep("joint-centre", m, "=", chain(op("*", inverted(a), b), matrix(rows), matrix(self.centre)))
        if self.scale != 1:
            numbers = minus(plain(tidy(self._terms[1])), _dot(self.pull, self.centre))
            forms = chain(minus(c, op("*", transposed(b), m)), numbers, plain(self.least))
            yield WorkedStep("joint-least", r, "=", forms, {"c": c, "q": self.letter("Q")})

    def completing(self) -> Steps:
        """From `shown` to `square` and `least`."""
        first, *others = self.parts
        if len(self.unknowns) == 1 and not others and first.mean in self.unknowns and not first.has_covariates:
            return  # it is one square already
        yield from self._collecting()
        yield from self._in_one() if len(self.unknowns) == 1 else self._in_several()
