"""What can be said of a wrong answer that is no known mistake. None of it may tell the key, or bears on the mark."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from grader.bayes.families import FAMILIES
from grader.bayes.query import ON_THE_AXIS
from grader.expr.limits import NoValue
from grader.expr.tree import LISTS, Dist, Node, children, is_op, joined, op, symbols, with_children
from grader.marking.compare import compare
from grader.marking.conventions import chances_in, in_family, pairs_in
from grader.marking.facts import constant
from grader.marking.key import Key
from grader.marking.numbers import Match, Tolerance

Fault = tuple[str, dict[str, str]]  # a reason, and the details for its sentence

_NEVER_NEGATIVE = {
    "var": "negative-spread",
    "sd": "negative-spread",
    "odds": "negative-odds",
    "bayes_factor": "negative-odds",
}
_ROUNDING = Fraction(1, 50)  # of a sum of probabilities, or of an interval's width


def _range_of_the_variable(key: Key) -> tuple[Fraction | None, Fraction | None]:
    """As the sheet states it. The posterior's own range may be the key to another part, so it is not used."""
    query = key.query
    if not (query and key.facts) or query.kind not in ON_THE_AXIS or query.formula or query.parameter:
        return None, None
    families = (own.family for own in key.facts.model.variables if own.name == query.name)
    family = next(families, None)
    if family is None or query.kind == "mle":  # the prior's range does not bind the likelihood
        return None, None
    low, high = (Fraction(end) if end.isdecimal() else None for end in family.support)
    return low, high


def _impossible(value: Fraction, key: Key) -> Iterator[Fault]:
    if key.is_chance and not 0 <= value <= 1:
        yield "not-a-probability", {}
    if value < 0 and key.query and key.query.kind in _NEVER_NEGATIVE:
        yield _NEVER_NEGATIVE[key.query.kind], {}
    low, high = _range_of_the_variable(key)
    if low is not None and value < low:
        yield "below-the-range", {"end": str(low)}
    if high is not None and value > high:
        yield "above-the-range", {"end": str(high)}


def _piece_by_piece(pieces: Sequence[Node], key: Key, tolerance: Tolerance) -> list[Match]:
    """How each piece of the answer would do in a key that is otherwise right."""
    right = children(key.tree)
    spliced = (with_children(key.tree, (*right[:n], piece, *right[n + 1 :])) for n, piece in enumerate(pieces))
    return [compare(tree, key.tree, key, tolerance) for tree in spliced]


def _named_pieces(reason: str, names: Sequence[str], matches: list[Match]) -> Iterator[Fault]:
    """The reason ends in `-only` where all the other pieces are right."""
    wrong = [name for name, match in zip(names, matches, strict=True) if match == Match.WRONG]
    is_the_rest_right = 0 < matches.count(Match.RIGHT) == len(matches) - len(wrong)
    if wrong:
        yield reason + "-only" * is_the_rest_right, {"pieces": ", ".join(wrong)}


def _of_a_number(value: Node, key: Key) -> Iterator[Fault]:
    if (ours := constant(value)) is not None and key.value is not None:
        yield from _impossible(ours, key)
        yield "too-high" if ours > key.value else "too-low", {}


def _of_an_interval(value: Node, key: Key, tolerance: Tolerance) -> Iterator[Fault]:
    ends = [end for tree in (value, key.tree) for end in map(constant, children(tree)) if end is not None]
    if len(ends) != 4:
        return
    low, high, right_low, right_high = ends
    if low >= high:
        yield "ends-out-of-order", {}
    yield from (*_impossible(low, key), *_impossible(high, key))
    matches = _piece_by_piece(children(value), key, tolerance)
    if Match.RIGHT in matches:
        yield from _named_pieces("wrong-pieces", ("lower-end", "upper-end"), matches)
    near, excess = (right_high - right_low) * _ROUNDING, (high - low) - (right_high - right_low)
    if abs(low + high - right_low - right_high) <= near < abs(excess):
        yield "too-wide" if excess > 0 else "too-narrow", {}
    if abs(excess) <= near:
        yield "wrong-centre", {}
    yield "wrong-ends", {}


