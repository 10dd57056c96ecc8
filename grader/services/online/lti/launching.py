"""A person's way from the LMS to the course.

A login stores nothing, so strangers can send any number. Its nonce is a seal over its state and a secret in the
browser's cookie, so only that browser can finish it. A nonce is stored only once the LMS has signed it.
"""

import re
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from grader.course.course_folder import CourseFolder
from grader.course.online import sign_ins
from grader.course.online.lti import store
from grader.course.online.lti.records import ACCOUNTS, CONTEXTS, Account, Approval, Context, Person
from grader.course.online.sign_ins import Role, Visitor
from grader.language import tr
from grader.lms.lti import messages
from grader.lms.lti.claims import Launch
from grader.lms.lti.messages import LAUNCH_SECONDS, BadLaunch
from grader.services.online.classroom import Classroom
from grader.services.online.lti import deep_links, matching
from grader.services.online.lti.registration import connection
from grader.services.online.refusal import Refusal

MOST_WAITING_COURSES = 100
MOST_LOGIN_CHARACTERS = 8000
_HINTS = ("login_hint", "lti_message_hint")
LOGIN_FIELDS = ("iss", "client_id", "target_link_uri", *_HINTS)
_REMEMBERED_SECONDS = 2 * LAUNCH_SECONDS


class Hold(StrEnum):
    COURSE = "course"
    PERSON = "person"
    DISMISSED = "dismissed"


@dataclass(frozen=True)
class Arrival:
    account: Account
    visitor: Visitor | None = None
    hold: Hold | None = None


class Unverified(Refusal):
    status = 403

    def __init__(self, why: str) -> None:
        advice = tr("Open it again from your course in the LMS. If that fails too, show this to your instructor.")
        super().__init__(" ".join([tr("This launch was refused."), why, advice]))


def check_login(course: CourseFolder, fields: Mapping[str, str], launch_url: str) -> None:
    platform = connection(course).platform
    if sum(map(len, fields.values())) > MOST_LOGIN_CHARACTERS or not fields.get("login_hint"):
        raise Unverified(tr("It is not a login that an LMS has begun."))
    if (
        fields.get("iss") != platform.endpoints.issuer
        or fields.get("client_id", platform.client_id) != platform.client_id
    ):
        raise Unverified(tr("Its issuer or client ID is not the one that is registered here."))
    if fields.get("target_link_uri", "").partition("?")[0] != launch_url:
        raise Unverified(tr("It is meant for another address than `{url}`.", url=launch_url))


def _dated() -> str:
    return f"{int(time.time())}-{secrets.token_hex(16)}"


def _is_recent(dated: str) -> bool:
    found = re.fullmatch(r"([0-9]{1,12})-[0-9a-f]{32}", dated)
    return found is not None and -1 <= time.time() - int(found[1]) <= LAUNCH_SECONDS


def _is_same(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode("utf-8", "replace"), expected.encode())


def login_address(course: CourseFolder, fields: Mapping[str, str], launch_url: str, browser: str) -> str:
    """Where the LMS says who this is. `browser` is the secret in its cookie."""
    check_login(course, fields, launch_url)
    lms, state = connection(course), _dated()
    hints = {name: fields[name] for name in _HINTS if name in fields}
    return messages.login_address(lms.platform, launch_url, hints, state, lms.key.seal("login", state, browser))


def verified(course: CourseFolder, form: Mapping[str, str], launch_url: str, browser: str) -> Launch:
    """Nothing is stored: `arrive` uses the launch up."""
    lms, state = connection(course), form.get("state", "")
    if not form.get("id_token"):
        raise Unverified(tr("The LMS did not say who you are; you may have been signed out of it."))
    if not _is_recent(state):
        raise Unverified(tr("It took too long."))
    try:
        launch = messages.read_launch(form["id_token"], lms.platform, lms.key_set, launch_url)
    except BadLaunch as error:
        raise Unverified(str(error)) from None
    if not (browser and _is_same(launch.nonce, lms.key.seal("login", state, browser))):
        raise Unverified(tr("It was not begun in this browser."))
    return launch


