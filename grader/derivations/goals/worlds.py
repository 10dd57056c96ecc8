"""Where the claims about a model are tested: values for its symbols, data that fit them, and places for its unknown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from grader.bayes.factors import MEMBER, family_of, is_sample, support_of
from grader.bayes.model import Draws, Model, Summary, Variable, positive_symbols
from grader.bayes.symbolic import NoAnswer
from grader.bayes.written_joint import WrittenJoint, reference
from grader.derivations.goal import Worlds
from grader.derivations.goals.givens import Givens
from grader.derivations.goals.places import places_of, probes_of
from grader.derivations.goals.samples import observed
from grader.derivations.values import DIGITS
from grader.expr.arithmetic import Value, real
from grader.expr.evaluate import Point, Sample, evaluate
from grader.expr.limits import NoValue
from grader.expr.sampling import Between, Domain, Reals, Samples, Wholes, points
from grader.expr.tree import ZERO, Dist, Node, Sym, is_op, op, symbols
from grader.language import tr

SAMPLE_SIZES = (3, 4, 5)  # one for each world
_ATTEMPTS = 400
_MEMBERS_TRIED = 200
_LARGER = 3  # more members, where a posterior has no variance with few


def _whole_names(model: Model) -> set[str]:
    whole = {name for variable in model.variables if variable.family.discrete for name in variable.components}
    for variable in model.variables:
        for name, arg in zip(variable.family.parameters, variable.args, strict=False):
            whole |= symbols(arg) if name in variable.family.counts else set()
    for seen in model.data:
        if isinstance(seen, Summary):
            is_count = model[seen.name].family.discrete and isinstance(seen.total, Sym)
            whole |= symbols(seen.size) | (symbols(seen.total) if is_count and seen.total else set())
    return whole


def _chances(model: Model) -> set[str]:
    """The symbols that stand in a probability."""
    found: set[str] = set()
    for variable in model.variables:
        own = dict(zip(variable.family.parameters, variable.args, strict=False))
        trees = variable.args if variable.labels else [own["p"]] if "p" in own else []
        found.update(*(symbols(tree) for tree in trees if variable.labels or is_op(tree, "pick") or type(tree) is Sym))
    return found - _whole_names(model)


def _domains(model: Model, world: int, size: int) -> dict[str, Domain]:
    """The first world has small whole numbers, so that a student can check a witness by hand."""
    bounded = {seen.name for seen in model.data if model[seen.name].family.support[0] != "-oo"}
    whole, positive = _whole_names(model), positive_symbols(model) | bounded
    domains: dict[str, Domain] = {}
    for name in model.free_symbols:
        if name in _chances(model):
            domains[name] = Between(0, 1)
        elif name in whole or not world:
            domains[name] = Wholes(2, 12 if world else 7)
        else:
            domains[name] = Between(1, 4) if name in positive or world == 1 else Between(-4, -1)
    for seen in model.data:
        variable = model[seen.name]
        if isinstance(seen, Summary) and seen.whole:
            domains.pop(f"{seen.name}_i", None)
            domains[seen.name] = Samples(_members(variable, world), size)
            domains.update(dict.fromkeys(symbols(seen.size), Wholes(size, size)))
        elif seen.name in domains and variable.family.support == ("0", "1"):  # a 0 or 1 is tried both ways
            domains[seen.name] = Wholes(1 - world % 2, 1 - world % 2) if variable.family.discrete else Between(0, 1)
    each = Between(1, 4) if world else Wholes(1, 6)
    return domains | {own.name: Samples(each, size) for own in model.covariates if own.values is None}


def _members(variable: Variable, world: int) -> Domain:
    """Small in one world and large in another, so that each side of a `max` is the greater somewhere."""
    low, high = variable.family.support
    if variable.family.discrete:
        return Wholes(0, 1) if high == "1" else Wholes(int(low) if low.isdigit() else 0, 4)
    if high == "1":
        return Between(0, 1)
    return (
        Wholes(1, 6),
        Between(0, 1),
        Between(-2 if low == "-oo" else 5, 40 if variable.family.name == "Uniform" else 9),
    )[world]


def _requirements(law: Dist, *, with_moments: bool) -> list[Node]:
    family = family_of(law)
    cases = (next(iter(own), "") for own in (family.mean, family.variance) if with_moments)
    moments = (family.formula(text, law.args) for case in cases for text in filter(None, case.split(";")))
    return [*(family.formula(text, law.args) for text in family.requires), *filter(symbols, moments)]


def _on_the_data(model: Model, joint: WrittenJoint, point: Point, *, strict: bool) -> Iterator[Node]:
    """`strict` also keeps symbolic data off the ends of its range, where a wrong exponent could hide."""
    for variable in map(model.__getitem__, model.observed):
        law = joint.factors[variable.name].law
        if variable.family.size:
            yield from (op("<" if strict else "<=", ZERO, Sym(name)) for name in variable.components if name in point)
        if variable.name not in point or law is None:
            continue
        low, high = support_of(law)
        name, is_sampled = Sym(variable.name), isinstance(point[variable.name], Sample)
        least, most = (op("min", name), op("max", name)) if is_sampled else (name, name)
        is_strict = strict and _is_free(model, variable.name)
        relation = "<" if is_strict and not is_sampled else "<="
        yield from (op(relation, low, least), op(relation, most, high))
        yield from [op("<", least, most)] * (is_strict and is_sampled)


def _meets(conditions: Sequence[Node], point: Point) -> bool:
    return all(evaluate(condition, point) for condition in conditions if symbols(condition) <= point.keys())


def _with_unknowns(givens: Givens, joint: WrittenJoint, point: Point, world: int) -> Point | None:
    """Each in turn gets a value that the data and the ones before it allow."""
    found = {**point, **{name: evaluate(value, point) for name, value in givens.values.items()}}
    for turn, name in enumerate(name for name in joint.factors if name not in joint.observed):
        if name in givens.values:
            continue
        if not (places := places_of(joint, name, found)):
            return None
        found |= places[(world + turn) % len(places)]
        levels = (level for level, of in givens.levels.items() if of == name)
        for step, level in enumerate(levels, 1):
            found[level] = places[(world + turn + step) % len(places)][name]
    return found


def _drawn(
    givens: Givens, joint: WrittenJoint, domains: dict[str, Domain], world: int, *, strict: bool, with_moments: bool
) -> Point | None:
    """`strict` also asks for values that all differ, in every world but the first."""
    model, laws = givens.model, filter(None, (*joint.laws.values(), *(own.law for own in joint.factors.values())))
    required = [rule for law in laws for rule in _requirements(law, with_moments=with_moments)]
    required += [
        op("<=", ZERO, arg)
        for own in model.variables
        if own.labels and not own.mentions & model.causes
        for arg in own.args
    ]
    required += givens.conditions
    for drawn in islice(points(domains, world * _ATTEMPTS), _ATTEMPTS if domains else 1):
        with suppress(NoValue):
            point = observed(model, drawn)
            has_twins = world and len(set(drawn.values())) < len(drawn)
            if (strict and has_twins) or not _meets(
                [*required, *_on_the_data(model, joint, point, strict=strict)], point
            ):
                continue
            whole = _with_unknowns(givens, joint, point, world)
            if whole is not None and _meets(required, whole):
                return whole
    return None


def _world(givens: Givens, joint: WrittenJoint, world: int) -> Point:
    """Values that satisfy every family. If the usual ones will not do, as for a share, any are tried."""
    model = givens.model
    whole = _whole_names(model) | model.observed | {"n"} | {covariate.name for covariate in model.covariates}
    counts = {name for seen in model.data if model[seen.name].family.size for name in model[seen.name].components}
    usual = _domains(model, world, SAMPLE_SIZES[world] + _LARGER * givens.needs_moments)
    wide = usual | dict.fromkeys(usual.keys() - whole, Reals(positive=True, scales=(Fraction(1, 3), Fraction(4))))
    wide |= dict.fromkeys(usual.keys() & counts, Wholes(0, 2))
    for with_moments, strict, domains in product(
        dict.fromkeys((givens.needs_moments, False)), (True, False), (usual, wide)
    ):
        own = domains | dict(givens.symbols)
        if (point := _drawn(givens, joint, own, world, strict=strict, with_moments=with_moments)) is not None:
            return point
    raise NoAnswer(
        tr("no values of the symbols make this model valid, so a proof cannot be checked. Give them numbers.")
    )


def _is_free(model: Model, name: str) -> bool:
    """Whether the data are left as symbols, and have values other than the ends of their range."""
    seen = next(seen for seen in model.data if seen.name == name)
    if isinstance(seen, Draws):
        return bool(symbols(seen.values[0])) and model[name].family.name != "Bernoulli"
    return isinstance(seen, Summary) and seen.whole


def quick(point: Point) -> dict[str, Value]:
    """Reals in place of fractions, which are slower; whole numbers stay exact."""

    def one(value: Value) -> Value:
        return int(value) if value == int(value) else real(value, DIGITS)

    return {
        name: Sample(tuple(map(one, value.values)), value.repeats) if isinstance(value, Sample) else one(value)
        for name, value in point.items()
    }


def _other_member(model: Model, point: Point) -> int:
    """One whose value is not the first's, so that what holds of one observation is not taken to hold of any."""
    for sample in (value for seen in model.data if isinstance(value := point.get(seen.name), Sample)):
        places = range(2, min(len(sample), _MEMBERS_TRIED) + 1)
        return next((place for place in places if sample.member(place) != sample.member(1)), min(len(sample), 2))
    return 2


