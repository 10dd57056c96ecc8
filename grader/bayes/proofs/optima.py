"""The steps to a mode or a maximum-likelihood estimate, and to a quantile."""

from collections.abc import Iterator

import sympy

from grader.bayes.factors import support_of
from grader.bayes.kernel import Kernel
from grader.bayes.proofs import written
from grader.bayes.proofs.averages import posterior_written
from grader.bayes.proofs.posteriors import leading_up, log_kernel
from grader.bayes.proofs.task import Proof, Task, exactly, on_topic
from grader.bayes.query import Query
from grader.bayes.symbolic import Expr, NoAnswer, as_fraction, tidy, to_sympy, to_tree
from grader.bayes.writing import WorkedStep, is_negative
from grader.expr.shapes import folded
from grader.expr.tree import ONE, TWO, ZERO, Density, Derivative, Integral, Node, Sym, children, joined, minus, op
from grader.language import tr


def _maximising(kernel: Kernel, name: str, density: Density) -> Iterator[WorkedStep]:
    terms = sorted(kernel.items(), key=lambda item: (not isinstance(item[0], sympy.log), item[0].count_ops()))

    def added(statistics: list[Expr]) -> Node:
        parts = []
        for (_, coefficient), statistic in zip(terms, statistics, strict=True):
            size = tidy(coefficient)
            negative = is_negative(size)
            top, bottom = sympy.fraction(statistic)
            flips = top.could_extract_minus_sign()
            part = op(
                "/", op("*", as_fraction(-size if negative else size), to_tree(-top if flips else top)), to_tree(bottom)
            )
            parts.append(op("neg", part) if negative != flips else part)
        return folded(joined("+", parts))

    log = op("log", density)
    slope = added([statistic.diff(sympy.Symbol(name)) for statistic, _ in terms])
    yield WorkedStep("log", log, "=", op("+", added([statistic for statistic, _ in terms]), Sym("const")))
    yield WorkedStep("derivative", Derivative(log, Sym(name)), "=", op("=", slope, ZERO))


def _check_stationary(task: Task, query: Query, kernel: Kernel, answer: Node) -> None:
    unknown = sympy.Symbol(query.name)
    slope = sympy.Add(*(coefficient * statistic.diff(unknown) for statistic, coefficient in kernel.items()))
    law = task.member(query.name) if query.kind == "mode" else None
    is_an_end = to_sympy(answer) in (law.support if law else map(to_sympy, support_of(task.model[query.name].law)))
    at_it = slope.xreplace({unknown: to_sympy(answer)})
    anywhere = {
        name: sympy.Rational(17 + 3 * place, 7) for place, name in enumerate(sorted(at_it.free_symbols, key=str))
    }
    if is_an_end or not abs(at_it.xreplace(anywhere).evalf(30)) < 1e-20:
        raise NoAnswer(
            tr(
                "this {query} is on a boundary, so a zero derivative does not find it. Ask for {query}() instead.",
                query=query.kind,
            )
        )


def likelihood_proof(task: Task, name: str) -> Proof:
    answer, target = exactly(task.answer(Query("likelihood", name))), Density("L", (Sym(name),))
    holding = [own for own in task.tied_to(name)[1] if own.name in task.model.observed]
    if task.tied_to(name)[0] or task.cases(task.model[name]):
        raise NoAnswer(tr("a proof about the likelihood needs one continuous unknown. Give the others after a |."))
    steps = [
        WorkedStep("likelihood", target, "=", written.product(task, holding)),
        WorkedStep("collect", None, "∝", answer),
    ]
    return Proof(on_topic("likelihood", task, [name], steps), answer, target)


def optimum_proof(task: Task, query: Query) -> Proof:
    variable = task.model[query.name]
    if variable.family.size or variable.family.discrete or query.formula:
        raise NoAnswer(
            tr(
                "derive({query}()) is for one continuous parameter, not a vector or a count. "
                "Ask for {query}() instead.",
                query=query.kind,
            )
        )
    answer = exactly(task.answer(query))
    if query.kind == "mle":
        start = likelihood_proof(task, query.name)
        steps, kernel, density = (
            start.steps,
            log_kernel(task, query.name, start.result),
            Density("L", (Sym(query.name),)),
        )
    else:
        steps, kernel, density = (leading_up(task, query.name), log_kernel(task, query.name), task.density(query.name))
    _check_stationary(task, query, kernel, answer)
    log, level = _maximising(kernel, query.name, density)
    steps += [log, *on_topic("peak", task, [query.name], [level, WorkedStep("solve", Sym(query.name), "=", answer)])]
    return Proof(steps, answer, laws=task.laws(query.name) if query.kind == "mode" else {})


def shares_of(query: Query) -> list[Node]:
    """Of the posterior that lies below each value that is asked for."""
    share = query.argument or op("/", ONE, TWO)
    tail = op("/", minus(ONE, share), TWO)
    return list(map(written.tidied, [tail, minus(ONE, tail)] if query.kind == "interval" else [share]))


def quantile_proof(task: Task, query: Query) -> Proof:
    """Of a median, a quantile, or the ends of an interval with equal tails."""
    variable, answer = task.model[query.name], exactly(task.answer(query))
    if query.formula or variable.family.discrete or variable.family.size:
        raise NoAnswer(
            tr("derive({query}()) is for one continuous variable. Ask for {query}() instead.", query=query.kind)
        )
    density, law = posterior_written(task, variable)
    ends, steps = children(answer) if query.kind == "interval" else (answer,), leading_up(task, query.name)
    free = (
        letter
        for letter in ("q", "r", "u", "w", "c", "d")
        if letter not in task.model.free_symbols | task.model.variable_names
    )
    for share, end, letter in zip(shares_of(query), ends, map(Sym, free), strict=False):
        area = Integral(density, Sym(query.name), folded(support_of(law)[0]), letter)
        steps += [WorkedStep("share-below", area, "=", share), WorkedStep("solve", letter, "=", end)]
    return Proof(steps, answer, laws=task.laws(query.name))
