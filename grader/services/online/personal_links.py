"""Give students their links, take one back, and let its holder in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from grader.course.course_folder import CourseFolder
from grader.course.online import links
from grader.course.online.class_list import ClassList, Member
from grader.course.online.holders import Holders
from grader.course.online.links import Link
from grader.course.online.same_person import two_people_in
from grader.course.online.sign_ins import Role, Visitor
from grader.course.spreadsheets import as_csv
from grader.course.students import Student
from grader.errors import GraderError, some_of
from grader.language import remedy, tr
from grader.services.online.classroom import Classroom, classroom
from grader.services.online.refusal import Refusal

_MOST_NAMED = 50
_holders = lru_cache(maxsize=2)(Holders)


class Shut(Refusal):
    status = 403


def _dead_link() -> Shut:
    return Shut(tr("This link does not work. Check that you have all of it, or ask your instructor for a new one."))


@dataclass(frozen=True)
class Linked:
    """A member of the class, and their way in."""

    member: Member
    links: Sequence[Link]  # more than one only if a later roster showed two people to be one
    obstacle: str  # why they cannot have a link

    @property
    def student(self) -> Student:
        return self.member.student

    @property
    def link(self) -> Link | None:
        return min(self.links, key=lambda link: not link.token, default=None)

    @property
    def is_revoked(self) -> bool:
        return self.link is not None and not self.link.token

    def url(self, address: str) -> str:
        return self.link.url(address) if self.link and not self.obstacle else ""


def _obstacle(member: Member) -> str:
    if names := two_people_in(member.sheets):
        one, other = (member.sheets[name] for name in names)
        return tr(
            "The rosters of {first} and {second} give one id or email to two people, {one} and {other}. "
            "Correct the roster that is wrong.",
            first=names[0],
            second=names[1],
            one=one.name or one.email,
            other=other.name or other.email,
        )
    if not member.key:
        return tr("Someone else has had this id. Give them an id or an email of their own in the roster.")
    return ""


def as_they_stand(room: Classroom) -> list[Linked]:
    """Nothing is written, so a newcomer has no link yet."""
    holders = _holders(room.members)
    held: dict[Member | None, list[Link]] = {}
    for link in links.of_role(room.course, Role.STUDENT):
        held.setdefault(holders.who_was(link.holder), []).append(link)
    return [Linked(member, held.get(member, []), _obstacle(member)) for member in room.members]


def as_listed(member: Member) -> Student:
    """With the email of the last roster that has one."""
    emails = (one.email for one in reversed(member.sheets.values()))
    return member.student.model_copy(update={"email": next(filter(None, emails), "")})


def give(room: Classroom) -> list[Linked]:
    """To everyone who has never had one."""
    with links.changing(room.course):
        for one in as_they_stand(room):
            if one.obstacle:
                continue
            for link in one.links:
                links.follow(room.course, link, as_listed(one.member))
            if not one.links:
                links.add(room.course, Role.STUDENT, as_listed(one.member))
    return as_they_stand(room)


def class_of(course: CourseFolder) -> Classroom:
    room = classroom(course)
    if not room.offers:
        advice = remedy(
            command=tr("no assignment has been issued here, so there are no students. Run `grader generate` first."),
            page=tr("no assignment has been issued here, so there are no students. Issue one first."),
        )
        raise GraderError(f"{course.root}: {advice}")
    return room


def of_unread_rosters(room: Classroom) -> list[str]:
    if not room.unreadable:
        return []
    names = some_of(room.unreadable)
    return [tr("These assignments have a fault, so their rosters were not read: {names}.", names=names)]


def left_out(everyone: Sequence[Linked]) -> list[str]:
    """For the command. The People page says it in each row."""
    found = [f"{one.student.id} {one.student.name}: {one.obstacle}" for one in everyone if one.obstacle]
    if names := some_of((one.student.id for one in everyone if one.is_revoked), _MOST_NAMED):
        command = tr("Left out, since their link was revoked: {names}. --renew ID gives a new one.", names=names)
        found.append(command)
    return found


def as_table(everyone: Sequence[Linked], address: str) -> bytes:
    """With names and emails, for a mail merge."""
    listed = [(as_listed(one.member), url) for one in everyone if (url := one.url(address))]
    return as_csv(
        [["student_id", "url", "name", "email"], *([one.id, url, one.name, one.email] for one, url in listed)]
    )


def _member_called(members: ClassList, key: str) -> Member:
    if member := members.find(key):
        return member
    raise GraderError(
        tr("no student has the id or email '{key}'. Look it up in the roster; names are not matched.", key=key)
    )


def named(room: Classroom, keys: Sequence[str]) -> list[Linked]:
    members = {_member_called(room.members, key) for key in keys}
    return [one for one in give(room) if one.member in members]


def revoke(room: Classroom, keys: Sequence[str]) -> list[Linked]:
    """Their sign-ins end. Their drafts and work stay."""
    with links.changing(room.course):
        chosen = named(room, keys)
        links.revoke(room.course, (link for one in chosen for link in one.links))
    return chosen


def renew(room: Classroom, keys: Sequence[str]) -> list[Linked]:
    """Any link that they had is revoked. Returns them with their new ones."""
    with links.changing(room.course):
        for one in named(room, keys):
            if one.obstacle or one.link is None:
                raise GraderError(f"{one.student.id}: {one.obstacle}")
            links.revoke(room.course, one.links)
            links.renew(room.course, one.link)
        return named(room, keys)


def whose(course: CourseFolder, token: str) -> tuple[Link, Visitor, Student]:
    link = links.with_token(course, token)
    if link is None:
        raise _dead_link()
    if link.role is Role.ASSISTANT:
        return link, Visitor(Role.ASSISTANT, link.id, link.holder.name), link.holder
    member = _holders(classroom(course).members).who_was(link.holder)
    if member is None or _obstacle(member):
        raise _dead_link()
    return link, member.as_visitor, as_listed(member)


@contextmanager
def still_valid(course: CourseFolder, link: Link, holder: Student) -> Iterator[None]:
    """Sign in inside this, so that a revocation at the same moment leaves no sign-in behind."""
    with links.changing(course):
        if links.with_token(course, link.token or "") is None:
            raise _dead_link()
        links.follow(course, link, holder)
        links.note_use(course, link)
        yield
