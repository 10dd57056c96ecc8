"""The steps to Fisher's information, and from it to a Jeffreys prior."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from grader.bayes.kernel import collected
from grader.bayes.member import FamilyMember
from grader.bayes.model import Summary, Variable
from grader.bayes.proofs import written
from grader.bayes.proofs.task import Proof, Task, exactly, on_topic
from grader.bayes.query import Query
from grader.bayes.symbolic import Expr, NoAnswer, to_sympy, to_tree
from grader.bayes.unnamed import Unnamed
from grader.bayes.usual_forms import result_tree
from grader.bayes.writing import WorkedStep
from grader.bayes.written_moments import stated_summary
from grader.expr.indices import bind
from grader.expr.integrands import degree
from grader.expr.tree import Density, Derivative, Dist, Expectation, Node, Num, Sum, Sym, joined, op, symbols
from grader.language import tr


def sample_size(task: Task, variable: Variable) -> Node | None:
    seen = next(seen for seen in task.model.data if seen.name == variable.name)
    if variable.name not in task.model.samples:
        return None
    return seen.size if isinstance(seen, Summary) else Num(len(seen.formulas))


def _bending(task: Task, variable: Variable, name: str) -> tuple[list[WorkedStep], Node]:
    """The steps to one observation's second derivative, and the mean of its total over the data."""
    size, unknown = sample_size(task, variable), sympy.Symbol(name)
    one, parents = Sym(f"{variable.name}_i" if size else variable.name), task.model.parents(variable)
    if variable.labels or variable.family.size:
        raise NoAnswer(tr("a proof of Fisher's information needs data that are numbers. Ask for it without derive()."))
    whole = written.logarithm(written.plain_density(written.law_in(variable, task.fixed), [one]))
    level = sympy.Add(*(term for term in sympy.Add.make_args(whole) if term.has(unknown)))
    slope = level.diff(unknown)
    log, bend = (op("log", Density("p", (one,), tuple(Sym(own.name) for own in parents))), to_tree(slope.diff(unknown)))
    steps = [
        WorkedStep(
            "log-likelihood", log, "=", op("+", to_tree(level), Sym("const")) if level != whole else to_tree(level)
        ),
        WorkedStep("differentiate", Derivative(log, Sym(name)), "=", to_tree(slope)),
        WorkedStep("", Derivative(log, Sym(name), 2), "=", bend),
    ]
    mean = Expectation("E", bend)
    if variable.family.is_free_form:
        steps += _means_of_statistics(task, variable, slope.diff(unknown), sympy.Symbol(one.name))
    elif one.name in symbols(bend):
        steps.append(WorkedStep("mean-of-data", Expectation("E", one), "=", _moment_of(task, variable, "E")))
        if degree(bend, one.name) == 2:
            steps.append(WorkedStep("", Expectation("Var", one), "=", _moment_of(task, variable, "Var")))
    if task.model.covariates_of(variable):
        return steps, bind(Sum, mean, "i")
    return steps, op("*", size, mean) if size else mean


def _means_of_statistics(task: Task, variable: Variable, bend: Expr, one: Expr) -> Iterator[WorkedStep]:
    """An author's own density states no mean, so that of each function of the data in the derivative is worked out."""
    own = FamilyMember(variable.family, tuple(map(to_sympy, written.law_in(variable, task.fixed).args)), (one,))
    for statistic in collected(bend, (one,))[0]:
        if (mean := Unnamed(own.kernel, one, own.support).exact_mean(statistic)) is None:
            raise NoAnswer(
                tr("a proof needs a formula for the mean of {name}. Ask for this without derive().", name=statistic)
            )
        yield WorkedStep("mean-of-data", Expectation("E", to_tree(statistic)), "=", result_tree(mean))


def _moment_of(task: Task, variable: Variable, kind: str) -> Node:
    formula = stated_summary(kind, written.law_in(variable, task.fixed))
    if formula is None:
        raise NoAnswer(
            tr("a proof needs a formula for the mean of {name}. Ask for this without derive().", name=variable.name)
        )
    return written.tidied(formula)


def information_proof(task: Task, name: str) -> Proof:
    answer, target = exactly(task.answer(Query("fisher", name))), Density("I", (Sym(name),))
    informing = [own for own in task.model.variables if own.name in task.model.observed and name in own.mentions]
    parts = [_bending(task, variable, name) for variable in informing]
    each = zip(informing, parts, strict=True)
    steps = [step for variable, (own, _) in each for step in on_topic("bending", task, [variable.name], own)]
    mean = op("neg", joined("+", [total for _, total in parts]))
    result = WorkedStep("information", target, "=", op("=", mean, answer))
    return Proof(steps + on_topic("information", task, (own.name for own in informing), [result]), answer, target)


def _rooted(task: Task, name: str, answer: Node) -> Iterator[WorkedStep]:
    law = task.before_the_data().member(name)
    root = op("sqrt", Density("I", (Sym(name),)))
    yield WorkedStep("jeffreys", Density("p", (Sym(name),)), "∝", op("∝", root, written.kernel(law) if law else answer))
    if isinstance(answer, Dist):
        yield from on_topic("name", task, [name], [WorkedStep("name", Sym(name), "~", answer)])


def jeffreys_proof(task: Task, name: str) -> Proof:
    information, answer = information_proof(task, name), task.answer(Query("prior", name))
    steps = [*information.steps, *_rooted(task, name, answer)]
    return replace(information, steps=steps, result=answer, target=Density("p", (Sym(name),)))
