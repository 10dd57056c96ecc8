"""A model proof earns full marks; with one number or sign changed, that line is named."""

import random
import re

import pytest

from grader import check, solve
from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.marking.proof.mark import mark_proof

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
    ],
)
def test_the_derivation_of_any_conjugate_model_is_a_proof(model, data):
    proof = "\n".join(step.text for step in solve(model, data, "derive(p)").steps)
    assert check(proof, model=model, data=data, ask="derive(p)").score == 1, proof


@pytest.mark.parametrize(("last", "score"), [("Beta(10, 5)", 0.67), ("Beta(9, 5)", 0.4)])
def test_only_a_conclusion_that_follows_from_a_slip_keeps_its_credit(last, score):
    proof = f"p(p|k) ∝ p^7 (1-p)^3 * p (1-p)\n∝ p^9 (1-p)^4\nso {last}"
    result = check(proof, model="p ~ Beta(2, 2); k ~ Binomial(10, p)", data="k = 7", ask="derive(p)")
    assert (result.first_error, result.score) == (2, score)


def mutations(line):
    for match in re.finditer(r"(?<![\w.])\d+(?![\w.])", line):
        yield line[: match.start()] + str(int(match[0]) + 2) + line[match.end() :]
    for match in re.finditer(r" [-+] (?!const)|\(-", line):
        yield line[: match.start()] + {" - ": " + ", " + ": " - ", "(-": "("}[match[0]] + line[match.end() :]


@pytest.mark.parametrize("problem", PROOFS, ids=lambda problem: problem.id)
def test_one_change_is_found_at_its_line(problem):
    chance = random.Random(4)
    place = next(n for n, part in enumerate(problem.parts) if part.is_proof)
    for variant in dealing.deal(problem, "mutations", 5 if problem.params else 1):
        target, lines = Instance(problem, variant).proof(place), variant.keys[place].split("\n")
        assert mark_proof(variant.keys[place], target).score == 1
        for number, line in enumerate(lines, 1):
            changed = list(mutations(line))
            for wrong in chance.sample(changed, min(len(changed), 5)):
                verdict = mark_proof("\n".join([*lines[: number - 1], wrong, *lines[number:]]), target)
                assert (verdict.first_error, verdict.score == 1) == (number, False), (wrong, verdict)
