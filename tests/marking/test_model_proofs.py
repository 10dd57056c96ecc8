"""The engine's own proof of each kind of query, and what the marker makes of it and of changes to it."""

import re
from fractions import Fraction

import pytest

from grader import check
from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.bayes.proofs import model_proof, proof_steps
from grader.bayes.query_reading import read_query
from grader.derivations.goals.derived import derived_goal
from grader.errors import GraderError
from grader.marking.proof import mark_proof
from tests.support import cases

COIN = "p ~ Beta(a, b); k ~ Binomial(n, p)"
TEST = "H ~ Discrete(sick: 0.01, well: 0.99); T ~ Bernoulli({sick: 0.99, well: 0.05}[H])"
UNKNOWN_BOTH = "mu ~ Flat(); v ~ Jeffreys(); y[i] ~ Normal(mu, v)"


def posed(model, data, ask, values=None):
    declared = read_model(model, data)
    return Inference(declared, values or {}), read_query(ask, declared)


def proof_and_goal(*question):
    return model_proof(proof_steps(*posed(*question))), derived_goal(*posed(*question))


@pytest.mark.parametrize("case", cases("provable.jsonl"))
def test_the_model_proof_is_valid_throughout(case):
    question = case["model"], case["data"], case["ask"]
    proof, goal = proof_and_goal(*question)
    verdict = mark_proof(proof, goal)
    assert verdict.score == 1, verdict
    assert {line.status for line in verdict.lines} == {"valid"}, verdict


@pytest.mark.parametrize(
    ("model", "data", "ask", "result"),
    [
        (COIN, "k", "derive(evidence)", "p(k) = C(n, k) B(a+k, b+n-k)/B(a, b)"),
        (COIN, "k", "derive(var(p))", "Var(p|k) = (a+k)(b+n-k)/((a+b+n)^2 (a+b+n+1))"),
        (COIN, "", "derive(mean(k))", "E[k] = n a/(a+b)"),
        (COIN, "", "derive(density(1 - p))", "p(x) = x^(b-1) (1-x)^(a-1)/B(a, b)"),
        (COIN, "k", "derive(fisher(p))", "I(p) = n/(p(1-p))"),
        (TEST, "T = 1", "derive(odds(H = sick))", "odds(H = sick | T = 1) = 1/5"),
        (UNKNOWN_BOTH, "y", "derive(v)", "v | y ~ InverseGamma((n-1)/2, sum((y_i - ybar)^2)/2)"),
    ],
)
def test_the_result_alone_is_true_and_earns_nothing(model, data, ask, result):
    verdict = check(result, model=model, data=data, ask=ask)
    assert (verdict.score, [step.status for step in verdict.steps]) == (0, ["valid"])


@pytest.mark.parametrize(
    "question",
    [
        ("p ~ Beta(2, 3); k ~ Binomial(10, p)", "k = 7", "derive(evidence)"),
        ("t ~ Gamma(3, 2); y ~ Poisson(t)", "", "derive(var(y))"),
        ("t ~ Gamma(3, 2); y ~ Poisson(t); z ~ Poisson(t)", "y = 4", "derive(posterior(z))"),
        ("t ~ Gamma(3, 2)", "", "derive(density(1/t))"),
        ("p ~ Jeffreys(); k ~ Binomial(12, p)", "k", "derive(prior(p))"),
        ("t ~ Jeffreys(); y ~ Density(y^(k - 1)*exp(-y^k/t), 0, oo)", "y", "derive(prior(t))"),
        (TEST, "T = 1", "derive(P(H = sick))"),
    ],
)
def test_no_changed_number_of_a_model_proof_is_shown_as_valid(question):
    proof, goal = proof_and_goal(*question)
    lines, changed = proof.split("\n"), 0
    for place, line in enumerate(lines):
        # The last number of a line that is an exponent, a parameter or a value, and no limit or label.
        numbers = list(re.finditer(r"(?<![\d.{])(?<!T = )[2-9](?![\d.])|(?<=0\.0)[1-8]", line))
        if numbers and "∝" not in line[:2]:
            start = numbers[-1].start()
            wrong = f"{line[:start]}{int(line[start]) + 1}{line[start + 1 :]}"
            verdict = mark_proof("\n".join([*lines[:place], wrong, *lines[place + 1 :]]), goal)
            assert verdict.lines[place].status != "valid" or verdict.lines[place].reason, wrong
            assert verdict.score != 1, wrong
            changed += 1
    assert changed


