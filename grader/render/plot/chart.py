"""What a plot shows: the heights of the prior, the likelihood and the posterior along one parameter's axis."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import sympy

from grader.bayes.arrays import Array, curve, log_curve
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.kernel import Kernel, as_log
from grader.bayes.law import Law
from grader.bayes.member import FamilyMember
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.bayes.update import Update
from grader.language import tr

_MAX_BARS = 12
_POINTS = 160
_VISIBLE = 0.01  # the share of a curve's peak below which its tail is left out
_LIKELIHOOD_HEIGHT = 0.8  # of the posterior's, so that it shows where a flat prior gives both one shape
_MARGIN = 0.06  # of the axis, so that a curve that starts with a jump is seen to start


@dataclass(frozen=True)
class Chart:
    variable: str
    places: Array  # along the axis; for bars, 0, 1, 2...
    series: dict[str, Array]  # by their keys in the messages
    values: tuple[Expr, ...] = ()  # what each group of bars stands for; none for curves
    is_discrete: bool = False  # its places are whole numbers


def _heights(law: Law, places: Array) -> Array:
    low, high = map(float, law.support)
    if law.named:
        return np.nan_to_num(law.named.heights(places))
    return np.nan_to_num([law.height(place) if low <= place <= high else 0.0 for place in places])


def _between(law: Law, tail: float) -> tuple[float, float]:
    return as_float(law.quantile(sympy.Float(tail))), as_float(law.quantile(sympy.Float(1 - tail)))


def _bulk(law: Law) -> tuple[float, float]:
    """The middle 95%, and as much of each tail as can be seen. A heavy tail is long, but too low to see."""
    low, high = _between(law, 0.025)
    peak, reach = _heights(law, np.linspace(low, high, 21)).max(), (high - low) / 2
    if law.discrete:
        return low - 1, high + 1
    beyond = np.linspace(low - reach, high + reach, 41)
    seen = beyond[_heights(law, beyond) > _VISIBLE * peak]
    return min([low, *seen]), max([high, *seen])


def _places(posterior: Law, wanted: Sequence[float], marks: Sequence[float], jumps: Sequence[float] = ()) -> Array:
    """Across the posterior, with the marks that are near it and as much of what is `wanted` as leaves it clear."""
    start, stop = _bulk(posterior)
    width = stop - start
    if not 0 < width < np.inf:
        raise NoAnswer(
            tr("this posterior is too narrow or too wide to draw. Leave out the plot, or change the parameter's unit.")
        )
    ends = [start, stop, *np.clip(wanted, start - 0.7 * width, stop + 0.7 * width)]
    ends += [place for place in (*marks, *jumps) if start - 2 * width < place < stop + 2 * width]
    low, high = min(ends), max(ends)
    least, most = map(float, posterior.support)
    margin = _MARGIN * (high - low)
    # The axis stops where a positive parameter or a probability does.
    low = max(low - margin, 0 if least >= 0 else -np.inf)
    high = min(high + margin, 1 if most == 1 else np.inf)
    if (least, most) == (0, 1) and high - low > 0.7:
        low, high = 0, 1
    if posterior.discrete:
        return np.unique(np.round(np.linspace(low, high, _POINTS)))
    step = (high - low) * 1e-6
    sides = [jump + side for jump in (*jumps, least, most) if low < jump < high for side in (-step, step)]
    return np.sort(
        [*np.linspace(low + step, high - step, _POINTS), *np.linspace(start + step, stop - step, 40), *sides]
    )


def _shape(kernel: Kernel, unknown: Expr, places: Array, is_inside: Array) -> Array:
    """A curve that has no height of its own, with its peak at 1."""
    logs = log_curve(as_log(kernel), unknown)(places)
    logs = np.where(np.isfinite(logs) & is_inside, logs, -np.inf)
    if not np.isfinite(logs).any():
        return np.zeros(len(places))
    heights = np.exp(logs - logs.max())
    return heights / _peak(places, heights)


def _peak(places: Array, heights: Array) -> float:
    """But not a spike at an end of the axis, where a density may rise without bound."""
    edge = 0.01 * np.ptp(places)
    inner = heights[(places > places[0] + edge) & (places < places[-1] - edge)]
    is_a_spike = len(inner) > 2 * _MAX_BARS and 0 < 1.5 * inner.max() < heights.max()
    return float(inner.max() if is_a_spike else heights.max())


def _likelihood(update: Update, places: Array) -> Array:
    """Zero wherever the data could not have arisen, whatever the prior allows."""
    unknown = update.prior.unknown
    margins = (margin for margin in (*update.valid, *update.possible) if margin.has(unknown))
    is_possible = np.all([np.ones(len(places)), *(curve(one, unknown)(places) >= 0 for one in margins)], axis=0)
    return _shape(update.likelihood, unknown, places, is_possible)


def _likeliest(update: Update) -> list[float]:
    """The ends of the likelihood's hump, as far as it lies near the posterior."""
    start, stop = _bulk(update.posterior)
    places = np.linspace(2 * start - stop, 2 * stop - start, _POINTS)
    hump = places[_likelihood(update, places) > 0.5]
    return [hump[0], hump[-1]] if len(hump) else []


