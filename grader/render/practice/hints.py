"""Hints, from the gentlest on. Each has a name, so that an attempt stores which were given and not their words."""

from collections.abc import Collection, Sequence
from functools import lru_cache, partial

from markupsafe import Markup, escape

from grader.bank.instance import Instance
from grader.language import reader, to_translate, tr
from grader.marking.choice import LETTERS
from grader.marking.proof import mark_proof
from grader.marking.verdict import or_review
from grader.render.maths import with_maths
from grader.render.own_work.passages import passages
from grader.render.practice.solutions import typeset_steps
from grader.render.practice.stages import leading_stages
from grader.render.solution import solution
from grader.render.statement import authored
from grader.render.words import messages

_ADVICE = {
    "setup": to_translate("Write out the likelihood and the prior with this problem's numbers, and multiply them."),
    "collect": to_translate("Multiply out, bring like terms together, and drop factors that are free of the unknown."),
    "square": to_translate("Complete the square in the exponent, so that the unknown stands in it only once."),
    "name": to_translate("Compare your kernel with the densities that you know. Name the family and its parameters."),
    "log": to_translate("Take the logarithm. It is highest at the same place, and turns products into sums."),
    "derivative": to_translate("Differentiate with respect to the unknown."),
    "solve": to_translate("Set the derivative to zero, and solve for the unknown."),
    "rule": to_translate("Write down the general rule that leads from the model to what is asked, before any numbers."),
    "working": to_translate("Put this problem's distributions and numbers into the rule."),
    "result": to_translate("Work out what is left, until no integral, sum or named density remains."),
    "jacobian": to_translate("Write the old variable in terms of the new one, and differentiate."),
    "density": to_translate("Put the new variable into the old density, and multiply by the size of the derivative."),
    "differentiate": to_translate("Differentiate the log likelihood twice."),
    "information": to_translate("Take minus the expected value of the second derivative."),
    "prior": to_translate("Take the square root of the information."),
}
_MOST_TRIES = 12
_LINE = ":line"  # after a milestone's name, for the hint that shows it


def _missing(instance: Instance, place: int, answer: str, tries: int = _MOST_TRIES) -> tuple[str, ...]:
    """Where the marker cannot decide the whole, it goes by as much of the beginning as it can decide."""
    goal = instance.proof(place)
    verdict = or_review(partial(mark_proof, answer, goal))
    if verdict.status == "review" and verdict.lines and tries > 1:
        doubtful = [line.number for line in verdict.lines if line.status in ("unread", "wrong")]
        before = verdict.lines[: min(doubtful, default=len(verdict.lines)) - 1]
        return _missing(instance, place, "\n".join(line.text for line in before).rstrip(), tries - 1)
    if verdict.status in ("review", "blank"):
        return tuple(milestone.name for milestone in goal.milestones)
    return verdict.missing


@lru_cache(maxsize=64)
def _model_lines(instance: Instance, place: int) -> dict[str, list[str]]:
    """For each milestone, the lines of the model proof that take it there from the one before."""
    lines, found, start = instance.variant.keys[place].split("\n"), dict[str, list[str]](), 0
    names = [milestone.name for milestone in instance.proof(place).milestones]
    for end in range(1, len(lines) + 1):
        missing = _missing(instance, place, "\n".join(lines[:end]), tries=1) if end < len(lines) else ()
        if reached := [name for name in names if name not in missing and name not in found]:
            found |= dict.fromkeys(reached, lines[start:end])
            start = end
    return found


def _gently(instance: Instance, place: int, milestone: str) -> Markup:
    language, proof = reader().language, instance.problem.parts[place].prove
    if proof:
        stage = proof.milestones[int(milestone) - 1]
        name = authored(instance, stage.name, language) or tr("step {number}", number=milestone)
        advice = authored(instance, stage.working[0].words if stage.working else stage.words, language)
    else:
        name, advice = messages(language)["milestones"][milestone], tr(_ADVICE.get(milestone, ""))
    return Markup("<p><b>{}</b> {}</p>").format(
        with_maths(tr("Next: {name}.", name=name)), with_maths(advice.rstrip(":"))
    )


def _for_a_derivation(instance: Instance, place: int, name: str) -> Markup:
    if not name.endswith(_LINE):
        return _gently(instance, place, name)
    text = "\n".join(_model_lines(instance, place)[name.removesuffix(_LINE)])
    return Markup("").join(Markup("<div>{}</div>").format(passage.html) for passage in passages(text))


@lru_cache(maxsize=64)
def _ladder(instance: Instance, place: int, language: str) -> list[Markup]:
    """For a short answer, the stages of its worked solution. For a choice, wrong options until two are left."""
    part = instance.problem.parts[place]
    if part.choices:
        wrong = [letter for letter in LETTERS[: len(part.choices)] if letter != instance.variant.keys[place]]
        wrong.sort(key=lambda letter: instance.variant.orders[place][LETTERS.index(letter)])
        return [Markup("<p>{}</p>").format(tr("It is not {letter}.", letter=letter)) for letter in wrong[:-1]]
    if part.manual:
        return []
    return list(map(typeset_steps, leading_stages(solution(instance, language)[: place + 1], instance.key(place).tree)))


def next_hint(instance: Instance, place: int, answer: str, given: Collection[str]) -> str | None:
    """For a derivation it is about the first milestone that the answer has not reached: in words, then its line."""
    if instance.problem.parts[place].is_proof:
        names = [name + depth for name in _missing(instance, place, answer) for depth in ("", _LINE)]
    else:
        names = [str(rung) for rung in range(len(_ladder(instance, place, reader().language)))]
    return next((name for name in names if name not in given), None)


def as_html(instance: Instance, place: int, names: Sequence[str], *, has_run_out: bool = False) -> str:
    if instance.problem.parts[place].is_proof:
        hints = [_for_a_derivation(instance, place, name) for name in names]
    else:
        hints = _ladder(instance, place, reader().language)[: len(names)] if names else []
    html = Markup("").join(Markup("<li>{}</li>").format(hint) for hint in hints)
    if has_run_out:
        html += Markup('<li class="last">{}</li>').format(
            escape(tr("There is no further hint. The solution has the rest."))
        )
    return str(html)
