from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from grader.expr.arithmetic import Undefined
from grader.expr.evaluate import evaluate
from grader.expr.latex import to_latex
from grader.expr.limits import TooLarge
from grader.expr.printer import to_text
from grader.expr.tree import Num, Sym, op
from grader.marking.key import Key
from grader.marking.short import mark_short
from tests.fuzz import PIECES, try_everywhere
from tests.support import cases

NAMES = frozenset({"x", "mu", "alpha"})
POINT = {"x": Fraction(7, 10), "mu": Fraction(13, 10), "alpha": Fraction(19, 10)}
TREES = st.recursive(
    st.integers(1, 30).map(Num) | st.sampled_from(sorted(NAMES)).map(Sym),
    lambda below: st.one_of(
        st.builds(op, st.sampled_from("+*/"), below, below),
        st.builds(op, st.sampled_from(["neg", "sqrt", "exp", "log"]), below),
        st.builds(op, st.just("^"), below, st.integers(2, 3).map(Num)),
    ),
    max_leaves=7,
)


def as_unicode(tree):
    text = to_text(tree)
    for plain, fancy in {"mu": "μ", "alpha": "α", "*": "·", "-": "−", "sqrt": "√", "^2": "²", "^3": "³"}.items():
        text = text.replace(plain, fancy)
    return text


NOTATIONS = st.sampled_from([to_text, as_unicode, to_latex])


def key_for(tree):
    try:
        assume(1e-6 < abs(evaluate(tree, POINT)) < 1e6)
    except (Undefined, TooLarge):
        assume(False)
    return Key(tree, names=NAMES)


@given(TREES, NOTATIONS)
def test_a_printed_expression_reads_back_equal(tree, notation):
    assert mark_short(notation(tree), key_for(tree)).status == "correct", notation(tree)


@given(TREES, NOTATIONS, st.sampled_from([("neg",), ("*", Num(2)), ("/", Num(3))]))
def test_a_changed_expression_is_never_credited(tree, notation, change):
    changed = notation(op(change[0], tree, *change[1:]))
    assert not mark_short(changed, key_for(tree)).score, changed


@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_string_crashes_the_reader(text):
    assert {verdict.status for verdict in try_everywhere(text)} <= {
        "correct",
        "partial",
        "incorrect",
        "blank",
        "review",
    }


@pytest.mark.parametrize("case", cases("fuzz.jsonl"))
def test_what_fuzzing_found_earns_no_full_marks(case):
    assert all(verdict.score != 1 for verdict in try_everywhere(case["answer"]))
