"""The goal for `derive(...)`, from the engine's own proof and the other routes that it shows to be open."""

import re
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from grader.bayes.factors import density_of, support_of, values_of_labels
from grader.bayes.families import FAMILIES
from grader.bayes.inference import Inference
from grader.bayes.model import Model
from grader.bayes.proofs.averages import is_predicted, unknown_parents
from grader.bayes.proofs.changes import inverses_of, letter_for
from grader.bayes.proofs.forms import with_data
from grader.bayes.proofs.information import sample_size
from grader.bayes.proofs.integrals import chance_proof
from grader.bayes.proofs.moments import iterated, moment_proof
from grader.bayes.proofs.optima import shares_of
from grader.bayes.proofs.planning import BAYES_FACTOR, is_about_information, proof_of, task_for, with_numbers
from grader.bayes.proofs.task import Proof, Task
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer
from grader.derivations.goal import Goal, Milestone, Setting
from grader.derivations.goals import posteriors, quantities
from grader.derivations.goals.givens import Givens
from grader.derivations.goals.model_setting import model_setting
from grader.derivations.goals.posteriors import Stages
from grader.derivations.resolve.resolver import Resolver
from grader.errors import GraderError, suggestion
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.sampling import Between
from grader.expr.tree import ONE, ZERO, Dist, Node, Sym, children, is_op, op, substitute, symbols
from grader.language import tr
from grader.reading.lexer import scan
from grader.reading.phrases import PRIOR_MEAN, RATIOS, SAMPLE_ESTIMATE
from grader.reading.scope import Scope

WEIGHTS = {
    **{"setup": 6, "collect": 5, "square": 5, "name": 4},
    **{"log": 6, "derivative": 7, "solve": 7},
    **{"rule": 6, "working": 8, "result": 6},
    **{"value": 8, "form": 12},
    **{"jacobian": 10, "density": 10},
    **{"log-likelihood": 4, "differentiate": 6, "information": 6, "prior": 4},
}
_NAMED_IN_QUESTIONS = frozenset({"setup", "collect", "square", "derivative"})
_GIVES_THE_RESULT = re.compile(r"\{\{\s*target|(?i:\b(?:show|prove|verify) that)|보이시오|보여라|증명")
_FACTOR_NAMES = ("BF", "BF_10", "BF_01", "BF_12", "BF_21", "B_10", "B_01", "B_12", "B_21")


def stages_named_in(question: str) -> set[str]:
    """Those that it names, as in "complete the square". A question that gives the result asks for the working."""
    named = {token.role for token in scan(question, Scope(purpose="derivations"))} & {*_NAMED_IN_QUESTIONS, "log"}
    return named | {"setup", "collect"} if _GIVES_THE_RESULT.search(question) else named


def main_unknown(task: Task, query: Query) -> str:
    """The variable that a derivation's lines are mostly functions of."""
    model = task.model
    if not query.name:
        return model.parameters[-1].name
    variable = model[query.name]
    is_of_its_parents = is_predicted(task, variable) and not (
        query.is_about_a_function or query.kind in ("mode", "median", "quantile", "interval")
    )
    return unknown_parents(task, variable)[-1].name if is_of_its_parents else variable.name


def _with_a_flat_prior(model: Model, name: str) -> Model:
    """Under it the likelihood is the posterior."""
    own = model[name]
    flat = replace(own, family=FAMILIES["Flat"], args=support_of(own.law), written=None)
    return replace(model, variables=tuple(flat if variable is own else variable for variable in model.variables))


