"""The LMS's services: its roster (NRPS), and its grade columns and scores (AGS)."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from grader.course.online.lti.platform import Platform, origin_in
from grader.course.online.lti.records import Context, Failure
from grader.course.roster import MAX_STUDENTS
from grader.lms.lti.calls import Answer, LmsError, call
from grader.lms.lti.claims import Enrolled, LineItem, RosterPage
from grader.lms.lti.tool_key import ToolKey

READ_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
MAKE_COLUMNS = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
READ_COLUMNS = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
SEND_SCORES = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
MOST_PAGES = 1000
_SPARE_SECONDS = 60  # of a token's life


class _Token(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float = 3600


@dataclass(frozen=True)
class Score:
    points: float | None  # None empties the cell
    out_of: float
    comment: str = ""


class Client:
    def __init__(self, platform: Platform, key: ToolKey) -> None:
        self._platform, self._key = platform, key
        self._tokens: dict[str, tuple[str, float]] = {}  # by scope, each with the time at which it ends

    def _token(self, scope: str) -> str:
        token, until = self._tokens.get(scope, ("", 0))
        if token and time.monotonic() < until:
            return token
        client, url = self._platform.client_id, self._platform.endpoints.token
        assertion = {"iss": client, "sub": client, "aud": url, "jti": secrets.token_urlsafe()}
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": self._key.signed(assertion, 300),
            "scope": scope,
        }
        try:
            given = call("POST", url, data=form).read(_Token)
        except LmsError as error:
            is_down = error.trouble.failure in (Failure.UNREACHABLE, Failure.BUSY)
            raise (error if is_down else LmsError(Failure.NO_TOKEN, error.trouble.detail)) from None
        self._tokens[scope] = given.access_token, time.monotonic() + given.expires_in - _SPARE_SECONDS
        return given.access_token

    def _call(self, method: str, url: str, scope: str, **options: Any) -> Answer:
        if not self._platform.owns(url):
            raise LmsError(Failure.FOREIGN, origin_in(url) or url)
        try:
            return call(method, url, token=self._token(scope), **options)
        except LmsError as error:
            if error.status != 401:
                raise
        self._tokens.pop(scope, None)  # the LMS has ended it early
        return call(method, url, token=self._token(scope), **options)

    def _pages(self, url: str, scope: str, kind: str) -> Iterator[Answer]:
        seen: set[str] = set()
        while url:
            if url in seen or len(seen) >= MOST_PAGES:
                raise LmsError(Failure.UNREADABLE, f"rel=next × {len(seen)}")
            seen.add(url)
            yield (page := self._call("GET", url, scope, headers={"Accept": kind}))
            url = page.next_page

    def roster(self, context: Context) -> list[Enrolled]:
        """Those who are active."""
        found: dict[str, Enrolled] = {}
        kind = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
        for page in self._pages(context.roster_url, READ_ROSTER, kind):
            found |= {one.user_id: one for one in page.read(RosterPage).members if one.status == "Active"}
            if len(found) > MAX_STUDENTS:
                raise LmsError(Failure.UNREADABLE, f"members > {MAX_STUDENTS}")
        return list(found.values())

    def columns(self, context: Context) -> list[LineItem]:
        """An LMS lists only those that are this tool's."""
        scope = READ_COLUMNS if READ_COLUMNS in context.scopes else MAKE_COLUMNS
        pages = self._pages(context.columns_url, scope, "application/vnd.ims.lis.v2.lineitemcontainer+json")
        return [item for page in pages for item in page.read(list[LineItem])]

    def make_column(self, context: Context, line_item: dict[str, Any]) -> LineItem:
        kind = "application/vnd.ims.lis.v2.lineitem+json"
        headers = {"Content-Type": kind, "Accept": kind}
        return self._call("POST", context.columns_url, MAKE_COLUMNS, json=line_item, headers=headers).read(LineItem)

    def send(self, column: str, account: str, score: Score, timestamp: int) -> None:
        content: dict[str, Any] = {
            "userId": account,
            "timestamp": datetime.fromtimestamp(timestamp, UTC).isoformat(timespec="milliseconds"),
            "scoreMaximum": score.out_of,
            "comment": score.comment,
        }
        if score.points is None:
            content |= {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
        else:
            content |= {"activityProgress": "Completed", "gradingProgress": "FullyGraded", "scoreGiven": score.points}
        if not origin_in(column):
            raise LmsError(Failure.FOREIGN, column)
        parts = urlsplit(column)  # Moodle's has a query
        url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
        headers = {"Content-Type": "application/vnd.ims.lis.v1.score+json"}
        self._call("POST", url, SEND_SCORES, json=content, headers=headers)
