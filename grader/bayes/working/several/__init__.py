"""Bayes' rule for several unknowns: the joint posterior, its marginals, and the weights of a mixture."""

from collections.abc import Callable

import sympy

from grader.bayes.inference import Inference
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.symbolic import Expr, to_tree
from grader.bayes.working.heads import given
from grader.bayes.working.lesson import Asked, Lesson, Steps
from grader.bayes.working.rules import law_tree
from grader.bayes.working.several import mixtures, student
from grader.bayes.working.several.evidence import evidence_steps
from grader.bayes.working.several.exponent import inverted
from grader.bayes.working.several.factors import Product
from grader.bayes.working.several.integrating import marginalising
from grader.bayes.working.several.normal import NormalModel
from grader.bayes.writing import WorkedStep, plain
from grader.expr.tree import Density, Sym, joined, op


def _or_else(lesson: Lesson, steps: Steps, briefly: Steps) -> Steps:
    """A failure to explain must not lose the result."""
    found = lesson.attempt(steps)
    yield from briefly if found is None else found


def _joining(product: Product) -> Steps:
    yield from product.steps()
    if model := NormalModel.of(product):
        yield from model.joining()


def _of_the_spread(model: NormalModel) -> list[WorkedStep]:
    return model.product.lesson.once((model.product.source, "spread"), model.to_the_spread())


def _first_the_spread(model: NormalModel) -> list[WorkedStep]:
    """Where it is only a means to another law."""
    steps = _of_the_spread(model)
    return [WorkedStep("t-plan", terms={"spread": to_tree(model.spread)}), *steps] if steps else []


def _of_a_normal_model(model: NormalModel, unknown: Expr) -> Steps:
    product = model.product
    if model.spread is None:
        yield model.one_of_them(unknown)
        return
    yield from _of_the_spread(model) if unknown == model.spread else _first_the_spread(model)
    if unknown != model.spread and (law := product.inference.law(str(unknown)).named):
        yield from product.lesson.once((product.source, "given", unknown), [model.one_of_them(unknown)])
        yield from student.averaging_over_the_spread(model, to_tree(unknown), *model.moments(unknown), law)


def _marginal(product: Product, keep: set[Expr]) -> Steps:
    if not (model := NormalModel.of(product)):
        yield from marginalising(product, keep)
    elif len(keep) == 1:
        yield from _of_a_normal_model(model, *keep)
    elif model.spread is None:
        yield WorkedStep("joint-some", terms={"names": joined("()", sorted(map(to_tree, keep), key=str))})
    else:
        yield from marginalising(product, keep)


def _just_the_law(inference: Inference, name: str) -> Steps:
    if law := inference.law(name).named:
        yield WorkedStep("joint-so", Density("", (Sym(name),), given(inference)), "~", law_tree(law))


def marginal(lesson: Lesson, inference: Inference, source: JointPosterior, names: list[str]) -> list[WorkedStep]:
    """To the posterior of these unknowns, once the joint posterior has been shown."""
    first = source.branches[0]
    keep = set(map(sympy.Symbol, names)) & set(first.joint.unknowns)
    is_all = len(keep) == len(first.joint.unknowns) and not first.row
    if not keep or is_all or (first.row and len(keep) > 1):
        return []
    name = min(map(str, keep))
    steps = (
        mixtures.mixing(inference, source, name) if first.row else _marginal(Product(lesson, inference, source), keep)
    )
    return lesson.once(
        (source, *sorted(map(str, keep))),
        _or_else(lesson, steps, _just_the_law(inference, name) if len(keep) == 1 else iter(())),
    )


def among_several(
    lesson: Lesson,
    inference: Inference,
    source: JointPosterior,
    names: list[str],
    updating: mixtures.Updating,
    kind: str,
) -> Steps:
    """`updating` gives the steps within one case of a mixture, and `kind` is that of the query."""
    if source.branches[0].row:
        steps, briefly = mixtures.each_case(lesson, inference, source, updating), mixtures.in_general(inference, source)
    else:
        steps, briefly = _joining(Product(lesson, inference, source)), iter([WorkedStep("joint-in-general")])
    yield from lesson.once(source, _or_else(lesson, steps, briefly))
    is_a_ratio = (
        kind == "bayes_factor" and len(source.branches) == 2 and names == list(map(str, source.branches[0].row))
    )
    if (source, "evidences") in lesson.shown and not is_a_ratio:
        yield from lesson.once((source, "weights"), mixtures.weights(inference, source))
    yield from marginal(lesson, inference, source, names) if len(names) == 1 else ()


