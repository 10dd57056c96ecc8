"""The instructor's mail server, and what counts as one address."""

import re
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from grader.course.online.addresses import is_this_computer
from grader.language import tr
from grader.yaml_files import Fault, Scalar, Schema

PASSWORD_VARIABLE = "GRADER_MAIL_PASSWORD"
_WORD = r"[A-Za-z0-9#$&'*+/=^_`{|}~-]+"  # with no ? % or !, by which mail programs decode or reroute an address
_HOST = r"[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})"
_ADDRESS = re.compile(rf"{_WORD}(?:\.{_WORD})*@{_HOST}+")
_TLS_PORT, _STARTTLS_PORT = 465, 587


def is_one_address(text: str) -> bool:
    return len(text) <= 254 and bool(_ADDRESS.fullmatch(text))


class MailSettings(Schema):
    server: str = Field("", description="the SMTP server's name")
    port: int | None = Field(None, ge=1, le=65535, description="587, or 465 with tls")
    security: Literal["starttls", "tls", "none"] | None = Field(None, description="none is for this computer only")
    sender: str = Field("", description="your address, or: Your Name <address>")
    user: Scalar = Field("", description="the name that you sign in with, if the server asks for one")
    per_minute: int | None = Field(None, ge=1, description="the most messages that the server takes in a minute")

    @model_validator(mode="before")
    @classmethod
    def _has_no_password(cls, data: Any) -> Any:
        if isinstance(data, dict) and "password" in data:
            fault = tr("a password is never kept in the course's folder. Delete this line; you are asked when sending.")
            raise Fault(["password"], fault)
        return data

    @model_validator(mode="after")
    def _is_safe(self) -> Self:
        if self.server and not (is_this_computer(self.server) or re.fullmatch(f"{_HOST}*", self.server)):
            raise Fault(["server"], tr("Give the server's name alone, such as smtp.example.edu, and the port apart."))
        if self.security == "none" and self.server and not is_this_computer(self.server):
            raise Fault(["security"], tr("Mail to another computer must be encrypted. Choose STARTTLS or TLS."))
        if self.sender and not is_one_address(self.sender_address):
            raise Fault(["sender"], tr("Give the sender as one address, or as: Your Name <you@example.edu>"))
        return self

    @property
    def _sender_in_two(self) -> tuple[str, str]:
        named = re.fullmatch(r"([^<>]*)<([^<>]*)>", self.sender.strip())
        return (named[1], named[2].strip()) if named else ("", self.sender.strip())

    @property
    def sender_name(self) -> str:
        return " ".join(self._sender_in_two[0].split()).strip('"')

    @property
    def sender_address(self) -> str:
        return self._sender_in_two[1]

    @property
    def encryption(self) -> str:
        if self.security:
            return self.security
        return "tls" if self.port == _TLS_PORT else "none" if is_this_computer(self.server) else "starttls"

    @property
    def port_in_use(self) -> int:
        return self.port or (_TLS_PORT if self.encryption == "tls" else _STARTTLS_PORT)
