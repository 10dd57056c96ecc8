"""The problems that a course can use, and the form in which one is written."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for
from pydantic import ValidationError

from grader.errors import GraderError
from grader.language import reader, tr
from grader.render import catalogue
from grader.resources import LANGUAGES
from grader.services import removing, shelf
from grader.services.findings import Finding
from grader.services.writing import drafts, reference, saving, trying
from grader.services.writing.drafts import Draft, Version
from grader.services.writing.fields import Chosen, Named, NamedWords
from grader.services.writing.form import StoryForm
from grader.services.writing.part_form import MilestoneForm, OptionForm, PartForm, WorkingForm
from grader.side_process import Superseded
from grader.web import replies
from grader.web.desk import desk
from grader.web.turns import out_of_turn

# No view here waits for the engine: problems are run in side processes.
blueprint = Blueprint("problems", __name__)
_ROWS = (Chosen, Named, NamedWords, StoryForm, PartForm, OptionForm, MilestoneForm, WorkingForm)


def _topics(problems: list[shelf.Offered]) -> dict[str, str]:
    names = {code: name for one in problems for code, name in one.topics.items()}
    return dict(sorted(names.items(), key=lambda topic: catalogue.teaching_order(topic[0])))


def _language() -> str:
    language = request.values.get("language", reader().language)
    return language if language in LANGUAGES else abort(400)


@blueprint.get("/problems")
@out_of_turn
def listing() -> str:
    own, unreadable = shelf.own_and_unreadable(desk().course)
    by_topic: dict[str, list[shelf.Offered]] = {}
    for one in shelf.bank():
        by_topic.setdefault(catalogue.main_topic(one.problem), []).append(one)
    return render_template(
        "desk/problems.html",
        own=own,
        unreadable=unreadable,
        bank=by_topic,
        topics=_topics([*own, *shelf.bank()]),
        drafts=drafts.every(desk().course),
        starting_points=drafts.starting_points(),
    )


@blueprint.get("/problems/example")
@out_of_turn
def example() -> Response:
    """One variant of `source`, in `language`. With `solved`, each part has its worked solution."""
    path = shelf.located(desk().course, request.args["source"])
    return replies.show(trying.example_in(path, _language(), with_solution="solved" in request.args))


def _unsaved() -> Draft | None:
    """The newest of the drafts that the address names, or else of its file."""
    course, source = desk().course, request.args.get("source")
    named = (drafts.kept(course, name) for name in request.args.getlist("draft"))
    of_the_file = (draft for draft, _ in drafts.every(course) if draft.source == source)
    return next(filter(None, named), None) or next(of_the_file, None)


def _fresh() -> Draft:
    course = desk().course
    if source := request.args.get("source"):
        return drafts.of_a_file(course, source)
    if source := request.args.get("copy"):
        return drafts.of_a_copy(course, source)
    if (name := request.args.get("start", "")) in drafts.starting_points():
        return drafts.of_a_starting_point(course, name)
    raise GraderError(tr("This draft has been saved, discarded or continued elsewhere. Look for it under Problems."))


@blueprint.get("/problems/edit")
@out_of_turn
def edit() -> str:
    """Of a `draft`, an own file (`source`), a `copy` of any problem, or a starting point (`start`)."""
    course, unsaved = desk().course, _unsaved()
    draft = unsaved.continued() if unsaved else _fresh()
    path = shelf.own_files(course).get(draft.source)
    return render_template(
        "desk/writing/page.html",
        draft=draft,
        blank_rows={row.__name__: row().model_dump() for row in _ROWS},
        has_a_file=path is not None,
        issued=saving.issued_with(course, path) if path else [],
        topics=_topics(shelf.offered(course)),
        families=reference.families(),
        queries=reference.queries(),
        mistakes=reference.mistakes(),
    )


def _sent() -> Draft:
    try:
        return Draft.model_validate_json(request.form["draft"])
    except ValidationError:
        abort(400)


@blueprint.post("/problems/keep")
@out_of_turn
def keep() -> Response:
    drafts.keep(desk().course, _sent())
    return jsonify({})


def _worded(findings: list[Finding]) -> list[dict[str, object]]:
    return [asdict(finding) | {"text": replies.for_the_page(finding.text)} for finding in findings]


def _tried(attempt: Callable[[], dict[str, object]]) -> Response:
    try:
        return jsonify(attempt())
    except trying.Unready as unready:
        return jsonify(faults=_worded(unready.faults))
    except Superseded:
        return jsonify(superseded=True)


@blueprint.post("/problems/preview")
@out_of_turn
def preview() -> Response:
    def attempt() -> dict[str, object]:
        variants = trying.preview(_sent(), _language(), request.form.get("turn", 0, int))
        return {"show": render_template("desk/writing/variants.html", variants=variants, shown_in=_language())}

    return _tried(attempt)


@blueprint.post("/problems/lint")
@out_of_turn
def lint() -> Response:
    def attempt() -> dict[str, object]:
        passed = trying.lint(_sent())
        return {"passed": passed.sentence(), "notes": _worded(passed.notes)}

    return _tried(attempt)


def _saved(draft: Draft) -> Response:
    try:
        saved = saving.save(desk().course, draft, partial(setattr, desk(), "progress"))
    except trying.Unready as unready:
        raise GraderError(
            tr("Your work is kept as a draft. To save it as a problem, correct this first: {fault}", fault=unready)
        ) from None
    notes = [tr("The file had been edited elsewhere since you opened it. Those edits are kept too, and shown here.")]
    return replies.go(
        url_for("problems.edit", source=saved.source),
        tr("Saved as {file}. It can be picked for any assignment.", file=saved.source),
        notes if saved.has_other_edits else [],
    )


@blueprint.post("/problems/save")
@out_of_turn
def save() -> Response:
    draft = _sent()
    try:
        return _saved(draft)
    except saving.Clash:
        other = saving.as_another_problem(desk().course, draft)
    question = render_template("desk/writing/clash.html", source=draft.source, name=other.form.id)
    if not replies.was_confirmed(question):
        return replies.ask(tr("The file has been edited elsewhere"), question, tr("Save as a separate problem"))
    return _saved(other)


@blueprint.post("/problems/discard")
@out_of_turn
def discard() -> Response:
    draft = drafts.kept(desk().course, request.form["name"]) or abort(404)
    question = render_template("desk/writing/discard.html", draft=draft)
    if not replies.was_confirmed(question):
        return replies.ask(tr("Discard this draft?"), question, tr("Discard"))
    drafts.discard(desk().course, Version(id=draft.id, revision=draft.revision))
    return replies.go(url_for("problems.listing"), tr("The draft was discarded."))


@blueprint.post("/problems/remove")
@out_of_turn
def remove() -> Response:
    course, source = desk().course, request.form["source"]
    removing.remove_problem(course, source, dry_run=True)
    question = render_template("desk/setup/removing.html", name=source)
    if not replies.was_confirmed(question):
        return replies.ask(tr("Remove this problem?"), question, tr("Remove"))
    place = removing.remove_problem(course, source)
    return replies.go(done=replies.for_the_page(tr("It was moved to {path}.", path=place)))