def _givens(task: Task, query: Query, proof: Proof) -> Givens:
    model, unknown, every = task.model, main_unknown(task, query), (query, *query.parts)
    own = {name for one in every for tree in one.trees if tree != one.form for name in symbols(tree)}
    own -= model.variable_names | model.free_symbols | model.labels
    events = (one for one in every if one.argument and one.kind in ("P", "odds", "bayes_factor"))
    levels = {name: model[one.name].name for one in events for name in symbols(one.argument or ONE) & own}
    is_a_value = not query.is_about_a_function and not is_op(proof.result, "[]")
    return Givens(
        _with_a_flat_prior(model, unknown) if query.kind in ("mle", "likelihood") else model,
        unknown,
        proof.laws,
        task.held,
        {name: values_of_labels(model[name]).get(value, value) for name, value in task.fixed.items()},
        dict.fromkeys(own - levels.keys(), Between(0, 1)),
        levels,
        (op("<=", ZERO, op("abs", model.in_own_names(proof.result))),) * is_a_value,
        needs_moments=any(one.kind in ("mean", "var", "sd", "cov") for one in every),
    )


def _with_a_transformation(task: Task, query: Query, proof: Proof, setting: Setting) -> Setting:
    letter, function = letter_for(task, query), query.subject
    if isinstance(proof.result, Dist):  # of a formula in several unknowns
        return replace(setting, transformed=(function, density_of(proof.result, [function])))
    density = task.model.in_own_names(proof.result)
    names, unknown = {letter: function, **setting.names}, setting.joint.unknown
    inverse = inverses_of(task, query, letter)[0]
    undone = op("=", substitute(inverse, {letter: function}), Sym(unknown))
    return replace(
        setting,
        worlds=tuple(tuple(point for point in world if evaluate(undone, point)) or world for world in setting.worlds),
        scope=replace(setting.scope.knowing([letter]), variables=setting.scope.variables | {letter}),
        names=names,
        things=(function, *setting.things),
        transformed=(function, substitute(density, {letter: function})),
    )


def _with_information(task: Task, query: Query, setting: Setting) -> Setting:
    whole = task.answer(Query("fisher", query.name))
    sizes = [sample_size(task, task.model[name]) for name in task.model.observed]
    each = [op("/", whole, size) for size in sizes if size and len(sizes) == 1 and not task.model.covariates]
    # The posterior is not needed, and need not be proper.
    joint = replace(
        setting.joint,
        closed_forms={
            (frozenset({setting.joint.unknown}), setting.joint.known): setting.joint.product(
                setting.joint.observed | {setting.joint.unknown}
            )
        },
    )
    return replace(setting, joint=joint, information=(whole, *each))


def _with_estimates(task: Task, query: Query, setting: Setting) -> Setting:
    """What the words of a weighted average mean."""
    customary = dict(setting.customary)
    for name, source, kind in ((PRIOR_MEAN, task.before_the_data(), "mean"), (SAMPLE_ESTIMATE, task, "mle")):
        with suppress(NoAnswer):
            customary[name] = (source.answer(Query(kind, query.name)),)
    return replace(setting, customary=customary)


def _with_ratios(task: Task, query: Query, setting: Setting) -> Setting:
    """The odds of the event and its Bayes factor, for it or against it."""
    ratios: dict[str, tuple[Node, ...]] = {}
    sources = (task.before_the_data(), task, task)
    for name, source, kind in zip(RATIOS, sources, ("odds", "odds", "bayes_factor"), strict=True):
        with suppress(NoAnswer):
            value = source.answer(Query(kind, query.name, query.argument))
            names = (name, *_FACTOR_NAMES) if kind == query.kind == "bayes_factor" else (name,)
            ratios |= dict.fromkeys(names, (value, op("/", ONE, value)))
    return replace(setting, scope=setting.scope.knowing(ratios.keys() & {BAYES_FACTOR.name}), ratios=ratios)


