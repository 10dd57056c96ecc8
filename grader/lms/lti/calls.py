"""One request to the LMS, bounded in time and size. No redirect is followed, so it goes only where it was aimed."""

import time
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

from pydantic import TypeAdapter, ValidationError

from grader.course.online.addresses import is_this_computer
from grader.course.online.lti.records import Failure, Trouble
from grader.errors import GraderError
from grader.language import to_translate, tr

Content = TypeVar("Content")

CONNECTING_SECONDS = 5
ANSWERING_SECONDS = 30
MOST_BYTES = 20_000_000
_QUOTED = 300  # characters of a refusal
_SENTENCES = {
    Failure.UNREACHABLE: to_translate("The LMS could not be reached ({detail})."),
    Failure.NO_TOKEN: to_translate(
        "The LMS gave no access token ({detail}). Check the client ID, the public key and the services that it allows."
    ),
    Failure.BUSY: to_translate("The LMS is busy or has a fault ({detail})."),
    Failure.REFUSED: to_translate("The LMS refused ({detail})."),
    Failure.UNREADABLE: to_translate("The LMS's answer could not be read ({detail})."),
    Failure.FOREIGN: to_translate(
        "The LMS named an address that is not registered ({detail}). If it is the LMS's own, add it to its addresses."
    ),
}


def in_words(trouble: Trouble) -> str:
    return tr(_SENTENCES[trouble.failure], detail=trouble.detail)


class LmsError(GraderError):
    def __init__(self, failure: Failure, detail: str, status: int = 0) -> None:
        self.trouble, self.status = Trouble(failure=failure, detail=" ".join(detail.split())[:_QUOTED]), status
        super().__init__(in_words(self.trouble))


@dataclass(frozen=True)
class Answer:
    body: bytes
    next_page: str

    def read(self, kind: type[Content]) -> Content:
        try:
            return TypeAdapter(kind).validate_json(self.body)
        except ValidationError as error:
            first = error.errors()[0]  # without its input, which may hold a token
            raise LmsError(Failure.UNREADABLE, " ".join([*map(str, first["loc"]), first["msg"]])) from None


def _body_of(response: Any) -> bytes:
    body, deadline = bytearray(), time.monotonic() + ANSWERING_SECONDS
    for piece in response.iter_content(8192):
        body += piece
        if len(body) > MOST_BYTES:
            raise LmsError(Failure.UNREADABLE, f"> {MOST_BYTES // 10**6} MB")
        if time.monotonic() > deadline:
            raise LmsError(Failure.UNREACHABLE, "ReadTimeout")
    return bytes(body)


def call(method: str, url: str, *, token: str = "", **options: Any) -> Answer:
    """The options are those of `requests`."""
    import requests

    def authorise(request: Any) -> Any:  # as `auth`, or else a .netrc file would take the header's place
        request.headers.update({"Authorization": f"Bearer {token}"} if token else {})
        return request

    try:
        with requests.Session() as session:
            session.trust_env = not is_this_computer(urlsplit(url).hostname or "")  # a proxy has another localhost
            session.headers["User-Agent"] = "bayes-grader"
            timeout = CONNECTING_SECONDS, ANSWERING_SECONDS
            with session.request(
                method, url, auth=authorise, timeout=timeout, allow_redirects=False, stream=True, **options
            ) as response:
                body, status = _body_of(response), response.status_code
                following = response.links.get("next", {}).get("url")
                next_page = urljoin(url, following) if following else ""
    except (requests.RequestException, ValueError) as error:
        raise LmsError(Failure.UNREACHABLE, type(error).__name__) from None
    if status >= 300:
        text = body[: 4 * _QUOTED].decode("utf-8", "replace")
        is_a_whole_page = text.lstrip().lower().startswith(("<!doctype", "<html"))
        said = f"{status} {response.reason} {'' if is_a_whole_page else text}"
        failure = Failure.BUSY if status == 429 or status >= 500 else Failure.REFUSED
        raise LmsError(failure, said.replace(token, "…") if token else said, status)
    return Answer(body, next_page)
