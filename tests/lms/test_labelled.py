import pytest

from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.lms.labelled import read_labelled
from grader.lms.student_files import plain_text

SHORT = {"1a": "9", "1b": "5", "1c": "9/14", "2": "2/3", "4a": "B"}


@pytest.fixture
def read(issued_once):
    items = list(load_issued(Folder(issued_once)).items.values())
    return lambda text: read_labelled(text, items)


@pytest.mark.parametrize(
    "text",
    [
        "1a: 9\n1b: 5\n1c: 9/14\n2: 2/3\n4a: B",
        "Homework 1\nSample Student\n\n1a. 9\r\n1b. 5\r\n1c. 9/14\r\n2. 2/3\r\n4a. B",
        "1(a) 9\n1(b) 5\n1(c) 9/14\n2) 2/3\n4(a) B",
        "(1a) 9\n(1b) 5\n(1c) 9/14\n(2) 2/3\n(4a) B",
        "- **1a:** 9\n- **1b**: 5\n- **1c:** 9/14\n- **2:** 2/3\n- **4a:** B",
        "## 1a\n9\n\n## 1b\n5\n## 1c\n```\n9/14\n```\n## 2\n2/3\n---\n## 4a\nB",
        "Q1A: 9\nQ1B: 5\nQuestion 1c: 9/14\nProblem 2: 2/3\nq4a: B",
        "문제 1\n(a) 9\n(b) 5\n(c) 9/14\n2번 2/3\n4-a: B",
        "1. a) 9\n   b) 5\n   c) 9/14\n2. 2/3\n4. (a) B",
        "1a: 9, 1b: 5; 1c: 9/14, 2: 2/3 4a: B",
        "1a = 9, 1b = 5, 1c = 9/14\nAnswer 2: 2/3\n답 4a: B",
        "1a) 9  1b) 5  1c) 9/14\n2) 2/3\n4a) B",
        "1. (a) 9 (b) 5 (c) 9/14\n2. 2/3\n4. a) B",
        "1-1. 9\n1-(2) 5\n1.3 9/14\n2. 2/3\n4(1) B",
        "<1번>\n① 9\n② 5\n③ 9/14\n<2번> 2/3\n4번 (가) B",
        "1.\n(1) 9\n(2) 5\n(3) 9/14\n2. 2/3\n4.\n1) B",
        "| item | answer |\n|---|---|\n| 1a | 9 |\n| 1b | 5 |\n| 1c | 9/14 |\n| 2 | 2/3 |\n4a -> B",
        "1a 9\n1b 5\n1c 9/14\n2 2/3\n4a B",
        "1a = 9\n1b = 5\n1c = 9/14\n2 = 2/3\n4a = B",
        "１ａ：9\n1b :5\n1c:9/14\n2:2/3\n3:\n4a:B",
        "1a:\n9\n1b:\n5\n1c:\n9/14\n2:\n2/3\n4a:\nB",
    ],
)
def test_labels_as_students_write_them(read, text):
    found = read(text)
    assert (found.answers, found.unclear) == (SHORT, set())


def test_an_answer_on_its_own_line_is_no_label(read):
    assert read("1a:\n3\n1c:\n2/3\n4a:\nb)\n4b:\n2.5").answers == {"1a": "3", "1c": "2/3", "4a": "b)", "4b": "2.5"}


@pytest.mark.parametrize("proof", ["1. x = 1\n2. y = 2\n3. z = 3", "(1) x\n(2) y", "x = 1\n2 mu = x\n1a = 2b"])
def test_a_proof_may_number_its_own_lines(read, proof):
    assert read(f"5:\n{proof}\n2: 2/3").answers == {"5": proof, "2": "2/3"}


@pytest.mark.parametrize(
    ("text", "unclear"),
    [
        ("1: 9, 5, 9/14\n2: 2/3", {"1a", "1b", "1c"}),
        ("1c: 9/14\n2 = 2/3\n3: 1", {"2"}),
        ("4b: 2\n증명) x = y", {"5"}),
        ("2: 2/3\n2: 1/2\n4a: B", {"2", "3"}),
        ("3: 1\n5:\n1: x = 1\n2: y = 2", {"5", "2"}),
        ("1a: 9\n1b: 5\n1d: 9/14\n2: 2/3", {"1c"}),
    ],
)
def test_what_is_unclear_is_left_to_a_person(read, text, unclear):
    assert read(text).unclear == unclear


def test_the_heading_is_kept_apart(read):
    assert read("학번: 20270001\n1a: 9").heading == "학번: 20270001"


def test_an_editors_powers_and_line_breaks_survive():
    assert (
        plain_text("<p>1a: x<sup>2</sup>&nbsp;&lt; 3<br>1b: <s>1</s>5</p>2: 1<div>3: 4</div>")
        == "1a: x^(2) < 3\n1b: 5\n2: 1\n3: 4"
    )