def _use_up(course: CourseFolder, token: str) -> None:
    if not store.is_first_use(course, token, time.time() + _REMEMBERED_SECONDS):
        raise Unverified(tr("It has been used already."))


def _make_room_for_a_course(course: CourseFolder) -> None:
    waiting = [key for key, one in CONTEXTS.all(course).items() if one.approval is Approval.WAITING]
    for key in waiting[: max(len(waiting) + 1 - MOST_WAITING_COURSES, 0)]:
        CONTEXTS.drop(course, key)


def _noted_context(course: CourseFolder, launch: Launch) -> Context:
    context = CONTEXTS.get(course, launch.context_key)
    if context is None:
        _make_room_for_a_course(course)
        context = Context(id=launch.context.id, opened_by=" ".join(filter(None, [launch.full_name, launch.email])))
    context.title = launch.context.title or launch.context.label or context.title
    if launch.roster.context_memberships_url and not context.roster_url:  # Moodle tells it only once there is a link
        context.asked_at = 0
    context.roster_url = launch.roster.context_memberships_url or context.roster_url
    context.columns_url = launch.grades.lineitems or context.columns_url
    context.scopes = launch.grades.scope or context.scopes
    name = deep_links.assignment_of(launch)
    if context.approval is Approval.APPROVED and launch.grades.lineitem and name and not launch.is_deep_linking:
        context.columns[launch.grades.lineitem] = name
    CONTEXTS.put(course, launch.context_key, context)
    return context


def _noted_account(course: CourseFolder, launch: Launch, context: Context) -> Account:
    """Of a course that is not approved, only a teacher's name is kept, so that both can be approved in one visit."""
    person = launch.person(connection(course).platform.system)
    account = ACCOUNTS.get(course, launch.sub) or Account(
        id=launch.sub, person=Person(name=person.name, email=person.email)
    )
    if context.approval is Approval.APPROVED:
        account.person = person
    elif context.approval is Approval.DISMISSED or person.is_a_learner:
        return account
    account.contexts.add(launch.context_key)
    if account.launched_as_staff and person.is_a_learner and account.visitor and not account.as_a_student:
        sign_ins.end_all_through(course, account.way_in)
        account.visitor, account.decided_by = None, ""  # the LMS has made them a student
    account.has_launched, account.launched_as_staff = True, not person.is_a_learner
    ACCOUNTS.put(course, account.id, account)
    return account


def arrive(room: Classroom, launch: Launch) -> Arrival:
    with store.at_once(room.course):
        _use_up(room.course, launch.nonce)
        context = _noted_context(room.course, launch)
        account = _noted_account(room.course, launch, context)
    if context.approval is not Approval.APPROVED:
        return Arrival(account, hold=Hold.COURSE)
    match = matching.matches(room.course, room.members).get(account.id)
    if match and match.visitor:
        return Arrival(account, match.visitor)
    sign_ins.end_all_through(room.course, account.way_in)
    return Arrival(account, hold=Hold.DISMISSED if account.is_dismissed else Hold.PERSON)


def desk_ticket(course: CourseFolder, account: Account) -> str:
    """It carries a verified launch out of the LMS's frame, whose cookies a window of its own does not have."""
    dated = _dated()
    return f"{dated} {connection(course).key.seal('desk', dated, account.id)} {account.id}"


def redeem(course: CourseFolder, ticket: str) -> tuple[Visitor, Account]:
    dated, seal, who = [*ticket.split(" ", 2), "", ""][:3]
    if not (_is_same(seal, connection(course).key.seal("desk", dated, who)) and _is_recent(dated)):
        raise Unverified(tr("It took too long."))
    _use_up(course, seal)
    account = ACCOUNTS.get(course, who)
    counts = account and account.contexts & matching.approved(course).keys()
    if not (account and counts and account.visitor) or account.visitor.role is Role.STUDENT:
        raise Unverified(tr("The instructor has taken back your role."))
    return account.visitor, account
