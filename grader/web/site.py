"""What `grader serve` adds to the desk: a public address, worker processes, and limits on how often."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from grader.course.online.addresses import is_this_computer
from grader.services.online.workers import Lane
from grader.web.rates import Allowances


@dataclass
class Site:
    url: str  # a scheme, a host and perhaps a port, as browsers send it in `Origin`
    reading: Lane
    marking: Lane
    allowances: Allowances = field(default_factory=Allowances)
    framed_by: Callable[[], Sequence[str]] = tuple  # the origins of the LMSs that may frame students' pages

    @property
    def is_https(self) -> bool:
        return self.url.startswith("https:")

    @property
    def takes_secure_cookies(self) -> bool:
        """Browsers trust this computer as they do HTTPS."""
        return self.is_https or is_this_computer(urlsplit(self.url).hostname or "")
