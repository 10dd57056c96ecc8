"""Integrals that need no calculus: a kernel integrates to its family's normalising constant."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.inference import Inference
from grader.bayes.kernel import Kernel
from grader.bayes.member import FamilyMember, recognise
from grader.bayes.ranges import Range
from grader.bayes.symbolic import Expr, tidy, to_sympy, to_tree
from grader.bayes.working.lesson import Asked, Lesson
from grader.bayes.working.rules import Rule, density_at, law_tree, multiplied, quotient, signed_sum, times
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.shapes import factors, folded
from grader.expr.tree import ONE, Integral, Node, Num, Op, is_op, op, rewrite, uses, walk

PURE_KERNELS = ("Beta", "Gamma", "InverseGamma", "Pareto")  # which hide no constant, as a completed square does
_MOST_TERMS = 6


def integral(body: Node, unknown: Expr, support: Range) -> Integral:
    return Integral(body, to_tree(unknown), *map(plain, support))


@dataclass(frozen=True)
class KernelSum:
    """An integrand as a sum of kernels of one family, each with its coefficient."""

    terms: list[tuple[Expr, FamilyMember]]
    rule: Rule

    @property
    def integral(self) -> Integral:
        law = self.terms[0][1]
        return integral(
            signed_sum([(size, multiplied(one.kernel)) for size, one in self.terms]), law.unknown, law.support
        )

    @property
    def is_a_polynomial(self) -> bool:
        """On the range from 0 to 1, where the power rule is simpler than a Beta function."""
        return self.rule.family.name == "Beta" and all(law.args[1] == 1 for _, law in self.terms)

    def area(self, *, by_powers: bool = False) -> Node:
        each = op("/", ONE, self.rule.letters[0]) if by_powers else self.rule.area
        return signed_sum([(size, self.rule.filled(each, law.args)) for size, law in self.terms])

    def stating(self, lesson: Lesson) -> list[WorkedStep]:
        """The rule, before its first use."""
        rule, at = self.rule, to_tree(self.terms[0][1].unknown)
        whole = Integral(rule.kernel([at]), at, *(rule.formula(end) for end in rule.family.support))
        steps = [WorkedStep("area-rule", whole, "=", rule.area, {"rule": rule.law})]
        if uses(rule.area, "B"):
            by_gammas = rule.formula("gamma(alpha)*gamma(beta)/gamma(alpha + beta)")
            steps.append(WorkedStep("beta-function", terms={"beta": op("=", rule.area, by_gammas)}))
        if uses(rule.area, "B", "gamma"):
            facts = {"step": "gamma(c + 1) = c*gamma(c)", "whole": "gamma(c) = (c - 1)!"}
            steps.append(WorkedStep("gamma-function", terms={name: written(text) for name, text in facts.items()}))
        return lesson.once(("area", rule.family), steps)


def _as_factorials(node: Node) -> Node | None:
    match node:
        case Op("gamma", (Num(whole, ""),)):
            return op("factorial", Num(whole - 1))
        case Op("B", (Num(a, ""), Num(b, ""))):
            return rewrite(written("gamma(a)*gamma(b)/gamma(c)", a=Num(a), b=Num(b), c=Num(a + b)), _as_factorials)
    return None


def _beta_values(area: Node) -> Iterator[WorkedStep]:
    """Each Beta function of whole numbers, worked out."""
    calls = dict.fromkeys(node for node in walk(area) if is_op(node, "B") and _as_factorials(node))
    for place, call in enumerate(calls):
        value = plain(tidy(to_sympy(call)))
        yield WorkedStep("" if place else "beta-values", call, "=", chain(_as_factorials(call), value))


def _worked_further(area: Node) -> Node | None:
    """With its Beta functions as numbers; or with its gamma functions as factorials, and side by side."""
    if uses(area, "B"):
        return rewrite(
            area, lambda node: plain(tidy(to_sympy(node))) if is_op(node, "B") and _as_factorials(node) else None
        )
    gammas = [pair for pair in factors(area) if is_op(pair[0], "gamma")]
    rest = quotient([pair for pair in factors(area) if pair not in gammas])
    return rewrite(op("*", quotient(gammas), rest), _as_factorials) if gammas else None


def worked_out(asked: Asked, stage: str, form: Node, terms: Mapping[str, Node]) -> Iterator[WorkedStep]:
    """From a form in Beta or gamma functions to the answer."""
    added_up = rewrite(form, lambda node: folded(node) if is_op(node, "B") else None)
    if values := list(_beta_values(added_up)):
        yield from (WorkedStep(stage, asked.head, "=", chain(form, added_up), terms), *values)
        yield asked.result("put-back", _worked_further(added_up))
    else:
        yield asked.result(stage, form, _worked_further(form), **terms)


def by_the_area_rule(asked: Asked, integrand: KernelSum, area: Node) -> Iterator[WorkedStep]:
    yield from integrand.stating(asked.lesson)
    yield from worked_out(asked, "use-area-rule", area, {"rule": integrand.rule.law})


def density_written_out(asked: Asked, law: FamilyMember, head: Node) -> tuple[list[WorkedStep], Node]:
    """A law's density with its constant worked out, and the steps to that."""
    whole = as_kernels(asked.inference, sympy.S.One, law.kernel, law.unknown, law.support)
    density = density_at(law_tree(law), [to_tree(law.unknown)])
    if whole is None or any(arg.free_symbols for arg in law.args):
        return [], density
    divided = op("/", multiplied(law.kernel), whole.area())
    constant = tidy(1 / to_sympy(whole.area()))
    simplest = times(plain(constant), multiplied(law.kernel)) if constant.is_Integer else divided
    step = WorkedStep("whole-density", head, "=", chain(divided, simplest))
    return [*whole.stating(asked.lesson), *_beta_values(divided), step], simplest


def _sums_apart(kernel: Kernel, unknown: Expr) -> tuple[Expr, Kernel]:
    """The factors that are sums to be multiplied out, and the rest."""
    sums, rest = sympy.S.One, {}
    for statistic, power in kernel.items():
        base = statistic.args[0] if isinstance(statistic, sympy.log) else None
        base = getattr(base, "written", base)
        if base is not None and base.is_Add and base != 1 - unknown and power in (1, 2):
            sums *= base**power
        else:
            rest[statistic] = power
    return sums, rest


def as_kernels(inference: Inference, factor: Expr, kernel: Kernel, unknown: Expr, support: Range) -> KernelSum | None:
    """`factor` times the kernel, if each of its terms is a kernel of one family."""
    sums, rest = _sums_apart(kernel, unknown)
    is_one_term = sums == 1 and not factor.is_Add
    products, constant = ({factor: sympy.S.One}, 0) if is_one_term else kernels.collected(factor * sums, (unknown,))
    terms = []
    for product, size in [*[(sympy.S.One, constant)] * (constant != 0), *products.items()][: _MOST_TERMS + 1]:
        scale, varying = product.as_independent(unknown, as_Add=False)
        extra, log_size = kernels.split(kernels.log_of(varying), (unknown,))
        law = recognise(kernels.combined(rest, extra), (unknown,), support)
        if law is None or not law.is_proper or law.family.name not in PURE_KERNELS:
            return None
        terms.append((size * scale * kernels.exp_of(log_size), law))
    if len(terms) > _MOST_TERMS or len({law.family for _, law in terms}) != 1:
        return None
    return KernelSum(terms, Rule.of(inference, terms[0][1].family))
