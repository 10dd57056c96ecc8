"""Bayes' rule over finite hypotheses: each prior times its likelihood, and the sum of those."""

import sympy

from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference, Source, about
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.tables import Case, carried_on, cases_of, data_head, figure, unknowns_of, with_constants
from grader.bayes.writing import WorkedStep, chain
from grader.expr.tree import Density, Node, joined, op


def _key(inference: Inference, cases: list[Case]) -> object:
    return inference.model, "weights", *cases[0].row


def are_weighed(lesson: Lesson, inference: Inference, cases: list[Case]) -> bool:
    return _key(inference, cases) in lesson.shown


def _products(lesson: Lesson, inference: Inference, table: HypothesisTable, asked: list[str]) -> tuple[str, list[Node]]:
    cases, found = cases_of(inference, table, asked), carried_on(lesson, inference, table, asked)
    if found is None:
        return "weigh", [op("*", figure(case.prior), figure(case.likelihood)) for case in cases]
    earlier, before = found
    is_weighed, products = are_weighed(lesson, earlier, before), []
    for then, now in zip(before, cases, strict=True):
        start = [then.weight] if is_weighed else [then.prior, then.likelihood]
        products.append(joined("*", list(map(figure, [*start, now.likelihood / then.likelihood]))))
    return "weigh-again" if is_weighed else "weigh", products


def _weighing(lesson: Lesson, inference: Inference, table: HypothesisTable, asked: list[str]) -> Steps:
    cases, data = cases_of(inference, table, asked), data_head(inference, unknowns_of(inference, table))
    sign = "=" if with_constants(inference, table) else "∝"
    stage, products = _products(lesson, inference, table, asked)
    for case, product in zip(cases, products, strict=True):
        yield WorkedStep(stage, Density(data.head, (*case.events, *data.of)), sign, chain(product, figure(case.weight)))
        stage = ""
    weights = [case.weight for case in cases]
    yield WorkedStep(
        "evidence", data, sign, chain(joined("+", list(map(figure, weights))), figure(sympy.Add(*weights)))
    )


def weighing(lesson: Lesson, inference: Inference, table: Source, asked: list[str]) -> list[WorkedStep]:
    """Nothing, unless it is a table that the solution has listed, and there is data."""
    if not isinstance(table, HypothesisTable) or not about(inference.model, unknowns_of(inference, table)).data:
        return []
    cases = cases_of(inference, table, asked)
    return lesson.once(_key(inference, cases), _weighing(lesson, inference, table, asked)) if cases else []
