"""A tree as LaTeX."""

import re

from grader.expr import latex_layouts
from grader.expr.letters import LETTERS
from grader.expr.printer import ATOM, POWER, PRODUCT, SUM, TextPrinter
from grader.expr.tree import (
    LISTS,
    TWO,
    Dist,
    Index,
    Integral,
    Node,
    Num,
    Op,
    Product,
    Reduction,
    Sum,
    Sym,
    children,
    is_op,
)

LATEX_RELATIONS = {
    "≈": r"\approx", "∝": r"\propto", "~": r"\sim", "<=": r"\le", ">=": r"\ge", "!=": r"\ne", "in": r"\in",
    "∩": r"\cap", "⇒": r"\;\Rightarrow\;", "±": r"\pm",
}  # fmt: skip
_LATEX_FUNCTIONS = {"log": r"\ln", "exp": r"\exp", "gamma": r"\Gamma", "max": r"\max", "min": r"\min", "Phi": r"\Phi"}
_LATEX_TEXT = str.maketrans({**{sign: "\\" + sign for sign in "#$%&_{}"}, **dict.fromkeys("\\^~", " ")})


def _is_a_ratio(node: Node) -> bool:
    """Of two numerals."""
    return is_op(node, "/") and all(isinstance(side, Num) for side in children(node))


def _divides_fractions(node: Node) -> bool:
    sides = children(node) if is_op(node, "/") else ()
    return bool(sides) and all(is_op(side, "/") for side in sides) and not all(map(_is_a_ratio, sides))


def _ends_openly(term: Node) -> bool:
    return isinstance(term, Sum | Product)


