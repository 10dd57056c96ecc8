"""The law, the mean or the probability of any formula in a model's unknowns and future observations."""

import sympy

from grader.bayes.events import Condition, both, event_from, links_of, ways_to_fail
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.law import Law, complement
from grader.bayes.member import FamilyMember
from grader.bayes.model import Model
from grader.bayes.shares import broken_up
from grader.bayes.symbolic import Expr, NoAnswer, Pick, to_tree
from grader.bayes.transformed import transformed
from grader.expr.tree import Node, substitute, symbols
from grader.language import tr


def unknowns_in(inference: Inference, names: set[str]) -> list[str]:
    """Those of the names that are unknown, in the model's order."""
    unobserved = (variable for variable in inference.model.variables if variable.name not in inference.model.observed)
    found = []
    for variable in unobserved:
        if variable.family.size and variable.name in names:
            raise NoAnswer(tr("a formula takes one component of {name}, such as {name}[1].", name=variable.name))
        found += [name for name in variable.components if name in names]
    return found


def _names(inference: Inference, formula: Expr) -> list[str]:
    outside_picks = formula.xreplace({pick: sympy.Add(*pick.args[2::2]) for pick in formula.atoms(Pick)})
    for name in set(map(str, outside_picks.free_symbols)) & set(inference.model.names) if not formula.is_Symbol else ():
        if any(inference.expr(label).free_symbols for label in inference.model[name].labels):
            raise NoAnswer(
                tr(
                    "the values of {name} are labels, not numbers. Pick a number by it: {{a: 1, b: 2}}[{name}].",
                    name=name,
                )
            )
    return unknowns_in(inference, set(map(str, formula.free_symbols)))


def _one_law(inference: Inference, names: list[str]) -> Law | None:
    """A law over all of these, if the engine holds one already."""
    if len(names) == 1:
        return inference.law(names[0])
    table = inference.assumed or inference.source(names[-1])
    if isinstance(table, HypothesisTable) and set(map(sympy.Symbol, names)) <= table.hypotheses[0].row.keys():
        return table
    return None


def _vectors_of(inference: Inference, names: list[str]) -> list[FamilyMember]:
    """The posteriors of the vectors whose components these are, if any of them is one."""
    variables = list(dict.fromkeys(inference.model[name] for name in names))
    if not any(variable.family.size for variable in variables):
        return []
    if not all(variable.family.size and not inference.is_future(variable.name) for variable in variables):
        raise NoAnswer(
            tr("this is about several components of a future vector, or a vector and another unknown. Ask about one.")
        )
    return [law for variable in variables if isinstance(law := inference.posterior(variable.name), FamilyMember)]


def _with_counts_averaged(inference: Inference, formula: Expr) -> Expr:
    """A future count's own mean and variance need no sum."""
    for name in reversed(_names(inference, formula)):
        variable = inference.model[name]
        if (
            inference.is_future(name)
            and variable.family.discrete
            and variable.family.mean
            and name not in inference.model.causes
        ):
            mean = FamilyMember(variable.family, inference.args(variable), (sympy.Symbol(name),)).exact_mean(formula)
            formula = formula if mean is None else mean
    return formula


def mean_of(inference: Inference, formula: Expr) -> Expr:
    if formula.is_Symbol and (names := _names(inference, formula)):
        return inference.law(names[0]).mean()
    for name in filter(inference.is_future, _names(inference, formula)):
        inference.law(name)  # raises if its arguments make no sense
    formula = _with_counts_averaged(inference, formula)
    if not (names := _names(inference, formula)):
        return formula
    if not any(map(inference.is_future, names)) and (law := _one_law(inference, names)):
        return law.mean(formula)
    if vectors := _vectors_of(inference, names):
        if len(vectors) == 1 and (exact := vectors[0].exact_mean(formula)) is not None:
            return exact
        pieces, shares = broken_up(vectors, formula.free_symbols)
        return mean_of(pieces, sympy.factor(formula.xreplace(shares)))
    joint = inference.together(names)
    return joint.mean(formula) if isinstance(joint, HypothesisTable) else joint.expect(formula)


