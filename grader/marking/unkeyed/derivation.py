"""A derivation's formulas as the marker parses them. Nothing is resolved or verified, so nothing is true or false."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from grader.expr.limits import MAX_PROOF_LENGTH, Unreadable
from grader.expr.tree import Dist, Node
from grader.marking.unkeyed.asked import Asked, printed_in
from grader.marking.unkeyed.remarks import About, Remark, why_unread
from grader.reading.scope import Scope
from grader.reading.segments import Segment
from grader.reading.statements import Page, read_page


@dataclass(frozen=True)
class Followed:
    segments: list[Segment] = field(default_factory=list)
    trees: dict[int, Node] = field(default_factory=dict)  # of the formulas that were read, by where each starts
    remarks: list[Remark] = field(default_factory=list)
    conclusion: Segment | None = None  # the last distribution that something is said to have


@lru_cache(maxsize=256)
def _scope(formulas: tuple[str, ...]) -> Scope:
    return printed_in(formulas).derivation_scope


def _unknown_functions(page: Page) -> list[Remark]:
    """Each cuts its formula in two."""
    pairs = pairwise(page.segments)
    cuts = (word for word, after in pairs if word.kind == "WORD" and after.is_cut and after.text.startswith("("))
    return [Remark(About.CUT, word.start) for word in cuts if word.text.isascii() and not word.role]


def _starts_a_word(segment: Segment, text: str) -> bool:
    """The reader takes the `re-` of "re-arrange" for a formula that breaks off, and no mark depends on it."""
    *letters, last = segment.tokens
    is_hyphenated = last.text == "-" and not last.region and text[last.start + 1 : last.start + 2].isalpha()
    return is_hyphenated and all(token.kind == "NAME" for token in letters)


def follow(text: str, asked: Asked) -> Followed:
    if len(text) > MAX_PROOF_LENGTH:
        return Followed(remarks=[Remark(About.TOO_LONG)])
    try:
        page = read_page(text, _scope(asked.formulas))
    except Unreadable as error:
        return Followed(remarks=[Remark(About.TOO_LARGE, error.position or None)])
    trees, remarks = {}, _unknown_functions(page)
    for segment in (segment for segment in page.segments if segment.kind == "MATHS"):
        try:
            trees[segment.start] = segment.tree
        except Unreadable as error:
            remarks += [] if _starts_a_word(segment, text) else [why_unread(error, segment.tokens)]
    if page.has_a_table or page.has_a_picture:
        remarks.append(Remark(About.UNREAD_WORK))
    ends = (one.members[-1] for one in reversed(page.statements) if one.relations[-1] in ("~", "="))
    conclusion = next((end for end in ends if isinstance(trees.get(end.start), Dist)), None)
    return Followed(page.segments, trees, remarks, conclusion)
