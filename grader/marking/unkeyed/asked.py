"""What a printed sheet tells of one part, and the names that a reader can learn from that."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from grader.bayes.families import SPELLINGS
from grader.bayes.textbook_names import PI
from grader.expr.letters import LETTERS
from grader.expr.limits import Unreadable
from grader.expr.tree import Node, Sym, symbols
from grader.reading.scope import Scope
from grader.reading.segments import tokenise
from grader.reading.tokens import Token

Kind = Literal["short", "derivation", "manual", "choice"]
Form = Literal["", "table", "odds", "formula"]

_USUAL_VARIABLES = frozenset({"theta", "x", "y"})
_MARKS_OF_A_SAMPLE = ("i", "n", "bar")
_ANY_TEXT = Scope(families=SPELLINGS, variables=_USUAL_VARIABLES, purpose="derivations")


@dataclass(frozen=True)
class Label:
    """One row of a table that is asked for."""

    value: Node
    words: tuple[tuple[str, str], ...] = ()  # what the sheet's note may call it, each after its language


@dataclass(frozen=True)
class Asked:
    kind: Kind
    formulas: tuple[str, ...] = ()  # those in the problem's wording, without a variant's numbers
    form: Form = ""  # that the note beside the part asks for
    labels: tuple[Label, ...] = ()  # that the note lists
    variable: str = ""  # whose values they are


@dataclass(frozen=True)
class Printed:
    names: frozenset[str]
    samples: frozenset[str]
    families: tuple[str, ...]

    def for_sentences(self, text: str) -> Printed:
        """A name such as `box` or `next` is a word like any other, unless the text calculates with it."""
        words = {name for name in self.names if len(name) > 1 and name.isalpha() and name not in LETTERS}
        used = {word for word in words if re.search(rf"[-+*/^|] ?{word}\b|\b{word} ?[+*/^|]|^{word}$", text.strip())}
        return replace(self, names=self.names - (words - used))

    @property
    def derivation_scope(self) -> Scope:
        """The sheet's wording does not say which names are random, so any may be."""
        expected = (*self.families, "Normal", "Bernoulli", "Binomial")
        variables = self.names | _USUAL_VARIABLES
        return Scope(self.names, SPELLINGS, variables, purpose="derivations", expected=expected, wants_law=True)


def members_of(samples: frozenset[str]) -> frozenset[str]:
    return frozenset(f"{name}{mark}" for name in samples for mark in ("", "_i", "_bar"))


def _names(token: Token, following: Token | None) -> set[str]:
    """A word in a formula is a name too, unless the reader knows it."""
    if token.kind == "WORD":
        is_a_name = token.text.isascii() and token.text.isalpha() and not token.role
        return {token.text} if is_a_name and token.text.lower() not in SPELLINGS else set()
    if token.node == Sym("pi"):
        return {PI} if following and following.text == "~" else set()
    return symbols(token.node) if token.node and token.kind in ("NAME", "NAMED") else set()


@lru_cache(maxsize=256)
def printed_in(formulas: tuple[str, ...]) -> Printed:
    names: set[str] = set()
    families = []
    for formula in formulas:
        with suppress(Unreadable):
            tokens = tokenise(formula, _ANY_TEXT)
            names.update(*map(_names, tokens, [*tokens[1:], None]))
            families += [token.text for token in tokens if token.kind == "FAMILY"]
    words = _ANY_TEXT.words.roles.keys() - LETTERS.keys()
    names = {name for name in names if name[:1].isalpha() and (len(name) == 1 or name.lower() not in words)}
    stems = (name.rpartition("_") for name in names)
    samples = frozenset(stem for stem, _, mark in stems if stem and mark in _MARKS_OF_A_SAMPLE)
    names |= members_of(samples) | ({"n"} if samples else set())
    return Printed(frozenset(names - {"i", "j"}), samples, tuple(dict.fromkeys(families)))
