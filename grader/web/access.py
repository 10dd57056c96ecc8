"""Whom each view is for. One that says nothing is for the instructor alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import current_app, g, request

from grader.course.online.sign_ins import Role, Visitor
from grader.services.actor import Actor

View = TypeVar("View", bound=Callable[..., object])
SMALL_REQUEST_BYTES = 200_000


@dataclass(frozen=True)
class Access:
    roles: frozenset[Role] = frozenset({Role.INSTRUCTOR})
    is_public: bool = False
    most_bytes: int | None = None  # of a request, if that is less than the server takes
    from_the_lms: bool = False  # another site may post to it, so the view itself must verify what it is sent
    is_asset: bool = False

    @property
    def is_the_desk(self) -> bool:
        """The rest exists only under `grader serve`, takes no turn at the engine, and may be framed by the LMS."""
        return Role.INSTRUCTOR in self.roles


_ASSET = Access(is_public=True, is_asset=True)
_declared: dict[object, Access] = {}


def _declaring(access: Access) -> Callable[[View], View]:
    def declare(view: View) -> View:
        _declared[view] = access
        return view

    return declare


def for_assistants(view: View) -> View:
    """And for the instructor."""
    return _declaring(Access(frozenset({Role.INSTRUCTOR, Role.ASSISTANT})))(view)


def for_students(*, most_bytes: int = SMALL_REQUEST_BYTES) -> Callable[[View], View]:
    """The view learns who it is from `visitor()`, and never from the request."""
    return _declaring(Access(frozenset({Role.STUDENT}), most_bytes=most_bytes))


def for_anyone(*, from_the_lms: bool = False) -> Callable[[View], View]:
    """For a way in, which checks its own token or signature."""
    return _declaring(Access(frozenset(), is_public=True, most_bytes=SMALL_REQUEST_BYTES, from_the_lms=from_the_lms))


def an_asset(view: View) -> View:
    """A style, script or font, which says nothing of the course."""
    return _declaring(_ASSET)(view)


def access_to(endpoint: str | None) -> Access:
    if endpoint == "static":
        return _ASSET
    return _declared.get(current_app.view_functions.get(endpoint or ""), Access())


def access() -> Access:
    return access_to(request.endpoint)


def visitor() -> Visitor:
    """Whom the guard let in."""
    found: Visitor = g.visitor
    return found


def may_use(endpoint: str) -> bool:
    """So that a page offers nothing that would be refused."""
    return "visitor" in g and visitor().role in access_to(endpoint).roles


def actor() -> Actor:
    return Actor(visitor().name)
