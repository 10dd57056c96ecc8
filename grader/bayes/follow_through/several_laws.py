"""Working from the student's own laws of several unknowns: two groups, a variance and a mean, or a joint Normal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sympy

from grader.bayes.families import FAMILIES
from grader.bayes.follow_through.answers import Answers, Asked, Working, describes, own_member, value_in, worked
from grader.bayes.formulas import covariance_of
from grader.bayes.inference import Inference, entangled
from grader.bayes.member import FamilyMember, check_arguments
from grader.bayes.model import Model, Variable
from grader.bayes.query import Query
from grader.bayes.restating import as_variable, conditional_law, restated, unknowns_needed
from grader.bayes.subject import unknowns_asked
from grader.bayes.symbolic import Expr, NoAnswer, to_sympy
from grader.expr.tree import Dist, Sym, children, is_op
from grader.language import tr

_CENTRED = ("Normal", "StudentT")


def _needed(inference: Inference, query: Query) -> list[str]:
    """The continuous unknowns that a query rests on; none if a finite one or a vector is tied to them."""
    needed = unknowns_needed(inference, unknowns_asked(inference, query))
    tied = (variable for name in needed for variable in entangled(inference.model, name))
    return [] if any(one.labels or one.family.discrete or one.family.size for one in tied) else needed


def _family(inference: Inference, name: str) -> str:
    named = inference.law(name).named
    return named.family.name if named else ""


def _are_tied(inference: Inference, first: str, second: str) -> bool:
    return inference.model[first] in entangled(inference.model, second)


def _conditions(earlier: Query) -> list[str]:
    return [condition.name for condition in earlier.given if isinstance(condition, Sym)]


def uses_several(inference: Inference, query: Query, earlier: Asked) -> bool:
    asked, given = earlier.query, inference.conditioned(query)[0].model
    if asked.formula or asked.name not in inference.model.names or len(_conditions(asked)) < len(asked.given):
        return False
    needed = _needed(inference, query)
    if asked.name in given.held or not any(_are_tied(inference, asked.name, name) for name in needed):
        return False
    if not describes(inference.conditioned(asked)[0].law(asked.name), earlier):
        return False
    if asked.given:  # a conditional leads to the marginal, where what it is given has a named posterior
        return asked.name in needed and not given.held and all(_family(inference, one) for one in _conditions(asked))
    if asked.name in needed:
        return len(set(needed) - given.held) > 1 or bool(given.limits)
    # A mean's t is worked from the posterior of its variance, and not the other way round.
    return _family(inference, asked.name) not in _CENTRED and all(_family(inference, n) in _CENTRED for n in needed)


def _centre_and_scale(law: FamilyMember) -> tuple[Expr, Expr]:
    if law.family.name not in _CENTRED:
        raise NoAnswer(tr("this law is neither a Normal nor a t."))
    return law.args[-2], law.args[-1] if law.family.name == "StudentT" else sympy.sqrt(law.args[-1])


def _moved(inference: Inference, stated: Sequence[Variable], conditional: FamilyMember, own: Answers) -> FamilyMember:
    """A Normal conditional, shifted and stretched so that its marginal has the student's own centre and scale."""
    name = str(conditional.unknown)
    implied = inference.under(Model((*stated, as_variable(name, conditional)))).law(name).named
    if implied is None or conditional.family.name != "Normal":
        return conditional
    (centre, scale), (own_centre, own_scale) = map(_centre_and_scale, (implied, own_member(inference, implied, own)))
    mean, variance = conditional.args
    return replace(
        conditional, args=(own_centre + (mean - centre) * own_scale / scale, variance * (own_scale / scale) ** 2)
    )


