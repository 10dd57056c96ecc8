"""Running a problem: its preview, and lint. A model can take any time, so both are done in side processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from grader import yaml_files
from grader.bank import dealing
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Problem
from grader.errors import GraderError
from grader.language import Reader, reader
from grader.progress import Watcher
from grader.render import solved
from grader.render.keys import key_as_latex
from grader.render.markup import typeset_all
from grader.render.statement import shown
from grader.services import findings, linting, placing_faults
from grader.services.authoring import entry_of, example
from grader.services.findings import Finding, found
from grader.services.writing import completeness
from grader.services.writing.drafts import Draft
from grader.services.writing.fields import Content
from grader.side_process import SideProcess, steps
from grader.yaml_files import Fault

PREVIEW_SECONDS = 30
LINT_SECONDS = 300
VARIANTS = 3
_MOST_DRAWN = 40  # in search of fit variants, before dealing takes over
_PREVIEWS, _LINTS = SideProcess(), SideProcess()  # so that a preview does not wait for lint


class Unready(GraderError):
    """With each finding at its field of the form."""

    def __init__(self, faults: list[Finding]) -> None:
        super().__init__(faults[0].text)
        self.faults = faults


@dataclass(frozen=True)
class Shown:
    title: str
    numbers: dict[str, str]
    keys: dict[str, str]  # as LaTeX, by the part's label
    html: str


def _problem(content: Content) -> Problem:
    try:
        return yaml_files.validated(content, Problem)
    except Fault as fault:
        raise found(fault.place, str(fault)) from None


def _drawn(problem: Problem, turn: int) -> list[Variant]:
    """The stories are taken in order, so that an author comes to see each."""
    seed, fit = f"preview/{turn}", [dealing.textbook(problem)] if problem.textbook and not turn else []
    settings = list(islice(dealing.settings(problem, seed), _MOST_DRAWN))
    for values in steps(settings * (VARIANTS if problem.stories and len(settings) == 1 else 1), ""):
        if len(fit) == (VARIANTS if len(settings) > 1 else min(VARIANTS, len(problem.stories) or 1)):
            break
        story = (turn * VARIANTS + len(fit)) % (len(problem.stories) or 1)
        result = dealing.finished(problem, (), replace(dealing.dressed(problem, values, seed), story=story))
        fit += [result] if isinstance(result, Variant) else []
    return fit or dealing.deal(problem, seed, 1)


def _numbers(instance: Instance) -> dict[str, str]:
    lists = instance.problem.parameters.lists
    members = {member for own in lists.members.values() for member in own}
    single = {name: value for name, value in instance.values.items() if name not in members}
    return {name: shown(value) for name, value in (single | lists.values_in(instance.values)).items()}


def _preview(content: Content, language: str, turn: int) -> list[Shown]:
    problem = _problem(content)
    with placing_faults.while_dealing(problem):
        if fault := placing_faults.fault_of_every_key(problem):
            raise found(fault.place, fault.text)
        instances = [Instance(problem, variant) for variant in _drawn(problem, turn)]
    with placing_faults.while_wording(instances):
        entries = [entry_of("", instance, language) for instance in instances]
        for text in typeset_all((entry.statement for entry in entries), language, "mathjax").values():
            findings.check_text(text)
        html = typeset_all((entry.statement for entry in entries), language, "html")
    variants = []
    for entry in steps(entries, ""):
        parts = entry.parts(language)
        keys = zip(parts, problem.parts, entry.instance.variant.keys, strict=True)
        variants.append(
            Shown(
                entry.statement.title,
                _numbers(entry.instance),
                {own.label: key_as_latex(part, key) for own, part, key in keys if not part.is_long},
                solved.as_fragment(entry, parts, language, html.__getitem__),
            )
        )
    return variants


@lru_cache(maxsize=8)
def _remembered_lint(problem: Problem, who: Reader) -> linting.Passed:
    """Saving asks again about what was linted a moment ago."""
    return linting.examine(problem)


def _lint(content: Content) -> linting.Passed:
    return _remembered_lint(_problem(content), reader())


def _example(path: Path, language: str, *, with_solution: bool) -> str:
    entry = entry_of("", example(yaml_files.load(path, Problem)), language)
    parts = [part if with_solution else part.unsolved() for part in entry.parts(language)]
    return solved.as_fragment(entry, parts, language, typeset_all([entry.statement], language, "html").__getitem__)


def example_in(path: Path, language: str, *, with_solution: bool) -> str:
    """One variant of the problem in this file, as HTML."""
    return _PREVIEWS.run(partial(_example, path, language, with_solution=with_solution), PREVIEW_SECONDS)


@contextmanager
def at_its_field(draft: Draft) -> Iterator[None]:
    if gaps := list(dict.fromkeys(completeness.gaps(draft.form))):
        raise Unready(gaps)
    try:
        yield
    except GraderError as error:
        raise Unready([completeness.in_the_form(draft.form, findings.finding_of(error))]) from None


def preview(draft: Draft, language: str, turn: int = 0) -> list[Shown]:
    """Each `turn` has other numbers. Raises `Unready`, or `Superseded` once a newer one is asked for."""
    with at_its_field(draft):
        return _PREVIEWS.run(partial(_preview, draft.content(), language, turn), PREVIEW_SECONDS, gives_way=True)


def lint(draft: Draft) -> linting.Passed:
    """Raises as `preview` does."""
    with at_its_field(draft):
        passed = _LINTS.run(partial(_lint, draft.content()), LINT_SECONDS, gives_way=True)
    return replace(passed, notes=[completeness.in_the_form(draft.form, note) for note in passed.notes])


def lint_to_the_end(content: Content, watcher: Watcher | None) -> linting.Passed:
    return _LINTS.run(partial(_lint, content), LINT_SECONDS, watcher=watcher)
