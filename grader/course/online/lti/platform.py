"""The LMS that the course is registered with, which LTI calls a platform."""

import re
from enum import StrEnum
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict

from grader.course.online.addresses import public_address
from grader.course.online.lti.store import Records
from grader.errors import GraderError


class System(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    OTHER = "other"


class Endpoints(BaseModel):
    model_config = ConfigDict(frozen=True)

    issuer: str = ""
    login: str = ""
    token: str = ""
    keys: str = ""


_HOSTED_CANVAS = Endpoints(
    issuer="https://canvas.instructure.com",
    login="https://sso.canvaslms.com/api/lti/authorize_redirect",
    token="https://sso.canvaslms.com/login/oauth2/token",
    keys="https://sso.canvaslms.com/api/lti/security/jwks",
)


def origin_in(url: str) -> str:
    """Empty if it is no web address, or if two programs might read its host differently."""
    try:
        parts = urlsplit(url)
        is_plain = not re.search(r"[\x00-\x20\\]", url) and "@" not in parts.netloc
        return public_address(f"{parts.scheme}://{parts.netloc}") if is_plain else ""
    except (GraderError, ValueError):
        return ""


class Platform(BaseModel):
    model_config = ConfigDict(frozen=True)

    system: System
    addresses: tuple[str, ...]  # at which people open it; at least one
    client_id: str
    deployments: tuple[str, ...]
    unusual: Endpoints = Endpoints()  # those that differ from the system's usual ones

    @property
    def endpoints(self) -> Endpoints:
        site = self.addresses[0]
        moodle = Endpoints(
            issuer=site,
            login=f"{site}/mod/lti/auth.php",
            token=f"{site}/mod/lti/token.php",
            keys=f"{site}/mod/lti/certs.php",
        )
        usual = {System.MOODLE: moodle, System.CANVAS: _HOSTED_CANVAS}.get(self.system, Endpoints())
        return usual.model_copy(update=self.unusual.model_dump(exclude_defaults=True))

    @property
    def origins(self) -> list[str]:
        """Only these may frame students' pages, or be sent an access token."""
        return list(dict.fromkeys(map(origin_in, [*self.addresses, self.endpoints.login, self.endpoints.token])))

    def owns(self, url: str) -> bool:
        return origin_in(url) in self.origins


PLATFORM = Records("platform", Platform)  # there is at most one
