"""An assistant does not mark an assignment that is set to them: they would see its keys, and could mark themselves."""

from grader.course.course_folder import CourseFolder
from grader.course.online.lti.records import ACCOUNTS, WAY_IN
from grader.course.online.sign_ins import Role, Visitor
from grader.services.online.classroom import Offer


def _known_by(course: CourseFolder, visitor: Visitor) -> list[str]:
    account = ACCOUNTS.get(course, visitor.id.removeprefix(WAY_IN)) if visitor.id.startswith(WAY_IN) else None
    if account is None:
        return [visitor.id, visitor.name]
    person = account.person
    return [person.name, person.number, person.email, person.login, person.canvas and f"canvas:{person.canvas}"]


def is_set_to(course: CourseFolder, visitor: Visitor, offer: Offer) -> bool:
    """An assistant may be known by a name alone. Taking a namesake for them only shuts a door, so here it counts."""
    if visitor.role is not Role.ASSISTANT:
        return False
    directory = offer.issued.directory
    names = filter(None, _known_by(course, visitor))
    found = (student for name in names for student in (directory.find(name), *directory.namesakes(name)) if student)
    excused = directory.ids_of(offer.settings.excused)
    return any(student.enrolled and student.id not in excused for student in found)
