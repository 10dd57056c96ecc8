"""Type a key in the ways that students would, so that `grader lint` finds one that they could not get marks for."""

from collections.abc import Iterator

from grader.bank.grading import mark_part
from grader.bank.instance import Instance
from grader.bank.screening import as_typed
from grader.bayes.families import FAMILIES
from grader.expr.latex import to_latex
from grader.expr.limits import NoValue
from grader.expr.printer import significant, to_text
from grader.expr.tree import TWO, Dist, Node, Num, Sym, children, op, substitute
from grader.language import tr
from grader.marking.conventions import in_family, pairs_in
from grader.marking.facts import constant
from grader.marking.intervals import digits_to_part
from grader.marking.key import Key
from grader.marking.numbers import Tolerance
from grader.render.statement import wordings
from grader.render.words import messages
from grader.resources import LANGUAGES

_ALL_DIGITS = 12  # enough for any tolerance that is not given in digits
_SPARE_LETTERS = ("y", "u", "z", "phi")


def _digits(key: Key, tolerance: Tolerance) -> int:
    if tolerance.kind != "digits":
        return _ALL_DIGITS
    low, high = map(constant, children(key.tree)) if key.is_interval else (None, None)
    return int(tolerance.size) if low is None or high is None else digits_to_part(low, high, int(tolerance.size))


def _rounded(tree: Node, key: Key, tolerance: Tolerance) -> Node:
    if key.is_curve or (tolerance.kind == "exact" and not key.approximate):
        return tree
    try:
        return as_typed(tree, _digits(key, tolerance))
    except NoValue:
        return tree


def _tables(law: Dist) -> Iterator[str]:
    pairs = [(to_text(label), to_text(chance)) for label, chance in pairs_in(law) or ()]
    labels, chances = zip(*pairs, strict=True)
    yield ", ".join(f"{label}: {chance}" for label, chance in pairs)
    yield f"({', '.join(chances)})"
    yield "\n".join(f"| {' | '.join(row)} |" for row in (labels, ["---"] * len(labels), chances))


def _laws(law: Dist, key: Key, tolerance: Tolerance) -> Iterator[str]:
    def shown(tree: Node) -> str:
        return to_text(_rounded(tree, key, tolerance))

    if law.family == "Mixture":
        yield " + ".join(f"({shown(weight)})*{shown(part)}" for weight, part in reversed(pairs_in(law) or []))
    elif law.family == "StudentT":
        degrees, location, scale = law.args
        yield f"t_{{{shown(degrees)}}}({shown(location)}, {shown(op('^', scale, TWO))})"
    elif other := in_family(law, "ScaledInvChiSquared"):
        yield shown(other)
    if names := FAMILIES[law.family].parameters:
        yield f"{law.family}({', '.join(f'{name}={shown(arg)}' for name, arg in zip(names, law.args, strict=True))})"


def _curves(key: Key) -> Iterator[str]:
    if key.kind == "kernel":
        yield f"∝ {to_text(op('*', Num(3), key.tree))}"
    elif letter := next((letter for letter in _SPARE_LETTERS if letter not in key.scope.names), None):
        yield f"f({letter}) = {to_text(substitute(key.tree, {key.axis.letter: Sym(letter)}))}"


def _numbers(key: Key, rounded: Node, tolerance: Tolerance) -> Iterator[str]:
    if key.value is None:
        return
    if key.is_odds:
        yield f"{to_text(rounded)} : 1"
        if not key.approximate and key.value.denominator < 10**6:
            yield f"{key.value.numerator} to {key.value.denominator}"
    elif key.is_chance and rounded != key.tree:
        yield f"{significant(key.value * 100, _digits(key, tolerance))}%"


def _usual_forms(key: Key, rounded: Node, tolerance: Tolerance) -> Iterator[str]:
    """Those of its own kind of answer."""
    if key.is_curve:
        yield from _curves(key)
    elif isinstance(key.tree, Dist) and isinstance(rounded, Dist):
        yield from _tables(rounded) if key.table else _laws(key.tree, key, tolerance)
    elif key.is_interval:
        yield " to ".join(map(to_text, children(rounded)))
    else:
        yield from _numbers(key, rounded, tolerance)


def natural_answers(key: Key, tolerance: Tolerance) -> list[str]:
    """Each of them deserves full marks."""
    rounded = _rounded(key.tree, key, tolerance)
    sentences = (messages(language)["sample-answer"].format(answer=to_text(rounded)) for language in LANGUAGES)
    usual = _usual_forms(key, rounded, tolerance)
    return list(dict.fromkeys([to_text(rounded), f"${to_latex(key.tree)}$", *sentences, *usual]))


def unread_keys(instance: Instance, rules: list[Tolerance]) -> Iterator[tuple[int, str]]:
    """The part and what is wrong, for each natural way to type a short answer's key that does not earn full marks."""
    for place, part in enumerate(instance.problem.parts):
        if (part.ask or part.key) and not (part.is_proof or part.manual):
            tolerance = rules[place].with_digits(instance.variant.digits.get(place))
            for answer in natural_answers(instance.key(place), tolerance):
                verdict = mark_part(instance, place, answer, tolerance, wordings)
                if verdict.score != 1:
                    yield (
                        place,
                        tr(
                            "part {part}: its key, typed as {answer}, is marked {status} ({reason}). "
                            "Rename a symbol or label that reads as something else, or ask for less.",
                            part=place + 1,
                            answer=repr(answer),
                            status=verdict.status,
                            reason=verdict.reason,
                        ),
                    )
