"""A student's earlier answers, and the laws that they describe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.families import FAMILIES
from grader.bayes.hypotheses import Hypothesis, HypothesisTable
from grader.bayes.inference import Inference
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law
from grader.bayes.member import FamilyMember, check_arguments, recognise
from grader.bayes.mixture import mixed
from grader.bayes.model import Model
from grader.bayes.printed_tables import table_values
from grader.bayes.query import Query
from grader.bayes.ranges import LINE, Range
from grader.bayes.symbolic import Expr, NoAnswer, to_sympy
from grader.expr.tree import Dist, Node, Op, children, is_op, walk
from grader.language import tr

_MAX_NODES = 60  # of a student's formula that is worked on


@dataclass(frozen=True)
class Asked:
    """What an earlier part asks for. Its model holds the data that was known by then."""

    model: Model
    query: Query

    @property
    def is_whole(self) -> bool:
        return self.query.kind == "posterior" and not self.query.parameter


Answers = Sequence[tuple[Asked, Node]]  # the student's own, in the order of the parts


@dataclass(frozen=True)
class Working:
    """One way to reach a later answer from earlier ones."""

    target: Node
    used: Answers
    table_values: Callable[[], list[Node]] = list


def worked(inference: Inference, query: Query, used: Answers) -> Working:
    return Working(inference.answer(query), used, cache(partial(table_values, inference, query)))


def value_in(inference: Inference, answer: Node) -> Expr:
    return inference.expr(inference.model.in_own_names(answer))


def _logarithm(inference: Inference, formula: Node) -> Expr:
    """Taken on the tree, so that a high power is never worked out."""
    match formula:
        case Op("*", factors):
            return sympy.Add(*(_logarithm(inference, factor) for factor in factors))
        case Op("/", (top, bottom)):
            return _logarithm(inference, top) - _logarithm(inference, bottom)
        case Op("^", (base, power)):
            return inference.expr(power) * _logarithm(inference, base)
        case Op("exp", (exponent,)):
            return inference.expr(exponent)
    return kernels.log_of(inference.expr(formula))


def kernel_in(inference: Inference, answer: Node, unknown: Expr, support: Range) -> Kernel:
    """Of a student's formula, in whatever letter. It must have a family's shape, which bounds the work on it."""
    if sum(1 for _ in walk(answer)) <= _MAX_NODES:
        log = _logarithm(inference, inference.model.in_own_names(answer))
        letters = log.free_symbols - set(map(sympy.Symbol, inference.model.free_symbols))
        if len(letters) == 1:
            log = log.xreplace({letters.pop(): unknown})
        kernel = kernels.split(log, (unknown,))[0]
        if not kernel or any(recognise(kernel, (unknown,), ends) for ends in (support, LINE)):
            return kernel
    raise NoAnswer(tr("the earlier answer is the kernel of no family."))


def place_of(law: FamilyMember, earlier: Query) -> int | None:
    """Which of a law's parameters an earlier part settles. A LogNormal's `mean` is not its own, but its logarithm's."""
    name = law.family.synonyms.get(earlier.parameter, (earlier.parameter,))[0]
    if name in law.family.parameters:
        return law.family.parameters.index(name)
    if law.family.name in ("Normal", "StudentT") and earlier.kind in ("mean", "var", "sd"):
        return len(law.args) - (2 if earlier.kind == "mean" else 1)
    return None


def describes(law: Law, earlier: Asked) -> bool:
    """Whether a part that is about this law asks for it, or for one of its parameters."""
    if earlier.query.kind not in ("posterior", "mean", "var", "sd"):
        return False
    if (named := law.named) is None:
        return earlier.is_whole and isinstance(law.tree(), Dist)
    return earlier.is_whole or place_of(named, earlier.query) is not None


def _with_parameter(law: FamilyMember, earlier: Query, value: Expr) -> FamilyMember:
    place = place_of(law, earlier)
    assert place is not None
    if earlier.kind in ("var", "sd"):
        variance = value**2 if earlier.kind == "sd" else value
        value = variance if law.family.name == "Normal" else sympy.sqrt(variance * (1 - 2 / law.args[0]))
    return replace(law, args=(*law.args[:place], value, *law.args[place + 1 :]))


def _shares(inference: Inference, answer: Dist) -> list[tuple[Node, Expr]]:
    """Each label or component with its share. They are scaled to add up to 1, which rounded ones may not."""
    pairs = [children(pair) for pair in answer.args if is_op(pair, ":", "=")]
    ordered = (pair[::-1] if answer.family == "Mixture" else pair for pair in pairs)
    shares = [(item, value_in(inference, share)) for item, share in ordered]
    total = sympy.Add(*(share for _, share in shares))
    if total == 0 or any(share.is_negative for _, share in shares):
        raise NoAnswer(tr("the earlier answer's weights are not probabilities."))
    return [(item, share / total) for item, share in shares]


def stated_law(inference: Inference, answer: Node, unknowns: tuple[Expr, ...]) -> Law:
    """Raises `NoAnswer` if the answer is no distribution."""
    if not isinstance(answer, Dist) or answer.family == "MultivariateNormal":
        raise NoAnswer(tr("the earlier answer is no distribution of this variable."))
    if answer.family == "Mixture":
        parts = [(share, stated_law(inference, part, unknowns)) for part, share in _shares(inference, answer)]
        return mixed(parts, unknowns[0])
    if answer.family == "Discrete":
        rows = (Hypothesis({unknowns[0]: to_sympy(label)}, share) for label, share in _shares(inference, answer))
        return HypothesisTable(tuple(rows), unknowns[0])
    family = FAMILIES[answer.family]
    family = family.sized(len(unknowns)) if family.sized else family
    if len(answer.args) != len(family.parameters) or (family.size or 1) != len(unknowns) or family.is_free_form:
        raise NoAnswer(tr("the earlier answer is no distribution of this variable."))
    args = tuple(value_in(inference, arg) for arg in answer.args)
    check_arguments(family, args)
    return FamilyMember(family, args, unknowns)


def _keeps_within(law: Law, true: Law) -> bool:
    """A Normal will do for a t, and a Gamma will not for a Beta."""
    (low, high), (least, most) = law.support, true.support
    has_bound = true.named is not None and true.named.family.has_a_bound
    return law.discrete == true.discrete and (has_bound or sympy.true not in (low < least, high > most))


def own_law(inference: Inference, true: Law, own: Answers) -> Law:
    """The true law, changed by each answer that `describes` it. Raises `NoAnswer` if they make no distribution."""
    law = true
    unknowns = true.named.unknowns if true.named else (true.unknown,)
    for earlier, answer in own:
        if earlier.is_whole:
            law = stated_law(inference, answer, unknowns)
            is_same_family = law.named and true.named and law.named.family.name == true.named.family.name
            if not (is_same_family or law.discrete == true.discrete is True or _keeps_within(law, true)):
                raise NoAnswer(tr("the earlier answer is on another range."))
        elif law.named and place_of(law.named, earlier.query) is not None:
            law = _with_parameter(law.named, earlier.query, value_in(inference, answer))
            check_arguments(law.family, law.args)
    return law


def own_member(inference: Inference, true: Law, own: Answers) -> FamilyMember:
    if (named := own_law(inference, true, own).named) is None:
        raise NoAnswer(tr("the earlier answer is of no one family."))
    return named
