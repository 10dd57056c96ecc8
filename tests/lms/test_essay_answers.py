import pytest

from grader.lms.essay_answers import read_box
from grader.services.assignment import Assignment
from tests.support import Homework


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    """Three numbers; a proof and a formula; one number."""
    root = tmp_path_factory.mktemp("essays") / "hw"
    return Assignment.load(Homework.issue(root, "--problems", "beta-update,map-proof,map-estimate").root).issued


def read(issued, problem, text):
    """With `held` for what a person must split, and `?` after what counts only if it is right."""
    answers = read_box(text, issued.items_of(problem - 1), "code")
    return {label: "held" if one.held else one.text + "?" * bool(one.doubt) for label, one in answers.items()}


@pytest.mark.parametrize(
    "text",
    [
        "1a: 9\n1b: 5\n1c: 9/14",
        "1a:9\n 1B:5\n\n1c:\n9/14\n",
        "1c: 9/14\n1a: 9\n1b: 5",
        "a) 9\nb) 5\nc) 9/14",
        "1a: 9, 1b: 5, 1c: 9/14",
        "1a: \n1b: \n1c: \n1a: 9\n1b: 5\n1c: 9/14",
        "(a) 9\n(b) 5\n(c) 9/14\n1a:\n1b:\n1c:",
    ],
)
def test_labelled_answers_are_split(issued, text):
    assert read(issued, 1, text) == {"1a": "9", "1b": "5", "1c": "9/14"}


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("1a: \n1b: \n1c:", {}),
        ("1a: 2 + 7 = 9\n1b:\n1c:", {"1a": "2 + 7 = 9"}),
        ("1a:\n1b: Beta(9, 5)\n1c:", {"1b": "Beta(9, 5)"}),
        ("1a: 9, 5, 9/14\n1b:\n1c:", {"1a": "9, 5, 9/14?", "1b": "held", "1c": "held"}),
        ("1a: 9\n1b:\n1c: 5\n9/14", {"1a": "9", "1b": "held", "1c": "5\n9/14?"}),
        ("9\n1a:\n1b: 5\n1c: 9/14", {"1a": "held", "1b": "5", "1c": "9/14"}),
        ("nine and five\n1a:\n1b:\n1c:", {"1a": "held", "1b": "held", "1c": "held"}),
    ],
)
def test_a_part_is_blank_only_if_its_answer_can_be_nowhere_else(issued, text, answers):
    assert read(issued, 1, text) == answers


def test_a_proof_may_number_its_lines(issued):
    proof = "x = y\n2. y = z\nb) z = w"
    assert read(issued, 2, f"2a: {proof}\n2b: k/n") == {"2a": proof, "2b": "k/n"}
    assert read(issued, 2, f"2a: {proof}")["2a"].endswith("?")


@pytest.mark.parametrize(
    ("text", "answer"), [("3: 0.5", "0.5"), ("3. 0.5", "0.5"), ("3.5", "3.5"), ("3.", "3."), ("3 1/2", "3 1/2")]
)
def test_a_lone_item_may_have_its_label(issued, text, answer):
    assert read(issued, 3, text) == {"3": answer}
