"""A key from text: as an instructor types it to `grader check`, or as it was frozen in a folder."""

import re
from functools import lru_cache

from grader.bayes.families import SPELLINGS
from grader.bayes.notation import read_authored
from grader.bayes.textbook_names import PI
from grader.errors import GraderError
from grader.expr.limits import Unreadable
from grader.expr.tree import Dist, Node, Sym, readings, substitute
from grader.language import tr
from grader.marking.conventions import standard
from grader.marking.key import scope_with
from grader.reading.scope import FUNCTIONS, GREEK_NAMES
from grader.reading.segments import read_formula
from grader.reading.words import vocabulary

_PI_AS_A_NAME = "variablePi"  # the notation reads `π` as the number, and the printer spells that `pi`


def _unread(text: str) -> GraderError:
    return GraderError(
        tr("cannot read the key '{text}'. Write a number, formula, distribution or [low, high].", text=text[:80])
    )


def read_key_tree(text: str) -> Node:
    """In a key, a word of three letters or more is one symbol, and `xy` is a product."""
    words = set(re.findall(r"(?<![\\A-Za-z])[A-Za-z]{3,}(?![A-Za-z]*\s*\()|[가-힣]+", text))
    reserved = (FUNCTIONS, GREEK_NAMES, SPELLINGS, ("sum", "prod"))
    own = {
        word
        for word in words
        if not any(word in table for table in reserved) and not ("=" in text and word in vocabulary("answers").roles)
    }
    letters = {letter for pair in re.findall(r"(?<![\\A-Za-z])[A-Za-z]{1,2}(?![A-Za-z])", text) for letter in pair}
    try:
        tree = readings(read_formula(text, scope_with(frozenset(own) | letters - set("eNBCU"))))[0]
    except Unreadable:
        raise _unread(text) from None
    if not isinstance(tree, Dist):
        return tree
    if (law := standard(tree)) is None:
        raise _unread(text)
    return law


@lru_cache(maxsize=4096)
def read_frozen_key(text: str) -> Node:
    """It was printed in the author's notation, in which every word is a name."""
    tree = readings(read_authored(text.replace(PI, _PI_AS_A_NAME)))[0]
    return substitute(tree, {_PI_AS_A_NAME: Sym(PI)}) if PI in text else tree
