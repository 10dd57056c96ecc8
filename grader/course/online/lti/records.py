"""The LMS's courses, accounts and grade columns, and what was sent to each."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from grader.course.online.lti.store import Records
from grader.course.online.sign_ins import Role, Visitor

WAY_IN = "lti:"


class Failure(StrEnum):
    UNREACHABLE = "unreachable"
    NO_TOKEN = "no token"
    BUSY = "busy"  # or broken, so that it may have acted on the request
    REFUSED = "refused"
    UNREADABLE = "unreadable"
    FOREIGN = "foreign"  # an address that is not the LMS's, so nothing was sent there


class Trouble(BaseModel):
    failure: Failure
    detail: str = ""  # in the words of the LMS or the network


class Approval(StrEnum):
    WAITING = "waiting"
    APPROVED = "approved"
    DISMISSED = "dismissed"


class Context(BaseModel):
    """A course in the LMS."""

    id: str  # the LMS's, which Moodle shows in the course's address
    title: str = ""
    opened_by: str = ""  # first
    approval: Approval = Approval.WAITING
    roster_url: str = ""
    columns_url: str = ""
    scopes: list[str] = []  # what the LMS lets the tool do with grades
    columns: dict[str, str] = {}  # the name of an assignment, by the address of a line item
    resources: dict[str, str] = {}  # each line item's resourceId, as the LMS last listed it
    asked_at: float = 0  # for its roster and columns
    trouble: Trouble | None = None  # with that


class Person(BaseModel):
    """What the LMS says of someone."""

    model_config = ConfigDict(frozen=True)

    name: str = ""
    email: str = ""
    number: str = ""
    login: str = ""
    canvas: str = ""
    is_a_learner: bool = False


class Account(BaseModel):
    id: str  # the LMS's
    person: Person = Person()
    contexts: set[str] = set()  # the keys of those that it is in
    listed_in: set[str] = set()  # and of those whose roster has had it: an administrator is on none
    has_launched: bool = False
    launched_as_staff: bool = False  # last time. A roster is no guide: Moodle lists some teachers as students
    visitor: Visitor | None = None  # whom it signs in as
    decided_by: str = ""  # empty if it was matched by its claims, or is not decided
    is_dismissed: bool = False

    @property
    def way_in(self) -> str:
        return WAY_IN + self.id

    @property
    def label(self) -> str:
        return self.person.name or self.person.email or self.person.login or self.id

    @property
    def as_a_student(self) -> Visitor | None:
        return self.visitor if self.visitor and self.visitor.role is Role.STUDENT else None


class Sending(BaseModel):
    """How one assignment's grades go."""

    missing_is_zero: bool = False


NOTHING, UNKNOWN = "", "?"


class Delivery(BaseModel):
    """One account's cell in one column."""

    holds: str = NOTHING  # the digest of the grade there; UNKNOWN from when one is sent until the LMS answers
    student: str = ""  # whose grade that is
    assignment: str = ""  # and for what, since a link can be pointed at another
    shown: str = ""  # the last that arrived, as "7 / 10"
    arrived_at: float = 0
    timestamp: int = 0  # the last that was sent, in whole seconds
    trying: str = ""  # the digest that `tries` counts for
    tries: int = 0
    retry_at: float = 0
    trouble: Trouble | None = None


CONTEXTS = Records("context", Context)  # by deployment and id
ACCOUNTS = Records("account", Account)  # by id
SENDINGS = Records("sending", Sending)  # by assignment


def deliveries_to(column: str) -> Records[Delivery]:
    """By account."""
    return Records(f"delivery {column}", Delivery)
