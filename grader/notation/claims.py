"""Group formulas into claims: chains such as `a = b ∝ c`, each with the words around it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from grader.notation.pieces import Piece
from grader.notation.tree import Dist, Node, Sym, op
from grader.notation.words import PARAMETERS

_QUIET = frozenset({"filler", "is", "distribution", "posterior"})


@dataclass
class Claim:
    lead: list[Piece]  # all that stands between the claim before and this one
    members: list[Piece]
    relations: list[str] = field(default_factory=list)  # between members; "is" for a link in words
    opening: str = ""  # the relation that it starts with, if it has no left side
    trail: list[Piece] = field(default_factory=list)

    @property
    def roles(self) -> set[str]:
        return {piece.role for piece in self.lead}

    @property
    def label(self) -> str:
        """The role of the word that introduces the claim: "variance" in "with variance 1/2"."""
        for piece in reversed(self.lead):
            if piece.kind == "WORD" and piece.role not in _QUIET:
                return piece.role
            if piece.kind in ("STOP", "COMMA", "SEMI"):
                break
        return ""


def _link(between: list[Piece]) -> str:
    """The relation that joins the formulas on either side, if one does."""
    relations = [piece.text for piece in between if piece.kind == "REL"]
    others = [piece for piece in between if piece.kind not in ("REL", "BREAK", "DOTS")]
    if not all(piece.role in ("filler", "is") or (piece.kind == "COLON" and len(others) == 1) for piece in others):
        return ""
    if relations:
        before = between[: next(n for n, piece in enumerate(between) if piece.kind == "REL")]
        labelled = any(piece.kind == "BREAK" for piece in before) and before[-1].kind == "WORD"
        return relations[-1] if not labelled else ""
    says_so = any(piece.role == "is" or piece.kind == "COLON" for piece in others)
    return "is" if says_so and all(piece.kind != "BREAK" for piece in between) else ""


def claims(pieces: list[Piece]) -> list[Claim]:
    found: list[Claim] = []
    between: list[Piece] = []
    for piece in pieces:
        if piece.kind != "MATHS":
            between.append(piece)
            continue
        if found and (relation := _link(between)):
            found[-1].members.append(piece)
            found[-1].relations.append(relation)
        else:
            if found:
                found[-1].trail = between
            last = next((p for p in reversed(between) if p.kind != "BREAK" and p.role != "filler"), None)
            found.append(Claim(between, [piece], opening=last.text if last and last.kind == "REL" else ""))
        between = []
    if found:
        found[-1].trail = between
    return found


def families_in(pieces: Iterable[Piece], spellings: Mapping[str, str]) -> list[str]:
    """The families that are named by a word."""
    words = (piece.text.lower() for piece in pieces if piece.kind == "WORD")
    return list(dict.fromkeys(spellings[word] for word in words if word in spellings and word != "be"))


def described(family: str, values: Iterable[tuple[Claim, Node]]) -> Dist:
    """A distribution given in words, such as "normal with mean 0 and variance 1"."""
    args: list[Node] = []
    for claim, value in values:
        label = Sym(claim.label) if claim.label in PARAMETERS else claim.members[0].tree if claim.relations else None
        args.append(op("=", label, value) if label and (claim.label in PARAMETERS or claim.relations) else value)
    return Dist(family, tuple(args))