def _of_a_table(ours: dict[Node, Node], theirs: dict[Node, Node], key: Key, tolerance: Tolerance) -> Iterator[Fault]:
    if any(not 0 <= (constant(chance) or 0) <= 1 for chance in ours.values()):
        yield "not-a-probability", {}
    if (total := constant(joined("+", list(ours.values())))) is not None and abs(total - 1) > _ROUNDING:
        yield "wrong-total", {}
    matches = _piece_by_piece([op(":", label, ours.get(label, theirs[label])) for label in theirs], key, tolerance)
    if Match.WRONG in matches:
        yield "wrong-chances", {"count": str(matches.count(Match.WRONG))}


def _of_a_mixture(law: Dist, key: Key, tolerance: Tolerance) -> Iterator[Fault]:
    assert isinstance(key.tree, Dist)
    ours, theirs = ([part for _, part in pairs_in(mixture) or ()] for mixture in (law, key.tree))
    matches = [max(compare(own, part, key, tolerance) for own in ours) for part in theirs]
    if Match.WRONG in matches:
        yield "wrong-component", {}
    if len(ours) == len(theirs) and min(matches) == Match.RIGHT:
        yield "wrong-weights", {}


def _of_a_law(law: Dist, key: Key, tolerance: Tolerance) -> Iterator[Fault]:
    if law.family != key.family:
        if in_family(law, key.family):  # whose parameters are not the ones that the student wrote
            yield "wrong-parameters", {}
    elif key.table:
        yield from _of_a_table(chances_in(law) or {}, key.table, key, tolerance)
    elif law.family == "Mixture":
        yield from _of_a_mixture(law, key, tolerance)
    elif len(law.args) == len(children(key.tree)):
        family = FAMILIES[law.family]
        names = family.parameters or [str(place) for place in range(1, len(law.args) + 1)]
        for name, value in zip(names, map(constant, law.args), strict=True):
            if f"{name} > 0" in family.requires and value is not None and value <= 0:
                yield "not-positive", {"pieces": name}
        yield from _named_pieces("wrong-pieces", names, _piece_by_piece(law.args, key, tolerance))
        yield "wrong-parameters", {}


def _of_a_formula(value: Node, key: Key) -> Iterator[Fault]:
    own = symbols(value)
    if own and own < key.symbols and not key.samples:  # a sample may be spelt in several ways
        yield "missing-symbols", {"symbols": ", ".join(sorted(key.symbols - own))}
    yield "wrong-formula", {}


def _faults(value: Node, key: Key, tolerance: Tolerance) -> Iterator[Fault]:
    """The most telling first."""
    if key.is_curve:
        yield "wrong-curve", {}
    elif key.kind == "number":
        yield from _of_a_number(value, key)
    elif key.kind == "expression" and not key.symbols & key.hypotheses:
        yield from _of_a_formula(value, key)
    elif isinstance(value, Dist) and key.family:
        yield from _of_a_law(value, key, tolerance)
    elif key.is_list and is_op(value, *LISTS):
        size = len(children(key.tree))
        if len(children(value)) != size:
            yield "wrong-length", {"count": str(size)}
        elif key.is_interval:
            yield from _of_an_interval(value, key, tolerance)
        else:
            places = [str(place) for place in range(1, size + 1)]
            yield from _named_pieces("wrong-pieces", places, _piece_by_piece(children(value), key, tolerance))


def fault_of(value: Node | None, key: Key, tolerance: Tolerance) -> Fault:
    with suppress(NoValue, ValueError, LookupError):  # a piece of the answer may not fit into the key
        if value is not None and (found := next(_faults(value, key, tolerance), None)):
            return found
    return "wrong-value", {}
