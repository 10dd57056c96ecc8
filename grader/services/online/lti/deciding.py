"""What the instructor decides: which of the LMS's courses count, and who each held account is."""

from grader.course.course_folder import CourseFolder
from grader.course.online import sign_ins
from grader.course.online.lti import store
from grader.course.online.lti.records import ACCOUNTS, CONTEXTS, Account, Approval
from grader.course.online.sign_ins import Role, Visitor
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor
from grader.services.online.classroom import Classroom


def _out_of_date() -> GraderError:
    return GraderError(tr("This page is out of date. Reload it, and try again."))


def decide_course(course: CourseFolder, key: str, approval: Approval) -> None:
    """Taking an approval back signs out everyone who is in that course."""
    with store.at_once(course):
        if (context := CONTEXTS.get(course, key)) is None:
            raise _out_of_date()
        if context.approval is Approval.APPROVED and approval is not Approval.APPROVED:
            for account in ACCOUNTS.all(course).values():
                if key in account.contexts:
                    sign_ins.end_all_through(course, account.way_in)
        CONTEXTS.put(course, key, context.model_copy(update={"approval": approval, "asked_at": 0}))


def account_with(course: CourseFolder, account_id: str) -> Account:
    if (account := ACCOUNTS.get(course, account_id)) is None:
        raise _out_of_date()
    return account


def as_staff(account: Account, role: Role) -> Visitor:
    """The log records marks by name. So this one is fixed now, and set apart from any namesake's by the LMS's id."""
    return Visitor(role, account.way_in, f"{account.label} (LMS {account.id[:8]})")


def as_student(room: Classroom, key: str) -> Visitor:
    member = room.members.find(key)
    if member is None or not member.key:
        raise GraderError(
            tr("no student has the id or email '{key}'. Look it up in the roster; names are not matched.", key=key)
        )
    if room.members.member_who_is(member.as_visitor) is not member:
        raise GraderError(tr("Two rosters give this id or email to different people. Correct one, under Set up."))
    return member.as_visitor


def displaced(room: Classroom, account: Account, visitor: Visitor | None) -> list[Account]:
    """The other accounts that are this student's now."""
    member = room.members.member_who_is(visitor) if visitor and visitor.role is Role.STUDENT else None
    others = (one for one in ACCOUNTS.all(room.course).values() if one.id != account.id)
    return [
        one for one in others if member and one.as_a_student and room.members.member_who_is(one.as_a_student) is member
    ]


def _set(course: CourseFolder, account: Account, visitor: Visitor | None, by: str) -> None:
    account.visitor, account.decided_by, account.is_dismissed = visitor, by, bool(by) and visitor is None
    ACCOUNTS.put(course, account.id, account)
    sign_ins.end_all_through(course, account.way_in)


def decide_account(room: Classroom, actor: Actor, account_id: str, visitor: Visitor | None) -> None:
    """None dismisses it. Whoever was signed in through it is signed out."""
    with store.at_once(room.course):
        account = account_with(room.course, account_id)
        for other in displaced(room, account, visitor):
            _set(room.course, other, None, "")
        _set(room.course, account, visitor, actor.name or "?")
