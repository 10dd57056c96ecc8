"""The LMS page: registering, approving its courses, saying who held people are, and watching grades go."""

import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for

from grader.course.course_folder import name_of
from grader.course.online.lti.platform import PLATFORM, Endpoints, System
from grader.course.online.lti.records import CONTEXTS, Approval
from grader.course.online.sign_ins import Role
from grader.language import tr
from grader.lms.lti.calls import in_words
from grader.services.online.classroom import Classroom, Offer, classroom
from grader.services.online.lti import deciding, matching, registration, rosters, sending
from grader.services.online.lti.cells import cells_of
from grader.web import replies
from grader.web.access import actor
from grader.web.desk import desk, site
from grader.web.students import lti
from grader.web.templating import course_title
from grader.web.turns import out_of_turn

blueprint = Blueprint("lms", __name__, url_prefix="/lms")


def _room() -> Classroom:
    site()  # under `grader open` there is only the page that says to use `grader serve`
    return classroom(desk().course)


def _offer(root: Path) -> Offer:
    return _room().offers.get(name_of(root)) or abort(404)


def _page(name: str, **values: Any) -> str:
    def at(seconds: float) -> datetime:
        return datetime.fromtimestamp(seconds, UTC).astimezone()

    return render_template(f"desk/lms/{name}.html", in_words=in_words, at=at, **values)


def _done(sentence: str = "", url: str = "") -> Response:
    sending.sender(desk().course).woken.set()
    return replies.go(url, sentence)


def _is_agreed(sentences: list[str]) -> tuple[bool, str]:
    html = render_template("desk/lms/question.html", sentences=sentences)
    return not sentences or replies.was_confirmed(html), html


@blueprint.get("")
@out_of_turn
def show() -> str:
    if not desk().site or not site().takes_secure_cookies:
        return _page("unserved", is_served=bool(desk().site))
    room = _room()
    if PLATFORM.get(room.course) is None:
        return settings()
    found, counting = matching.matches(room.course, room.members), matching.approved(room.course)
    with_an_account = {match.member for match in found.values() if match.account.contexts & counting.keys()}
    sender = sending.sender(room.course)
    tallies = {
        name: Counter(cell.state for cell in cells_of(room, offer, sender.totals_of(offer), counting, found))
        for name, offer in room.offers.items()
    }
    return _page(
        "overview",
        room=room,
        contexts=CONTEXTS.all(room.course),
        counting=counting,
        matches=sorted(found.values(), key=lambda match: match.account.label),
        without_an_account=[member for member in room.members if member not in with_an_account],
        tallies=tallies,
        linked=rosters.with_a_column(counting),
        lacking_a_column=rosters.lacking_a_column,
        faults=sender.faults,
        has_a_roster=rosters.is_offered(room.course),
        key_trouble=registration.connection(room.course).key_set.trouble,
    )


@blueprint.get("/settings")
@out_of_turn
def settings() -> str:
    course, tool = _room().course, lti.addresses()
    return _page(
        "settings",
        platform=PLATFORM.get(course),
        tool=tool,
        public_key=registration.tool_key(course).public_pem,
        for_canvas=json.dumps(registration.for_canvas(course_title(), tool), indent=2, ensure_ascii=False),
    )


@blueprint.post("/settings")
@out_of_turn
def register() -> Response:
    course, form = _room().course, request.form
    if form["system"] not in list(System):
        abort(400)
    unusual = Endpoints(**{name: form.get(name, "").strip() for name in Endpoints.model_fields})
    platform = registration.platform_from(
        System(form["system"]), form["addresses"], form["client_id"], form["deployments"], unusual
    )
    is_agreed, html = _is_agreed([_of_forgetting()] if registration.would_forget(course, platform) else [])
    if not is_agreed:
        return replies.ask(tr("Change to another LMS or client ID?"), html, tr("Save"))
    registration.register(course, platform)
    return _done(tr("Saved."), url_for(".show"))


def _of_forgetting() -> str:
    return tr(
        "Its courses, its people and the record of grades sent are forgotten here, and whoever came through it is "
        "signed out. Students' work stays, and so do the grades in the LMS."
    )


