"""Comments that markers use again and again. Each takes points from full marks, or gives some back."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Comment:
    name: str
    item: str
    text: str
    share: Fraction  # of the item's points, so that it keeps its weight when those change; below 0 for a loss
    is_removed: bool = False  # from the list that markers choose from; the marks that have it keep it
    is_disputed: bool = False  # two copies of the folder gave it different points


def points_with(comments: Iterable[Comment], adjustment: Fraction, out_of: Fraction) -> Fraction:
    points = out_of * (1 + sum(comment.share for comment in comments)) + adjustment
    return min(max(points, Fraction(0)), out_of)
