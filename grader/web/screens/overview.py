"""How one assignment stands and what comes next, with the decisions that concern the whole class."""

from collections import Counter
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import fmean

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import analysis, queue
from grader.course.folder import Folder
from grader.errors import naming
from grader.language import reader, tr
from grader.resources import in_language
from grader.services import deciding
from grader.services.edits import notices_of_edits
from grader.services.kept_open import current_book
from grader.services.marked import Marked
from grader.web import replies
from grader.web.access import actor
from grader.web.changing import asking_first, told

blueprint = Blueprint("overview", __name__, url_prefix="/assignments/<assignment:root>")


@blueprint.get("/")
def show(root: Path) -> ResponseReturnValue:
    folder = Folder(root)
    if not folder.issued.is_file():
        return redirect(url_for("setup.show", root=root))
    book = current_book(root)
    totals = [float(record.total) for record in analysis.takers(book) if not record.pending]
    return render_template(
        "desk/overview.html",
        root=root,
        book=book,
        marked=Marked.of(folder, book),
        mean=fmean(totals) if totals else None,
        items=analysis.item_figures(book),
        waiting_on=Counter(case.mark.item.label for case in queue.cases(book) for _ in case.marks),
        titles=[in_language(question.problem.title, reader().language) for question in book.issued.questions],
        edits=notices_of_edits(book.issued, folder, book.settings),
    )


@blueprint.post("/void")
def void(root: Path) -> Response:
    label, how = request.args["item"], request.form["how"]
    title, what = {
        "void": (tr("Take item {item} out", item=label), tr("It will count in nobody's total, nor in the maximum.")),
        "full": (tr("Give everyone item {item}", item=label), tr("Everyone gets its points, whatever they wrote.")),
        "restore": (tr("Restore item {item}", item=label), tr("It will be marked and counted as before.")),
    }[how]
    change = partial(deciding.void, root, actor(), label, full_marks=how == "full", restore=how == "restore")
    done = tr("Item {item} was changed for everyone.", item=label)
    return asking_first(change, title=title, what=what, button=tr("Apply"), done=done)


@blueprint.post("/release")
def release(root: Path) -> Response:
    if "withhold" in request.form:
        return told(deciding.release(root, actor(), withhold=True), tr("Feedback no longer shows solutions."))
    book, now = current_book(root), datetime.now(UTC)
    are_open = {book.deadlines.is_open(record.student.id, now) for record in book.records if not record.excused}
    html = render_template("desk/releasing.html", root=root, book=book, is_open_for_some=len(are_open) > 1)
    if not replies.was_confirmed(html):
        return replies.ask(tr("Release solutions"), html, tr("Release"))
    marked = deciding.release(root, actor())
    marked.notices += naming(
        tr("Their deadline or version is open, so they get solutions only after it"), marked.withheld
    )
    if book.settings.online:
        return told(marked, tr("Solutions are released. Students see them online, with their marks."))
    return told(marked, tr("Solutions are released. Export or mail the feedback to pass them on."))
