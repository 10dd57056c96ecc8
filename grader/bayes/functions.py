"""The answers that are whole functions: a posterior, a prior, a likelihood or a density."""

from collections.abc import Sequence
from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.formulas import covariance_of, law_of, mean_of
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference, entangled
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law
from grader.bayes.likelihood import log_likelihood
from grader.bayes.member import FamilyMember
from grader.bayes.model import Observation
from grader.bayes.query import Query
from grader.bayes.ranges import LINE, Range
from grader.bayes.symbolic import Expr, NoAnswer, NoFamily, Pick, support_at, to_tree
from grader.bayes.transformed import Transformed
from grader.bayes.unnamed import Unnamed, formula_of
from grader.bayes.update import Update
from grader.bayes.usual_forms import result_tree
from grader.expr.printer import to_text
from grader.expr.tree import Dist, Node, children, decimals, is_op, op
from grader.language import tr

_MAX_CONSTANT_LENGTH = 40


def law_asked(inference: Inference, query: Query) -> Law:
    """Of the query's variable or formula. The inference has been conditioned."""
    if query.kind == "prior":
        inference = inference.before_the_data
    if query.formula is None:
        return inference.law(query.name)
    return law_of(inference, inference.expr(query.formula), sympy.Symbol(query.letter or "#formula"))


def _own_range(inference: Inference, name: str) -> Range:
    variable = inference.model[name]
    if variable.labels:
        return LINE
    return support_at(variable.family, inference.args(variable))


def improper_prior(inference: Inference, query: Query) -> Law | None:
    """It is asked for its formula alone, which needs no area."""
    variable = inference.model[query.name]
    if (
        not variable.is_improper
        or entangled(inference.model, variable.name) != (variable,)
        or inference.model.unknowns_behind(variable.name)
    ):
        return None
    source = inference.source(variable.name)
    if not isinstance(source, Update) or source.likelihood or variable.family.size:
        return None
    law = Unnamed(source.prior_kernel, source.prior.unknown, source.support)
    return Transformed(law, inference.expr(query.formula), sympy.Symbol(query.letter)) if query.formula else law


def _improper_joint_prior(inference: Inference, subjects: tuple[Node, ...]) -> Node | None:
    """The product of their own densities, where they depend on no other unknown and one has no finite area."""
    model, unknowns = inference.model, tuple(map(inference.expr, subjects))
    variables = [model[str(unknown)] for unknown in unknowns]
    is_closed = set(model.unknowns_behind(*(variable.name for variable in variables))) <= set(variables)
    if (
        not is_closed
        or not any(one.is_improper for one in variables)
        or any(not one.family.density for one in variables)
    ):
        return None
    if any(variable.family.size for variable in variables) or model.held or model.limits:
        return None
    logs = (kernels.log_density(v.family, inference.args(v), (u,)) for v, u in zip(variables, unknowns, strict=True))
    ranges = {unknown: _own_range(inference, str(unknown)) for unknown in unknowns}
    return to_tree(formula_of(kernels.split(sympy.Add(*logs), unknowns)[0], ranges))


def _joint_posterior(inference: Inference, subjects: tuple[Node, ...]) -> Node:
    unknowns = list(map(inference.expr, subjects))
    source = inference.together(map(str, unknowns))
    if isinstance(source, HypothesisTable) or len(source.branches) > 1 or source.branches[0].row:
        raise NoAnswer(
            tr("a joint posterior is for continuous unknowns alone. Ask for each by itself, or for a probability.")
        )
    joint = source.branches[0].joint.marginal(set(unknowns))
    if not all(map(joint.integrand.is_normal_in, joint.unknowns)) or not all(map(_is_quadratic, joint.kernel)):
        return to_tree(joint.formula(set(unknowns)))
    means = sympy.Tuple(*(mean_of(inference, unknown) for unknown in unknowns))
    rows = (sympy.Tuple(*(covariance_of(inference, row, column) for column in unknowns)) for row in unknowns)
    return Dist("MultivariateNormal", (result_tree(means), op("[]", *map(result_tree, rows))))


