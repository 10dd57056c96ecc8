"""Whoever writes a model or a problem is told of its faults in their own language. No mark depends on that."""

import ast
import json
import re
import subprocess
import sys

import pytest

from grader import GraderError, check, solve
from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bayes.crosscheck import second_opinion
from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.bayes.query_reading import read_query
from grader.expr.tree import number
from grader.language import Reader, speaking_to
from grader.render.statement import statement
from tests.support import PROJECT, cases, refusal, run
from tests.translations import is_korean

KOREAN = Reader("ko")
COIN = "p ~ Beta(2, 2); k ~ Binomial(10, p)"
SAMPLE = "m ~ Normal(0, 1); y[i] ~ Normal(m, 1)"
LABELS = "H ~ Discrete(a: 0.5, b: 0.5); y ~ Bernoulli({a: 0.2, b: 0.7}[H])"
OWN = """id: own
params: {n: 8..20, heads: 1..n-1}
model: p ~ Beta(2, 2); k ~ Binomial(n, p)
data: k = heads
text: "{{ n }}번 중 {{ heads }}번"
parts:
  - text: 평균은?
    ask: mean(p)
"""
CHOICES = "choices: [{text: 가, correct: true}, {text: %s}]"
PROOF = "prove: {milestones: [{line: '%s'}, {line: '= a^2 + b^2 + 2*b*a'}]}"

FAULTY_MODELS = [
    "",
    "p ~ Beta(2, 2",
    "p ~ Betta(2, 2)",
    "p ~ Beta",
    "p = 3",
    "p ~ Beta(2)",
    "p ~ Beta(-1, 2)",
    "p ~ Beta(sqrt(-1), 2)",
    "k ~ Binomial(2.5, 0.5)",
    "k ~ Multinomial(5, [0.5, 0.6])",
    "oo ~ Beta(2, 2)",
    "p ~ Beta(2, 2); p ~ Beta(1, 1)",
    "k ~ Binomial(10, p); p ~ Beta(2, 2)",
    "p ~ Jeffreys(1)",
    "p ~ Jeffreys()",
    "p ~ Flat(1)",
    "p ~ Flat()",
    "p ~ Density(p, 0)",
    "p ~ Density(p - 1/2, 0, 1)",
    "p ~ Mixture(1, 2)",
    "p ~ MultivariateNormal(1, 2)",
    "p ~ Dirichlet(1)",
    "p ~ Beta(mean = 0.5, sd = 3)",
    "p ~ Beta(mean = 0.5, mode = 0.5)",
    "p ~ Beta(10^(10^10), 1)",
    "H ~ Discrete(a: 0.5, a: 0.5)",
    "H ~ Discrete(a: 0.5, b: 0.6)",
    "H ~ Discrete(a: 0.5, b: 0.5); y ~ Bernoulli({a: 0.2}[H])",
    "p ~ Beta(" + "(" * 500 + "2" + ")" * 500 + ", 2)",
]
FAULTY_DATA = [
    (COIN, "k = 11"),
    (COIN, "k = 2.5"),
    (COIN, "q = 7"),
    (COIN, "k = "),
    (COIN, "k + 1"),
    (COIN, "k > 20"),
    (COIN, "k = [[1, 3], 2]"),
    (COIN, "k = 7; p = 0.5"),
    (SAMPLE, "y = {n: 3}"),
    (SAMPLE, "y = {n: 3, summ: 2}"),
    (SAMPLE, "y = {n: 0, sum: 2}"),
    (SAMPLE, "y = {n: 3, mean: 2, sd: -1}"),
    (SAMPLE, "y > 3"),
    ("v ~ InverseGamma(2, 2); y[i] ~ Normal(0, v)", "y = {n: 3, sum: 2}"),
    ("t ~ Normal(0, 1); y[i] ~ Cauchy(t, 1)", "y = {n: 3, sum: 2}"),
    ("t ~ Pareto(2, 1); y[i] ~ Uniform(0, t)", "y = {n: 3, sum: 2}"),
]
FAULTY_QUERIES = [
    *((COIN, "k = 7", ask) for ask in ("meen(p)", "mean(q)", "mean(k)", "mean()", "mean(p) + p", "interval(p, 95)")),
    *((COIN, "k = 7", ask) for ask in ("P(p < 0.1 or p > 0.9)", "mean(p)/0", "interval(p, 0.9) + 1", "mean(p | p)")),
    *((COIN, "k = 7", ask) for ask in ("bayes_factor(p = 0.5)", "odds(p < 2)", "derive(hpd(p, 0.9))")),
    *((LABELS, "y = 1", ask) for ask in ("mean(H)", "P(H = c)", "P(H > a)", "likelihood(H)", "density(H)")),
    (COIN, "", "evidence"),
    (COIN, "", "mle(p)"),
    (COIN, "k = 10", "derive(mle(p))"),
    ("p ~ Beta(1, 1)", "", "mode(p)"),
    ("t ~ Cauchy(0, 1)", "", "mean(t)"),
    ("t ~ Pareto(2, 1)", "", "var(t)"),
    ("t ~ Poisson(3)", "", "hpd(t, 0.9)"),
    ("t ~ Poisson(3)", "", "mode(t)"),
    ("p ~ Beta(a, b)", "", "median(p)"),
    ("m ~ Flat(); y ~ Normal(m, 1)", "y = 1", "evidence"),
    ("m ~ Flat(); y ~ Normal(m, 1)", "y = 1", "bayes_factor(m > 0)"),
]
FAULTY_PROBLEMS = [
    ("8..20", "8..20 step 0"),
    ("8..20", "8..m"),
    ("1..n-1", "1..m"),
    ("1..n-1", "'sqrt(n + 1/7)'"),
    ("heads: 1..n-1", "heads: 1..n-1, pi: 1..3"),
    ("heads: 1..n-1", "heads: 1..n-1, p: 1..3"),
    ("heads: 1..n-1", "heads: 1..n-1, 'xs[99]': 1..3"),
    ("data:", "where: [n > 99]\ndata:"),
    ("data:", "where: [n]\ndata:"),
    ("data:", "textbook: {m: 3}\ndata:"),
    ("data:", "names: {q: 확률}\ndata:"),
    ("Beta(2, 2)", "Beta(2, 2"),
    ("Beta(2, 2)", "Beta(-n, 2)"),
    ("k = heads", "k = heads + 99"),
    ("mean(p)", "mean(q)"),
    ("{{ n }}", "{{ m }}"),
    ("{{ n }}", "{{ n "),
    ("{{ n }}", "{{ n | persent }}"),
    ("{{ n }}", "{{ n | row }}"),
    ("{{ n }}", "{{ n / 0 }}"),
    ("{{ n }}", "{{ n ** 999 }}"),
    ("{{ n }}", "{{ n + '가' }}"),
    ("{{ n }}", "{{ n.__class__.__mro__ }}"),
    ("{{ n }}", "{% for i in n %}{% endfor %}"),
    ('text: "{{ n }}번 중 {{ heads }}번"\n', ""),
    ("ask: mean(p)", "ask: mean(p)\n    key: 3"),
    ("ask: mean(p)", "ask: mean(p)\n    tolerance: loose"),
    ("ask: mean(p)", "ask: derive(p)\n    weights: {setpu: 1}"),
    ("ask: mean(p)", "choices: [{text: 가, correct: true}]"),
    ("ask: mean(p)", CHOICES % "가"),
    ("ask: mean(p)", CHOICES % "나, correct: true"),
    ("ask: mean(p)", PROOF % "(a + b)^2 = a^2 + a*b + b^2"),
    ("ask: mean(p)", PROOF % "(a + b)^2"),
    ("ask: mean(p)", PROOF % "(a + b^2 = ="),
]


