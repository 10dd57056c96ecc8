"""A fixed number of versions, and instructions on the sheet."""

import shutil
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdfium2 import PdfDocument

from grader.course.students import Student
from grader.course.versions import VERSION_NAMES, share_out
from tests.support import DOUBLING, Homework, read_csv, refusal, run

CLASS = [[f"2027{n * 7 % 10}00", f"Sample Student {n}", ""] for n in range(7)]
LATE = ["2027999", "Late Sample", ""]


def drafted(root, settings):
    root.mkdir()
    (root / "own.yaml").write_text(DOUBLING)
    (root / "assignment.yaml").write_text(f"seed: a-test-seed\nproblems: [own.yaml, own.yaml]\n{settings}\n", "utf-8")
    return Homework(root)


@pytest.fixture(scope="module")
def exam_once(tmp_path_factory):
    exam = drafted(tmp_path_factory.mktemp("exam") / "hw", "versions: 3")
    exam.enrol(CLASS)
    return exam.root


@pytest.fixture
def exam(exam_once, tmp_path):
    return Homework(shutil.copytree(exam_once, tmp_path / "hw"))


def versions_in(exam):
    return {row["student_id"]: row["version"] for row in read_csv(exam.root / "key/versions/students.csv")}


def keys_by_version(exam):
    return {row.pop("version"): row for row in read_csv(exam.root / "key/versions/key.csv")}


def pdf_text(path):
    with PdfDocument(path) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())


@given(st.integers(2, 26), st.integers(1, 60), st.integers(0, 60))
def test_versions_are_even_and_neighbours_differ(count, size, place):
    names = list(VERSION_NAMES[:count])
    dealt = share_out(names, [Student(id=str(n)) for n in range(size)])
    held = [Counter(dealt)[name] for name in names]
    assert max(held) - min(held) <= 1
    roster = [Student(id="-", version=version) for version in dealt]
    roster.insert(place, Student(id="late"))
    again = share_out(names, roster)
    assert [new for new, student in zip(again, roster, strict=True) if student.version] == dealt
    assert all(one != other for one, other in pairwise(again if count > 2 else dealt))


def test_each_student_has_one_versions_numbers_throughout(exam):
    versions, keys = versions_in(exam), keys_by_version(exam)
    assert "".join(versions.values()) == "ABCABCA"
    assert len({own["1a"] for own in keys.values()}) == 3
    assert exam.key == {student: keys[version] for student, version in versions.items()}
    assert keys["B"]["2b"] in (exam.root / "key/versions/B.html").read_text("utf-8")
    sheet = (exam.root / f"sheets/{CLASS[1][0]}.html").read_text("utf-8")
    assert ("Version B" in sheet, "yours alone" in sheet) == (True, False)


def test_a_late_joiner_gets_one_of_the_versions_and_nobody_elses_changes(exam):
    versions, keys = versions_in(exam), keys_by_version(exam)
    exam.enrol([CLASS[0], LATE, *CLASS[1:3]])
    exam.enrol([*CLASS, LATE])
    assert (versions_in(exam), keys_by_version(exam)) == (versions | {LATE[0]: "C"}, keys)


def test_a_rekey_reaches_the_key_by_version(exam):
    before = keys_by_version(exam)
    (exam.root / "own.yaml").write_text(DOUBLING.replace("3*k", "4*k"))
    run("grade", exam.root, "--rekey")
    assert int(keys_by_version(exam)["C"]["1b"]) == 2 * int(before["C"]["1a"])


def test_the_report_names_the_version_whose_answers_were_given(exam):
    exam.grade({CLASS[0][0]: keys_by_version(exam)["B"], CLASS[3][0]: keys_by_version(exam)["A"]})
    report = (exam.root / "results/report.html").read_text("utf-8")
    assert report.count("are right for") == report.count("are right for version B") == 1
    assert (exam.totals[CLASS[0][0]] < 4, exam.totals[CLASS[3][0]]) == (True, 4)


def test_a_derivation_with_another_versions_numbers_waits_for_a_person(tmp_path):
    exam = Homework(tmp_path / "hw")
    run("init", exam.root, "--seed", "a-test-seed", "--problems", "gamma-poisson-proof")
    exam.settle("versions: 2")
    exam.enrol(CLASS[:3])
    first, _, third = (row[0] for row in CLASS[:3])
    exam.grade({first: keys_by_version(exam)["B"], third: keys_by_version(exam)["A"]})
    assert (exam.answer(first, "1")["reason"], exam.answer(third, "1")["status"]) == ("classmates-numbers", "correct")
    assert "fits the numbers of version B" in (exam.root / "results/report.html").read_text("utf-8")


