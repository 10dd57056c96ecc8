"""Who may use the desk, and what its pages may do."""

import secrets

from flask import Response, abort, request

from grader.language import tr
from grader.web.desk import desk

SECRET_FIELD = "key"
_OWN_NAMES = ("127.0.0.1", "localhost")
_READING = ("GET", "HEAD")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self' data:; connect-src 'self'; frame-src 'self'; form-action 'self'; frame-ancestors 'self'; "
    "base-uri 'none'"
)


def _port() -> str:
    return str(request.environ["SERVER_PORT"])


def _cookie_name() -> str:
    """A browser keeps one set of cookies for all ports, and two courses may be open."""
    return f"grader-{_port()}"


def _is_the_secret(given: str) -> bool:
    return secrets.compare_digest(given.encode("utf-8", "replace"), desk().secret.encode())


def _came_by_the_printed_address() -> bool:
    return request.method in _READING and _is_the_secret(request.args.get(SECRET_FIELD, ""))


def refuse_strangers() -> None:
    """Another site can point its own name at 127.0.0.1, or have the browser post here, so both are checked."""
    host = request.headers.get("Host", "")
    if host not in [name if _port() == "80" else f"{name}:{_port()}" for name in _OWN_NAMES]:
        abort(403, tr("This page answers only at its own address. Use the one that `grader open` printed."))
    if not (_came_by_the_printed_address() or _is_the_secret(request.cookies.get(_cookie_name(), ""))):
        abort(403, tr("This address lacks its secret, or has an old one. Use the one that `grader open` printed."))
    if request.method not in _READING and request.headers.get("Origin") != f"http://{host}":
        abort(403, tr("This change was asked for by another site, so nothing was done. Make it on the course's page."))


def secured(response: Response) -> Response:
    if _came_by_the_printed_address():
        response.set_cookie(_cookie_name(), desk().secret, httponly=True, samesite="Strict")
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