def covariance_of(inference: Inference, first: Expr, second: Expr) -> Expr:
    names = _names(inference, first)
    if first == second and len(names) == 1 and (first.is_Symbol or not inference.is_future(names[0])):
        return inference.law(names[0]).variance(None if first.is_Symbol else first)
    centred = [formula - mean_of(inference, formula) for formula in dict.fromkeys((first, second))]
    return mean_of(inference, centred[0] * centred[-1])


def law_of(inference: Inference, formula: Expr, unknown: Expr) -> Law:
    """`unknown` is the name that a formula is to go by, unless it is a plain variable."""
    if not (names := _names(inference, formula)):
        raise NoAnswer(tr("nothing in this is unknown, so it has no distribution. Ask about a parameter."))
    if formula.is_Symbol:
        return inference.law(names[0])
    law = _one_law(inference, names)
    if law and (isinstance(law, HypothesisTable) or not law.discrete):
        return transformed(law, formula, unknown)
    if vectors := _vectors_of(inference, names):
        pieces, shares = broken_up(vectors, formula.free_symbols)
        return law_of(pieces, sympy.factor(formula.xreplace(shares)), unknown)
    joint = inference.together(names)
    return joint.mapped(formula, unknown) if isinstance(joint, HypothesisTable) else joint.law_of(formula, unknown)


def _check_labels(model: Model, event: Node) -> None:
    """A misspelt label must not pass for a value that the variable never takes."""
    for mentioned in (symbols(link) for link in links_of(event)):
        labels = {
            name for one in mentioned & set(model.names) for label in model[one].labels for name in symbols(label)
        }
        if labels & model.labels and (strangers := mentioned - model.variable_names - labels):
            raise NoAnswer(
                tr(
                    "'{label}' is not one of the labels: {labels}.",
                    label=min(strangers),
                    labels=", ".join(sorted(labels)),
                )
            )


def chance_of(inference: Inference, event: Node) -> Expr:
    event = substitute(event, {str(name): to_tree(value) for name, value in inference.row.items()})
    conditions = event_from(event)
    if not (names := unknowns_in(inference, symbols(event))):
        return sympy.Integer(all(condition.is_met for condition in conditions))
    is_a_weight = inference.model[names[-1]].labels and isinstance(inference.source(names[-1]), JointPosterior)
    if not (is_a_weight and inference.assumed is None) and (law := _one_law(inference, names)):
        return law.probability(event)
    if vectors := _vectors_of(inference, names):
        pieces, shares = broken_up(vectors, set(map(sympy.Symbol, names)))
        joint = pieces.together(pieces.model.names)
        return joint.chance(tuple(Condition(sympy.cancel(one.at(shares).margin), one.relation) for one in conditions))
    _check_labels(inference.model, event)
    return inference.together(names).chance(conditions)


def conditional_chance(inference: Inference, event: Node, given: tuple[Node, ...]) -> Expr:
    if not given:
        return chance_of(inference, event)
    if (whole := chance_of(inference, both(*given))) == 0:
        raise NoAnswer(tr("the event after the | has probability 0. Give another."))
    return chance_of(inference, both(event, *given)) / whole


def odds_of(inference: Inference, event: Node, given: tuple[Node, ...]) -> Expr:
    chance = conditional_chance(inference, event, given)
    rest = complement(chance) if chance.is_Number else None
    if rest is None:  # worked out by itself, to keep its digits or to let the evidence cancel
        rest = sympy.Add(*(conditional_chance(inference, way, given) for way in ways_to_fail(event)))
    if rest == 0:
        raise NoAnswer(tr("this event is certain, so its odds are infinite. Ask for its probability."))
    return chance / rest
