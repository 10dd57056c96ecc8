"""The ends of an interval are held to its width: far from zero, one unit of the third digit may exceed all of it."""

from fractions import Fraction

from grader.marking.numbers import Match, is_rounding, is_truncation, rounded

_RIGHT_SHARE = Fraction(1, 50)  # of the width
_NEAR_SHARE = Fraction(1, 20)


def judge_end(match: Match, value: Fraction, digits: int, key: Fraction, width: Fraction) -> Match:
    """`match` is what the end would get as a number on its own, and `digits` is how many it is taken to have."""
    if match not in (Match.RIGHT, Match.ROUNDED_EARLY):
        return match
    error = abs(value - key)
    is_close = error <= width * _RIGHT_SHARE
    if match == Match.RIGHT and (is_close or is_rounding(value, key, digits) or is_truncation(value, key, digits)):
        return match
    return Match.ROUNDED_EARLY if error <= width * _NEAR_SHARE else Match.WRONG


def judge_centre(match: Match, value: Fraction, digits: int, key: Fraction, width: Fraction) -> Match:
    """Of `centre ± margin`. Rounding the centre moves both ends, so it must not move them far."""
    match = judge_end(match, value, digits, key, width)
    return Match.TOO_FEW_DIGITS if match == Match.RIGHT and abs(value - key) > width * _RIGHT_SHARE else match


def digits_to_part(low: Fraction, high: Fraction, least: int) -> int:
    """How many digits it takes for two different ends to stay apart."""
    digits = least
    while low != high and rounded(low, digits) == rounded(high, digits):
        digits += 1
    return digits
