"""Group the formulas of a short answer into claims: chains such as `a = b ≈ c`, each with the words of its clause."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from grader.reading.segments import Segment

Words = list[Segment]  # with punctuation, and the names (kind `MENTION`) that only take part in the sentence

COMPARING = frozenset({"above", "below", "than", "between"})
_BREAK_KINDS = frozenset({"STOP", "COMMA", "SEMI", "BREAK", "ARROW", "ASIDE"})
_BREAK_ROLES = frozenset({"and", "or", "so", "since", "but", "which"})
_FOLLOW_IN_KOREAN = COMPARING | {"not", "change"}


def is_break(word: Segment) -> bool:
    return word.kind in _BREAK_KINDS or word.role in _BREAK_ROLES


def is_link(word: Segment) -> bool:
    """Whether it joins a name to a value, as "is" does."""
    return word.role == "is" or word.kind in ("COLON", "REL")


def is_noun(word: Segment) -> bool:
    """A word with no role is taken for one."""
    return word.kind == "WORD" and word.role in ("", "unit", "ratio")


def roles_of(words: Words) -> set[str]:
    return {word.role for word in words}


def concludes(words: Words) -> bool:
    return any(word.role == "so" or word.kind == "ARROW" for word in words)


def after_link(words: Words) -> Words:
    return words[max((place + 1 for place, word in enumerate(words) if is_link(word)), default=0) :]


@dataclass(eq=False)
class Claim:
    members: list[Segment]
    relations: list[str] = field(default_factory=list)  # between the members
    earlier: list[Words] = field(default_factory=list)  # the clauses with no value, since the claim before
    lead: Words = field(default_factory=list)  # its own clause up to it, from the break that opens the clause
    trail: Words = field(default_factory=list)  # the rest of its own clause
    later: list[Words] = field(default_factory=list)  # the clauses with no value, up to the next claim
    is_reason: bool = False  # it stands in a reason or a condition, or before a conclusion

    @property
    def start(self) -> int:
        return self.members[0].start

    @property
    def before(self) -> Words:
        """All that stands between the clause of the claim before and this claim."""
        return [word for clause in (*self.earlier, self.lead) for word in clause]

    @property
    def opens_clause(self) -> bool:
        return bool(self.lead) and is_break(self.lead[0])

    @property
    def opening(self) -> str:
        """The relation that it starts with, as in `mean ≈ 0.6`."""
        return next((word.text for word in reversed(self.lead) if word.kind == "REL"), "")

    @property
    def is_count(self) -> bool:
        """A whole number beside a noun, such as "7 heads" or "machine 2", or so many out of so many."""
        tokens = self.members[0].tokens
        if self.relations or len(tokens) not in (1, 3):
            return False
        is_whole = all(token.text.isdecimal() or token.text == "/" for token in tokens)
        nouns = self.trail[:1] + (self.lead[-1:] if len(tokens) == 1 else [])
        return tokens[0].role == "count" or (is_whole and any(map(is_noun, nouns)))


def _clauses(words: Words) -> list[Words]:
    """Each but the first starts with the breaks that open it. The first may be empty."""
    found: list[Words] = [[]]
    for word in words:
        if is_break(word) and not (len(found) > 1 and all(map(is_break, found[-1]))):
            found.append([])
        found[-1].append(word)
    return found


def _trail_length(words: Words, claim: Claim) -> int:
    """How many of the words between two values of one clause belong to the first."""
    following = [n for n, word in enumerate(words, 1) if word.role in _FOLLOW_IN_KOREAN and not word.text.isascii()]
    if following or not words:
        return max(following, default=0)
    is_named_after = words[0].role in ("prior", "likelihood") and not roles_of(claim.lead) & {"prior", "likelihood"}
    return int(is_named_after or is_noun(words[0]) or words[0].role == "probability")


def _share_out(words: Words, before: Claim | None, after: Claim | None) -> None:
    """Give the words between two claims to the one or the other."""
    clauses = _clauses(words)
    if before and after and len(clauses) == 1:
        length = _trail_length(words, before)
        clauses = [words[:length], words[length:]]
    if before:
        before.trail = clauses.pop(0)
    if after:
        after.lead = clauses.pop()
        after.earlier = clauses
    if before:
        before.later = clauses


def _relation(between: Words) -> str:
    """The relation that joins the formulas on either side, if nothing else stands between them."""
    others = [word for word in between if word.kind != "BREAK" and word.role != "unit"]
    return others[-1].text if others and all(word.kind == "REL" for word in others) else ""


def _chains(segments: list[Segment]) -> list[tuple[Words, Claim]]:
    """Each chain, with the words before it."""
    found: list[tuple[Words, Claim]] = []
    between: Words = []
    for segment in segments:
        if segment.kind != "MATHS":
            between.append(segment)
            continue
        if found and (relation := _relation(between)):
            found[-1][1].members.append(segment)
            found[-1][1].relations.append(relation)
        else:
            found.append((between, Claim([segment])))
        between = []
    return found


def _is_subordinate(claim: Claim, previous: Claim | None) -> bool:
    if "since" in roles_of(claim.lead) or "with" in roles_of(after_link(claim.lead)):
        return True
    carries_on = not claim.opens_clause or "and" in roles_of(claim.lead)
    has_own_verb = any(map(is_link, claim.lead)) and "and" not in roles_of(claim.lead)
    return bool(previous and previous.is_reason and carries_on and not claim.earlier and not has_own_verb)


def _mark_reasons(found: list[Claim]) -> None:
    for previous, claim in pairwise([None, *found]):
        if claim:
            claim.is_reason = _is_subordinate(claim, previous)
    last_conclusion = max((place for place, claim in enumerate(found) if concludes(claim.before)), default=0)
    for claim in found[:last_conclusion]:
        claim.is_reason = True


def _mentioned(formula: Segment) -> Segment:
    return replace(formula, kind="MENTION").with_tree(formula.tree)


def claims(segments: list[Segment], is_mention: Callable[[Segment], bool]) -> list[Claim]:
    """A formula that is only mentioned, like the `p` of "the mean of p is 0.6", counts among the words."""
    chains = _chains(segments)
    valued = [claim for _, claim in chains if claim.relations or not is_mention(claim.members[0])] or [chains[-1][1]]
    words: Words = []
    previous = None
    for between, claim in chains:
        words += between
        if claim in valued:
            _share_out(words, previous, claim)
            words, previous = [], claim
        else:
            words.append(_mentioned(claim.members[0]))
    last = next(place for place, segment in enumerate(segments) if segment is chains[-1][1].members[-1])
    _share_out(words + segments[last + 1 :], previous, None)
    _mark_reasons(valued)
    return valued
