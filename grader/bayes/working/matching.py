"""From a kernel to the family that it belongs to, and to each of its parameters."""

from collections.abc import Sequence
from dataclasses import dataclass

import sympy

from grader.bayes.inference import Inference
from grader.bayes.kernel import Kernel
from grader.bayes.member import FamilyMember
from grader.bayes.symbolic import Expr, tidy, to_sympy, to_tree
from grader.bayes.working.lesson import Steps
from grader.bayes.working.rules import Rule, fresh, signed_sum
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import TWO, Node, joined, op


def _solved(coefficient: Expr, value: Expr, letter: Expr) -> tuple[Node, Node]:
    """Both sides of `alpha - 1 = 8 ⇒ alpha = 8 + 1 = 9`, or only of `b = 8`."""
    slope, offset = coefficient.diff(letter), coefficient.xreplace({letter: 0})
    found = plain(tidy((value - offset) / slope))
    if offset == 0 and abs(slope) == 1:
        return to_tree(letter), found
    moved = op("+", plain(slope * value), plain(-slope * offset)) if abs(slope) == 1 else None
    return to_tree(coefficient), op("⇒", plain(tidy(value)), op("=", to_tree(letter), chain(moved, found)))


def matching(inference: Inference, law: FamilyMember) -> Steps:
    """Each exponent of the kernel is set equal to the family's own."""
    rule = Rule.of(inference, law.family)
    letters = tuple(map(to_sympy, rule.letters))
    stage, terms = "match", {"rule": rule.law, "kernel": rule.kernel(list(map(to_tree, law.unknowns)))}
    own = FamilyMember(law.family, letters, law.unknowns).kernel
    for letter in letters:
        for statistic, coefficient in own.items():
            if coefficient.free_symbols == {letter} and not coefficient.diff(letter).has(letter):
                left, right = _solved(coefficient, law.kernel.get(statistic, sympy.S.Zero), letter)
                yield WorkedStep(stage, left, "=", right, terms)
                stage = ""
    for place, (letter, arg) in enumerate(zip(rule.letters, law.args, strict=True)):
        if law.family.parameters[place] in law.family.support:
            yield WorkedStep("end-of-range", letter, "=", plain(arg))


@dataclass(frozen=True)
class Quadratic:
    """A factor whose exponent is -(precision*x^2 - 2*pull*x)/2."""

    kernel: Kernel
    unknown: Expr
    is_a_bell: bool  # it was shown as a Normal kernel, with its square complete

    @property
    def precision(self) -> Expr:
        return tidy(-2 * self.kernel.get(self.unknown**2, sympy.S.Zero))

    @property
    def pull(self) -> Expr:
        return tidy(self.kernel.get(self.unknown, sympy.S.Zero))

    @property
    def coefficients(self) -> tuple[Node, Node]:
        """Those of a bell as 1/v and m/v, which is how they are remembered."""
        if not self.is_a_bell:
            return plain(self.precision), plain(self.pull)
        mean, variance = plain(tidy(self.pull / self.precision)), plain(tidy(1 / self.precision))
        return written("1/v", v=variance), written("m/v", m=mean, v=variance)

    @property
    def expanded(self) -> Node:
        """Minus twice its exponent, written so that its coefficients can be read off."""
        name = to_tree(self.unknown)
        size, pull = (sympy.S.One, tidy(self.pull / self.precision)) if self.is_a_bell else (self.precision, self.pull)
        terms = [signed_sum([(size, op("^", name, TWO))])] * (size != 0)
        terms += [op("neg", op("*", TWO, plain(pull), name))] * (pull != 0)
        top = joined("+", terms)
        return op("/", top, plain(tidy(1 / self.precision))) if self.is_a_bell else top


def completing_the_square(inference: Inference, law: FamilyMember, factors: Sequence[Quadratic]) -> Steps:
    """Of the factors whose product is this Normal's kernel."""
    mean, variance = law.args
    name, a, b = to_tree(law.unknown), fresh(inference, "A"), fresh(inference, "B")
    inside = joined("+", [factor.expanded for factor in factors])
    yield WorkedStep("expand-squares", None, "∝", written("exp(-(1/2)*q)", q=inside), {"unknown": name})
    precisions, pulls = zip(*(factor.coefficients for factor in factors), strict=True)
    whole = Quadratic(law.kernel, law.unknown, is_a_bell=False)
    precision, pull = whole.coefficients
    form = written("exp(-(1/2)*(a*x^2 - 2*b*x))", a=a, b=b, x=name)
    terms = {"form": form, "unknown": name, "square": op("^", name, TWO)}
    yield WorkedStep("collect-squares", a, "=", chain(joined("+", precisions), precision), terms)
    yield WorkedStep("", b, "=", chain(joined("+", pulls), pull))
    quadratic, square = (written(text, a=a, b=b, x=name) for text in ("a*x^2 - 2*b*x", "a*(x - b/a)^2 - b^2/a"))
    yield WorkedStep("square-rule", quadratic, "=", square, {"unknown": name})
    terms = {"mean": written("b/a", a=a, b=b), "variance": written("1/a", a=a), "precision": a}
    terms["kernel"] = written("exp(-(1/2)*a*(x - b/a)^2)", a=a, b=b, x=name)
    yield WorkedStep("read-normal", terms["variance"], "=", chain(written("1/a", a=precision), plain(variance)), terms)
    yield WorkedStep("", terms["mean"], "=", chain(written("b/a", a=precision, b=pull), plain(mean)))