def _is_quadratic(statistic: Expr) -> bool:
    return bool(statistic.is_polynomial() and sympy.total_degree(statistic) <= 2)


def _sum_in_symbols(inference: Inference, query: Query) -> Expr | None:
    """A count's posterior cannot be summed without numbers, but it has a formula."""
    source = inference.source(query.name)
    if not isinstance(source, Update) or not source.prior.discrete or not source.likelihood:
        return None
    is_own = query.formula is None and not inference.is_future(query.name)
    is_symbolic = inference.model.free_symbols - inference.values.keys()
    return formula_of(source.kernel, {source.prior.unknown: source.support}) if is_own and is_symbolic else None


def distribution(inference: Inference, query: Query) -> Node:
    """By its name; or else as a formula that counts up to a constant factor."""
    inference = inference.before_the_data if query.kind == "prior" else inference
    if query.formula and is_op(query.formula, "[]"):
        if query.kind == "prior" and (product := _improper_joint_prior(inference, children(query.formula))):
            return product
        return _joint_posterior(inference, children(query.formula))
    if query.kind == "prior" and (improper := improper_prior(inference, query)):
        return to_tree(improper.formula())
    if query.formula is None and (own := inference.own_law(query.name)):
        return own.tree()
    if (shape := _sum_in_symbols(inference, query)) is not None:
        return to_tree(shape)
    law = law_asked(inference, query)
    try:
        return law.tree()
    except NoFamily:
        return to_tree(law.formula())


def likelihood_kernel(inference: Inference, data: Sequence[Observation], unknowns: tuple[Expr, ...]) -> Kernel:
    """Of some of the data, in these unknowns, with any other held fixed."""
    model, wanted = inference.model.written_out, {seen.name for seen in data}
    members = (seen for seen in model.data if seen.name.partition("[")[0] in wanted)
    log = sympy.Add(*(log_likelihood(model, seen, set(unknowns)) for seen in members))
    return kernels.kernel_at(kernels.split(log, unknowns)[0], inference.row)


def likelihood_formula(inference: Inference, query: Query) -> Node:
    model, subjects = inference.model, children(query.formula) if query.formula else (query.subject,)
    names = [str(inference.expr(subject)) for subject in subjects]
    ranges = {sympy.Symbol(part): _own_range(inference, name) for name in names for part in model[name].components}
    data = [s for s in model.data if s.name not in model.held and model[s.name].mentions & set(map(str, ranges))]
    if not data:
        raise NoAnswer(
            tr(
                "no data depends directly on {names}, so there is no likelihood. Give some data.",
                names=", ".join(names),
            )
        )
    inference.check_data()
    kernel = likelihood_kernel(inference, data, tuple(ranges))
    if kernels.as_log(kernel).has(Pick):
        raise NoAnswer(
            tr("over labels, a likelihood is a table and not a formula. Ask for the probability under each label.")
        )
    return to_tree(formula_of(kernel, ranges))


def density_tree(inference: Inference, query: Query) -> Node:
    """Where the constant works out to a long number, it is given as a decimal."""
    formula = density_formula(inference, query)
    constant, varying = formula.as_independent(sympy.Symbol(query.letter), as_Add=False)
    if not constant.is_number or (
        len(to_text(short := result_tree(constant))) <= _MAX_CONSTANT_LENGTH and not decimals(short)
    ):
        return to_tree(formula)
    return to_tree(sympy.Mul(constant.evalf(20), varying))


def density_formula(inference: Inference, query: Query) -> Expr:
    """Normalised, and in the query's letter."""
    law = law_asked(inference, replace(query, kind="posterior"))
    if law.discrete or (isinstance(law, FamilyMember) and law.family.size):
        raise NoAnswer(tr("density() is for one continuous number. Ask for posterior() or a probability."))
    return law.normalised().xreplace({law.unknown: sympy.Symbol(query.letter)})
