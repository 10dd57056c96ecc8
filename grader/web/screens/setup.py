"""Setting an assignment: starting one, its problems and roster, issuing it, and corrections afterwards."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from grader.bank.sets import every_set
from grader.course.course_folder import name_of
from grader.course.course_settings import load_course_settings
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.course.roster import as_roster
from grader.course.settings import Revision, Settings, load_settings
from grader.course.versions import VERSION_NAMES
from grader.errors import GraderError
from grader.language import reader, tr, tr_n
from grader.resources import LANGUAGES, in_language
from grader.services import configuring, drafting, generating, handouts, removing, shelf, starting
from grader.services.generating import Generating
from grader.services.online.classroom import classroom
from grader.services.online.lti import rosters
from grader.web import replies, setup_page, uploads
from grader.web.access import actor
from grader.web.changing import asking_first
from grader.web.desk import desk
from grader.web.settings_form import Sent
from grader.web.templating import assignment_title
from grader.web.turns import out_of_turn
from grader.yaml_editing import Changes

blueprint = Blueprint("setup", __name__)
_HERE = "/assignments/<assignment:root>/setup"


@blueprint.get("/new")
@out_of_turn
def new() -> str:
    titles = {name: one.title for one in shelf.bank() for name in (one.source, *one.problem.aliases)}
    return render_template(
        "desk/setup/new.html",
        sets=every_set(),
        titles=titles,
        in_language=in_language,
        usual_language=load_course_settings(desk().course).language or reader().language,
    )


@blueprint.post("/new")
def start() -> Response:
    if request.form["language"] not in LANGUAGES:
        abort(400)
    title, language, ready = request.form["title"], request.form["language"], request.form.get("set") or None
    return replies.go(url_for(".show", root=starting.start_in(desk().course, title, language, ready).root))


@blueprint.get(_HERE)
def show(root: Path) -> str:
    return setup_page.page(root)


@blueprint.post(f"{_HERE}/remove")
def remove(root: Path) -> Response:
    html = render_template("desk/setup/removing.html", name=assignment_title(root))
    if not replies.was_confirmed(html):
        return replies.ask(tr("Remove this assignment?"), html, tr("Remove"))
    place = removing.remove_assignment(desk().course, root)
    return replies.go(url_for("course.home"), replies.for_the_page(tr("It was moved to {path}.", path=place)))


def _whom() -> Generating:
    """The roster that was dropped in, the LMS's, or the number of sheets that was asked for."""
    if request.form.get("class") == "numbered":
        return Generating(count=request.form.get("count", 0, int))
    if request.form.get("class") == "lms":
        return Generating(uploads.as_if_dropped("lms-roster.csv", rosters.fresh_roster_file(classroom(desk().course))))
    dropped = uploads.saved("roster")
    if dropped and not dropped[0].is_file():
        raise GraderError(tr("That is a folder. Drop in the roster's file alone."))
    return Generating(next(iter(dropped), None), same_people="same_people" in request.form)


def _new_roster(root: Path) -> bytes | None:
    if request.form.get("class") == "borrowed":
        return drafting.roster_of(desk().course.assignments().get(request.form["lender"]) or abort(404))
    asked = _whom()
    if asked.count is not None:
        return as_roster(generating.class_list(Folder(root), [], asked))
    return drafting.roster_in(asked.roster) if asked.roster else None


def _rearranging(sent: Sent, added: list[str], settings: Settings) -> Changes:
    order = list(range(len(settings.problems)))
    if request.form.keys() & {"remove", "lift"}:
        sent.refuse_another_list(settings)
    if (place := request.form.get("remove", type=int)) is not None and place in order:
        order.remove(place)
    elif (place := request.form.get("lift", type=int)) and place in order:
        order.insert(place - 1, order.pop(place))
    return drafting.rearranged(sent.root, settings, order, added)


def _as_used(root: Path, source: str) -> str:
    """A form can name only what the picker offers."""
    offered = next((one for one in shelf.offered(desk().course) if one.source == source), None)
    if offered is None:
        raise GraderError(tr("That problem is no longer there. Reload the page, and choose another."))
    return offered.use_in(root)


@blueprint.post(_HERE)
def save(root: Path) -> Response:
    """Every button of the draft's one form comes here, so that none loses what was typed."""
    sent, roster = Sent(root), _new_roster(root)
    added = [_as_used(root, source) for source in request.form.getlist("add")]
    drafting.revise(root, sent.revision, roster)
    try:
        if added or request.form.keys() & {"remove", "lift"}:
            drafting.revise(root, partial(_rearranging, sent, added))
        if request.form.get("then") == "preview":
            drafting.check(root)
            return replies.go(url_for(".preview", root=root))
    except GraderError as error:  # the fields were saved, so the form must be opened afresh
        return replies.go(faults=[str(error)])
    return replies.go(done=tr("Saved.") if request.form.get("then") == "stay" else "")


