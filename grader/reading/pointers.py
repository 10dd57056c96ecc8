"""Numbers that only say where an answer is: "on page 3", "hw1.pdf" or "3번은 사진으로 냈습니다"."""

import re
from itertools import pairwise

from grader.reading.claims import Claim, Words, after_link, is_link, is_noun
from grader.reading.words import speak_of

_ABBREVIATED = 4  # letters
_NUMBERING = re.compile(r"\d*\(\d+\)|\d+(?:-\d+)?")  # 3, (3), pages 2-3, or the 1(2) of a second download
_FILE_ENDING = re.compile(r"[a-z]{2,5}|[A-Z]{3,4}")


def _is_a_numbering(claim: Claim) -> bool:
    return not claim.relations and bool(_NUMBERING.fullmatch(claim.members[0].text))


def _speaks_of(idea: str, words: Words) -> bool:
    return speak_of(idea, (word.text.lower() for word in words))


def _is_in_a_files_name(claim: Claim) -> bool:
    """The full stop of a sentence has a space or a capitalised word after it."""
    after = claim.later[0] if claim.later else []
    return any(
        stop.text == "." and word.start == stop.start + 1 and _FILE_ENDING.fullmatch(word.text)
        for stop, word in pairwise(after[:2])
    )


def points_elsewhere(claim: Claim) -> bool:
    """It is no value, even where it happens to equal the key."""
    before = [word for word in claim.before if word.text != "."]
    return _is_a_numbering(claim) and (_speaks_of("place", before[-1:]) or _is_in_a_files_name(claim))


def _ends_in_an_abbreviation(words: Words) -> bool:
    """As "p." and "fig." are. "Ans." has a role, and is none."""
    return len(words) > 1 and words[-1].text == "." and not words[-2].role and len(words[-2].text) <= _ABBREVIATED


def _numbers_a_noun(claim: Claim) -> bool:
    """As in "in exhibit 2" and "exhibit 2 of my work". "Estimate 2" and "we need 2 pages" give an amount."""
    if not any(map(is_noun, claim.lead[-1:])):
        return False
    if len(claim.lead) == 1:
        return bool(claim.trail)
    return not any(map(is_noun, claim.trail))


def _says_where(claim: Claim) -> bool:
    """As "the mean is in exhibit 2" and "답은 3쪽" do, though they name what is asked for."""
    said = after_link(claim.lead)
    is_in_a_noun = len(said) > 1 and said[-2].role == "grammar" and _numbers_a_noun(claim)
    is_cited = claim.members[0].text.startswith("(") and any(map(is_noun, claim.lead[-1:]))
    return _is_a_numbering(claim) and (is_in_a_noun or is_cited or _speaks_of("counted place", claim.trail[:1]))


def may_point_elsewhere(claim: Claim, *, is_named: bool) -> bool:
    """It may also be a value. `is_named` says that the sentence names a quantity for it."""
    if points_elsewhere(claim) or _says_where(claim):
        return True
    if is_named or claim.relations:
        return False
    lead, number = claim.lead, claim.members[0].text
    is_titled = len(lead) == 1 and is_noun(lead[0]) and lead[0].text.istitle() and not claim.trail
    if is_titled and number.replace(".", "").isdecimal():  # "Theorem 10.3"
        return True
    if number.isdecimal() and _ends_in_an_abbreviation(claim.before):
        return True
    if not (number.isdecimal() and claim.is_count):
        return False
    opens_a_remark = sum(map(is_noun, claim.trail)) > 1 and not any(map(is_link, lead))  # "2번 참고"
    return claim.is_reason or _numbers_a_noun(claim) or opens_a_remark or any(map(is_link, claim.trail))
