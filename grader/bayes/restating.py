"""A posterior restated as a model with no data, so that the law of one unknown in it can be exchanged for another."""

from collections.abc import Sequence
from dataclasses import replace

from grader.bayes.inference import Inference, entangled
from grader.bayes.member import FamilyMember
from grader.bayes.model import Model, Variable
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer, tidy, to_tree
from grader.expr.tree import Sym
from grader.language import tr


def as_variable(name: str, law: FamilyMember) -> Variable:
    return Variable(name, law.family, tuple(to_tree(tidy(arg)) for arg in law.args))


def conditional_law(inference: Inference, name: str, others: Sequence[str]) -> FamilyMember:
    """The posterior of one unknown, in terms of those of the others that it is tied to."""
    tied = {variable.name for variable in entangled(inference.model, name)}
    given = tuple(Sym(other) for other in others if other in tied)
    if (named := inference.conditioned(Query("posterior", name, given=given))[0].law(name).named) is None:
        raise NoAnswer(tr("the posterior of {name} is of no named family.", name=name))
    return named


def unknowns_needed(inference: Inference, names: Sequence[str]) -> list[str]:
    """These unknowns, with each future observation among them replaced by its causes."""
    model, found = inference.model, set()
    for name in names:
        causes = (parent.name for parent in model.parents(model[name]) if parent.name not in model.observed)
        found.update(unknowns_needed(inference, list(causes)) if inference.is_future(name) else [name])
    return [name for name in model.names if name in found]


def restated(inference: Inference, stated: Sequence[Variable], names: Sequence[str]) -> Model:
    """A model of the named unknowns and future observations. One not stated has its posterior given the rest."""
    model, variables = inference.model, list(stated)
    for name in unknowns_needed(inference, names):
        if name not in (so_far := [variable.name for variable in variables]):
            variables.append(as_variable(name, conditional_law(inference, name, so_far)))
    wanted = {*names, *(cause.name for cause in model.unknowns_behind(*names))} - {one.name for one in variables}
    futures = (
        variable for variable in model.variables if variable.name in wanted and inference.is_future(variable.name)
    )
    with_known_causes = (replace(one, args=tuple(map(to_tree, inference.args(one)))) for one in futures)
    return Model((*variables, *with_known_causes))
