"""A student's sheet online: typing, attaching and handing in."""

from functools import partial
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file
from pydantic import BaseModel, Field

from grader.course.online.drafts import Draft, Edit, kept_at
from grader.course.online.window import Window
from grader.services.online import attaching, handing_in
from grader.services.online.homework import MOST_CHARACTERS, Homework
from grader.services.online.own_sheet import content_of
from grader.services.online.read_back import asked_by, read_back
from grader.web import replies
from grader.web.access import for_students
from grader.web.desk import desk
from grader.web.rates import Rate
from grader.web.signed_in import in_a_worker, own_sheet, quickly, sent, spend

blueprint = Blueprint("homework", __name__, url_prefix="/me/homework/<name>")
HANDING_IN = Rate(per_minute=6, at_once=10)
ATTACHING = Rate(per_minute=10, at_once=30)
_DRAFT_BYTES = 1_000_000
_FORM_BYTES = 10_000  # around an attached file
_Version = Annotated[str, Field(max_length=40)]


class _Edit(BaseModel):
    text: str
    version: _Version
    follows: list[_Version]


class _FromThePage(BaseModel):
    sheet: str
    shows: str = ""  # stands for the files and receipts that it has drawn
    edits: dict[str, _Edit] = {}
    seen: dict[str, _Version] = {}  # these two say what it is to hand in
    files: list[str] = []
    remove: str = ""

    @property
    def as_edits(self) -> dict[str, Edit]:
        return {label: Edit(one.text, one.version, one.follows) for label, one in self.edits.items()}


class _Typing(BaseModel):
    item: str
    text: str


def _homework(name: str, sheet: str | None = None) -> Homework:
    homework = Homework(desk().course, *own_sheet(name))
    if sheet is not None:
        homework.refuse_unless_its_sheet(sheet)
    return homework


def _state(homework: Homework, draft: Draft, shown: str = "") -> dict[str, object]:
    """All that the page needs to catch up with the server, and so with the student's other devices."""
    digests, window = [file.digest for file in draft.files], homework.window
    shows = " ".join([window, str(homework.deadline), *(one.receipt for one in homework.hand_ins[-1:]), *digests])
    if window is Window.CLOSED:
        shows += f" {draft.saved}"  # what it then says depends on the draft
    state: dict[str, object] = {
        "answers": {label: vars(typed) for label, typed in draft.answers.items()},
        "files": digests,
        "window": window,
        "takesTyping": homework.takes_typing,
        "secondsLeft": homework.deadline and (homework.deadline - homework.now).total_seconds(),
        "hasReceipt": bool(homework.hand_ins),
        "isHandedIn": homework.is_handed_in(draft),
        "shows": shows,
    }
    if shows != shown:
        pieces = {"standing": "standing.html", "attached": "attached.html"}
        state["pieces"] = {
            place: render_template(f"desk/online/homework/{file}", homework=homework, draft=draft)
            for place, file in pieces.items()
        }
    return state


@blueprint.get("")
@for_students()
def sheet(name: str) -> str:
    """Once it is closed, the boxes hold what counts."""
    homework = _homework(name)
    draft, is_closed = homework.drafts.current(), homework.window is Window.CLOSED
    typed = {label: one.text for label, one in draft.answers.items()}
    return render_template(
        "desk/online/homework/sheet.html",
        homework=homework,
        sheet=content_of(homework.offer, homework.student, quickly),
        answers=homework.hand_ins[-1].answers if is_closed and homework.hand_ins else typed,
        is_closed=is_closed,
        state=_state(homework, draft),
        limits=attaching,
    )


@blueprint.get("/sheet.pdf")
@for_students()
def printable(name: str) -> Response:
    offer, student = own_sheet(name)
    return replies.download(offer.folder.sheet(student.id, "pdf"), f"{offer.issued.title}.pdf")


@blueprint.post("/read-back")
@for_students()
def understood(name: str) -> Response:
    issued, typing = own_sheet(name)[0].issued, sent(_Typing)
    item = issued.items.get(typing.item) or abort(404)
    asked = asked_by(issued.questions[item.question].problem, item.place)
    return jsonify(html=quickly(partial(read_back, typing.text[: MOST_CHARACTERS + 1], asked)))


@blueprint.post("/draft")
@for_students(most_bytes=_DRAFT_BYTES)
def save(name: str) -> Response:
    page = sent(_FromThePage)
    homework = _homework(name, page.sheet)
    return jsonify(_state(homework, homework.save(page.as_edits), page.shows))


@blueprint.post("/hand-in")
@for_students(most_bytes=_DRAFT_BYTES)
def hand_in(name: str) -> Response:
    page = sent(_FromThePage)
    homework = _homework(name, page.sheet)
    spend(HANDING_IN)
    draft = handing_in.hand_in(homework, page.as_edits, page.seen, page.files)
    return jsonify(_state(_homework(name), draft))


@blueprint.post("/files")
@for_students(most_bytes=attaching.MOST_BYTES + _FORM_BYTES)
def attach(name: str) -> Response:
    homework, file = _homework(name, request.form["sheet"]), request.files["file"]
    spend(ATTACHING)
    attaching.attach(homework, file.filename or "", file.read(), in_a_worker)
    return jsonify({})


@blueprint.post("/files/remove")
@for_students()
def detach(name: str) -> Response:
    page = sent(_FromThePage)
    attaching.detach(_homework(name, page.sheet), page.remove)
    return jsonify({})


@blueprint.get("/files/<digest>")
@for_students()
def attached(name: str, digest: str) -> Response:
    """A small picture of it, which is drawn afresh, or the file itself as a download."""
    own = {file.digest: file for file in _homework(name).drafts.current().files}
    file = own.get(digest) or abort(404)
    path = kept_at(desk().course, file.digest)
    if "small" in request.args:
        return send_file(replies.in_the_course(attaching.thumbnail_of(path)), "image/jpeg")
    return replies.download(path, file.name)
