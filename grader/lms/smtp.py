"""One connection to the instructor's mail server, and what its replies mean."""

import re
import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from grader.course.mail_log import Fate
from grader.course.mail_settings import MailSettings
from grader.errors import GraderError
from grader.language import tr

_PATIENCE_SECONDS = 30
_PATIENCE_FOR_A_MESSAGE = 300  # to give up here would leave its fate unknown
_OWN_NAME = "[127.0.0.1]"  # this computer's real name is slow to look up, and would be shown to every student
_ABOUT_THE_MAILBOX = re.compile(r"4\.[12]\.\d")
_A_LIMIT = re.compile(r"(?i)\b5\.4\.5\b|rate.?limit|too many|sending (limit|quota)|submissionquota")


@dataclass(frozen=True)
class Reply:
    fate: Fate
    words: str = ""


def _said(code: int, text: bytes | str) -> str:
    words = text.decode("utf-8", "replace") if isinstance(text, bytes) else text
    return " ".join(f"{code} {words}".split())[:300]


def _refusal(code: int, text: bytes | str) -> Reply:
    """Of this message alone, or of any more for now."""
    words = _said(code, text)
    is_of_this_one = not _A_LIMIT.search(words) if code >= 500 else bool(_ABOUT_THE_MAILBOX.search(words))
    return Reply(Fate.REFUSED if is_of_this_one and code not in (421, 530) else Fate.PUT_OFF, words)


class Connection:
    """A message goes in two steps, so that it can be recorded at the last moment when nothing has gone yet."""

    def __init__(self, smtp: smtplib.SMTP, sender: str) -> None:
        self._smtp, self._sender = smtp, sender

    def _reset(self) -> None:
        with suppress(OSError):  # the next message will find that out
            self._smtp.rset()

    def address(self, recipient: str) -> Reply | None:
        """None if the server is ready for the message."""
        try:
            code, text = self._smtp.mail(self._sender)
            if code != 250:
                return Reply(Fate.PUT_OFF, _said(code, text))
            code, text = self._smtp.rcpt(recipient)
        except OSError:
            return Reply(Fate.PUT_OFF)
        if code in (250, 251):
            return None
        self._reset()
        return _refusal(code, text)

    def deliver(self, message: bytes) -> Reply:
        """Its fate stays BEGUN if no clear answer comes."""
        text: bytes | str
        try:
            if self._smtp.sock:
                self._smtp.sock.settimeout(_PATIENCE_FOR_A_MESSAGE)
            code, text = self._smtp.data(message)
        except smtplib.SMTPDataError as error:
            code, text = error.smtp_code, error.smtp_error
        except OSError:
            return Reply(Fate.BEGUN)
        if code == 250:
            return Reply(Fate.SENT, _said(code, text))
        self._reset()
        return _refusal(code, text) if 400 <= code < 600 else Reply(Fate.BEGUN)


def _opened(settings: MailSettings) -> smtplib.SMTP:
    place = (settings.server, settings.port_in_use, _OWN_NAME)
    if settings.encryption == "tls":
        return smtplib.SMTP_SSL(*place, timeout=_PATIENCE_SECONDS, context=ssl.create_default_context())
    return smtplib.SMTP(*place, timeout=_PATIENCE_SECONDS)


def _greet(smtp: smtplib.SMTP, settings: MailSettings, password: str) -> None:
    smtp.ehlo_or_helo_if_needed()
    if settings.encryption == "starttls":
        if not smtp.has_extn("starttls"):
            raise GraderError(
                tr("The mail server offers no encryption here, so nothing was sent. Check the port, or choose TLS.")
            )
        smtp.starttls(context=ssl.create_default_context())
        smtp.ehlo()
    if not settings.user:
        return
    if not smtp.has_extn("auth"):
        raise GraderError(
            tr("The mail server takes no sign-in here. Check the port and the encryption, or give no user name.")
        )
    if not (settings.user + password).isascii():
        raise GraderError(tr("A user name or password can hold only English letters, digits and signs. Type it again."))
    smtp.login(settings.user, password)


def _cause(error: OSError) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        return _said(error.smtp_code, error.smtp_error)
    known = (
        (socket.gaierror, tr("no computer of that name was found")),
        (ConnectionRefusedError, tr("it refused the connection")),
        (TimeoutError, tr("it did not answer in time")),
        (ssl.SSLError, tr("it does not use this kind of encryption")),
        (ConnectionError | smtplib.SMTPServerDisconnected, tr("the connection was lost")),
    )
    return next((cause for kind, cause in known if isinstance(error, kind)), str(error))


def _why_not(error: OSError, settings: MailSettings) -> str:
    server = f"{settings.server}:{settings.port_in_use}"
    if isinstance(error, ssl.SSLCertVerificationError):
        return tr(
            "The certificate of {server} cannot be trusted ({cause}), so nothing was sent. Check the server's name.",
            server=server,
            cause=error.verify_message,
        )
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return tr(
            "The mail server refused the user name or password ({reply}). Check them; many providers need an app "
            "password in place of your usual one.",
            reply=error.smtp_code,
        )
    return tr(
        "The mail server {server} cannot be used ({cause}). Check its name, port and encryption, and your network.",
        server=server,
        cause=_cause(error),
    )


@contextmanager
def connected(settings: MailSettings, password: str) -> Iterator[Connection]:
    try:
        smtp = _opened(settings)
    except OSError as error:  # smtplib's and ssl's errors are among these
        raise GraderError(_why_not(error, settings)) from None
    with closing(smtp):
        try:
            _greet(smtp, settings, password)
        except OSError as error:
            raise GraderError(_why_not(error, settings)) from None
        yield Connection(smtp, settings.sender_address)
        with suppress(OSError):
            smtp.quit()
