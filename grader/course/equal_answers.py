"""When two students' answers are the same case, so that one mark does for both."""

import hashlib
from functools import lru_cache

from grader.course.handed_in import Entry, HandedIn
from grader.course.issued import Issued, Item
from grader.expr.limits import MAX_ANSWER_LENGTH, Unreadable
from grader.reading.scope import Scope
from grader.reading.segments import tokenise

_JOINING_ROLES = frozenset({"or", "and", "about", "maybe", "it", "is", "grammar"})


def case_id(issued: Issued, item: Item, variant: str, answer: str, context: str) -> str:
    key = issued.questions[item.question].variants[variant].keys[item.place]
    same = "\x1f".join([issued.id, item.label, key, " ".join(answer.split()), context])
    return "c" + hashlib.sha256(same.encode("utf-8", "replace")).hexdigest()[:9]


def likeness(issued: Issued, work: HandedIn, student: str, item: Item, entry: Entry | None) -> str:
    """The same for two answers only if all that bears on their marks is. It is empty for one that is in a file."""
    if entry is None or entry.answer.held or (entry.answer.doubt and entry.answer.path) or entry.days_late is None:
        return ""
    drawn = issued.questions[item.question].variants[entry.variant]
    context: list[object] = [entry.answer.doubt]
    if item.part.manual or item.part.choices:  # no key, or only a letter, so it does not say what was asked
        context += [sorted(drawn.values.items()), drawn.story, drawn.orders.get(item.place)]
    for earlier in issued.items_of(item.question)[: item.place]:  # it may have been worked from their own values
        own = work.counted(student, earlier.label, entry.variant)
        if own and (words := own.answer.text.split()) not in ([], drawn.keys[earlier.place].split()):
            context.append((earlier.label, words))
    return case_id(issued, item, entry.variant, entry.answer.text, repr(context))


@lru_cache(maxsize=4096)
def is_only_mathematics(answer: str) -> bool:
    """As "about 0.4 or 3/7" is. Any other word may point elsewhere, as "see overleaf" does, in countless ways."""
    try:
        tokens = tokenise(answer.strip().removesuffix("."), Scope()) if len(answer) <= MAX_ANSWER_LENGTH else []
    except Unreadable:
        return False
    kinds = {token.kind for token in tokens}
    roles = {token.role for token in tokens if token.kind == "WORD"}
    return bool(kinds & {"NUM", "NAME"}) and not kinds & {"OTHER", "STOP"} and roles <= _JOINING_ROLES