def _amended(task: Task, query: Query, proof: Proof, setting: Setting) -> Setting:
    """With what the question defines."""
    if setting.joint.unknown != main_unknown(task, query) and query.kind != "bayes_factor":
        return setting
    if is_about_information(task.inference, query):
        return _with_information(task, query, setting)
    if query.letter:
        return _with_a_transformation(task, query, proof, setting)
    if query.kind == "mean" and query.formula is None and task.data:
        return _with_estimates(task, query, setting)
    is_of_a_hypothesis = query.kind == "P" and not query.given and task.cases(task.model[query.name])
    if query.kind == "bayes_factor" or (task.data and (is_of_a_hypothesis or query.kind == "odds")):
        return _with_ratios(task, query, setting)
    if query.kind in ("mle", "likelihood"):  # the likelihood need have no finite integral
        joint = setting.joint
        setting = replace(
            setting,
            joint=replace(
                joint, closed_forms={(frozenset({joint.unknown}), joint.known): joint.product(joint.observed)}
            ),
        )
    return (
        replace(setting, solution=task.model.in_own_names(proof.result)) if query.kind in ("mode", "mle") else setting
    )


def _of_a_law(task: Task, query: Query, proof: Proof, setting: Setting, asked: Set[str]) -> Stages:
    variable, hidden = task.model[query.name], task.tied_to(task.model[query.name].name)[0]
    if task.cases(variable) and not is_predicted(task, variable):
        events = (op("=", Sym(variable.name), case) for case in task.cases(variable))
        return quantities.table_stages(setting, [chance_proof(task, event) for event in events])
    if not hidden or query.kind == "likelihood":
        return posteriors.posterior_stages(setting, asked)
    is_by_moments = any(step.stage == "still-normal" for step in proof.steps)
    labels = [op("=", Sym(own.name), case) for own in hidden for case in task.cases(own)]
    moments = [iterated(task, Sym(variable.name), "var")] if is_by_moments else []
    weights = [chance_proof(task, event) for event in labels] if task.data else []
    return quantities.density_stages(setting, proof, moments, weights)


def _stages(task: Task, query: Query, proof: Proof, setting: Setting, asked: Set[str]) -> Stages:
    form = query.form and with_data(query.form, task.model)
    if setting.information:
        return quantities.information_stages(setting, proof.target if query.kind == "prior" else None)
    if setting.transformed and isinstance(proof.result, Dist):
        moments = [moment_proof(task, query.subject, kind) for kind in ("mean", "var")]
        return quantities.combination_stages(setting, proof.result, moments)
    if is_op(query.formula, "[]") and query.is_about_a_function:
        return quantities.joint_stages(setting)
    if setting.transformed:
        return quantities.change_stages(setting, proof)
    if setting.solution:
        return posteriors.mode_stages(setting, asked)
    if query.is_about_a_function:
        return _of_a_law(task, query, proof, setting, asked)
    if proof.target is None:
        ends = children(proof.result) if is_op(proof.result, "[]") else (proof.result,)
        return quantities.quantile_stages(setting, ends, shares_of(query))
    return quantities.value_stages(setting, proof, form, is_a_summary=query.kind in ("mean", "var"))


def derived_goal(
    inference: Inference, query: Query, weights: Mapping[str, Fraction] | None = None, asked: Set[str] = frozenset()
) -> Goal:
    """`asked` holds the stages that the question names, which no other route can then replace."""
    query, weights = with_numbers(inference, query), weights or {}
    task = task_for(inference, query)
    proof = proof_of(task, query)
    try:
        setting = model_setting(_givens(task, query, proof), partial(_amended, task, query, proof))
        Resolver(setting).table.landmark("posterior").row(0)
        stages = _stages(task, query, proof, setting, asked)
    except NoValue:
        raise NoAnswer(tr("the marker cannot work this out at its test points. Ask for it without derive().")) from None
    is_of_a_posterior = bool(stages.keys() & {"setup", "log"})
    known = {*stages, *["square"] * ("setup" in stages)}
    for name in weights.keys() - known:
        raise GraderError(
            tr("this proof has no milestone '{name}'. {suggestion}", name=name, suggestion=suggestion(name, stages))
        )
    milestones = (
        Milestone(
            name, weights.get(name, Fraction(WEIGHTS[name])), routes, needs, sets_up=not place and name != "value"
        )
        for place, (name, (routes, needs)) in enumerate(stages.items())
    )
    return Goal(setting, tuple(milestones), is_of_a_posterior)
