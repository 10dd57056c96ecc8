"""What the LMS and the tool must know of each other."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grader.course.course_folder import CourseFolder
from grader.course.online import sign_ins
from grader.course.online.addresses import is_unprotected
from grader.course.online.lti import store
from grader.course.online.lti.platform import PLATFORM, Endpoints, Platform, System, origin_in
from grader.course.online.lti.records import ACCOUNTS, CONTEXTS
from grader.errors import GraderError
from grader.language import tr
from grader.lms.lti.client import MAKE_COLUMNS, READ_ROSTER, SEND_SCORES, Client
from grader.lms.lti.key_sets import KeySet
from grader.lms.lti.tool_key import ToolKey, new_private_key
from grader.services.online.refusal import Refusal

MOST_CHARACTERS = 2000  # of one field
_read_key = lru_cache(maxsize=4)(ToolKey)


@dataclass(frozen=True)
class ToolAddresses:
    login: str
    launch: str
    keys: str


@dataclass(frozen=True)
class Connection:
    platform: Platform
    key: ToolKey
    key_set: KeySet
    client: Client


def tool_key(course: CourseFolder) -> ToolKey:
    return _read_key(store.private_key(course, new_private_key))


@lru_cache(maxsize=4)
def _connection(platform: Platform, key: ToolKey) -> Connection:
    """It is kept, with the keys and tokens that it has fetched, until the registration changes."""
    return Connection(platform, key, KeySet(platform.endpoints.keys), Client(platform, key))


def connection(course: CourseFolder) -> Connection:
    if (platform := PLATFORM.get(course)) is None:
        raise Refusal(tr("No LMS is registered here yet. The instructor does that on the LMS page."))
    return _connection(platform, tool_key(course))


def framing_origins(course: CourseFolder) -> list[str]:
    """A page that says that the database has a fault must still be sent."""
    try:
        platform = PLATFORM.get(course)
    except GraderError:
        return []
    return platform.origins if platform else []


def _check_address(url: str) -> None:
    if not (origin := origin_in(url)) or "#" in url:
        raise GraderError(tr("'{url}' is not an address. Write it as https://lms.example.edu.", url=url))
    if is_unprotected(origin):
        raise GraderError(tr("'{url}' is not HTTPS, so anyone on the way could forge a launch. Use https://.", url=url))


def platform_from(system: System, addresses: str, client_id: str, deployments: str, unusual: Endpoints) -> Platform:
    """From what was typed. Lists are split at spaces and commas."""
    if any(len(text) > MOST_CHARACTERS for text in (addresses, client_id, deployments, *unusual.model_dump().values())):
        raise GraderError(tr("A field may have {most} characters. Check what was pasted.", most=MOST_CHARACTERS))
    platform = Platform(
        system=system,
        addresses=tuple(url.rstrip("/") for url in re.findall(r"[^\s,]+", addresses)),
        client_id=client_id.strip(),
        deployments=tuple(re.findall(r"[^\s,]+", deployments)),
        unusual=unusual,
    )
    if not (platform.addresses and platform.client_id and platform.deployments):
        raise GraderError(tr("Fill in the LMS's address, the client ID and the deployment ID."))
    endpoints = platform.endpoints
    if not all(endpoints.model_dump().values()):
        raise GraderError(tr("For this LMS, fill in the issuer and its three addresses too."))
    for url in (*platform.addresses, endpoints.login, endpoints.token, endpoints.keys):
        _check_address(url)
    return platform


def would_forget(course: CourseFolder, platform: Platform) -> bool:
    """Under another issuer or client ID, the same account id may be another person's."""
    before = PLATFORM.get(course)
    is_another = before and (before.endpoints.issuer, before.client_id) != (
        platform.endpoints.issuer,
        platform.client_id,
    )
    return bool(is_another and CONTEXTS.all(course))


def unregister(course: CourseFolder) -> None:
    with store.at_once(course):
        for account in ACCOUNTS.all(course).values():
            sign_ins.end_all_through(course, account.way_in)
        store.forget_records(course)


def register(course: CourseFolder, platform: Platform) -> None:
    with store.at_once(course):
        if would_forget(course, platform):
            unregister(course)
        PLATFORM.put(course, "", platform)


def for_canvas(title: str, tool: ToolAddresses) -> dict[str, Any]:
    """A developer key, as Canvas takes it in JSON."""
    placements = [
        {"placement": "assignment_selection", "message_type": "LtiDeepLinkingRequest"},
        {"placement": "link_selection", "message_type": "LtiDeepLinkingRequest"},
        {"placement": "course_navigation", "message_type": "LtiResourceLinkRequest", "default": "disabled"},
    ]
    settings = {"text": title, "placements": [one | {"target_link_uri": tool.launch} for one in placements]}
    return {
        "title": title,
        "description": "bayes-grader",
        "oidc_initiation_url": tool.login,
        "target_link_uri": tool.launch,
        "public_jwk_url": tool.keys,
        "scopes": [MAKE_COLUMNS, SEND_SCORES, READ_ROSTER],
        "custom_fields": {"canvas_id": "$Canvas.user.id", "canvas_login": "$Canvas.user.loginId"},
        "extensions": [{"platform": "canvas.instructure.com", "privacy_level": "public", "settings": settings}],
    }
