"""Whether a variant is fit to issue, and how many digits its sheet must ask for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from grader import problem_sections
from grader.bank.digits import USUAL, for_mistakes, for_spread
from grader.bank.distances import is_far, is_hidden_by_tables, is_told_by, may_need_digits
from grader.bank.filling import Filler
from grader.bank.instance import Instance
from grader.bayes.model import Model
from grader.errors import GraderError
from grader.expr.arithmetic import rational
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.printer import significant
from grader.expr.tree import LISTS, Dist, Node, Num, children, is_op, op, symbols, uses, with_children
from grader.language import tr
from grader.marking.compare import compare
from grader.marking.conventions import chances_in
from grader.marking.key import Key
from grader.marking.numbers import DEFAULT, Match, Tolerance, rounded
from grader.marking.options import say_the_same

_SAME = Tolerance("rel", Fraction(1, 10**8))
_FILLER = Filler(lambda word, written: written)  # no option differs from another by a particle alone


@dataclass(frozen=True)
class Unfit:
    """Why a variant is not issued, in the reader's language."""

    message: str
    is_worth_saying: bool = False  # to the author, however few variants it removes
    place: tuple[str | int, ...] = ()  # in the problem's file

    @property
    def cause(self) -> str:
        """The first sentence, without the particulars and the remedy."""
        return self.message.partition(". ")[0]


@dataclass(frozen=True)
class Survey:
    """What a few variants show of a problem as a whole."""

    telling: frozenset[tuple[int, str, int]]  # the mistakes that ever change a part: n for the failures leaves alpha
    is_crowded: bool  # on most variants some mistake is close to a key, so other numbers are no way out


def as_typed(value: Node, digits: int = USUAL) -> Node:
    """A value as a student would give it, rounded to so many digits."""
    if isinstance(value, Dist) and (chances := chances_in(value)):
        return Dist(value.family, tuple(op(":", label, as_typed(chance, digits)) for label, chance in chances.items()))
    if isinstance(value, Dist) or is_op(value, *LISTS, ":"):
        return with_children(value, [as_typed(child, digits) for child in children(value)])
    if symbols(value):
        return value
    exactly = rational(evaluate(value, {}))
    size = abs(rounded(exactly, digits))
    typed = Num(abs(exactly)) if exactly.denominator == 1 else Num(size, significant(size, digits))
    return op("neg", typed) if exactly < 0 else typed


def _match(value: Node, key: Key, tolerance: Tolerance) -> Match:
    """What a student would get for giving this value as the sheet asks, and in the sheet's convention."""
    digits = max(int(tolerance.size), USUAL) if tolerance.kind == "digits" else USUAL
    if isinstance(value, Dist) and isinstance(key.tree, Dist) and value.family != key.tree.family:
        return Match.WRONG
    if (tolerance.kind == "digits" or tolerance is _SAME) and is_far(value, key):
        return Match.WRONG
    is_by_parameter = isinstance(value, Dist) and isinstance(key.tree, Dist) and not uses(key.tree, ":", *LISTS)
    pairs = zip(children(value), children(key.tree), strict=True) if is_by_parameter else [(value, key.tree)]
    try:
        typed = ((own if tolerance is _SAME else as_typed(own, digits), right) for own, right in pairs)
        return min(compare(own, right, key, tolerance) for own, right in typed)
    except NoValue:
        return Match.WRONG


def _is_one_of_a_few(key: Key, model: Model) -> bool:
    """Of a label, or the quantile of a count, some mistake is nearly always right by luck."""
    if key.query and key.query.kind in ("quantile", "interval") and key.query.formula is None:
        return model[key.query.name].family.discrete
    return bool(key.symbols & model.labels) and key.kind != "distribution"


def _short_parts(instance: Instance) -> Iterator[tuple[int, Key]]:
    for place, part in enumerate(instance.problem.parts):
        if part.ask and not part.is_proof:
            key = instance.key_for(place, instance.solve(place))
            if not _is_one_of_a_few(key, instance.problem.model_of(part)):
                yield place, key


def _differing(instance: Instance, hidden: list[tuple[int, str, int]]) -> dict[tuple[int, str, int], bool]:
    """The mistakes that change an answer on this variant, and whether each is close to it against the author's wish."""
    found = {}
    for place, key in _short_parts(instance):
        part = instance.problem.parts[place]
        for code, form, value in instance.mistakes(place):
            if value != key.tree and _match(value, key, _SAME) == Match.WRONG:
                if is_hidden_by_tables(value, key):
                    hidden.append((place, code, form))
                    continue
                is_screened = code not in part.allow_mistakes and part.tolerance is None
                found[place, code, form] = is_screened and _match(value, key, DEFAULT) > Match.WRONG
    return found


def survey(instances: Iterable[Instance]) -> Survey:
    found = []
    hidden: list[tuple[int, str, int]] = []
    for instance in instances:
        try:
            found.append(_differing(instance, hidden))
        except GraderError:
            continue
    close = sum(any(mistakes.values()) for mistakes in found)
    inseparable = {mistake for mistake in hidden if 2 * hidden.count(mistake) > len(found)}
    return Survey(frozenset().union(*found) - inseparable, is_crowded=2 * close > len(found))


def digits_to_ask(instance: Instance, tolerances: Sequence[Tolerance]) -> dict[int, int]:
    """For each part that needs more than three, and has no tolerance of the instructor's."""
    found = {}
    for place, key in _short_parts(instance):
        if tolerances[place] == DEFAULT and not tolerances[place].stated:
            allowed = instance.problem.parts[place].allow_mistakes
            mistakes = ((code, value) for code, _, value in instance.mistakes(place) if may_need_digits(value, key))
            found[place] = max(for_spread(key), for_mistakes(key, mistakes, allowed))
    return {place: digits for place, digits in found.items() if digits > USUAL}


def lucky_mistake(instance: Instance, tolerances: Sequence[Tolerance], least: Match, known: Survey) -> Unfit | None:
    """A known mistake that would match a key of this variant at least so well, if there is one."""
    for place, key in _short_parts(instance):
        allowed = instance.problem.parts[place].allow_mistakes
        for code, form, value in instance.mistakes(place):
            is_screened = code not in allowed and (place, code, form) in known.telling
            if not is_screened or (least == Match.RIGHT and is_told_by(tolerances[place], value, key)):
                continue
            if _match(value, key, tolerances[place]) >= least:
                return Unfit(
                    tr(
                        "part {part}: the mistake '{code}' would pass for the key. "
                        "If that is the lesson, list it in {allow_mistakes}.",
                        part=place + 1,
                        code=code,
                        allow_mistakes=problem_sections.allow_mistakes(),
                    ),
                    place=("parts", place, "allow_mistakes"),
                )
    return None


def equal_options(instance: Instance) -> Unfit | None:
    """Two options that print alike or are equal in value, in any language, if there are any."""
    for place in instance.variant.orders:
        for options in _FILLER.choices_by_language(instance, place):
            for first, second in combinations(options, 2):
                if say_the_same(first, second):
                    message = tr(
                        "part {part}: two options say the same. They are '{first}' and '{second}'. "
                        "Change one, or rule these numbers out under {where}.",
                        part=place + 1,
                        first=first,
                        second=second,
                        where=problem_sections.where(),
                    )
                    return Unfit(message, is_worth_saying=True, place=("parts", place, "choices"))
    return None
