"""Finite hypotheses: each one's prior and its likelihood."""

from dataclasses import dataclass, replace

import sympy

from grader.bayes.hypotheses import Hypothesis, HypothesisTable, chances, enumerate_hypotheses
from grader.bayes.inference import Inference, Source, about
from grader.bayes.law import Row
from grader.bayes.likelihood import arguments, likelihood
from grader.bayes.model import Draws, Model, Observation, Variable
from grader.bayes.symbolic import Expr, NoAnswer, to_tree
from grader.bayes.working.heads import evidence_head
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.rules import density_at
from grader.bayes.working.stating import defining, observing
from grader.bayes.writing import WorkedStep, chain, plain, short, written
from grader.expr.tree import Density, Dist, Node, Sum, Sym, joined, op

MAX_ROWS_SHOWN = 8


def events_of(row: Row) -> tuple[Node, ...]:
    return tuple(op("=", to_tree(name), plain(value)) for name, value in row.items())


@dataclass(frozen=True)
class Case:
    """The hypotheses that the data and the question cannot tell apart."""

    row: Row
    hypotheses: list[Hypothesis]

    @property
    def events(self) -> tuple[Node, ...]:
        return events_of(self.row)

    @property
    def prior(self) -> Expr:
        return sympy.Add(*(hypothesis.prior for hypothesis in self.hypotheses))

    @property
    def likelihood(self) -> Expr:
        return self.hypotheses[0].likelihood

    @property
    def weight(self) -> Expr:
        return self.prior * self.likelihood


def unknowns_of(inference: Inference, table: HypothesisTable) -> tuple[Variable, ...]:
    return tuple(inference.model[str(name)] for name in table.hypotheses[0].row)


def with_constants(inference: Inference, table: HypothesisTable) -> tuple[Hypothesis, ...] | None:
    """None where a sample's totals give its likelihood only up to a factor that all hypotheses share."""
    unknowns = unknowns_of(inference, table)
    try:
        return enumerate_hypotheses(about(inference.model, unknowns), list(unknowns), inference.row, whole=True)
    except NoAnswer:
        return None


def figure(value: Expr) -> Node:
    """The products of a table's decimals stay decimals, however long."""
    return short(value) if value.is_Rational else plain(value)


def cases_of(inference: Inference, table: Source, asked: list[str]) -> list[Case]:
    """By the unknowns that the data or the question depends on directly. None, if they are too many to show."""
    if (
        not isinstance(table, HypothesisTable)
        or table.log_scale is not None
        or len(table.hypotheses) > MAX_ROWS_SHOWN**2
    ):
        return []
    unknowns = unknowns_of(inference, table)
    model, futures = about(inference.model, unknowns), filter(inference.is_future, asked)
    behind = (inference.model.unknowns_behind(name) for name in futures)
    wanted = set(asked).union(
        *(model[seen.name].mentions for seen in model.data), *({v.name for v in b} for b in behind)
    )
    hypotheses = with_constants(inference, table) or table.hypotheses
    groups: dict[tuple[tuple[Expr, Expr], ...], list[Hypothesis]] = {}
    for hypothesis in hypotheses:
        groups.setdefault(tuple(pair for pair in hypothesis.row.items() if str(pair[0]) in wanted), []).append(
            hypothesis
        )
    return [Case(dict(row), own) for row, own in groups.items()] if len(groups) <= MAX_ROWS_SHOWN else []


def _args_at(inference: Inference, model: Model, variable: Variable, row: Row) -> tuple[Expr, ...]:
    return tuple(arg.xreplace(inference.row).xreplace(row) for arg in arguments(model, variable))


def _by_the_chain_rule(inference: Inference, hypothesis: Hypothesis) -> tuple[Node, Node]:
    """Its prior as each unknown's probability given its causes: in names, and in numbers."""
    names, numbers = [], []
    for name, value in hypothesis.row.items():
        variable = inference.model[str(name)]
        causes = {cause: hypothesis.row[cause] for cause in hypothesis.row if str(cause) in variable.mentions}
        args = _args_at(inference, inference.model, variable, hypothesis.row)
        names.append(Density("P", events_of({name: value}), events_of(causes)))
        numbers.append(figure(sum(chance for own, chance in chances(variable, args, inference.row) if own == value)))
    return joined("*", names), joined("*", numbers)


def _priors(lesson: Lesson, inference: Inference, cases: list[Case]) -> Steps:
    is_summed, is_joint = len(cases[0].hypotheses) > 1, len(cases[0].row) > 1
    stage = "priors-summed" if is_summed else "priors-multiplied" if is_joint else "priors"
    for case in cases:
        head, forms = Density("P", case.events), []
        was_asked = (replace(inference.model, data=()), head) in lesson.shown
        if (is_summed or is_joint) and len(case.hypotheses) <= MAX_ROWS_SHOWN and not was_asked:
            terms = [_by_the_chain_rule(inference, hypothesis) for hypothesis in case.hypotheses]
            forms = [joined("+", column) for column in zip(*terms, strict=True)]
        yield WorkedStep(stage, head, "=", chain(*forms, figure(case.prior)))
        stage = ""


