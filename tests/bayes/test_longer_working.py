"""The worked solutions of proofs and of several unknowns: each line is true, and no step is left out."""

from itertools import islice

import pytest

from grader import solve
from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.bayes.proofs import model_proof, proof_steps
from grader.bayes.query_reading import read_query
from grader.bayes.stages import steps
from grader.bayes.working import lesson, proving, several
from grader.bayes.writing import WorkedStep
from grader.expr.tree import TWO, op, symbols, uses
from grader.render.naming import Naming
from grader.render.solution import worded
from grader.resources import LANGUAGES
from tests.support import cases
from tests.true_working import Reader, links

BOTH = "v ~ InverseGamma(2, 3); mu ~ Normal(1, v/4); y[i] ~ Normal(mu, v)", "y = [1, 2, 3, 6]"
LINE = "a ~ Normal(0, 1); b ~ Normal(0, 1); y[i] ~ Normal(a + b*x[i], 1)", "x = [1, 2, 3]; y = [2, 3, 5]"
MIXED = "Z ~ Discrete(lo: 0.75, hi: 0.25); t ~ Beta({lo: 1, hi: 3}[Z], 2); y ~ Binomial(2, t)", "y = 2"
SEVERAL = (
    "normal-both-unknown", "normal-reference-prior", "t-predictive", "regression-line", "regression-two-factors",
    "regression-unknown-variance", "semi-conjugate", "mixture-prior", "model-comparison",
)  # fmt: skip
BANK = [p for p in library.bank() if p.id in SEVERAL or any(part.is_proof and part.ask for part in p.parts)]


def worked(model, data, ask):
    inference = Inference(read_model(model, data))
    query = read_query(ask, inference.model)
    return inference.conditioned(query)[0], steps(inference, [query])[0]


def assert_true(inference, lines):
    found = dict(Reader(inference, lines).checked())
    assert [link for link, truth in found.items() if truth is False] == []
    assert True in found.values()
    for language in LANGUAGES:
        for line in worded(lines, Naming(language)):
            assert not any(f"{{{name}" in line.words for name in ("name", "unknown", "rule", "law", "spread")), line


def doubled(formula):
    """Changed in a way that ∝ does not hide."""
    return op("*", TWO, formula) if uses(formula, "matrix") or not symbols(formula) else op("^", formula, TWO)


def assert_in_order(model, data, ask, *pieces):
    rest = "\n".join(text for step in solve(model, data, ask).steps for text in (step.words, step.text))
    for piece in pieces:
        assert piece in rest, piece
        rest = rest.partition(piece)[2]


@pytest.mark.parametrize("problem", BANK, ids=lambda problem: problem.id)
def test_every_line_of_the_bank_is_true(problem, monkeypatch):
    monkeypatch.setattr(lesson, "_GIVING_UP", ())
    for values in islice(dealing.settings(problem, "a test"), 2):
        instance = Instance(problem, dealing.dressed(problem, values, "a test"))
        for place, part in enumerate(problem.parts):
            if part.ask:
                inference, query = instance.inference(place), problem.query_of(part)
                assert_true(inference.conditioned(query)[0], steps(inference, [query])[0])


@pytest.mark.parametrize("case", cases("several.jsonl") + cases("provable.jsonl")[::3])
def test_every_line_is_true_for_models_that_the_bank_does_not_have(case):
    inference, lines = worked(case["model"], case["data"], case["ask"])
    found = Reader(inference, lines).checked()
    assert [link for link, truth in found if truth is False] == []
    assert all(worded(lines, Naming(language))[0].words for language in LANGUAGES)


