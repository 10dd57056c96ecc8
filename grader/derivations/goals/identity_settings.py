"""The settings of an identity that an author states: under a model, or in plain symbols and samples."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from grader import problem_sections
from grader.bayes.factors import MEMBER, Factor
from grader.bayes.families import SPELLINGS
from grader.bayes.inference import Inference
from grader.bayes.model import Model
from grader.bayes.proofs.task import Task
from grader.bayes.written_joint import WrittenJoint
from grader.derivations.goal import Setting
from grader.derivations.goals.givens import Givens
from grader.derivations.goals.model_setting import model_setting
from grader.derivations.goals.stated_target import StatedTarget
from grader.derivations.goals.worlds import SAMPLE_SIZES, quick
from grader.derivations.resolve.resolver import Resolver
from grader.errors import GraderError, at
from grader.expr.evaluate import Point, evaluate
from grader.expr.limits import NoValue
from grader.expr.sampling import Between, Domain, Reals, Samples, Wholes, points
from grader.expr.tree import (
    ONE,
    Density,
    Expectation,
    Node,
    Op,
    Product,
    Sum,
    Sym,
    children,
    contains,
    indexed,
    is_op,
    op,
    symbols,
    walk,
)
from grader.language import tr
from grader.reading.scope import Scope

_NO_VARIABLE, _NO_DATA = "#variable", "#data"
_ATTEMPTS = 400
_POINTS = 4  # in a world
_ANY_SIZE = Reals(positive=True, scales=(Fraction(1, 3), Fraction(3, 2)))


def _definitions(target: StatedTarget, scope: Scope) -> dict[str, Node]:
    found = {}
    for text in target.givens:
        match target.read(text, scope):
            case Op("=" | ":=", (Sym(name), formula)):
                found[name] = formula
            case _:
                raise GraderError(
                    tr(
                        "write the given '{text}' as name = formula. Put a condition under {assume}.",
                        text=text,
                        assume=problem_sections.assume(),
                    )
                )
    return found


def _with_definitions(target: StatedTarget, setting: Setting) -> Setting:
    """Each is in terms of those before it."""
    setting = replace(setting, names={**target.values, **setting.names})
    for name, formula in _definitions(target, setting.scope).items():
        with at(tr("given '{name}'", name=name)):
            try:
                term = Resolver(setting).terms(formula)[0]
            except NoValue:
                raise GraderError(
                    tr("it uses something that the givens before it do not define. Define that first.")
                ) from None
        setting = replace(setting, scope=setting.scope.knowing([name]), names={**setting.names, name: term.tree})
    return setting


def _trees(target: StatedTarget, scope: Scope) -> list[Node]:
    others = (*target.givens, *target.assumptions, *(text for own in target.milestones for text in own.also))
    return [*target.relations(scope), *(target.read(text, scope) for text in others)]


def _counts(trees: list[Node]) -> set[str]:
    """The symbols that must be whole: the limits of sums, and what stands in a factorial."""
    found: set[str] = set()
    for node in (node for tree in trees for node in walk(tree)):
        if isinstance(node, Sum | Product):
            found.update(*map(symbols, children(node)[1:]))
        elif is_op(node, "factorial", "binomial", "C"):
            found |= symbols(node)
    return found


def _domains(names: set[str], whole: set[str], world: int) -> Iterator[dict[str, Domain]]:
    """The first world has small whole numbers if it can, so that a student can check a witness by hand."""
    kinds: list[Domain] = [Wholes(2, 7), Between(1, 4), _ANY_SIZE, Reals()]
    for numbers in kinds[bool(world) :]:
        yield {name: Wholes(2, 9) if name in whole else numbers for name in names}


def _allows(conditions: list[Node], needed: list[Node], point: Point) -> bool:
    with suppress(NoValue):
        return all(evaluate(own, point) for own in conditions) and all(
            evaluate(own, point) is not None for own in needed
        )
    return False


def _world(setting: Setting, target: StatedTarget, whole: set[str], world: int) -> tuple[Point, ...]:
    """Values at which the assumptions hold and both sides of the target are defined."""
    resolver, variable, size = Resolver(setting), setting.joint.unknown, SAMPLE_SIZES[world]
    conditions = [resolver.terms(target.read(text, setting.scope))[0].tree for text in target.assumptions]
    needed = [resolver.terms(side)[0].tree for side in children(target.relations(setting.scope)[-1])]
    fixed = {MEMBER.name: 1 + world % 2} | ({"n": size} if setting.vectors else {})
    free = {name: 1 for tree in needed for name in symbols(tree) if name.startswith("?")}
    for members in (Between(-2, 5) if world else Wholes(1, 6), Between(1, 5), Between(0, 1)):
        for domains in _domains({*setting.hyperparameters, variable} - setting.vectors.keys(), whole, world):
            domains |= dict.fromkeys(setting.vectors, Samples(members, size))
            drawn = (point | fixed for point in islice(points(domains, world * _ATTEMPTS), _ATTEMPTS // 8))
            distinct = (point for point in drawn if not world or len(set(point.values())) >= len(domains))
            for point in (point for point in distinct if _allows(conditions, needed, point | free)):
                places = islice(
                    points({variable: _ANY_SIZE if variable not in whole else Wholes(0, 9)}), _ATTEMPTS // 8
                )
                others = (point | place for place in places if _allows(conditions, needed, point | place | free))
                return tuple(map(quick, (point, *islice(others, _POINTS - 1))))
    raise GraderError(
        tr(
            "no values of the symbols meet {assume} and give both sides of the target a value. Check them.",
            assume=problem_sections.assume(),
        )
    )


def symbol_setting(target: StatedTarget) -> Setting:
    """A letter with a subscript `i` is a sample of size `n`. Any other letter is a number."""
    scope = Scope(frozenset(target.values), SPELLINGS, purpose="derivations", expected=("Normal", "Beta", "Gamma"))
    trees, defined = _trees(target, scope), _definitions(target, scope).keys()
    if any(contains(tree, Density, Expectation) for tree in trees):
        raise GraderError(tr("a line names a density or an expectation. Give the problem a `model`."))
    names = set().union(*map(symbols, trees)) - {"const", *defined}
    marked = {name.rpartition("_")[0] for name in names if name.endswith(("_i", "_bar"))}
    samples = marked.union(*map(indexed, trees))
    free = {name for name in names if name.partition("_")[0] not in samples} | ({"n"} if samples else set())
    members = (f"{name}_{mark}" for name in samples for mark in ("i", "bar"))
    variable = target.variable or _NO_VARIABLE
    if target.variable and variable not in free:
        raise GraderError(
            tr(
                "{variable}, under {section}, stands in no line. Name one of the target's symbols.",
                variable=variable,
                section=problem_sections.variable(),
            )
        )
    anything = op("exp", op("sin", Sym(variable)))  # so that no formula is taken for a density of the model
    factors = {
        variable: Factor(variable, anything, components=(Sym(variable),)),
        _NO_DATA: Factor(_NO_DATA, anything, parents=frozenset({variable})),
    }
    setting = Setting(
        scope.knowing({*free, *samples, *members, *defined}),
        WrittenJoint(
            factors, variable, frozenset({_NO_DATA}), closed_forms={(frozenset({_NO_DATA}), frozenset()): ONE}
        ),
        (),
        frozenset({variable}),
        {name: Sym(name) for name in free},
        {name: Sym(name) for name in samples},
        hyperparameters=frozenset({*free, *samples} - {variable}),
        customary={"N": (Sym("n"),)} if "n" in free else {},
        rows=tuple(map(Sym, sorted(samples))),
        size=Sym("n") if samples else None,
        has_fixed_names=True,
    )
    setting, whole = _with_definitions(target, setting), {*target.whole, *_counts(trees)}
    try:
        return replace(setting, worlds=tuple(_world(setting, target, whole, n) for n in range(len(SAMPLE_SIZES))))
    except NoValue:
        raise GraderError(tr("the target holds something that has no value. Check its notation.")) from None


def _own_symbols(target: StatedTarget, setting: Setting) -> Mapping[str, Domain]:
    """Those of the lines that the model does not have."""
    resolver, trees = Resolver(_with_definitions(target, setting)), _trees(target, setting.scope)
    found: set[str] = set()
    for side in (
        side for tree in trees for side in (children(tree) if is_op(tree, "=", "∝", "~", "<", ">") else [tree])
    ):
        with suppress(NoValue):
            found |= resolver.terms(side)[0].notes.guessed
    whole = {*target.whole, *_counts(trees)}
    return {name: Wholes(2, 9) if name in whole else _ANY_SIZE for name in found - {"const"} if name.isidentifier()}


def setting_under(model: Model, target: StatedTarget) -> Setting:
    unobserved = [name for name in model.names if name not in model.observed]
    unknown = (
        model.in_own_names(target.read(target.variable, Scope())) if target.variable else Sym(model.parameters[-1].name)
    )
    if not isinstance(unknown, Sym) or unknown.name not in unobserved:
        raise GraderError(
            tr(
                "under {section}, name one of the model's unknowns: {names}.",
                names=", ".join(unobserved),
                section=problem_sections.variable(),
            )
        )
    laws = Task(Inference(model)).laws(unknown.name) if model.data else {}
    givens = Givens(model, unknown.name, laws, needs_moments=True)
    plain = model_setting(givens)
    conditions = tuple(model.in_own_names(target.read(text, plain.scope)) for text in target.assumptions)
    givens = replace(givens, symbols=_own_symbols(target, plain), conditions=conditions)
    return model_setting(givens, partial(_with_definitions, target))
