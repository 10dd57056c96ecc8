"""The passages of a proof that differentiate, solve or rearrange."""

from dataclasses import replace

import sympy

from grader.bayes.proofs import written
from grader.bayes.symbolic import tidy, to_sympy, to_tree
from grader.bayes.working.lesson import Steps
from grader.bayes.working.proving.passage import Passage, forms_of, worded
from grader.bayes.working.rules import signed_sum
from grader.bayes.writing import WorkedStep, chain, plain
from grader.bayes.written_moments import stated_summary
from grader.expr.indices import with_index
from grader.expr.integrands import degree
from grader.expr.printer import to_text
from grader.expr.shapes import folded
from grader.expr.tree import (
    ZERO,
    Derivative,
    Dist,
    Expectation,
    Index,
    Node,
    Num,
    Op,
    Sym,
    children,
    contains,
    is_op,
    joined,
    op,
    rewrite,
    substitute,
    symbols,
)


def bending(passage: Passage) -> Steps:
    """One observation's density, before its logarithm is differentiated."""
    task, log = passage.task, passage.lines[0].left
    assert log is not None
    (head,) = children(log)
    law = written.law_in(task.model[passage.name], task.fixed)
    stage = "proof-own-density" if task.model[passage.name].family.is_free_form else "proof-one-density"
    yield WorkedStep(stage, head, "=", written.plain_density(law, children(head)[:1]), {"law": law})
    for line in passage.lines:
        is_second = isinstance(line.left, Derivative) and line.left.order == 2
        yield worded(replace(line, stage="differentiate-again") if is_second else line)


def _with_its_moments(passage: Passage, body: Node) -> Node | None:
    """The mean of a formula that is linear in an observation, or in its squared distance from its mean."""
    for name in passage.topic.names:
        variable = passage.task.model[name]
        if variable.family.is_free_form or not (members := symbols(body) & {name, f"{name}_i"}):
            continue
        (member,), law = members, written.law_in(variable, passage.task.fixed)
        mean, variance = (stated_summary(kind, law) for kind in ("E", "Var"))
        if mean and degree(body, member) == 1:
            return substitute(body, {member: written.tidied(mean)})
        if mean and variance and degree(body, member) == 2:
            square = (sympy.Symbol(member) - to_sympy(mean)) ** 2
            found = to_sympy(body).xreplace(
                {square: sympy.Symbol("#square"), (-square.base) ** 2: sympy.Symbol("#square")}
            )
            filled = substitute(to_tree(found), {"#square": written.tidied(variance)})
            return None if member in symbols(filled) else filled
    return None


def _as_a_name(node: Node) -> Node | None:
    return Sym(to_text(node)) if isinstance(node, Index) else None


def _term_by_term(negated: Node) -> Node | None:
    """Minus a sum, with each term's sign changed and its factors cancelled."""
    total = children(negated)[0] if is_op(negated, "neg") else None
    if total is None or not is_op(total, "+") or contains(total, Index):
        return None
    return joined("+", [plain(sympy.factor(-to_sympy(term))) for term in children(total)])


def information(passage: Passage) -> Steps:
    """With the data's moments put in, between the mean of the second derivative and its value."""
    (line,) = passage.lines
    stated, answer = forms_of(line.right)

    def averaged(node: Node) -> Node | None:
        if not isinstance(node, Expectation):
            return None
        mean = _with_its_moments(passage, rewrite(node.body, _as_a_name))
        return mean and (with_index(mean, "i") if contains(node.body, Index) else mean)

    filled = rewrite(stated, averaged)
    if filled == stated:
        yield worded(line)
    else:
        yield worded(replace(line, right=stated))
        yield WorkedStep("proof-put-in-moments", None, "=", chain(filled, _term_by_term(filled), answer))


def _solving(slope: Node, name: str) -> Steps:
    """`slope = 0`, where clearing its fractions leaves an equation that is linear."""
    unknown = sympy.Symbol(name)
    bottom = sympy.factor(sympy.denom(sympy.together(to_sympy(slope)))).as_independent(unknown, as_Add=False)[1]
    bottom = bottom.xreplace({unknown - 1: 1 - unknown})
    terms = []
    for term in children(slope) if is_op(slope, "+") else (slope,):
        is_negated = is_op(term, "neg")
        size, rest = (to_sympy(children(term)[0] if is_negated else term) * bottom).as_independent(
            unknown, as_Add=False
        )
        product = written.times(plain(size), to_tree(rest))
        terms.append(op("neg", product) if is_negated else product)
    cleared = joined("+", terms)
    if bottom != 1:
        yield WorkedStep("proof-clear-fractions", cleared, "=", ZERO, {"bottom": to_tree(bottom)})
    value = sympy.expand(to_sympy(cleared))
    if not (factor := -value.diff(unknown)).has(unknown):
        left = signed_sum([(tidy(factor), Sym(name))])
        yield WorkedStep("proof-gather", left, "=", plain(value.xreplace({unknown: 0})), {"name": Sym(name)})


def peak(passage: Passage) -> Steps:
    """From a zero derivative to the solution, and why that is a maximum."""
    level, solution = passage.lines
    slope, unknown = forms_of(level.right)[0], sympy.Symbol(passage.name)
    yield worded(level)
    yield from _solving(slope, passage.name)
    yield worded(solution)
    if isinstance(level.left, Derivative):
        bend = joined(
            "+", [to_tree(term.diff(unknown)) for term in sympy.Add.make_args(to_sympy(slope)) if term.has(unknown)]
        )
        yield WorkedStep("proof-maximum", replace(level.left, order=2), "=", bend)


def _with_sums_done(node: Node) -> Node | None:
    """As a question prints it: 2/20 stays a fraction, but 2 + 18 is 20."""
    if not isinstance(node, Op) or node.name != "+":
        return None
    numbers = [term for term in node.args if isinstance(children(term)[0] if is_op(term, "neg") else term, Num)]
    rest = [rewrite(term, _with_sums_done) for term in node.args if term not in numbers]
    total = [folded(joined("+", numbers))] if numbers else []
    return joined("+", [*total, *rest] if node.args[0] in numbers else [*rest, *total])


def as_asked(form: Node, last: WorkedStep) -> list[WorkedStep]:
    """A distribution's parameters in the form that the question gives them, if the proof ended on another."""
    if not (isinstance(form, Dist) and isinstance(last.right, Dist) and last.relation == "~"):
        return []
    law = Dist(form.family, tuple(map(folded, form.args)))
    return [] if to_text(law) == to_text(last.right) else [WorkedStep("proof-as-asked", last.left, "~", law)]


def rearranging(passage: Passage) -> Steps:
    """To the form that was asked for. A sum is reached term by term."""
    (line,) = passage.lines
    assert line.right is not None
    form = rewrite(line.right, _with_sums_done)
    if not is_op(form, "+"):
        yield WorkedStep("proof-rearrange", None, "=", form)
        return
    terms = joined("+", [plain(tidy(to_sympy(term))) for term in children(form)])
    yield WorkedStep("proof-split", None, "=", terms)
    if terms != form:
        yield WorkedStep("proof-rewrite-terms", None, "=", form)
