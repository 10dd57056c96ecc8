"""The messages that pass through the browser: a login, a launch, and the reply to a deep link."""

import secrets
import time
from typing import Any
from urllib.parse import urlencode

from pydantic import ValidationError

from grader.course.online.lti.platform import Platform
from grader.errors import GraderError
from grader.language import tr
from grader.lms.lti.claims import DEEP_LINKING, LTI, VERSION, Launch
from grader.lms.lti.key_sets import KeySet
from grader.lms.lti.tool_key import ALGORITHM, ToolKey

LAUNCH_SECONDS = 600  # from a login to its launch, and the age of a token
CLOCKS_DIFFER_SECONDS = 60
CHOOSING_SECONDS = 1800  # to pick what a deep link opens


class BadLaunch(GraderError):
    """Its words say nothing of the course."""


def login_address(platform: Platform, redirect_uri: str, hints: dict[str, str], state: str, nonce: str) -> str:
    fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
    own = {"client_id": platform.client_id, "redirect_uri": redirect_uri, "state": state, "nonce": nonce}
    address = platform.endpoints.login
    return f"{address}{'&' if '?' in address else '?'}{urlencode(hints | fixed | own)}"


def _too_old() -> BadLaunch:
    return BadLaunch(tr("It is out of date, or the clocks of the LMS and this server differ."))


def _not_for_us() -> BadLaunch:
    return BadLaunch(tr("Its issuer or client ID is not the one that is registered here."))


def _signed_claims(token: str, platform: Platform, keys: KeySet) -> dict[str, Any]:
    import jwt

    try:
        header = jwt.get_unverified_header(token)
        key = keys.find(header.get("kid", "")) if header.get("alg") == ALGORITHM else None
        if key is None and keys.trouble:
            raise BadLaunch(tr("The LMS's public keys could not be fetched."))
        if key is None:
            raise jwt.InvalidSignatureError
        return jwt.decode(
            token,
            key,
            algorithms=[ALGORITHM],
            audience=platform.client_id,
            issuer=platform.endpoints.issuer,
            leeway=CLOCKS_DIFFER_SECONDS,
            options={"require": ["exp", "iat"]},
        )
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        raise _too_old() from None
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError):
        raise _not_for_us() from None
    except (jwt.PyJWTError, ValueError, RecursionError):
        raise BadLaunch(tr("It is not a token that the LMS has signed.")) from None


def _lacking(claim: object) -> BadLaunch:
    return BadLaunch(tr("Its `{claim}` is missing, or is not what LTI 1.3 asks for.", claim=claim))


def read_launch(token: str, platform: Platform, keys: KeySet, launch_url: str) -> Launch:
    """Everything is checked but the nonce, which only the caller knows."""
    claims = _signed_claims(token, platform, keys)
    has_others = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
    if claims.get("azp", None if has_others else platform.client_id) != platform.client_id:
        raise _not_for_us()
    try:
        launch = Launch.model_validate(claims)
    except ValidationError as error:
        raise _lacking(str(error.errors()[0]["loc"][0]).rpartition("/")[2]) from None
    if launch.iat < time.time() - LAUNCH_SECONDS:
        raise _too_old()
    if launch.deployment not in platform.deployments:
        raise BadLaunch(tr("Its deployment ID, `{id}`, is not registered here.", id=launch.deployment))
    is_optional = launch.is_deep_linking and not launch.target
    if launch.target.partition("?")[0] != launch_url and not is_optional:
        raise BadLaunch(tr("It is meant for another address than `{url}`.", url=launch_url))
    if not launch.is_deep_linking and not launch.resource_link:
        raise _lacking("resource_link")
    settings = launch.deep_linking
    can_reply = settings and platform.owns(settings.deep_link_return_url) and "ltiResourceLink" in settings.accept_types
    if launch.is_deep_linking and not can_reply:
        raise _lacking("deep_linking_settings")
    return launch


def deep_link_reply(launch: Launch, platform: Platform, key: ToolKey, item: dict[str, Any]) -> str:
    claims = {
        "iss": platform.client_id,
        "aud": platform.endpoints.issuer,
        "nonce": secrets.token_urlsafe(),
        f"{LTI}message_type": "LtiDeepLinkingResponse",
        f"{LTI}version": VERSION,
        f"{LTI}deployment_id": launch.deployment,
        f"{DEEP_LINKING}content_items": [item],
    }
    if launch.deep_linking and launch.deep_linking.data is not None:
        claims[f"{DEEP_LINKING}data"] = launch.deep_linking.data
    return key.signed(claims, CHOOSING_SECONDS)
