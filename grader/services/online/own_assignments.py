"""An assistant does not mark an assignment that is set to them: they would see its keys, and could mark themselves."""

from grader.course.online.sign_ins import Role, Visitor
from grader.services.online.classroom import Offer


def is_set_to(visitor: Visitor, offer: Offer) -> bool:
    """An assistant may be known by a name alone. Taking a namesake for them only shuts a door, so here it counts."""
    if visitor.role is not Role.ASSISTANT:
        return False
    directory = offer.issued.directory
    found = filter(None, [directory.find(visitor.id, visitor.name), *directory.namesakes(visitor.name)])
    excused = directory.ids_of(offer.settings.excused)
    return any(student.enrolled and student.id not in excused for student in found)