def _joined(asked: Asked, name: str) -> JointPosterior | None:
    """The joint posterior behind a variable, if the solution has shown it."""
    source = asked.inference.source(name)
    return source if isinstance(source, JointPosterior) and source in asked.lesson.shown else None


def joint_marginal(asked: Asked) -> list[WorkedStep]:
    """To the joint posterior of some of the unknowns."""
    source = _joined(asked, asked.query.name)
    return marginal(asked.lesson, asked.inference, source, asked.unknowns) if source else []


def _as_a_t(asked: Asked, source: JointPosterior) -> Steps:
    inference, law = asked.inference, asked.law.named
    model = NormalModel.of(Product(asked.lesson, inference, source)) if law and law.family.name == "StudentT" else None
    if law is None or model is None:
        return
    formula, noise = asked.subject, sympy.S.Zero
    if asked.is_about_the_future:
        if not formula.is_Symbol:
            return
        formula, variance = inference.args(inference.model[str(formula)])
        noise = variance / model.scale
    if formula.free_symbols & set(map(sympy.Symbol, inference.model.names)) <= set(model.exponent.unknowns):
        yield from _first_the_spread(model)
        yield from student.of_a_formula(model, plain(asked.subject), formula, noise, law)


def _normal_model(asked: Asked, name: str) -> NormalModel | None:
    """If the solution has shown its completed square."""
    source = _joined(asked, name)
    is_a_mixture = source and source.branches[0].row
    return NormalModel.of(Product(asked.lesson, asked.inference, source)) if source and not is_a_mixture else None


def evidence_of_a_normal_model(asked: Asked) -> list[WorkedStep]:
    inference = asked.inference
    model = _normal_model(asked, inference.model.parameters[0].name)
    is_whole = model and len(model.product.likelihoods) == len(inference.model.data) and not inference.model.held
    return list(evidence_steps(asked, model)) if model and is_whole else []


def covariance_over_the_spread(asked: Asked, first: Expr, second: Expr) -> list[WorkedStep]:
    """Of two unknowns in a Normal mean whose variance is unknown too."""
    model = _normal_model(asked, asked.query.name)
    if not model or model.spread is None or not {first, second} <= set(model.exponent.unknowns):
        return []
    exponent, average = model.exponent, asked.about("mean", model.scale)
    entry = plain(exponent.inverse[exponent.unknowns.index(first), exponent.unknowns.index(second)])
    terms = {"spread": to_tree(model.spread), "covariance": op("*", plain(model.scale), inverted(exponent.letter("A")))}
    result = asked.result("joint-covariance", op("*", entry, average.head), op("*", entry, average.answer), **terms)
    return [*_of_the_spread(model), *average.working(), result]


def _case_by_case(asked: Asked, source: JointPosterior, law_steps: Callable[[Asked], list[WorkedStep]]) -> Steps:
    for case in mixtures.cases_of(asked.inference, source):
        steps = law_steps(asked.other(asked.query, case.inference))
        yield from mixtures.in_the_case(asked.inference.model, case.events, steps)
    yield from mixtures.mixing(asked.inference, source, asked.query.name)


def law_among_several(asked: Asked, law_steps: Callable[[Asked], list[WorkedStep]]) -> list[WorkedStep]:
    """Of an unknown, a new observation or a linear formula. Nothing where the ways of one unknown serve."""
    if not (source := _joined(asked, asked.query.name)):
        return []
    if asked.subject.is_Symbol and not asked.is_about_the_future:
        return marginal(asked.lesson, asked.inference, source, [asked.query.name])
    if not source.branches[0].row:
        return asked.lesson.attempt(_as_a_t(asked, source)) or []
    return (asked.subject.is_Symbol and asked.lesson.attempt(_case_by_case(asked, source, law_steps))) or []
