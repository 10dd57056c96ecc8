"""The steps to a posterior: of one unknown, of one given the others, or with the others summed or integrated out."""

from collections.abc import Iterator
from contextlib import suppress

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.factors import support_of
from grader.bayes.member import FamilyMember
from grader.bayes.model import Summary, Variable
from grader.bayes.proofs import written
from grader.bayes.proofs.hypotheses import Table
from grader.bayes.proofs.task import Proof, Task, exactly, on_topic
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer
from grader.bayes.writing import WorkedStep, collected, squared, varying_part
from grader.expr.tree import ONE, Dist, Node, Product, Sym, children, contains, joined, op
from grader.language import tr


def _likelihood_from_totals(task: Task, variable: Variable, law: FamilyMember) -> Node | None:
    """Of one sample that is given in numbers or by its totals, where a product over its members would say less."""
    if not task.model.data:
        return None
    seen, prior = task.model.data[0], written.factor(task, variable, about=set(variable.components))
    is_in_symbols = isinstance(seen, Summary) and seen.whole
    if len(task.model.data) > 1 or seen.name not in task.model.samples or is_in_symbols or task.held:
        return None
    before = kernels.split(written.logarithm(prior), law.unknowns)[0]
    kernel = kernels.combined(law.kernel, {statistic: -own for statistic, own in before.items()})
    return squared(kernel, law.unknowns) or collected(kernel)


def _set_up(task: Task, variable: Variable, law: FamilyMember | None) -> Node:
    names, (_, holding) = set(variable.components), task.tied_to(variable.name)
    if law and law.family.statistics and (likelihood := _likelihood_from_totals(task, variable, law)):
        return written.times(likelihood, written.factor(task, variable, about=names))
    return written.product(task, holding, about=names)


def _named(task: Task, name: str, law: Dist) -> WorkedStep:
    return WorkedStep("name", task.density(name, head=""), "~", law)


def _of_one_unknown(task: Task, variable: Variable, answer: Node) -> Iterator[WorkedStep]:
    law = task.member(variable.name)
    if law and law.family.has_a_bound:
        yield WorkedStep("support", Sym(variable.name), ">=", support_of(law.tree())[0])
    yield WorkedStep("setup", task.density(variable.name), "∝", _set_up(task, variable, law))
    if law is None or not isinstance(answer, Dist):
        yield WorkedStep("collect", None, "∝", answer)
        return
    if law.family.name == "Normal":
        yield WorkedStep("collect", None, "∝", collected(law.kernel))
    yield WorkedStep("square" if law.family.name == "Normal" else "collect", None, "∝", written.kernel(law))
    yield _named(task, variable.name, answer)


def _of_a_mixture(task: Task, variable: Variable, label: Variable, answer: Node) -> Iterator[WorkedStep]:
    _, holding = task.tied_to(variable.name)
    rows, name = [{label.name: case} for case in task.cases(label)], Sym(variable.name)
    shared = [own for own in holding if own is not label and label.name not in own.mentions]
    each = [written.product(task, [own for own in holding if own not in shared], row) for row in rows]
    setup = written.times(written.product(task, shared, about={variable.name}), joined("+", each))
    is_informed = any(variable.name in own.mentions for own in holding)
    if is_informed:
        yield WorkedStep("setup", task.density(variable.name), "∝", setup)
    elif not (isinstance(answer, Dist) and answer.family == "Mixture"):
        raise NoAnswer(
            tr("a proof is of one of the probabilities of {name}. Write derive(P({name} = ...)).", name=name.name)
        )
    if not (isinstance(answer, Dist) and answer.family == "Mixture"):
        yield from _recognised(task, variable.name, answer)
        return
    for place, row in enumerate(rows):
        case = op("=", Sym(label.name), row[label.name])
        if law := task.also_given(case).law(variable.name):
            yield WorkedStep(
                "" if place else "components", task.also_given(case).density(variable.name, head=""), "~", law
            )
    yield from Table(task, label.name).posterior_steps()
    if not is_informed:
        cases = [op("=", Sym(label.name), row[label.name]) for row in rows]
        terms = (op("*", task.chance(case), task.also_given(case).density(variable.name)) for case in cases)
        yield WorkedStep("total-probability", task.density(variable.name), "=", joined("+", list(terms)))
    parts = (
        op("*", weight, Dist(law.family, law.args, name))
        for weight, law in map(children, answer.args)
        if isinstance(law, Dist)
    )
    yield WorkedStep("mixture", task.density(variable.name), "=", joined("+", list(parts)))


def _recognised(task: Task, name: str, answer: Node) -> Iterator[WorkedStep]:
    law = task.member(name)
    yield WorkedStep("integrate", None, "∝", written.kernel(law) if law else answer)
    if isinstance(answer, Dist):
        yield from on_topic("name", task, [name], [_named(task, name, answer)])


