import shlex
import subprocess
from dataclasses import replace

import pytest
import yaml
from lxml import html

from grader.bank import library
from grader.bank.sets import every_set
from grader.course.settings import MAX_PROBLEMS
from grader.render import catalogue
from grader.render.words import own_messages
from grader.resources import LANGUAGES
from grader.services.authoring import _listed
from tests.browsers import DESKTOP
from tests.support import DOUBLING, refusal, run

WEEK = every_set()["week-01"].problems


@pytest.fixture(scope="module")
def korean(tmp_path_factory):
    path = tmp_path_factory.mktemp("catalogue") / "bank.html"
    run("problems", "--topic", "bayes-rule", "--lang", "ko", "--out", path)
    return path


def shown(page):
    return set(page.evaluate("[...document.querySelectorAll('.problem:not([hidden])')].map(one => one.dataset.name)"))


def started_by(command, folder):
    """The command goes through a real shell, and its words to the product."""
    script = 'grader() { printf "%s\\n" "$@"; }; ' + command
    words = subprocess.run(["sh", "-c", script], capture_output=True, check=True, encoding="utf-8").stdout.splitlines()
    run(*words)
    return yaml.safe_load((folder / "assignment.yaml").read_text("utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_topic_of_the_bank_has_a_name(language):
    assert set(own_messages(language)["topics"]) == {topic for problem in library.bank() for topic in problem.topics}


def test_topics_come_in_teaching_order_with_points_and_kinds(tmp_path):
    run("problems", "--set", "week-03", "--out", tmp_path / "week.html")
    tree = html.parse(str(tmp_path / "week.html")).getroot()
    assert tree.xpath("//h2/text()") == ["Bayes' rule", "A proportion: Beta and Binomial"]
    summary = " ".join(tree.get_element_by_id("problem-sequential-update").find(".//summary").text_content().split())
    assert summary == "3 points Updating in two rounds sequential-update Short answer × 2 Choice"


def test_search_in_either_language_and_filters(korean, browser):
    page = browser.open(korean)
    everything = shown(page)
    for words in ("POSITIVE disease", "diagnostic-test"):
        page.fill("#search", words)
        assert "diagnostic-test" in shown(page) < everything
    for words in ("기계 학습", "기계학습", "machine learning"):
        page.fill("#search", words)
        assert shown(page) == {"bayes-classifier", "pomdp-belief"}
    page.fill("#search", "<nothing like this>")
    assert (shown(page), page.text("#found")[:15]) == (set(), "조건에 맞는 문제가 없습니다")
    page.fill("#search", "")
    page.fill("#kind", "derivation")
    assert shown(page) == {"bayes-rule-proof", "hypotheses-proof"}
    page.fill("#kind", "")
    page.fill("#topic", "evidence")
    assert shown(page) == {"three-causes"}


def test_the_command_starts_an_assignment_of_what_was_ticked(korean, browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = browser.open(korean)
    for name in ("three-causes", "pomdp-belief", "bayes-rule-proof", "pomdp-belief"):
        page.click(f"#problem-{name} input")
    page.fill("#search", "hides the ticked problems")
    assert page.text("#command") == 'grader init hw1 --problems "three-causes,bayes-rule-proof" --lang ko'
    assert (page.text("#total"), page.text("#copy"), page.text("#clear")) == ("2문제 · 6점", "복사", "선택 해제")
    assert page.fits_its_width
    page.fill("#folder", "$HOME")
    assert (page.text("#command"), bool(page.text("#warning"))) == ("", True)
    page.fill("#folder", "과제\\week 1")
    page.fill("#language", "en")
    settings = started_by(page.text("#command"), tmp_path / "과제" / "week 1")
    assert (settings["problems"], settings["language"]) == (["three-causes", "bayes-rule-proof"], "en")


def test_a_weekly_set_gives_its_title(korean, browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = browser.open(korean, width=DESKTOP)
    page.click("#weeks summary")
    page.click("[data-name=week-01] button")
    page.click("#problem-pomdp-belief input")
    settings = started_by(page.text("#command"), tmp_path / "hw1")
    assert (settings["title"], settings["problems"]) == ("1주차: 베이즈 정리", [*WEEK, "pomdp-belief"])
    page.click("#copy")
    page.wait_for(lambda: page.text("#copy") == "복사됨" or page.text("#warning"))
    assert page.evaluate("getSelection().toString().trim()") == page.text("#command")
    page.click("#only-ticked")
    assert shown(page) == {*WEEK, "pomdp-belief"}
    page.click("#clear")
    assert (page.count(".problem :checked"), page.text("#basket")) == (0, "")


def test_no_more_can_be_ticked_than_an_assignment_takes(browser, tmp_path):
    one = _listed(library.load("inverse-probability"), None, "en")
    many = [replace(one, name=f"p{number}") for number in range(MAX_PROBLEMS + 2)]
    (tmp_path / "many.html").write_text(catalogue.as_html("Many", many, {}, "en", str), "utf-8")
    page = browser.open(tmp_path / "many.html")
    page.run("document.querySelectorAll('.problem input').forEach(box => box.click())")
    assert len(shlex.split(page.text("#command"))[4].split(",")) == MAX_PROBLEMS
    assert f"up to {MAX_PROBLEMS} problems" in page.text("#warning")


def test_init_refuses_more_too(tmp_path):
    assert "up to 60 problems" in refusal("init", tmp_path / "hw", "--problems", ",".join(["10.1"] * 61))


def test_an_authors_own_file_and_topic(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = DOUBLING + "  - {manual: true, text: Discuss.}\ntopics: ['<i>My</i> topic']\n"
    (tmp_path / "my own.yaml").write_text(own)
    run("problems", "my own.yaml", "--out", "own.html")
    page = browser.open(tmp_path / "own.html")
    assert page.text("h2") == "<i>My</i> topic"
    assert "Marked by a person" in page.text(".problem summary")
    page.click(".problem input")
    assert started_by(page.text("#command"), tmp_path / "hw1")["problems"] == ["../my own.yaml"]


def test_it_reads_with_scripts_off(korean, browser):
    page = browser.open(korean, scripts=False)
    assert page.text("h2") == "베이즈 정리"
    assert 'grader init hw1 --problems "' in page.text("header")
    assert not page.find("#search").is_displayed()
    solution = "#problem-diagnostic-test .solution"
    page.click("#problem-diagnostic-test summary")
    assert not page.evaluate("document.querySelector(arguments[0]).checkVisibility()", solution)
    page.click("#problem-diagnostic-test .part summary")
    assert page.evaluate("document.querySelector(arguments[0] + ' math').checkVisibility()", solution)
    assert page.fits_its_width
