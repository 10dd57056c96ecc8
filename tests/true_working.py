"""Follows a worked solution as a reader would, and tests each `=`, `∝` and `~` at numbers.

A name such as `Q` or `p(y | mu)` stands for the formula that the solution gave it, so a line is tested against the
lines that it builds on. A sum runs over the data, and integrals and matrices are worked out.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import sqrt
from operator import add, mul

import sympy

from grader.bayes.factors import density_of
from grader.bayes.model import Draws, Summary
from grader.bayes.symbolic import to_sympy, to_tree
from grader.expr.arithmetic import arithmetic
from grader.expr.evaluate import Sample, evaluate
from grader.expr.limits import NoValue
from grader.expr.printer import to_text
from grader.expr.tree import (
    ZERO,
    Density,
    Derivative,
    Dist,
    Expectation,
    Integral,
    Op,
    Sym,
    children,
    contains,
    indexed,
    is_op,
    op,
    rewrite,
    symbols,
    uses,
)

NEAR = 3  # lines within which a letter may be defined after its use
# The stages whose line is an equation to be solved, and no identity.
EQUATIONS = (
    "given-mean",
    "given-mode",
    "given-sd",
    "given-variance",
    "proof-gather",
    "proof-share-below",
    "proof-jacobian",
    "stretch",
    "quantile-equation",
)
real = arithmetic(30).real


def links(line):
    if not (isinstance(line, Op) and line.name in ("=", "∝", "~", "in", "⇒")):
        return [("", line)]
    first, *rest = links(line.args[1])
    return [*links(line.args[0]), (line.name, first[1]), *rest]


def _sample(inference, seen):
    if isinstance(seen, Draws):
        return [Fraction(str(inference.expr(value))) for value in seen.values]
    size, total = (Fraction(str(inference.expr(tree or ZERO))) for tree in (seen.size, seen.total))
    squares = Fraction(str(inference.expr(seen.squares))) - total**2 / size if seen.squares else 0
    gap = Fraction(sqrt(squares / 2))
    return [total / size + gap, total / size - gap, *[total / size] * int(size - 2)]


def _data(inference):
    """Numbers for each sample and covariate."""
    model, found = inference.model, {}
    for seen in (seen for seen in model.data if seen.name in model.samples):
        is_open = isinstance(seen, Summary) and (seen.whole or inference.expr(seen.size).free_symbols)
        found[seen.name] = [1, 4, 2, 2] if is_open else _sample(inference, seen)
    for one in model.covariates:
        found[one.name] = _sample(inference, Draws("", one.values)) if one.values else [1, 3, 2, 5]
    point = {name: Sample.of(values) for name, values in found.items()}
    point |= {f"{name}_bar": Fraction(sum(values)) / len(values) for name, values in found.items()}
    return point | ({"n": len(next(iter(found.values())))} if found else {})


def _as_matrix(tree):
    if not uses(tree, "matrix"):
        return to_sympy(tree)
    if is_op(tree, "matrix"):
        return sympy.Matrix([list(map(to_sympy, children(row))) for row in tree.args])
    first = _as_matrix(tree.args[0])
    if is_op(tree, "^"):
        return first.T if is_op(tree.args[1], "text") else first ** to_sympy(tree.args[1])
    if is_op(tree, "det", "neg"):
        return first.det() if tree.name == "det" else -first
    if is_op(tree, "/"):
        return first / _as_matrix(tree.args[1])
    found = reduce(add if tree.name == "+" else mul, map(_as_matrix, tree.args))
    return found[0] if getattr(found, "shape", ()) == (1, 1) else found


def _without_matrices(node):
    """A matrix becomes one number that depends on each of its entries."""
    has_one = is_op(node, "*", "+", "^", "det") and any(is_op(own, "matrix") for own in node.args)
    has_a_transpose = is_op(node, "*") and any(is_op(own, "^") and uses(own, "matrix") for own in node.args)
    if not (is_op(node, "matrix") or has_one or has_a_transpose):
        return None
    found = _as_matrix(node)
    return to_tree(sum((k + 1) * own for k, own in enumerate(found)) if hasattr(found, "shape") else found)


def _key(head):
    """The same however the conditions are ordered, and whether the data's values are shown."""
    if not isinstance(head, Density | Expectation):
        return head
    of = frozenset(head.of) if isinstance(head, Density) else head.body
    letter = head.summary if isinstance(head, Expectation) else head.head.replace("P", "p") or "p"
    return letter, of, frozenset(head.given)