def refusal_of(action, *arguments, **options):
    with pytest.raises(GraderError) as refused:
        action(*arguments, **options)
    return str(refused.value)


def issue_one(path):
    problem = library.load(str(path))
    instance = Instance(problem, dealing.deal(problem, "seed", 1)[0])
    statement(instance, "ko")
    if problem.parts[0].is_proof:
        instance.proof(0)


@pytest.mark.parametrize(
    ("model", "data", "ask"),
    [*((model, "", ()) for model in FAULTY_MODELS), *((*pair, ()) for pair in FAULTY_DATA), *FAULTY_QUERIES],
    ids=lambda value: str(value)[:40],
)
def test_a_model_is_refused_in_the_language_asked_for_whichever_was_asked_before(model, data, ask):
    korean, english = (refusal_of(solve, model, data, ask, lang=lang) for lang in ("ko", "en"))
    assert is_korean(korean), korean
    assert not re.search("[가-힣]", english), english


@pytest.mark.parametrize(("old", "new"), FAULTY_PROBLEMS)
@pytest.mark.parametrize("is_in_a_browser", [False, True])
def test_a_problem_file_is_refused_in_korean(tmp_path, old, new, is_in_a_browser):
    path = tmp_path / "own.yaml"
    path.write_text(OWN.replace(old, new), "utf-8")
    with speaking_to(Reader("ko", is_in_a_browser)):
        said = refusal_of(issue_one, path).replace(str(path), "")
    assert is_korean(said), said


