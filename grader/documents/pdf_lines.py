"""From characters at their places on a page to lines of text.

A PDF does not say that 2³ is a power or that a rule makes a fraction or a root. Plain cases are put together again
here, and a line with anything else out of place is signed as lost, so that it is not marked as 23.
Distances are in parts of the type's size.
"""

from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from statistics import median

from grader.documents.signs import LOST

_LEVEL = 0.12  # characters that differ in height by no more than this are on one level
_SMALLER = 0.87  # a power or a subscript is at most this large
_WITHIN_A_LINE = 0.8
_SPACE = 0.15
_SPACE_BETWEEN_WORDS = 0.2  # a formula's italic letters stand further apart than a word's
_AXIS = 0.27  # the height of a fraction's bar


@dataclass(frozen=True)
class Box:
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> float:
        return (self.bottom + self.top) / 2

    def touches(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )


@dataclass(frozen=True, eq=False)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


@dataclass
class Line:
    baseline: float
    size: float
    glyphs: list[Glyph] = field(default_factory=list)

    @property
    def box(self) -> Box:
        """With a margin, in which a drawn root or bracket would stand."""
        left, right = min(one.left for one in self.glyphs), max(one.right for one in self.glyphs)
        return Box(left - self.size, self.baseline, right + self.size, self.baseline + 0.6 * self.size)

    def _level(self, glyph: Glyph) -> str:
        shift = (glyph.baseline - self.baseline) / self.size
        if abs(shift) <= _LEVEL / 2 or (abs(shift) <= _LEVEL and glyph.size > _SMALLER * self.size):
            return ""
        if glyph.text.startswith((r"\frac", r"\sqrt{\frac")) and abs(shift) <= 2 * _LEVEL:
            return ""
        return LOST if glyph.size > _SMALLER * self.size or shift < -0.45 else "^" if shift > 0 else "_"

    @property
    def text(self) -> str:
        text, base, last = "", "", None
        for level, group in groupby(sorted(self.glyphs, key=lambda one: one.left), self._level):
            run = list(group)
            gap = (run[0].left - last.right) / self.size if last else None
            is_plain = max(one.baseline for one in run) - min(one.baseline for one in run) <= _LEVEL * self.size
            has_a_base = level == "^" or (level == "_" and base.isalpha())  # ₂ after a figure is half of a fraction
            base = base if level else run[-1].text
            if has_a_base and is_plain and gap is not None and gap < 2 * _SPACE:
                text += f"{level}{{{_joined(run)}}}"
            else:
                text += " " * (gap is not None and gap > _SPACE) + _joined(run) + LOST * bool(level)
            last = run[-1]
        return text


def _joined(glyphs: list[Glyph]) -> str:
    text = glyphs[0].text
    for before, glyph in pairwise(glyphs):
        gap = (glyph.left - before.right) / max(glyph.size, before.size)
        is_one_letter = (glyph.left, glyph.right) == (before.left, before.right) and not glyph.text.isdigit()
        is_overprinted = gap < -0.3 and not is_one_letter and (glyph.text.isdigit() or before.text.isdigit())
        space = _SPACE_BETWEEN_WORDS if (before.text + glyph.text).isalpha() else _SPACE
        text += (" " if gap > space else "") + glyph.text + LOST * is_overprinted
    return text


def _grouped(glyphs: list[Glyph]) -> list[Line]:
    """From the top down. The fullest rows of the largest type start lines, and the rest join the nearest."""
    rows: dict[tuple[int, float], list[Glyph]] = {}
    for glyph in glyphs:
        rows.setdefault((round(glyph.baseline * 2), round(glyph.size, 1)), []).append(glyph)
    usual = median(glyph.size for glyph in glyphs) if glyphs else 0
    lines: list[Line] = []
    for row in sorted(rows.values(), key=lambda row: (-round(min(row[0].size, 1.1 * usual)), -len(row))):
        first = row[0]
        nearest = min(lines, key=lambda line: abs(first.baseline - line.baseline - 0.1 * line.size), default=None)
        if nearest is None or abs(first.baseline - nearest.baseline) > _WITHIN_A_LINE * nearest.size:
            lines.append(nearest := Line(first.baseline, first.size))
        nearest.glyphs += row
    return sorted(lines, key=lambda line: -line.baseline)


def _is_centred(glyphs: list[Glyph], rule: Box) -> bool:
    left, right = min(one.left for one in glyphs), max(one.right for one in glyphs)
    return abs((left - rule.left) - (rule.right - right)) < 0.4 * glyphs[0].size


def _width(glyphs: list[Glyph]) -> float:
    return max(one.right for one in glyphs) - min(one.left for one in glyphs)


def _fraction(rule: Box, above: list[Glyph], below: list[Glyph], size: float) -> Glyph | None:
    """Unlike a table's border, a fraction's bar is no wider than its text; unlike an underline, it is clear of it."""
    top, bottom = _grouped(above), _grouped(below)
    is_snug = abs(rule.width - max(_width(above), _width(below))) < 0.6 * size
    is_clear = top[0].baseline - rule.middle > 0.16 * top[0].size
    if not (
        len(top) == len(bottom) == 1 and is_snug and is_clear and _is_centred(above, rule) and _is_centred(below, rule)
    ):
        return None
    return Glyph(
        rf"\frac{{{top[0].text}}}{{{bottom[0].text}}}", rule.left, rule.right, rule.middle - _AXIS * size, size
    )