def _of_one_unknown(update: Update, name: str, marks: Sequence[float]) -> Chart:
    unknown, prior, posterior = sympy.Symbol(name), update.prior, update.posterior
    if prior.family.size and isinstance(posterior, FamilyMember):
        laws: dict[str, Law] = {} if update.is_a_limit else {"prior": prior.component(unknown)}
        return _of_laws(name, laws | {"posterior": posterior.component(unknown)}, marks)
    if not update.likelihood and update.support == prior.support:
        return _of_laws(name, {"posterior": posterior}, marks)
    jumps = [float(end) for end in (*update.likelihood_range, *prior.support) if end not in (0, 1)]
    wanted = [*_likeliest(update), *(() if prior.family.is_free_form else _between(prior, 0.2))]
    places = _places(posterior, wanted, marks, jumps)
    heights = _heights(posterior, places)
    top = _peak(places, heights)
    if prior.family.is_free_form:
        is_inside = (places >= float(prior.support[0])) & (places <= float(prior.support[1]))
        series = {"scaled-prior": _shape(update.prior_kernel, unknown, places, is_inside) * top / 2}
    else:
        series = {"prior": _heights(prior, places)}
    series |= {"likelihood": _likelihood(update, places) * top * _LIKELIHOOD_HEIGHT, "posterior": heights}
    return Chart(name, places, series, is_discrete=posterior.discrete)


def _of_laws(name: str, laws: dict[str, Law], marks: Sequence[float]) -> Chart:
    posterior = laws["posterior"]
    if isinstance(posterior, HypothesisTable) and len(values := tuple(posterior.weights)) <= _MAX_BARS:
        bars = {kind: np.array([as_float(law.mass(value)) for value in values]) for kind, law in laws.items()}
        return Chart(name, np.arange(len(values)), bars, values, is_discrete=True)
    places = _places(posterior, _between(laws["prior"], 0.2) if "prior" in laws else (), marks)
    curves = {kind: _heights(law, places) for kind, law in laws.items()}
    return Chart(name, places, curves, is_discrete=posterior.discrete)


def _of_one_among_several(inference: Inference, name: str, marks: Sequence[float]) -> Chart:
    """It has no likelihood of its own, and an improper prior has no marginal."""
    laws: dict[str, Law] = {"posterior": inference.law(name)}
    with suppress(NoAnswer):
        return _of_laws(name, {"prior": inference.before_the_data.law(name), **laws}, marks)
    return _of_laws(name, laws, marks)


def _of_hypotheses(table: HypothesisTable, name: str) -> Chart:
    unknown = sympy.Symbol(name)
    values = list(table.about(unknown).weights)
    is_a_curve = len(values) > _MAX_BARS and all(value.is_number for value in values)
    places = {value: place for place, value in enumerate(sorted(values) if is_a_curve else values)}
    prior, posterior = np.zeros(len(values)), np.zeros(len(values))
    for hypothesis in table.hypotheses:
        place = places[hypothesis.row[unknown]]
        prior[place] += as_float(hypothesis.prior)
        posterior[place] += as_float(hypothesis.prior * hypothesis.likelihood / table.evidence)
    likelihood = np.divide(posterior, prior, out=np.zeros(len(values)), where=prior > 0)
    series = {"prior": prior, "likelihood": likelihood / likelihood.sum(), "posterior": posterior}
    if is_a_curve:
        series["likelihood"] *= _LIKELIHOOD_HEIGHT * posterior.max() / series["likelihood"].max()
        is_a_count = all(value.is_integer for value in values)
        return Chart(name, np.array(list(map(float, places))), series, is_discrete=is_a_count)
    return Chart(name, np.arange(len(values)), series, tuple(values), is_discrete=True)


def parameter_behind(inference: Inference, name: str) -> str:
    """The variable itself, unless it is a future observation or a whole vector."""
    source = inference.source(name)
    if isinstance(source, HypothesisTable):
        return name if sympy.Symbol(name) in source.hypotheses[0].row else str(source.unknown)
    if isinstance(source, JointPosterior):
        return source.unknowns[-1].name if inference.is_future(name) else name
    return name if sympy.Symbol(name) in source.prior.unknowns else str(source.prior.unknown)


def chart_of(inference: Inference, name: str, marks: Sequence[float] = ()) -> Chart:
    """Of the parameter behind `name`, with room for `marks`. Raises NoAnswer if symbols are left."""
    if inference.model.free_symbols - inference.values.keys():
        raise NoAnswer(tr("a plot needs numbers. Give every symbol a value."))
    source, name = inference.source(name), parameter_behind(inference, name)
    if isinstance(source, HypothesisTable):
        chart = _of_hypotheses(source, name)
    elif isinstance(source, JointPosterior):
        chart = _of_one_among_several(inference, name, marks)
    else:
        chart = _of_one_unknown(source, name, marks)
    if inference.model.data:
        return chart
    # With no data, the problem may call its one distribution a prior or a posterior.
    return Chart(name, chart.places, {"distribution": chart.series["posterior"]}, chart.values, chart.is_discrete)


def top_of(chart: Chart) -> float:
    """The height that a plot must reach. A prior far higher than the posterior may run off it."""
    *others, main = (_peak(chart.places, heights) for heights in chart.series.values())
    return max([main, *(others if chart.values else (min(other, 2 * main) for other in others))])
