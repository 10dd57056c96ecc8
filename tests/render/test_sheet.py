"""The HTML sheet, as a student uses it in Chromium and Firefox."""

import json
import re
import shutil

import pypdfium2
import pytest

from tests.support import ROSTER, A, B, Homework, run

FILL_STORAGE = """
for (let size = 2 ** 23, count = 0; size >= 1; ) {
  try { localStorage.setItem(`filler${count++}`, "x".repeat(size)) } catch { size /= 2 }
}"""


def box(item):
    return f'[name="{item}"]'


def sheet_of(hw, student=A):
    return hw.root / "sheets" / f"{student}.html"


def answers_on(page):
    found = page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    return {item: answer for item, answer in found.items() if answer}


def choose_file(page, path):
    page.run("notice.textContent = ''")
    page.find("#file").send_keys(str(path))
    page.wait_for(lambda: page.text("#notice") or page.count("dialog[open]"))
    return page.text("#notice")


def file_with(hw, answers, **changes):
    path = hw.beside / "answers.json"
    path.write_text(hw.answer_file(A, answers=answers, **changes))
    return path


@pytest.fixture
def page(hw, browser):
    return browser.open(sheet_of(hw))


def test_from_typing_to_the_grade(hw, page):
    for item, answer in hw.key[A].items():
        if item == "4a":
            page.click(f'{box(item)}[value="{answer}"]')
        else:
            page.find(box(item)).send_keys(answer)
    page.reload()
    assert answers_on(page) == hw.key[A]
    assert page.count('[data-item="1c"] .preview mfrac') == 1
    saved = page.download("#save", hw.beside / "saved")
    assert saved.name == f"{A}-answers-Bayesian-inference-homework-{hw.issued['id'][:4]}.json"
    run("grade", hw.root, saved)
    assert hw.totals[A] == 11


def test_a_saved_file_opens_on_another_computer(hw, browser, page):
    typed = {"1a": "3/7", "5": "따라서\n</script><b>x</b>"}
    for item, answer in typed.items():
        page.fill(box(item), answer)
    page.click(f'{box("4a")}[value="B"]')
    saved = page.download("#save", hw.beside / "saved")
    assert "Still blank: 1b, 1c, 2, 3, 4b." in page.text("#notice")
    browser.close_pages()
    elsewhere = browser.open(sheet_of(hw))
    assert answers_on(elsewhere) == {}
    assert choose_file(elsewhere, saved) == f"Opened {saved.name}."
    elsewhere.reload()
    assert answers_on(elsewhere) == typed | {"4a": "B"}
    assert "up to date" in elsewhere.text("#bar")


