"""A tree as plain text that reads back the same, or as LaTeX."""

import re
from decimal import Decimal
from fractions import Fraction

from grader.expr import latex_layouts
from grader.expr.letters import LETTERS
from grader.expr.tree import (
    LISTS,
    ONE,
    RELATIONS,
    TWO,
    Density,
    Derivative,
    Dist,
    Expectation,
    Index,
    Indicator,
    Integral,
    Listing,
    Node,
    Num,
    Op,
    Product,
    Reduction,
    Sum,
    Sym,
    children,
    is_op,
    substitute,
)

_RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(5)
_LEVELS = {
    **dict.fromkeys([*RELATIONS, "and", ":", "∩", "⇒"], _RELATION),
    **dict.fromkeys(["+", "neg", "±"], _SUM),
    **dict.fromkeys(["*", "/"], _PRODUCT),
    **dict.fromkeys(["^", "factorial"], _POWER),
}
_LATEX_RELATIONS = {
    "≈": r"\approx", "∝": r"\propto", "~": r"\sim", "<=": r"\le", ">=": r"\ge", "!=": r"\ne", "in": r"\in",
    "∩": r"\cap", "⇒": r"\;\Rightarrow\;", "±": r"\pm",
}  # fmt: skip
_LATEX_FUNCTIONS = {"log": r"\ln", "exp": r"\exp", "gamma": r"\Gamma", "max": r"\max", "min": r"\min", "Phi": r"\Phi"}
_LATEX_TEXT = str.maketrans({**{sign: "\\" + sign for sign in "#$%&_{}"}, **dict.fromkeys("\\^~", " ")})


def significant(value: Fraction | float, digits: int) -> str:
    """A number to so many significant digits, with no exponent unless it is very small or large."""
    exact = Fraction(value)
    rounded = Decimal(f"{Decimal(exact.numerator) / Decimal(exact.denominator):.{digits - 1}e}")
    return f"{rounded:f}" if -7 <= rounded.adjusted() < 15 else f"{rounded:e}"


def _is_a_ratio(node: Node) -> bool:
    """Of two numerals."""
    return is_op(node, "/") and all(isinstance(side, Num) for side in children(node))


def _divides_fractions(node: Node) -> bool:
    sides = children(node) if is_op(node, "/") else ()
    return bool(sides) and all(is_op(side, "/") for side in sides) and not all(map(_is_a_ratio, sides))


def _ends_openly(term: Node) -> bool:
    return isinstance(term, Sum | Product)


