"""Who is using the product. Each event in the log bears their name."""

import getpass
from dataclasses import dataclass


@dataclass(frozen=True)
class Actor:
    name: str

    @classmethod
    def logged_in(cls) -> "Actor":
        """To this computer."""
        try:
            return cls(getpass.getuser())
        except (OSError, KeyError, ImportError):
            return cls("")