def _one_likelihood(inference: Inference, model: Model, seen: Observation, row: Row) -> tuple[Node, Node]:
    """Its formula with the numbers put in, and its value."""
    variable = model[seen.name]
    args = _args_at(inference, model, variable, row)
    value = likelihood(model, seen, args, inference.row, whole=True)
    if variable.labels or not isinstance(seen, Draws) or value == 0 or len(seen.values) > MAX_ROWS_SHOWN:
        return figure(value), figure(value)
    values, law = list(map(inference.expr, seen.values)), Dist(variable.family.name, tuple(map(plain, args)))
    if variable.family.name == "Bernoulli":
        each = [written("p" if drawn == 1 else "1 - p", p=law.args[0]) for drawn in values]
    elif variable.family.size:
        each = [density_at(law, list(map(plain, values)))]
    else:
        each = [density_at(law, [plain(drawn)]) for drawn in values]
    return joined("*", each), figure(value)


def _likelihoods(inference: Inference, model: Model, cases: list[Case], head: Density) -> Steps:
    stage = "likelihoods" if len(model.data) == 1 and not model.samples else "likelihoods-multiplied"
    for case in cases:
        found = [_one_likelihood(inference, model, seen, case.hypotheses[0].row) for seen in model.data]
        forms = (joined("*", column) for column in zip(*found, strict=True))
        yield WorkedStep(stage, Density(head.head, head.of, case.events), "=", chain(*forms, figure(case.likelihood)))
        stage = ""


def _up_to_a_factor(cases: list[Case], data: Density) -> Steps:
    for place, case in enumerate(cases):
        head = Density(data.head, data.of, case.events)
        yield WorkedStep("" if place else "likelihoods-in-part", head, "∝", figure(case.likelihood))


def _in_general(inference: Inference, unknowns: tuple[Variable, ...]) -> Steps:
    """For too many hypotheses to list."""
    names, data = tuple(Sym(variable.name) for variable in unknowns), evidence_head(inference)
    weight = op("*", Density("P", names), Density(data.head, data.of, names))
    whole: Node = weight
    for name in names:
        whole = Sum(whole, name)
    if data.of:
        yield WorkedStep("many-hypotheses", Density("P", names, data.of), "=", op("/", weight, whole))


def data_head(inference: Inference, unknowns: tuple[Variable, ...]) -> Density:
    """Of the data that bears on these hypotheses."""
    model = about(inference.model, unknowns)
    return evidence_head(inference.under(model) if len(model.data) < len(inference.model.data) else inference)


def carried_on(
    lesson: Lesson, inference: Inference, table: HypothesisTable, asked: list[str]
) -> tuple[Inference, list[Case]] | None:
    """An earlier part that had the first of this data, with its cases."""
    unknowns = unknowns_of(inference, table)
    earlier = lesson.earlier_round(inference, unknowns) if about(inference.model, unknowns) == inference.model else None
    before = (
        cases_of(earlier, earlier.source(unknowns[0].name), asked)
        if earlier and with_constants(inference, table)
        else []
    )
    return (earlier, before) if earlier and before and all(case.weight != 0 for case in before) else None


def _of_the_new_data(inference: Inference, earlier: Inference, before: list[Case], cases: list[Case]) -> Steps:
    fresh = inference.under(replace(inference.model, data=inference.model.data[len(earlier.model.data) :]))
    new = [
        Case(now.row, [replace(now.hypotheses[0], likelihood=now.likelihood / then.likelihood)])
        for then, now in zip(before, cases, strict=True)
    ]
    yield WorkedStep("only-the-new-data")
    yield from _likelihoods(inference, fresh.model, new, evidence_head(fresh))


def listing(lesson: Lesson, inference: Inference, table: HypothesisTable, asked: list[str]) -> Steps:
    """Each hypothesis's prior, and its likelihood."""
    unknowns = unknowns_of(inference, table)
    model, cases = about(inference.model, unknowns), cases_of(inference, table, asked)
    if cases:
        yield from lesson.once((unknowns, *cases[0].row), _priors(lesson, inference, cases))
    for variable in (inference.model[seen.name] for seen in inference.model.data):
        yield from defining(lesson, inference, variable)
        if variable.family.name != "Bernoulli" and set(inference.model.unknowns_behind(variable.name)) & set(unknowns):
            yield from lesson.once(("law", variable), observing(lesson, inference, variable))
    if not cases:
        yield from _in_general(inference, unknowns)
    elif found := carried_on(lesson, inference, table, asked):
        yield from _of_the_new_data(inference, *found, cases)
    elif model.data and with_constants(inference, table):
        yield from _likelihoods(inference, model, cases, data_head(inference, unknowns))
    elif model.data:
        yield from _up_to_a_factor(cases, data_head(inference, unknowns))
