"""From the text of a model and its data to a `Model`."""

from dataclasses import replace
from functools import lru_cache

from grader.bayes.declarations import read_variables
from grader.bayes.model import Covariate, Model
from grader.bayes.names import check_covariates, check_indices, check_names
from grader.bayes.notation import read_authored, statements_in
from grader.bayes.observations import check_covariate_values, covariate_in, observation_in
from grader.errors import GraderError, at
from grader.expr.tree import Node, Sym, children
from grader.language import tr


def _data_statements(data: str) -> list[tuple[str, Node]]:
    """Each with its place, for a message."""
    found = []
    for statement in statements_in(data):
        with at(place := tr("data, in '{statement}'", statement=statement[:80])):
            check_indices(statement)
            found.append((place, read_authored(statement)))
    return found


def _covariates(model: Model) -> tuple[Covariate, ...]:
    mentioned = {name for variable in model.variables if variable.indexed for name in variable.mentions}
    stems = {name.removesuffix("_i") for name in mentioned if name.endswith("_i")}
    return tuple(map(Covariate, sorted(stems - model.variable_names)))


def _with_data(model: Model, statements: list[tuple[str, Node]]) -> Model:
    """Covariates come first, since a sample that is left as symbols takes its size from them."""
    covariates: dict[str, Covariate] = {}
    rest = []
    for place, statement in statements:
        with at(place):
            if (covariate := covariate_in(statement, model)) is None:
                rest.append((place, statement))
            elif covariates.setdefault(covariate.name, covariate) is not covariate:
                raise GraderError(tr("'{covariate}' is in the data twice. Give it once.", covariate=covariate.name))
    model = replace(model, covariates=tuple(covariates.get(one.name, one) for one in model.covariates))
    observations = []
    for place, statement in rest:
        with at(place):
            observations.append(observation_in(statement, model))
    return replace(model, data=tuple(observations))


@lru_cache(maxsize=256)
def read_model(text: str, data: str = "") -> Model:
    statements = _data_statements(data)
    subjects = (next(iter(children(statement)), statement) for _, statement in statements)
    model = Model(read_variables(text, {subject.name for subject in subjects if isinstance(subject, Sym)}))
    model = replace(model, covariates=_covariates(model))
    with at(tr("model")):
        check_covariates(model)  # before the data, which may give values for one
    model = _with_data(model, [(place, model.in_own_names(statement)) for place, statement in statements])
    with at(tr("data")):
        check_covariate_values(model)
    with at(tr("model")):
        check_names(model)
        if any(variable.family.is_free_form for variable in model.variables):
            from grader.bayes.own_densities import completed  # SymPy is slow to load, and few models need it here

            return completed(model)
    return model