def centres_of(givens: Givens, joint: WrittenJoint) -> list[Point]:
    """One point for each world, with a value for every symbol and variable."""
    model, centres = givens.model, list[Point]()
    has_a_sample = any(is_sample(model[seen.name], seen) for seen in model.data)
    is_open = model.free_symbols or joint.others or givens.symbols or givens.levels
    for world in range(len(SAMPLE_SIZES) if is_open else 1 + has_a_sample):
        point = _world(givens, joint, world)
        anywhere = {
            reference(name).name: point[name] for name in model.variable_names - model.observed if name in point
        }
        centres.append({**point} | anywhere | {MEMBER.name: _other_member(model, point) if world % 2 else 1})
    return centres


def worlds_of(joint: WrittenJoint, centres: Sequence[Point]) -> tuple[Worlds, Worlds]:
    """The points to test claims at, which differ in the joint's unknown, and the probes to test its ranges at."""
    worlds, probes = [], []
    for centre in centres:
        places, shared = places_of(joint, joint.unknown, centre) or [{}], quick(centre)
        worlds.append(tuple(shared | quick(place) for place in (places * 2 if len(places) == 1 else places)))
        known = {name: value for name, value in centre.items() if name != joint.unknown and not name.startswith("#")}
        probes.append(tuple(shared | quick(place) for place in probes_of(joint, known)))
    return tuple(worlds), tuple(probes)
