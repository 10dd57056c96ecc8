"""The probability of an event."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

import sympy

from grader.bayes.events import both, event_from
from grader.bayes.law import linear_bound, typical
from grader.bayes.member import FamilyMember, density
from grader.bayes.model import Variable
from grader.bayes.ranges import LINE, Range
from grader.bayes.scanning import holds_at, pieces
from grader.bayes.symbolic import Expr, NoAnswer, filled, support_at, to_tree
from grader.bayes.update import Update
from grader.bayes.working.areas import worked_out
from grader.bayes.working.cases import by_cases, has_cases, listed_cases, share_of_the_evidence
from grader.bayes.working.comparisons import over_a_region
from grader.bayes.working.laws import law_steps
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.moments import law_key, varies
from grader.bayes.working.rules import Rule, density_at, fresh, law_tree
from grader.bayes.working.stating import causes_of
from grader.bayes.working.tails import between
from grader.bayes.writing import WorkedStep, plain, written
from grader.expr.tree import ONE, Density, Sym, joined, minus, op, symbols

_MOST_TERMS = 4  # of a sum of probabilities that is written out


def _conditional(asked: Asked) -> Steps:
    query = asked.query
    assert query.argument is not None
    events = (both(query.argument, *query.given), both(*query.given))
    parts = [asked.other(replace(query, argument=event, given=())) for event in events]
    return asked.from_parts("conditional-chance", parts, partial(op, "/"))


def _range_of(asked: Asked) -> tuple[Expr, Range] | None:
    """The event as one formula between two ends."""
    unknowns = list(map(sympy.Symbol, asked.unknowns))
    subject, low, high, stand_in = None, -sympy.oo, sympy.oo, sympy.Dummy()
    for condition in event_from(asked.event):
        constant, varying = condition.margin.as_independent(*unknowns, as_Add=True)
        sign = -1 if varying.could_extract_minus_sign() else 1
        own, found = sign * varying, linear_bound(constant + sign * stand_in, stand_in)
        if ">" not in condition.relation or subject not in (None, own) or found is None:
            return None
        subject, (end, rises) = own, found
        low, high = (sympy.Max(low, end), high) if rises else (low, sympy.Min(high, end))
    return subject, (low, high)


def _as_one_range(asked: Asked) -> tuple[Expr, Range] | None:
    """An event in one unknown, such as `abs(mu) < 1`, as the range on which it holds."""
    law = asked.inference.law(asked.query.name).named if len(asked.unknowns) == 1 else None
    if law is None or any(arg.free_symbols for arg in law.args) or symbols(asked.event) != {asked.query.name}:
        return None
    event = event_from(asked.event)
    ranges = [one for one in pieces(event, law.unknown, law.support) if holds_at(event, law.unknown, typical(one))]
    is_unbroken = bool(ranges) and all(one[1] == following[0] for one, following in pairwise(ranges))
    return (law.unknown, (ranges[0][0], ranges[-1][1])) if is_unbroken else None


def _restating(asked: Asked, subject: Expr, ends: Range | None) -> list[WorkedStep]:
    if not subject.is_Symbol:
        return [WorkedStep("about-a-formula", terms={"formula": to_tree(subject)})]
    if ends is None or _range_of(asked) == (subject, ends):
        return []
    low, high = map(plain, ends)
    return [WorkedStep("as-a-range", terms={"unknown": to_tree(subject), "low": low, "high": high})]


def _values_in(asked: Asked, support: Range) -> tuple[list[Expr], bool] | None:
    """The few values of a count that the event holds for; or else those that it fails for, with False."""
    name, conditions = sympy.Symbol(asked.query.name), event_from(asked.event)
    marks = [mark for one in conditions for mark in sympy.solve(one.margin, name) if mark.is_number]
    if not support[0].is_Integer or not marks or not (support[1].is_Integer or support[1] == sympy.oo):
        return None
    is_open = support[1] == sympy.oo
    last = int(max(marks)) + _MOST_TERMS + 1 if is_open else int(support[1])
    if last - support[0] > 1000:
        return None
    truths = {
        value: all(one.at({name: value}).is_met for one in conditions)
        for value in map(sympy.Integer, range(support[0], last + 1))
    }
    sides = [([value for value, truth in truths.items() if truth == holds], holds) for holds in (True, False)]
    return min((side for side in sides if 0 < len(side[0]) <= _MOST_TERMS), key=lambda side: len(side[0]), default=None)


def _of_a_count(asked: Asked, law: FamilyMember) -> Steps:
    name, rule = Sym(asked.query.name), Rule.of(asked.inference, law.family)
    terms = {"law": law_tree(law), "rule": rule.law, "mass": density_at(rule.law, [name]), "name": name}
    values, holds = _values_in(asked, law.support) or ([], True)
    masses = joined("+", [density_at(law_tree(law), [plain(value)]) for value in values]) if values else None
    if masses is None:
        yield asked.result("add-masses", **terms)
        return
    stage = "mass-of-the-opposite" if not holds else "mass" if len(values) == 1 else "add-masses"
    yield from worked_out(asked, stage, masses if holds else minus(ONE, masses), terms)


def _is_laplaces_rule(asked: Asked, variable: Variable) -> bool:
    source, model = asked.source, asked.inference.model
    if not isinstance(source, Update) or source.prior_kernel or source.prior.support != (0, 1) or not model.data:
        return False
    trials = [model[seen.name] for seen in model.data] + [variable]
    are_trials = all(one.family.name in ("Bernoulli", "Binomial") for one in trials)
    is_named = source.posterior.named is not None
    return are_trials and is_named and all(asked.inference.args(one)[-1] == source.prior.unknown for one in trials)


def _succession(asked: Asked) -> WorkedStep:
    law = asked.inference.posterior(asked.query.name).named
    assert law is not None
    letters = {"s": fresh(asked.inference, "s"), "n": fresh(asked.inference, "n")}
    numbers = {"s": plain(law.args[0] - 1), "n": plain(sum(law.args) - 2)}
    rule = "(s + 1)/(n + 2)"
    return asked.result("succession", written(rule, **numbers), formula=written(rule, **letters), **letters)


def _averaged(asked: Asked, variable: Variable, chance: Expr) -> Steps:
    """Of a new observation: its probability if the unknown were known, averaged over the posterior."""
    inference = asked.inference
    if not varies(asked, chance):
        yield asked.result("no-unknown-in-it")
        return
    yield WorkedStep(
        "chance-given-causes", Density("P", (asked.event,), causes_of(inference, variable)), "=", to_tree(chance)
    )
    average = asked.about("mean", chance)
    yield from asked.from_parts("average-chance", [average], lambda mean: mean)
    if variable.family.name == "Bernoulli" and average.subject.is_Symbol and _is_laplaces_rule(asked, variable):
        yield _succession(asked)


def _chance_if_known(asked: Asked, variable: Variable, *, has_a_name: bool) -> Expr | None:
    """As a formula in its causes, where that is the shorter way."""
    family, args = variable.family, asked.inference.args(variable)
    if family.discrete:
        values, holds = _values_in(asked, support_at(family, args)) or ([], True)
        chance = sympy.Add(*(density(family, args, (value,)) for value in values))
        if not values or (len(values) > 1 and has_a_name):
            return None
        if not holds and family.above and len(values) == values[-1] - support_at(family, args)[0] + 1:
            return filled(family, family.above, args, {sympy.Symbol("x"): values[-1]})
        return chance if holds else 1 - chance
    subject, (low, high) = _range_of(asked) or (None, LINE)
    if has_a_name or subject != sympy.Symbol(variable.name) or not family.above or family.has_a_bound:
        return None
    above = [filled(family, family.above, args, {sympy.Symbol("x"): end}) for end in (low, high)]
    return (above[0] if low > support_at(family, args)[0] else 1) - (above[1] if high.is_finite else 0)


def _of_a_new_observation(asked: Asked) -> list[WorkedStep]:
    variable, own = asked.inference.model[asked.query.name], asked.about("posterior", sympy.Symbol(asked.query.name))
    if variable.labels or variable.family.size or (law_key(own) in asked.lesson.shown and own.law.named):
        return []
    chance = _chance_if_known(asked, variable, has_a_name=own.law.named is not None)
    return [] if chance is None else list(_averaged(asked, variable, chance))


def _under_its_stated_law(asked: Asked, law: FamilyMember) -> list[WorkedStep]:
    if law.discrete:
        return list(_of_a_count(asked, law))
    subject, ends = _range_of(asked) or (None, LINE)
    return list(between(asked, law, to_tree(subject), ends)) if subject == law.unknown else []


def _by_its_law(asked: Asked) -> list[WorkedStep]:
    is_a_count = len(asked.unknowns) == 1 and asked.inference.model[asked.query.name].family.discrete
    if len(asked.unknowns) == 1 and asked.is_about_the_future and (steps := _of_a_new_observation(asked)):
        return steps
    subject, ends = (sympy.Symbol(asked.query.name), None) if is_a_count else _range_of(asked) or (None, None)
    if subject is None or not subject.is_Symbol:
        subject, ends = _as_one_range(asked) or (subject, ends)
    if subject is None:
        return []
    try:
        whole = asked.about("posterior", subject)
        law = whole.law.named
    except NoAnswer:
        return []
    if law is None:
        return []
    return [
        *_restating(asked, subject, ends),
        *law_steps(whole),
        *(between(asked, law, to_tree(subject), ends) if ends else _of_a_count(asked, law)),
    ]


def probability(asked: Asked) -> Steps:
    is_about_labels = all(asked.inference.model[name].labels for name in asked.unknowns)
    if asked.query.given:
        yield from _conditional(asked)
    elif asked.stated_law and (steps := _under_its_stated_law(asked, asked.stated_law)):
        yield from steps
    elif not asked.is_about_the_future and (cases := listed_cases(asked)):
        yield from share_of_the_evidence(asked, cases)
    elif is_about_labels and not asked.is_about_the_future:
        yield asked.result("add-cases")
    elif has_cases(asked):
        yield from by_cases(asked)
    elif steps := _by_its_law(asked):
        yield from steps
    elif all(asked.inference.model[name].family.discrete for name in asked.unknowns):
        yield asked.result("chance-as-sum")
    elif len(asked.unknowns) == 1 and asked.is_about_the_future:
        yield from law_steps(asked.about("posterior", sympy.Symbol(asked.query.name)))
        yield asked.result("chance-as-area")
    elif len(asked.unknowns) == 1:
        yield asked.result("chance-as-area")
    else:
        yield from over_a_region(asked, _range_of(asked))
