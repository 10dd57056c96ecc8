"""Answers over finite hypotheses, or over the cases of a mixture: each case's own, weighted by its probability."""

from dataclasses import replace

import sympy

from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.symbolic import Expr
from grader.bayes.working.heads import evidence_head
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.several.mixtures import in_the_case
from grader.bayes.working.tables import MAX_ROWS_SHOWN, Case, carried_on, cases_of, events_of, figure
from grader.bayes.working.weights import are_weighed, weighing
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import Density, Expectation, Node, joined, op


def listed_cases(asked: Asked) -> list[Case]:
    """Of a table of hypotheses that the solution has listed, and that holds all that the question is about."""
    table, inference = asked.source, asked.inference
    if not isinstance(table, HypothesisTable) or any(inference.source(name) is not table for name in asked.unknowns):
        return []
    return cases_of(inference, table, asked.unknowns)


def _evidence(cases: list[Case]) -> Expr:
    return sympy.Add(*(case.weight for case in cases))


def normalising(asked: Asked, cases: list[Case]) -> list[WorkedStep]:
    """Each case's posterior probability."""
    evidence, steps = _evidence(cases), weighing(asked.lesson, asked.inference, asked.source, asked.unknowns)
    for place, case in enumerate(cases if asked.known else ()):
        share = chain(op("/", figure(case.weight), figure(evidence)), plain(case.weight / evidence))
        steps.append(WorkedStep("" if place else "normalise", Density("P", case.events, asked.known), "=", share))
    return asked.lesson.once((asked.inference.model, "normalised", *cases[0].row), steps)


def _by_the_odds(asked: Asked, cases: list[Case], table: HypothesisTable) -> Steps:
    """Where an earlier part had the odds of one of two hypotheses, and there is new data."""
    found = carried_on(asked.lesson, asked.inference, table, asked.unknowns) if len(cases) == 2 else None
    if found is None or are_weighed(asked.lesson, asked.inference, cases):
        return
    odds = asked.with_kind("odds")
    before = odds.other(odds.query, found[0])
    if before.key in asked.lesson.shown and all(case.likelihood != 0 for case in cases):
        pairs = sorted(
            zip(found[1], cases, strict=True), key=lambda pair: not table.holds(asked.event, pair[1].hypotheses[0].row)
        )
        ratio = op("/", *(figure(now.likelihood / then.likelihood) for then, now in pairs))
        yield odds.result("odds-again", op("*", before.answer, ratio))
        yield asked.result("from-odds", *(written("x/(1 + x)", x=form) for form in (odds.head, odds.answer)))


def share_of_the_evidence(asked: Asked, cases: list[Case]) -> Steps:
    table = asked.source
    assert isinstance(table, HypothesisTable)
    weights = [figure(case.weight) for case in cases if table.holds(asked.event, case.hypotheses[0].row)]
    if not asked.known:
        yield asked.result("add-priors", joined("+", weights))
    elif steps := list(_by_the_odds(asked, cases, table)):
        yield from steps
    else:
        yield from weighing(asked.lesson, asked.inference, table, asked.unknowns)
        data = evidence_head(asked.inference)
        rule = op("/", Density(data.head, (asked.event, *data.of)), data)
        yield asked.result("bayes-rule", rule, op("/", joined("+", weights), figure(_evidence(cases))))


def _weighted_cases(asked: Asked) -> list[tuple[tuple[Node, ...], Expr]]:
    source = asked.source
    if isinstance(source, JointPosterior) and 1 < len(source.branches) <= MAX_ROWS_SHOWN:
        return [(events_of(branch.row), weight) for branch, weight in zip(source.branches, source.weights, strict=True)]
    cases = listed_cases(asked)
    return [(case.events, case.weight / _evidence(cases)) for case in cases]


def _settled_by_a_case(asked: Asked) -> set[str]:
    """The unknowns in the question whose values are what a mixture's cases differ in."""
    source = asked.source
    return set(asked.unknowns) & set(map(str, source.branches[0].row if isinstance(source, JointPosterior) else ()))


def has_cases(asked: Asked) -> bool:
    """A case cannot be taken as given for a question that is partly about the case itself."""
    return bool(_weighted_cases(asked)) and _settled_by_a_case(asked) in (set(), set(asked.unknowns))


def _of_the_cases_themselves(asked: Asked, source: JointPosterior) -> WorkedStep:
    rows = [(branch.row, plain(weight)) for branch, weight in zip(source.branches, source.weights, strict=True)]
    if asked.query.kind == "P":
        inside = [weight for row, weight in rows if asked.inference.expr(asked.event).xreplace(row)]
        return asked.result("add-cases", joined("+", inside))
    terms = [op("*", plain(asked.subject.xreplace(row)), weight) for row, weight in rows]
    return asked.result("mean-of-a-table", joined("+", terms))


def by_cases(asked: Asked) -> Steps:
    """A mean or a probability, by the law of total expectation."""
    if isinstance(source := asked.source, JointPosterior) and _settled_by_a_case(asked):
        yield _of_the_cases_themselves(asked, source)
        return
    names, numbers, stage = [], [], "each-case-alone"
    if cases := listed_cases(asked):
        yield from normalising(asked, cases)
    for events, weight in (pair for pair in _weighted_cases(asked) if pair[1] != 0):
        own = asked.other(replace(asked.query, given=events))
        own_head = own.head
        if cases and isinstance(own_head, Density | Expectation):
            own_head = replace(own_head, given=events)  # the data adds nothing to a whole hypothesis
            is_plain = own.stated_law is None or own.stated_law.family.name == "Bernoulli"
            steps = (
                [] if is_plain else [replace(step, left=own_head) for step in own.working() if step.left == own.head]
            )
            yield from [WorkedStep(stage)] if steps and stage else []
            yield from steps or [WorkedStep(stage, own_head, "=", own.answer)]
            stage = ""
        else:
            yield from in_the_case(asked.inference.model, events, own.working() or [own.result("found-above")])
        names.append(op("*", Density("P", events, asked.known), own_head))
        numbers.append(op("*", plain(weight), own.answer))
    stage = "total-chance" if asked.query.kind == "P" else "total-mean"
    yield asked.result(stage, joined("+", names) if len(names) <= 3 else None, joined("+", numbers))


def over_the_table(asked: Asked, cases: list[Case]) -> Steps:
    """The mean of a formula in the table's own unknowns."""
    yield from normalising(asked, cases)
    evidence = _evidence(cases)
    terms = [op("*", plain(asked.subject.xreplace(case.row)), plain(case.weight / evidence)) for case in cases]
    yield asked.result("mean-of-a-table", joined("+", terms))