class _Text:
    def show(self, node: Node, level: int = _RELATION) -> str:
        if isinstance(node, Op) and node.name == "either":
            return self.show(node.args[0], level)
        if type(node) is Sym and node.name.endswith("^2"):  # a variable that was declared as a square
            node = Op("^", (Sym(node.name.removesuffix("^2")), TWO))
        text = self.bare(node)
        return self.bracket(text) if self.level(node) < level else text

    def level(self, node: Node) -> int:
        if isinstance(node, Num) and not node.decimal and node.value.denominator != 1:
            return _PRODUCT
        if isinstance(node, Derivative | Integral):
            return _PRODUCT
        if isinstance(node, Sum | Product):  # `sum(x)^2` would read as a sum of squares
            return _POWER
        return _LEVELS.get(node.name, _ATOM) if isinstance(node, Op) else _ATOM

    def bracket(self, text: str) -> str:
        return f"({text})"

    def items(self, nodes: tuple[Node, ...]) -> str:
        return ", ".join(self.show(node) for node in nodes)

    def bare(self, node: Node) -> str:
        if isinstance(node, Num):
            return self.numeral(node)
        if isinstance(node, Sym):
            return self.symbol(node.name)
        if isinstance(node, Op) and node.name in ("*", "/", "^"):  # the commonest, spared the patterns below
            return self.operation(node)
        if isinstance(node, Dist):
            return self.law(node)
        return self.signs(node) if isinstance(node, Op) else self.structure(node)

    def law(self, node: Dist) -> str:
        at = f"{self.show(node.at)}; " if node.at else ""
        return self.family(node.family) + self.bracket(at + self.items(node.args))

    def signs(self, node: Op) -> str:
        match node:
            case Op("words", words):
                return " ".join(map(self.show, words))
            case Op("+", (first, *rest)):
                return self.show(first, _SUM) + "".join(map(self.term, rest))
            case Op("neg", (operand,)):
                return "-" + self.show(operand, _PRODUCT)
            case Op("and", links):
                return self.show(links[0]) + "".join(map(self.further_link, links, links[1:]))
            case Op(":", (label, value)):
                return f"{self.show(label)}: {self.show(value)}"
            case Op(name, (left, right)) if name in RELATIONS or name in ("∩", "⇒", "±"):
                return f"{self.show(left)} {self.relation(name)} {self.show(right)}"
            case Op("factorial", (operand,)):
                return self.show(operand, _ATOM) + "!"
        return self.operation(node)

    def further_link(self, before: Node, link: Node) -> str:
        """`0 < p < 1` where the two share a side, and otherwise `p > 0, q > 0`."""
        if isinstance(link, Op) and children(before)[-1:] == link.args[:1]:
            return f" {self.relation(link.name)} {self.show(link.args[1])}"
        return f", {self.show(link)}"

    def structure(self, node: Node) -> str:
        match node:
            case Density(head, of, given):
                return self.called(head, of, given)
            case Expectation("Cov", Op("()", pair), given):
                return self.called("Cov", pair, given)
            case Expectation(summary, body, given):
                return self.called(summary, (body,), given)
            case Index(base, index):
                return self.subscripted(self.show(base, _ATOM), self.show(index, _ATOM))
            case Indicator(condition):
                return "I" + self.bracket(self.show(condition))
            case Listing(body, Sym(letter), lower, upper):
                first, last = (self.show(substitute(body, {letter: end})) for end in (lower or ONE, upper or Sym("n")))
                return f"{first}, ..., {last}"
            case Derivative(body, variable, order):
                return self.derivative(self.show(variable, _ATOM), "^2" * (order == 2)) + self.show(body, _PRODUCT)
        assert isinstance(node, Reduction)
        return self.reduction(node)

    def called(self, head: str, of: tuple[Node, ...], given: tuple[Node, ...]) -> str:
        inside = self.given.join(self.items(part) for part in (of, given) if part)
        return self.symbol(head) + self.bracket(inside) if head and inside else inside or self.symbol(head)

    def subscripted(self, base: str, index: str) -> str:
        return f"{base}_{index}"

    def derivative(self, variable: str, power: str) -> str:
        return f"d{power}/d{variable}{power} "

    def limits(self, node: Reduction) -> str:
        letter = self.show(node.variable)
        upper = f"^{{{self.show(node.upper)}}}" if node.upper else ""
        if node.lower is None:
            return "" if isinstance(node, Integral) else f"_{letter}{upper}"
        start = self.show(node.lower) if isinstance(node, Integral) else f"{letter}={self.show(node.lower)}"
        return f"_{{{start}}}{upper}"

    def reduction(self, node: Reduction) -> str:
        limits = self.limits(node)
        if isinstance(node, Integral):
            return f"∫{limits} {self.show(node.body, _PRODUCT)} d{self.show(node.variable, _ATOM)}"
        return f"{'sum' if isinstance(node, Sum) else 'prod'}{'' if limits == '_i' else limits}({self.show(node.body)})"

    def term(self, node: Node) -> str:
        if isinstance(node, Op) and node.name == "neg":
            return " - " + self.show(node.args[0], _PRODUCT)
        return " + " + self.show(node, _PRODUCT)

    given = " | "

    def numeral(self, node: Num) -> str:
        return node.decimal or str(node.value)

    def symbol(self, name: str) -> str:
        return name

    def family(self, name: str) -> str:
        return name

    def relation(self, name: str) -> str:
        return name

    def operation(self, node: Op) -> str:
        match node:
            case Op("*", (first, *rest)):
                wide = any(is_op(factor, "*", "exp") or isinstance(factor, Product) for factor in node.args)
                factors = [self.show(first, _PRODUCT), *(self.show(factor, _POWER) for factor in rest)]
                return (" * " if wide else "*").join(factors)
            case Op("/", (top, bottom)):
                needs_brackets = is_op(top, "/") or isinstance(top, Integral)
                return f"{self.show(top, _POWER if needs_brackets else _PRODUCT)}/{self.show(bottom, _POWER)}"
            case Op("^", (base, exponent)):
                return f"{self.show(base, _ATOM)}^{self.show(exponent, _ATOM)}"
            case Op("norm", (vector, order)):
                return f"||{self.show(vector)}||" + ("" if order == TWO else f"_{self.show(order)}")
            case Op("text", (Sym(words),)):
                return words
            case Op("root", (degree, value)):
                return f"({self.show(value, _ATOM)}^(1/{self.show(degree, _ATOM)}))"
            case Op("matrix", rows):
                return f"[{self.items(tuple(row if len(children(row)) > 1 else children(row)[0] for row in rows))}]"
            case Op("pick", (chooser, *pairs)):
                return f"{{{self.items(tuple(pairs))}}}[{self.show(chooser)}]"
            case Op(name, args) if name in LISTS:
                return name[0] + self.items(args) + name[1]
        return f"{'Gamma' if node.name == 'gamma' else node.name}({self.items(node.args)})"


