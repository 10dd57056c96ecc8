"""Every score below 1 has its reasons, and they add up."""

import re

import pytest

from grader import check
from grader.render.explain import Explainer
from grader.render.words import messages
from grader.services import checking
from tests.support import ANSWER_KINDS, cases

FIELDS = ("answer", "key", "positive", "model", "data", "ask", "tolerance")
SHORT = ["answers.jsonl", "mistakes.jsonl", "typed-answers.jsonl", "blind-answers.jsonl", "blind-answers-2.jsonl"]
PROOFS = ["proofs.jsonl", "blind-proofs.jsonl", "any-derivation.jsonl"]
COIN = {"model": "p ~ Beta(2, 2); k ~ Binomial(10, p)", "data": "k = 7"}
NORMAL = {"model": "mu ~ Normal(0, 1); x ~ Normal(mu, 1)", "data": "x = 3"}


@pytest.mark.parametrize("name", SHORT + ANSWER_KINDS + PROOFS)
def test_the_deductions_account_for_the_score(name, monkeypatch):
    monkeypatch.setattr(checking, "_result", lambda verdict, *_, **__: verdict)
    for case in (case for case in cases(name) if set(case["expect"]["status"]) & {"partial", "incorrect"}):
        verdict = check(**{field: case[field] for field in FIELDS if field in case})
        if verdict.score is None:
            continue
        assert sum(own.share for own in verdict.deductions) == 1 - verdict.score, case
        for deduction in verdict.deductions:
            assert deduction.share > 0 and deduction.reason in messages("en")["reasons"], case
        for explainer in (Explainer("en"), Explainer("ko", may_tell_key=False)):
            assert all(text and not re.search(r"[{}]|“”|  ", text) for text in explainer.deductions(verdict)), case


@pytest.mark.parametrize(
    ("answer", "question", "said"),
    [
        ("1.3", COIN | {"ask": "P(p > 0.5)"}, "A probability must lie between 0 and 1"),
        ("-0.02", COIN | {"ask": "var(p)"}, "cannot be negative"),
        ("1.4", COIN | {"ask": "mean(p)"}, "never above 1"),
        ("0.123", COIN | {"ask": "mean(p)"}, "smaller than the right value"),
        ("Beta(9, 55)", COIN, "Not right: the parameter β. The rest of the answer is right."),
        ("N(1.5, -3)", NORMAL, "the variance must be positive"),
        ("N(7, sd = 0.707)", NORMAL, "Not right: the mean. The rest"),
        ("[1.2, 1.8]", NORMAL | {"ask": "interval(mu, 0.95)"}, "right centre, but is too narrow"),
        ("[4.114, 6.886]", NORMAL | {"ask": "interval(mu, 0.95)"}, "in the wrong place"),
        ("[0.114, 5]", NORMAL | {"ask": "interval(mu, 0.95)"}, "Not right: the upper end."),
        ("[1, 5, 3]", {"key": "[1, 2, 3]"}, "Not right: entry 2."),
        ("a + 1", {"key": "a + k"}, "also depends on k"),
        ("a - k", {"key": "a + k"}, "not equal to the right formula"),
    ],
)
def test_an_ordinary_wrong_answer_is_told_what_is_off(answer, question, said):
    result = check(answer, **question)
    assert (result.status, result.reason) == ("incorrect", None)
    assert said in result.feedback


def test_a_key_that_is_one_symbol_is_not_told():
    assert not re.search(r"\bk\b", check("7", key="k").feedback)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_no_number_from_the_model_is_told_before_the_solutions(language):
    words = messages(language)
    from_the_model = re.compile(r"\{(?:left|right|first|second|at|first_at|amount|fraction)\}")
    for code, sentence in words["reasons"].items():
        assert not from_the_model.search(words["guarded"].get(code, sentence)), code
