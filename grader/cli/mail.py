"""The command that sends each student their own sheet, feedback or link."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.console import by, folder, note, say
from grader.cli.people import allow_plain_http, url
from grader.language import tr
from grader.services.actor import Actor
from grader.services.outcome import counted

if TYPE_CHECKING:
    from grader.course.mail_settings import MailSettings
    from grader.services.mailing import Account, Mailed
    from grader.services.outbox import Outbox


def _account(settings: "MailSettings") -> "Account":
    from grader.course.mail_settings import PASSWORD_VARIABLE
    from grader.services.mailing import account, check_is_set

    check_is_set(settings)
    password = os.environ.get(PASSWORD_VARIABLE, "")
    if settings.user and not password:
        question = tr("Password for {user} at {server}", user=settings.user, server=settings.server)
        password = click.prompt(question, hide_input=True, err=True)
    return account(settings, password)


def _show(box: "Outbox") -> None:
    from grader.services import mail_report

    note(mail_report.faults(box) + mail_report.notes(box))
    for letter in box.letters:
        status = "to send" if letter.goes else letter.status.value
        attached = ", ".join(letter.message.attachments) if letter.goes else ""
        say(f"{letter.student.id}  {letter.student.email or '-'}  {status}  {attached}".rstrip())
    for letter in box.going[:1]:
        say(f"\nTo: {letter.student.email}\nSubject: {letter.message.subject}\n\n{letter.message.body}")
    say(f"Would send {counted(len(box.going), 'message')}. Nothing was sent.")


def _report(mailed: "Mailed") -> None:
    from grader.course.mail_log import Fate
    from grader.services import mail_report
    from grader.services.outbox import Status

    box = mailed.outbox
    faults = mail_report.faults(box) + mail_report.failures(mailed)
    note(mail_report.notes(box) + faults)
    earlier = sum(not letter.goes for letter in box.having(Status.SENT, Status.CHANGED))
    say(f"Sent {counted(len(mailed.whose(Fate.SENT)), 'message')}." + f" Sent earlier: {earlier}." * bool(earlier))
    if faults:
        raise click.exceptions.Exit(1)


@click.command()
@folder
@click.option("--sheets", is_flag=True, help="Send each student their sheet.")
@click.option("--feedback", is_flag=True, help="Send each student their marks and feedback.")
@click.option("--links", is_flag=True, help="Send each student their personal link. DIR may be the whole course.")
@click.option("--dry-run", is_flag=True, help="List who would get what, show one message, and send nothing.")
@click.option("--test", is_flag=True, help="Send one student's message to the sender alone.")
@click.option("--update", is_flag=True, help="Also send what has changed since it was sent.")
@click.option("--resend", multiple=True, metavar="ID", help="Send to this student alone, even a second time.")
@click.option("--arrived", multiple=True, metavar="ID", help="Count this student's message in doubt as sent.")
@click.option("--note", "own_words", default="", metavar="TEXT", help="Your own words, at the end of each message.")
@click.option("--server", metavar="NAME", help="Your SMTP server, such as smtp.example.edu.")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="[default: 587, or 465 with tls]")
@click.option("--security", type=click.Choice(["starttls", "tls", "none"]), help="none is for this computer only.")
@click.option("--sender", metavar="ADDRESS", help="Your address, or 'Your Name <address>'.")
@click.option("--user", metavar="NAME", help="The name that you sign in to the server with.")
@click.option("--per-minute", type=click.IntRange(1), metavar="N", help="Send no faster than this.")
@url
@allow_plain_http
@by
def mail(
    root: Path, sheets: bool, feedback: bool, links: bool, dry_run: bool, test: bool, update: bool,
    resend: tuple[str, ...], arrived: tuple[str, ...], own_words: str, url: str | None, allow_plain_http: bool,
    actor: Actor, **server: Any,
) -> None:  # fmt: skip
    """Mail each student their own sheet, feedback or link.

    Run it again after a failure: nobody gets theirs twice. Name your mail server with the options, or once in
    course.yaml, beside DIR:

    \b
      mail: {server: smtp.example.edu, sender: you@example.edu, user: you}

    The password is asked for, or read from GRADER_MAIL_PASSWORD. It is never stored.
    """
    if sheets + feedback + links != 1:
        raise click.UsageError(tr("Give either --sheets or --feedback, or else --links."))
    if arrived and (dry_run or test or update or resend):
        raise click.UsageError(tr("--arrived sends nothing. Give it with --sheets, --feedback or --links alone."))
    if url and not links:
        raise click.UsageError(tr("--url is only for --links."))
    from grader.course.mail_log import Kind
    from grader.services import mailing
    from grader.services.online import link_mail
    from grader.services.outbox import Asked

    asked = Asked(Kind.SHEETS if sheets else Kind.FEEDBACK if feedback else Kind.LINKS, update, resend, own_words)
    source = link_mail.of_folder(root, url, allows_plain_http=allow_plain_http) if links else root
    if arrived:
        say(f"Counted as sent: {', '.join(mailing.count_as_sent(source, actor, asked.kind, arrived))}.")
        return
    settings = mailing.settings_for(root, server)
    if dry_run:
        _show(mailing.dry_run(source, asked))
    elif test:
        say(f"Sent a test message to {mailing.send_test(source, actor, asked, _account(settings))}.")
    else:
        _report(mailing.send(source, actor, asked, _account(settings)))
