"""Mail each student their own sheet, feedback or link."""

import os
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from grader import progress
from grader.course.course_settings import load_course_settings
from grader.course.mail_log import Fate, Kind
from grader.course.mail_settings import PASSWORD_VARIABLE, MailSettings
from grader.errors import GraderError
from grader.language import tr, tr_n
from grader.services import course_setup, mail_report, mailing
from grader.services.kept_open import current_book
from grader.services.mailing import Account
from grader.services.online import course_address
from grader.services.online.link_mail import LinkMail
from grader.services.outbox import Asked
from grader.web import replies
from grader.web.access import actor
from grader.web.desk import desk, links_address
from grader.web.turns import out_of_turn

blueprint = Blueprint("mail", __name__, url_prefix="/assignments/<assignment:root>/mail")


def _kind(name: str) -> Kind:
    return Kind(name) if name in list(Kind) else abort(400)


def _asked() -> Asked:
    form = request.form
    return Asked(_kind(form["kind"]), "update" in form, form.getlist("resend"), form.get("note", ""))


def _source(root: Path, kind: Kind) -> mailing.Source:
    if kind is not Kind.LINKS:
        return root
    if not (address := links_address()):
        raise GraderError(course_address.of_its_lack())
    return LinkMail(desk().course, root, address)


def _account() -> Account:
    """The password goes only to the server that the page showed."""
    course = desk().course
    settings = load_course_settings(course).mail
    mailing.check_is_set(settings)
    if request.form["version"] != course_setup.version_of(course, "mail"):
        raise GraderError(tr("These settings were changed after this page was opened. Reload it, and try again."))
    return mailing.account(settings, request.form.get("password") or os.environ.get(PASSWORD_VARIABLE, ""))


@blueprint.get("")
def show(root: Path) -> str:
    kind = _kind(request.args.get("kind") or (Kind.FEEDBACK if current_book(root).has_work else Kind.SHEETS))
    box, course = mailing.dry_run(_source(root, kind), Asked(kind)), desk().course
    chosen = [letter for letter in box.letters if letter.student.id == request.args.get("student")]
    return render_template(
        "desk/mail/mail.html",
        root=root,
        kind=kind,
        box=box,
        remarks=[*box.notices, *mail_report.outdated(box), *mail_report.of_links(box)],
        has_links=bool(links_address()),
        shown=chosen[0] if chosen else box.sample,
        version=course_setup.version_of(course, "mail"),
        settings=load_course_settings(course).mail,
        has_a_password=bool(os.environ.get(PASSWORD_VARIABLE)),
    )


@blueprint.post("/settings")
def save_settings(root: Path) -> Response:
    typed = {key: request.form.get(key, "") for key in MailSettings.model_fields}
    course_setup.set_mail(desk().course, request.form["version"], typed)
    return replies.go(done=tr("Saved."))


@blueprint.post("/test")
@out_of_turn
def send_test(root: Path) -> Response:
    asked = _asked()
    address = mailing.send_test(_source(root, asked.kind), actor(), asked, _account())
    return replies.show(render_template("desk/mail/tested.html", address=address))


@blueprint.post("/arrived")
def count_as_sent(root: Path) -> Response:
    kind = _kind(request.form["kind"])
    mailing.count_as_sent(_source(root, kind), actor(), kind, [request.form["arrived"]])
    return replies.go(done=tr("Saved."))


@blueprint.post("")
@out_of_turn  # a slow mail server must not keep the other pages waiting
def send(root: Path) -> Response:
    asked, account = _asked(), _account()
    if isinstance(source := _source(root, asked.kind), LinkMail):
        source.give_links()  # so that what is agreed to is what goes
    box = mailing.dry_run(source, asked)
    if not box.going:
        return replies.go(
            notes=[tr("There is nothing to send."), *mail_report.notes(box)], faults=mail_report.faults(box)
        )
    question = render_template(
        "desk/mail/question.html", box=box, asked=asked, settings=account.settings, remarks=mail_report.notes(box)
    )
    if not replies.was_confirmed(question):
        title = tr_n("Send {count} message?", "Send {count} messages?", len(box.going))
        return replies.ask(title, question, tr("Send"))
    report = partial(setattr, desk(), "progress")
    try:
        with progress.watched_by(report):
            mailed = mailing.send(source, actor(), asked, account, agreed=box.digest)
    finally:
        report(None)
    sent = len(mailed.whose(Fate.SENT))
    done = tr_n("{count} message was sent.", "{count} messages were sent.", sent) if sent else ""
    faults = mail_report.failures(mailed) + mail_report.faults(mailed.outbox)
    return replies.go(done=done, notes=mail_report.notes(mailed.outbox), faults=faults)
