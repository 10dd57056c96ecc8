"""Send each student their own sheet, feedback or link, once."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader import progress, yaml_files
from grader.course import mail_log
from grader.course.course_folder import CourseFolder
from grader.course.course_settings import load_course_settings
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.course.mail_log import Fate, Journal, Kind
from grader.course.mail_settings import PASSWORD_VARIABLE, MailSettings
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.lms import smtp
from grader.render import mail
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.kept_open import current_book
from grader.services.one_at_a_time import ENGINE
from grader.services.online.link_mail import LinkMail
from grader.services.outbox import Asked, Letter, Outbox, contents_of, outbox
from grader.yaml_files import Fault

Source = Path | LinkMail  # an assignment's folder for its sheets and feedback


@dataclass(frozen=True)
class Account:
    """As `account` has checked it."""

    settings: MailSettings
    password: str = field(default="", repr=False)


@dataclass
class Mailed:
    outbox: Outbox  # as it stood before
    replies: dict[str, smtp.Reply] = field(default_factory=dict)  # by student

    def whose(self, fate: Fate) -> list[str]:
        return [student for student, reply in self.replies.items() if reply.fate is fate]

    @property
    def left(self) -> int:
        """Messages that were to go, and that the server has not been given."""
        return len(self.outbox.going) - len(self.replies) + len(self.whose(Fate.PUT_OFF))


def settings_for(root: Path, options: Mapping[str, object]) -> MailSettings:
    """From the course.yaml in the assignment's folder, or else beside it. Options stand above the file."""
    courses = (CourseFolder(folder) for folder in (root, root.resolve().parent))
    written = (load_course_settings(course).mail.model_dump(exclude_defaults=True) for course in courses)
    given, own = {key: value for key, value in options.items() if value is not None}, next(filter(None, written), {})
    if given.get("server", own.get("server")) != own.get("server"):
        own = {key: value for key, value in own.items() if key in ("sender", "user")}  # the rest is that server's
    try:
        return yaml_files.validated(own | given, MailSettings)
    except Fault as fault:
        raise GraderError(str(fault)) from None


def check_is_set(settings: MailSettings) -> None:
    if not (settings.server and settings.sender):
        command = tr(
            "say which mail server to use, and who the sender is: --server smtp.example.edu --sender you@example.edu "
            "--user you. Or write them once in course.yaml, beside the assignment's folder: "
            "`mail: {{server: smtp.example.edu, sender: you@example.edu, user: you}}`."
        )
        raise GraderError(remedy(command=command, page=tr("Fill in the mail server and the sender, and save them.")))


def account(settings: MailSettings, password: str) -> Account:
    check_is_set(settings)
    if settings.user and not password:
        command = tr("no password was given. Type it when asked, or set {variable}.", variable=PASSWORD_VARIABLE)
        raise GraderError(remedy(command=command, page=tr("Type your mail password. It is not stored.")))
    return Account(settings, password)


def dry_run(source: Source, asked: Asked) -> Outbox:
    if isinstance(source, LinkMail):
        return source.outbox(asked)
    return outbox(Folder(source), current_book(source), asked)


def _keeping_records(source: Source) -> Folder:
    if isinstance(source, LinkMail):
        source.give_links()
        return source.folder
    load_issued(Folder(source))  # which says so if this is no assignment
    return Folder(source)


def _packed(source: Source, actor: Actor, asked: Asked, *, one_only: bool = False) -> tuple[Outbox, dict[Path, bytes]]:
    """The files are read while nothing can change them, so that each message and its attachment agree."""
    if isinstance(source, LinkMail):
        return source.outbox(asked), {}
    with ENGINE, Assignment.locked(source) as assignment:
        book = assignment.book()
        notices = assignment.record(assignment.event(actor), book).notices if asked.kind is Kind.FEEDBACK else []
        box = replace(outbox(assignment.folder, book, asked), notices=notices)
        letters = [box.sample] if one_only else box.going
        paths = [path for letter in letters for path in letter.message.attachments.values()]
        return box, {path: contents_of(assignment.folder, path) for path in paths}


def _send_one(connection: smtp.Connection, letter: Letter, data: bytes, journal: Journal, actor: Actor) -> smtp.Reply:
    begun = letter.sending.model_copy(update={"time": mail_log.now(), "actor": actor.name})
    reply = connection.address(begun.address)
    if reply is None:
        journal.add(begun)
        reply = connection.deliver(data)
    if reply.fate is not Fate.BEGUN:
        journal.add(begun.model_copy(update={"fate": reply.fate, "reply": reply.words}))
    return reply


def send(source: Source, actor: Actor, asked: Asked, account: Account, *, agreed: str = "") -> Mailed:
    """With `agreed`, the digest of a dry run, nothing goes unless it is just what that showed."""
    settings, folder = account.settings, _keeping_records(source)
    with mail_log.only_sender(folder):
        box, contents = _packed(source, actor, asked)
        if agreed and agreed != box.digest:
            raise GraderError(tr("Something changed just now, so nothing was sent. Look at the list again."))
        mailed, journal = Mailed(box), Journal(folder)
        if not box.going:
            return mailed
        with smtp.connected(account.settings, account.password) as connection:
            for letter in progress.shown(box.going, tr("Sending mail"), len(box.going)):
                if mailed.replies and settings.per_minute:
                    time.sleep(60 / settings.per_minute)
                data = mail.as_bytes(letter.in_full or letter.message, contents, settings, letter.sending.address)
                reply = mailed.replies[letter.student.id] = _send_one(connection, letter, data, journal, actor)
                if reply.fate in (Fate.PUT_OFF, Fate.BEGUN):
                    break
        return mailed


def send_test(source: Source, actor: Actor, asked: Asked, account: Account) -> str:
    """One student's message, to the sender alone. It is not recorded, and holds no link. Returns the address."""
    address = account.settings.sender_address
    box, contents = _packed(source, actor, asked, one_only=True)
    data = mail.as_bytes(mail.as_a_test(box.sample.message, box.language), contents, account.settings, address)
    with smtp.connected(account.settings, account.password) as connection:
        reply = connection.address(address) or connection.deliver(data)
    if reply.fate is not Fate.SENT:
        said = reply.words or tr("the connection was lost")
        raise GraderError(
            tr("The server did not take the test message ({reply}). Check the sender and the user name.", reply=said)
        )
    return address


def count_as_sent(source: Source, actor: Actor, kind: Kind, students: Sequence[str]) -> list[str]:
    """The instructor's word that a message of unknown fate did arrive. Returns the students' ids."""
    folder = _keeping_records(source)
    with mail_log.only_sender(folder):
        if isinstance(source, LinkMail):
            directory, history = source.directory, source.history()
        else:
            issued = load_issued(folder)
            directory, history = issued.directory, mail_log.history(folder, issued, kind)
        ids, journal = list(dict.fromkeys(directory[key].id for key in students)), Journal(folder)
        unknown = {own: [one for one in history.get(own, []) if one.fate is Fate.BEGUN] for own in ids}
        for own in (own for own in ids if not unknown[own]):
            raise GraderError(tr("{student}: no message to this student is in doubt. Check the id.", student=own))
        for own in ids:
            journal.add(unknown[own][-1].model_copy(update={"fate": Fate.SENT, "actor": actor.name}))
    return ids