def test_a_file_that_is_not_this_sheets_changes_nothing(hw, page):
    page.fill(box("1a"), "7")
    for changes, said in [
        ({"student_id": B}, f"another student's ({B})"),
        ({"assignment": "0123456789ab", "title": "<i>Make-up"}, "another assignment's sheet (<i>Make-up)"),
        ({"sheet": "0123456789ab"}, "another assignment's"),
        ({"title": "Make-up"}, "another assignment's"),
        ({"answers": {"1b": "1", "9z": "1"}}, "damaged"),
        ({"answers": {"1b": "1", "4a": "Z"}}, "damaged"),
        ({"answers": {"1b": ["1"]}}, "damaged"),
        ({"answers": None}, "damaged"),
    ]:
        assert said in choose_file(page, file_with(hw, **{"answers": {"1b": "1"}} | changes)), changes
    (hw.beside / "cut.json").write_text(hw.answer_file(A)[:-9])
    assert "damaged" in choose_file(page, hw.beside / "cut.json")
    assert answers_on(page) == {"1a": "7"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_the_released_version_opens_after_an_editor_has_saved_it(hw, page, encoding):
    content = json.loads(hw.answer_file(A, title=hw.issued["title"], answers={"1a": 9, "2": "약 0.5"}))
    (hw.beside / "old.json").write_text(json.dumps(content, ensure_ascii=False), encoding)
    choose_file(page, hw.beside / "old.json")
    assert answers_on(page) == {"1a": "9", "2": "약 0.5"}


def test_typing_is_replaced_only_when_the_student_says_so(hw, page):
    page.fill(box("1a"), "newer")
    page.fill(box("2"), "only here")
    path = file_with(hw, {"1a": "older", "1b": "only there", "2": ""})
    for button, expected in [
        ("", {"1a": "newer"}),
        ("page", {"1a": "newer", "1b": "only there"}),
        ("file", {"1a": "older", "1b": "only there"}),
    ]:
        choose_file(page, path)
        assert page.text(".compared").split() == ["1a", "This", "page", "newer", "The", "file", "older"]
        page.click(f'dialog [value="{button}"]')
        page.wait_for(lambda: not page.value("#file"))
        assert answers_on(page) == expected | {"2": "only here"}
    assert "out of date (2)" in page.text("#bar")


def test_two_tabs_keep_each_others_work(hw, browser, page):
    other = browser.open(sheet_of(hw))
    page.fill(box("1a"), "1")
    other.fill(box("1b"), "2")
    page.fill(box("1c"), "3")
    for tab in (page, other):
        tab.wait_for(lambda tab=tab: answers_on(tab) == {"1a": "1", "1b": "2", "1c": "3"})
    saved = json.loads(other.download("#save", hw.beside / "saved").read_text())["answers"]
    assert [saved[item] for item in ("1a", "1b", "1c")] == ["1", "2", "3"]
    page.fill(box("1a"), "")
    other.wait_for(lambda: "out of date (1a)" in other.text("#bar"))
    assert not other.text("#notice")


def test_a_tab_that_missed_a_change_saves_it_all_the_same(hw, page):
    page.run("localStorage.setItem(Object.keys(localStorage).find((key) => key.endsWith('/1b')), '2')")
    assert json.loads(page.download("#save", hw.beside / "saved").read_text())["answers"]["1b"] == "2"


def test_two_assignments_with_one_seed_and_title_share_nothing(small, doubling_once, browser):
    makeup = Homework(small.beside / "makeup")
    makeup.root.mkdir()
    for name in ("own.yaml", "assignment.yaml"):
        shutil.copy(doubling_once / name, makeup.root)
    makeup.enrol(ROSTER)
    place = small.beside / "sheet.html"  # Firefox keeps a store for each path, so both sheets take this one
    page = browser.open(shutil.copy(sheet_of(small), place))
    page.fill(box("1a"), small.key[A]["1a"])
    saved = page.download("#save", small.beside / "saved")
    for other, said in [(sheet_of(makeup), "another assignment's"), (sheet_of(small, B), "another student's")]:
        page = browser.open(shutil.copy(other, place))
        assert said in choose_file(page, saved)
        assert answers_on(page) == {}
    assert saved.name in run("grade", makeup.root, saved).stderr
    assert makeup.answer(A, "1a")["reason"] == "other-assignment"


def test_a_choice_can_be_cleared(page):
    page.click(f'{box("4a")}[value="B"]')
    assert page.text('[data-item="4a"] .clear') == "Clear choice"
    page.click('[data-item="4a"] .clear')
    page.reload()
    assert answers_on(page) == {}
    assert not page.find('[data-item="4a"] .clear').is_displayed()


def test_the_bar_stays_in_view_and_says_when_the_file_is_out_of_date(hw, page):
    page.fill(box("1a"), "1")
    assert page.text(".state") == "1 of 8 answered Not yet saved to a file."
    page.download("#save", hw.beside / "saved")
    page.fill(box("1a"), "2")
    page.reload()
    page.run("scrollTo(0, 0)")
    assert "out of date (1a)" in page.text("#bar")
    assert page.evaluate("bar.getBoundingClientRect().bottom <= innerHeight + 1")
    page.fill(box("1a"), "1")
    assert "up to date" in page.text("#bar")


def test_the_page_says_when_it_cannot_keep_a_draft(hw, page):
    assert not page.text("#no-draft")
    page.run(FILL_STORAGE)
    page.fill(box("1a"), "1" * 50)
    page.click(box("1b"))
    assert "cannot keep your typing" in page.text("#bar")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    assert json.loads(page.download("#save", hw.beside / "saved").read_text())["answers"]["1a"] == "1" * 50
    assert "cannot keep your typing" in page.text("#bar")


def test_without_scripts_it_shows_the_questions_and_what_to_do(hw, browser):
    page = browser.open(sheet_of(hw), scripts=False)
    assert "scripts are blocked" in page.text() and f"Student ID: {A}\n1a: …" in page.text()
    assert page.count(".ask") == 8 and page.count(".ask math") > 0
    assert not page.count("input:enabled:not([hidden]), textarea:enabled") and not page.text("#bar")


def test_paper_has_every_answer_whole_and_the_name_on_each_page(hw, page):
    page.fill(box("1a"), " + ".join(f"term{n}" for n in range(80)))
    page.fill(box("5"), "\n".join(f"step{n} follows" for n in range(120)))
    page.print_to(hw.beside / "printed.pdf")
    with pypdfium2.PdfDocument(hw.beside / "printed.pdf") as pdf:
        leaves = [leaf.get_textpage().get_text_bounded() for leaf in pdf]
    assert len(leaves) > 3 and all(f"SampleStudent1{A}" in "".join(leaf.split()) for leaf in leaves)
    assert re.findall(r"term(\d+)", "".join(leaves)) == list(map(str, range(80)))
    assert re.findall(r"step(\d+)", "".join(leaves)) == list(map(str, range(120)))


def test_a_draft_from_version_0_1_0_is_offered_and_not_taken_unasked(hw, page):
    assert not page.find("#earlier").is_displayed()
    kept = {"1a": "9", "4a": "B", "5": "first line\nsecond line"}
    page.run(f"localStorage.setItem('bayes-grader/{hw.issued['id']}/{A}', {json.dumps(json.dumps(kept))})")
    page.reload()
    assert answers_on(page) == {}
    page.click("#bring-back")
    page.wait_for(lambda: page.text("#notice"))
    page.reload()
    assert answers_on(page) == kept
    assert not page.find("#earlier").is_displayed()
