"""The address at which a class reaches its course."""

import ipaddress
import re
from urllib.parse import urlsplit

from grader.errors import GraderError
from grader.language import tr

_USUAL_PORTS = {"http": 80, "https": 443}


def is_this_computer(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def origin_of(scheme: str, host: str, port: int | None) -> str:
    """As a browser writes it."""
    name = f"[{host}]" if ":" in host else host.encode("idna").decode().lower()
    return f"{scheme}://{name}" if port in (None, _USUAL_PORTS[scheme]) else f"{scheme}://{name}:{port}"


def public_address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        origin = origin_of(parts.scheme, parts.hostname or "", parts.port)
    except (ValueError, KeyError):
        origin = ""
    if not re.fullmatch(r"https?://[\w.:\[\]-]+", origin) or parts.username or parts.query or parts.fragment:
        raise GraderError(tr("'{url}' is not an address. Write it as https://bayes.example.edu.", url=url))
    if parts.path.strip("/"):
        raise GraderError(
            tr(
                "'{url}' has a path. Give the course a host name or a port of its own, as in {origin}.",
                url=url,
                origin=origin,
            )
        )
    return origin


def is_unprotected(origin: str) -> bool:
    """Whether what is sent to it crosses a network in plain HTTP."""
    parts = urlsplit(origin)
    return parts.scheme == "http" and not is_this_computer(parts.hostname or "")
