import pytest

from grader import yaml_files
from grader.bank.problem import Problem
from tests.browsers import DESKTOP

FIRST, SECOND = (f"#parts .rows > .card:nth-child({number})" for number in (1, 2))
STATEMENT = "#fields > .card [data-words=text] textarea[lang=en]"


@pytest.fixture
def visit(browser, serve, tmp_path):
    address = serve(tmp_path)

    def visit(path):
        return browser.open(address.replace("/?", path), width=DESKTOP)

    return visit


def test_a_problem_is_found_in_either_language_and_opens_with_its_solution(visit):
    page = visit("/problems?")
    page.fill("#search", "자유투 beta update")
    assert page.text(".problem:not([hidden]) b") == "Updating a Beta prior"
    page.click(".problem:not([hidden]) summary")
    page.wait_for(lambda: page.count(".solution math"))
    page.fill("#search", "no such words")
    assert "No problem matches" in page.text()


def test_a_problem_is_written_mended_and_saved(visit, tmp_path):
    page = visit("/problems?")
    page.click("[href$='start=own-key']")
    page.wait_for(lambda: page.count(".variant") == 3)
    page.fill("[data-rows=params] > :nth-child(1) [data-field=value]", "3")
    page.fill("[data-rows=params] > :nth-child(2) [data-field=value]", "5")
    page.click("[data-add=parts]")
    page.click(f"{SECOND} option[value=key]")
    page.fill(f"{SECOND} [data-field=key]", "2*(factor")
    page.click(f"{SECOND} > .row [data-move='-1']")
    page.wait_for(lambda: page.count(f"{FIRST} .field:has([data-field=key]) .fault"))
    assert page.count(".variant") and page.text("#outdated") == "The last version that worked"

    page.fill(STATEMENT, "Typed just before a reload: {{ factor }}.")
    page.reload()
    assert page.value(STATEMENT) == "Typed just before a reload: {{ factor }}."
    page.fill(f"{FIRST} [data-field=key]", "2*factor")
    page.click(f"{SECOND} > .row [data-remove]")
    page.click("#restore")
    page.wait_for(lambda: "Typed just before a reload: 5." in page.text("#variants"))
    assert not page.count("#fields .fault")

    page.click("#save button")
    page.wait_for(lambda: "source=" in page.driver.current_url)
    problem = yaml_files.load(tmp_path / "problems" / "own-key.yaml", Problem)
    assert [part.key for part in problem.parts] == ["2*factor", "factor/(factor + prior_odds)"]
    assert not list(tmp_path.glob("problems/.drafts/*.json"))


def test_leaving_the_page_at_once_keeps_what_was_typed(visit):
    page = visit("/problems?")
    page.click("[href$='start=concept']")
    page.wait_for(lambda: page.count(FIRST))
    page.fill("[data-words=title] textarea[lang=en]", "Half written")
    page.run("location.assign('/problems')")
    page.wait_for(lambda: page.count("#bank"))
    page.wait_for(lambda: page.reload() or page.count(".draft"))
    assert page.text(".draft b") == "Half written"
