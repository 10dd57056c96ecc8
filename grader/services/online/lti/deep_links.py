"""What a link in the LMS can open: an assignment, practice, or the student's own page."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from grader.language import tr
from grader.lms.lti import messages
from grader.lms.lti.claims import Launch
from grader.services.online.classroom import Classroom, Offer
from grader.services.online.lti.registration import connection


@dataclass(frozen=True)
class Choice:
    title: str
    hint: str
    reply: str  # signed, for the browser to post to the LMS


def points_of(offer: Offer) -> float:
    return float(sum(item.points for item in offer.issued.items.values()))


def line_item(offer: Offer) -> dict[str, Any]:
    return {"label": offer.issued.title, "scoreMaximum": points_of(offer), "resourceId": offer.name}


def assignment_of(launch: Launch) -> str:
    return unquote(launch.parameter("assignment"))


def opens_practice(launch: Launch) -> bool:
    return launch.parameter("page") == "practice"


def choices(room: Classroom, launch: Launch, launch_url: str, course_title: str) -> list[Choice]:
    """Each reply is signed beforehand, so choosing needs no sign-in inside the LMS's frame."""
    lms = connection(room.course)
    takes_points = launch.deep_linking is not None and launch.deep_linking.accept_lineitem

    def choice(title: str, hint: str, custom: dict[str, str], offer: Offer | None = None) -> Choice:
        item: dict[str, Any] = {"type": "ltiResourceLink", "title": title, "url": launch_url, "custom": custom}
        if offer and takes_points and points_of(offer):
            item["lineItem"] = line_item(offer)
            hint = tr("Homework, with a grade out of {points:g}", points=points_of(offer))
        return Choice(title, hint, messages.deep_link_reply(launch, lms.platform, lms.key, item))

    # A name is quoted, since an LMS gives `$`, `;` and `=` in a parameter meanings of its own.
    online = [offer for offer in room.offers.values() if offer.settings.online]
    return [
        *(choice(one.issued.title, tr("Homework"), {"assignment": quote(one.name, safe="")}, one) for one in online),
        choice(tr("Practice"), tr("The problems that you have opened for practice"), {"page": "practice"}),
        choice(course_title, tr("All of a student's homework"), {"page": "home"}),
    ]
