"""What a person gives an answer, and their changes to a rubric, checked as they typed them."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from grader.course.events import CommentAdded, CommentChanged
from grader.course.gradebook import points_text
from grader.course.issued import Item
from grader.course.log import Log
from grader.course.rubric import Comment, points_with
from grader.errors import GraderError
from grader.language import remedy, tr

MAX_COMMENT_LENGTH = 1000
_LONGEST_NUMBER = 30
_A_NUMBER = re.compile(r"[-+]?(\d+\.?\d*(E[-+]\d\d)?|\.\d+|\d+/0*[1-9]\d*)")
_AS_PLAIN = str.maketrans(",−–⁄", ".--/")


@dataclass(frozen=True)
class Award:
    points: Fraction
    note: str = ""
    comments: tuple[str, ...] = ()  # by name
    adjustment: Fraction = Fraction(0)  # to what the comments leave


def _plain(text: str) -> str:
    """As a Korean keyboard or a decimal comma may give it. Only full-width forms are folded: 1½ is not 11/2."""
    narrow = "".join(unicodedata.normalize("NFKC", one) if "！" <= one <= "～" else one for one in text)
    return narrow.strip().translate(_AS_PLAIN)


def number_in(text: str) -> Fraction | None:
    plain = _plain(text)
    if len(plain) >= _LONGEST_NUMBER or not _A_NUMBER.fullmatch(plain):
        return None
    return Fraction(plain).limit_denominator()  # a spreadsheet's 0.333333333333333 is a third


def signed_text(points: Fraction) -> str:
    """A gain has its plus sign, so that `read_worth` reads it back."""
    return ("+" if points > 0 else "") + points_text(points)


def read_points(text: str, out_of: Fraction) -> Fraction:
    points = number_in(text)
    if points is not None and points == round(out_of, 4):  # full marks, as they are shown
        return out_of
    if points is None or not 0 <= points <= out_of:
        raise GraderError(
            tr(
                "'{text}' is not a mark from 0 to {most}. Give a number in that range.",
                text=text[: 2 * _LONGEST_NUMBER],
                most=points_text(out_of),
            )
        )
    return points


def _read_signed(text: str, out_of: Fraction) -> Fraction:
    points = number_in(text)
    if points is None or abs(points) > out_of:
        raise GraderError(
            tr(
                "'{text}' is not a number of points from -{most} to +{most}. Give a number in that range.",
                text=text[: 2 * _LONGEST_NUMBER],
                most=points_text(out_of),
            )
        )
    return points


def read_worth(text: str, out_of: Fraction) -> Fraction:
    """Of a comment, as a share. Both 0.5 and -0.5 are a loss, since most comments are; +0.5 is a gain."""
    points = _read_signed(text, out_of)
    return (points if _plain(text).startswith("+") else -abs(points)) / (out_of or 1)


def rubric_of(log: Log, label: str) -> list[Comment]:
    """The comments that a marker can choose for this item, oldest first."""
    return [comment for comment in log.comments.values() if comment.item == label and not comment.is_removed]


def find_comment(log: Log, item: Item, key: str) -> Comment:
    """By its name, its number in the item's list, or its whole text. A name finds a removed one too."""
    listed = rubric_of(log, item.label)
    known = {comment.text: comment for comment in listed} | {str(n): comment for n, comment in enumerate(listed, 1)}
    known |= {name: comment for name, comment in log.comments.items() if comment.item == item.label}
    if key.strip() not in known:
        raise GraderError(
            remedy(
                command=tr(
                    "item {item} has no comment '{key}'. `grader rubric list` gives their numbers.",
                    item=item.label,
                    key=key,
                ),
                page=tr("This page is out of date. Reload it, and try again."),
            )
        )
    return known[key.strip()]


def award(
    log: Log, item: Item, *, points: str = "", comments: Iterable[str] = (), adjustment: str = "", note: str = ""
) -> Award:
    """Full marks, less the comments' costs, plus the adjustment. With `points`, the adjustment is what gives those."""
    chosen = list(dict.fromkeys(find_comment(log, item, key) for key in comments))
    for comment in (comment for comment in chosen if comment.is_disputed):
        raise GraderError(
            tr("two copies of the folder gave '{text}' different points. Set its points first.", text=comment.text)
        )
    extra = _read_signed(adjustment, item.points) if adjustment.strip() else Fraction(0)
    earned = points_with(chosen, extra, item.points)
    if (points.strip() or not (chosen or adjustment.strip())) and earned != (asked := read_points(points, item.points)):
        earned, extra = asked, asked - item.points * (1 + sum(comment.share for comment in chosen))
    return Award(earned, note, tuple(comment.name for comment in chosen), extra if chosen else Fraction(0))


def _comment_text(text: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(tidy) <= MAX_COMMENT_LENGTH:
        raise GraderError(
            tr("a comment needs a text of 1 to {most} characters. Say what was wrong.", most=MAX_COMMENT_LENGTH)
        )
    return tidy


def _refuse_a_twin(log: Log, item: Item, text: str) -> None:
    if any(comment.text == text for comment in rubric_of(log, item.label)):
        raise GraderError(tr("item {item} has this comment already. Use that one, or change it.", item=item.label))


def adding_comment(log: Log, item: Item, text: str, points: str) -> CommentAdded:
    text = _comment_text(text)
    _refuse_a_twin(log, item, text)
    share = read_worth(points, item.points)
    return CommentAdded(name=f"r{secrets.token_hex(6)}", item=item.label, text=text, share=share)


def changing_comment(
    log: Log, item: Item, key: str, *, text: str | None = None, points: str | None = None
) -> list[CommentChanged]:
    """Empty if nothing would change. None leaves the text, or the points, as they stand."""
    comment = find_comment(log, item, key)
    change = CommentChanged(name=comment.name)
    if text is not None and _comment_text(text) != comment.text:
        change.text = _comment_text(text)
        _refuse_a_twin(log, item, change.text)
    if points is not None:
        share = read_worth(points, item.points)
        is_as_shown = points_text(share * item.points) == points_text(comment.share * item.points)
        change.share = None if is_as_shown and not comment.is_disputed else share
    return [] if change.text is None and change.share is None else [change]


def removing_comment(log: Log, item: Item, key: str) -> CommentChanged:
    """It leaves the list. No mark changes: those that have it keep it."""
    return CommentChanged(name=find_comment(log, item, key).name, is_removed=True)
