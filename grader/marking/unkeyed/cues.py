"""A first look at a short answer, for the kinds of value that it may hold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from grader.bayes.families import SPELLINGS
from grader.expr.tree import CONSTANTS, ORDERINGS, Density, Dist, Expectation, Node, Op, Reduction, Sym, symbols, walk
from grader.reading.claims import is_break, is_noun
from grader.reading.head_kinds import name_of
from grader.reading.segments import Segment, split
from grader.reading.tokens import Token
from grader.reading.words import PARAMETERS


@dataclass(frozen=True)
class Cues:
    tokens: list[Token]
    formulas: int
    letters: frozenset[str]  # that its values are written in, and that it gives no value
    variable: str  # that its last formula is likeliest to be a function of
    subjects: frozenset[str]  # the letters that it says something of, as in "the mean of a" or `E[a]`
    hypotheses: frozenset[str]  # the `lo` of `P(Z = lo | y)`
    labels: tuple[Node, ...]  # of entries such as `red: 0.3`
    families: tuple[str, ...]  # each time that one is named
    signs: frozenset[str]  # its relations and operators, and the roles of its words

    @property
    def is_arithmetic(self) -> bool:
        return not self.variable and not any(isinstance(token.node, Reduction) for token in self.tokens)


def _family_of(token: Token, following: Token | None) -> str | None:
    if isinstance(token.node, Dist):
        return token.node.family
    if token.kind == "FAMILY":
        return token.text
    if token.kind == "CALL":
        return "Beta" if token.text == "B" else None
    is_a_name = token.kind == "WORD" or (token.kind == "NAME" and len(token.text) > 1 and following is not None)
    return SPELLINGS.get(token.text.lower()) if is_a_name else None


def _names(segment: Segment) -> list[str]:
    return [name for token in segment.tokens if token.kind == "NAME" and (name := name_of(token)) not in CONSTANTS]


def _with_neighbours(segments: list[Segment]) -> Iterator[tuple[str, Segment, str]]:
    """Each formula, between the relations on its two sides. A word such as "is" or "mean" before it counts as one."""
    relations = {place: segment.text for place, segment in enumerate(segments) if segment.kind == "REL"}
    for place, segment in enumerate(segments):
        if segment.kind == "MATHS":
            is_led_to = place and segments[place - 1].role in ("is", *PARAMETERS) and place + 1 not in relations
            yield "=" if is_led_to else relations.get(place - 1, ""), segment, relations.get(place + 1, "")


def _letters(segments: list[Segment]) -> tuple[frozenset[str], str]:
    """A formula at the head of a chain is only a label, and a letter alone in a sentence is only mentioned."""
    used, ranged, last = set(), [], []
    defined: set[str] = set()
    formulas = list(_with_neighbours(segments))
    for before, formula, after in formulas:
        names = _names(formula)
        if {before, after} & {*ORDERINGS, "in"}:
            ranged += names
        elif after and not before:
            defined.update(names if len(names) == 1 and after != "∝" else ())
        elif names and (len(formula.tokens) > 1 or before or len(formulas) == 1):
            used.update(names)
            last = names
    likeliest = [name for name in ranged if name in last] or [name for name, _ in Counter(last).most_common()]
    return frozenset(used - defined), next(iter(likeliest or ranged), "")


def _named(tokens: list[Token]) -> list[Density | Expectation]:
    return [token.node for token in tokens if isinstance(token.node, Density | Expectation)]


def _subjects(segments: list[Segment], tokens: list[Token]) -> frozenset[str]:
    alone = (name for segment in segments if len(segment.tokens) == 1 for name in _names(segment))
    of = (tree for node in _named(tokens) for tree in (node.of if isinstance(node, Density) else [node.body]))
    return frozenset(alone).union(*map(symbols, of))


def _hypotheses(tokens: list[Token]) -> frozenset[str]:
    parts = (part for node in _named(tokens) for part in walk(node) if isinstance(part, Op))
    return frozenset(
        part.args[-1].name
        for part in parts
        if part.name in ("=", "words") and part.args and isinstance(part.args[-1], Sym)
    )


def _labels(segments: list[Segment]) -> Iterator[Node]:
    for place, (label, colon) in enumerate(pairwise(segments)):
        if colon.kind == "COLON" and len(label.tokens) == 1 and (not place or is_break(segments[place - 1])):
            if label.tokens[0].kind == "NUM":
                yield label.tree
            elif is_noun(label) or label.tokens[0].kind == "NAME":
                yield Sym(label.text)


def cues_in(tokens: list[Token]) -> Cues:
    segments = split(tokens)
    return Cues(
        tokens,
        sum(segment.kind == "MATHS" for segment in segments),
        *_letters(segments),
        _subjects(segments, tokens),
        _hypotheses(tokens),
        tuple(dict.fromkeys(_labels(segments))),
        tuple(filter(None, map(_family_of, tokens, [*tokens[1:], None]))),
        frozenset(token.text if token.kind in ("REL", "INFIX") else token.role for token in tokens),
    )
