"""Asking the LMS who is in each approved course, and which grade columns it has."""

import time

from grader.course.course_folder import CourseFolder
from grader.course.online import sign_ins
from grader.course.online.lti import store
from grader.course.online.lti.records import ACCOUNTS, CONTEXTS, Account, Context, Trouble
from grader.course.roster import as_roster
from grader.course.students import Student
from grader.errors import GraderError
from grader.language import tr
from grader.lms.lti.calls import LmsError, in_words
from grader.lms.lti.claims import Enrolled, LineItem
from grader.lms.lti.client import MAKE_COLUMNS, READ_COLUMNS
from grader.services.online.classroom import Classroom, Offer
from grader.services.online.lti import deep_links, matching
from grader.services.online.lti.matching import Doubt, Match
from grader.services.online.lti.registration import connection

ASK_AGAIN_SECONDS = 600
_AFTER_TROUBLE_SECONDS = 120


def _note_roster(course: CourseFolder, key: str, roster: list[Enrolled]) -> None:
    accounts = ACCOUNTS.all(course)
    for one in roster:
        account = accounts.pop(one.user_id, None) or Account(id=one.user_id)
        account.person = one.person(account.person)
        account.contexts.add(key)
        account.listed_in.add(key)
        ACCOUNTS.put(course, account.id, account)
    for gone in accounts.values():
        if key in gone.contexts and (key in gone.listed_in or gone.person.is_a_learner):
            gone.contexts.discard(key)
            ACCOUNTS.put(course, gone.id, gone)
            sign_ins.end_all_through(course, gone.way_in)


def _note_columns(context: Context, before: Context, items: list[LineItem]) -> None:
    """The latest word on whose a column is counts: a new resourceId, or a launch, even one while the LMS was asked."""
    found = {url: name for url, name in context.columns.items() if url not in before.columns}
    for item in items:
        is_news = item.resource and item.resource != context.resources.get(item.id)
        found[item.id] = item.resource if is_news else context.columns.get(item.id, "")
    context.columns = {url: name for url, name in found.items() if name}
    context.resources = {item.id: item.resource for item in items}


def _ask_about(course: CourseFolder, key: str, context: Context) -> None:
    """Trouble with the roster or the columns does not hold up the other."""
    lms, roster, items, trouble = connection(course), None, None, None
    try:
        roster = lms.client.roster(context) if context.roster_url else None
    except LmsError as error:
        trouble = error.trouble
    try:
        may_list = context.columns_url and {READ_COLUMNS, MAKE_COLUMNS}.intersection(context.scopes)
        items = lms.client.columns(context) if may_list else None
    except LmsError as error:
        trouble = error.trouble
    _note(course, key, context, roster, items, trouble)


def _note(
    course: CourseFolder,
    key: str,
    before: Context,
    roster: list[Enrolled] | None,
    items: list[LineItem] | None,
    trouble: Trouble | None,
) -> None:
    with store.at_once(course):
        if (context := matching.approved(course).get(key)) is None:
            return
        if roster is not None:
            _note_roster(course, key, roster)
        if items is not None:
            _note_columns(context, before, items)
        context.asked_at, context.trouble = time.time(), trouble
        CONTEXTS.put(course, key, context)


def _is_due(context: Context) -> bool:
    return abs(time.time() - context.asked_at) >= (_AFTER_TROUBLE_SECONDS if context.trouble else ASK_AGAIN_SECONDS)


def refresh(room: Classroom, *, only_if_due: bool = False) -> None:
    """Accounts are matched before they first launch, so that every student's grade can go."""
    due = {key: one for key, one in matching.approved(room.course).items() if _is_due(one) or not only_if_due}
    for key, context in due.items():
        _ask_about(room.course, key, context)
    if due:
        matching.sign_out_the_doubtful(room.course, matching.matches(room.course, room.members))


def with_a_column(contexts: dict[str, Context]) -> set[str]:
    """The names of assignments."""
    return {name for context in contexts.values() for name in context.columns.values()}


def lacking_a_column(contexts: dict[str, Context], name: str) -> dict[str, Context]:
    """Those in which one can be made."""
    can_make = {key: one for key, one in contexts.items() if one.columns_url and MAKE_COLUMNS in one.scopes}
    return {key: one for key, one in can_make.items() if name not in one.columns.values()}


def make_columns(room: Classroom, offer: Offer) -> None:
    """For an assignment with no link, such as an exam on paper. The LMS is asked first, so that none is made twice."""
    refresh(room)
    for key, context in lacking_a_column(matching.approved(room.course), offer.name).items():
        made = connection(room.course).client.make_column(context, deep_links.line_item(offer))
        with store.at_once(room.course):
            if now := CONTEXTS.get(room.course, key):
                now.columns[made.id] = offer.name
                CONTEXTS.put(room.course, key, now)


def _as_student(match: Match) -> Student | None:
    """Whoever is matched stays as the rosters have them, so that nobody is entered twice."""
    person = match.account.person
    if match.member:
        return match.member.student
    own_id = person.number or person.email or person.login
    if match.doubt not in (Doubt.UNKNOWN, Doubt.LEFT) or not own_id:
        return None
    return Student(id=own_id, name=person.name, email=person.email, login=person.login, canvas=person.canvas)


def fresh_roster_file(room: Classroom) -> bytes:
    """The LMS's students. A student whom a held account may be is on it too, so that a doubt drops nobody."""
    refresh(room)
    contexts = matching.approved(room.course)
    if trouble := next((one.trouble for one in contexts.values() if one.trouble), None):
        raise GraderError(in_words(trouble))
    counting = contexts.keys()
    found = [one for one in matching.matches(room.course, room.members).values() if one.account.contexts & counting]
    doubted = [member.student for match in found for member in match.may_be]
    students = list({id(one): one for one in [*filter(None, map(_as_student, found)), *doubted]}.values())
    if not students:
        raise GraderError(tr("The LMS has given no students. Approve its course on the LMS page first."))
    return as_roster(sorted(students, key=lambda student: student.id))


def is_offered(course: CourseFolder) -> bool:
    """The Set up page must open even if the database has a fault."""
    try:
        return any(context.roster_url for context in matching.approved(course).values())
    except GraderError:
        return False
