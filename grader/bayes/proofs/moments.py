"""The steps to a mean, a variance or a covariance."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from grader.bayes.model import Variable
from grader.bayes.proofs import written
from grader.bayes.proofs.averages import is_predicted, nested, unknown_parents, written_mean
from grader.bayes.proofs.hypotheses import Table, events_of
from grader.bayes.proofs.posteriors import leading_up
from grader.bayes.proofs.task import Proof, Task, on_topic
from grader.bayes.symbolic import NoAnswer, applicable, as_fraction, to_sympy
from grader.bayes.writing import WorkedStep
from grader.bayes.written_moments import stated_summary
from grader.expr.integrands import degree
from grader.expr.shapes import folded
from grader.expr.tree import TWO, ZERO, Expectation, Node, Sym, children, joined, minus, op, symbols
from grader.language import tr

_HEADS = {"mean": "E", "var": "Var"}


def unknowns_in(task: Task, subject: Node) -> list[Variable]:
    known = task.model.observed | task.held
    return [own for own in task.model.variables if symbols(subject) & set(own.components) and own.name not in known]


def _from_its_family(task: Task, subject: Sym, kind: str) -> Proof | None:
    """Where data lead to a named posterior, whose mean and variance may be quoted."""
    steps, law = leading_up(task, subject.name), task.member(subject.name)
    if not (steps and law):
        return None
    text = applicable(law.family, law.family.mean if kind == "mean" else law.family.variance, law.args)
    answer, target = task.summary(kind, subject), task.expected(_HEADS[kind], subject)
    working = [law.family.formula(text, law.tree().args)] if text else []
    steps += on_topic("summary", task, [subject.name], [WorkedStep(kind, target, "=", written.chain(*working, answer))])
    return Proof(steps, answer, target, laws=task.laws(task.model[subject.name].name))


def _averaged(task: Task, function: Node) -> tuple[list[WorkedStep], Node]:
    """The steps to the posterior that is needed, and the mean of the function as a sum or an integral."""
    unknowns = unknowns_in(task, function)
    names = [own.name for own in unknowns]
    if all(map(task.cases, unknowns)):
        table = Table(task, *names)
        return list(table.posterior_steps()), table.averaged(function)
    if len(unknowns) == 1:
        return leading_up(task, *names), written_mean(task, unknowns[0], function)
    hidden, holding = task.tied_to(*names)
    joint = written.product(task, holding, about={name for own in (*unknowns, *hidden) for name in own.components})
    top, bottom = (nested([*unknowns, *hidden], body) for body in (written.times(function, joint), joint))
    return [], op("/", top, bottom)


def _by_definition(task: Task, subject: Node, kind: str) -> Proof:
    answer, target = task.summary(kind, subject), task.expected(_HEADS[kind], subject)
    steps, total = _averaged(task, subject)
    mean, laws = task.expected("E", subject), task.laws(*(own.name for own in unknowns_in(task, subject)))
    steps.append(WorkedStep("mean-as-average", mean, "=", written.chain(total, task.summary("mean", subject))))
    if kind == "mean":
        chances = tuple(
            step.left
            for step in steps[:-1]
            if step.left and step.relation == "=" and getattr(step.left, "given", ()) == task.conditions
        )
        return Proof(steps, answer, target, (chances,) if chances and not laws else (), laws)
    square = op("^", subject, TWO)
    second, value = task.expected("E", square), task.summary("mean", square)
    steps.append(WorkedStep("second-moment", second, "=", written.chain(_averaged(task, square)[1], value)))
    numbers = minus(value, op("^", task.summary("mean", subject), TWO))
    steps.append(
        WorkedStep("by-squares", target, "=", written.chain(minus(second, op("^", mean, TWO)), numbers, answer))
    )
    return Proof(steps, answer, target, ((second, mean),), laws)


def _coefficients(task: Task, subject: Node) -> dict[Sym, Node] | None:
    """Of each unknown, if the formula is linear in several."""
    names = [name for own in unknowns_in(task, subject) for name in own.components if name in symbols(subject)]
    slopes = {name: to_sympy(subject).diff(sympy.Symbol(name)) for name in names}
    if len(names) < 2 or any(slope.has(*map(sympy.Symbol, names)) for slope in slopes.values()):
        return None
    return {Sym(name): as_fraction(slope) for name, slope in slopes.items()}


def _linear_terms(task: Task, slopes: dict[Sym, Node], kind: str) -> Iterator[tuple[Node, Expectation, Node]]:
    """Each with its factor, its name and its value."""
    for place, (own, slope) in enumerate(slopes.items()):
        weight = slope if kind == "mean" else written.tidied(op("^", slope, TWO))
        yield weight, task.expected(_HEADS[kind], own), task.summary(kind, own)
        for other in list(slopes)[:place] if kind == "var" else ():
            if task.model[other.name] in (task.model[own.name], *task.tied_to(task.model[own.name].name)[0]):
                value = task.summary("cov", op("[]", other, own))
                yield (
                    written.tidied(op("*", TWO, slope, slopes[other])),
                    task.expected("Cov", op("()", other, own)),
                    value,
                )


def _by_linearity(task: Task, subject: Node, kind: str, slopes: dict[Sym, Node]) -> Proof:
    answer, target = task.summary(kind, subject), task.expected(_HEADS[kind], subject)
    terms, names = list(_linear_terms(task, slopes, kind)), [own.name for own in slopes]
    constant = [written.tidied(written.in_row(subject, dict.fromkeys(names, ZERO)))] * (kind == "mean")
    steps = leading_up(task, *names)
    steps += [
        WorkedStep("" if place else "each-part", name, "=", value) for place, (_, name, value) in enumerate(terms)
    ]
    rule, numbers = (
        folded(joined("+", [*(_scaled(term[0], term[side]) for term in terms), *constant])) for side in (1, 2)
    )
    steps.append(WorkedStep(f"linear-{kind}", target, "=", written.chain(rule, numbers, answer)))
    laws = task.laws(*(task.model[name].name for name in names))
    return Proof(steps, answer, target, (tuple(name for _, name, _ in terms),), laws)


def _scaled(weight: Node, term: Node) -> Node:
    is_negative = to_sympy(weight).could_extract_minus_sign()
    size = written.tidied(op("neg", weight)) if is_negative else weight
    return op("neg", written.times(size, term)) if is_negative else written.times(size, term)


def _given_its_parents(task: Task, variable: Variable, kind: str) -> Node:
    formula = stated_summary(_HEADS[kind], written.law_in(variable, task.fixed)) if not variable.labels else None
    if formula is None and kind == "mean":
        raise NoAnswer(
            tr("a proof needs a formula for the mean of {name}. Ask for it without derive().", name=variable.name)
        )
    if formula is None:
        raise NoAnswer(
            tr("a proof needs a formula for the variance of {name}. Ask for it without derive().", name=variable.name)
        )
    return folded(formula)


def _over_hypotheses(task: Task, variable: Variable, kind: str) -> Proof:
    """The moments of a mixture: each component's, weighted."""
    subject, table = (
        Sym(variable.name),
        Table(task, *(own.name for own in task.tied_to(variable.name)[0] if task.cases(own))),
    )
    chances, steps = [task.chance(*events_of(row)) for row in table.rows], list(table.posterior_steps())
    cases, names, values = [task.also_given(*events_of(row)) for row in table.rows], [], []
    for function in (subject, op("^", subject, TWO))[: 1 + (kind == "var")]:
        each, means = (
            [case.expected("E", function) for case in cases],
            [case.summary("mean", function) for case in cases],
        )
        steps += [WorkedStep("" if place else "each-case", own, "=", means[place]) for place, own in enumerate(each)]
        rule = joined("+", [op("*", *pair) for pair in zip(chances, each, strict=True)])
        numbers = joined(
            "+", [written.times(table.chance(row), mean) for row, mean in zip(table.rows, means, strict=True)]
        )
        names.append(task.expected("E", function))
        values.append(task.summary("mean", function))
        steps.append(WorkedStep("iterated-mean", names[-1], "=", written.chain(rule, numbers, values[-1])))
    answer, target, laws = task.summary(kind, subject), task.expected(_HEADS[kind], subject), task.laws(variable.name)
    if kind == "mean":
        return Proof(steps, answer, target, (tuple(chances if task.data else each),), laws)
    rule, numbers = (minus(own[1], op("^", own[0], TWO)) for own in (names, values))
    return Proof(
        [*steps, WorkedStep("by-squares", target, "=", written.chain(rule, numbers, answer))],
        answer,
        target,
        (tuple(names),),
        laws,
    )


