"""What a student is shown of how their typing is understood."""

import pickle
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from lxml import html

from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bank.problem import Problem
from grader.bayes.families import FAMILIES
from grader.expr.limits import MAX_ANSWER_LENGTH, MAX_PROOF_LENGTH
from grader.language import speaking
from grader.render.read_back.values import SENTENCES
from grader.render.statement import statement
from grader.services.online.read_back import Asked, asked_by, read_back
from tests import faithfulness
from tests.support import ANSWER_KINDS, A, B, Homework, cases

SHORT = Asked("short", (r"$p \sim \mathrm{Beta}(a, b)$", r"$k, n, x, \mu, y_i$"))
DERIVATION = replace(SHORT, kind="derivation")
COIN = {
    "id": "coin",
    "params": {"heads": "2..8"},
    "text": r"Let $p \sim \mathrm{Beta}(a, b)$. There are ${{ heads }}$ heads in 10 tosses.",
    "model": "p ~ Beta(a, b); k ~ Binomial(10, p)",
    "data": "k = heads",
}
BOXES = {
    "id": "boxes",
    "text": "A box is drawn.",
    "model": "H ~ Discrete(one: 1/2, two: 1/4, three: 1/4); w ~ Bernoulli({one: 0.2, two: 0.5, three: 0.9}[H])",
    "data": "w = 1",
    "stories": [{"first": "oak"}, {"first": "tin"}],
    "names": {"H = one": "{{ first }}", "H = two": {"en": "glass", "ko": "유리"}, "H = three": "clay"},
    "parts": [{"ask": "posterior(H)"}, {"ask": "odds(H = two)"}, {"manual": True}],
}


@pytest.fixture(autouse=True)
def nothing_fails_unseen(caplog):
    yield
    assert not caplog.get_records("call")


def lines(text, asked=SHORT):
    """Each as its look and its text. A fraction is written `{top}/{bottom}`, and a marked place is in ⟦ ⟧."""
    page = html.fragment_fromstring(read_back(text, asked), create_parent=True)
    for fraction in page.iter("mfrac"):
        fraction.text, fraction[0].tail, fraction[1].tail = "{", "}/{", "}"
    for mark in page.iter("mark"):
        mark.text = f"⟦{mark.text}⟧"
    return [(line.get("class"), line.text_content()) for line in page.xpath(".//div[not(div)]")]


def readings(text, asked=SHORT):
    return [re.sub("^(Read|or) as ", "", words) for look, words in lines(text, asked) if look == "reading"]


def remarks(text, asked=SHORT):
    return [(look, words) for look, words in lines(text, asked) if look != "reading"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("N(44.8, 1.9)", "Normal with mean 44.8 and variance 1.9"),
        ("normal with mean 1 and precision 4", "Normal with mean 1 and variance {1}/{4}=0.25"),
        ("Gamma(3, scale=2)", "Gamma with shape 3 and rate {1}/{2}=0.5"),
        ("Beta(β=6, α=4)", "Beta with α = 4 and β = 6"),
        ("Beta(a, b), where a = 9 and b = 5", "Beta with α = 9 and β = 5"),
        ("2 + 3 t_8", "Student t with 8 degrees of freedom, location 2 and scale 3"),
        ("After 7 heads in 10 tosses the mean of p is 9/14.", "{9}/{14}≈0.642857"),
        ("사후 평균은 7분의 3입니다", "{3}/{7}≈0.428571"),
        ("2+7/4+10", "2+{7}/{4}+10=13.75"),
        ("42.9%", "42.9%=0.429"),
        ("The 5% quantile is 0.427", "0.427"),
        ("The 95% interval is from 0.39 to 0.86", "[0.39,0.86]"),
        ("1 ± 0.5", "[1−0.5=0.5, 1+0.5=1.5]"),
        ("E[p|k] = (a+k)/(a+b+n)", "{a+k}/{a+b+n}"),
        ("f(p) ∝ p(1-p), 0<p<1", "p(1−p)I(0<p<1)"),
        ("0.14/yr", "0.14"),
        ("exp(-3)", "e−3≈0.0497871"),
    ],
)
def test_a_plain_answer_is_said_in_one_way_with_no_remark(text, shown):
    assert (readings(text), remarks(text)) == ([shown], [])


