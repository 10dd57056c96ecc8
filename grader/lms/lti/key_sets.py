"""The LMS's public keys. Anyone can send a launch that names an unknown one, so asking again is rationed."""

import math
import time
from contextlib import suppress
from threading import Lock
from typing import Any

from pydantic import BaseModel

from grader.course.online.lti.records import Trouble
from grader.lms.lti.calls import CONNECTING_SECONDS, LmsError, call
from grader.lms.lti.tool_key import ALGORITHM, KEY_BITS

FRESH_SECONDS = 3600
KEPT_SECONDS = 24 * 3600  # while the LMS cannot be asked
BETWEEN_ASKING_SECONDS = 30


class _Published(BaseModel):
    keys: list[dict[str, Any]]


def _usable(published: _Published) -> dict[str, Any]:
    from jwt import PyJWTError
    from jwt.algorithms import RSAAlgorithm

    found = {}
    for one in published.keys:
        if one.get("use", "sig") == "sig" and one.get("alg", ALGORITHM) == ALGORITHM:
            with suppress(PyJWTError, KeyError, TypeError, ValueError):
                key = RSAAlgorithm.from_jwk({part: one[part] for part in ("kty", "n", "e")})
                if key.key_size >= KEY_BITS:
                    found[one["kid"]] = key
    return found


class KeySet:
    def __init__(self, url: str) -> None:
        self._url = url
        self._keys: dict[str, Any] = {}
        self._asked = self._fetched = -math.inf
        self._turn = Lock()
        self.trouble: Trouble | None = None  # when it was last asked for

    def _fetch_if_allowed(self) -> None:
        if time.monotonic() - self._asked < BETWEEN_ASKING_SECONDS:
            return
        try:
            self._keys = _usable(call("GET", self._url).read(_Published))
            self._fetched, self.trouble = time.monotonic(), None
        except LmsError as error:
            self.trouble = error.trouble
        self._asked = time.monotonic()

    def find(self, key_id: str) -> Any | None:
        is_known = key_id in self._keys
        is_wanted = not is_known or time.monotonic() - self._fetched > FRESH_SECONDS
        if is_wanted and self._turn.acquire(timeout=0 if is_known else CONNECTING_SECONDS):
            try:
                self._fetch_if_allowed()
            finally:
                self._turn.release()
        return self._keys.get(key_id) if time.monotonic() - self._fetched < KEPT_SECONDS else None