def test_a_problems_numbers_go_into_the_proof_and_the_formula():
    ask = "derive(mean(p) = (a+b)/(a+b+n)*a/(a+b) + n/(a+b+n)*k/n)"
    proof, goal = proof_and_goal(COIN, "k", ask, {"a": 2, "b": 3, "n": 10})
    assert not {"a", "b"} & set(re.findall(r"\b[a-z]\b", proof))
    assert mark_proof(proof, goal).score == 1
    assert mark_proof("E[p|k] = (k + 2)/15 = 1/3 * 0.4 + 2/3 * k/10", goal).score == 1
    assert mark_proof("E[p|k] = (k + 2)/15 = 2/15 + k/15", goal).missing == ("form",)


def test_weights_are_by_the_milestones_that_the_proof_has():
    question = posed(COIN, "k", "derive(evidence)")
    goal = derived_goal(*question, {"rule": Fraction(2), "working": Fraction(1), "result": Fraction(1)})
    assert mark_proof("p(k) = ∫ p(k|p) p(p) dp", goal).score == Fraction(1, 2)
    with pytest.raises(GraderError, match="no milestone 'square'"):
        derived_goal(*question, {"square": Fraction(1)})


def test_an_error_is_carried_through_without_a_second_loss():
    text = "P(T=1) = 0.99×0.01 + 0.05×0.99\n= 0.5049\nP(H=sick | T=1) = 0.0099/0.5049 = 1/51"
    result = check(text, model=TEST, data="T = 1", ask="derive(P(H = sick))")
    assert ([step.status for step in result.steps], result.score) == (["valid", "wrong", "follows"], 0.8)


def test_a_wrong_integrand_is_a_wrong_set_up():
    text = (
        "p(k) = ∫ p(k|p) p(p) dp\n= ∫_0^1 C(n,k) p^k (1-p)^n p^(a-1) (1-p)^(b-1)/B(a,b) dp\n= C(n,k) B(a+k, b+n)/B(a,b)"
    )
    result = check(text, model=COIN, data="k", ask="derive(evidence)")
    assert (result.first_error, result.score) == (2, 0.5)


def test_a_joint_density_is_checked_in_each_of_its_variables():
    model = "a ~ Gamma(3, 1); b ~ Gamma(2, 5); x ~ Exponential(a*b)"
    rest = "\np(a | b, x) ∝ a^3 exp(-(b x + 1) a)\na | b, x ~ Gamma(4, b x + 1)"
    texts = (f"p(a, b | x) ∝ a b exp(-a b x) a^2 exp(-a) b exp(-{rate} b){rest}" for rate in (5, 4))
    right, wrong = (check(text, model=model, data="x", ask="derive(a | b)") for text in texts)
    assert (right.score, wrong.score, wrong.first_error) == (1, 0.9, 1)


@pytest.mark.parametrize(
    ("model", "data", "ask", "reason"),
    [
        (COIN, "k", "derive(mean(p) = k/n)", r"not equal to what is asked for, which is \(a \+ k\)/\(a \+ b \+ n\)"),
        (COIN, "k", "derive(posterior(p) = Beta(a + k, b + n))", "not equal"),
        (COIN, "k", "derive(mean(p) = (a + k)/(a + b + m))", "'m', which is no symbol"),
        (COIN, "", "derive(p)", "as declared"),
        ("p ~ Beta(2, 3); k ~ Binomial(10, p)", "k = 7", "derive(median(p))", "no closed form"),
        ("p ~ Beta(2, 3); k ~ Binomial(10, p)", "k = 7", "derive(hpd(p))", "does not take hpd"),
        ("p ~ Beta(1, 1); k ~ Binomial(10, p)", "k = 0", "derive(mle(p))", "boundary"),
    ],
)
def test_what_has_no_proof_is_refused_with_the_reason(model, data, ask, reason):
    with pytest.raises(GraderError, match=reason):
        proof_steps(*posed(model, data, ask))