def integrating_out(
    task: Task, hidden: Variable, integrand: Node, result: Node, about: str = ""
) -> Iterator[WorkedStep]:
    """From an integral that is written out, through that of a known kernel. The task is given all else.

    With `about`, only up to a factor that is free of that variable.
    """
    law = task.member(hidden.name)
    if law is None or law.family.size or not law.family.statistics:
        return
    area, relation = written.area_of_kernel(law), "∝" if about else "="
    if law.family.name in ("Normal", "LogNormal"):  # completing the square leaves a factor of its own
        outside = op("/", result, area) if about else written.simplest_product(result, op("/", ONE, area))
    else:
        outside = written.constant_part(integrand, hidden.name)
    if about:
        outside, area = (varying_part(tree, {about}) for tree in (outside, area))
    inside = written.over(hidden, written.kernel(law), law.tree())
    is_a_square = law.family.name in ("Normal", "LogNormal")
    yield WorkedStep(
        "known-square" if is_a_square else "known-integral", None, relation, written.times(outside, inside)
    )
    if not is_a_square:
        yield WorkedStep("area-of-kernel", None, relation, written.times(outside, area))


def working_to(task: Task, name: str, hidden: Variable, integrand: Node, answer: Node) -> Iterator[WorkedStep]:
    """From an integral over one unknown, written out, to the density of another and its name."""
    law = task.member(name)
    if law or not isinstance(answer, Dist):
        kernel = written.kernel(law) if law else answer
        yield from integrating_out(task.also_given(Sym(name)), hidden, integrand, kernel, about=name)
    yield from _recognised(task, name, answer)


def _of_a_marginal(task: Task, variable: Variable, answer: Node) -> Iterator[WorkedStep]:
    hidden, holding = task.tied_to(variable.name)
    names = [variable.name, *(own.name for own in hidden)]
    joint = written.product(task, holding, about=set(names))
    yield WorkedStep("joint", task.density(*names), "∝", joint)
    if len(hidden) > 1:
        law = task.member(variable.name)
        yield WorkedStep("marginalise", task.density(variable.name), "∝", written.kernel(law) if law else answer)
        yield from [_named(task, variable.name, answer)] if isinstance(answer, Dist) else []
        return
    yield WorkedStep("marginalise", task.density(variable.name), "=", written.over(hidden[0], task.density(*names)))
    yield WorkedStep("", None, "∝", written.over(hidden[0], joint))
    yield from working_to(task, variable.name, hidden[0], joint, answer)


def posterior_steps(task: Task, name: str) -> list[WorkedStep]:
    """Raises `NoAnswer`."""
    variable = task.model[name]
    answer, (hidden, holding) = exactly(task.answer(Query("posterior", variable.name))), task.tied_to(variable.name)
    if holding == [variable]:
        raise NoAnswer(
            tr(
                "nothing that is given bears on {name}, so its distribution is as declared. Give data.",
                name=variable.name,
            )
        )
    if any(task.cases(own) for own in hidden):
        if len(hidden) > 1:
            raise NoAnswer(tr("a proof can sum over a label only beside one other unknown. Ask without derive()."))
        return on_topic("posterior", task, [variable.name], _of_a_mixture(task, variable, hidden[0], answer))
    steps = (_of_a_marginal if hidden else _of_one_unknown)(task, variable, answer)
    return on_topic("posterior", task, [variable.name], steps)


def leading_up(task: Task, *names: str) -> list[WorkedStep]:
    """The steps to each of these posteriors, where something bears on it and it has a closed form."""
    found: list[WorkedStep] = []
    for name in dict.fromkeys(task.model[name].name for name in names):
        if task.tied_to(name)[1] != [task.model[name]] and not task.cases(task.model[name]):
            with suppress(NoAnswer):
                found += posterior_steps(task, name)
    return found


def log_kernel(task: Task, name: str, formula: Node | None = None) -> kernels.Kernel:
    """Of the posterior, or of this formula."""
    if formula is None and (law := task.member(name)):
        return law.kernel
    formula = formula or exactly(task.answer(Query("posterior", name)))
    if isinstance(formula, Dist) or contains(formula, Product):
        raise NoAnswer(tr("a zero derivative does not give this in closed form. Ask for it without derive()."))
    return kernels.split(written.logarithm(formula), (sympy.Symbol(name),))[0]


def posterior_proof(task: Task, name: str) -> Proof:
    whole = task.model[name].name
    return Proof(
        posterior_steps(task, whole), task.answer(Query("posterior", whole)), task.density(whole), laws=task.laws(whole)
    )
