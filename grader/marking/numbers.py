"""The rules for one number, in exact arithmetic."""

from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from typing import Any

from grader.errors import GraderError
from grader.language import tr


class Match(IntEnum):
    """From worst to best."""

    WRONG = 0
    UNDECIDED = 1
    ROUNDED_EARLY = 2
    TOO_FEW_DIGITS = 3
    RIGHT = 4


@dataclass(frozen=True)
class Tolerance:
    kind: str = "digits"  # or "exact", "abs", "rel"; or "rounding", for only a right rounding to so many digits or more
    size: Fraction = Fraction(3)
    stated: bool = field(default=False, compare=False)  # the instructor set it, so the product's own choices yield

    @property
    def allows_tables(self) -> bool:
        """Whether a value from a printed table, or `≈ 0`, will do. It will not if the instructor asked for better."""
        return self.kind in ("digits", "rounding") and (not self.stated or self.size <= DEFAULT.size)

    def with_digits(self, digits: int | None) -> "Tolerance":
        """With the digits that one sheet asks for, if it asks for more and the instructor has set nothing."""
        return self if digits is None or self.stated or self != DEFAULT else Tolerance("digits", Fraction(digits))


DEFAULT = Tolerance()
LEAST_ROUNDED = 100  # a whole number of three digits may be a rounding
NEGLIGIBLE = Fraction(1, 10_000)  # a probability


def read_tolerance(setting: Any) -> Tolerance:
    if setting is None or setting == "exact":
        return DEFAULT if setting is None else Tolerance("exact", stated=True)
    if isinstance(setting, dict) and len(setting) == 1:
        ((kind, written),) = setting.items()
        try:
            size = Fraction(str(float(written))) if not isinstance(written, bool) else Fraction(-1)
        except (ValueError, TypeError):
            size = Fraction(-1)
        if (kind in ("abs", "rel") and size >= 0) or (kind == "digits" and size in range(1, 11)):
            return Tolerance(kind, size, stated=True)
    raise GraderError(tr("write the tolerance as exact, {{digits: 3}} (1 to 10), {{abs: 0.001}} or {{rel: 0.01}}."))


def unit(value: Fraction, digits: int) -> Fraction:
    """One unit of a non-zero value's last significant digit."""
    top, bottom = abs(value.numerator), value.denominator  # in whole numbers, which are much quicker than fractions
    power = int((top.bit_length() - bottom.bit_length()) * 0.30103) + 1
    while bottom * 10 ** max(power, 0) > top * 10 ** max(-power, 0):
        power -= 1
    last = power - digits + 1
    return Fraction(10 ** max(last, 0), 10 ** max(-last, 0))


def rounded(value: Fraction, digits: int) -> Fraction:
    return round(value / unit(value, digits)) * unit(value, digits) if value else value


def typed_digits(text: str) -> int:
    return len(text.lower().partition("e")[0].replace(".", "").rstrip("%").lstrip("0"))


def is_rounding(value: Fraction, key: Fraction, digits: int) -> bool:
    """At an exact half, either way of rounding is right."""
    if not key:
        return False
    step = unit(key, digits)
    return (value / step).denominator == 1 and 2 * abs(value - key) <= step


def is_truncation(value: Fraction, key: Fraction, digits: int) -> bool:
    return bool(key) and value == int(key / unit(key, digits)) * unit(key, digits)


def _is_near(error: Fraction, key: Fraction, tolerance: Tolerance) -> bool:
    """Where a sheet had to ask for more digits, 1% of the key is no longer near it."""
    return error < abs(key) / 100 and (tolerance.stated or error < 10 * unit(key, int(tolerance.size)))


def judge_decimal(value: Fraction, digits: int, key: Fraction, tolerance: Tolerance) -> Match:
    """For a value typed to so many significant digits."""
    error = abs(value - key)
    if not error:
        return Match.RIGHT
    if tolerance.kind == "rounding":
        return Match.RIGHT if is_rounding(value, key, max(digits, int(tolerance.size))) else Match.WRONG
    if tolerance.kind != "digits":
        allowed = {"exact": Fraction(0), "abs": tolerance.size, "rel": tolerance.size * abs(key)}[tolerance.kind]
        return Match.RIGHT if error <= allowed else Match.WRONG
    wanted = int(tolerance.size)
    if not key:
        return Match.WRONG
    if error < unit(key, wanted):
        return Match.RIGHT
    if any(is_rounding(value, key, fewer) for fewer in range(2, wanted)):
        return Match.TOO_FEW_DIGITS
    return Match.ROUNDED_EARLY if digits >= 3 and _is_near(error, key, tolerance) else Match.WRONG