def test_each_family_is_said_with_the_roles_of_its_parameters_in_both_languages():
    for name, family in FAMILIES.items():
        if family.parameters and not family.is_free_form:
            assert set(re.findall(r"\{(\w+)\}", SENTENCES[name])) == set(family.parameters)
    with speaking("ko"):
        assert lines("N(2, sd=3)") == [("reading", "읽은 내용 평균 2, 분산 32=9인 정규분포")]
    assert "weight 0.6 on Beta with α = 8 and β = 2" in readings("0.4 Beta(2, 8) + 0.6 Beta(8, 2)")[0]
    assert "covariance matrix" in readings("N([1; 2], [4 1; 1 9])")[0]


@pytest.mark.parametrize(
    ("text", "shown", "advice"),
    [
        ("1/2x", ["{1}/{2x}", "{1}/{2}x"], "Brackets"),
        ("1,234", ["1.234", "1234"], "decimals with a point"),
        ("0.3-0.8", ["0.3−0.8=−0.5", "[0.3,0.8]"], "an interval as"),
        ("Exp(2)", ["e2≈7.38906", "Exponential with rate 2"], "names in full"),
    ],
)
def test_where_the_key_would_choose_every_reading_is_shown(text, shown, advice):
    assert readings(text) == shown
    assert advice in remarks(text)[0][1]


def test_an_unnamed_t_is_shown_in_each_convention():
    assert [shown.split()[3] for shown in readings("t(8, 1.5, 4)")] == ["8", "8", "4", "4"]
    assert "Name each parameter" in remarks("t(8, 1.5, 4)")[0][1]


