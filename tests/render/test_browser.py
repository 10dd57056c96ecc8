"""The pages in real Chromium, where one is installed."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support import A, Homework, run

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
PHONE = {"width": 360, "height": 700}


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_context(viewport=PHONE, offline=True).new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        yield page
        browser.close()
    assert not faults


def test_from_typing_to_the_grade(hw, page):
    page.goto((hw.root / "sheets" / f"{A}.html").as_uri())
    for item, answer in hw.key[A].items():
        if item == "4a":
            page.check(f'[name="4a"][value="{answer}"]')
        else:
            page.fill(f'[name="{item}"]', answer)
    page.reload()
    assert page.input_value('[name="5"]') == hw.key[A]["5"]
    assert page.locator('[name="1c"] + .preview .katex .mfrac').count() == 1
    with page.expect_download() as download:
        page.click("#save")
    saved = hw.beside / download.value.suggested_filename
    download.value.save_as(saved)
    run("grade", hw.root, saved)
    assert hw.totals[A] == 11


@pytest.mark.parametrize("language", ["en", "ko"])
def test_pages_are_typeset_fit_a_phone_and_keep_text_as_text(tmp_path, page, language):
    attack = "<img src=x onerror=alert(1)></script>"
    hw = Homework.issue(tmp_path / "hw", "--lang", language, roster=[[A, attack, ""]])
    hw.grade({A: hw.key[A] | {"1c": attack, "2": "0.99", "5": attack + "\n" + hw.key[A]["5"]}})
    run("release", hw.root)
    for name in (f"sheets/{A}.html", f"key/solutions/{A}.html", f"results/feedback/{A}.html", "results/report.html"):
        page.goto((hw.root / name).as_uri())
        assert attack in page.inner_text("main")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name
        assert page.locator(".math .katex").count() == page.locator(".math").count()
        assert not page.locator(".katex-error").count()
