"""Where the likelihood is highest, among the values that the parameter can take."""

from collections import defaultdict
from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.families import FAMILIES
from grader.bayes.hypotheses import Hypothesis, HypothesisTable
from grader.bayes.integrals import stretched_peak
from grader.bayes.integrand import part_in
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.kernel import Kernel
from grader.bayes.likelihood import log_likelihood
from grader.bayes.member import recognise
from grader.bayes.model import Model
from grader.bayes.ranges import LINE, Range
from grader.bayes.symbolic import Expr, NoAnswer, filled, to_tree
from grader.bayes.update import Update
from grader.language import tr


def likeliest_hypothesis(table: HypothesisTable, unknown: Expr) -> Expr:
    likelihoods = defaultdict(set)
    for hypothesis in table.hypotheses:
        likelihoods[hypothesis.row[unknown]].add(hypothesis.likelihood)
    if any(len(found) > 1 for found in likelihoods.values()):
        raise NoAnswer(
            tr(
                "the likelihood depends on other unknowns than {unknown}, so {unknown} has no MLE of its own. "
                "Ask for its mode.",
                unknown=unknown,
            )
        )
    rows = (Hypothesis({unknown: value}, found.pop()) for value, found in likelihoods.items())
    return HypothesisTable(tuple(rows), unknown).mode()


def likeliest_value(update: Update) -> Expr:
    """Of a continuous or countable parameter, or a vector."""
    prior = update.prior
    if prior.family.size or not update.likelihood:
        return update.without_prior.mode()
    if prior.discrete:
        from grader.bayes.series import heaviest

        return heaviest(kernels.as_log(update.likelihood), prior.unknown, update.support)
    peak = _peak_in_closed_form(update)
    if peak is None:
        from grader.bayes.landscape import Landscape

        landscape = Landscape(kernels.as_log(update.likelihood), prior.unknown, update.support)
        if poles := landscape.poles():
            raise NoAnswer(
                tr(
                    "there is no MLE: the likelihood is infinite at {unknown} = {value}. "
                    "Change the data, or ask for the median.",
                    unknown=prior.unknown,
                    value=poles[0],
                )
            )
        peak = landscape.highest(tr("MLE"))
        is_cut_off = peak in prior.support and peak not in update.likelihood_range
    else:
        low, high = prior.support
        is_cut_off = bool((peak - low).is_extended_negative or (high - peak).is_extended_negative)
        peak = _kept_in_range(update, peak)
    # The ends of a Beta or Gamma say what the parameter is. Those of a Uniform or Pareto may be only a belief.
    if is_cut_off and prior.family.has_a_bound and not _is_a_natural_end(update, peak):
        raise NoAnswer(
            tr(
                "the likelihood peaks outside the prior's range, so it is unclear which values of {unknown} count. "
                "Widen the prior, or ask for the mode.",
                unknown=prior.unknown,
            )
        )
    return peak


def _peak_in_closed_form(update: Update) -> Expr | None:
    """A likelihood that has a family's shape has one peak, unless its powers make it improper."""
    law = recognise(update.likelihood, update.prior.unknowns, update.likelihood_range)
    if law is None:
        return None
    power = update.likelihood.get(sympy.log(law.unknown), sympy.S.Zero)
    if law.is_proper:
        return None if power.is_negative and law.mode() == 0 else law.mode()
    # Such as 1/t for one draw from Uniform(0, t), or exp(-1/t)/sqrt(t) for a variance, which both fall away.
    steeper = recognise({**update.likelihood, sympy.log(law.unknown): -2}, law.unknowns, update.likelihood_range)
    return law.mode() if power.is_negative and steeper and steeper.is_proper else None


def _kept_in_range(update: Update, peak: Expr) -> Expr:
    """With one peak, the nearer end is the best value that is left."""
    low, high = update.prior.support
    own_low, own_high = update.likelihood_range
    if peak.free_symbols and update.prior.family.has_a_bound:
        return peak  # taken to be inside, as symbols are elsewhere
    if low.is_finite and (own_low == -sympy.oo or (low - own_low).is_positive):
        peak = sympy.Max(low, peak)
    if high.is_finite and (own_high == sympy.oo or (own_high - high).is_positive):
        peak = sympy.Min(high, peak)
    return peak


def _is_a_natural_end(update: Update, value: Expr) -> bool:
    """Uniform(0, 1) is a Beta, and a range that starts at 0 says that the parameter is positive."""
    low, high = update.prior.support
    return bool(low == 0 and (value == 0 or high == 1))


def with_its_prior_aside(model: Model, source: JointPosterior, name: str) -> Model | None:
    """A model of one unknown with the same likelihood, where the others only shape its prior."""
    variable, unknown = model[name], sympy.Symbol(name)
    mentioned = {
        one for seen in source.model.data if seen.name not in model.held for one in source.model[seen.name].mentions
    }
    ranges = {branch.joint.ranges.get(unknown) for branch in source.branches}
    support = ranges.pop() if len(ranges) == 1 else None
    if mentioned & {one.name for one in source.unknowns} != {name} or not support or variable.family.discrete:
        return None
    if any(end.has(*source.branches[0].joint.unknowns) for end in support):
        return None
    flat = replace(variable, family=FAMILIES["Flat"], args=tuple(map(to_tree, support)), is_improper=True)
    return replace(model, variables=tuple(flat if one == variable else one for one in model.variables))


def _peak_given_the_rest(kernel: Kernel, unknown: Expr, support: Range) -> Expr | None:
    law = recognise(part := part_in(kernel, unknown), (unknown,), support)
    if law and law.family.name in ("Normal", "InverseGamma", "Gamma", "Beta"):
        return filled(law.family, next(iter(law.family.mode.values())), law.args)
    return stretched_peak(part, unknown, support)


def likeliest_together(source: JointPosterior, unknown: Expr) -> Expr:
    """Its value where the likelihood is highest in all the unknowns at once. Each is put at its peak given the rest."""
    model, (branch, *others) = source.model, source.branches
    data = [seen for seen in model.data if seen.name not in model.held]
    ranges = {
        name: ends
        for name, ends in branch.joint.ranges.items()
        if any(str(name) in model[s.name].mentions for s in data)
    }
    beyond = NoAnswer(
        tr(
            "the likelihood depends on other unknowns than {unknown}, and has no one peak that the engine can find. "
            "Give the others after a |, or ask for the mode.",
            unknown=unknown,
        )
    )
    if others or branch.row or unknown not in ranges or branch.joint.integrand.counts:
        raise beyond
    log = sympy.Add(*(log_likelihood(model, seen, set(ranges)) for seen in data)).xreplace(source.values)
    peaks: dict[Expr, Expr] = {}
    for name in sorted(ranges, key=lambda name: ranges[name] != LINE):
        left = tuple(other for other in ranges if other not in peaks)
        peak = _peak_given_the_rest(kernels.split(log, left)[0], name, ranges[name])
        if peak is None or peak.has(sympy.zoo, sympy.nan):
            raise beyond
        peak = sympy.cancel(peak) if peak.is_rational_function() else peak
        peaks = {other: value.xreplace({name: peak}) for other, value in peaks.items()} | {name: peak}
        log = log.xreplace({name: peak})
    if any(
        gap.is_extended_nonpositive
        for name, (low, high) in ranges.items()
        for gap in (peaks[name] - low, high - peaks[name])
    ):
        raise beyond
    return peaks[unknown]
