"""A family in letters, for stating a rule before it is used, and a law's kernel with its numbers put in."""

from collections.abc import Sequence
from dataclasses import dataclass

import sympy

from grader.bayes.factors import density_of
from grader.bayes.family import Family
from grader.bayes.inference import Inference
from grader.bayes.kernel import Kernel, exp_of
from grader.bayes.member import FamilyMember
from grader.bayes.symbolic import Expr, tidy, to_tree
from grader.bayes.writing import is_negative, plain, varying_part, written
from grader.expr.shapes import factors, product_of
from grader.expr.tree import ONE, Dist, Indicator, Node, Sym, joined, op, substitute, symbols


def fresh(inference: Inference, letter: str) -> Sym:
    """With a prime, if the model uses the letter for something else."""
    taken = inference.model.variable_names | (inference.model.free_symbols - inference.values.keys())
    while letter in taken:
        letter += "'"
    return Sym(letter)


def quotient(parts: Sequence[tuple[Node, bool]]) -> Node:
    """Of factors, each with whether it stands above the line."""
    return product_of([(part, is_up) for part, is_up in parts if part != ONE])


def density_at(law: Dist, at: Sequence[Node]) -> Node:
    """Inside its range."""
    return quotient([pair for pair in factors(density_of(law, at)) if not isinstance(pair[0], Indicator)])


def law_tree(law: FamilyMember) -> Dist:
    return Dist(law.family.name, tuple(map(plain, law.args)))


@dataclass(frozen=True)
class Rule:
    family: Family
    letters: tuple[Sym, ...]

    @classmethod
    def of(cls, inference: Inference, family: Family) -> "Rule":
        return cls(family, tuple(fresh(inference, letter) for letter in family.letters or family.parameters))

    @property
    def law(self) -> Dist:
        return Dist(self.family.name, self.letters)

    def formula(self, text: str, at: Node | None = None) -> Node:
        return self.family.formula(text, self.letters, at)

    def kernel(self, at: Sequence[Node]) -> Node:
        return varying_part(density_of(self.law, at), set().union(*map(symbols, at)))

    @property
    def area(self) -> Node:
        """Under its kernel."""
        parts = factors(density_at(self.law, [Sym("#at")] * (self.family.size or 1)))
        return quotient([(part, not is_up) for part, is_up in parts if "#at" not in symbols(part)])

    def filled(self, tree: Node, args: Sequence[Expr]) -> Node:
        """With the numbers in place of the letters, and nothing worked out."""
        return substitute(tree, {letter.name: plain(arg) for letter, arg in zip(self.letters, args, strict=True)})


def total(values: Sequence[Expr]) -> Node:
    return joined("+", list(map(plain, values)))


def times(size: Node, formula: Node) -> Node:
    return formula if size == ONE else op("*", size, formula)


def signed_sum(terms: Sequence[tuple[Expr, Node]]) -> Node:
    """Of formulas, each with its coefficient."""
    shown = (
        op("neg", times(plain(-size), term)) if is_negative(size) else times(plain(size), term) for size, term in terms
    )
    return joined("+", list(shown))


def _in_the_exponent(statistic: Expr, sizes: list[Expr]) -> Node:
    is_falling = all(map(is_negative, sizes))
    size = total([tidy(-size) for size in sizes] if is_falling else sizes)
    top, bottom = map(to_tree, sympy.fraction(statistic))
    term = size if top == ONE else times(size, top)
    term = term if bottom == ONE else quotient([*factors(term), (bottom, False)])
    return op("neg", term) if is_falling else term


def multiplied(*kernels: Kernel) -> Node:
    """Powers first, then one exponential. Of several kernels, the exponents are left as sums."""
    powers, terms = [], []
    for statistic in sorted(set().union(*kernels), key=lambda one: (not one.is_Pow, one.count_ops(), str(one))):
        sizes = [tidy(kernel[statistic]) for kernel in kernels if statistic in kernel]
        if isinstance(statistic, sympy.log):
            base = to_tree(statistic.args[0])
            powers.append(base if sizes == [1] else op("^", base, total(sizes)))
        elif all(term.has(sympy.log) for size in sizes for term in sympy.Add.make_args(size)):
            powers.append(op("^", joined("*", [plain(exp_of(size)) for size in sizes]), to_tree(statistic)))
        else:
            terms.append(_in_the_exponent(statistic, sizes))
    return joined("*", powers + [op("exp", joined("+", terms))] * bool(terms))


def distance(value: Node, centre: Expr) -> Node:
    """`mu - 3`, `mu + 2` or `mu`."""
    if centre == 0:
        return value
    return op("+", value, plain(-centre) if is_negative(centre) else op("neg", plain(centre)))


def bell(unknown: Expr, mean: Expr, variance: Expr) -> Node:
    """A Normal kernel."""
    return written("exp(-gap^2/width)", gap=distance(to_tree(unknown), mean), width=plain(2 * variance))
