"""A value in words and typeset mathematics. A distribution is said with the role of each parameter."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup, escape

from grader.bayes.families import FAMILIES
from grader.expr.latex import to_latex
from grader.expr.letters import LETTERS
from grader.expr.printer import significant, to_text
from grader.expr.tree import Dist, Node, Num, Op, Sum, Sym, decimals, op, rewrite
from grader.language import reader, to_translate, tr, translated
from grader.marking.conventions import pairs_in, standard
from grader.marking.scalars import literal_in
from grader.marking.unkeyed.arithmetic import calculated
from grader.marking.unkeyed.asked import Label
from grader.render.maths import can_typeset, maths

_DIGITS = 6  # as many as a key has, so that a decimal which is copied from here is never too rough
_LARGEST = Fraction(10) ** 300
SENTENCES = {
    "Bernoulli": to_translate("Bernoulli with success probability {p}"),
    "Beta": to_translate("Beta with α = {alpha} and β = {beta}"),
    "BetaBinomial": to_translate("Beta-binomial with {n} trials, α = {alpha} and β = {beta}"),
    "Binomial": to_translate("Binomial with {n} trials and success probability {p}"),
    "Cauchy": to_translate("Cauchy with location {location} and scale {scale}"),
    "DiscreteUniform": to_translate("Uniform on the whole numbers from {a} to {b}"),
    "Exponential": to_translate("Exponential with rate {rate}"),
    "Gamma": to_translate("Gamma with shape {shape} and rate {rate}"),
    "Geometric": to_translate("Geometric with success probability {p}, counting the trials up to the first success"),
    "InverseGamma": to_translate("Inverse gamma with shape {shape} and scale {scale}"),
    "Laplace": to_translate("Laplace with location {location} and scale {scale}"),
    "LogNormal": to_translate("Log-normal whose logarithm has mean {mean} and variance {variance}"),
    "MultivariateNormal": to_translate("Joint Normal with means {mean} and covariance matrix {covariance}"),
    "NegativeBinomial": to_translate("Negative binomial with r = {r} and success probability {p}, counting failures"),
    "Normal": to_translate("Normal with mean {mean} and variance {variance}"),
    "Pareto": to_translate("Pareto with shape {shape} and minimum {minimum}"),
    "Poisson": to_translate("Poisson with mean {rate}"),
    "ScaledInvChiSquared": to_translate("Scaled inverse χ² with {df} degrees of freedom and squared scale {s2}"),
    "StudentT": to_translate("Student t with {df} degrees of freedom, location {location} and scale {scale}"),
    "Uniform": to_translate("Uniform between {a} and {b}"),
}


def worded(message: str, **pieces: object) -> Markup:
    """A message from `to_translate`. Each piece that is no `Markup` stays text."""
    return escape(translated(message)).format(**pieces)


def _as_written(node: Node) -> Node | None:
    """The printer writes a sample's total over n as its mean, unless the n is a product."""
    match node:
        case Op("/", (Sum() as total, Sym("n") as size)):
            return op("/", total, op("*", size))
    return None


@lru_cache(maxsize=16_384)
def latex_of_tree(tree: Node) -> str:
    """Of its likeliest reading."""
    return to_latex(rewrite(rewrite(tree, _likeliest), _as_written))


def _likeliest(node: Node) -> Node | None:
    return rewrite(node.args[0], _likeliest) if isinstance(node, Op) and node.name == "either" else None


def _typeset(latex: str, tree: Node) -> Markup:
    return maths(latex) if can_typeset(latex) else Markup("<code>{}</code>").format(to_text(tree))


def formula(tree: Node) -> Markup:
    return _typeset(latex_of_tree(tree), tree)


def _decimal(tree: Node) -> str:
    """What follows a formula in numbers, as LaTeX."""
    literal = literal_in(tree)
    value = None if literal and not literal.decimal.endswith("%") else calculated(tree)
    if value is None or (value and not 1 / _LARGEST < abs(value) < _LARGEST):
        return ""
    digits = str(value) if value.denominator == 1 and abs(value) < 10**15 else significant(value, _DIGITS)
    is_exact = Fraction(digits) == value
    digits = digits.rstrip("0").rstrip(".") if is_exact and "." in digits and "e" not in digits else digits
    return (" = " if is_exact else r" \approx ") + to_latex(Num(Fraction(digits), digits))


def _with_decimal(tree: Node) -> Markup:
    return _typeset(latex_of_tree(tree) + _decimal(tree), tree)


def _list(items: Iterable[Markup]) -> Markup:
    return Markup('<span class="entries">{}</span>').format(
        Markup(" ").join(Markup("<span>{}</span>").format(item) for item in items)
    )


def _name_of(label: Node, labels: Sequence[Label], typed: str) -> Markup:
    """As the sheet's note has it. That is known unless it differs from one story to another."""
    own = next((one for one in labels if one.value == label), None)
    if own is None or not own.words:
        is_a_word = isinstance(label, Sym) and label.name.isalpha() and label.name not in LETTERS
        return escape(to_text(label)) if is_a_word else formula(label)
    words = [word for language, word in own.words if language == reader().language] or [word for _, word in own.words]
    words = words if len(set(words)) == 1 else [word for _, word in own.words if word.lower() in typed.lower()]
    return escape(words[0] if words else tr("entry {place}", place=labels.index(own) + 1))


def _law(law: Dist, labels: Sequence[Label], typed: str) -> Markup:
    pairs = pairs_in(law) or ()
    if law.family == "Discrete" and pairs:
        return _list(_name_of(label, labels, typed) + ": " + _with_decimal(chance) for label, chance in pairs)
    if law.family == "Mixture" and pairs:
        weighted = to_translate("weight {weight} on {distribution}")
        parts = (worded(weighted, weight=_with_decimal(weight), distribution=said((part,))) for weight, part in pairs)
        return worded(to_translate("a mixture: {parts}"), parts=_list(parts))
    if law.family == "Dirichlet":
        return worded(to_translate("Dirichlet with parameters {values}"), values=formula(op("()", *law.args)))
    if law.family not in SENTENCES:
        return formula(law)
    values = [_with_decimal(arg) for arg in law.args]
    if law.family == "MultivariateNormal":
        values = [formula(op("matrix", *getattr(arg, "args", ()))) for arg in law.args]
    return worded(SENTENCES[law.family], **dict(zip(FAMILIES[law.family].parameters, values, strict=True)))


def in_words(law: Node, labels: Sequence[Label] = (), typed: str = "") -> Markup | None:
    """None unless it is a distribution whose parameters fit its family."""
    law = rewrite(law, _likeliest)
    known = standard(law) if isinstance(law, Dist) else None
    return _law(known, labels, typed) if known else None


def _sign(first: Node, second: Node) -> str:
    is_the_same = calculated(first) is not None and calculated(first) == calculated(second)
    return r" \approx " if decimals(second) and calculated(second) is not None and not is_the_same else " = "


def said(chain: Sequence[Node], labels: Sequence[Label] = (), typed: str = "") -> Markup:
    """Values that are said to be equal. Of distributions, the last."""
    chain = [rewrite(value, _likeliest) for value in dict.fromkeys(chain)]
    last = chain[-1]
    if words := in_words(last, labels, typed):
        return words
    match last:
        case Op("[]" | "()", (low, high)) if len(chain) == 1 and (_decimal(low) or _decimal(high)):
            return Markup("[{}, {}]").format(_with_decimal(low), _with_decimal(high))
    links = (_sign(*pair) + latex_of_tree(pair[1]) for pair in pairwise(chain))
    return _typeset(latex_of_tree(chain[0]) + "".join(links) + _decimal(last), last)
