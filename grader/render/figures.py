"""A problem's plots on a feedback page, with the right answers and the student's own marked on them."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from markupsafe import Markup

from grader.bank.digits import USUAL
from grader.bank.instance import Instance
from grader.bayes.inference import Inference
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.query import ON_THE_AXIS, Query
from grader.bayes.symbolic import NoAnswer
from grader.course.gradebook import Mark
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.tree import LISTS, Node, Op
from grader.render.naming import naming_of
from grader.render.words import messages

_MAX_PLOTS = 3  # for one problem
_FIGURE = Markup("<figure>{}<figcaption><small>{}</small></figcaption></figure>")


@dataclass
class _Subject:
    """One parameter under one model, and the items that are about it."""

    inference: Inference
    name: str
    is_conditional: bool
    is_asked_for: bool = False  # its posterior or a value of it
    items: list[str] = field(default_factory=list)
    on_the_axis: list[Mark] = field(default_factory=list)


def _is_a_value_of(name: str, query: Query) -> bool:
    """Not a prediction, a spread, a probability, or a value of some function of it."""
    return query.kind in ON_THE_AXIS and query.name == name and not query.formula and not query.proof


def _subjects(instance: Instance, marks: list[Mark]) -> list[_Subject]:
    """Those that are asked for, and the one that the problem ends with."""
    from grader.render.plot.chart import parameter_behind

    found: dict[object, _Subject] = {}
    last = None
    for mark in (mark for mark in marks if mark.item.part.ask and not mark.voided):
        asked = instance.problem.query_of(mark.item.part)
        with suppress(NoAnswer):
            inference, query = instance.inference(mark.item.place).conditioned(asked)
            if not inference.model.parameters:
                continue
            name = parameter_behind(inference, query.name or inference.model.parameters[0].name)
            if query.name not in ("", name) and isinstance(inference.source(name), JointPosterior):
                continue  # a prediction rests on all of several unknowns, and no one of them shows it
            is_conditional = inference is not instance.inference(mark.item.place)
            last = found.setdefault((inference.model, name), _Subject(inference, name, is_conditional))
            last.items.append(mark.item.label)
            last.on_the_axis += [mark] * _is_a_value_of(name, query)
            last.is_asked_for |= bool(last.on_the_axis) or (query.kind, query.name) == ("posterior", name)
    return [subject for subject in found.values() if subject.is_asked_for or subject is last][-_MAX_PLOTS:]


def _ends(value: Node | None) -> tuple[float, ...]:
    """A number, or the two ends of an interval; nothing for anything else."""
    if value is None:
        return ()
    try:
        trees = value.args if isinstance(value, Op) and value.name in LISTS else [value]
        ends = tuple(float(evaluate(tree, {})) for tree in trees)
    except (NoValue, OverflowError):
        return ()
    return ends if all(map(math.isfinite, ends)) else ()


def _answers(instance: Instance, mark: Mark) -> Iterator[tuple[str, tuple[float, ...]]]:
    """Whose each is, by its key in the messages, and where it falls."""
    right = _ends(instance.key(mark.item.place).tree)
    own = _ends(mark.verdict.value) if mark.verdict.status != "review" else ()
    if len(own) != len(right) or not own:
        yield from [("right", right)] * bool(right)
    elif mark.status == "correct" and all(math.isclose(*pair, rel_tol=0.01) for pair in zip(own, right, strict=True)):
        yield "yours-and-right", right
    else:
        yield from (("right", right), ("yours", own))


def _figures(ends: tuple[float, ...], digits: int) -> str:
    texts = [f"{end:.{digits}g}" if not 10**digits <= abs(end) < 1e9 else f"{end:.0f}" for end in ends]
    return (texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]").replace("-", "−").replace("e−", "e-")


def _figure(instance: Instance, subject: _Subject, language: str) -> Markup:
    from grader.render.plot.chart import chart_of
    from grader.render.plot.drawing import Pointer, as_svg

    words, pointers = messages(language)["plot"], []
    for mark in subject.on_the_axis:
        digits = instance.variant.digits.get(mark.item.place, USUAL) + 1
        for whose, ends in _answers(instance, mark):
            label = words[whose].format(item=mark.item.label, value=_figures(ends, digits))
            pointers.append(Pointer(label, ends, is_right=whose != "yours"))
    chart = chart_of(subject.inference, subject.name, [end for pointer in pointers for end in pointer.ends])
    svg = as_svg(chart, language, pointers, naming_of(instance, language).label)
    caption = words["conditional-caption" if subject.is_conditional else "caption"]
    return _FIGURE.format(Markup(svg), caption.format(items=", ".join(subject.items)))


def figures(instance: Instance, marks: list[Mark], language: str) -> Markup:
    """They show the right answers, so they are only for a student who may see the solutions."""
    drawn = []
    for subject in _subjects(instance, marks):
        with suppress(NoAnswer):  # as for a problem in symbols
            drawn.append(_figure(instance, subject, language))
    return Markup("").join(drawn)
