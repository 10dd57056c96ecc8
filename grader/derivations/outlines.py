"""How a formula is put together, whatever the order of its terms and factors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from grader.derivations.values import Values, ValueTable, are_equal
from grader.expr.limits import NoValue
from grader.expr.shapes import factors, product_of
from grader.expr.tree import ONE, ZERO, Node, Num, Op, Reduction, Sym, children, is_op, joined, op, symbols, walk

MakeUp = frozenset[tuple[str, int]]

_MAX_COMBINED = 7  # factors or terms, of which any are tried together
_MAX_PARTS = 600


def terms_of(node: Node, *, is_added: bool = True) -> list[tuple[Node, bool]]:
    """Each term of a sum, with whether it is added or taken away."""
    match node:
        case Op("+", parts):
            return [term for part in parts for term in terms_of(part, is_added=is_added)]
        case Op("neg", (part,)):
            return terms_of(part, is_added=not is_added)
    return [(node, is_added)]


def signed(terms: Sequence[tuple[Node, bool]]) -> Node:
    return joined("+", [term if is_added else op("neg", term) for term, is_added in terms])


def _without_idle_parts(node: Node) -> Node:
    """Without what is added and at once taken away again, or multiplied by and at once divided by."""
    terms = [term for term in terms_of(node) if (ZERO, True) not in factors(term[0])]
    has_terms = len(terms_of(node)) > 1
    kept: list[tuple[Node, bool]] = []
    for part, way in terms if has_terms else factors(node):
        if (part, not way) in kept:
            kept.remove((part, not way))
        else:
            kept.append((part, way))
    return signed(kept) if has_terms else product_of(kept)


def make_up(node: Node) -> MakeUp:
    """Its symbols and functions, each with how often it stands. Equal formulas that share it differ only in order.

    Numbers count only where there is no symbol.
    """
    plain, marks = _without_idle_parts(_without_idle_parts(node)), Counter[str]()
    has_symbols, level = bool(symbols(plain)), [plain]
    for below in level:
        level += [below.body] if isinstance(below, Reduction) else children(below)  # its limits make no step
        if isinstance(below, Sym):
            marks["#" if below.name.startswith("#") else below.name] += 1
        elif isinstance(below, Num):
            marks[str(below.value)] += not has_symbols and below not in (ZERO, ONE)
        elif not is_op(below, "+", "*", "/", "^", "neg"):
            marks[below.name if isinstance(below, Op) else type(below).__name__] += 1
    return frozenset((+marks).items())


def is_a_sum(node: Node) -> bool:
    """Perhaps over a common denominator, or times a number. A make-up cannot tell a*a + 2*a from (a + 1)*(a + 1)."""
    plain = _without_idle_parts(_without_idle_parts(node))
    above = [factor for factor, is_up in factors(plain) if is_up and symbols(factor)]
    return len(above) == 1 and len(terms_of(above[0])) > 1


def _groups(parts: list[tuple[Node, bool]]) -> Iterator[tuple[tuple[Node, bool], ...]]:
    for size in range(1, len(parts) if len(parts) <= _MAX_COMBINED else 2):
        yield from combinations(parts, size)
    if len(parts) > _MAX_COMBINED:
        yield from combinations(parts, len(parts) - 1)


def parts_of(node: Node) -> list[Node]:
    """All that can be seen in a formula, short of the whole: what stands below it, and some of its terms or factors."""
    found: list[Node] = []
    for below in walk(node):
        found += children(below)
        if is_op(below, "*", "/"):
            found += map(product_of, _groups(factors(below)))
        elif is_op(below, "+"):
            found += map(signed, _groups(terms_of(below)))
    return list(dict.fromkeys(found))[:_MAX_PARTS]


def has_the_value(tree: Node, values: Values) -> bool:
    with suppress(NoValue):
        return are_equal(values.table.of(tree), values)
    return False


def has_as_a_part(tree: Node, values: Values) -> bool:
    return any(has_the_value(part, values) for part in parts_of(tree))


def _quotients(term: Node) -> list[Node]:
    """The weight and the estimate of `w/(w + n) * a/b`: a new one starts after each division."""
    groups: list[list[tuple[Node, bool]]] = [[]]
    for part, is_up in factors(term):
        if is_up and groups[-1] and not groups[-1][-1][1]:
            groups.append([])
        groups[-1].append((part, is_up))
    return list(map(product_of, groups))


def has_the_terms_of(tree: Node, formula: Node, table: ValueTable) -> bool:
    """Whether the two have the same terms, by value."""
    ours, theirs = ([table.of(signed([term])) for term in terms_of(own) if term[0] != ZERO] for own in (tree, formula))
    return len(ours) == len(theirs) and all(any(has_the_value(own.tree, term) for own in ours) for term in theirs)


def is_arranged_as(tree: Node, formula: Node, table: ValueTable) -> bool:
    """Whether it has the formula's terms, and in each the formula's weights can still be seen."""
    if not has_the_terms_of(tree, formula, table):
        return False
    for term, _ in terms_of(formula):
        own = next((own for own, _ in terms_of(tree) if has_the_value(op("abs", own), table.of(op("abs", term)))), term)
        groups = [table.of(group) for group in _quotients(term)]
        if len(groups) > 1 and not all(has_as_a_part(own, group) for group in groups):
            return False
    return True
