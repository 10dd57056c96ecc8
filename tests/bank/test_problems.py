import json
import re
from fractions import Fraction

import jsonschema
import pytest
import yaml

from grader.bank import dealing, library
from grader.bank.grading import mark_problem
from grader.bank.instance import Instance
from grader.marking.numbers import DEFAULT
from grader.render.statement import wordings
from tests.support import PROJECT, refusal, run

OWN = """id: own
params: {n: 8..20, heads: 1..n-1}
model: p ~ Beta(2, 2); k ~ Binomial(n, p)
data: k = heads
text: You see {{ heads }} heads in {{ n }} tosses.
parts:
  - ask: mean(p)
    text: Find the mean.
"""


def textbook(name):
    problem = library.load(name)
    return Instance(problem, dealing.textbook(problem))


def marks(name, *answers):
    verdicts = mark_problem(textbook(name), answers, [DEFAULT] * len(answers), wordings)
    return [(verdict.score, verdict.reason) for verdict in verdicts]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("10.1", ("9", "5", "9/14")),
        ("10.2", ("2/3",)),
        ("10.3", ("1/10",)),
        ("10.4", ("B", "1")),
        ("diagnostic-test", ("297/5000", "1/6")),
    ],
)
def test_the_textbook_variant_has_the_texts_answers(name, keys):
    assert textbook(name).variant.keys == keys


@pytest.mark.parametrize(
    ("answers", "last"),
    [
        (("9", "12", "9/21"), (1, "follow-through")),
        (("7", "3", "0.7"), (1, "follow-through")),
        (("100", "300", "1/4"), (Fraction(1, 2), "follow-through")),
        (("9", "5", "0.7"), (0, "ignored-prior")),
        (("9", "five-ish?", "0.6"), (None, "waits")),
        (("9", "five-ish?", "9/14"), (1, None)),
    ],
)
def test_follow_through(answers, last):
    assert marks("10.1", *answers)[-1] == last


def test_follow_through_from_the_students_evidence():
    assert marks("diagnostic-test", "0.059", "0.0099/0.059") == [
        (Fraction(1, 2), "too-few-digits"),
        (1, "follow-through"),
    ]


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        ("B", 1), ("b", 1), ("(b)", 1), ("2", 1), ("②", 1), ("2번", 1), ("Normal", 1), ("정규분포", 1), ("Gaussian", 1),
        ("B. A Normal distribution with mean 0", 1), ("A", 0), ("Laplace", 0), ("라플라스 분포입니다", 0),
        ("B or C", None), ("not B", None), ("B. Laplace", None), ("E", None),
    ],
)  # fmt: skip
def test_a_choice_by_letter_number_or_text(answer, score):
    assert marks("10.4", answer, "")[0][0] == score


def test_variants_do_not_repeat_while_they_last(tmp_path):
    (tmp_path / "few.yaml").write_text(OWN.replace("8..20", "[8]").replace("1..n-1", "[1, 2, 7]"))
    dealt = dealing.deal(library.load("few.yaml", tmp_path), "seed", 5)
    assert len({variant.values["heads"] for variant in dealt[:3]}) == 3
    assert len({variant.code for variant in dealt}) == 5


def test_a_part_may_have_no_data(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN + '    data: ""\n')
    assert dealing.deal(library.load("own.yaml", tmp_path), "seed", 1)[0].keys == ("1/2",)


def test_a_variant_on_which_a_mistake_would_pass_is_not_issued():
    problem = library.load("10.1")
    values = {"a": 2, "b": 2, "n": 27, "successes": 13}
    assert "would pass for the key" in dealing.finished(problem, (), dealing.dressed(problem, values, "")).message


def test_the_draw_is_the_same_everywhere():
    assert dealing.deal(library.load("10.1"), "seed", 1)[0].values == {"a": "3", "b": "2", "n": "12", "successes": "9"}


@pytest.mark.parametrize("problem", library.bank(), ids=lambda problem: problem.id)
def test_a_bank_problem_is_complete(problem):
    texts = [problem.title, *(part.text for part in problem.parts), *(t for s in problem.stories for t in s.values())]
    assert all(text.keys() in ({"en", "ko"}, {""}) for text in texts)
    assert library.locate(problem.id).stem == problem.id
    if problem.params:
        assert len(problem.stories) > 1
        assert len(list(zip(range(300), dealing.settings(problem, ""), strict=False))) == 300


def test_the_published_schema_is_current_and_accepts_the_bank():
    schema = json.loads((PROJECT / "docs" / "problem.schema.json").read_text("utf-8"))
    assert schema == json.loads(run("schema").stdout)
    for path in library.bank_paths():
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), schema)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("params:", "parms:", r"line 2: .*Did you mean 'params'"),
        ("mean(p)", "mean(q)", r"line 7: .*no variable 'q'"),
        ("Beta(2, 2)", "Beta(2, 2", r"line 3: "),
        ("1..n-1", "1..m", r"line 2: 'm' is not a parameter"),
        ("data:", "where: [n > 99]\ndata:", "No numbers meet the conditions"),
        ("{{ n }}", "{{ m }}", "'m' is undefined"),
        ("{{ n }}", "{{ n.__class__.__mro__ }}", "unsafe"),
        ("{{ n }}", "{% for i in n %}{% endfor %}", "may use"),
        ("Find the mean.", r"Find $\frac{1}$.", "LaTeX"),
        ("Find the mean.", r"Find $ \alpha $.", "raw LaTeX"),
        ("  - ask", "\t- ask", "not valid YAML"),
    ],
)
def test_lint_names_the_fault(tmp_path, old, new, message):
    (tmp_path / "own.yaml").write_text(OWN.replace(old, new))
    said = refusal("lint", tmp_path / "own.yaml", "--draws", 3)
    assert re.search(message, said) and "own.yaml" in said, said


def test_the_list_filters_by_kind():
    rows = run("problems", "--kind", "proof").stdout.splitlines()[1:]
    assert rows and all(" proof " in row for row in rows)


def test_an_author_may_weigh_the_milestones(tmp_path):
    start = "p(p|k) ∝ p^3 (1-p)^5 * p (1-p)\n= p^4 (1-p)^6"
    proof = OWN.replace("8..20", "[8]").replace("1..n-1", "[3]").replace("mean(p)", "derive(p)")
    scores = []
    for weights in ("", "    weights: {setup: 1, collect: 1, name: 8}\n"):
        (tmp_path / f"own{len(scores)}.yaml").write_text(proof + weights)
        scores.append(marks(str(tmp_path / f"own{len(scores)}.yaml"), start)[0][0])
    assert scores == [Fraction(73, 100), Fraction(1, 5)]