class _Latex(_Text):
    given = r" \mid "

    def level(self, node: Node) -> int:
        if _divides_fractions(node):
            return _SUM
        if isinstance(node, Op) and node.name in ("exp", "/"):
            return _POWER
        if isinstance(node, Dist) and node.family == "Mixture":
            return _SUM
        return _PRODUCT if isinstance(node, Reduction) else super().level(node)

    def law(self, node: Dist) -> str:
        return (self.arranged(node) if node.at is None else "") or super().law(node)

    def arranged(self, law: Dist) -> str:
        """A table, a mixture or a joint Normal, as books set them."""
        pairs = [children(arg) for arg in law.args if is_op(arg, ":")]
        if law.family == "MultivariateNormal" and all(is_op(arg, "[]") for arg in law.args):
            return self.family("Normal") + self.bracket(", ".join(map(self.matrix, law.args)))
        if law.family == "Mixture" and len(pairs) == len(law.args):
            return " + ".join(rf"{self.show(weight, _PRODUCT)}\,{self.show(part)}" for weight, part in pairs)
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
        measure = rf" \,d{self.show(node.variable, _ATOM)}" if isinstance(node, Integral) else ""
        return f"{sign}{self.limits(node)} {self.show(node.body, _PRODUCT)}{measure}"

    def family(self, name: str) -> str:
        return r"\mathcal{N}" if name == "Normal" else rf"\mathrm{{{name}}}"

    def relation(self, name: str) -> str:
        return _LATEX_RELATIONS.get(name, name)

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
            return rf"{self.show(top, _POWER)} \div {self.show(bottom, _POWER)}"
        sides = (
            "/".join(map(self.show, children(side))) if _is_a_ratio(side) else self.show(side) for side in (top, bottom)
        )
        return r"\frac{{{}}}{{{}}}".format(*sides)

    def product(self, factors: tuple[Node, ...]) -> str:
        text = ""
        for factor in factors:
            grouped = is_op(factor, "*") or isinstance(factor, Reduction)
            shown = self.show(factor, _PRODUCT if grouped else _POWER)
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
                return f"{self.show(base, _ATOM)}^{{{self.show(exponent)}}}"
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


def to_text(node: Node) -> str:
    return _Text().show(node)


def to_latex(node: Node) -> str:
    return _Latex().show(node)
