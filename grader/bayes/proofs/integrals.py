"""What is found by averaging over the unknowns: the evidence, a probability and a predictive distribution."""

from collections.abc import Iterator

from grader.bayes.factors import chance_between, support_of
from grader.bayes.model import Variable
from grader.bayes.observations import bounds_in
from grader.bayes.proofs import written
from grader.bayes.proofs.averages import (
    BEYOND,
    is_on_the_line,
    is_predicted,
    nested,
    posterior_written,
    unknown_parents,
    written_mean,
)
from grader.bayes.proofs.hypotheses import Table, finite_unknowns
from grader.bayes.proofs.moments import iterated
from grader.bayes.proofs.posteriors import integrating_out, leading_up, posterior_proof, working_to
from grader.bayes.proofs.task import Proof, Task, exactly, merged, on_topic
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer
from grader.bayes.writing import WorkedStep
from grader.expr.shapes import folded
from grader.expr.tree import Density, Dist, Integral, Node, Op, Sum, Sym, is_op, joined, op, symbols
from grader.language import tr


def _symbols_of(variables: list[Variable]) -> tuple[Node, ...]:
    return tuple(Sym(own.name) for own in variables)


def evidence_proof(task: Task) -> Proof:
    model, answer = task.model, exactly(task.answer(Query("evidence")))
    unknowns, target = model.unknowns_behind(*model.observed), Density("p", task.data)
    if finite_unknowns(task, *(own.name for own in unknowns)):
        table = Table(task, *(own.name for own in unknowns if task.cases(own)))
        return Proof(table.weighing(), answer, table.evidence, (tuple(map(table.name, table.rows)),))
    at = _symbols_of(unknowns)
    holding = [own for own in model.variables if own in unknowns or own.name in model.observed]
    law = task.member(unknowns[0].name) if len(unknowns) == 1 else None
    body = written.product(task, holding)
    rule = WorkedStep(
        "normaliser", target, "=", nested(unknowns, op("*", Density("p", task.data, at), Density("p", at)))
    )
    steps = [
        *on_topic("factors", task, (own.name for own in holding), [rule]),
        WorkedStep("put-in", None, "=", written.over(unknowns[0], body, law.tree()) if law else nested(unknowns, body)),
        *(integrating_out(task, unknowns[0], body, answer) if law else ()),
        WorkedStep("result", None, "=", answer),
    ]
    return Proof(steps, answer, target, laws=task.laws(unknowns[0].name) if law else {})


def _chance_given_parents(task: Task, variable: Variable, event: Node, row: written.Row | None = None) -> Node:
    match event:
        case Op("=", (Sym(name), value)) if name == variable.name:
            return written.factor(task, variable, {**(row or {}), name: value})
    bounds = bounds_in(event, task.model)
    if bounds is None or variable.labels:
        raise NoAnswer(tr("a proof needs an event about one variable, such as z = 1 or 2 < z <= 5."))
    return written.neat(chance_between(written.law_in(variable, {**task.fixed, **(row or {})}), bounds))


def _predicted_chance(task: Task, variable: Variable, event: Node, answer: Node) -> Proof:
    parents, target = unknown_parents(task, variable), task.chance(event)
    if all(map(task.cases, parents)):
        table = Table(task, *(own.name for own in parents))
        given = [Density("P", (event,), tuple(op("=", Sym(n), v) for n, v in row.items())) for row in table.rows]
        chances = [task.chance(*own.given) for own in given]
        terms = [
            written.times(_chance_given_parents(task, variable, event, row), table.chance(row)) for row in table.rows
        ]
        rule = joined("+", [op("*", *pair) for pair in zip(given, chances, strict=True)])
        steps = [
            *table.posterior_steps(),
            WorkedStep("predict", target, "=", rule),
            WorkedStep("put-in", None, "=", joined("+", terms)),
        ]
        return Proof([*steps, WorkedStep("", None, "=", answer)], answer, target, (tuple(chances),))
    if len(parents) > 1:
        return _chance_from_its_law(task, variable, event, answer)
    parent = parents[0]
    rule = op("*", Density("P", (event,), (Sym(parent.name), *task.given)), task.density(parent.name))
    total = written_mean(task, parent, _chance_given_parents(task, variable, event))
    steps = [
        *leading_up(task, parent.name),
        *on_topic(
            "density",
            task,
            [parent.name, variable.name],
            [WorkedStep("predict", target, "=", written.over(parent, rule))],
        ),
        WorkedStep("put-in", None, "=", total),
        *(integrating_out(task.also_given(event), parent, total.body, answer) if is_op(event, "=") else ()),
        WorkedStep("result", None, "=", answer),
    ]
    return Proof(steps, answer, target, laws=task.laws(parent.name))


