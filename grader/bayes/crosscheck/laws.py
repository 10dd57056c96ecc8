"""What must hold of a key that is a whole function: a named law, a density, or a formula up to a constant."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import logsumexp

from grader.bayes.crosscheck import densities
from grader.bayes.crosscheck.brute_force import BruteForce
from grader.bayes.crosscheck.claim import Claim
from grader.bayes.crosscheck.comparison import Comparison
from grader.bayes.crosscheck.floats import Beyond, value
from grader.bayes.crosscheck.information import somewhere
from grader.bayes.crosscheck.product import Product
from grader.bayes.families import FAMILIES
from grader.expr.tree import Dist, Node, Sym, children, is_op, op
from grader.language import tr

Comparisons = Iterator[Comparison]

_SHARES = (0.5, 0.003, 0.15, 0.85, 0.997)  # the quantiles near which two densities are compared


def _subjects(claim: Claim) -> Sequence[Node]:
    query = claim.query
    if query.formula:
        return children(query.formula) if is_op(query.formula, "[]") else [query.formula]
    variable = claim.model[query.name]
    return list(map(Sym, variable.components if query.name == variable.name else [query.name]))


def _letters(claim: Claim) -> list[str]:
    """The names that the key is written in."""
    return (
        [claim.query.letter] if claim.query.letter else [one.name for one in _subjects(claim) if isinstance(one, Sym)]
    )


def _log_named(claim: Claim, law: Dist, at: Sequence[float]) -> float:
    from scipy.stats import multivariate_normal

    if law.family == "Mixture":
        members = [(weight, one) for weight, one in map(children, law.args) if isinstance(one, Dist)]
        return float(logsumexp([np.log(claim.number(weight)) + _log_named(claim, one, at) for weight, one in members]))
    if law.family == "MultivariateNormal":
        means, *rows = ([*map(claim.number, children(one))] for one in (law.args[0], *children(law.args[1])))
        scales = np.sqrt(np.diag(rows))  # SciPy takes a matrix of very unequal scales for singular
        standard = multivariate_normal(cov=np.array(rows) / np.outer(scales, scales), allow_singular=True)
        return float(standard.logpdf((np.array(at) - means) / scales) - np.log(scales).sum())
    family, args = FAMILIES[law.family], [np.float64(claim.number(arg)) for arg in law.args]
    if family.sized:
        return float(densities.log_vector_density(family, args, at))
    return float(densities.in_scipy(family, args, "logpmf" if family.discrete else "logpdf", at[0]))


def _table(claim: Claim, law: Dist) -> Comparisons:
    posterior = claim.posterior
    pairs = [(label, claim.number(share)) for label, share in map(children, law.args)]
    yield Comparison(tr("the sum of the probabilities"), sum(share for _, share in pairs), lambda _: 1, 1)
    for label, share in pairs:
        found = partial(posterior.chance, [op("=", claim.query.subject, label)])
        yield Comparison(tr("a probability"), share, found, share + 1e-12)


def _where(at: Sequence[float]) -> str:
    return ", ".join(f"{x:.7g}" for x in at)


def _in_proportion(
    claim: Claim, places: Sequence[Sequence[float]], log_height: Callable[[int, int], float]
) -> Comparisons:
    """`log_height` takes the number of a place, and the level."""
    first, *others = (claim.log_key(dict(zip(_letters(claim), at, strict=True))) for at in places)

    def rise(place: int, level: int) -> float:
        return log_height(place, level) - log_height(0, level)

    for place, log in enumerate(others, 1):
        what = tr(
            "the log ratio of the heights at {first} and at {second}",
            first=_where(places[place]),
            second=_where(places[0]),
        )
        yield Comparison(what, log - first, partial(rise, place), 1 + 1e-6 * abs(log - first))


def _improper(claim: Claim, whole: BruteForce) -> Comparisons:
    """An improper prior has no quantiles, so any places must do. A formula of it gains the slope of the change."""
    name, subject = claim.query.name, claim.query.subject
    if [variable.name for variable in whole.product.unknowns] != [name]:
        raise Beyond
    points = list(somewhere(whole, 4))

    def log_height(place: int, _: int) -> float:
        point, step = points[place], 1e-6 * abs(points[place][name])
        below, above = (value(subject, {**point, name: point[name] + way * step}) for way in (-1, 1))
        return float(whole.product.log(point) - np.log(abs(above - below) / step))

    return _in_proportion(claim, [[float(value(subject, point))] for point in points], log_height)


def law(claim: Claim) -> Comparisons:
    """A posterior, prior or density."""
    claim = claim.before_the_data if claim.query.kind == "prior" else claim
    posterior, key, subjects = claim.posterior, claim.key, _subjects(claim)
    if isinstance(key, Dist) and key.family == "Discrete":
        yield from _table(claim, key)
        return
    whole = posterior.over(posterior.unknowns_in(*subjects))
    has_data = any(seen.name not in claim.model.held for seen in whole.product.data)
    if any(variable.is_improper for variable in whole.product.unknowns) and not (has_data or isinstance(key, Dist)):
        yield from _improper(claim, whole)
        return
    places = posterior.typical(subjects, _SHARES)
    if not isinstance(key, Dist) and claim.query.kind != "density":
        yield from _in_proportion(claim, places, lambda k, level: posterior.log_density(subjects, places[k], level))
        return
    for at in places:
        log = _log_named(claim, key, at) if isinstance(key, Dist) else claim.log_key({claim.query.letter: at[0]})
        yield Comparison(
            tr("the log density at {point}", point=_where(at)), log, partial(posterior.log_density, subjects, at), 1
        )


def density_at(claim: Claim) -> Comparisons:
    at = [claim.number(claim.query.argument)]
    found = partial(claim.posterior.log_density, [claim.query.subject], at)
    yield Comparison(tr("the log density at {point}", point=_where(at)), claim.log_key({}), found, 1)


def likelihood(claim: Claim) -> Comparisons:
    """Any other unknown is held fixed."""
    model, names = claim.model, _letters(claim)
    whole = claim.posterior.over(names)
    (point,) = somewhere(whole, 1)
    others = {name: point[name] for name in whole.product.unknown_names - set(names)}
    points = list(somewhere(whole.fixing(others), 5))
    observed = tuple(model[seen.name] for seen in whole.product.data if seen.name not in model.held)
    product = Product(replace(model, limits=()), observed, whole.product.known)
    places = [[float(point[name]) for name in names] for point in points]
    return _in_proportion(replace(claim, at=others), places, lambda k, _: float(product.log(points[k])))