def test_a_fault_that_shows_only_when_numbers_are_drawn_names_its_problem(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text(OWN.replace("8..20", "8..20 step 0"), "utf-8")
    assert refusal_of(issue_one, path).startswith("problem 'own': the step of 'n' must be positive.")


def test_a_page_names_the_forms_section_and_a_terminal_the_files_key(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text(OWN.replace("data:", "where: [n > 99]\ndata:"), "utf-8")
    assert "under `where`" in refusal_of(issue_one, path)
    with speaking_to(Reader("en", is_in_a_browser=True)):
        assert "under “Conditions”" in refusal_of(issue_one, path)


def test_a_wrong_key_is_reported_in_korean(monkeypatch):
    model = read_model(COIN, "k = 7")
    monkeypatch.setattr(Inference, "answer", lambda *_: number(1))
    with speaking_to(KOREAN):
        fault = second_opinion(Inference(model), read_query("mean(p)", model)).fault
    assert fault.startswith("평균의 수치 검산 결과는 0.6428571인데 정답은 1입니다.")


def test_with_no_language_named_only_an_error_is_in_the_readers():
    numeric = ("t ~ Normal(0, 1); y ~ Cauchy(t, 1)", "y = 1", "mean(t)")
    english = repr(solve(*numeric)), check("0.64", key="9/14")
    with speaking_to(KOREAN):
        assert (repr(solve(*numeric)), check("0.64", key="9/14")) == english
        assert is_korean(refusal_of(solve, "p ~ Beta(2)")) and is_korean(refusal_of(check, "1", key="(("))
        assert refusal_of(check, "1", key="((", lang="en").startswith("cannot read the key")
    assert solve(*numeric, lang="ko").answers[0].text == "0.4457979 (수치 계산)"


def test_the_command_refuses_in_its_users_language_and_solves_in_english(monkeypatch):
    monkeypatch.setenv("GRADER_LANG", "ko")
    assert is_korean(refusal("solve", "p ~ Beta(2)"))
    assert "Beta(9, 5)" in (solved := run("solve", COIN, "--data", "k = 7").stdout) and not re.search("[가-힣]", solved)


def replies(requests):
    lines = run("check", typed="".join(json.dumps(request) + "\n" for request in requests)).stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_each_request_of_a_stream_is_refused_in_its_own_language():
    faulty = [
        {"key": "1"},
        {"answer": "1"},
        {"answer": ["1"], "key": "1"},
        {"answer": "1", "kee": "1"},
        {"answer": "1", "key": "(("},
        {"answer": "1", "key": "1", "positive": "a"},
        {"answer": "1", "key": "1", "tolerance": "loose"},
        {"answer": "1", "model": COIN, "data": "k = 11"},
    ]
    with speaking_to(KOREAN):
        said = replies(request | language for request in faulty for language in ({"lang": "ko"}, {}, {"lang": ["ko"]}))
    assert {reply["status"] for reply in said} == {"error"}
    assert [is_korean(reply["feedback"]) for reply in said] == [True, False, False] * len(faulty)


def test_no_mark_depends_on_the_language():
    """The Korean marks are made by a new process, in which nothing that was worked out in English is cached."""
    samples = {"mistakes": 1, "proofs": 6, "kinds-mixed": 30, "tables": 20, "odds-and-summaries": 20, "answers": 10}
    chosen = [case for name, step in samples.items() for case in cases(f"{name}.jsonl")[::step]]
    in_korean = subprocess.run(
        [sys.executable, "-m", "grader", "check"],
        input="".join(json.dumps(case | {"lang": "ko"}) + "\n" for case in chosen).encode(),
        capture_output=True,
        check=True,
        cwd=PROJECT,
    )

    def mark(reply):
        steps = [(step["status"], step["reason"]) for step in reply.get("steps", ())]
        return reply["status"], reply["score"], reply["reason"], reply["read_as"], steps

    marks = [mark(json.loads(line)) for line in in_korean.stdout.splitlines()]
    assert marks == [mark(reply) for reply in replies(case | {"lang": "en"} for case in chosen)]
    assert {status for status, *_ in marks} >= {"correct", "partial", "incorrect"}


def test_no_refusal_is_written_without_its_translation():
    def is_bare(call):
        is_refusal = getattr(call.func, "id", "") in ("GraderError", "NoAnswer", "NoFamily", "Fault", "Unfit", "at")
        texts = (part for arg in call.args if isinstance(arg, ast.JoinedStr) for part in arg.values)
        constants = (node.value for node in (*call.args, *texts) if isinstance(node, ast.Constant))
        return is_refusal and any(re.search("[a-z]{2}", str(text)) for text in constants)

    packages = ("bank", "bayes", "derivations", "marking", "reading", "expr")
    assert [
        f"{path.name}:{node.lineno}"
        for package in packages
        for path in (PROJECT / "grader" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and is_bare(node)
    ] == []
