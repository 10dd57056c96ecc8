"""What every page does in a real browser."""

import pytest

from tests.support import A, Homework, run

MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture(scope="module", params=["en", "ko"])
def marked(request, tmp_path_factory):
    hw = Homework.issue(tmp_path_factory.mktemp("pages") / "hw", "--lang", request.param, roster=[[A, MARKUP, ""]])
    hw.grade({A: hw.key[A] | {"1c": MARKUP, "2": "0.99", "5": MARKUP + "\n" + hw.key[A]["5"]}})
    run("release", hw.root)
    return hw.root


def test_pages_fit_a_phone_and_keep_text_as_text(marked, browser):
    for name in (f"sheets/{A}.html", f"key/solutions/{A}.html", f"results/feedback/{A}.html", "results/report.html"):
        page = browser.open(marked / name)
        assert MARKUP in page.text(), name
        assert page.fits_its_width, name
