"""Which proof a query needs."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from grader.bayes.inference import Inference
from grader.bayes.model import Summary
from grader.bayes.observations import observation_in
from grader.bayes.proofs import changes, forms, information, integrals, moments, optima, several, written
from grader.bayes.proofs.averages import is_predicted
from grader.bayes.proofs.hypotheses import factor_steps, table_proof
from grader.bayes.proofs.posteriors import posterior_proof
from grader.bayes.proofs.task import Proof, Task, exactly, merged, on_topic
from grader.bayes.query import Query, part
from grader.bayes.symbolic import NoAnswer
from grader.bayes.writing import WorkedStep
from grader.expr.shapes import folded
from grader.expr.tree import Density, Dist, Node, Sym, children, indexed, is_op, joined, op, substitute, symbols
from grader.language import tr

BAYES_FACTOR = Sym("BF")


def _of_a_law(task: Task, query: Query) -> Proof:
    variable = task.model[query.name]
    if is_op(query.formula, "[]"):
        return several.joint_proof(task, query)
    if query.formula and len(moments.unknowns_in(task, query.formula)) > 1:
        return several.combination_proof(task, query)
    if query.formula or query.kind == "density":
        return changes.change_proof(task, query)
    if query.kind == "prior" and variable.is_jeffreys:
        return information.jeffreys_proof(task, query.name)
    if is_predicted(task, variable):
        return integrals.predictive_proof(task, variable.name)
    return table_proof(task, query.name) if task.cases(variable) else posterior_proof(task, query.name)


def _of_odds(task: Task, query: Query) -> Proof:
    assert query.argument is not None
    after, answer = integrals.chance_proof(task, query.argument), exactly(task.answer(query))
    assert after.target is not None
    target: Node = Density("odds", (query.argument,), task.conditions)
    rule, numbers, steps = written.odds(after.target), written.odds(after.result), list(after.steps)
    ways, detours = list(after.ways), after.detours
    if task.data and not task.model[query.name].family.is_free_form:
        earlier = task.before_the_data()
        before, chance = earlier.chance(query.argument), earlier.answer(Query("P", query.name, query.argument))
        factor = op("/", rule, written.odds(before))
        ways += [(factor, written.odds(before))] if query.kind == "odds" else [(rule, written.odds(before))]
        if task.cases(task.model[query.name]) and is_op(query.argument, "="):
            each: list[Node] = [Density("P", task.data, (op(sign, *children(query.argument)),)) for sign in ("=", "!=")]
            if query.kind == "bayes_factor":
                detours = (*detours, (factor, *each))
        if query.kind == "bayes_factor":
            steps.append(WorkedStep("beforehand", before, "=", exactly(chance)))
            target, rule, numbers = BAYES_FACTOR, factor, op("/", numbers, written.odds(chance))
    steps.append(WorkedStep(query.kind.replace("_", "-"), target, "=", written.chain(rule, numbers, answer)))
    if query.kind == "bayes_factor":
        steps = factor_steps(task, query.argument, target, answer) or steps
    return Proof(steps, answer, target, tuple(ways), after.laws, detours)


def _as_a_part(task: Task, query: Query) -> Proof:
    """An equation that holds only at an optimum has no place among the lines of another part."""
    proof = _planned(Task(task.inference, query.given), query)
    if query.kind not in ("mode", "mle"):
        return proof
    steps = [step for step in proof.steps if step.stage not in ("derivative", "solve")]
    return replace(proof, steps=[*steps, WorkedStep(query.kind, Sym(f"{query.name}_{query.kind}"), "=", proof.result)])


def _of_arithmetic(task: Task, query: Query) -> Proof:
    assert query.formula is not None
    parts = [_as_a_part(task, own) for own in query.parts]
    steps = reduce(merged, (own.steps for own in parts))
    names = {part(place).name: own.target or own.result for place, own in enumerate(parts)}
    values = {part(place).name: own.result for place, own in enumerate(parts)}
    answer, target = exactly(task.answer(query)), substitute(query.formula, names)
    steps.append(WorkedStep("combine", target, "=", written.chain(substitute(query.formula, values), answer)))
    plain = (own for own, one in zip(parts, query.parts, strict=True) if not one.given)
    laws = {name: law for own in plain for name, law in own.laws.items()}
    return Proof(steps, answer, target, (tuple(names.values()),), laws)


def _given_an_event(task: Task, query: Query) -> Proof:
    """As a ratio of two probabilities. Where the event implies the condition, the upper one is the event's own."""
    if query.kind != "P" or query.argument is None or task.held:
        raise NoAnswer(tr("only a proof of a probability can be given an event. Ask for this without derive()."))
    plain, answer, condition = Task(task.inference), exactly(task.answer(query)), joined("and", task.given)
    links = [link for own in (query.argument, *task.given) for link in (children(own) if is_op(own, "and") else [own])]
    both = op("and", *links)
    is_implied = plain.answer(replace(query, argument=both)) == plain.answer(query)
    above, below = (integrals.chance_proof(plain, own) for own in (query.argument if is_implied else both, condition))
    assert above.target is not None
    assert below.target is not None
    ratio = written.chain(op("/", above.target, below.target), op("/", above.result, below.result), answer)
    steps = merged(above.steps, below.steps)
    target, parts = task.chance(query.argument), (above.target, below.target)
    return Proof([*steps, WorkedStep("conditional", target, "=", ratio)], answer, target, (parts,), above.laws)