def iterated(task: Task, subject: Sym, kind: str) -> Proof:
    """By the laws of total expectation and total variance."""
    variable = task.model[subject.name]
    parents = unknown_parents(task, variable)
    if all(map(task.cases, parents)):
        return _over_hypotheses(task, variable, kind)
    at, names = (*(Sym(own.name) for own in parents), *task.given), [own.name for own in parents]
    mean, named_mean = _given_its_parents(task, variable, "mean"), Expectation("E", subject, at)
    answer, target = task.summary(kind, subject), task.expected(_HEADS[kind], subject)
    steps = [*leading_up(task, *names), WorkedStep("given-parents", named_mean, "=", mean)]
    if kind == "mean":
        chain = written.chain(task.expected("E", named_mean), task.expected("E", mean), answer)
        return Proof(
            [*steps, WorkedStep("iterated-mean", target, "=", chain)],
            answer,
            target,
            ((named_mean,),),
            task.laws(*names),
        )
    spread, named_spread = _given_its_parents(task, variable, "var"), Expectation("Var", subject, at)
    within, between = task.expected("E", named_spread), task.expected("Var", named_mean)
    is_known = not unknowns_in(task, spread)
    steps += [
        WorkedStep("spread-given-parents", named_spread, "=", spread),
        WorkedStep("iterated-variance", target, "=", op("+", within, between)),
        WorkedStep(
            "put-in-moments",
            None,
            "=",
            op("+", spread if is_known else task.expected("E", spread), task.expected("Var", mean)),
        ),
        WorkedStep(
            "from-the-posterior",
            None,
            "=",
            written.chain(op("+", task.summary("mean", spread), task.summary("var", mean)), answer),
        ),
    ]
    return Proof(steps, answer, target, ((within, between),), task.laws(*names))


