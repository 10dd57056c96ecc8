"""How much one file may cost, and why one may not be read."""

MAX_DOCUMENT_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_CHARACTERS = 1_000_000
MAX_PAGES_READ = 100
MAX_PIXELS = 80_000_000
MAX_SECONDS = 30
MAX_MEMORY_BYTES = 1_000_000_000

# These are reasons in templates/messages/.
DAMAGED = "damaged-document"
LOCKED = "locked-document"
OVERSIZED = "oversized-document"


class Unreadable(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