class _Latex(TextPrinter):
    given = r" \mid "

    def level(self, node: Node) -> int:
        if _divides_fractions(node):
            return SUM
        if isinstance(node, Op) and node.name in ("exp", "/"):
            return POWER
        if isinstance(node, Dist) and node.family == "Mixture":
            return SUM
        return PRODUCT if isinstance(node, Reduction) else super().level(node)

    def law(self, node: Dist) -> str:
        return (self.arranged(node) if node.at is None else "") or super().law(node)

    def arranged(self, law: Dist) -> str:
        """A table, a mixture or a joint Normal, as books set them."""
        pairs = [children(arg) for arg in law.args if is_op(arg, ":")]
        if law.family == "MultivariateNormal" and all(is_op(arg, "[]") for arg in law.args):
            return self.family("Normal") + self.bracket(", ".join(map(self.matrix, law.args)))
        if law.family == "Mixture" and len(pairs) == len(law.args):
            return " + ".join(rf"{self.show(weight, PRODUCT)}\,{self.show(part)}" for weight, part in pairs)
        if law.family == "Discrete" and len(pairs) == len(law.args):
            return latex_layouts.table([[self.show(cell) for cell in pair] for pair in pairs])
        return ""

    def matrix(self, node: Node) -> str:
        rows = (children(row) if is_op(row, "[]") else (row,) for row in children(node))
        return latex_layouts.matrix([list(map(self.show, row)) for row in rows])

    def bracket(self, text: str) -> str:
        tall = any(command in text for command in (r"\frac", r"\sum", r"\prod", r"\binom", r"\begin"))
        return rf"\left({text}\right)" if tall else f"({text})"

    def numeral(self, node: Num) -> str:
        if node.decimal:
            return re.sub(r"[eE]\+?(-?\d+)", r" \\times 10^{\1}", node.decimal).replace("%", r"\%")
        value = node.value
        return str(value) if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"

    def symbol(self, name: str) -> str:
        if name.isdecimal():
            return name
        stem, *subscripts = re.sub(r"(?<=[A-Za-z])(?=\d+(?:_|$))", "_", name.replace("π", "pi")).split("_")
        if stem.rstrip("'") in LETTERS or stem == "oo":
            stem = r"\infty" if stem == "oo" else "\\" + stem
        elif len(stem.rstrip("'")) > 1 or not stem.isascii():
            stem = rf"\text{{{stem}}}"
        if accent := next((part for part in subscripts if part in ("bar", "hat", "tilde")), None):
            subscripts.remove(accent)
            stem = rf"\{accent}{{{stem}}}"
        return f"{stem}_{{{','.join(map(self.symbol, subscripts))}}}" if subscripts else stem

    def subscripted(self, base: str, index: str) -> str:
        has_one = re.fullmatch(r"(.*_\{[^{}]*)\}", base)
        return f"{has_one[1]},{index}}}" if has_one else f"{base}_{{{index}}}"

    def derivative(self, variable: str, power: str) -> str:
        return rf"\frac{{d{power}}}{{d{variable}{power}}} "

    def reduction(self, node: Reduction) -> str:
        sign = {Sum: r"\sum", Product: r"\prod", Integral: r"\int"}[type(node)]
        measure = rf" \,d{self.show(node.variable, ATOM)}" if isinstance(node, Integral) else ""
        return f"{sign}{self.limits(node)} {self.show(node.body, PRODUCT)}{measure}"

    def family(self, name: str) -> str:
        return r"\mathcal{N}" if name == "Normal" else rf"\mathrm{{{name}}}"

    def relation(self, name: str) -> str:
        return LATEX_RELATIONS.get(name, name)

    def signs(self, node: Op) -> str:
        match node:
            case Op("text", (Sym(words),)):
                return rf"\text{{{words.translate(_LATEX_TEXT)}}}"
            case Op("matrix", _):
                return self.matrix(node)
            case Op("+", (*terms, last)):  # a sum or product sign would seem to take in the terms after it
                return super().signs(Op("+", (*(Op("()", (t,)) if _ends_openly(t) else t for t in terms), last)))
        return super().signs(node)

    def fraction(self, top: Node, bottom: Node) -> str:
        """A fraction stacked on another is too small to read, and its main line is hard to tell."""
        if _divides_fractions(Op("/", (top, bottom))):
            return rf"{self.show(top, POWER)} \div {self.show(bottom, POWER)}"
        sides = (
            "/".join(map(self.show, children(side))) if _is_a_ratio(side) else self.show(side) for side in (top, bottom)
        )
        return r"\frac{{{}}}{{{}}}".format(*sides)

    def product(self, factors: tuple[Node, ...]) -> str:
        text = ""
        for factor in factors:
            grouped = is_op(factor, "*") or isinstance(factor, Reduction)
            shown = self.show(factor, PRODUCT if grouped else POWER)
            dotted = re.match(r"[\d.]|\\frac", shown) or is_op(factor, "*")
            text += ((r" \cdot " if dotted else r"\," if "}" in text[-1:] else " ") if text else "") + shown
        return text

    def operation(self, node: Op) -> str:
        match node:
            case Op("*", factors):
                return self.product(factors)
            case Op("/", (Sum(Index(Sym(sample), index), letter, None, None), Sym("n"))) if index == letter:
                return rf"\bar{{{self.symbol(sample)}}}"
            case Op("/", (top, bottom)):
                return self.fraction(top, bottom)
            case Op("^", (base, exponent)):
                return f"{self.show(base, ATOM)}^{{{self.show(exponent)}}}"
            case Op("exp", (exponent,)) if r"\frac" not in (shown := self.show(exponent)) and len(shown) < 16:
                return f"e^{{{shown}}}"
            case Op("sqrt", (value,)):
                return rf"\sqrt{{{self.show(value)}}}"
            case Op("abs", (value,)):
                return rf"\left|{self.show(value)}\right|"
            case Op("norm", (vector, order)):
                return rf"\lVert {self.show(vector)} \rVert" + ("" if order == TWO else f"_{self.show(order)}")
            case Op("binomial", (total, chosen)):
                return rf"\binom{{{self.show(total)}}}{{{self.show(chosen)}}}"
            case Op("[]", items):
                return rf"\left[{self.items(items)}\right]"
            case Op(name, items) if name in LISTS:
                return self.bracket(self.items(items))
        name = _LATEX_FUNCTIONS.get(node.name) or rf"\mathrm{{{node.name}}}"
        return name + self.bracket(self.items(node.args))


def to_latex(node: Node) -> str:
    return _Latex().show(node)
