"""What is missing from a form, in the form's own terms, and which field a place in the file belongs to."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from grader.bank.problem import MAX_PARTS
from grader.bayes.notation import statements_in
from grader.errors import GraderError
from grader.language import tr
from grader.marking.choice import LETTERS
from grader.marking.numbers import read_tolerance
from grader.services.findings import Finding
from grader.services.writing.fields import Named, NamedWords, text_of
from grader.services.writing.form import ProblemForm
from grader.services.writing.part_form import PartForm
from grader.yaml_files import Place


def _of_rows(place: Place, rows: Sequence[Named | NamedWords], reserved: Sequence[str] = ()) -> Iterator[Finding]:
    seen = set(reserved)
    for number, row in enumerate(rows):
        if row.is_blank:
            continue
        if not (name := row.name.strip()):
            yield Finding((*place, number), tr("Give this row a name, or remove it."))
        elif name in seen:
            yield Finding((*place, number), tr("The name '{name}' is already in use. Choose another.", name=name))
        seen.add(name)


def _of_choices(place: Place, part: PartForm, left_out: set[str]) -> Iterator[Finding]:
    for number, option in enumerate(part.choices):
        if not text_of(option.text, left_out):
            yield Finding((*place, number, "text"), tr("Write this option, or remove it."))
        if option.right == "when" and not option.condition.strip():
            yield Finding((*place, number, "condition"), tr("Write the condition under which this option is right."))
    if not 2 <= len(part.choices) <= len(LETTERS):
        yield Finding(place, tr("Give from 2 to {most} options.", most=len(LETTERS)))
    elif all(option.right == "no" for option in part.choices):
        yield Finding(place, tr("Mark one option as right."))


def _of_a_proof(place: Place, part: PartForm) -> Iterator[Finding]:
    if not part.prove.milestones:
        yield Finding(place, tr("Add the lines of a short proof. The last is what is to be shown."))
    for number, stage in enumerate(part.prove.milestones):
        lines: dict[Place, str] = {("working", n): step.line for n, step in enumerate(stage.working)}
        for inside, line in (lines | {(): stage.line}).items():
            if not line.strip():
                yield Finding((*place, number, *inside, "line"), tr("Write this line, or remove it."))


def _of_a_tolerance(place: Place, part: PartForm) -> Iterator[Finding]:
    try:
        read_tolerance(part.tolerance_setting() or None)
    except GraderError:
        is_in_digits = part.tolerance_kind == "digits"
        yield Finding(
            place,
            tr("Give from 1 to 10 digits.") if is_in_digits else tr("Give the tolerance as a decimal, such as 0.01."),
        )


def _of_a_part(place: Place, part: PartForm, form: ProblemForm) -> Iterator[Finding]:
    if part.kind in ("ask", "derive"):
        if not part.ask.strip():
            yield Finding((*place, "ask"), tr("Say what is to be worked out, such as mean(p)."))
        if not (form.prior + part.model).strip():
            yield Finding(("prior",), tr("Give a prior and a likelihood, since a part asks about the model."))
    if part.kind == "key" and not part.key.strip():
        yield Finding((*place, "key"), tr("Write the key, as a number or a formula."))
    if part.kind == "derive":
        yield from _of_rows((*place, "weights"), part.weights)
    if part.kind == "choices":
        yield from _of_choices((*place, "choices"), part, form.left_out)
    if part.kind == "prove":
        yield from _of_a_proof((*place, "prove", "milestones"), part)
    if part.has_a_tolerance:
        yield from _of_a_tolerance((*place, "tolerance"), part)
    if part.has_a_model and part.data_kind == "own" and not part.data.strip():
        yield Finding((*place, "data"), tr("Write this part's data, or choose the problem's."))


def _of_the_statement(form: ProblemForm) -> Iterator[Finding]:
    if not text_of(form.text, form.left_out):
        untold = [number for number, story in enumerate(form.stories) if not text_of(story.text, form.left_out)]
        if len(untold) == len(form.stories):
            yield Finding(("text",), tr("Write the problem's statement."))
        elif untold:
            yield Finding(("stories", untold[0], "text"), tr("Write the problem's statement."))
    for number, story in enumerate(form.stories):
        yield from _of_rows(("stories", number, "words"), story.words, reserved=["text"])


def gaps(form: ProblemForm) -> Iterator[Finding]:
    if not re.fullmatch(r"[\w.-]{1,60}", form.id.strip()):
        yield Finding(("id",), tr("Name it with up to 60 letters, digits and hyphens, and no spaces."))
    if not form.languages:
        yield Finding(("languages",), tr("Tick at least one language."))
        return
    for name in ("params", "textbook", "names"):
        yield from _of_rows((name,), getattr(form, name))
    yield from _of_the_statement(form)
    if not 1 <= len(form.parts) <= MAX_PARTS:
        yield Finding(("parts",), tr("Give the problem from 1 to {most} parts.", most=MAX_PARTS))
    for number, part in enumerate(form.parts):
        yield from _of_a_part(("parts", number), part, form)


def _half_of_the_model(form: ProblemForm, message: str) -> str:
    """A message quotes the statement that it is about."""
    halves = {name: list(statements_in(getattr(form, name))) for name in ("likelihood", "prior")}
    quoted = [name for name, own in halves.items() if any(statement[:40] in message for statement in own)]
    return quoted[0] if quoted else "model"


def in_the_form(form: ProblemForm, finding: Finding) -> Finding:
    """With a row's number in place of its name, and no step that the form lacks."""
    if finding.place == ("model",):
        return Finding((_half_of_the_model(form, finding.text),), finding.text)
    place: list[str | int] = []
    inside: Any = form.model_dump()
    for step in finding.place:
        if place[:1] == ["stories"] and len(place) == 2 and step not in ("text", "words"):
            place, inside = [*place, "words"], inside["words"]
        if isinstance(inside, list):
            names = [row.get("name") for row in inside if isinstance(row, dict)]
            names = [name.strip() if isinstance(name, str) else None for name in names]
            step, inside = names.index(step) if step in names else step, dict(enumerate(inside))
        if not isinstance(inside, dict) or step not in inside:
            break
        place, inside = [*place, step], inside[step]
    return Finding(tuple(place), finding.text)
