"""The passages of a proof that find a distribution, write one out, or quote its formulas."""

from dataclasses import replace

import sympy

from grader.bayes.families import FAMILIES
from grader.bayes.member import FamilyMember
from grader.bayes.proofs import written
from grader.bayes.proofs.averages import posterior_written
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer, applicable, to_sympy
from grader.bayes.working.areas import PURE_KERNELS
from grader.bayes.working.lesson import Steps
from grader.bayes.working.likelihoods import likelihood_steps, likelihoods
from grader.bayes.working.matching import matching
from grader.bayes.working.proving.passage import Passage, worded
from grader.bayes.working.rules import Rule, density_at, law_tree
from grader.bayes.writing import WorkedStep, plain
from grader.expr.tree import Density, Dist, Sym, op, symbols
from grader.language import tr


def _worked_in_full(passage: Passage) -> list[WorkedStep]:
    """As it is for a part that only asks for the posterior."""
    if passage.leading_up is None:
        raise NoAnswer(tr("nothing here can work a posterior."))
    query = Query("posterior", passage.name, given=passage.task.given)
    if len(passage.topic.names) > 1:
        query = replace(query, formula=op("[]", *map(Sym, passage.topic.names)))
    return list(passage.leading_up(passage.lesson, passage.inference, query))


def posterior(passage: Passage) -> Steps:
    if passage.inference.is_future(passage.name):  # a mixture over hypotheses, which the proof's own lines give
        yield from map(worded, passage.lines)
        return
    steps, last = _worked_in_full(passage), passage.lines[-1]
    yield from steps
    if last.relation == "∝":  # it has no name
        yield WorkedStep("up-to-a-constant", passage.task.density(passage.name), "∝", last.right)
    elif not steps or steps[-1].relation != "~":
        yield replace(last, stage="so")


def weighing(passage: Passage) -> Steps:
    """Each hypothesis's prior, its likelihood, their product, and the evidence."""
    steps = _worked_in_full(passage)
    is_whole = any(step.stage in ("evidence", "case-total-evidence") for step in steps)
    yield from steps if is_whole else map(worded, passage.lines)


def likelihood(passage: Passage) -> Steps:
    inference = passage.inference.conditioned(Query("posterior", passage.name, given=passage.task.given))[0]
    data = [
        one for one in likelihoods(inference, inference.model[passage.name]) if one.seen.name not in passage.task.held
    ]
    for one in data:
        yield from likelihood_steps(passage.lesson, one)
    stage = "likelihood-product" if len(data) > 1 else "likelihood-function"
    yield WorkedStep(stage, passage.lines[0].left, "∝", passage.lines[-1].right)


def _factor(passage: Passage, name: str) -> WorkedStep:
    task, variable = passage.task, passage.task.model[name]
    causes = tuple(Sym(parent.name) for parent in task.model.parents(variable))
    formula, head = written.factor(task, variable), Density("p", (Sym(name),), causes)
    if name in task.model.observed:
        stage = "proof-sample" if name in task.model.samples else "proof-likelihood"
        head = replace(head, of=tuple(own for own in task.data if name in symbols(own)))
    else:
        stage = "proof-new" if passage.inference.is_future(name) else "proof-prior"
    return WorkedStep(stage, head, "=", formula)


def factors_apart(passage: Passage) -> Steps:
    """Each factor of an integrand by itself, before the integral in names."""
    for name in passage.topic.names:
        yield _factor(passage, name)
    for variable in (
        passage.task.model[name] for name in passage.topic.names if name not in passage.task.model.observed
    ):
        if (law := passage.task.member(variable.name)) and law.family.has_a_bound:
            yield WorkedStep("proof-support", Sym(variable.name), ">=", plain(law.support[0]))
    yield from map(worded, passage.lines)


def old_density(passage: Passage) -> Steps:
    """That of the unknown which is averaged over, or changed for another."""
    task = passage.task
    if law := task.member(passage.name):
        density = posterior_written(task, task.model[passage.name])[0]
        yield WorkedStep("proof-density", task.density(passage.name), "=", density, {"law": law_tree(law)})
    yield from (_factor(passage, name) for name in passage.topic.names[1:])
    yield from map(worded, passage.lines)


def summary(passage: Passage) -> Steps:
    """A mean or a variance from its family's formula, which is stated first."""
    (line,), law = passage.lines, passage.task.member(passage.name)
    text = law and applicable(law.family, law.family.mean if line.stage == "mean" else law.family.variance, law.args)
    if not (law and text):
        raise NoAnswer(tr("the family has no formula for it."))
    rule = Rule.of(passage.inference, law.family)
    terms = {"rule": rule.law, "formula": rule.formula(text), "law": law.tree()}
    yield WorkedStep(f"family-{line.stage}", line.left, "=", line.right, terms)


def naming(passage: Passage) -> Steps:
    """Why a formula is that of a named distribution."""
    (line,), name = passage.lines, Sym(passage.name)
    assert isinstance(line.right, Dist)
    family = FAMILIES[line.right.family]
    if family.name in PURE_KERNELS:
        law = FamilyMember(family, tuple(map(to_sympy, line.right.args)), (sympy.Symbol(passage.name),))
        yield from matching(passage.inference, law)
        yield replace(line, stage="so")
    else:
        rule = Rule.of(passage.inference, family)
        formula = density_at(rule.law, [name]) if family.discrete else rule.kernel([name])
        yield replace(line, stage="proof-compare", terms={"rule": rule.law, "formula": formula})
