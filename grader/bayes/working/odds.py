"""Odds and Bayes factors."""

from dataclasses import replace

from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.working.cases import listed_cases
from grader.bayes.working.heads import evidence_head
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.several.mixtures import rival_evidences
from grader.bayes.working.tables import figure
from grader.bayes.writing import WorkedStep, plain, written
from grader.expr.tree import op


def _odds_before_the_data(asked: Asked) -> Asked:
    return asked.other(replace(asked.query, kind="odds"), asked.inference.before_the_data)


def odds(asked: Asked) -> Steps:
    if asked.known and (factor := asked.with_kind("bayes_factor")).key in asked.lesson.shown:
        before = _odds_before_the_data(asked)
        yield from before.working()
        yield asked.result("odds-by-factor", op("*", before.head, factor.head), op("*", before.answer, factor.answer))
        return
    chance = asked.with_kind("P")
    yield from chance.working()
    rest = 1 - chance.value if asked.value == 0 or not asked.value.is_Float else chance.value / asked.value
    yield asked.result("odds", written("p/(1 - p)", p=chance.head), op("/", chance.answer, plain(rest)))


def bayes_factor(asked: Asked) -> Steps:
    if evidences := rival_evidences(asked):
        yield asked.result("case-ratio", *evidences)
        return
    table, cases = asked.source, [] if asked.query.given or asked.is_about_the_future else listed_cases(asked)
    if len(cases) == 2 and isinstance(table, HypothesisTable):
        cases.sort(key=lambda case: not table.holds(asked.event, case.hypotheses[0].row))
        data = evidence_head(asked.inference)
        names = op("/", *(replace(data, given=case.events) for case in cases))
        yield asked.result("ratio-of-likelihoods", names, op("/", *(figure(case.likelihood) for case in cases)))
        return
    after, before = asked.with_kind("odds"), _odds_before_the_data(asked)
    yield from after.working()
    if steps := before.working():
        yield WorkedStep("before-the-data")
        yield from steps
    yield asked.result("bayes-factor", op("/", after.head, before.head), op("/", after.answer, before.answer))
