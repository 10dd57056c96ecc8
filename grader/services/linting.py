"""`grader lint`: draw many variants of a problem, and try each as a class would."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import unescape
from itertools import chain, islice

from grader import parallel
from grader.bank import dealing, library
from grader.bank.grading import mark_problem
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Problem
from grader.bayes.crosscheck import effort, second_opinion
from grader.bayes.proofs import model_proof
from grader.course.issued import Issued, Question
from grader.course.students import Student
from grader.errors import GraderError, at
from grader.marking.numbers import Tolerance, read_tolerance
from grader.marking.proof import mark_proof
from grader.render import sheet
from grader.render.markup import FORMULA, typeset_all
from grader.render.maths.converter import NotTypeset
from grader.render.maths.mathml import parse
from grader.render.solution import solution
from grader.render.statement import statement, wordings
from grader.resources import LANGUAGES
from grader.services.outcome import counted
from grader.services.typed_keys import unread_keys

_MAX_COUNTED = 20_000  # settings that are gone through to count them
_EFFORT = 41  # to spend on one part's cross-checks: with one unknown, enough for every variant
_TYPED = 3  # variants whose keys are typed in several ways
_WORTH_SAYING = 0.3  # the share of variants that one reason removes


@dataclass(frozen=True)
class Report:
    name: str
    text: str
    passed: bool


@dataclass
class _CrossChecks:
    """How far each part's keys have been held against brute force, by its place."""

    spent: Counter[int] = field(default_factory=Counter)
    missed: set[int] = field(default_factory=set)
    confirmed: set[int] = field(default_factory=set)

    def fault(self, instance: Instance, place: int) -> str | None:
        """A part whose check is slow is checked in the first few variants only."""
        if self.spent[place] >= _EFFORT * (1 if place in self.confirmed else 3):
            return None
        inference, query = instance.inference(place), instance.problem.query_of(instance.problem.parts[place])
        self.spent[place] += effort(inference, query)
        opinion = second_opinion(inference, query)
        (self.missed if opinion.is_missing else self.confirmed).add(place)
        return opinion.fault


def _false_working(instance: Instance, place: int) -> str | None:
    """A stated proof's working is never marked, so nothing else would notice a slip in it."""
    proof = model_proof(instance.stated_steps(place))
    number = mark_proof(proof, instance.proof(place)).first_error
    return proof.split("\n")[number - 1] if number else None


def _key_faults(instance: Instance, rules: list[Tolerance], checks: _CrossChecks) -> Iterator[str]:
    problem = instance.problem
    verdicts = mark_problem(instance, instance.variant.keys, rules, wordings)
    for place, (part, verdict) in enumerate(zip(problem.parts, verdicts, strict=True)):
        if not part.manual and verdict.score != 1:
            yield f"part {place + 1}: its own key is marked {verdict.status} ({verdict.reason})."
        has_working = part.prove and any(stage.working for stage in part.prove.milestones)
        if has_working and (line := _false_working(instance, place)):
            yield f"part {place + 1}: the line '{line}' of its working does not hold."
        if part.ask and (fault := checks.fault(instance, place)):
            yield f"part {place + 1}: {fault}"


def _try_wording(instances: list[Instance], language: str) -> None:
    problem = instances[0].problem
    statements = [statement(instance, language) for instance in instances]
    html = typeset_all(statements, language, "mathjax")
    pages = [html[text] for one in statements for text in one.texts()]
    formulas = {unescape(formula["latex"]) for page in pages for formula in FORMULA.finditer(page)}
    lines = [line for instance in instances[:5] for part in solution(instance, language) for line in part]
    formulas |= {latex for line in lines for latex in (line.latex, *line.words_with_latex.split("$")[1:-1:2])}
    for formula in sorted(formulas):
        try:
            parse(formula)
        except NotTypeset as error:
            raise GraderError(f"the formula {formula} is not sound LaTeX ({error}). Correct it.") from None
    for page in pages:
        if stray := re.search(
            r".{0,30}(\\[a-zA-Z]{2}|\$\s?[a-zA-Z\\]).{0,30}", re.sub(r"<code>.*?</code>", "", FORMULA.sub("", page))
        ):
            raise GraderError(
                f"'{stray[0]}' would print as raw LaTeX. Put it between $ signs, with no space just inside them."
            )
    typst = typeset_all(statements, language, "typst")
    question = Question(
        source="",
        problem=problem,
        points=[part.default_points for part in problem.parts],
        tolerances=[part.tolerance for part in problem.parts],
    )
    issued = Issued(id="", title="lint", language=language, seed="", questions=[question])
    shapes = {re.sub(r"\d+", "0", " ".join(one.texts())): one for one in statements}
    for one in shapes.values():
        sheet.as_pdf(sheet.Sheet(issued, Student(id="lint"), [one]).content(typst.__getitem__, "typst"))


def _count(problem: Problem, fit_share: float) -> str:
    settings = list(islice(problem.parameters.every(), _MAX_COUNTED))
    allowed = len({tuple(values.items()) for values in settings if values is not None})
    if len(settings) == _MAX_COUNTED:
        return f"over {int(allowed * fit_share)} variants" if allowed else "many variants"
    return f"about {round(allowed * fit_share)} variants"


def _lint(problem: Problem, draws: int) -> str:
    rules = [read_tolerance(part.tolerance) for part in problem.parts]
    drawn = [dealing.dressed(problem, values, "lint") for values in islice(dealing.settings(problem, "lint"), draws)]
    results = [dealing.finished(problem, rules, variant) for variant in drawn]
    fit = [result for result in results if isinstance(result, Variant)]
    variants = fit or dealing.deal(problem, "lint", 1, tolerances=rules)
    if problem.textbook:
        variants = [dealing.textbook(problem), *variants]
    instances = [Instance(problem, variant) for variant in variants]
    checks = _CrossChecks()
    for instance in instances:
        typed = unread_keys(instance, rules) if instance in instances[:_TYPED] else ()
        for fault in chain(_key_faults(instance, rules, checks), typed):
            numbers = ", ".join(f"{name} = {value}" for name, value in instance.values.items())
            raise GraderError(f"{fault} The variant was: {numbers or 'the only one'}.")
    for language in LANGUAGES:
        with at(f"in {language}"):
            _try_wording(instances, language)
    count = counted(len(fit), "variant") if len(drawn) < draws else _count(problem, max(len(fit), 1) / draws)
    unfit = Counter((result.cause, result.is_worth_saying) for result in results if not isinstance(result, Variant))
    reasons = "".join(
        f"\n  {times} of {len(drawn)} not issued: {why}"
        for (why, is_worth_saying), times in unfit.most_common()
        if times >= len(drawn) * _WORTH_SAYING or is_worth_saying
    )
    notes = "".join(
        f"\n  part {place + 1}: its exact key could not be cross-checked with numbers. Check it yourself."
        for place in sorted(checks.missed - checks.confirmed)
    )
    return f"ok, {count}{reasons}{notes}"


def _report(draws: int, name: str) -> Report:
    try:
        return Report(name, _lint(library.load(name), draws), True)
    except GraderError as error:
        return Report(name, str(error).removeprefix(f"{name}: "), False)


def lint(names: Sequence[str] = (), draws: int = 40) -> Iterator[Report]:
    names = names or [path.stem for path in library.bank_paths()]
    return parallel.each(partial(_report, draws), names, "Linting", worth_workers=4)