def _with_root(glyphs: list[Glyph], rule: Box, size: float, rules: list[Box]) -> list[Glyph] | None:
    """None unless the rule is the bar of a square root, and plainly so."""
    near = [one for one in glyphs if -0.2 * size < rule.middle - one.baseline < 2 * size]
    signs = [one for one in near if one.text == "√" and abs(one.right - rule.left) < 0.2 * size]
    under = [one for one in near if one.baseline < rule.middle and rule.left < one.centre < rule.right]
    if not (signs and under):
        return None
    if any(0 < rule.left - other.left < 0.4 * size and 0 < other.middle - rule.middle < 2 * size for other in rules):
        return None  # it is the bar of a fraction inside the root
    sign, inside = max(signs, key=lambda one: one.baseline), _grouped(under)[0]
    is_close = rule.middle - inside.baseline < 1.25 * inside.size or r"\frac" in inside.text
    is_snug = abs(rule.width - _width(inside.glyphs)) < 0.6 * size
    has_an_index = any(
        one is not sign and sign.left - 0.1 * size < one.right and one.left < sign.right - 0.2 * size
        for one in near
        if inside.baseline + _LEVEL * size < one.baseline < rule.middle
    )
    if has_an_index or not (is_close and is_snug):
        return None
    used = {sign, *inside.glyphs}
    root = Glyph(rf"\sqrt{{{inside.text}}}", sign.left, rule.right, inside.baseline, inside.size)
    return [*(one for one in glyphs if one not in used), root]


def _stands_alone(part: list[Glyph], glyphs: list[Glyph]) -> bool:
    """With nothing close beside it on its level."""
    first, reach = part[0], part[0].size
    left, right = min(one.left for one in part) - reach, max(one.right for one in part) + reach
    beside = (
        one for one in glyphs if left < one.centre < right and abs(one.baseline - first.baseline) < _LEVEL * reach
    )
    return all(one in part for one in beside)


def _with_rule(glyphs: list[Glyph], rule: Box, size: float, sides: list[Box]) -> list[Glyph]:
    """With the characters that the rule makes into a fraction, strikes out or stands over put right."""
    level = rule.middle
    near = [one for one in glyphs if abs(one.baseline - level) < 1.3 * size and rule.left < one.centre < rule.right]
    struck = [one for one in near if 0.1 * one.size < level - one.baseline < 0.5 * one.size and one.size > 0.6 * size]
    above = [one for one in near if 0 < one.baseline - level < 0.95 * size]
    below = [one for one in near if 0 < level - one.baseline < 1.25 * one.size + 0.2 * size * (one.size < size)]
    if above and below and not struck and (fraction := _fraction(rule, above, below, size)):
        used = {*above, *below}
        return [*(one for one in glyphs if one not in used), fraction]
    corner = Box(rule.left - 1, rule.bottom - 1, rule.left + 1, rule.top + 1)
    is_of_a_frame = bool(below) and any(map(corner.touches, sides))
    is_underlined = bool(above) and min(one.baseline for one in above) - level < 0.2 * size
    is_underlined = is_underlined and not (below and _stands_alone(below, glyphs))  # or it is a cramped fraction
    is_covered = (
        bool(below) and not (is_underlined or is_of_a_frame) and rule.width - _width([*above, *below]) < 0.8 * size
    )
    spoilt = {*struck, *([*above, *below] if is_covered else [])}
    if not near and rule.width < 1.5 * size:  # a minus sign that is drawn, and not typed
        return [*glyphs, Glyph(LOST, rule.left, rule.right, level - _AXIS * size, size)]
    return [replace(one, text=one.text + LOST) if one in spoilt else one for one in glyphs] if spoilt else glyphs


def _belong_together(upper: Line, lower: Line, usual_size: float) -> bool:
    """One may be a piece of the other that stands too far out to be joined: a power's power, or a sum's limit."""
    small, large = sorted((upper, lower), key=lambda line: line.size)
    distance = (upper.baseline - lower.baseline) / large.size
    is_under_a_heading = (
        small is lower and small.size > _SMALLER * usual_size and small.box.left < large.box.left + large.size
    )
    is_a_scrap = small.size <= _SMALLER * large.size and len(small.glyphs) <= 6 and not is_under_a_heading
    is_beside = upper.box.left < lower.box.right and lower.box.left < upper.box.right
    return is_beside and distance < (1.6 if is_a_scrap else 0.95)


def lines_of(glyphs: list[Glyph], rules: list[Box]) -> list[Line]:
    if not glyphs:
        return []
    size = median(glyph.size for glyph in glyphs)
    sides = [rule for rule in rules if rule.height > rule.width]
    level = [rule for rule in rules if rule.height <= rule.width]
    for rule in sorted(level, key=lambda rule: rule.width):  # an inner fraction comes before the one that holds it
        glyphs = _with_root(glyphs, rule, size, level) or _with_rule(glyphs, rule, size, sides)
    lines = _grouped(glyphs)
    for upper, lower in pairwise(lines):
        if _belong_together(upper, lower, size):
            for line in (upper, lower):
                line.glyphs.append(Glyph(LOST, line.box.right, line.box.right, line.baseline, line.size))
    return lines
