"""The sheet's preview against the marker's reader: what is typeset must mean what the marker takes the typing to mean.

Each preview is written out again with its fractions and powers in braces. The marker reads both, and they must agree.
"""

import cmath
import random
import zlib
from functools import cache, reduce
from operator import mul

import pytest
from lxml import html

from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.bayes.query_reading import read_query
from grader.expr.limits import Unreadable
from grader.expr.tree import Num, Op, Sym, children, readings
from grader.marking.key import Key, derived_key, scope_with
from grader.marking.key_text import read_key_tree
from grader.marking.offers import wanted_for
from grader.reading.answer import Wanted, read_answer
from grader.reading.scope import Scope
from grader.reading.statements import read_page
from tests.support import PROJECT, A, cases

PREVIEW_EACH = """
const box = document.querySelector("textarea");
return arguments[0].map((answer) => {
  box.value = answer;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  return box.nextElementSibling.outerHTML;
});"""
LAYOUTS = {
    "mfrac": r"\frac{{{}}}{{{}}}", "msup": "{}^{{{}}}", "msub": "{}_{{{}}}", "msubsup": "{}_{{{}}}^{{{}}}",
    "msqrt": r"\sqrt{{{}}}", "mspace": " ",
}  # fmt: skip
ARITHMETIC = {
    "+": lambda *terms: sum(terms), "*": lambda *factors: reduce(mul, factors), "neg": lambda x: -x,
    "/": lambda x, y: x / y, "^": lambda x, y: x**y, "exp": cmath.exp, "sqrt": cmath.sqrt,
}  # fmt: skip
LETTERS = ["x", "a", "b", "n", "p", "mu", "sigma", "x_1", "e", "α", r"\mu", "y_i", "a_{0}"]
IN_SYMBOLS = scope_with(frozenset({"x", "a", "b", "n", "p", "mu", "sigma", "x_1", "alpha", "y_i", "a_0"}))


@pytest.fixture
def previews(issued_once, browser):
    page = browser.open(issued_once / "sheets" / f"{A}.html")

    def of(answers):
        batches = (answers[start : start + 500] for start in range(0, len(answers), 500))
        return [html.fromstring(shown) for batch in batches for shown in page.run(PREVIEW_EACH, batch)]

    return of


def written_out(element):
    parts = [written_out(child) for child in element]
    if element.tag == "mover":
        return rf"\{'bar' if parts[1] == '¯' else 'hat'}{{{parts[0]}}}"
    if element.tag == "mo" and element.text in ",;":
        return element.text + " "
    if element.tag in LAYOUTS:
        return LAYOUTS[element.tag].format(*parts)
    if element.tag == "mrow":  # letters side by side must not run into a word
        return reduce(lambda left, right: left + " " * (left[-1:].isalnum() and right[0].isalpha()) + right, parts)
    if element.tag == "div" and element.get("class") == "preview":
        return "\n".join(part for part, child in zip(parts, element, strict=True) if child.tag == "div")
    return (element.text or "") + "".join(part + (child.tail or "") for part, child in zip(parts, element, strict=True))


def arbitrary(name):
    return 0.5 + zlib.crc32(name.encode()) / 2**32


def value(tree):
    """At one point. Whatever is not arithmetic is an arbitrary function of its parts, so its structure must match."""
    if isinstance(tree, Num):
        return complex(tree.value)
    if isinstance(tree, Sym):
        return complex(arbitrary(tree.name))
    parts = [value(child) for child in children(tree)]
    name = tree.name if isinstance(tree, Op) else type(tree).__name__ + getattr(tree, "family", "")
    if name in ARITHMETIC:
        return ARITHMETIC[name](*parts) + 0j
    return arbitrary(name) + sum(arbitrary(f"{name}{place}") * part**2 for place, part in enumerate(parts))


def values(segment):
    try:
        return [value(tree) for tree in readings(segment.tree)]
    except (Unreadable, ArithmeticError):
        return []


def meaning(text, scope, wanted):
    """For each formula in the text, the value of each way in which the marker may read it."""
    try:
        segments = read_answer(text, scope, wanted)[0] if wanted else read_page(text, scope).segments
    except Unreadable:
        return []
    return [values(segment) for segment in segments if segment.kind == "MATHS"]


def is_among(some, others):
    return all(any(cmath.isclose(one, other, abs_tol=1e-12) or one != one for other in others) for one in some)


def disagreements(answers, shown, contexts):
    """The typing must have no reading that the preview lacks, and the preview none that the typing lacks."""
    found = []
    for answer, preview, context in zip(answers, shown, contexts, strict=True):
        if preview.xpath(".//math"):
            typed, seen = meaning(answer, *context), meaning(written_out(preview), *context)
            pairs = zip(typed, seen, strict=False)
            if len(typed) != len(seen) or not all(is_among(a, b) and is_among(b, a) for a, b in pairs):
                found.append((answer, written_out(preview)))
    return found


