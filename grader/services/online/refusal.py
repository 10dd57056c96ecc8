"""The only errors whose words a student is shown. Any other may quote a key, a file or a classmate."""

from grader.errors import GraderError


class Refusal(GraderError):
    status = 422


class TryLater(Refusal):
    """Nothing was done, and the page may simply ask again."""

    status = 429
