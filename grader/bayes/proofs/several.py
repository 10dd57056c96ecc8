"""The steps to a Normal law of several unknowns, or of a linear formula in them."""

from collections.abc import Sequence

import sympy

from grader.bayes.proofs import written
from grader.bayes.proofs.moments import moment_proof
from grader.bayes.proofs.task import Proof, Task, exactly, merged, on_topic
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer, tidy, to_sympy
from grader.bayes.writing import WorkedStep, collected
from grader.expr.tree import Density, Dist, Node, children, symbols
from grader.language import tr


def combination_proof(task: Task, query: Query) -> Proof:
    answer = exactly(task.answer(query))
    if not isinstance(answer, Dist) or answer.family != "Normal":
        raise NoAnswer(
            tr(
                "a proof of the law of a formula in several unknowns needs it to be Normal. "
                "Derive a marginal and a conditional, or a mean and a variance."
            )
        )
    mean, variance = (moment_proof(task, query.subject, kind) for kind in ("mean", "var"))
    target = Density("p", (query.subject,), task.conditions)
    steps = [*merged(mean.steps, variance.steps), WorkedStep("combination", target, "~", answer)]
    return Proof(steps, answer, target, variance.ways, variance.laws)


def _quadratic(law: Dist, at: Sequence[Node]) -> Node:
    """A joint Normal's kernel, multiplied out."""
    means, unknowns = (sympy.Matrix(list(map(to_sympy, own))) for own in (children(law.args[0]), at))
    precision = sympy.Matrix([list(map(to_sympy, children(row))) for row in children(law.args[1])]).inv()
    kernel = dict(zip(unknowns, precision * means, strict=True))
    for row, first in enumerate(unknowns):
        kernel[first**2] = -precision[row, row] / 2
        kernel |= {first * second: -precision[row, column] for column, second in enumerate(unknowns[:row])}
    return collected({statistic: size for statistic, own in kernel.items() if (size := tidy(own)) != 0})


def joint_proof(task: Task, query: Query) -> Proof:
    answer, at = exactly(task.answer(query)), children(query.subject)
    names = symbols(query.subject)
    hidden, holding = task.tied_to(*sorted(names))
    if hidden or not isinstance(answer, Dist) or answer.family != "MultivariateNormal":
        raise NoAnswer(
            tr(
                "a proof of a joint posterior needs it to be Normal, and of all the unknowns. "
                "Derive a marginal and a conditional, or a mean and a variance."
            )
        )
    target = Density("p", at, task.conditions)
    steps = [
        WorkedStep("joint", target, "∝", written.product(task, holding, about=names)),
        WorkedStep("collect", None, "∝", _quadratic(answer, at)),
        WorkedStep("joint-normal", target, "~", answer),
    ]
    return Proof(on_topic("posterior", task, sorted(names), steps), answer, target)
