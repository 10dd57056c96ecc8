"""A problem's plots on a feedback page."""

import base64

from markupsafe import Markup

from grader.bank.instance import Instance
from grader.bayes.symbolic import NoAnswer
from grader.course.gradebook import Mark
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.tree import LISTS, Op
from grader.render.words import messages

_ON_THE_AXIS = ("mean", "mode", "median", "mle", "interval", "hpd")


def _pointed_at(instance: Instance, mark: Mark) -> list[float]:
    """Where on the parameter's axis the student's answer falls."""
    value, part = mark.verdict.value, mark.item.part
    if value is None or not part.ask:
        return []
    query = instance.problem.query_of(part)
    model = instance.problem.model_of(part)
    if query.kind not in _ON_THE_AXIS or query.formula or query.given or model[query.name] not in model.parameters:
        return []
    try:
        return [
            float(evaluate(end, {}))
            for end in (value.args if isinstance(value, Op) and value.name in LISTS else [value])
        ]
    except (NoValue, OverflowError):
        return []


def figures(instance: Instance, marks: list[Mark], language: str) -> Markup:
    """Of the model that the last question is about, with the items that share it."""
    from grader.render.plot import plot

    problem = instance.problem
    asked = [mark for mark in marks if mark.item.part.ask]
    if not asked:
        return Markup()
    last = asked[-1].item
    model = problem.model_of(last.part)
    shown = [mark for mark in asked if problem.model_of(mark.item.part) == model]
    places = [place for mark in shown for place in _pointed_at(instance, mark)]
    name = problem.query_of(last.part).name or model.parameters[0].name
    try:
        picture = plot(instance.inference(last.place), name, language, "svg", places)
    except NoAnswer:
        return Markup()
    words = messages(language)["plot"]
    caption = words["caption"].format(items=", ".join(mark.item.label for mark in shown))
    return Markup(
        '<figure><img class="plot" alt="{}" src="data:image/svg+xml;base64,{}">'
        "<figcaption><small>{}</small></figcaption></figure>"
    ).format(words["description"], base64.b64encode(picture).decode(), caption)
