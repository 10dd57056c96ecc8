"""What a launch and a roster say, under the names that the standard gives."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from grader.course.online.lti.platform import System
from grader.course.online.lti.records import Person

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
VERSION = "1.3.0"
_LEARNER = {"Learner", "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"}
_MOST_CHARACTERS = 255


def _tidied(text: str) -> str:
    return " ".join(text.encode("utf-8", "replace").decode().split())[:_MOST_CHARACTERS]


Text = Annotated[str, BeforeValidator(lambda given: given or ""), AfterValidator(_tidied)]
Id = Annotated[str, Field(min_length=1, max_length=_MOST_CHARACTERS)]
Url = Annotated[str, BeforeValidator(lambda given: given or ""), Field(max_length=2000)]
Values = Annotated[dict[str, Any], BeforeValidator(lambda given: given or {})]  # PHP writes an empty one as []


class Claims(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Someone(Claims):
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Text = ""

    @property
    def full_name(self) -> str:
        return self.name or f"{self.given_name} {self.family_name}".strip()


class Course(Claims):
    id: Id
    title: Text = ""
    label: Text = ""


class GradeService(Claims):
    scope: list[str] = []
    lineitems: Url = ""
    lineitem: Url = ""


class RosterService(Claims):
    context_memberships_url: Url = ""


class DeepLinkSettings(Claims):
    deep_link_return_url: Url
    accept_types: list[str]
    accept_lineitem: bool = True
    data: Any = None


class ResourceLink(Claims):
    id: Id


def _filled_in(values: dict[str, Any], name: str) -> str:
    """An LMS leaves a variable as it is if it has no value for it."""
    text = _tidied(str(values.get(name) or ""))
    return "" if text.startswith("$") else text


class Launch(_Someone):
    sub: Id
    nonce: str
    iat: float
    version: Literal["1.3.0"] = Field(alias=f"{LTI}version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(alias=f"{LTI}message_type")
    deployment: Id = Field(alias=f"{LTI}deployment_id")
    target: Url = Field("", alias=f"{LTI}target_link_uri")
    context: Course = Field(alias=f"{LTI}context")
    roles: list[str] = Field([], alias=f"{LTI}roles")
    resource_link: ResourceLink | None = Field(None, alias=f"{LTI}resource_link")
    deep_linking: DeepLinkSettings | None = Field(None, alias=f"{DEEP_LINKING}deep_linking_settings")
    lis: Values = Field({}, alias=f"{LTI}lis")
    custom: Values = Field({}, alias=f"{LTI}custom")
    ext: Values = Field({}, alias=f"{LTI}ext")
    grades: GradeService = Field(GradeService(), alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint")
    roster: RosterService = Field(
        RosterService(), alias="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
    )

    @property
    def is_deep_linking(self) -> bool:
        return self.message_type == "LtiDeepLinkingRequest"

    @property
    def context_key(self) -> str:
        """A context's id is unique only within its deployment."""
        return f"{self.deployment} {self.context.id}"

    def parameter(self, name: str) -> str:
        return str(self.custom.get(name) or "")

    def person(self, system: System) -> Person:
        """Canvas gives a login and its own id only as custom parameters. Elsewhere, any teacher can type those."""
        of_canvas = self.custom if system is System.CANVAS else {}
        return Person(
            name=self.full_name,
            email=self.email,
            number=_filled_in(self.lis, "person_sourcedid"),
            login=_filled_in(self.ext, "user_username") or _filled_in(of_canvas, "canvas_login"),
            canvas=_filled_in(of_canvas, "canvas_id"),
            is_a_learner=not _LEARNER.isdisjoint(self.roles),
        )


class Enrolled(_Someone):
    user_id: Id
    roles: list[str] = []
    status: str = "Active"
    lis_person_sourcedid: Text = ""
    ext_user_username: Text = ""

    def person(self, before: Person) -> Person:
        """A roster tells less than a launch, so what it does not mention stays."""
        has_number = "lis_person_sourcedid" in self.model_fields_set
        return Person(
            name=self.full_name or before.name,
            email=self.email or before.email,
            number=self.lis_person_sourcedid if has_number else before.number,
            login=self.ext_user_username or before.login,
            canvas=before.canvas,
            is_a_learner=not _LEARNER.isdisjoint(self.roles),
        )


class RosterPage(Claims):
    members: list[Enrolled]


class LineItem(Claims):
    id: Url
    resource: Url = Field("", alias="resourceId")
