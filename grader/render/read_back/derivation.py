"""A derivation line by line: its words as typed, and its formulas as they were parsed."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from markupsafe import Markup

from grader.expr.latex import LATEX_RELATIONS
from grader.expr.limits import MAX_PROOF_LENGTH
from grader.expr.tree import Dist, Node, is_op, walk
from grader.marking.unkeyed.derivation import Followed
from grader.marking.unkeyed.remarks import open_to_choice
from grader.reading.segments import Segment
from grader.render.maths import can_typeset
from grader.render.own_work.passages import latex_of, passages
from grader.render.own_work.pieces import Piece
from grader.render.read_back.remarks import either_way, line, remarked
from grader.render.read_back.values import in_words, latex_of_tree

_SIGNS = {**LATEX_RELATIONS, **{sign: sign for sign in ("=", ":=", "<", ">", ":", ".")}, ",": r",\ ", ";": r";\ "}
_LOST_IN_A_TREE = re.compile(r"…|\.\.|dots|tilde")
_MOST_REMARKS = 4  # on one line


def _is_plain(tree: Node) -> bool:
    """Whether it prints as what it means. A family under another name may have other parameters."""
    return not any(is_op(part, "words") or (isinstance(part, Dist) and part.nickname) for part in walk(tree))


class _Formulas:
    """Spells each formula from its tree, which shows what a slash or a power took in."""

    def __init__(self, followed: Followed) -> None:
        self._trees = followed.trees
        self._segments = [segment for segment in followed.segments if segment.kind != "BREAK"]
        self._starts = [segment.start for segment in self._segments]

    def _spelt(self, segment: Segment) -> str | None:
        if segment.kind != "MATHS":
            return None if segment.kind == "WORD" else _SIGNS.get(segment.text)
        tree = self._trees[segment.start]
        return latex_of_tree(tree) if _is_plain(tree) and not segment.is_cut else None

    def __call__(self, piece: Piece) -> str | None:
        first, after = bisect_left(self._starts, piece.start), bisect_left(self._starts, piece.end)
        own = self._segments[first:after]
        reaching = [one for one in self._segments[max(first - 1, 0) : first] if one.tokens[-1].start >= piece.start]
        if any(one.kind == "MATHS" and one.start not in self._trees for one in (*reaching, *own)):
            return None
        is_whole = bool(own) and not reaching and own[-1].tokens[-1].start < piece.end
        is_kept = is_whole and not _LOST_IN_A_TREE.search(piece.text)
        parts = [self._spelt(segment) for segment in own] if is_kept else [None]
        are_side_by_side = any(a.kind == b.kind == "MATHS" for a, b in pairwise(own))
        latex = "" if None in parts or are_side_by_side else " ".join(filter(None, parts))
        return latex if latex and can_typeset(latex) else latex_of(piece)


def _remarks(followed: Followed, text: str) -> Iterator[tuple[int, Markup]]:
    """Each with its place in the text."""
    for remark in followed.remarks:
        yield len(text) if remark.position is None else remark.position, remarked(remark, text, MAX_PROOF_LENGTH)
    for start, tree in followed.trees.items():
        yield from ((start, either_way(options)) for options in open_to_choice(tree)[:_MOST_REMARKS])
    if (end := followed.conclusion) and _is_plain(end.tree) and (words := in_words(end.tree)):
        yield end.start, line("aside", words)


def lines_of(followed: Followed, text: str) -> Iterator[Markup]:
    if not followed.segments:
        yield from (html for _, html in _remarks(followed, text))
        return
    shown = passages(text, spell=_Formulas(followed))
    line_ends = list(accumulate(len(typed) + 1 for typed in text.split("\n")))
    firsts = [passage.first for passage in shown]
    under: dict[int, list[Markup]] = defaultdict(list)
    for position, html in _remarks(followed, text):
        under[max(bisect_right(firsts, bisect_right(line_ends, position) + 1) - 1, 0)] += [html] if html else []
    for place, passage in enumerate(shown):
        remarks = list(dict.fromkeys(under[place]))[:_MOST_REMARKS]
        yield line("step", line("reading", passage.html) + Markup().join(remarks))
