"""The stages of a derivation, which are the worked solution."""

from dataclasses import replace

from grader.bayes.formulas import unknowns_in
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference, entangled
from grader.bayes.model import Variable
from grader.bayes.query import Query
from grader.bayes.update import Update
from grader.bayes.working.closing import just_the_answer
from grader.bayes.working.heads import given, law_of
from grader.bayes.working.lesson import Asked, Lesson, Steps
from grader.bayes.working.one_unknown import updating
from grader.bayes.working.priors import finding_the_prior
from grader.bayes.working.proving import proof_lesson
from grader.bayes.working.rules import law_tree
from grader.bayes.working.several import among_several
from grader.bayes.working.stating import defining, foreseeing
from grader.bayes.working.tables import cases_of, listing
from grader.bayes.writing import WorkedStep
from grader.expr.printer import to_text
from grader.expr.tree import Sym, children, symbols

_NO_LAW = ("found-above", "arithmetic", "evidence-constants", "evidence-integral")  # endings that need no posterior
_SAID_ONCE = (
    "family-mean",
    "family-var",
    "mass",
    "add-masses",
    "mass-of-the-opposite",
    "bounds",
    "recall",
    "cov-from-matrix",
)  # when they come twice running


def _asked_about(inference: Inference, query: Query) -> list[str]:
    """The unknowns and future observations that the answer is worked from."""
    if query.kind == "evidence":
        return [variable.name for variable in inference.model.parameters]
    names = set().union(*map(symbols, query.trees)) or {query.name}
    vectors = {
        name
        for name in names | {query.name}
        if inference.model.variable_names >= {name} and inference.model[name].family.size
    }
    return unknowns_in(inference, (names | {query.name}) - vectors) + sorted(vectors)


def _to_the_posterior(
    lesson: Lesson, inference: Inference, unknowns: tuple[Variable, ...], names: list[str], kind: str = "posterior"
) -> Steps:
    model, source = inference.model, inference.source(unknowns[0].name)
    if isinstance(source, HypothesisTable):
        rows = tuple(case.events for case in cases_of(inference, source, names))
        yield from lesson.once((model, unknowns, rows), listing(lesson, inference, source, names))
        lesson.shown.setdefault((model, unknowns), lesson.part)
    elif isinstance(source, Update):
        if lesson.showed_earlier((model, unknowns)) and (law := source.posterior.named):
            recalled = WorkedStep("recall", law_of([Sym(unknowns[0].name)], given(inference)), "~", law_tree(law))
            yield from lesson.once((model, unknowns, lesson.part), [recalled])
        yield from lesson.once((model, unknowns), updating(lesson, inference, source))
    else:
        yield from among_several(lesson, inference, source, names, _to_the_posterior, kind)


def _leading_up(lesson: Lesson, inference: Inference, query: Query) -> Steps:
    """To the posterior of each unknown that the answer is worked from."""
    for one in query.parts:
        yield from _leading_up(lesson, inference, one)
    inference, query = inference.conditioned(query)
    names = [] if query.parts or query.kind in ("mle", "likelihood", "fisher") else _asked_about(inference, query)
    start = inference.before_the_data if query.kind == "prior" else inference
    for unknowns in dict.fromkeys(entangled(start.model, name) for name in names):
        for variable in unknowns:
            yield from defining(lesson, inference, variable)
            if not (variable.is_jeffreys and len(unknowns) > 1 and query.kind != "prior"):  # or else it is only quoted
                yield from lesson.once(variable, finding_the_prior(lesson, inference, variable))
        if not (query.kind == "prior" and any(variable.is_improper for variable in unknowns)):
            yield from _to_the_posterior(lesson, start, unknowns, names if query.kind != "evidence" else [], query.kind)
    for name in filter(inference.is_future, names):
        yield from foreseeing(lesson, inference, inference.model[name])


def _repeats(new: WorkedStep, old: WorkedStep) -> bool:
    """Whether it only says what an earlier line arrived at."""
    if not (new.left and new.right and old.left and old.right) or to_text(new.left) != to_text(old.left):
        return False
    is_one_law = new.relation == old.relation == "~"  # perhaps in decimals, and then in fractions
    return (
        is_one_law or new.right in (old.right, *children(old.right)[-1:]) or new.stage in ("add-cases", "evidence-sum")
    )


def _tidied(lead: list[WorkedStep], ending: list[WorkedStep]) -> list[WorkedStep]:
    """Without repeats, or a reminder of a posterior that the ending names itself or does not use."""
    needs_a_reminder = not any("law" in step.terms for step in ending) and any(
        s.stage not in _NO_LAW for s in ending[:1]
    )
    kept: list[WorkedStep] = []
    said = WorkedStep("")
    for step in lead + ending:
        is_the_result = bool(ending) and step is ending[-1]
        recent = kept[-1:] if is_the_result or step.stage not in ("add-priors", "add-cases") else kept
        if (step.stage == "recall" and not needs_a_reminder) or any(_repeats(step, old) for old in recent):
            continue
        is_said = step.stage == said.stage and step.terms.get("rule") == said.terms.get("rule")
        kept.append(replace(step, stage="likewise") if is_said and step.stage in _SAID_ONCE else step)
        said = said if step.stage.startswith("define-") else step
    return kept


def _proving(lesson: Lesson, inference: Inference, query: Query) -> list[WorkedStep]:
    """A proof of a posterior cannot quote it from an earlier part."""
    is_of_a_posterior = query.kind == "posterior" and not query.formula and not inference.is_future(query.name)
    defined: dict[object, int] = {
        key: part for key, part in lesson.shown.items() if isinstance(key, tuple) and key[0] == "define"
    }
    own = Lesson(defined, lesson.part) if is_of_a_posterior else lesson
    steps = proof_lesson(own, inference, query, _leading_up)
    lesson.shown |= own.shown
    if query.kind == "prior" and not query.formula:
        lesson.shown[inference.model[query.name]] = lesson.part
    return steps


def explained(lesson: Lesson, inference: Inference, query: Query) -> list[WorkedStep]:
    """The steps of the lesson's next part, without those that it has shown already."""
    lesson.part += 1
    if query.proof:
        return _proving(lesson, inference, query)
    asked = Asked(lesson, *inference.conditioned(query))
    lead, ending = lesson.attempt(_leading_up(lesson, inference, query)) or [], asked.working()
    ending = ending or ([just_the_answer(asked, "found-above")] if not lead or lesson.showed_earlier(asked.key) else [])
    return _tidied(lead, ending)


def steps(inference: Inference, queries: list[Query]) -> list[list[WorkedStep]]:
    lesson = Lesson()
    return [explained(lesson, inference, query) for query in queries]
