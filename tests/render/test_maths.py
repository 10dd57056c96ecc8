"""LaTeX to MathML: what is kept out, and where a long formula may be broken."""

import base64
import io
import re
import subprocess
import sys

import pytest
from fontTools.ttLib import TTFont
from lxml import html

from grader.render.markup import convert
from grader.render.maths import can_typeset, equation, maths, with_maths
from grader.render.maths.font import font_face
from grader.render.maths.packing import packed

LONG = "1234567890123456"  # two of them do not fit on a phone's line


def pieces(latex):
    return [math.text_content() for math in html.fromstring(f"<p>{equation(latex)}</p>").iter("math")]


def test_a_formula_is_mathml():
    assert maths(r"\frac{9}{14} < x^2") == (
        "<math><mfrac><mn>9</mn><mn>14</mn></mfrac><mo>&lt;</mo><msup><mi>x</mi><mn>2</mn></msup></math>"
    )
    assert "<mtext>양성 반응</mtext>" in maths(r"P(\text{양성 반응})").replace("\xa0", " ")


def test_only_what_is_between_dollars_is_mathematics():
    assert with_maths("<b> costs $5 and $6") == "&lt;b&gt; costs $5 and $6"
    assert with_maths("$p$의 <값>") == '<span class="tied"><math><mi>p</mi></math>의</span> &lt;값&gt;'


def test_a_problem_has_mathml_on_a_page_and_latex_for_an_lms():
    text = "Is $x < 12$ true?"
    assert convert([text], "html")[text] == "<p>Is <math><mi>x</mi><mo>&lt;</mo><mn>12</mn></math> true?</p>"
    assert r"\(x &lt; 12\)" in convert([text], "mathjax")[text]


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1",
        r"\unknown <img src=x>",
        r"\href{page.html}{x}",
        r"\eqref{a}",
        r"\newcommand{\a}{xxxx}\a\a",
        "x+" * 3000 + "x",
        r"\sqrt" * 700 + "2",
        "x^{" * 900 + "x" + "}" * 900,
        ")" * 1900 + "⟨" * 1900,
        "(x^)" * 40,
        r"\langle" * 40,
        r"(\frac{1})" * 40,
        r"\mathrm(" * 40,
        "x\x00\ud800",
    ],
    ids=range(14),
)
def test_what_cannot_be_typeset_stays_text(latex):
    assert not can_typeset(latex)
    assert re.fullmatch('<code class="latex">[^<>]*</code>', maths(latex))


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{</math><script>alert(1)</script>}",
        r"\operatorname{<img src=x>}",
        r"\color{white} x \textcolor{red}{y}",
        r"a \hspace{900em} b \hspace{-900em} c",
        r"\begin{align} a \label{save} \tag{<b>} \end{align}",
        r"\textbf{a} \Huge",
    ],
)
def test_a_formula_brings_no_markup_or_style_of_its_own(latex):
    for element in html.fromstring(maths(latex)).iter():
        assert element.tag.startswith("m") or element.tag in ("span", "code")
        assert not {"id", "href"} & set(element.attrib)
        assert re.fullmatch(r"(--width:[\d.]+)?", element.get("style", ""))
        assert element.get("width", "2em") == "2em"


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("a = b + c = d", ["a=b+c=d"]),
        (f"x = {LONG} + 1 = {LONG}", [f"x={LONG}+1", f"={LONG}"]),
        (f"{LONG} - {LONG}", [LONG, f"−{LONG}"]),
        (f"a = {LONG}, b = {LONG}", [f"a={LONG},", f"b={LONG}"]),
        (rf"m \mid v = 2, y \sim N({LONG}123)", ["m∣v=2,y", f"∼N({LONG}123)"]),
        (rf"m | v, y \sim N({LONG}12345)", ["m|v,y", f"∼N({LONG}12345)"]),
        (rf"\displaystyle {LONG} = {LONG}", [LONG, f"={LONG}"]),
        (f"({LONG} + 1)({LONG} + 2)", [f"({LONG}+1)", f"×({LONG}+2)"]),
        (rf"f\left(\frac{{{LONG}}}{{2}}, {LONG}\right)", [f"f({LONG}2,", f"{LONG})"]),
        (rf"\begin{{aligned}} a &= {LONG} \\ &= {LONG}{LONG} \end{{aligned}}", [f"a={LONG}", f"={LONG}{LONG}"]),
    ],
)
def test_a_long_formula_breaks_at_its_weakest_joint(latex, expected):
    assert pieces(latex) == expected


@pytest.mark.parametrize(
    "latex",
    [
        rf"\frac{{{LONG} + {LONG}}}{{2}}",
        rf"e^{{{LONG} + {LONG} + {LONG}}}",
        f"({LONG} + {LONG})^2",
        f"|{LONG} - {LONG}|",
        rf"\sqrt{{{LONG} + {LONG}}}",
        rf"1.{LONG}{LONG} \times 10^{{-5}}",
        rf"\frac{{d}}{{dx}} f_{{{LONG}{LONG}{LONG}}}",
        "1" + ",000" * 12,
        f"P(H = {LONG}{LONG})",
        f"1/({LONG})({LONG})",
    ],
)
def test_what_would_read_as_something_else_is_never_broken(latex):
    assert len(pieces(latex)) == 1
    assert 'class="scrolls"' in equation(latex)


def test_deep_commands_do_not_overflow_a_small_stack():
    code = (
        "import threading; from grader.render.maths import can_typeset; threading.stack_size(256 << 10); "
        "thread = threading.Thread(target=lambda: print(can_typeset(input()))); thread.start(); thread.join()"
    )
    done = subprocess.run([sys.executable, "-c", code], input=rb"\hat" * 990 + b" x", capture_output=True, check=True)
    assert done.stdout.strip() == b"False"


def test_packing_keeps_every_sign_and_the_structure():
    page = packed(f"<main>{maths('f(x) < x^{n-1}')}</main>").replace("\u2005", " ")
    assert page == "<main><math><mn>𝑓(𝑥) &lt; </mn><msup><mi>x</mi><mn>𝑛−1</mn></msup></math></main>"


def test_a_page_carries_the_glyphs_that_it_uses():
    assert font_face("<p>No mathematics</p>") == ""
    rule = font_face(equation(r"\sum \Gamma(\xi)"))
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,(.*)\)", rule)[1])))
    assert "MATH" in font
    assert {character for character in "∑Γ𝜉∫𝜁" if ord(character) in font.getBestCmap()} == set("∑Γ𝜉")
