"""A student's own work, typeset."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from grader import check
from grader.render.own_work.formulas import as_latex
from grader.render.own_work.passages import latex_of, passages
from grader.render.own_work.pieces import pieces_of
from tests.support import ANSWER_KINDS, cases

FIELDS = ("key", "positive", "model", "data", "ask", "tolerance")


def tight(latex):
    return re.sub(r"\s|\\,", "", latex)


def formulas(typed, *, is_page=True):
    return [tight(latex_of(piece)) for piece in pieces_of(typed, is_page=is_page) if piece.kind != "prose"]


def words(typed):
    return " ".join(" ".join(piece.text for piece in pieces_of(typed, is_page=True) if piece.kind == "prose").split())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("$p^10 (1-p)^(n-k)$", "p^{10}(1-p)^{n-k}"),
        (r"$\exp{-x^2/2}$", r"\exp\left({-x^{2}/2}\right)"),
        ("$1/{2n}$", r"1/\left({2n}\right)"),
        ("$X ~ N(0, 1)$", r"X\simN(0,1)"),
        ("$50%$", r"50\%"),
        ("$2 1/2$", r"2\1/2"),
        (r"$\theta^ne^{-x}$", r"\theta^{n}e^{-x}"),
        (r"$\color{white} a \label{eq} = b$", "a=b"),
        (r"\newcommand{\t}{\theta} $\t^2$", r"\theta^{2}"),
        (r"$a &= b & c &= d$", r"a=b\quadc=d"),
        (r"p(\theta) \propto \theta^(a-1)", r"p(\theta)\propto\theta^{a-1}"),
        (r"m = \begin{pmatrix} 1 \\ 2 \end{pmatrix}", r"m=\begin{pmatrix}1\\2\end{pmatrix}"),
        ("mu0 = sqrt(xbar)/2/n", r"\mu_{0}=\sqrt{\bar{x}}/2/n"),
        ("p^x_i = 1", "p^{x_{i}}=1"),
        ("x_1/2 = 1e-3", r"x_{1}/2=\text{1e-3}"),
        ("σ² ∝ exp{-t}", r"σ^{2}∝\exp\{-t\}"),
    ],
)
def test_a_formula_is_shown_as_the_marker_groups_it(typed, shown):
    assert formulas(typed) == [shown]


@pytest.mark.parametrize(
    "typed", ["x^ab = 1", "e^2x = 1", "e^-2x = 1", "p^x2 = 1", "sum_i=1^n x_i", "∫0^1 x dx", "2^(n)! = 1", "x^(a = 1"]
)
def test_what_is_uncertain_stays_as_typed(typed):
    assert as_latex(typed, in_maths=False) is None
    assert [own.html for own in passages(typed)] == [f"<code>{typed}</code>"]


def test_each_row_of_an_environment_keeps_its_own_lines():
    typed = (
        "So:\n\\begin{align*}\nf &= a\n + b \\\\[2pt]\n &= \\begin{cases} 1 \\\\ 0 \\end{cases}\n\\end{align*}\nDone."
    )
    assert [(own.first, own.last) for own in passages(typed)] == [(1, 1), (3, 4), (5, 5), (7, 7)]
    assert formulas(typed) == ["f=a+b", r"=\begin{cases}1\\0\end{cases}"]


@pytest.mark.parametrize(
    ("typed", "prose"),
    [
        ("## Step 1: **by Bayes' rule**, $x = 1$<br>", "Step 1: by Bayes' rule,"),
        ("It is a Gamma distribution, a Beta(1, 2).", "It is a Gamma distribution, a"),
        ("따라서 θ의 분포는 N(0, 1)이다.", "따라서 의 분포는 이다."),
        ("It costs $5 and $6.", "It costs $5 and $ 6."),
        ("- x = 1\n- y = 2", "• •"),
    ],
)
def test_prose_stays_prose(typed, prose):
    assert words(typed) == prose


def test_a_short_answer_keeps_its_minus():
    assert formulas(r"- \frac{1}{2}", is_page=False) == [r"-\frac{1}{2}"]


@pytest.mark.parametrize("name", ["typed-answers.jsonl", *ANSWER_KINDS])
def test_what_is_shown_would_never_get_another_mark(name):
    for case in (case for case in cases(name) if re.search(r"[$\\]", case["answer"])):
        shown = "".join(
            piece.text if piece.kind == "prose" else f"${latex_of(piece) or piece.text}$"
            for piece in pieces_of(case["answer"], is_page=False)
        )
        given = {field: case[field] for field in FIELDS if field in case}
        scores = {check(text, **given).score for text in (case["answer"], shown)}
        assert len(scores - {None}) <= 1, (case["answer"], shown)


BITS = [
    *"$^_{}()&%~*-\n x2=가\\", "$$", "\\\\", "\\frac", "\\text{", "\\begin{align}", "\\end{align}", "\\left(",
    "sqrt", "mu",
    "<script>", "<img src=x onerror=y>", "\\href{javascript:x}", "\\newcommand{\\a}{\\a\\a}", "\\a", "&amp;", "\u0304",
]  # fmt: skip


@given(st.lists(st.sampled_from(BITS), max_size=14).map("".join), st.booleans())
def test_any_text_stays_text(typed, is_page):
    for passage in passages(typed, is_page=is_page):
        assert 1 <= passage.first <= passage.last <= typed.count("\n") + 1
        for element in html.fromstring(f"<span>{passage.html}</span>").iter():
            assert element.tag in ("span", "code") or element.tag.startswith("m")
            assert not any(name.startswith("on") or name in ("href", "src") for name in element.attrib)
