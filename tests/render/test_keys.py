"""Exact keys come with their decimals."""

import re

import pytest

from grader.bayes.notation import read_authored
from grader.expr.printer import to_text
from grader.expr.tree import op
from grader.render.decimals import readable
from tests.support import A, Homework, run


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("9/14", "x = 9/14 ≈ 0.6429"),
        ("3/8", "x = 3/8 = 0.375"),
        ("123456789012345678901/987654321098765432109", "x ≈ 0.125"),
        ("0.158655253931", "x ≈ 0.15866"),
        ("9.9e-5", "x = 0.000099"),
        ("12", "x = 12"),
    ],
)
def test_a_line_ends_in_a_decimal_and_says_where_it_was_rounded(value, shown):
    assert to_text(readable(op("=", read_authored("x"), read_authored(value)), 3)) == shown


def test_a_long_key_has_its_decimal_and_still_earns_full_marks(tmp_path):
    hw = Homework.issue(tmp_path / "hw", "--problems", "poisson-predictive,two-proportions")
    long_keys = [key for key in hw.key[A].values() if re.search(r"\d{7}", key)]
    assert long_keys
    assert all(re.search(r" [=≈] [\d.]+$", key) for key in long_keys)
    assert "4 of 4 have full marks" in run("grade", hw.root, hw.root / "key" / "key.csv").stdout
    hw.grade({A: {"2a": "0.1"}})
    assert re.search(r"key: +-?\d+/\d+ [=≈] -?0\.\d+", run("show", hw.root, A).stdout)
