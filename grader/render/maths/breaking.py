"""Where a formula may be broken across lines. Browsers never break MathML, so it is cut into pieces beforehand.

The pieces are nested by how good a break is, and the style sheet wraps a group only when it has a whole line
and is still too wide. So a chain breaks before its relations, and one side of it before + or − only if it must.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from grader.render.maths.mathml import BARS, CLOSING, LARGE, OPENING, SCRIPTED, Element
from grader.render.maths.sizes import RELATIONS, height, width

LINE = 14.0  # em: what is left for a formula on a narrow phone, inside a list inside a box
INDENT = 1.0  # as in maths.css
_OF_AN_EVENT = RELATIONS - {"∣"}  # inside brackets, as in P(H = A), these are never broken at
_IMPLICATIONS = frozenset("⇒⇔⟹⟺")
_SHORT = 8.0  # em: brackets with less than this in them are never broken
# Where lines are narrow, one that carries on a product starts with ×: a dot, or no sign, is easy to miss there.
_TIMES = Element("mo", "×", attributes=(("class", "if-narrow"),))
_DOT = Element("mo", "⋅", attributes=(("class", "if-wide"),))

Row = tuple[Element, ...]


class Joint(IntEnum):
    """What lies between two elements, from the best place to break to the worst."""

    CLAUSE = 0
    RELATION = 1
    ARGUMENT = 2
    TERM = 3
    FACTOR = 4
    IMPLIED_FACTOR = 5


@dataclass(frozen=True)
class Piece:
    row: Row
    width: float


@dataclass(frozen=True)
class Group:
    parts: tuple["Piece | Group", ...]

    @property
    def width(self) -> float:
        """The least that it can be wrapped to."""
        first, *rest = (part.width for part in self.parts)
        return max([first, *(INDENT + one for one in rest)])


def _opened(row: Row, display: bool) -> Iterator[Element]:
    """Wide brackets give up their contents. They are then of a fixed size, which both keep on different lines."""
    for element in row:
        ends = element.is_bracketed and element.children[0].text in OPENING and element.children[-1].text in CLOSING
        inside = element.children[1:-1]
        if not ends or len(inside) < 2 or any(one.get("stretchy") for one in inside) or width(inside, display) < _SHORT:
            yield element
            continue
        size = f"{height(inside, display):.2g}em"
        fixed = (("minsize", size), ("maxsize", size))
        yield Element("mo", element.children[0].text, attributes=fixed)
        yield from _opened(inside, display)
        yield Element("mo", element.children[-1].text, attributes=fixed)


def _depths(row: Row) -> list[int | None]:
    """How many brackets are open before each element; None inside bars, and brackets that are short or have a power."""
    depths: list[int | None] = []
    starts: list[int] = []
    bar: int | None = None
    for place, element in enumerate(row):
        depths.append(len(starts))
        sign, start = element.base.text, None
        if sign in OPENING:
            starts.append(place)
        elif sign in CLOSING and starts:
            opened = starts.pop()
            start = opened if element.tag in SCRIPTED or width(row[opened + 1 : place], True) < _SHORT else None
            bar = None if bar is not None and bar > opened else bar  # a lone bar, as in p(x|y)
        elif sign in BARS:
            start, bar = (None, place) if bar is None else (bar, None)
        if start is not None:
            depths[start + 1 :] = [None] * (place - start)
    return depths


def _conditions(row: Row, depths: list[int | None]) -> Iterator[int]:
    """The places within `x | a, b ~`. Broken at its comma, it would say that b has the distribution."""
    bar = None
    for place, element in enumerate(row):
        if depths[place] == 0 and element.text in ("∣", "|"):
            bar = place
        elif depths[place] == 0 and element.text == "∼" and bar is not None:
            yield from range(bar, place)
            bar = None


def _is_operator(element: Element, signs: Collection[str]) -> bool:
    return element.base.tag == "mo" and element.base.text in signs


def _is_differential(element: Element) -> bool:
    while element.children:
        element = element.children[0]
    return element.text in ("d", "∂", "∇")


def _is_product(last: Element, after: Element) -> bool:
    """Whether `after` surely multiplies `last`, and is not an argument or a differential."""
    is_value = last.base.text in CLOSING or last.base.is_bracketed or last.tag in ("mfrac", "msqrt", "mn")
    is_power = last.tag in ("msup", "msubsup") and last.base.tag == "mi" and len(last.base.text) == 1
    opens = after.base.text in OPENING or after.base.is_bracketed
    if _is_differential(last) or _is_differential(after) or not (is_value or (is_power and not opens)):
        return False
    is_letter = after.base.tag == "mi" and after.base.text.isalpha()
    return opens or is_letter or after.base.text in LARGE or after.tag in ("mfrac", "msqrt")


def _joint(row: Row, place: int, last: Element, comma: Joint) -> Joint | None:
    """Before row[place]. `last` is the element before it that is not a space; `comma` is what a comma there means."""
    element, is_spaced = row[place], bool(row[place - 1].get("width"))
    if _is_operator(element, _IMPLICATIONS):
        return Joint.CLAUSE
    if _is_operator(last, (",", ";")):
        may_be_thousands = row[place - 2].tag == element.tag == "mn" and len(element.text.partition(".")[0]) == 3
        return Joint.CLAUSE if is_spaced else None if may_be_thousands else comma
    if _is_operator(element, RELATIONS):
        return None if _is_operator(last, RELATIONS | _IMPLICATIONS) else Joint.RELATION
    if last.tag == "mo" and last.text not in CLOSING | {"!"}:  # an operator stays with what it acts on
        return None
    if is_spaced or (element.tag == "mtext" and element.text[0].isspace()):
        return Joint.CLAUSE
    if _is_operator(element, ("+", "−", "±", "∓")):
        return Joint.TERM
    if _is_operator(element, ("×", "⋅", "·", "∗", "÷")):
        is_one_number = any(one.tag == "msup" and one.base.text == "10" for one in row[place + 1 : place + 2])
        return None if is_one_number else Joint.FACTOR
    return Joint.IMPLIED_FACTOR if _is_product(last, element) else None


def _joints(row: Row) -> Iterator[tuple[int, Joint]]:
    relations = [place for place, element in enumerate(row) if _is_operator(element, RELATIONS - {"∣", ":"})] or [0]
    visible = [place for place, element in enumerate(row) if element.tag != "mspace"]
    follows_a_slash = False  # a/b c is not a/b × c to every reader
    for before, place in pairwise(visible):
        follows_a_slash |= row[before].text in ("/", "÷")
        joint = _joint(
            row, place, row[before], Joint.CLAUSE if relations[0] < place < relations[-1] else Joint.ARGUMENT
        )
        if joint is not None and not (follows_a_slash and joint == Joint.IMPLIED_FACTOR):
            yield place, joint
        follows_a_slash &= joint not in (Joint.CLAUSE, Joint.RELATION)


def _with_sign(row: Row, joint: Joint | None) -> Row:
    """Some operators would be spaced as signs at the start of a piece."""
    if row[0].tag == "mo" and (joint == Joint.TERM or row[0].text == "∼"):
        return (Element("mo", row[0].text, attributes=(("form", "infix"),)), *row[1:])
    if joint == Joint.FACTOR and row[0] == Element("mo", "⋅"):
        return (_TIMES, _DOT, *row[1:])
    return (_TIMES, *row) if joint == Joint.IMPLIED_FACTOR else row


class _Breaker:
    def __init__(self, row: Row, display: bool) -> None:
        # After a \displaystyle, each piece needs that style for itself.
        self.style = row[0] if len(row) == 1 and row[0].tag == "mrow" and row[0].get("displaystyle") else None
        if self.style:
            row, display = self.style.children, self.style.get("displaystyle") == "true"
        self.row = row = tuple(_opened(row, display))
        self.widths = [width([element], display) for element in row]
        self.times = width([_TIMES], display)
        depths = _depths(row)
        for place in list(_conditions(row, depths)):
            depths[place] = None
        self.ranks = {
            place: (depth, joint)
            for place, joint in _joints(row)
            if (depth := depths[place]) is not None and not (depth and _is_operator(row[place], _OF_AN_EVENT))
        }

    def piece(self, start: int, stop: int) -> Piece:
        joint = self.ranks[start][1] if start in self.ranks else None
        extra = self.times if joint == Joint.IMPLIED_FACTOR else 0
        row = _with_sign(self.row[start:stop], joint)
        return Piece((replace(self.style, children=row),) if self.style else row, sum(self.widths[start:stop]) + extra)

    def broken(self, start: int, stop: int, room: float) -> Piece | Group:
        whole = self.piece(start, stop)
        ranks = {place: self.ranks[place] for place in range(start + 1, stop) if place in self.ranks}
        if whole.width <= room or not ranks:
            return whole
        best = min(ranks.values())
        cuts = [start]
        for place, following in pairwise([*(place for place, rank in ranks.items() if rank == best), stop]):
            if self.piece(cuts[-1], following).width > room - INDENT * (len(cuts) > 1):
                cuts.append(place)
        spans = pairwise([*cuts, stop])
        return Group(tuple(self.broken(low, high, room - INDENT * (low > start)) for low, high in spans))


def _lines(row: Row) -> list[Row]:
    """The rows of an `aligned` or `gathered` that is the whole formula."""
    if len(row) != 1 or row[0].tag != "mtable" or row[0].get("displaystyle") != "true":
        return [row]
    return [tuple(element for cell in line.children for element in cell.children) for line in row[0].children]


def break_up(row: Row, *, display: bool) -> list[Piece | Group]:
    """The lines that the author wrote, each in as few pieces as let it fit a phone."""
    if (whole := width(row, display)) <= LINE:
        return [Piece(row, whole)]
    breakers = (_Breaker(line, display) for line in _lines(row) if line)
    return [breaker.broken(0, len(breaker.row), LINE) for breaker in breakers]