def moment_proof(task: Task, subject: Node, kind: str) -> Proof:
    """Of a mean or a variance."""
    if isinstance(subject, Sym):
        variable = task.model[subject.name]
        if variable.family.size and subject.name == variable.name:
            raise NoAnswer(tr("a proof is about one component of {name}, such as {name}[1].", name=variable.name))
        if is_predicted(task, variable) and not variable.labels:
            return iterated(task, subject, kind)
        if not task.cases(variable) and any(map(task.cases, task.tied_to(variable.name)[0])):
            return _over_hypotheses(task, variable, kind)
        if proof := _from_its_family(task, subject, kind):
            return proof
    slopes = _coefficients(task, subject)
    return _by_linearity(task, subject, kind, slopes) if slopes else _by_definition(task, subject, kind)


def spread_proof(task: Task, subject: Node) -> Proof:
    variance, target = moment_proof(task, subject, "var"), task.expected("SD", subject)
    assert variance.target is not None
    answer = task.summary("sd", subject)
    step = WorkedStep("sd", target, "=", written.chain(op("sqrt", variance.target), answer))
    return replace(variance, steps=[*variance.steps, step], result=answer, target=target)


def covariance_proof(task: Task, pair: Node) -> Proof:
    first, second = children(pair)
    answer, target, both = (
        task.summary("cov", pair),
        task.expected("Cov", op("()", first, second)),
        op("*", first, second),
    )
    names = [own.name for own in unknowns_in(task, pair)]
    means = [task.expected("E", own) for own in (both, first, second)]
    values = [task.summary("mean", own) for own in (both, first, second)]
    steps = leading_up(task, *(name for name in names if not is_predicted(task, task.model[name])))
    steps += [WorkedStep("each-part" * (place == 1), means[place], "=", values[place]) for place in (1, 2, 0)]
    last = unknowns_in(task, pair)[-1]
    if is_predicted(task, last) and not last.labels and degree(both, last.name) == 1:
        inner = task.expected("E", written.in_row(both, {last.name: _given_its_parents(task, last, "mean")}))
        steps[-1] = WorkedStep("iterated-mean", means[0], "=", written.chain(inner, values[0]))
    rule, numbers = (minus(own[0], op("*", own[1], own[2])) for own in (means, values))
    steps.append(WorkedStep("covariance", target, "=", written.chain(rule, numbers, answer)))
    return Proof(steps, answer, target, ((means[0], op("*", means[1], means[2])),), task.laws(*names))
