"""A student questions a mark. It then waits for a person, and only a reply settles it.

A mark that is given with no reply may have been given without seeing the question, so the question stays open.
"""

from dataclasses import dataclass

from grader.course.events import Appeal, Reply
from grader.course.log import Log, Made


@dataclass(frozen=True)
class Appealed:
    asked: Made[Appeal]
    reply: Made[Reply] | None

    @property
    def reply_text(self) -> str:
        return self.reply.change.text if self.reply else ""


def appeal_on(log: Log, student: str, item: str) -> Appealed | None:
    """If one person kept the mark and another changed it, each without the other, neither reply counts."""
    if (asked := log.appeals.get((student, item))) is None:
        return None
    replies = log.last_word(log.replies.get((student, item), []), lambda one: one.change.keeps_the_mark)
    return Appealed(asked, replies[0] if len(replies) == 1 else None)
