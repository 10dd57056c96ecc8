import random
import shutil
from fractions import Fraction
from urllib.parse import unquote

import pytest

from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.render.statement import statement
from tests.browsers import DESKTOP, PHONE
from tests.render.reports import Report
from tests.support import A, B, C, D, Homework, run

CLASS = [f"S{number:02}" for number in range(55)]
PROBLEM = """id: own
params: {k: 11..97, n: 3..9}
text: Take {{ k }} and {{ n }}.
parts:
  - {key: k/(n + 10), text: Divide them.}
  - {key: k*n, text: Multiply them.}
  - {key: "Gamma(k, n + 1)", text: Name the distribution.}
  - text: Which is it?
    choices: [{text: The first, correct: true}, {text: The <b>second</b>}, {text: The third}]
"""


def three_digits(value):
    return f"{float(value):#.3g}"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """52 hand in, one is excused and two are missing."""
    folder = tmp_path_factory.mktemp("class")
    (folder / "own.yaml").write_text(PROBLEM)
    hw = Homework.issue(folder / "hw", "--problems", folder / "own.yaml", roster=[[who, "", ""] for who in CLASS])
    issued, chance, work = load_issued(Folder(hw.root)), random.Random(1), hw.key
    for number, student in enumerate(issued.enrolled):
        answers, (instance,) = work[student.id], issued.instances(student)
        quotient, k, n = Fraction(answers["1a"]), instance.values["k"], instance.values["n"]
        if number < 43:
            answers["1a"] = three_digits(quotient * (2 if number < 40 else chance.uniform(3, 9)))
        if number < 12:
            answers["1b"] = str(quotient if number < 7 else k * n + 1)
            answers["1c"] = f"Gamma({k - 1}, {n + 1})"
            options = [option.split()[-1] for option in statement(instance, "en").parts[3].choices]
            answers["1d"] = "ABC"[options.index("third" if number < 9 else "<b>second</b>")]
    work["S50"]["1b"], work["S51"]["1b"] = "", "1 or 2"
    hw.settle("excused: [S54]")
    hw.grade({who: work[who] for who in CLASS[:52]})
    return hw


def test_43_of_52_wrong_and_nearly_all_by_twice_the_key(graded):
    report = Report(graded)
    assert report.mistakes("1a") == {"Gave twice the key": CLASS[:40], "Other wrong answers": CLASS[40:43]}
    assert "43 of 52 wrong" in report.text("wrong-on-1a")
    assert report.text("hardest").startswith("Hardest items 17% earned 1a Gave twice the key · 40 students")


def test_other_relations_to_the_key(graded):
    report = Report(graded)
    assert report.mistakes("1b") == {"Gave the answer to 1a": CLASS[:7], "Gave the key plus 1": CLASS[7:12]}
    assert report.mistakes("1c") == {"Only the shape is wrong: the key minus 1": CLASS[:12]}


def test_an_option_is_named_by_its_text_whatever_its_letter(graded):
    assert len({graded.answer(who, "1d")["answer"] for who in CLASS[:9]}) > 1
    assert Report(graded).mistakes("1d") == {"Chose: The third": CLASS[:9], "Chose: The <b>second</b>": CLASS[9:12]}


def test_it_opens_with_who_is_waiting_or_missing(graded):
    report = Report(graded)
    assert report.tree.xpath("//section/@id")[:3] == ["pending", "missing", "hardest"]
    assert (report.students("pending"), report.students("missing")) == (["S51"], ["S52", "S53"])
    assert "Item 1b" in report.text("pending")
    assert report.students("everyone") == CLASS
    assert "S49 4 Marked 1111 S50 3 Marked 1–11 S51 3+ Waiting 1?11 S52 Missing S53 Missing S54 Excused" in report.text(
        "everyone"
    )


def test_every_count_leads_to_that_many_students_and_each_to_their_feedback(graded):
    report = Report(graded)
    counts = report.tree.find_class("count")
    assert {link.get("href").split("-")[0] for link in counts} >= {"#scored", "#answered", "#blank", "#mistake"}
    for link in counts:
        assert len(report.students(link.get("href"))) == int(link.text_content().split()[0])
    for address in report.tree.xpath("//a[starts-with(@href, 'feedback/')]/@href"):
        assert (report.path.parent / unquote(address)).is_file()


def test_a_persons_mark_outranks_the_markers(graded, tmp_path):
    hw = Homework(shutil.copytree(graded.root, tmp_path / "hw"))
    run("override", hw.root, "S00", "1a", "1")
    run("override", hw.root, "S45", "1a", "0.5")
    found = Report(hw).mistakes("1a")
    assert (found["Gave twice the key"], found["Marked down by a person"]) == (CLASS[1:40], ["S45"])


def test_with_nothing_handed_in(small):
    run("grade", small.root)
    report = Report(small)
    assert report.students("missing") == report.students("everyone") == [A, B, C, D]
    assert "Nothing has been marked yet." in report.text("hardest")


def test_work_marked_on_paper_counts_as_answered(small):
    run("override", small.root, A, "1a", "1")
    assert Report(small).students("answered-1a") == Report(small).students("scored-50") == [A]


def test_late_work_and_a_withdrawn_item_are_shown_as_such(small):
    small.settle("due: 2020-01-01 09:00\ntimezone: UTC")
    small.grade({A: small.key[A] | {"1b": "1"}}, "--submitted", "2020-01-02 09:00")
    run("void", small.root, "1b")
    report = Report(small)
    assert "Sample Student 1 1 Marked late 1" in report.text("everyone")
    assert ("Withdrawn" in report.text("items"), report.mistakes("1b")) == (True, {})


def test_proofs_are_grouped_by_where_they_broke(hw):
    first_lines = {who: {"5": hw.key[who]["5"].split("\n")[0]} for who in (A, B)}
    hw.grade(first_lines | {C: hw.key[C]})
    assert Report(hw).mistakes("5") == {"Did not show: the terms expanded or collected": [A, B]}


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_a_count_opens_its_students_with_scripts_off(graded, browser, width):
    page = browser.open(Report(graded).path, width=width, scripts=False)
    assert page.fits_its_width
    assert page.text("#mistake-1a-2") == ""
    page.click("#mistakes a[href='#mistake-1a-2']")
    place = page.evaluate("scrollY")
    assert graded.answer("S41", "1a")["answer"] in page.text("#mistake-1a-2")
    page.click("#mistake-1a-2 header a")
    assert (page.text("#mistake-1a-2"), page.evaluate("scrollY")) == ("", place)
    page.click(".histogram li:last-child a")
    page.click(".list:target li a")
    page.wait_for(lambda: page.driver.current_url.endswith("feedback/S43.html"))
    assert "S43" in page.text("header")