@blueprint.post("/disconnect")
@out_of_turn
def disconnect() -> Response:
    is_agreed, html = _is_agreed([_of_forgetting()])
    if not is_agreed:
        return replies.ask(tr("Disconnect the LMS?"), html, tr("Disconnect"))
    registration.unregister(_room().course)
    return _done(url=url_for(".show"))


@blueprint.post("/courses")
@out_of_turn
def decide_course() -> Response:
    room, is_approved = _room(), "approve" in request.form
    warning = (
        tr("Its students will reach their sheets, and its teachers will see their grades. Approve only your own.")
        if is_approved
        else tr("Nobody will come in from it, and no grade will go to it.")
    )
    is_agreed, html = _is_agreed([warning])
    if not is_agreed:
        title, button = (
            (tr("Is this your course?"), tr("Approve")) if is_approved else (tr("Dismiss this course?"), tr("Dismiss"))
        )
        return replies.ask(title, html, button)
    deciding.decide_course(
        room.course, request.form["course"], Approval.APPROVED if is_approved else Approval.DISMISSED
    )
    rosters.refresh(room, only_if_due=True)
    return _done(tr("Saved."))


@blueprint.post("/people")
@out_of_turn
def decide_account() -> Response:
    room, choice = _room(), request.form["is"]
    account = deciding.account_with(room.course, request.form["account"])
    if choice == Role.STUDENT:
        who = deciding.as_student(room, request.form["student"])
        sentences = [tr("They will work as {name} ({id}), and get that student's grades.", name=who.name, id=who.id)]
        sentences += [
            tr("The account of {name} will no longer be that student's.", name=other.label)
            for other in deciding.displaced(room, account, who)
        ]
    elif choice == Role.ASSISTANT:
        who, sentences = deciding.as_staff(account, Role.ASSISTANT), [tr("They will see every key, and can mark.")]
    elif choice == Role.INSTRUCTOR:
        who, sentences = deciding.as_staff(account, Role.INSTRUCTOR), [tr("They will be able to do all that you can.")]
    else:
        who, sentences = None, [tr("They will be signed out, and cannot come in from the LMS.")]
    if account.as_a_student and account.as_a_student != who:
        sentences.append(tr("Any grades that were sent to this account are taken out of the LMS."))
    is_agreed, html = _is_agreed(sentences)
    if not is_agreed:
        return replies.ask(account.label, html, tr("Save"))
    deciding.decide_account(room, actor(), account.id, who)
    return _done(tr("Saved."))


@blueprint.post("/refresh")
@out_of_turn
def refresh() -> Response:
    rosters.refresh(_room())
    sending.retry_at_once(desk().course)
    return _done()


@blueprint.get("/roster.csv")
@out_of_turn
def roster() -> Response:
    return replies.download(rosters.fresh_roster_file(_room()), "lms-roster.csv")


@blueprint.get("/grades/<assignment:root>")
@out_of_turn
def grades(root: Path) -> str:
    room, offer = _room(), _offer(root)
    counting, sender = matching.approved(room.course), sending.sender(room.course)
    cells = cells_of(room, offer, sender.totals_of(offer), counting, matching.matches(room.course, room.members))
    return _page(
        "grades",
        offer=offer,
        cells=sorted(cells, key=lambda cell: (not cell.has_failed, cell.member.student.id if cell.member else "")),
        missing_is_zero=sending.sending_of(room.course, offer.name).missing_is_zero,
        fault=sender.faults.get(offer.name),
    )


@blueprint.post("/grades/<assignment:root>")
@out_of_turn
def set_missing(root: Path) -> Response:
    sending.set_missing_is_zero(desk().course, _offer(root).name, "missing_is_zero" in request.form)
    return _done(tr("Saved."))


@blueprint.post("/grades/<assignment:root>/column")
@out_of_turn
def make_column(root: Path) -> Response:
    rosters.make_columns(_room(), _offer(root))
    return _done(tr("The LMS has a column for it now."))
