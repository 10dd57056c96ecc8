"""A student's practice, and the instructor's page for it."""

import json
import shutil
from itertools import count
from types import SimpleNamespace

import pytest

from grader.services.online.practice import fresh_numbers
from tests.practising import PracticeCourse, Practising, text_of
from tests.support import DOUBLING, ROSTER, A, B


@pytest.fixture(scope="module")
def made_once(tmp_path_factory):
    course = PracticeCourse(tmp_path_factory.mktemp("practice") / "course")
    course.write("problems/doubling.yaml", DOUBLING)
    course.issue("hw", "../problems/doubling.yaml")
    course.open("beta-update", "gamma-poisson-proof", "bayes-rule-proof", "why-approximate", "problems/doubling.yaml")
    return course.root


@pytest.fixture(autouse=True)
def the_same_numbers_in_every_run(monkeypatch):
    seeds = map(str, count())
    monkeypatch.setattr(fresh_numbers, "secrets", SimpleNamespace(token_hex=lambda: next(seeds)))


@pytest.fixture
def course(made_once, tmp_path):
    return PracticeCourse(shutil.copytree(made_once, tmp_path / "course"))


@pytest.fixture
def served(course, open_class):
    return open_class(course.root)


@pytest.fixture
def begun(served):
    def begin(source, student=A):
        practising = Practising(served, student, source)
        practising.begin()
        return practising

    return begin


def statuses(reply):
    return [told and told["status"] for told in reply["verdicts"]]


def test_nothing_of_the_key_is_sent_before_it_is_asked_for(served):
    student = Practising(served, A, "problems/doubling.yaml")
    sent = student.begin() | {"attempt": ""}, student.check({"1a": "1", "1b": "2"}), student.reload() | {"attempt": ""}
    for secret in (*student.variant.keys, student.variant.code, "Add it to itself"):
        assert secret not in json.dumps(sent)
    assert "Add it to itself" in student.send("solution")["solution"][0]


def test_a_mistake_is_named_and_what_follows_from_it_earns_marks(begun):
    student = begun("beta-update")
    a, b, n, successes = (int(value) for value in student.variant.values.values())
    reply = student.check(
        {"1a": f"{a + successes}", "1b": f"{b + n}", "1c": f"{a + successes}/{a + successes + b + n}"}
    )
    assert (statuses(reply), reply["solved"]) == (["correct", "incorrect", "correct"], None)
    assert "used for the number of failures" in reply["verdicts"][1]["html"]
    assert "follows rightly" in reply["verdicts"][2]["html"]


@pytest.mark.parametrize(("answer", "advice"), [("{0} or 1", "Keep the one"), ("(({0}", "could not be read")])
def test_what_cannot_be_decided_is_not_called_wrong_and_waits_for_nobody(begun, course, answer, advice):
    student = begun("problems/doubling.yaml")
    told = student.check({"1a": answer.format(student.variant.keys[0])})["verdicts"][0]
    assert told["status"] == "undecided"
    assert advice in told["html"]
    assert "person" not in told["html"]
    assert not (course.root / "hw" / "submissions").exists()


def test_each_line_is_checked_and_an_unfinished_derivation_is_not_wrong(begun):
    student = begun("gamma-poisson-proof")
    first, second, last = student.variant.keys[0].split("\n")
    false = f"{first}\n{second} * lambda"
    assert student.lines(first) == ["valid"]
    assert statuses(student.check({"1": first})) == ["unfinished"]
    assert student.lines(false, writing=2) == ["valid", "writing"]
    assert student.lines(f"{false}\n", writing=3) == ["valid", "wrong"]
    assert student.lines(f"{false}\n{second} * 2 * lambda")[2] == "follows"
    assert student.lines(f"{first}\n{second}\n{last}") == ["valid"] * 3
    assert student.reload()["solved"] is None


def test_hints_are_about_the_next_milestone_in_words_and_then_as_its_line(begun):
    student = begun("gamma-poisson-proof")
    first, second, _ = student.variant.keys[0].split("\n")
    assert student.hint("1", first).startswith("Next: the terms expanded or collected.")
    assert student.hint("1", first).startswith("∝")
    assert student.hint("1", f"{first}\n{second}").startswith("Next: the posterior named.")
    assert "no further hint" in student.hint("1", student.variant.keys[0])


def test_a_hint_goes_by_the_lines_before_one_that_cannot_be_read(begun):
    student = begun("bayes-rule-proof")
    first = student.variant.keys[0].split("\n")[0]
    assert student.hint("1", f"{first}\n= zork(q)/P(D)").startswith("Next: the product rule.")


def test_a_short_answers_hints_lead_up_to_it_and_stop_short(begun):
    student = begun("problems/doubling.yaml")
    hint = student.hint("1a")
    assert student.variant.values["k"] in hint
    assert student.variant.keys[0] not in hint
    assert "no further hint" in student.hint("1a")
    assert "prior" in begun("beta-update").hint("1b")


def test_a_choices_hint_rules_out_a_wrong_option(begun):
    student = begun("why-approximate")
    *ruled_out, end = [student.hint("1") for _ in student.variant.orders[0][1:]]
    assert len(set(ruled_out)) == len(ruled_out) > 0
    assert f"It is not {student.variant.keys[0]}." not in ruled_out
    assert "no further hint" in end