@pytest.mark.parametrize("question", [(*BOTH, "posterior(mu)"), (*LINE, "posterior(a, b)")])
def test_the_reader_notices_any_one_line_that_is_changed(question):
    inference, lines = worked(*question)
    changeable = [n for n, line in enumerate(lines) if line.relation in "=∝" and line.stage.startswith(("joint", "t-"))]
    unnoticed = []
    for place in (n for n in changeable if lines[n].right):
        line = lines[place]
        wrong = WorkedStep(line.stage, line.left, line.relation, doubled(links(line.right)[-1][1]))
        if all(
            truth is not False for _, truth in Reader(inference, [*lines[:place], wrong, *lines[place + 1 :]]).checked()
        ):
            unnoticed.append(line.stage)
    assert set(unnoticed) <= {"t-degrees", "t-scale"}  # which are equations to be solved


def test_a_normal_proof_expands_collects_and_completes_the_square():
    assert_in_order(
        "mu ~ Normal(1, 4); x[i] ~ Normal(mu, 2)", "x", "derive(mu)",
        "The prior of mu", "the likelihood", "sum((x_i - mu)^2) = n*mu^2 - 2*mu*sum(x_i) + sum(x_i^2)",
        "(mu^2 - 2*1*mu)/4", "A = n/2 + 1/4", "A*mu^2 - 2*B*mu = A*(mu - B/A)^2 - B^2/A", "mu | x ~ Normal(",
    )  # fmt: skip


def test_a_proof_of_a_mode_solves_its_equation_step_by_step():
    assert_in_order(
        "p ~ Beta(2, 3); k ~ Binomial(n, p)", "k", "derive(mode(p))",
        "alpha - 1 = k + 1", "(k + 1)*(1 - p) - (n + 2 - k)*p = 0", "(n + 3)*p = k + 1",
        "p = (k + 1)/(n + 3)", "maximum",
    )  # fmt: skip


def test_a_t_comes_from_averaging_a_normal_over_its_variance():
    assert_in_order(
        *BOTH, "posterior(mu)",
        "Q = 14 + 4*(mu - 3)^2 + 4*(mu - 1)^2", "8*(mu - 2)^2 + 22", "v | y ~ InverseGamma(4, 14)",
        "mu | v, y ~ Normal(2, v/8)", "(nu + 1)/2 = 9/2 ⇒ nu = 8", "nu*s^2 = 3.5", "StudentT(8, 2, sqrt(7)/4)",
    )  # fmt: skip


def test_a_regression_shows_its_precision_matrix_and_inverts_it():
    assert_in_order(
        *LINE, "posterior(a, b)",
        "sum(x_i*y_i) = 1*2 + 2*3 + 3*5 = 23", "A = [[4, 6], [6, 15]]", "B = [10, 23]", "1/(4*15 - 6^2)", "[0.5, 4/3]",
    )  # fmt: skip


def test_a_mixture_works_each_case_before_it_weighs_them():
    assert_in_order(
        *MIXED, "posterior(t)",
        "Beta(3, 2)", "B(3, 2)", "= 1/6", "Beta(5, 2)", "B(5, 2)", "= 0.4",
        "0.75*(1/6) = 0.125", "0.125/0.225 = 5/9", "Mixture(5/9",
    )  # fmt: skip


def test_a_numeric_result_says_so():
    model = "mu ~ Normal(8, 2); v ~ InverseGamma(3, 4); y[i] ~ Normal(mu, v)"
    assert_in_order(model, "y = [12, 9, 11]", "mean(mu)", "Gamma(a)/b^a", "what follows is numeric", "≈")


def test_a_failure_to_explain_keeps_the_result(monkeypatch):
    def failing(*_):
        raise ValueError
        yield

    monkeypatch.setattr(several.Product, "steps", failing)
    monkeypatch.setattr(several, "_marginal", failing)
    monkeypatch.setitem(proving._WAYS, "posterior", failing)
    assert solve(*BOTH, "posterior(v)").steps[-1].text == "v | y ~ InverseGamma(4, 14)"
    inference, lines = worked(*BOTH, "derive(v)")
    assert model_proof(lines).endswith("v | y ~ InverseGamma(4, 14)")
    assert len(lines) >= len(proof_steps(inference, read_query("derive(v)", inference.model))) - 1
