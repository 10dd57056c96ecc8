"""One assignment online: whether students see it, their receipts, and the drafts that were never handed in."""

from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from grader.course.online.drafts import kept_at
from grader.language import tr, tr_n
from grader.services import configuring
from grader.services.online import accepting
from grader.web import replies
from grader.web.access import actor
from grader.web.changing import asking_first, told
from grader.web.desk import desk
from grader.web.turns import out_of_turn

blueprint = Blueprint("online", __name__, url_prefix="/assignments/<assignment:root>/online")


@blueprint.app_template_global()
def drafts_left_behind(root: Path) -> int:
    return len(accepting.left_behind(root))


@blueprint.get("")
@out_of_turn
def show(root: Path) -> str:
    return render_template("desk/online_work.html", root=root, work=accepting.online_work(root), site=desk().site)


@blueprint.post("")
def switch(root: Path) -> Response:
    is_online = request.form["online"] == "yes"
    marked = configuring.configure(root, actor(), {"online": is_online or None})
    return told(marked, tr("Students now see it online.") if is_online else tr("Students no longer see it online."))


@blueprint.post("/accept")
def accept(root: Path) -> Response:
    students = request.form.getlist("student")
    return asking_first(
        partial(accepting.accept, root, actor(), students, with_late_typing="late" in request.args),
        title=tr_n("Accept {count} draft", "Accept {count} drafts", len(students)),
        what=tr("A draft counts as handed in when it was last saved. To undo this, withdraw it on the Work tab."),
        button=tr("Accept"),
        done=tr_n("{count} draft was accepted.", "{count} drafts were accepted.", len(students)),
    )


@blueprint.post("/decline")
def decline(root: Path) -> Response:
    accepting.decline(root, request.form.getlist("student"))
    return replies.go(done=tr("Declined. You can still accept it later."))


@blueprint.get("/file/<digest>")
@out_of_turn
def attached(root: Path, digest: str) -> Response:
    every = ((unsent, file) for unsent in accepting.online_work(root).unsent for file in unsent.draft.files)
    unsent, file = next((pair for pair in every if pair[1].digest == digest), None) or abort(404)
    return replies.download(kept_at(unsent.drafts.course, file.digest), file.name)
