"""The stages of a short answer's worked solution that lead up to it, and do not state it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.expr.printer import to_text
from grader.expr.tree import Dist, Node, children, is_op
from grader.marking.facts import constant
from grader.render.solution import Worked

Stage = list[Worked]  # some words, and then the lines that they lead to
_A_LEAD_IN = 2  # words, as in "So:"
_RELATIONS = ("=", "≈", "~", "∝")


def _stages(steps: Sequence[Worked]) -> Iterator[Stage]:
    stage: Stage = []
    for step in steps:
        if step.sentence and stage and stage[-1].formula:
            yield stage
            stage = []
        stage.append(step)
    if stage:
        yield stage


def _sides(formula: Node) -> list[Node]:
    return [side for own in children(formula) for side in _sides(own)] if is_op(formula, *_RELATIONS) else [formula]


def _states(stage: Stage, results: Sequence[Node]) -> bool:
    """As the end of a line, or as a parameter of a distribution that it names."""
    shown = [_sides(step.formula)[-1] for step in stage if step.formula]
    shown += [term for step in stage for term in step.terms.values() if isinstance(term, Dist)]
    parameters = {constant(own) for law in shown if isinstance(law, Dist) for own in law.args} - {None}
    texts = set(map(to_text, shown))
    return any(to_text(result) in texts or constant(result) in parameters for result in results)


def _words(stage: Stage) -> Stage:
    return [replace(step, formula=None) for step in stage if step.sentence]


def _before_it_is_worked_out(stage: Stage) -> list[Stage]:
    """Its words, and then its first line up to the second side. Nothing if that is all there is of the line."""
    lines = [step for step in stage if step.formula]
    formula = lines[0].formula if lines else None
    if formula is None or lines[0].continues:
        return []
    if len(sides := _sides(formula)) < 3:
        is_a_sum = len(sides) == 2 and constant(sides[0]) is not None  # an author's key, which has no name
        return [[Worked("", sides[0])]] if is_a_sum else []
    while is_op(children(formula)[0], *_RELATIONS):
        formula = children(formula)[0]
    return [_words(stage), [Worked("", formula)]]


def leading_stages(parts: Sequence[Sequence[Worked]], key: Node) -> list[Stage]:
    """For the last of these parts. One that is only read off an earlier part's working borrows that."""
    *earlier, own = parts
    results = [key, *(_sides(step.formula)[-1] for step in own[-1:] if step.formula)]
    *stages, last = list(_stages(own)) or [[]]
    rule = [step for step in _words(last) if len(step.sentence.split()) > _A_LEAD_IN]
    choices = [[*stages, *_before_it_is_worked_out(last)], [rule], *map(list, map(_stages, reversed(earlier)))]
    kept = ([stage for stage in choice if stage and not _states(stage, results)] for choice in choices)
    return next(filter(None, kept), [])
