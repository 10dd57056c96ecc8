"""When two students' answers are the same case, so that one mark does for both."""

import hashlib
import re

from grader.course.handed_in import Entry, HandedIn
from grader.course.issued import Issued, Item

_ELSEWHERE = re.compile(
    r"\b(see|attach\w*|photos?|pictures?|images?|scans?|files?|pdf|paper|page|overleaf|e-?mail\w*|above|below)\b"
    "|첨부|사진|파일|종이|뒷면|뒷장|별지|별첨|참고|참조|메일",
    re.IGNORECASE,
)


def case_id(issued: Issued, item: Item, variant: str, answer: str, context: str) -> str:
    key = issued.questions[item.question].variants[variant].keys[item.place]
    same = "\x1f".join([issued.id, item.label, key, " ".join(answer.split()), context])
    return "c" + hashlib.sha256(same.encode("utf-8", "replace")).hexdigest()[:9]


def likeness(issued: Issued, work: HandedIn, student: str, item: Item, entry: Entry | None) -> str:
    """The same for the same answer to the same key. It is empty where the text is not all that there is to see."""
    if entry is None or entry.answer.held or (entry.answer.doubt and entry.answer.path) or entry.days_late is None:
        return ""
    if work.files.get(student) and points_elsewhere(entry.answer.text):
        return ""
    context = []
    if item.part.manual:  # it has no key, so the numbers and the answers that it may speak of must be the same
        earlier = (work.counted(student, other.label) for other in issued.items_of(item.question)[: item.place])
        drawn = issued.questions[item.question].variants[entry.variant]
        context = [repr((sorted(drawn.values.items()), drawn.story))]
        context += [" ".join(one.answer.text.split()) if one else "" for one in earlier]
    return case_id(issued, item, entry.variant, entry.answer.text, "\x1f".join(context))


def points_elsewhere(answer: str) -> bool:
    """Such as "see overleaf". A person may mark several of these together, but each later one is shown to them."""
    return bool(_ELSEWHERE.search(answer))