@dataclass
class Reader:
    inference: object
    steps: list

    def __post_init__(self):
        model = self.inference.model
        self.data, self.named, self.loose = _data(self.inference), {}, set()
        self.own = model.variable_names | model.free_symbols - self.inference.values.keys() | self.data.keys()
        self.unknowns = set(model.variable_names - (model.observed - model.held))
        self.is_bounded = any(variable.family.name == "Pareto" for variable in model.variables)

    def _letter(self, name, place):
        def definitions(steps):
            found = (links(step.right)[-1][1] for step in steps if step.left == Sym(name) and step.relation == "=")
            return [form for form in found if name not in symbols(form)]

        before, after = definitions(self.steps[:place]), definitions(self.steps[place : place + NEAR + 1])
        is_a_run = name == "Q" and before and not self.steps[place].stage.startswith(("joint-powers", "joint-one"))
        return (before[-1:] if is_a_run else after[:1] or before[-1:] or definitions(self.steps) or [None])[0]

    def filled(self, form, place):
        def meaning(node):
            if isinstance(node, Density | Expectation):
                return self.named.get(_key(node), node)
            if node == Sym("const"):
                return ZERO
            found = self._letter(node.name, place) if isinstance(node, Sym) and node.name not in self.own else None
            return found and self.filled(found, place - 1 if node.name in symbols(found) else place)

        return rewrite(form, meaning)

    def _point(self, names, varying, shift):
        model, point = self.inference.model, {}
        for count, name in enumerate(sorted(names - self.data.keys())):
            variable = model[name] if name in model.variable_names else None
            step = shift * (name in varying)
            if (variable and variable.family.discrete) or name.endswith("_i") or name in ("n", "m", "r"):
                point[name] = {"n": 9, "m": 6}.get(name, 2) + step
            elif variable and self.is_bounded:
                point[name] = 20 + step
            elif name in ("x", "p", "π") or (variable and variable.family.support[1] == "1"):
                point[name] = Fraction(3 + step, 17)
            else:
                point[name] = Fraction(29 + 3 * count + 7 * step, 13)
        return point | self.data

    def holds(self, left, sign, right, varying, place):
        """None where a side has no value, or the line is an equation to be solved."""
        is_loose = any(_key(node) in self.loose for side in (left, right) for node in _nodes(side))
        has_a_constant = "const" in symbols(left) | symbols(right) or (is_loose and uses(left, "log"))
        has_a_constant |= "Q" in symbols(left) | symbols(right) and self._has_no_constant(place)
        sides = [rewrite(self.filled(side, place), _without_matrices) for side in (left, right)]
        if any(contains(side, Density, Expectation, Dist) for side in sides):
            return None
        if uses(left, "abs") and contains(left, Derivative):
            return None  # of the old variable with respect to the new one
        if self.is_bounded and contains(left, Density) and contains(left, Integral):
            return None  # the range of a density that is named is stated in a line of its own
        names, found = symbols(op("[]", *sides)) - indexed(op("[]", *sides)), []
        for shift in range(3):
            try:
                first, second = (real(evaluate(side, self._point(names, varying, shift))) for side in sides)
            except (NoValue, TypeError):
                return None
            is_a_shift = has_a_constant and sign == "="
            found.append(first - second if is_a_shift else first / second if second else 1 + first)
        expected = found[0] if is_a_shift or sign == "∝" or is_loose else 1
        return all(abs(own - expected) <= 1e-6 * (abs(expected) + is_a_shift) for own in found)

    def _has_no_constant(self, place):
        return any(step.stage == "joint-one-exponent" for step in self.steps[: place + 1])

    def _varying(self, head):
        if is_op(head, "log"):
            return {variable.name for variable in self.inference.model.parameters}
        if not isinstance(head, Density):
            return self.unknowns | {"x"}
        return symbols(op("[]", *head.of)) - self.inference.model.observed or symbols(op("[]", *head.given))

    def _of_a_law(self, head, law, place):
        is_plain = isinstance(head, Density) and isinstance(law, Dist) and law.family != "Discrete"
        if not is_plain or not all(isinstance(own, Sym) for own in head.of) or law.family == "Dirichlet":
            return
        density = density_of(law, head.of)
        if _key(head) in self.named:
            yield head, "~", law, self.holds(head, "∝", density, self._varying(head), place)
        self.named[_key(head)] = density
        self.loose.discard(_key(head))

    def _note(self, head, forms, place):
        """What the chain says that its head is."""
        if isinstance(head, Density | Expectation) and forms[-1][0] in ("=", "∝"):
            is_loose = any(sign == "∝" for sign, _ in forms) or (self.is_carried_on and _key(head) in self.loose)
            self.named[_key(head)] = self.filled(forms[-1][1], place)
            (self.loose.add if is_loose else self.loose.discard)(_key(head))

    def checked(self):
        """Each link as text, with True, False, or None where it could not be told."""
        head = last = None
        for place, step in enumerate(self.steps):
            if step.right is None:
                continue
            self.is_carried_on = step.left is None and bool(step.relation)
            head = head if self.is_carried_on else step.left
            forms = links(op(step.relation or "~", step.left or last or ZERO, step.right))
            last = forms[-1][1]
            found = list(self._of_a_law(head, last, place)) if step.relation == "~" else []
            is_an_equation = last == ZERO or any(sign == "⇒" for sign, _ in forms) or step.stage in EQUATIONS
            for count, ((before, left), (sign, right)) in enumerate(pairwise(forms)):
                is_new = count == 0 and step.left and not self._is_known(left, place)
                if (
                    sign in ("=", "∝")
                    and not is_new
                    and not (is_an_equation and (count == 0 or before == "⇒" or not symbols(right)))
                ):
                    found.append((left, sign, right, self.holds(left, sign, right, self._varying(head), place)))
            self._note(head, forms, place)
            yield from ((f"{to_text(left)} {sign} {to_text(right)}", truth) for left, sign, right, truth in found)

    def _is_known(self, left, place):
        if isinstance(left, Sym):
            return left.name in self.data or (left.name == "Q" and self.steps[place].stage != "")
        return not isinstance(left, Density | Expectation) or _key(left) in self.named


def _nodes(tree):
    return (
        [tree]
        if isinstance(tree, Density | Expectation)
        else [own for child in children(tree) for own in _nodes(child)]
    )