def _chance_from_its_law(task: Task, variable: Variable, event: Node, answer: Node) -> Proof:
    target, bounds = task.chance(event), bounds_in(event, task.model)
    density, law = posterior_written(task, variable)
    low, high = map(folded, support_of(law))
    if bounds is None and isinstance(event, Op) and event.name == "=" and variable.family.discrete:
        area = written.in_row(density, {variable.name: event.args[1]})
    elif bounds is None:
        raise NoAnswer(tr(BEYOND))
    elif variable.family.discrete:
        area = (
            folded(chance_between(law, bounds))
            if task.member(variable.name)
            else Sum(density, Sym(variable.name), bounds.low or low, bounds.high or high)
        )
    else:
        area = Integral(density, Sym(variable.name), bounds.low or low, bounds.high or high)
    steps = (
        predictive_proof(task, variable.name).steps if is_predicted(task, variable) else leading_up(task, variable.name)
    )
    steps += [WorkedStep("area", target, "=", area), WorkedStep("result", None, "=", answer)]
    return Proof(steps, answer, target, laws=task.laws(variable.name))


def chance_proof(task: Task, event: Node) -> Proof:
    model = task.model
    names = [
        own.name
        for own in model.variables
        if symbols(event) & set(own.components) and own.name not in model.observed | task.held
    ]
    variable = model[names[-1]]
    answer = exactly(task.answer(Query("P", variable.name, event)))
    if len(names) == 1 and is_predicted(task, variable):
        return _predicted_chance(task, variable, event, answer)
    if all(task.cases(model[name]) for name in names):
        table = Table(task, *names)
        steps = [*table.weighing(), table.normalising(event, answer)]
        return Proof(steps, answer, task.chance(event), table.ways_to(event), detours=table.detours(event))
    if len(names) > 1 or variable.family.size:
        raise NoAnswer(tr(BEYOND))
    return _chance_from_its_law(task, variable, event, answer)


def _through_one_parent(task: Task, variable: Variable, parent: Variable, answer: Node) -> Iterator[WorkedStep]:
    """Any other parent is already integrated out of the density given this one."""
    given = task.also_given(Sym(parent.name))
    rule = op("*", Density("p", (Sym(variable.name),), (Sym(parent.name), *task.given)), task.density(parent.name))
    density = written.factor(task, variable)
    if len(unknown_parents(task, variable)) > 1:
        known = given.law(variable.name)
        if known is None:
            raise NoAnswer(tr(BEYOND))
        yield WorkedStep("given-one", given.density(variable.name, head=""), "~", known)
        rule, density = (
            op("*", given.density(variable.name), task.density(parent.name)),
            written.plain_density(known, [Sym(variable.name)]),
        )
    average = WorkedStep("predict", task.density(variable.name), "=", written.over(parent, rule))
    yield from on_topic("density", task, [parent.name, variable.name], [average])
    total = written_mean(task, parent, density)
    yield WorkedStep("put-in", None, "=", total)
    law = task.member(variable.name)
    if law and law.family.discrete:
        whole = written.plain_density(law.tree(), [Sym(variable.name)])
        yield from integrating_out(task.also_given(Sym(variable.name)), parent, total.body, whole)
        yield WorkedStep("result", None, "=", whole)
        named = WorkedStep("name", task.density(variable.name, head=""), "~", answer)
        yield from on_topic("name", task, [variable.name], [named])
    else:
        yield from working_to(task, variable.name, parent, total.body, answer)


def predictive_proof(task: Task, name: str) -> Proof:
    variable = task.model[name]
    answer, parents = exactly(task.answer(Query("posterior", name))), unknown_parents(task, variable)
    if variable.labels or variable.family.size:
        raise NoAnswer(
            tr("a proof is of one of the probabilities of {name}. Write derive(P({name} = ...)).", name=name)
        )
    if any(map(task.cases, parents)):
        return posterior_proof(task, name)
    if isinstance(answer, Dist) and answer.family == "Normal":
        mean, variance = (iterated(task, Sym(name), kind) for kind in ("mean", "var"))
        steps = merged(mean.steps, variance.steps)
        steps.append(WorkedStep("still-normal", task.density(name, head=""), "~", answer))
        return Proof(steps, answer, task.density(name), variance.ways, {**variance.laws, name: answer})
    parent = min(parents, key=is_on_the_line)
    steps = [*leading_up(task, parent.name), *_through_one_parent(task, variable, parent, answer)]
    return Proof(steps, answer, task.density(name), laws=task.laws(parent.name, name))