def test_what_is_certain_is_typeset(previews):
    table = {
        "x/2/3": r"\frac{\frac{x}{2}}{3}", "x_1/2": r"\frac{x_{1}}{2}", "1e-3": "1×10^{−3}",
        "x^1/2": r"\frac{x^{1}}{2}", "alpha+k/n+2": r"α+\frac{k}{n}+2", "(a+k)/(n+2)": r"\frac{a+k}{n+2}",
        "p^7(1-p)^3": "p^{7}(1−p)^{3}", r"$\dfrac{3}{\sqrt{x}}$": r"\frac{3}{\sqrt{x}}",
        "The mean is 3/7 ≈ 0.43": r"The mean is \frac{3}{7} ≈0.43", "beta(9,5)": "beta(9,5)",
        "평균은 3/7입니다": r"평균은 \frac{3}{7}입니다", "1) x/2": r"1) \frac{x}{2}",
    }  # fmt: skip
    assert dict(zip(table, map(written_out, previews(list(table))), strict=True)) == table


def test_what_is_uncertain_is_shown_as_typed(previews):
    answers = [
        "x^ab", "a/2b", "1/2(x-1)", "e^-2x", "2 3/4", "log x/2", "1,5/2", "x2/3", "x_ab", "|x|/2", "1/2%", "x/n!",
        "0.1(6)/2", "square root of 1/2", "1/2 squared", "1/\n2/3", r"\unknown{1/2}", "<img/>", "2 x (1/3)",
        "0.25(3/12)",
    ]  # fmt: skip
    for answer, preview in zip(answers, previews(answers), strict=True):
        assert (written_out(preview), preview.xpath(".//math")) == (answer, [])


def test_brackets_with_no_partner_are_marked(previews):
    marked = {
        "(a + b/(n + 2)": "(", "exp(-x))": ")", "x + 1)": ")", "(a + b]": "(]", r"\frac{1}{2": "{", "f(x\n= 2": "(",
        "[0, 1)": "", "(0, 1]": "", "1) x = 2\n2) y = 3": "", "a) 3": "", "(a +\nb) c": "", r"\left\{ x \right.": "",
    }  # fmt: skip
    for (answer, marks), preview in zip(marked.items(), previews(list(marked)), strict=True):
        assert "".join(preview.xpath(".//mark/text()")) == marks, answer
        assert ("no partner" in preview.text_content()) == bool(marks), answer


def generated(draw, depth):
    """A formula typed with no care for brackets or spaces."""
    if depth == 0 or draw.random() < 0.15:
        return draw.choice([*LETTERS, "1", "2", "3", "12", "0.5", "1e-3", "2.5e−3", "2.5", "10"])
    form = draw.choice([
        "{}−{}", "{}–{}", "{}×{}",
        "{}+{}", "{} - {}", "{}*{}", "{}/{}", "{} / {}", "{}/({})", "({})/{}", "{}^{}", "{}^-{}", "{}^({})", "{}**{}",
        "{}^{{{}}}", "{}{}", "{} {}", "{}({})", "({})", "-{}", "sqrt({})", "exp({})", "log({})", "log {}", "{}²",
        r"\frac{{{}}}{{{}}}", r"\sqrt{{{}}}", r"{} \cdot {}", r"\left({}\right)", "{}!", "Beta({}, {})", "{}_{}",
    ])  # fmt: skip
    return form.format(generated(draw, depth - 1), generated(draw, depth - 1))


def generated_answers(seed, count):
    draw = random.Random(seed)
    return [draw.choice(["{}", "{}", "${}$"]).format(generated(draw, draw.randint(1, 3))) for _ in range(count)]


def test_generated_formulas_mean_the_same_to_the_marker(previews):
    answers = ["x^ab", "x/2/3", "x_1/2", "1e-3", *generated_answers(0, 1500)]
    shown = previews(answers)
    assert sum(bool(preview.xpath(".//math")) for preview in shown) > 600
    for context in [(IN_SYMBOLS, Wanted("expression", True)), (Scope(IN_SYMBOLS.names, purpose="derivations"), None)]:
        assert not disagreements(answers, shown, [context] * len(answers))


@cache
def context_of(key, model, data, ask):
    """What the marker knows when it reads an answer to this question."""
    if key:
        known = Key(read_key_tree(key))
    elif ask and not ask.startswith("derive"):
        declared = read_model(model, data or "")
        inference, query = Inference(declared), read_query(ask, declared)
        known = derived_key(inference.answer(query), declared, query, inference=inference)
    else:
        return Scope(families=IN_SYMBOLS.families, purpose="derivations"), None
    return known.scope, wanted_for(known)


def test_the_answers_in_the_tables_mean_the_same_to_the_marker(previews):
    files = sorted((PROJECT / "tests" / "cases").glob("*.jsonl"))
    found = [case for file in files for case in cases(file.name) if "answer" in case]
    answers = [case["answer"] for case in found]
    shown = previews(answers)
    contexts = [context_of(*map(case.get, ("key", "model", "data", "ask"))) for case in found]
    assert sum(bool(preview.xpath(".//math")) for preview in shown) > len(answers) * 0.7
    assert not disagreements(answers, shown, contexts)
