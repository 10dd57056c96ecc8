"""The answer to each kind of query."""

from collections.abc import Callable
from dataclasses import replace

import sympy

from grader.bayes import formulas, functions
from grader.bayes.evidence import check_proper_priors, evidence
from grader.bayes.fisher import information
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference, entangled
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.member import floated, is_large
from grader.bayes.mle import likeliest_hypothesis, likeliest_together, likeliest_value, with_its_prior_aside
from grader.bayes.model import positive_symbols
from grader.bayes.query import Query, part
from grader.bayes.symbolic import Expr, NoAnswer, NoFamily, as_float, tidy, to_sympy
from grader.bayes.textbook_names import as_written
from grader.bayes.usual_forms import result_tree
from grader.bayes.validity import argument_margins
from grader.errors import suggestion
from grader.expr.printer import to_text
from grader.expr.tree import Node, children, substitute, symbols
from grader.language import tr

Asking = Callable[[Inference, Query], Expr]


def _component(inference: Inference, name: str, whole: Expr) -> Expr:
    variable = inference.model[name]
    return whole if name == variable.name else whole[variable.components.index(name)]


def _likeliest(inference: Inference, name: str) -> Expr:
    if inference.is_future(name):
        raise NoAnswer(tr("{name} is a future observation, so it has no MLE. Ask about the parameter.", name=name))
    source = inference.source(name)
    if isinstance(source, HypothesisTable):
        return likeliest_hypothesis(source, sympy.Symbol(name))
    if isinstance(source, JointPosterior):
        if alone := with_its_prior_aside(inference.model, source, name):
            return _likeliest(inference.under(alone), name)
        return likeliest_together(source, sympy.Symbol(name))
    return _component(inference, name, likeliest_value(source))


def _mle(inference: Inference, query: Query) -> Expr:
    """That of a formula is the formula at the MLE."""
    if query.formula is None:
        return _likeliest(inference, query.name)
    names = formulas.unknowns_in(inference, symbols(query.formula))
    return inference.expr(query.formula).xreplace({sympy.Symbol(name): _likeliest(inference, name) for name in names})


def _root(inference: Inference, variance: Expr) -> Expr:
    """The root of c^2 is c only where the model makes c positive, and of (a - b)^2 is b - a for Uniform(a, b)."""
    if not variance.free_symbols:
        return sympy.powdenest(sympy.sqrt(variance), force=True)
    positive = positive_symbols(inference.model)
    signed = {
        name: sympy.Dummy(positive=True) if str(name) in positive else sympy.Dummy(real=True)
        for name in variance.free_symbols
    }
    root = sympy.sqrt(variance.xreplace(signed))
    for variable in inference.model.variables:
        for margin in argument_margins(variable, inference.args(variable)):
            if margin.is_Add and margin.free_symbols <= signed.keys():
                root = root.xreplace({abs(margin.xreplace(signed)): margin.xreplace(signed)})
    return root.xreplace({dummy: name for name, dummy in signed.items()})


def _spread(inference: Inference, query: Query) -> Expr:
    subjects = children(query.subject) if query.kind == "cov" else (query.subject, query.subject)
    covariance = tidy(formulas.covariance_of(inference, *map(inference.expr, subjects)))
    return _root(inference, covariance) if query.kind == "sd" else covariance


def _share(inference: Inference, query: Query) -> Expr:
    assert query.argument is not None
    share = inference.expr(query.argument)
    if share.is_number and not (share.is_real and 0 < share < 1):
        raise NoAnswer(tr("give the level as a number between 0 and 1, such as 0.95."))
    return share


def _by_its_law(inference: Inference, query: Query) -> Expr:
    law = functions.law_asked(inference, query)
    if query.kind in ("mode", "median"):
        return law.mode() if query.kind == "mode" else law.median()
    share = _share(inference, query)
    if query.kind == "quantile":
        return law.median() if share == sympy.S.Half else law.exact_quantile(share)
    return sympy.Tuple(*(law.interval(share) if query.kind == "interval" else law.hpd(share)))


def _of_an_event(inference: Inference, query: Query) -> Expr:
    assert query.argument is not None
    if query.kind == "P":
        return formulas.conditional_chance(inference, query.argument, query.given)
    if query.kind == "odds":
        return formulas.odds_of(inference, query.argument, query.given)
    for name in formulas.unknowns_in(inference, set().union(*map(symbols, query.trees))):
        check_proper_priors(entangled(inference.model, name), is_for_a_bayes_factor=True)
    before = formulas.odds_of(inference.before_the_data, query.argument, query.given)
    if before == 0:
        raise NoAnswer(
            tr(
                "the prior gives this event probability 0, so it has no Bayes factor. To test one value, give it a "
                "label of its own: Z ~ Discrete(fair: 0.5, biased: 0.5); y ~ Binomial(20, {{fair: "
                "1/2, biased: p}}[Z])."
            )
        )
    return formulas.odds_of(inference, query.argument, query.given) / before


