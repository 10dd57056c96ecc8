"""The words and the working that an author gives to a stated proof, which no mark depends on."""

import pytest

from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bayes.proofs import model_proof
from grader.marking.proof import mark_proof
from grader.render.solution import solution
from grader.resources import LANGUAGES
from tests.support import ROSTER, Homework, run

OWN = """
id: own
params: {c: [3]}
text: Show it.
parts:
  - prove:
      givens: ["S = (x + c)^2"]
      assume: ["x > 0"]
      milestones:
        - line: S - c^2 = (x + c)*(x + c) - c^2
        - name: multiplying out
          line: = x^2 + 2*c*x
        - working: [{words: "Each term holds $x$:", line: = x*x + x*2*c}]
          words: Take $x$ out of ${{ 2 * c }} x$.
          line: = x*(x + 2*c)
"""


def dealt(problem):
    return Instance(problem, dealing.deal(problem, "words", 1)[0])


def own(tmp_path, text=OWN):
    (tmp_path / "own.yaml").write_text(text)
    return str(tmp_path / "own.yaml")


def test_a_line_has_its_words_or_else_its_name_and_the_givens_come_first(tmp_path):
    instance = dealt(library.load(own(tmp_path)))
    assert [(line.words, line.text) for line in solution(instance, "en")[0]] == [
        ("We start from what is given:", "x > 0"),
        ("", "S = (x + 3)^2"),
        ("First:", "S - 9 = (x + 3)*(x + 3) - 9"),
        ("Multiplying out:", "= x^2 + 2*3*x"),
        ("Each term holds x:", "= x*x + x*2*3"),
        ("Take x out of $6 x$.", "= x*(x + 6)"),
    ]
    assert "x*x" not in instance.full_marks_answer(0)


def test_lint_refuses_a_false_line_of_working(tmp_path):
    assert "ok" in run("lint", own(tmp_path)).stdout
    refused = run("lint", own(tmp_path, OWN.replace("x*x + x*2*c", "x*x + x*c")), status=1)
    assert "of its working does not hold" in refused.stdout + refused.stderr


def test_new_words_are_a_change_of_wording_and_not_of_marking(tmp_path):
    homework = Homework(tmp_path / "hw")
    homework.root.mkdir()
    own(homework.root)
    (homework.root / "assignment.yaml").write_text("seed: a-test-seed\nproblems: [own.yaml]\n")
    homework.enrol(ROSTER)
    key, source = homework.key, homework.root / "own.yaml"
    source.write_text(OWN.replace("Each term holds", "Both terms hold"))
    notice = run("grade", homework.root).stderr
    assert "--reword" in notice and "--rekey" not in notice
    homework.enrol(ROSTER, "html", "--reword")
    assert "Both terms hold" in str(homework.issued)
    assert homework.key == key


@pytest.mark.parametrize("problem", [p for p in library.bank() if p.parts[0].prove], ids=lambda problem: problem.id)
def test_each_line_of_the_banks_has_words_and_the_whole_earns_full_marks(problem):
    instance = dealt(problem)
    verdict = mark_proof(model_proof(instance.stated_steps(0)), instance.proof(0))
    assert (verdict.score, {line.status for line in verdict.lines}) == (1, {"valid"})
    for stage in problem.parts[0].prove.milestones:
        assert all(sorted(line.words) == LANGUAGES for line in (*stage.working, stage))
