"""The answer box, its palette and its read-back, on a homework page in a browser."""

import pytest
from selenium.webdriver import Keys

from tests.support import A, Homework

PROBLEM = r"""id: boxes
text: Let $\mu \sim N(0, 1)$, and observe $x$ with variance 1.
model: mu ~ Normal(0, 1); x ~ Normal(mu, 1)
data: x
parts:
  - {ask: posterior(mu), text: Give the posterior.}
  - {ask: derive(mu), text: Derive it.}
  - {text: Is it proper?, choices: [{text: "Yes", correct: true}, {text: "No"}]}
  - {ask: mean(mu), text: Give its mean.}
"""
SHORT, LONG, CHOICE, LAST = (f".part[data-item='1{letter}']" for letter in "abcd")
WIDE = "p(mu|x) ∝ " + " * ".join(f"exp(-(x - mu + {n})^2/(2*{n}))" for n in range(1, 9))
# Notes each read-back that is asked for, and fails it while `window.isCutOff`.
WATCH = """
window.asked = [];
const own = window.fetch;
window.fetch = (address, options) => {
  if (!address.endsWith("read-back")) return own(address, options);
  asked.push(JSON.parse(options.body).text);
  return window.isCutOff ? Promise.reject(new TypeError()) : own(address, options);
};
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "boxes.yaml").write_text(PROBLEM, "utf-8")
    for name in ("chromium-typing", "chromium-layout", "firefox-typing", "firefox-layout"):
        Homework.issue(folder / name, "--problems", folder / "boxes.yaml").settle("online: true")
    return folder


@pytest.fixture
def sheet(browser, course, serve_class):
    """Opens a homework that no other test has typed in."""

    def opened(name):
        served = serve_class(course)
        page = browser.open(served.url + "/me")
        served.sign_in(page.driver, A)
        page.driver.get(f"{served.url}/me/homework/{browser.name}-{name}")
        page.run(WATCH)
        return page

    return opened


def read_as(page, part, words):
    page.wait_for(lambda: words in page.text(f"{part} .read-back") and not page.count(f"{part} .stale"))


def key(part, face):
    return f"{part} .palette [data-types='{face}']"


def test_typing_with_the_palette_and_the_keyboard(browser, sheet):
    page = sheet("typing")
    box = page.find(f"{SHORT} textarea")
    box.send_keys("N(, 3)", Keys.ENTER, *[Keys.ARROW_LEFT] * 4)
    page.click(key(SHORT, "(|)/()"))
    assert page.driver.switch_to.active_element == box
    page.driver.switch_to.active_element.send_keys("x", *[Keys.ARROW_RIGHT] * 3, "2")
    assert page.value(f"{SHORT} textarea") == "N((x)/(2), 3)"
    read_as(page, SHORT, "and variance")
    assert page.evaluate("asked.at(-1)") == "N((x)/(2), 3)"

    box.send_keys(Keys.END, Keys.TAB)
    page.driver.switch_to.active_element.send_keys(*[Keys.ARROW_RIGHT] * 3)
    page.driver.switch_to.active_element.send_keys(Keys.ENTER)
    assert page.value(f"{SHORT} textarea").endswith("3)sqrt()")
    assert page.driver.switch_to.active_element == box

    page.fill(f"{SHORT} textarea", "😀 3 */ 4 <img src=x>")
    read_as(page, SHORT, "cannot be read")
    assert not page.count(f"{SHORT} img")
    page.fill(f"{SHORT} textarea", "😀 N(3, 4))")
    read_as(page, SHORT, "closes nothing")
    page.click(f"{SHORT} [data-at]")
    assert page.evaluate("arguments[0].value.slice(arguments[0].selectionStart)", box) == ")"

    page.click(f"{CHOICE} input")
    page.click(f"{CHOICE} .clear")
    assert not page.count(f"{CHOICE} input:checked")

    if browser.name == "chromium":  # whose input method and touch screen can be driven
        page.fill(f"{SHORT} textarea", "")
        box.click()
        page.driver.execute_cdp_cmd("Input.imeSetComposition", {"text": "평", "selectionStart": 1, "selectionEnd": 1})
        page.click(key(SHORT, "μ"))
        place = page.evaluate("arguments[0].getBoundingClientRect().toJSON()", page.find(key(SHORT, "∝")))
        finger = {"x": place["x"] + 10, "y": place["y"] + 10}
        for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
            page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for(lambda: page.value(f"{SHORT} textarea") == "평μ∝")
        assert page.driver.switch_to.active_element == box


def test_the_page_holds_still_and_outlasts_a_lost_connection(sheet):
    page = sheet("layout")
    height = f'document.querySelector("{LONG} textarea").offsetHeight'
    empty = page.evaluate(height)
    page.run("window.isCutOff = true")
    page.fill(f"{LONG} textarea", "\n".join([WIDE, "x" * 90, "= (" + "y" * 90]))
    assert page.evaluate(height) > empty
    page.click(f"{LAST} textarea")
    read_as(page, LONG, "cannot be read back just now")

    top = f'Math.round(document.querySelector("{LAST} textarea").getBoundingClientRect().top)'
    before = page.evaluate(top)
    page.run("document.documentElement.style.overflowAnchor = 'none'; window.isCutOff = false")  # as in Safari
    page.wait_for(lambda: page.count(f"{LONG} .step") == 3)
    assert abs(page.evaluate(top) - before) <= 1
    page.click(f"{LAST} .more")
    assert page.fits_its_width