@blueprint.get(f"{_HERE}/preview")
def preview(root: Path) -> str | AnyResponse:
    if Folder(root).issued.exists():
        return redirect(url_for(".show", root=root))
    settings = load_settings(Folder(root))
    versions = list(VERSION_NAMES[: settings.versions or 0])
    return render_template(
        "desk/setup/preview.html",
        root=root,
        settings=settings,
        students=drafting.listed(root),
        seen=drafting.fingerprint(root),
        versions=versions,
        is_overdue=settings.deadline is not None and settings.deadline < datetime.now(UTC),
        version=request.args.get("version", "A") if versions else None,
    )


@blueprint.get(f"{_HERE}/sheet.<any(html, pdf):form>")
def sheet(root: Path, form: str) -> Response:
    made = drafting.preview(root, form, request.args.get("version", ""))
    if form == "html":
        return replies.inert_page(made)
    # A browser's PDF viewer does not start under the usual policy. This file is our own making.
    return Response(made, mimetype="application/pdf", headers={"Content-Security-Policy": "frame-ancestors 'none'"})


def _issued(root: Path, asked: Generating, revision: Revision | None = None) -> Response:
    made = generating.generate(root, actor(), asked, revision)
    done = tr_n("{count} new sheet was issued.", "{count} new sheets were issued.", made.new_sheets)
    return replies.go(
        url_for(".show", root=root), done if made.new_sheets else tr("The sheets are ready."), made.notices
    )


@blueprint.post(f"{_HERE}/issue")
def issue(root: Path) -> Response:
    def as_previewed(_: Settings) -> Changes:
        if not Folder(root).issued.exists() and request.form.get("seen") != drafting.fingerprint(root):
            raise GraderError(tr("The assignment was changed after this preview. Reload the page, and look again."))
        return {}

    return _issued(root, Generating(), as_previewed)


@blueprint.post(f"{_HERE}/roster")
def enrol(root: Path) -> Response:
    asked = _whom()
    if asked.roster is None and asked.count is None:
        raise GraderError(tr("No file was chosen. Drop in the roster first."))
    html = render_template("desk/setup/roster_change.html", change=generating.roster_change(root, asked))
    if not replies.was_confirmed(html):
        return replies.ask(tr("Use this roster?"), html, tr("Update the roster"))
    return _issued(root, asked)


@blueprint.post(f"{_HERE}/rekey")
def rekey(root: Path) -> Response:
    return asking_first(
        partial(configuring.revise, root, actor(), Sent(root).revision, rekey=True),
        title=tr("Apply these points and keys?"),
        button=tr("Apply points and keys"),
        done=tr("Saved."),
    )


@blueprint.post(f"{_HERE}/deadline")
def deadline(root: Path) -> Response:
    sent = Sent(root)
    reminder = tr("The sheets still show the earlier deadline. “Write the sheets again” prints the new one.")
    return asking_first(
        partial(configuring.revise, root, actor(), sent.revision),
        title=tr("Change the deadline?"),
        button=tr("Change the deadline"),
        done=tr("Saved."),
        what=reminder if "due" in sent.changed else "",
    )


@blueprint.post(f"{_HERE}/title")
def retitle(root: Path) -> Response:
    configuring.revise(root, actor(), Sent(root).revision)
    return replies.go(done=tr("Saved."))


@blueprint.post(f"{_HERE}/reword")
def reword(root: Path) -> Response:
    html = render_template("desk/setup/rewording.html")
    if not replies.was_confirmed(html):
        return replies.ask(tr("Write the sheets again?"), html, tr("Write the sheets again"))
    return _issued(root, Generating(reword=True), Sent(root).revision)


@blueprint.post(f"{_HERE}/again")
def start_again(root: Path) -> Response:
    folder = Folder(root)
    issued = load_issued(folder)
    html = render_template("desk/setup/starting_again.html", issued=issued, has_work=any(folder.log.glob("*.json")))
    if not replies.was_confirmed(html):
        return replies.ask(tr("Start this assignment again?"), html, tr("Start again"))
    aside = drafting.reopen(root, request.form["issued"])
    return replies.go(done=tr("The earlier sheets, key and work are now in {folder}.", folder=aside.name))


@blueprint.get(f"{_HERE}/files/<name>")
@out_of_turn
def download(root: Path, name: str) -> Response:
    folder = Folder(root)
    kept = {"all.pdf": folder.all_sheets, "entry.xlsx": folder.entry, "key.csv": folder.key_table}
    packed = {"sheets.zip": handouts.sheets_zip, "key.zip": handouts.key_zip}
    content = packed[name](root) if name in packed else kept.get(name) or abort(404)
    return replies.download(content, f"{name_of(root)}-{name}")
