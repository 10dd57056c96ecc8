"""Remarks with no formula that relate the posterior's summaries: "the MAP equals the mean", "the variances add"."""

import re
from contextlib import suppress
from functools import cache

from grader.derivations.values import are_equal
from grader.derivations.verify.ledger import Ledger
from grader.derivations.verify.summaries import meanings
from grader.expr.limits import NoValue
from grader.reading.segments import Segment
from grader.reading.statements import Sentence
from grader.reading.words import language_modules

_CENTRES = ("mean", "mode", "median", "mle")
_JOINING_ROLES = ("is", "and", "so", "posterior", "prior", "this")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(getattr(module, name) for module in language_modules("derivations")), re.IGNORECASE)


def _are_said_to_be_equal(words: list[Segment]) -> bool:
    """Only if the sentence says nothing more: any other word may be a condition, such as "for large samples"."""
    others = [word for word in words if word.role not in (*_CENTRES, *_JOINING_ROLES)]
    is_asserted = any(word.role == "is" or _pattern("SAMENESS").fullmatch(word.text) for word in words)
    return is_asserted and all(
        _pattern("SAMENESS").fullmatch(word.text) or _pattern("EMPHASIS").fullmatch(word.text) for word in others
    )


def _coincide(ledger: Ledger, first: str, second: str) -> bool:
    """The MLE is the mode that a flat prior would give."""
    law = ledger.resolver.joint.posterior
    with suppress(NoValue):
        if law is None or ("mle" in (first, second) and not ledger.table.landmark("prior").is_flat):
            return False
        ones, others = (meanings(law, "mode" if role == "mle" else role) for role in (first, second))
        return any(are_equal(ledger.table.of(one), ledger.table.of(other)) for one in ones for other in others)
    return False


def _words_alone(sentence: Sentence) -> list[Segment]:
    """Those on the lines below its last formula: with no capital letter, a Korean sentence seems to go on from one."""
    segments = sentence.segments
    formulas = [place for place, segment in enumerate(segments) if segment.kind == "MATHS"]
    rest = segments[formulas[-1] + 1 :] if formulas else segments
    is_apart = not formulas or (bool(rest) and rest[0].kind == "BREAK")
    return [segment for segment in rest if segment.kind == "WORD"] if is_apart else []


def judge_remark(ledger: Ledger, sentence: Sentence) -> None:
    words = _words_alone(sentence)
    if ledger.resolver.joint.posterior is None or sentence.says("suppose"):
        return
    centres = [word for word in words if word.role in _CENTRES]
    is_an_equation = len(centres) == 2 and centres[0].role != centres[1].role and _are_said_to_be_equal(words)
    if is_an_equation and (
        any(word.role == "prior" for word in words) or not _coincide(ledger, centres[0].role, centres[1].role)
    ):
        ledger.suspect(centres[0], "false-in-words", [ledger.posterior])
    text = " ".join(word.text for word in words)
    if _pattern("SUMMED_MOMENTS").search(text) and not _pattern("WHERE_SUMS_HOLD").search(text):
        ledger.suspect(words[0], "false-in-words", [ledger.posterior])
