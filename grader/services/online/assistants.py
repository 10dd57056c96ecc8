"""Assistants' own links. The log records marks by name, so no two people who mark may have one name."""

import unicodedata

from grader.course.course_folder import CourseFolder
from grader.course.online import links
from grader.course.online.links import Link
from grader.course.online.sign_ins import Role
from grader.course.students import Student
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor
from grader.services.online.classroom import classroom

LONGEST_NAME = 60


def _letters(name: str) -> str:
    """Names that differ only in case, spacing or punctuation would be taken for each other."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def listed(course: CourseFolder) -> list[Link]:
    """Those whose links were revoked too, since their names are still on their marks."""
    return links.of_role(course, Role.ASSISTANT)


def _called(course: CourseFolder, name: str) -> Link | None:
    return next((link for link in listed(course) if _letters(link.holder.name) == _letters(name)), None)


def called(course: CourseFolder, name: str) -> Link:
    if link := _called(course, name):
        return link
    raise GraderError(tr("no assistant is called '{name}'. Check the name in the list of assistants.", name=name))


def _refuse_if_taken(course: CourseFolder, instructor: Actor, name: str) -> None:
    if _called(course, name):
        raise GraderError(
            tr("'{name}' is an assistant already. Renew that link, or give someone else another name.", name=name)
        )
    if _letters(name) in map(_letters, [instructor.name, *links.instructors(course)]):
        raise GraderError(tr("The instructor's marks bear the name '{name}'. Choose another.", name=name))


def add(course: CourseFolder, instructor: Actor, typed: str) -> Link:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not (_letters(name) and name.isprintable() and len(name) <= LONGEST_NAME):
        raise GraderError(tr("Give the assistant's name, in at most {count} characters.", count=LONGEST_NAME))
    if classroom(course).members.find(name):  # which the log has for what a student hands in
        raise GraderError(tr("'{name}' is a student's id or email. Give the assistant's name.", name=name))
    with links.changing(course):
        _refuse_if_taken(course, instructor, name)
        return links.add(course, Role.ASSISTANT, Student(id="", name=name))


def revoke(course: CourseFolder, name: str) -> Link:
    """Their sign-ins end. Their marks stay."""
    links.revoke(course, [link := called(course, name)])
    return link


def renew(course: CourseFolder, name: str) -> Link:
    return links.renew(course, called(course, name))


def note_instructor(course: CourseFolder, instructor: Actor) -> None:
    """When the course is served, so that the name is kept from assistants whoever adds them."""
    with links.changing(course):
        if link := _called(course, instructor.name):
            raise GraderError(
                tr("an assistant's marks bear the name '{name}'. Give yours another, with --by.", name=link.holder.name)
            )
        links.keep_instructor(course, instructor.name)
