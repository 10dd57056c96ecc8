"""`grader lint`: draw many variants of a problem, and try each as a class would."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Literal

from grader import parallel
from grader.bank import dealing, library
from grader.bank.grading import mark_problem
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Problem
from grader.bank.screening import Unfit
from grader.bayes.crosscheck import effort, second_opinion
from grader.bayes.proofs import model_proof
from grader.course.issued import Issued, Question
from grader.course.students import Student
from grader.errors import GraderError, at
from grader.language import tr, tr_n
from grader.marking.numbers import Tolerance, read_tolerance
from grader.marking.proof import mark_proof
from grader.render import sheet
from grader.render.markup import typeset_all
from grader.render.solution import solution
from grader.render.statement import statement, wordings
from grader.resources import LANGUAGES
from grader.services import findings, placing_faults
from grader.services.findings import Finding, found
from grader.services.outcome import counted
from grader.services.typed_keys import unread_keys
from grader.side_process import steps

_MAX_COUNTED = 20_000  # settings that are gone through to count them
_EFFORT = 41  # to spend on one part's cross-checks: with one unknown, enough for every variant
_TYPED = 3  # variants whose keys are typed in several ways
_WORTH_SAYING = 0.3  # the share of variants that one reason removes


@dataclass(frozen=True)
class Report:
    name: str
    text: str
    passed: bool


@dataclass(frozen=True)
class Passed:
    variants: int  # that can be issued
    counted_as: Literal["exactly", "about", "over"]
    notes: list[Finding]

    def line(self) -> str:
        """For a terminal, where a script may read its start."""
        if self.counted_as == "exactly":
            count = counted(self.variants, "variant")
        else:
            count = f"{self.counted_as} {self.variants} variants" if self.variants else "many variants"
        return "\n  ".join([f"ok, {count}", *(note.text for note in self.notes)])

    def sentence(self) -> str:
        if self.counted_as == "exactly":
            return tr_n(
                "All checks pass. There is {count} variant, so everyone gets the same numbers.",
                "All checks pass. There are {count} variants; a larger class will share them.",
                self.variants,
            )
        if not self.variants:
            return tr("All checks pass. There are many variants.")
        if self.counted_as == "about":
            return tr("All checks pass. There are about {count} variants.", count=self.variants)
        return tr("All checks pass. There are over {count} variants.", count=self.variants)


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


def _key_faults(instance: Instance, rules: list[Tolerance], checks: _CrossChecks) -> Iterator[tuple[int, str]]:
    """Each with its part."""
    problem = instance.problem
    verdicts = mark_problem(instance, instance.variant.keys, rules, wordings)
    for place, (part, verdict) in enumerate(zip(problem.parts, verdicts, strict=True)):
        if not part.manual and verdict.score != 1:
            fault = tr(
                "part {part}: its own key is marked {status} ({reason}). Write the key or the question in another way.",
                part=place + 1,
                status=verdict.status,
                reason=verdict.reason,
            )
            yield place, fault
        has_working = part.prove and any(stage.working for stage in part.prove.milestones)
        if has_working and (line := _false_working(instance, place)):
            yield (
                place,
                tr(
                    "part {part}: the line '{line}' of its working does not hold. Correct it.",
                    part=place + 1,
                    line=line,
                ),
            )
        if part.ask and (doubt := checks.fault(instance, place)):
            yield place, tr("part {part}: {fault}", part=place + 1, fault=doubt)


def _try_goals(instance: Instance) -> None:
    """The marker would only say that it refuses the key."""
    for place, part in enumerate(instance.problem.parts):
        try:
            if part.is_proof:
                instance.proof(place)
        except GraderError as error:
            raise found(["parts", place], tr("part {part}: {fault}", part=place + 1, fault=error)) from None


def _try_keys(instances: list[Instance], rules: list[Tolerance]) -> list[Finding]:
    """Gives what could not be checked."""
    _try_goals(instances[0])
    checks = _CrossChecks()
    for instance in steps(instances, tr("Checking keys")):
        typed = unread_keys(instance, rules) if instance in instances[:_TYPED] else ()
        for place, fault in chain(_key_faults(instance, rules, checks), typed):
            if numbers := ", ".join(f"{name} = {value}" for name, value in instance.values.items()):
                fault = tr("{fault} The variant was: {numbers}.", fault=fault, numbers=numbers)
            raise found(["parts", place], fault)
    return [
        Finding(
            ("parts", place, "ask"),
            tr(
                "part {part}: its exact key could not be cross-checked with numbers. Check it yourself.", part=place + 1
            ),
        )
        for place in sorted(checks.missed - checks.confirmed)
    ]


def _try_wording(instances: list[Instance], language: str) -> None:
    problem = instances[0].problem
    statements = [statement(instance, language) for instance in instances]
    html = typeset_all(statements, language, "mathjax")
    for text in dict.fromkeys(text for one in statements for text in one.texts()):
        findings.check_text(html[text])
    solved = (solution(instance, language) for instance in steps(instances[:5], tr("Checking the wording")))
    lines = [line for parts in solved for part in parts for line in part]
    for formula in sorted(
        {latex for line in lines for latex in (line.latex, *line.words_with_latex.split("$")[1:-1:2])}
    ):
        findings.check_formula(formula)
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


def _count(problem: Problem, fit_share: float) -> tuple[int, Literal["about", "over"]]:
    settings = list(islice(problem.parameters.every(), _MAX_COUNTED))
    allowed = len({tuple(values.items()) for values in settings if values is not None})
    if len(settings) == _MAX_COUNTED:
        return int(allowed * fit_share), "over"
    return max(round(allowed * fit_share), 1), "about"


def _why_not_issued(results: list[Variant | Unfit]) -> Iterator[Finding]:
    unfit = Counter((one.cause, one.is_worth_saying, one.place) for one in results if isinstance(one, Unfit))
    for (why, is_worth_saying, place), times in unfit.most_common():
        if times >= len(results) * _WORTH_SAYING or is_worth_saying:
            yield Finding(place, tr("{times} of {drawn} not issued: {why}", times=times, drawn=len(results), why=why))


def examine(problem: Problem, draws: int = 40) -> Passed:
    """Raises the first fault; as `Found`, if its place is known."""
    rules = [read_tolerance(part.tolerance) for part in problem.parts]
    with placing_faults.while_dealing(problem):
        drawn = [dealing.dressed(problem, one, "lint") for one in islice(dealing.settings(problem, "lint"), draws)]
        results = [dealing.finished(problem, rules, variant) for variant in steps(drawn, tr("Drawing variants"))]
        fit = [result for result in results if isinstance(result, Variant)]
        variants = fit or dealing.deal(problem, "lint", 1, tolerances=rules)
        if problem.textbook:
            variants = [dealing.textbook(problem), *variants]
    instances = [Instance(problem, variant) for variant in variants]
    notes = [*dict.fromkeys(findings.stray_symbols(problem)), *_why_not_issued(results), *_try_keys(instances, rules)]
    for language in LANGUAGES:
        with placing_faults.while_wording(instances), at(tr("in {language}", language=language)):
            _try_wording(instances, language)
    if len(drawn) < draws:
        return Passed(len(fit), "exactly", notes)
    with placing_faults.while_dealing(problem):
        return Passed(*_count(problem, max(len(fit), 1) / draws), notes)


def _report(draws: int, name: str) -> Report:
    try:
        return Report(name, examine(library.load(name), draws).line(), True)
    except GraderError as error:
        return Report(name, str(error).removeprefix(f"{name}: "), False)


def lint(names: Sequence[str] = (), draws: int = 40) -> Iterator[Report]:
    names = names or [path.stem for path in library.bank_paths()]
    return parallel.each(partial(_report, draws), names, tr("Linting"), worth_workers=4)