def test_the_report_says_which_version_was_harder(tmp_path):
    exam = drafted(tmp_path / "hw", "versions: 2")
    exam.enrol([[f"2027{n:03}", "", ""] for n in range(14)])
    versions = versions_in(exam)
    exam.grade({student: key if versions[student] == "A" else {"1a": "1"} for student, key in exam.key.items()})
    assert "variants with version = B averaged 0%" in (exam.root / "results/report.html").read_text("utf-8")


def test_a_quiz_does_not_give_away_the_exams_numbers(exam):
    _, result = exam.export("moodle", "quiz.xml", "--variants", "4")
    assert "versions" in result.stderr
    for number, question in enumerate(exam.issued["questions"]):
        assert not {codes[number] for codes in exam.issued["versions"].values()} & set(question["pool"])


def test_another_number_of_versions_needs_starting_again(exam):
    path = exam.root / "assignment.yaml"
    path.write_text(path.read_text().replace("versions: 3", "versions: 2"))
    assert "--start-again" in exam.enrol(CLASS).stderr
    run("generate", exam.root, "--format", "html", "--start-again")
    assert "".join(versions_in(exam).values()) == "ABABABA"


@pytest.mark.parametrize("count", ["0", "27", "2.5", "[2]"])
def test_an_impossible_number_of_versions_is_refused(tmp_path, count):
    assert "1 to 26" in refusal("generate", drafted(tmp_path / "hw", f"versions: {count}").root, "--count", "2")


@pytest.mark.parametrize(
    ("settings", "advises"), [("", True), ("versions: 2", False), ("versions: 2\non_paper: no", True)]
)
def test_an_exam_on_paper_has_no_advice_on_typing(tmp_path, settings, advises):
    homework = drafted(tmp_path / "hw", settings)
    homework.enrol(CLASS[:1], "pdf")
    assert ("Type answers" in pdf_text(homework.root / "sheets/all.pdf")) == advises


def test_instructions_are_typeset_and_stay_text(tmp_path):
    words = '**90 minutes** for $x^2$. <script>alert(1)</script> #read("assignment.yaml") {{ k }} ] // 漢 @end'
    words += " ![](sheet.typ) [go](javascript:alert(1))"
    homework = drafted(tmp_path / "hw", f"instructions: |\n  {words}\n  - No phones")
    homework.enrol(CLASS[:1], "pdf,html")
    html = (homework.root / f"sheets/{CLASS[0][0]}.html").read_text("utf-8")
    assert ("<strong>90 minutes</strong>" in html, "<script>alert" in html, "$x^2$" in html) == (True, False, False)
    assert ("<li>No phones</li>" in html, "<img" in html, "javascript:" in html) == (True, False, False)
    printed = pdf_text(homework.root / "sheets/all.pdf")
    assert all(piece in printed for piece in ("90 minutes", "<script>alert(1)</script> #read(", "{{ k }} ] //", "@end"))


def test_instructions_that_cannot_be_typeset_freeze_nothing(tmp_path):
    homework = drafted(tmp_path / "hw", r"instructions: $\frac{1}$")
    assert "Instructions: " in refusal("generate", homework.root, "--count", "1")
    assert not (homework.root / "issued.json").exists()


def test_new_instructions_reach_the_sheets_only_by_rewording(exam):
    exam.settle("instructions: Closed book.")
    assert "--reword" in exam.enrol([*CLASS, LATE]).stderr
    assert "Closed book." not in (exam.root / f"sheets/{LATE[0]}.html").read_text("utf-8")
    exam.enrol(CLASS, "html", "--reword")
    assert "Closed book." in (exam.root / f"sheets/{CLASS[0][0]}.html").read_text("utf-8")


def test_solutions_wait_for_everyone_who_has_that_version(exam):
    versions = versions_in(exam)
    late, *_ = versions
    exam.settle(f"due: 2020-03-14\ntimezone: UTC\nextensions: {{'{late}': 2999-01-01}}")
    run("release", exam.root)
    withheld = {student for student in versions if "when the instructor releases them" in exam.page(student)}
    assert withheld == {student for student, version in versions.items() if version == versions[late]} != {late}
