"""A model proof earns full marks; with one number or sign changed, that line is named."""

import random
import re

import pytest

from grader import check
from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.bayes.proofs import model_proof, proof_steps
from grader.bayes.query_reading import read_query
from grader.marking.proof import mark_proof

PROOFS = [problem for problem in library.bank() if any(part.is_proof and part.ask for part in problem.parts)]


@pytest.mark.parametrize(
    ("model", "data"),
    [
        ("p ~ Beta(1, 1); k ~ Binomial(3, p)", "k = 3"),
        ("p ~ Uniform(0, 1); k ~ Binomial(n, p)", "k"),
        ("p ~ Beta(2, 3); y[i] ~ Geometric(p)", "y"),
        ("p ~ Gamma(a, b); y[i] ~ Exponential(3*p)", "y"),
        ("p ~ InverseGamma(2, 1); y ~ Normal(0, p)", "y = [1, 3]"),
        ("p ~ Pareto(2, 1); y ~ Uniform(0, p)", "y = [3, 5]"),
        ("p ~ Pareto(a, b); y ~ Uniform(0, p)", "y"),
        ("p ~ Dirichlet(1, 2, 3); y ~ Multinomial(6, p)", "y = [1, 2, 3]"),
        ("p ~ Beta(a, b); y ~ Discrete(red: p, blue: 1 - p)", "y = red"),
        ("p ~ Beta(2, 3); y[i] ~ Discrete(0: p, 5: 1 - p)", "y = [0, 5, 5]"),
        ("p ~ Dirichlet(1, 2, 3); y[i] ~ Discrete(u: p[1], v: p[2], w: p[3])", "y = [u, w, w]"),
    ],
)
def test_the_derivation_of_any_conjugate_model_is_a_proof(model, data):
    declared = read_model(model, data)
    proof = model_proof(proof_steps(Inference(declared), read_query("derive(p)", declared)))
    assert check(proof, model=model, data=data, ask="derive(p)").score == 1, proof


@pytest.mark.parametrize(("last", "score"), [("Beta(10, 5)", 0.8), ("Beta(9, 5)", 0.73)])
def test_only_a_conclusion_that_follows_from_a_slip_keeps_its_credit(last, score):
    proof = f"p(p|k) ∝ p^7 (1-p)^3 * p (1-p)\n∝ p^9 (1-p)^4\nso {last}"
    result = check(proof, model="p ~ Beta(2, 2); k ~ Binomial(10, p)", data="k = 7", ask="derive(p)")
    assert (result.first_error, result.score) == (2, score)


# A change here may leave a line true: ∝ drops a constant, and an integral over the whole line undoes a shift.
_HARMLESS = re.compile(r"P\([^()]*\)|d\^2/d\w+\^2|2\*pi|∫_\{-oo\}.*")


def mutations(line):
    masked = _HARMLESS.sub(lambda match: "_" * len(match[0]), line)
    for match in re.finditer(r"(?<![\w.])\d+(?![\w.])", masked):
        yield line[: match.start()] + str(int(match[0]) + 2 + int(match[0]) // 100) + line[match.end() :]
    for match in re.finditer(r" [-+] (?!const)|\(-", masked):
        yield line[: match.start()] + {" - ": " + ", " + ": " - ", "(-": "("}[match[0]] + line[match.end() :]


@pytest.mark.parametrize("problem", PROOFS, ids=lambda problem: problem.id)
def test_one_change_is_found_at_its_line(problem):
    chance = random.Random(4)
    place = next(n for n, part in enumerate(problem.parts) if part.is_proof)
    for variant in dealing.deal(problem, "mutations", 2 if problem.params else 1):
        target, lines = Instance(problem, variant).proof(place), variant.keys[place].split("\n")
        assert mark_proof(variant.keys[place], target).score == 1
        for number, line in enumerate(lines, 1):
            changed = list(mutations(line))
            for wrong in chance.sample(changed, min(len(changed), 5)):
                verdict = mark_proof("\n".join([*lines[: number - 1], wrong, *lines[number:]]), target)
                has_a_pole = "(n - 3)" in wrong or "Gamma(y - " in wrong  # at a test point, so a person marks it
                assert verdict.score != 1, wrong
                if has_a_pole or "∫" in wrong or ") - P(" in wrong:  # it may diverge, or work nothing out
                    assert verdict.lines[number - 1].status in ("unread", "wrong"), wrong
                else:
                    assert verdict.first_error == number, wrong


@pytest.mark.parametrize(("power", "error"), [(5, None), (4, 3)])
def test_a_likelihood_given_by_labels(power, error):
    model = "p ~ Beta(2, 3); y[i] ~ Discrete(red: p^2, pink: 2*p*(1 - p), white: (1 - p)^2)"
    proof = f"""L(p) = p^2 * (2p(1-p))^2 = 4p^4 (1-p)^2
p(p|y) ∝ p^4 (1-p)^2 * p (1-p)^2
= p^{power} (1-p)^4
so Beta({power + 1}, 5)"""
    result = check(proof, model=model, data="y = [red, pink, pink]", ask="derive(p)")
    assert (result.first_error, result.score == 1) == (error, error is None)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("P(y = 1|p) = p, P(y = 0|p) = 1-p", "correct"),
        ("p(y_1|p) = p", "correct"),
        ("P(H|p) = p", "correct"),
        ("P(Y = 1|p) ∝ p(1-p)^2", "correct"),
        ("p(y|p) = p", "partial"),
        ("p(y_1, ..., y_3|p) = p", "partial"),
    ],
)
def test_the_chance_of_one_outcome_is_not_marked_as_a_wrong_likelihood(line, status):
    proof = f"{line}\np(p|y) ∝ p(1-p)^2 * p(1-p)^2\n= p^2(1-p)^4\nBeta(3, 5)"
    model = "p ~ Beta(2, 3); y[i] ~ Bernoulli(p)"
    assert check(proof, model=model, data="y = [1, 0, 0]", ask="derive(p)").status == status