def _chain(inference: Inference, names: list[str], own: Answers) -> list[Variable]:
    """Each unknown given those before it."""
    stated: list[Variable] = []
    for name in names:
        before = [one.name for one in stated if _are_tied(inference, one.name, name)]
        about_it = [pair for pair in own if pair[0].query.name == name]
        alike = [pair for pair in about_it if set(_conditions(pair[0].query)) == set(before)]
        law = own_member(inference, conditional_law(inference, name, before), alike)
        if before and (marginal := [pair for pair in about_it if not pair[0].query.given]):
            law = _moved(inference, stated, law, marginal)
        stated.append(as_variable(name, law))
    return stated


def from_several(inference: Inference, query: Query, own: Answers) -> Iterator[Working]:
    wanted = {*_needed(inference, query), *(name for e, _ in own for name in (e.query.name, *_conditions(e.query)))}
    names = [name for name in inference.model.names if name in wanted]
    names.sort(key=lambda name: _family(inference, name) in _CENTRED)  # variances first
    model = restated(inference, _chain(inference, names, own), unknowns_asked(inference, query))
    yield worked(inference.under(model), query, own)


def _members(earlier: Query) -> list[str]:
    subjects = children(earlier.subject) if is_op(earlier.subject, "[]") else (earlier.subject,)
    names = [subject.name for subject in subjects if isinstance(subject, Sym)]
    return names if len(names) == len(subjects) else []


def uses_joint_normal(inference: Inference, query: Query, earlier: Asked) -> bool:
    asked, needed, members = earlier.query, _needed(inference, query), _members(earlier.query)
    if asked.given or asked.kind not in ("posterior", "mean", "var", "sd", "cov") or not set(members) & set(needed):
        return False
    is_of_a_pair = len(members) > 1 and (asked.kind == "posterior" or set(members) <= set(needed))
    is_moment_of_others = query.kind == "cov" and asked.kind != "cov" and len(members) == 1
    if not (is_of_a_pair or (len(members) == 1 and len(needed) > 1)) or is_moment_of_others:
        return False
    return all(_family(inference, name) == "Normal" for name in {*needed, *members})


def _own_moments(inference: Inference, names: list[str], own: Answers) -> tuple[Expr, Expr]:
    """The vector of means and the matrix of covariances."""
    unknowns = list(map(sympy.Symbol, names))
    means = sympy.Matrix([inference.law(name).mean() for name in names])
    spread = sympy.Matrix([[covariance_of(inference, row, column) for column in unknowns] for row in unknowns])
    for earlier, answer in own:
        places = list(map(names.index, _members(earlier.query)))
        if earlier.query.kind == "cov":
            spread[places[0], places[1]] = spread[places[1], places[0]] = value_in(inference, answer)
        elif len(places) == 1:
            so_far = FamilyMember(FAMILIES["Normal"], (means[at := places[0]], spread[at, at]), (unknowns[at],))
            law = own_member(inference, so_far, [(earlier, answer)])
            means[at], spread[at, at] = law.mean(), law.variance()
        elif isinstance(answer, Dist) and answer.family == "MultivariateNormal":
            own_means, rows = map(to_sympy, answer.args)
            for row, mean, entries in zip(places, own_means, rows, strict=True):
                means[row] = mean
                for column, entry in zip(places, entries, strict=True):
                    spread[row, column] = entry
        else:
            raise NoAnswer(tr("the earlier answer is no joint Normal."))
    return means, spread


def from_joint_normal(inference: Inference, query: Query, own: Answers) -> Iterator[Working]:
    wanted = {*_needed(inference, query), *(name for earlier, _ in own for name in _members(earlier.query))}
    names = [name for name in inference.model.names if name in wanted]
    means, spread = _own_moments(inference, names, own)
    stated = []
    for place, name in enumerate(names):  # each in turn, and then the rest given it
        law = FamilyMember(FAMILIES["Normal"], (means[place], spread[place, place]), (sympy.Symbol(name),))
        check_arguments(law.family, law.args)
        stated.append(as_variable(name, law))
        slopes = spread[:, place] / spread[place, place]
        means, spread = means + slopes * (law.unknown - means[place]), spread - slopes * spread[place, :]
    yield worked(inference.under(restated(inference, stated, unknowns_asked(inference, query))), query, own)
