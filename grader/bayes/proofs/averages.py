"""Averages over a posterior, as integrals that are written out."""

from grader.bayes.factors import support_of
from grader.bayes.model import Variable
from grader.bayes.proofs import written
from grader.bayes.proofs.task import Task, exactly
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer
from grader.expr.tree import Dist, Node, Reduction, Sym, is_op
from grader.language import to_translate, tr

_MAX_NESTED = 2
BEYOND = to_translate(
    "the marker cannot check a proof of this, which needs too many integrals. Ask for it without derive()."
)


def is_on_the_line(variable: Variable) -> bool:
    return not variable.labels and is_op(support_of(variable.law)[0], "neg")


def nested(variables: list[Variable], body: Node) -> Node:
    """A mean, which is on the whole line, is integrated out first."""
    if len(variables) > _MAX_NESTED:
        raise NoAnswer(tr(BEYOND))
    means = [own for own in variables if is_on_the_line(own)]
    for variable in (*means[::-1], *(own for own in variables[::-1] if own not in means)):
        body = written.over(variable, body)
    return body


def posterior_written(task: Task, variable: Variable) -> tuple[Node, Dist]:
    """Normalised, with a law that has its support."""
    hidden = task.tied_to(variable.name)[0]
    if (law := task.law(variable.name)) and not variable.labels:
        return written.plain_density(law, list(map(Sym, variable.components))), law
    if hidden or variable.labels:
        raise NoAnswer(tr(BEYOND))
    return exactly(task.answer(Query("density", variable.name, letter=variable.name))), variable.law


def written_mean(task: Task, variable: Variable, function: Node) -> Reduction:
    """The mean of a function of one unknown, as an integral or sum that is written out."""
    density, law = posterior_written(task, variable)
    return written.over(variable, written.times(function, density), law)


def unknown_parents(task: Task, variable: Variable) -> list[Variable]:
    return [own for own in task.model.parents(variable) if own.name not in task.model.observed | task.held]


def is_predicted(task: Task, variable: Variable) -> bool:
    """Whether it has unknown parents, and nothing that is known depends on it."""
    known = task.model.observed | task.held
    return bool(unknown_parents(task, variable)) and variable not in task.model.unknowns_behind(*known)
