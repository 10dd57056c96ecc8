"""Who may use each view, and what its pages may do."""

import secrets
from typing import NoReturn
from urllib.parse import unquote

from flask import Response, abort, g, request

from grader.course.online.sign_ins import Role, Visitor
from grader.language import tr
from grader.services.online.classroom import classroom
from grader.web import cookies
from grader.web.access import Access, access
from grader.web.desk import desk, site
from grader.web.rates import Rate

SECRET_FIELD = "key"
WHOSE_PAGE = "X-Grader-Student"
ANY_REQUEST = Rate(per_minute=300, at_once=100)  # of one student
_OWN_NAMES = ("127.0.0.1", "localhost", "[::1]")
_READING = ("GET", "HEAD")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self' data:; connect-src 'self'; frame-src 'self'; form-action {forms}; frame-ancestors {framers}; "
    "base-uri 'none'"
)
_A_YEAR = 365 * 24 * 3600


def _port() -> str:
    return str(request.environ["SERVER_PORT"])


def _cookie_name() -> str:
    """A browser keeps one set of cookies for all ports, and two courses may be open."""
    return f"{'__Host-' * _is_https()}grader-{_port()}"


def _is_https() -> bool:
    return desk().site is not None and site().is_https


def _is_the_secret(given: str) -> bool:
    return secrets.compare_digest(given.encode("utf-8", "replace"), desk().secret.encode())


def _came_by_the_printed_address() -> bool:
    return request.method in _READING and _is_the_secret(request.args.get(SECRET_FIELD, ""))


def _own_origin() -> str:
    """Another site can point its own name at this computer. A proxy may pass on the public name, or give ours."""
    host, served = request.headers.get("Host", "").lower(), desk().site
    if served and host == served.url.partition("://")[2]:
        return served.url
    if host not in [name if _port() == "80" else f"{name}:{_port()}" for name in _OWN_NAMES]:
        abort(403, tr("This page answers only at its own address. Use the one that you were given."))
    return f"http://{host}"


def _refuse_other_sites(own_origin: str) -> None:
    if request.headers.get("Origin") not in (own_origin, site().url if desk().site else own_origin):
        abort(403, tr("This change was asked for by another site, so nothing was done. Make it on the course's page."))


def _at_the_desk(wanted: Access) -> Visitor:
    if _came_by_the_printed_address() or _is_the_secret(request.cookies.get(_cookie_name(), "")):
        return Visitor(Role.INSTRUCTOR, "", desk().actor.name)
    if not desk().site:
        abort(403, tr("This address lacks its secret, or has an old one. Use the one that `grader open` printed."))
    found = cookies.signed_in(frozenset({Role.INSTRUCTOR, Role.ASSISTANT}))
    if found is None:
        _refuse_as_unknown()
    if found.role not in wanted.roles:
        abort(403, tr("Only the instructor can do this. Go back to the marking."))
    return found


def _refuse_as_unknown() -> NoReturn:
    abort(403, tr("You are not signed in. Open your personal link again, or come through your course in the LMS."))


def _admit_a_student() -> None:
    """On a shared computer, a tab that was left open must not write into the next student's work."""
    found = cookies.signed_in(frozenset({Role.STUDENT})) or _refuse_as_unknown()
    site().allowances.spend(ANY_REQUEST, found.id)
    g.classroom = classroom(desk().course)
    if (member := g.classroom.members.member_who_is(found)) is None:
        abort(403, tr("The roster has changed. Open your personal link again; if that fails, ask your instructor."))
    if request.method not in _READING and unquote(request.headers.get(WHOSE_PAGE, "")) not in member.known_by:
        abort(403, tr("Someone else has signed in with this browser. Open your personal link again."))
    g.visitor, g.member = member.as_visitor, member


def refuse_strangers() -> None:
    wanted, own_origin = access(), _own_origin()
    if wanted.most_bytes:
        request.max_content_length = wanted.most_bytes
    if not desk().site:
        g.visitor = _at_the_desk(wanted)
    elif _is_https() and request.headers.get("X-Forwarded-Proto", "").lower() == "http":
        abort(403, tr("This page answers only over HTTPS. Use the address that you were given."))
    elif Role.STUDENT in wanted.roles:
        _admit_a_student()
    elif not wanted.is_public:
        g.visitor = _at_the_desk(wanted)
    if request.method not in _READING and not wanted.from_the_lms:
        _refuse_other_sites(own_origin)
    if not (desk().site or wanted.is_the_desk):
        abort(404)


def _policy() -> str:
    lms = " ".join(["'self'", *(site().framed_by() if desk().site and not access().is_the_desk else ())])
    return _POLICY.format(framers=lms, forms=lms if access().is_public else "'self'")


def secured(response: Response) -> Response:
    if _came_by_the_printed_address():
        response.set_cookie(_cookie_name(), desk().secret, httponly=True, secure=_is_https(), samesite="Strict")
    if "Content-Security-Policy" not in response.headers:
        response.headers["Content-Security-Policy"] = (
            _policy() if response.mimetype == "text/html" else "default-src 'none'"
        )
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if _is_https():
        response.headers["Strict-Transport-Security"] = f"max-age={_A_YEAR}"
    return response
