"""A sign-in's cookie. Students' and staff's are apart, so that an instructor can try a student's link."""

import hashlib
from collections.abc import Iterable

from flask import Response, request

from grader.course.online import sign_ins
from grader.course.online.sign_ins import Role, Visitor
from grader.web.desk import desk, site


def _name(role: Role, *, in_a_frame: bool) -> str:
    """A browser keeps one set of cookies for all ports, and one computer may serve two courses."""
    kind = "student" if role is Role.STUDENT else "staff"
    name = f"grader-{kind}-{hashlib.sha256(site().url.encode()).hexdigest()[:8]}{'-framed' * in_a_frame}"
    return f"__Host-{name}" if site().is_https else name  # which no other site of the campus can set


def _tokens(roles: Iterable[Role]) -> list[str]:
    names = {_name(role, in_a_frame=in_a_frame) for role in roles for in_a_frame in (False, True)}
    return [request.cookies[name] for name in names if name in request.cookies]


def signed_in(roles: frozenset[Role]) -> Visitor | None:
    """The latest to have signed in with this browser."""
    found = filter(None, (sign_ins.find(desk().course, token) for token in _tokens(roles)))
    latest = max((one for one in found if one.visitor.role in roles), key=lambda one: one.began, default=None)
    return latest.visitor if latest else None


def sign_out(role: Role) -> None:
    for token in _tokens([role]):
        sign_ins.end(desk().course, token)


def sign_in(response: Response, visitor: Visitor, way_in: str, *, in_a_frame: bool = False) -> Response:
    """A cookie for a frame is partitioned, which browsers allow even where they block third parties' cookies.

    It ends with the browser's session, since a computer may be shared.
    """
    sign_out(visitor.role)
    in_a_frame = in_a_frame and site().takes_secure_cookies
    response.set_cookie(
        _name(visitor.role, in_a_frame=in_a_frame),
        sign_ins.begin(desk().course, visitor, way_in),
        httponly=True,
        secure=in_a_frame or site().is_https,
        samesite="None" if in_a_frame else "Lax",
        partitioned=in_a_frame,
    )
    return response