def _refused(_: Task, query: Query) -> Proof:
    raise NoAnswer(
        tr("derive() does not take {query}(). Derive the interval with equal tails, or a quantile.", query=query.kind)
    )


_PLANS: dict[str, Callable[[Task, Query], Proof]] = {
    **dict.fromkeys(("posterior", "prior", "density"), _of_a_law),
    **dict.fromkeys(("mean", "var"), lambda task, query: moments.moment_proof(task, query.subject, query.kind)),
    **dict.fromkeys(("mode", "mle"), optima.optimum_proof),
    **dict.fromkeys(("median", "quantile", "interval"), optima.quantile_proof),
    **dict.fromkeys(("odds", "bayes_factor"), _of_odds),
    "sd": lambda task, query: moments.spread_proof(task, query.subject),
    "cov": lambda task, query: moments.covariance_proof(task, query.subject),
    "P": lambda task, query: integrals.chance_proof(task, query.argument or query.subject),
    "evidence": lambda task, _: integrals.evidence_proof(task),
    "fisher": lambda task, query: information.information_proof(task, query.name),
    "likelihood": lambda task, query: optima.likelihood_proof(task, query.name),
    "arithmetic": _of_arithmetic,
}


def _planned(task: Task, query: Query) -> Proof:
    if task.has_an_event_given:
        return _given_an_event(task, query)
    return _PLANS.get(query.kind, _refused)(task, query)


def _check_names(task: Task) -> None:
    for seen in task.model.data:
        is_named_after = any(seen.name in symbols(tree) - indexed(tree) for tree in seen.formulas)
        is_whole = isinstance(seen, Summary) and seen.whole
        if seen.name in task.model.samples and is_named_after and not is_whole:
            raise NoAnswer(
                tr(
                    "in a proof '{name}' is the whole sample, so it cannot be one of its totals or values too. "
                    "Give that another name, as in {name} = {{n: n, sum: s}}.",
                    name=seen.name,
                )
            )


def with_numbers(inference: Inference, query: Query) -> Query:
    def filled(tree: Node | None) -> Node | None:
        return tree and substitute(tree, inference.trees)

    return replace(
        query,
        argument=query.argument and folded(substitute(query.argument, inference.trees)),
        formula=filled(query.formula),
        form=filled(query.form),
        given=tuple(substitute(own, inference.trees) for own in query.given),
        parts=tuple(with_numbers(inference, own) for own in query.parts),
        parameter="",
    )


def is_about_information(inference: Inference, query: Query) -> bool:
    return query.kind == "fisher" or (
        query.kind == "prior" and not query.formula and inference.model[query.name].is_jeffreys
    )


def task_for(inference: Inference, query: Query) -> Task:
    """A prior is derived with no data. Information needs some, so data that are not given are taken as symbols."""
    task, model = Task(inference, query.given), inference.model
    if not is_about_information(inference, query):
        return task.before_the_data() if query.kind == "prior" else task
    if model.data:
        return task
    leaves = (own for own in model.variables if query.name in own.mentions and own.name not in model.causes)
    data = tuple(observation_in(Sym(own.name), model) for own in leaves)
    return Task(Inference(replace(model, data=data), inference.values), query.given)


def _without_repeats(steps: list[WorkedStep]) -> list[WorkedStep]:
    """A line that only says the one before it again is left out."""
    pairs = zip([None, *steps], steps, strict=False)
    return [step for before, step in pairs if step.left or before is None or step.right != before.right]


def proof_of(task: Task, query: Query) -> Proof:
    """Raises `NoAnswer`, with the reason why there is none."""
    _check_names(task)
    proof = _planned(task, replace(query, kind="posterior") if query.kind == "prior" and not task.data else query)
    steps, form = list(proof.steps), query.form and forms.with_data(query.form, task.model)
    if form:
        forms.check_form(form, task.model.in_own_names(proof.result), query, task.model)
        is_a_value = not (query.is_about_a_function or isinstance(form, Dist) or is_op(form, "[]", "()"))
        if form != proof.result and (is_a_value or query.letter) and proof.target:
            is_a_detour = is_op(form, "*", "/") and steps[-1].left is None and steps[-1].right == proof.result
            stage = steps.pop().stage if is_a_detour else "rearrange"  # its numbers multiplied out, only to be parted
            steps += on_topic("form", task, (), [WorkedStep(stage, None, "=", form)])
    return replace(proof, steps=_without_repeats(steps))
