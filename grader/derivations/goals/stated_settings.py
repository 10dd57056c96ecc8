"""The settings of stated targets: a partition and an event, or a vector with densities that the author gives."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from grader.bayes.factors import MEMBER, Factor, over_members
from grader.bayes.written_joint import WrittenJoint
from grader.derivations.goal import Setting, Worlds
from grader.derivations.goals.stated_target import StatedTarget
from grader.derivations.goals.worlds import quick
from grader.derivations.resolve.resolver import Resolver
from grader.errors import GraderError, at
from grader.expr.limits import NoValue
from grader.expr.sampling import Between, Domain, Wholes, points
from grader.expr.tree import (
    ONE,
    Density,
    Index,
    Node,
    Num,
    Op,
    Sum,
    Sym,
    joined,
    names_in,
    op,
    rewrite,
    substitute,
    symbols,
    walk,
)
from grader.language import tr

_SIZE = 3  # of a vector, and of a partition
_WORLDS = 3
_POINTS = 4  # in a world


def _vector(name: str) -> Op:
    return op("[]", *(Sym(f"{name}_{place + 1}") for place in range(_SIZE)))


def partition_setting(target: StatedTarget) -> Setting:
    """The cell is the unknown, so the points of a world are its cells."""
    cell, event, weights, chances = target.partition, target.event, _vector("#weight"), _vector("#chance")
    prior = op("/", Index(weights, MEMBER), joined("+", weights.args))
    factors = {cell: Factor(cell, prior), event: Factor(event, Index(chances, MEMBER), parents=frozenset({cell}))}
    total = Sum(substitute(op("*", prior, factors[event].whole), {MEMBER.name: Sym("#cell")}), Sym("#cell"))
    joint = WrittenJoint(factors, cell, frozenset({event}), closed_forms={(frozenset({event}), frozenset()): total})
    domains: dict[str, Domain] = dict.fromkeys(names_in(weights), Wholes(1, 9)) | dict.fromkeys(
        names_in(chances), Between(0, 1)
    )
    worlds = tuple(
        tuple(quick(point | {MEMBER.name: place + 1}) for place in range(_SIZE))
        for point in islice(points(domains), _WORLDS)
    )
    cells = op("[]", *(Num(place + 1) for place in range(_SIZE)))
    return Setting(
        target.scope, joint, worlds, frozenset({MEMBER.name}), {}, {cell: cells}, size=Num(_SIZE), has_fixed_names=True
    )


def _any_function(vector: Op) -> Node:
    """A positive function with nothing special about it."""
    cubes = [op("^", op("+", part, Num(place + 2)), Num(3)) for place, part in enumerate(vector.args)]
    return op("exp", op("sin", joined("+", cubes)))


def _with_given(setting: Setting, name: Density, formula: Node) -> Setting:
    joint, resolver = setting.joint, Resolver(setting)
    try:
        (key,), tree = resolver.terms(name)[0].notes.densities, resolver.terms(formula)[0].tree
    except (NoValue, ValueError):
        raise GraderError(tr("it uses something that the givens before it do not define. Define that first.")) from None
    prior = joint.factors[joint.unknown]
    if key != (frozenset({joint.unknown}), frozenset()):
        return replace(setting, joint=replace(joint, closed_forms={**joint.closed_forms, key: tree}))
    is_each = any("_" in symbol for symbol in symbols(name))
    prior = replace(prior, each=tree, whole=over_members(tree)) if is_each else replace(prior, whole=tree)
    return replace(setting, joint=replace(joint, factors={**joint.factors, joint.unknown: prior}))


def _is_its_own(name: str, target: StatedTarget) -> bool:
    """Whether it is the parameter or one of its components."""
    return name.partition("_")[0] == target.parameter


def _any_joint(target: StatedTarget, givens: list[Node], vector: Op) -> WrittenJoint:
    """Until a given says otherwise, the prior and the likelihood are any positive functions."""
    densities = (node for given in givens for node in walk(given) if isinstance(node, Density))
    data = next((name for node in densities for name in sorted(symbols(node)) if not _is_its_own(name, target)), "D")
    unknown = target.parameter
    factors = {
        unknown: Factor(unknown, _any_function(op("[]", *reversed(vector.args))), components=vector.args),
        data: Factor(data, _any_function(vector), parents=frozenset({unknown})),
    }
    return WrittenJoint(
        factors, unknown, frozenset({data}), closed_forms={(frozenset({data}), frozenset()): op("exp", Num(-2))}
    )


def _vector_worlds(free: set[str], vector: Op) -> Worlds:
    places = list(islice(points(dict.fromkeys(names_in(vector), Between(-2, 2))), _POINTS * _WORLDS))
    return tuple(
        tuple(quick(point | place | {MEMBER.name: 1}) for place in places[world::_WORLDS])
        for world, point in enumerate(islice(points(dict.fromkeys(free, Between(1, 3))), _WORLDS))
    )


def _without_densities(tree: Node) -> Node:
    return rewrite(tree, lambda node: ONE if isinstance(node, Density) else None)


def vector_setting(target: StatedTarget) -> Setting:
    """Each given gives a density of the joint distribution its formula, in terms of those before it."""
    vector, givens, size = _vector(target.parameter), [target.read(text) for text in target.givens], Num(_SIZE)
    relations = (given.args for given in givens if isinstance(given, Op))
    defined = {sides[0].name: sides[1] for sides in relations if isinstance(sides[0], Sym)}
    used = set().union(*(symbols(_without_densities(tree)) for tree in (*givens, *target.relations())))
    free = {name for name in used if not _is_its_own(name, target)} - {"const", *defined}
    setting = Setting(
        target.scope.knowing(free | defined.keys()),
        _any_joint(target, givens, vector),
        _vector_worlds(free, vector),
        frozenset(names_in(vector)),
        {**{name: Sym(name) for name in (*free, *names_in(vector))}, **target.values, **defined},
        {target.parameter: vector},
        hyperparameters=frozenset(free),
        customary=dict.fromkeys(("d", "n", "K", "N", "m", "p"), (size,)),
        things=tuple(map(Sym, sorted(free))),
        size=size,
        has_fixed_names=True,
    )
    for text, given in zip(target.givens, givens, strict=True):
        match given:
            case Op("=" | "∝", (Density() as name, formula)):
                with at(tr("given '{text}'", text=text)):
                    setting = _with_given(setting, name, formula)
            case Density() | Op("=" | "∝", (Sym(), _)):
                continue
            case _:
                raise GraderError(
                    tr("write the given '{text}' as a name alone, such as p(D | w), or as name = formula.", text=text)
                )
    return setting