def test_an_attempt_survives_a_reload_with_its_text_marks_and_help(begun):
    student = begun("problems/doubling.yaml")
    student.check({"1a": student.variant.keys[0], "1b": "5"})
    student.hint("1b", "</textarea><script>")
    again = student.reload()
    assert again["attempt"] == student.token
    assert "&lt;/textarea&gt;&lt;script&gt;" in again["html"]
    assert statuses(again) == ["correct", None]
    assert [bool(own) for own in again["hints"]] == [False, True]
    assert again["solution"] == []


def test_an_old_window_cannot_write_into_a_new_attempt_nor_a_student_into_anothers(begun):
    student, other = begun("problems/doubling.yaml"), begun("problems/doubling.yaml", B)
    old = student.token
    student.begin()
    assert student.send("begin", attempt=old)["attempt"] == student.token
    for token in (old, other.token):
        assert "another window" in student.send("keep", 409, attempt=token, answers={"1a": "1"})["error"]


def test_input_past_a_limit_or_out_of_shape_is_refused(begun, served):
    student = begun("problems/doubling.yaml")
    assert "2,000 characters" in student.send("check", 422, answers={"1a": "1" * 2001})["error"]
    assert "Write an answer" in student.send("check", 422, answers={"1a": " "})["error"]
    student.send("check", 400, answers={"1a": 5})
    student.send("hint", 409, item="7")
    for source in ("normal-update", "hw/assignment.yaml", "../course/problems/doubling.yaml"):
        assert "not open for practice" in Practising(served, A, source).send("begin", 422)["error"]


def test_progress_tells_apart_how_each_problem_was_solved(begun, served):
    solved = []
    for (student, *_), step in zip(ROSTER, ["keep", "hint", "solution"], strict=False):
        practising = begun("beta-update", student)
        practising.send(step, item="1a")
        for _ in range(2):
            practising.check({"1b": str(sum(int(practising.variant.values[name]) for name in ("b", "n")))})
            reply = practising.check(practising.right_answers)
        solved.append(reply["solved"])
    assert solved == ["alone", "with-hints", "after-the-solution"]
    own = served.student(B).text("/me/practice")
    assert "1 of 1 solved Updating a Beta prior Solved with hints" in own
    page = served.instructor().page("/practice")
    row = [text_of(cell.text_content()) for cell in page.xpath("//tr[@data-problem='beta-update']/td")]
    assert row[2:7] == ["1", "1", "1", "–", "3"]
    assert row[7].endswith("×3")
    assert len(page.xpath("//*[@id='by-student']//tbody/tr")) == len(ROSTER)


def test_progress_stays_with_a_student_whose_id_is_corrected(begun, served, course):
    student = begun("problems/doubling.yaml")
    student.check(student.right_answers)
    course.issue("hw", "../problems/doubling.yaml", roster=[["77001", *ROSTER[0][1:]], *ROSTER[1:]])
    assert "doubling Solved alone" in served.student("77001").text("/me/practice")


def test_pages_are_in_the_courses_language_or_else_the_last_sheets(begun, served, course):
    course.issue("later", "beta-update", "language: ko")
    assert "사후 평균" in begun("beta-update").reload()["html"]
    course.write("course.yaml", "language: en\npractice: [beta-update]\n")
    assert "posterior mean" in begun("beta-update").reload()["html"]


def save(desk, entries, status=200):
    version = desk.page("/practice").xpath("//input[@name='version']/@value")[0]
    return desk.post("/practice", {"version": version, "entry": entries}, status)


def test_the_instructor_opens_problems_and_the_rest_of_the_file_stays(served, course):
    course.write("course.yaml", "# Spring\ntitle: Bayes\npractice:\n  - '10.1'  # a favourite\n  - map-proof\n")
    desk = served.instructor()
    assert sorted(desk.page("/practice").xpath("//input[@checked]/@value")) == ["beta-update", "map-proof"]
    save(desk, ["week-11", "problems/doubling.yaml", "beta-update"])
    written = (course.root / "course.yaml").read_text()
    assert written.startswith("# Spring\ntitle: Bayes\npractice:\n  - '10.1'  # a favourite\n")
    listed = served.student(A).page("/me/practice").xpath("//li/@data-problem")
    assert sorted(listed) == ["beta-update", "problems/doubling.yaml", "two-means", "two-proportions", "two-rates"]


def test_a_wrong_entry_is_told_to_the_instructor_and_closes_nothing_else(served, course):
    (course.root.parent / "outside.yaml").write_text(DOUBLING)
    course.open("beta-updat", "week-3", "../outside.yaml", "normal-update")
    desk = served.instructor()
    for fault in ("Did you mean 'beta-update'?", "Did you mean 'week-03'?", "no problem file '../outside.yaml'"):
        assert fault in desk.text("/practice")
    assert served.student(A).page("/me/practice").xpath("//li/@data-problem") == ["normal-update"]
    assert "no problem 'nothing'" in save(desk, ["nothing"], 422)["error"]
