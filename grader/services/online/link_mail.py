"""Who would be mailed their personal link. A link is the course's, so it goes once, whichever assignment sends it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course import mail_log
from grader.course.course_folder import CourseFolder, existing_course, is_an_assignment, name_of
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.course.mail_log import Sending
from grader.course.online import links
from grader.course.settings import load_settings
from grader.course.students import Directory, Student
from grader.language import tr
from grader.render import mail
from grader.services.online import course_address, personal_links
from grader.services.online.personal_links import Linked
from grader.services.outbox import Asked, Letter, Outbox, Sorter, Status, digest_of

_NOT_SHOWN = "…"


def _signs_of_being_the_course(course: CourseFolder) -> tuple[bool, ...]:
    """The most telling first."""
    has_others = len(course.assignments()) > 1
    return bool(links.kept_address(course)), course.database.is_file(), course.settings.is_file(), has_others


def _course_of(root: Path) -> CourseFolder:
    """The folder that `grader serve` and `grader links` are given: this one, or the one that holds it."""
    own = existing_course(root)
    if list(own.assignments().values()) != [own.root] or own.root == own.root.parent:
        return own
    around = CourseFolder(own.root.parent)
    with suppress(OSError):  # the folder around it may be closed to this user
        is_held = own.root in around.assignments().values()
        if (
            is_held
            and not links.kept_address(own)
            and _signs_of_being_the_course(around) > _signs_of_being_the_course(own)
        ):
            return around
    return own


def _of_another_course(alone: CourseFolder) -> list[str]:
    """An assignment that is taken for the course, where that may not be what is served."""
    if links.kept_address(alone) and not CourseFolder(alone.root.parent).online.is_dir():
        return []
    return [tr("These links work only if {path} itself is served, not the folder around it.", path=alone.root)]


@dataclass(frozen=True)
class _Addressee:
    linked: Linked
    student: Student
    language: str


class LinkMail:
    """To the students of the assignment `root`, or to everyone if that is the course."""

    def __init__(self, course: CourseFolder, root: Path, address: str, *, keeps_address: bool = False) -> None:
        self._address, self._root, self._keeps_address = address, root.resolve(), keeps_address
        self._assignment = "" if self._root == course.root else name_of(self._root)
        if self._assignment:  # each says what is wrong, if the assignment's students cannot be known
            load_issued(Folder(root))
            load_settings(Folder(root))
        self._room = personal_links.class_of(course)
        self._remarks = (
            _of_another_course(course) if course.root == self._root and is_an_assignment(course.root) else []
        )
        self.folder = Folder(course.online)  # for the record of what was sent, and its lock

    def give_links(self) -> None:
        """Not for a dry run or a test, which write nothing."""
        personal_links.give(self._room)
        if self._keeps_address:
            links.keep_address(self._room.course, self._address)

    def _addressees(self) -> list[_Addressee]:
        everyone, found = personal_links.as_they_stand(self._room), []
        bearers = Counter(one.student.id for one in everyone)
        for one in everyone:
            sheets, student = one.member.sheets, personal_links.as_listed(one.member)
            name = self._assignment or list(sheets)[-1]
            if name not in sheets:
                continue
            if self._assignment:
                student = sheets[name].model_copy(update={"email": sheets[name].email or student.email})
            elif bearers[student.id] > 1:
                student = student.model_copy(update={"id": one.member.key or student.id})
            found.append(_Addressee(one, student, self._room.offers[name].issued.language))
        return found

    @property
    def directory(self) -> Directory:
        return Directory(one.student for one in self._addressees())

    def history(self) -> dict[str, list[Sending]]:
        owners = {link.id: one.student.id for one in self._addressees() for link in one.linked.links}
        return mail_log.attempts(self.folder, lambda line: owners.get(line.assignment))

    def _title(self) -> str:
        offers = list(self._room.offers.values())
        is_alone = [offer.folder.root for offer in offers] == [self._room.course.root]
        return self._room.settings.title or (offers[0].issued.title if is_alone else name_of(self._room.course.root))

    def _letter(self, one: _Addressee, sorter: Sorter, note: str) -> Letter:
        linked, url = one.linked, one.linked.url(self._address)
        sending = sorter.sending(linked.link.id if linked.link else "", one.student, digest_of(url))
        obstacle = Status.NO_LINK if linked.obstacle else Status.REVOKED if linked.is_revoked else None
        shown, in_full = (
            mail.with_a_link(
                self._title(), one.language, one.student, link, note, is_an_update=sorter.is_an_update(sending)
            )
            for link in (links.url_of(self._address, _NOT_SHOWN), url)
        )
        return replace(sorter.letter(one.student, sending, shown, obstacle), in_full=in_full)

    def _notices(self) -> list[str]:
        found = self._remarks + course_address.notes(self._address) + personal_links.of_unread_rosters(self._room)
        if not any(offer.settings.online for offer in self._room.offers.values()):
            found.append(tr("No assignment is online yet, so students will find no homework there."))
        return found

    def outbox(self, asked: Asked) -> Outbox:
        addressees = self._addressees()
        sorter = Sorter(asked, self.history(), self.directory)
        letters = [self._letter(one, sorter, asked.note) for one in addressees]
        languages = {one.student.id: one.language for one in addressees}
        box = Outbox(letters, "", self._notices())
        return replace(box, language=languages[box.sample.student.id])


def of_folder(root: Path, url: str | None, *, allows_plain_http: bool) -> LinkMail:
    """`root` is an assignment or a course."""
    course = _course_of(root)
    address = course_address.given_or_kept(course, url, allows_plain_http=allows_plain_http)
    return LinkMail(course, root, address, keeps_address=bool(url))
