"""A tree as plain text that reads back the same."""

from decimal import Decimal
from fractions import Fraction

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

RELATION, SUM, PRODUCT, POWER, ATOM = range(5)
_LEVELS = {
    **dict.fromkeys([*RELATIONS, "and", ":", "∩", "⇒"], RELATION),
    **dict.fromkeys(["+", "neg", "±"], SUM),
    **dict.fromkeys(["*", "/"], PRODUCT),
    **dict.fromkeys(["^", "factorial"], POWER),
}


def significant(value: Fraction | float, digits: int) -> str:
    """A number to so many significant digits, with no exponent unless it is very small or large."""
    exact = Fraction(value)
    rounded = Decimal(f"{Decimal(exact.numerator) / Decimal(exact.denominator):.{digits - 1}e}")
    return f"{rounded:f}" if -7 <= rounded.adjusted() < 15 else f"{rounded:e}"


class TextPrinter:
    def show(self, node: Node, level: int = RELATION) -> str:
        if isinstance(node, Op) and node.name == "either":
            return self.show(node.args[0], level)
        if type(node) is Sym and node.name.endswith("^2"):  # a variable that was declared as a square
            node = Op("^", (Sym(node.name.removesuffix("^2")), TWO))
        text = self.bare(node)
        return self.bracket(text) if self.level(node) < level else text

    def level(self, node: Node) -> int:
        if isinstance(node, Num) and not node.decimal and node.value.denominator != 1:
            return PRODUCT
        if isinstance(node, Derivative | Integral):
            return PRODUCT
        if isinstance(node, Sum | Product):  # `sum(x)^2` would read as a sum of squares
            return POWER
        return _LEVELS.get(node.name, ATOM) if isinstance(node, Op) else ATOM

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
                return self.show(first, SUM) + "".join(map(self.term, rest))
            case Op("neg", (operand,)):
                return "-" + self.show(operand, PRODUCT)
            case Op("and", links):
                return self.show(links[0]) + "".join(map(self.further_link, links, links[1:]))
            case Op(":", (label, value)):
                return f"{self.show(label)}: {self.show(value)}"
            case Op(name, (left, right)) if name in RELATIONS or name in ("∩", "⇒", "±"):
                return f"{self.show(left)} {self.relation(name)} {self.show(right)}"
            case Op("factorial", (operand,)):
                return self.show(operand, ATOM) + "!"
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
                return self.subscripted(self.show(base, ATOM), self.show(index, ATOM))
            case Indicator(condition):
                return "I" + self.bracket(self.show(condition))
            case Listing(body, Sym(letter), lower, upper):
                first, last = (self.show(substitute(body, {letter: end})) for end in (lower or ONE, upper or Sym("n")))
                return f"{first}, ..., {last}"
            case Derivative(body, variable, order):
                return self.derivative(self.show(variable, ATOM), "^2" * (order == 2)) + self.show(body, PRODUCT)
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
            return f"∫{limits} {self.show(node.body, PRODUCT)} d{self.show(node.variable, ATOM)}"
        return f"{'sum' if isinstance(node, Sum) else 'prod'}{'' if limits == '_i' else limits}({self.show(node.body)})"

    def term(self, node: Node) -> str:
        if isinstance(node, Op) and node.name == "neg":
            return " - " + self.show(node.args[0], PRODUCT)
        return " + " + self.show(node, PRODUCT)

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
                factors = [self.show(first, PRODUCT), *(self.show(factor, POWER) for factor in rest)]
                return (" * " if wide else "*").join(factors)
            case Op("/", (top, bottom)):
                needs_brackets = is_op(top, "/") or isinstance(top, Integral)
                return f"{self.show(top, POWER if needs_brackets else PRODUCT)}/{self.show(bottom, POWER)}"
            case Op("^", (base, exponent)):
                return f"{self.show(base, ATOM)}^{self.show(exponent, ATOM)}"
            case Op("norm", (vector, order)):
                return f"||{self.show(vector)}||" + ("" if order == TWO else f"_{self.show(order)}")
            case Op("text", (Sym(words),)):
                return words
            case Op("root", (degree, value)):
                return f"({self.show(value, ATOM)}^(1/{self.show(degree, ATOM)}))"
            case Op("matrix", rows):
                return f"[{self.items(tuple(row if len(children(row)) > 1 else children(row)[0] for row in rows))}]"
            case Op("pick", (chooser, *pairs)):
                return f"{{{self.items(tuple(pairs))}}}[{self.show(chooser)}]"
            case Op(name, args) if name in LISTS:
                return name[0] + self.items(args) + name[1]
        return f"{'Gamma' if node.name == 'gamma' else node.name}({self.items(node.args)})"


def to_text(node: Node) -> str:
    return TextPrinter().show(node)