@pytest.mark.parametrize(
    ("text", "look", "words"),
    [
        ("Beta(9, ", "unfinished", "Beta⟦(⟧9,"),
        ("(3)/()", "unfinished", "(3)/⟦()⟧"),
        ("3 +", "unfinished", "3 ⟦+⟧"),
        ("The mean is", "unfinished", "No number or formula yet"),
        ("3 */ 4", "warning", "3 *⟦/⟧ 4"),
        (r"$\frac{3}{4}) + 1$", "warning", "{4}⟦)⟧ + 1"),
        ("3/7 or 4/7", "warning", "choice between answers cannot be marked automatically. Give one. 3/7 ⟦or⟧ 4/7"),
        ("k/n or (a+k)/(a+b+n)", "warning", "choice between answers"),
        ("It is not 0.5", "warning", "negation"),
        ("0.5가 아니다", "warning", "negation"),
        ("p > 0.5", "warning", "A bound cannot be marked automatically. Give the value itself. p ⟦>⟧ 0.5"),
        ("0.3 plus one", "warning", "⟦plus⟧"),
        ("9/14 = 0.7", "warning", "they differ"),
        ("Beta(9)", "warning", "parameters do not fit"),
        ("1/0", "warning", "no value"),
        ("9^9^9", "warning", "too large"),
        ("1" * (MAX_ANSWER_LENGTH + 1), "warning", "over 2,000 characters"),
        ("mean 0.64, variance 0.015", "aside", "more than one value"),
        ("0.6 to 0.7", "aside", "If one number is asked for"),
        ("3:2", "aside", "give it as a fraction"),
        ("[0.8, 0.3]", "aside", "lower end first"),
        ("(a + K)/n", "aside", "Not a letter of the question: K"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_and_pointed_at(text, look, words):
    ((own_look, said),) = remarks(text)
    assert own_look == look
    assert words in said


@pytest.mark.parametrize(
    "text", ["N(44.8, 1.9)", "(2 + 7)/(4 + 10)", "[0.386, 0.861]", r"\frac{a+k}{a+b+n}", "p^7 (1-p)^3", "sqrt(2)*x"]
)
def test_half_typed_input_draws_no_warning(text):
    assert [text[:end] for end in range(1, len(text)) if "warning" in dict(lines(text[:end]))] == []


@pytest.mark.parametrize(
    ("form", "true", "false"),
    [
        ("int_0^1 x^2 dx = {}", "0.333", "0.444"),
        ("Beta(0.5; 2, 2) = {}", "1.5", "2.5"),
        ("(a + b)^2 = a^2 + {}*a*b + b^2", "2", "3"),
        ("normal with mean (a + b)^2 - a^2 - b^2 = {}*a*b and variance 1", "2", "3"),
        ("N(a + a, 1), where the mean is {}*a", "2", "3"),
        ("a + a, and so the answer is {}*a", "2", "3"),
        ("u: a + a = {}*a, v: b", "2", "3"),
    ],
)
def test_nothing_beyond_a_calculator_is_worked_out_or_checked(form, true, false):
    right, wrong = (lines(form.format(number)) for number in (true, false))
    assert [(look, said.replace(false, true)) for look, said in wrong] == [
        (look, said.replace(false, true)) for look, said in right
    ]
    assert "0.333" not in str(lines("int_0^1 x^2 dx"))


def test_a_derivation_is_shown_line_by_line_with_no_word_on_its_truth():
    text = "By Bayes' rule,\np(mu|x) propto x+1/2\n\n∝ exp(-mu\n= 1/2mu\n= 3 */ 2\nSo mu|x ~ N(x, 1/2)."
    assert lines(text, DERIVATION) == [
        ("reading", "By Bayes' rule,"),
        ("reading", "p(μ∣x)∝x+{1}/{2}"),
        ("reading", "∝ exp(-mu"),
        ("unfinished", "A bracket is still open. ∝ exp⟦(⟧-mu"),
        ("reading", "={1}/{2μ}"),
        ("aside", "One piece may be {1}/{2μ} or {1}/{2}μ. Brackets make it plain."),
        ("reading", "= 3 */ 2"),
        ("warning", "This cannot be read at the marked place. = 3 *⟦/⟧ 2"),
        ("reading", "So μ∣x∼𝒩(x,{1}/{2})."),
        ("aside", "Normal with mean x and variance {1}/{2}=0.5"),
    ]
    assert remarks("Re-arranging, we re-write it.", DERIVATION) == []
    assert "..." in readings("$p(y_1, ..., y_n) = 1$", DERIVATION)[0]
    assert "over 12,000" in lines("x" * (MAX_PROOF_LENGTH + 1), DERIVATION)[0][1]
    assert "too large" in lines("x = 1\n" * 200, DERIVATION)[0][1]


def test_the_note_beside_a_part_says_how_to_read_it():
    table, odds, by_hand = (asked_by(Problem.model_validate(BOXES), place) for place in range(3))
    assert lines("clay 0.5, tin 0.2, 유리 0.3", table) == [("reading", "Read as tin: 0.2 glass: 0.3 clay: 0.5")]
    # The first has another name in each story, and which story this student has is not known.
    assert readings("0.2, 0.3, 0.5", table) == ["entry 1: 0.2 glass: 0.3 clay: 0.5"]
    assert "left out" in remarks("glass: 0.3, clay: 0.5", table)[0][1]
    assert readings("3 to 2", odds) == ["{3}/{2}=1.5"]
    assert len(readings("3:2 against glass", odds)) == 2
    assert lines("1/2 +", by_hand) == [("aside", "A person marks this part, so it is not read here.")]


def test_what_is_asked_is_the_same_whatever_the_key():
    """Only the wording is kept. The model, the quantity, its family and the solution all change."""
    other_model = {"model": "p ~ Gamma(c, 2); k ~ Poisson(p)", "data": "k = heads"}
    parts = [
        *({"ask": ask} for ask in ("mean(p)", "mode(p)", "posterior(p)", "interval(p, 0.9)", "P(p > 0.5)")),
        {"ask": "posterior(p)", **other_model},
        {"key": "StudentT(3, z, 1)", "solution": "With $z$ and $w$.", "approach": "Use $q$."},
        {"key": "heads/10"},
    ]
    proofs = [{"ask": "derive(p)"}, {"ask": "derive(p)", **other_model}, {"prove": {"milestones": [{"line": "z = w"}]}}]
    for alike in (parts, proofs):
        problems = [Problem.model_validate(COIN | {"parts": [part | {"text": "Find $m$."}]}) for part in alike]
        assert len({asked_by(problem, 0) for problem in problems}) == 1


def test_no_part_of_the_bank_is_solved_to_say_what_it_asks(monkeypatch):
    monkeypatch.setattr("grader.bayes.inference.Inference.__init__", None)
    every = [asked_by(problem, place) for problem in library.bank() for place in range(len(problem.parts))]
    assert pickle.loads(pickle.dumps(every)) == every
    assert {asked.form for asked in every} == {"", "table", "odds", "formula"}


@pytest.mark.parametrize("name", ["hypothesis-table", "odds-and-bayes-factor", "change-of-variable", "normal-proof"])
def test_one_variants_key_is_read_back_like_any_others(name):
    """Each is understood, and a form is only known where every sheet's note states it."""
    problem = library.load(name)
    for values in islice(dealing.settings(problem, "a-test-seed"), 2):
        variant = Instance(problem, dealing.dressed(problem, values, "a-test-seed")).with_keys()
        for place, part in enumerate(statement(Instance(problem, variant), "en").parts):
            asked = asked_by(problem, place)
            assert part.form or not asked.form
            assert {look for look, _ in lines(variant.keys[place], asked)} <= {"reading", "aside"}


def test_students_with_different_keys_are_told_the_same(tmp_path, open_class):
    hw = Homework.issue(tmp_path / "hw", "--problems", "hypothesis-table")
    hw.settle("online: true")
    served, keys = open_class(tmp_path), hw.key
    assert keys[A] != keys[B]
    for item, text in [*keys[A].items(), *keys[B].items(), ("1a", "1,234")]:
        typing = {"item": item, "text": text}
        first, second = (served.student(one).send("/me/homework/hw/read-back", typing)["html"] for one in (A, B))
        assert first == second != ""


@pytest.mark.parametrize("asked", [SHORT, DERIVATION], ids=["short", "derivation"])
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '3 */ <img src=x onerror="alert(1)">',
        r"$\text{<b onclick=x>} = \href{javascript:alert(1)}{2}$",
        r'$x_{\text{"><i>}} + \class{a}{1}$',
        "<b>: 0.3, <i>: 0.7",
        "{letters} {0} {limit.__class__} (",
    ],
)
def test_typed_markup_stays_text(text, asked):
    page = html.fragment_fromstring(read_back(text, asked) or "<div></div>", create_parent=True)
    outside_maths = page.xpath(".//*[not(ancestor-or-self::math)]")
    assert {element.tag for element in outside_maths} <= {"div", "span", "small", "code", "mark"}
    assert all(element.tag.startswith("m") for element in page.xpath(".//math//*"))
    assert not page.xpath("//@*[starts-with(name(), 'on') or name() = 'href' or name() = 'src']")


def test_mangled_answers_are_always_read_back():
    chance, answers = random.Random(16), [case["answer"] for name in ANSWER_KINDS for case in cases(name)]
    for first, second in (chance.sample(answers, 2) for _ in range(300)):
        text = first[: chance.randrange(len(first) + 1)] + chance.choice(" ([|,=$\n") + second[chance.randrange(9) :]
        assert "cannot be read back" not in read_back(text, chance.choice([SHORT, DERIVATION]))


def test_it_agrees_with_the_marker():
    """On a sample. The few that differ are answers whose kind only the key settles."""
    every = [
        case for name in (*ANSWER_KINDS, "answers.jsonl", "typed-answers.jsonl", "proofs.jsonl") for case in cases(name)
    ]
    found = [pair for case in random.Random(16).sample(every, 200) for pair in faithfulness.comparisons(case)]
    chances, misses = Counter(kind for kind, _ in found), Counter(kind for kind, differs in found if differs)
    assert chances[faithfulness.ALARMED] > 100
    assert misses[faithfulness.ALARMED] <= 1
    assert misses.total() <= 6, misses
