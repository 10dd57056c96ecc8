"""Students' and assistants' personal links."""

from flask import Blueprint, Response, render_template, request
from markupsafe import escape

from grader.course.course_folder import name_of
from grader.course.online import links
from grader.errors import GraderError
from grader.language import tr
from grader.services.online import assistants, course_address, personal_links
from grader.services.online.classroom import classroom
from grader.web import replies
from grader.web.access import actor
from grader.web.desk import desk, links_address
from grader.web.turns import out_of_turn

blueprint = Blueprint("people", __name__, url_prefix="/people")


def _of_the_address(address: str) -> list[str]:
    served = desk().site
    if served and served.url != address:
        return [
            tr(
                "The links begin with {kept}, but the server was started for {served}. Start it for the first "
                "address, or change the address here.",
                kept=address,
                served=served.url,
            )
        ]
    return course_address.notes(address)


@blueprint.get("")
@out_of_turn
def show() -> str:
    course, address = desk().course, links_address()
    room = classroom(course)
    return render_template(
        "desk/people.html",
        address=address,
        is_served=desk().site is not None,
        students=personal_links.give(room) if address else personal_links.as_they_stand(room),
        assistants=assistants.listed(course),
        longest_name=assistants.LONGEST_NAME,
        remarks=_of_the_address(address) + personal_links.of_unread_rosters(room),
    )


@blueprint.post("/address")
@out_of_turn
def keep_address() -> Response:
    links.keep_address(desk().course, course_address.checked(request.form["address"]))
    return replies.go(done=tr("Saved."))


@blueprint.get("/links.csv")
@out_of_turn
def download() -> Response:
    if not (address := links_address()):
        raise GraderError(course_address.of_its_lack())
    table = personal_links.as_table(personal_links.give(personal_links.class_of(desk().course)), address)
    return replies.download(table, f"{name_of(desk().course.root)}-links.csv")


def _question(name: str, *, renews: bool) -> Response | None:
    """None once it is agreed to."""
    effect = tr("The link of {name} stops working, and they are signed out. Their work stays.", name=name)
    html = f"<p>{escape(effect)}</p>"
    if replies.was_confirmed(html):
        return None
    if renews:
        return replies.ask(tr("Replace this link?"), html, tr("Replace"))
    return replies.ask(tr("Revoke this link?"), html, tr("Revoke"))


def _told(name: str, *, renews: bool) -> Response:
    if renews:
        return replies.go(done=tr("{name} has a new link. Send it to them.", name=name))
    return replies.go(done=tr("The link of {name} is revoked.", name=name))


@blueprint.post("/students")
@out_of_turn
def change_a_students() -> Response:
    room, renews = classroom(desk().course), "renew" in request.form
    keys = [request.form["renew" if renews else "revoke"]]
    (linked,) = personal_links.named(room, keys)
    name = f"{linked.student.name} ({linked.student.id})" if linked.student.name else linked.student.id
    if not linked.is_revoked and (question := _question(name, renews=renews)):
        return question
    (personal_links.renew if renews else personal_links.revoke)(room, keys)
    return _told(name, renews=renews)


@blueprint.post("/assistants/new")
@out_of_turn
def add_an_assistant() -> Response:
    return _told(assistants.add(desk().course, actor(), request.form["name"]).holder.name, renews=True)


@blueprint.post("/assistants")
@out_of_turn
def change_an_assistants() -> Response:
    course, renews = desk().course, "renew" in request.form
    link = assistants.called(course, request.form["renew" if renews else "revoke"])
    if link.token and (question := _question(link.holder.name, renews=renews)):
        return question
    (assistants.renew if renews else assistants.revoke)(course, link.holder.name)
    return _told(link.holder.name, renews=renews)
