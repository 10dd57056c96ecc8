"""What a writer can be told of their text, with the place that it is about."""

from dataclasses import dataclass
from enum import Enum, auto

from grader.expr.limits import Unreadable
from grader.expr.tree import Node, children, is_op
from grader.reading.tokens import Token, partners

_NEEDS_MORE = frozenset({"SIGN", "TIMES", "CARET", "PREFIX", "FUNC", "FRAC", "INFIX", "INTEGRAL", "BAR_OPEN", "GIVEN"})
_GAPS = ("BOUNDARY", "BREAK")


class About(Enum):
    # More typing mends these.
    NO_VALUE = auto()
    OPEN_BRACKET = auto()
    EMPTY_BRACKETS = auto()
    UNFINISHED = auto()
    # These are not read.
    UNREADABLE = auto()
    STRAY_BRACKET = auto()
    TOO_LONG = auto()
    TOO_LARGE = auto()
    CUT = auto()
    UNREAD_WORK = auto()
    # These are read, and left to a person.
    NEGATION = auto()
    CHOICE = auto()
    BOUND = auto()
    HEDGED = auto()
    UNEQUAL = auto()
    PARAMETERS = auto()
    NO_TABLE = auto()
    UNDEFINED = auto()
    OTHER_FORM = auto()
    # These may be just what was meant.
    SEVERAL = auto()
    ONE_NUMBER = auto()
    PART_OF_A_TABLE = auto()
    RATIO = auto()
    DESCENDING = auto()
    OWN_LETTERS = auto()


@dataclass(frozen=True)
class Remark:
    about: About
    position: int | None = None  # in the typed text
    trees: tuple[Node, ...] = ()


def why_unread(error: Unreadable, tokens: list[Token]) -> Remark:
    """The parser stops where it gives up. For a bracket with no partner, that may be far from the fault."""
    if error.reason == "too-large":
        return Remark(About.TOO_LARGE, error.position)
    tokens = [token for token in tokens if token.kind not in _GAPS]
    closing = partners(tokens)
    paired = {*closing, *closing.values()}
    strays = [token for place, token in enumerate(tokens) if token.kind in ("OPEN", "CLOSE") and place not in paired]
    if strays:
        return Remark(About.OPEN_BRACKET if strays[-1].kind == "OPEN" else About.STRAY_BRACKET, strays[-1].start)
    if empty := [tokens[start] for start, end in closing.items() if end == start + 1]:
        return Remark(About.EMPTY_BRACKETS, empty[0].start)
    if tokens and (tokens[-1].kind in _NEEDS_MORE or tokens[-1].text == "\\") and error.position >= tokens[-1].start:
        return Remark(About.UNFINISHED, tokens[-1].start)
    return Remark(About.UNREADABLE, error.position)


def open_to_choice(tree: Node) -> list[tuple[Node, ...]]:
    """The readings of each piece that has several, as the tree's likeliest reading holds them."""
    if is_op(tree, "either"):
        return [children(tree), *open_to_choice(children(tree)[0])]
    return [options for child in children(tree) for options in open_to_choice(child)]