def _parameter(inference: Inference, query: Query) -> Expr:
    if (named := functions.law_asked(inference, query).named) is None:
        raise NoAnswer(
            tr("this posterior is of no named family, so it has no parameters. Ask for its mean or a probability.")
        )
    family, name = named.family, query.parameter
    parameter, conversion = family.synonyms.get(name, (name, "x"))
    if parameter not in family.parameters or conversion != "x":
        raise NoAnswer(
            tr(
                "{law} has no parameter '{name}'. {suggestion}",
                law=to_text(named.tree()),
                name=name,
                suggestion=suggestion(name, family.parameters),
            )
        )
    return named.args[family.parameters.index(parameter)]


def _density(inference: Inference, query: Query) -> Expr:
    """As a formula; or at one value, if the query gives one."""
    if query.argument is None:
        return functions.density_formula(inference, query)
    law, value = functions.law_asked(inference, query), inference.expr(query.argument)
    if any(gap.is_extended_negative for gap in (value - law.support[0], law.support[1] - value)):
        return sympy.S.Zero
    try:
        formula = functions.density_formula(inference, query)
        return formula.xreplace({sympy.Symbol(query.letter): floated(value) if is_large(formula) else value})
    except NoFamily:
        return sympy.Float(law.height(as_float(value)))


def _fisher(inference: Inference, query: Query) -> Expr:
    inference.check_data()
    return information(inference.model, query.name).xreplace(inference.row)


def _arithmetic(inference: Inference, query: Query) -> Expr:
    values = {to_sympy(part(place)): value_of(inference, one) for place, one in enumerate(query.parts)}
    if any(isinstance(value, sympy.Tuple) for value in values.values()):
        raise NoAnswer(tr("arithmetic takes single numbers. Ask about one component, such as theta[1]."))
    found = inference.expr(query.subject).xreplace(values)
    if found.has(sympy.zoo, sympy.nan) or (found.is_number and found.is_real is False):
        raise NoAnswer(tr("this divides by 0, or is not a real number. Check the formula."))
    return found


_WAYS: dict[str, Asking] = {
    "mean": lambda inference, query: formulas.mean_of(inference, inference.expr(query.subject)),
    "evidence": lambda inference, _: evidence(inference),
    "mle": _mle,
    "density": _density,
    "fisher": _fisher,
    "arithmetic": _arithmetic,
    **dict.fromkeys(("var", "sd", "cov"), _spread),
    **dict.fromkeys(("mode", "median", "quantile", "interval", "hpd"), _by_its_law),
    **dict.fromkeys(("P", "odds", "bayes_factor"), _of_an_event),
    **dict.fromkeys(("posterior", "prior"), _parameter),
}
_BY_COMPONENT = ("mean", "var", "sd", "mode", "median", "quantile", "interval", "hpd")


def _of_a_vector(inference: Inference, query: Query) -> Expr:
    variable = inference.model[query.name]
    if query.kind != "mode":
        return sympy.Tuple(*(tidy(value_of(inference, replace(query, name=name))) for name in variable.components))
    if inference.is_future(query.name):
        raise NoAnswer(tr("the mode of a future vector is beyond the engine. Ask for a mean or a probability."))
    # That of the vector, which is not the mode of each component alone.
    return _component(inference, query.name, inference.posterior(query.name).mode())


def value_of(inference: Inference, query: Query) -> Expr:
    inference, query = inference.conditioned(query)
    variable = inference.model[query.name] if query.kind in _BY_COMPONENT and query.formula is None else None
    if variable and variable.family.size and (query.kind == "mode" or query.name == variable.name):
        return _of_a_vector(inference, query)
    return _WAYS[query.kind](inference, query)


def _tree_of(inference: Inference, query: Query) -> Node:
    if not query.is_about_a_function:
        return result_tree(value_of(inference, query))
    inference, query = inference.conditioned(query)
    if query.kind == "density":
        return functions.density_tree(inference, query)
    return (functions.likelihood_formula if query.kind == "likelihood" else functions.distribution)(inference, query)


def answer_to(inference: Inference, query: Query) -> Node:
    tree = as_written(_tree_of(inference, query))
    # The problem's numbers cannot be put inside a sum until it is a tree again.
    return substitute(tree, inference.trees) if inference.model.symbolic_samples else tree
