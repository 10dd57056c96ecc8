"""A student practises on a phone."""

from selenium.webdriver.common.keys import Keys

from tests.practising import PracticeCourse, Practising
from tests.support import A


def test_a_student_practises_a_calculation_and_a_derivation(browser, serve_class, open_class, tmp_path):
    course = PracticeCourse(tmp_path / "course")
    course.issue("hw", "why-approximate")
    course.open("beta-update", "gamma-poisson-proof", "why-approximate")
    served = serve_class(course.root)
    page = browser.open(f"{served.url}/me")
    served.sign_in(page.driver, A)

    def open_problem(source):
        page.driver.get(f"{served.url}/me/practice")
        page.click(f"[data-problem={source}] a")
        page.wait_for(lambda: page.count(".help"))
        return Practising(open_class(course.root), A, source)

    def press(selector):
        page.click(selector)
        page.wait_for(lambda: page.count("#attempt[aria-busy=false]"))

    def line_states():
        return page.evaluate("[...document.querySelectorAll('.lines li')].map((line) => line.className)")

    stored = open_problem("beta-update")
    page.find("[name='1a']").send_keys("0", Keys.ENTER)
    page.wait_for(lambda: page.count("[data-item='1a'] [data-status=incorrect]"))
    for label, answer in stored.right_answers.items():
        page.fill(f"[name='{label}']", answer)
    press("#check")
    assert page.text("#foot .done:not([hidden])") == "Solved alone"
    before = stored.variant.values
    press("#again")
    assert stored.variant.values != before
    assert page.value("[name='1a']") == ""

    first, second, last = open_problem("gamma-poisson-proof").variant.keys[0].split("\n")
    page.find("textarea").send_keys(first, Keys.ENTER, second, " * lambda")
    page.wait_for(lambda: line_states() == ["valid", "writing"])
    page.find("textarea").send_keys(Keys.ENTER)
    page.wait_for(lambda: line_states() == ["valid", "wrong"])
    press(".help button")
    page.reload()
    page.wait_for(lambda: line_states() == ["valid", "wrong"])
    assert page.text(".hints").startswith("Next: ")
    page.fill("textarea", f"{first}\n{second}\n{last}")
    press("#check")
    press("#solution")
    assert "kernel" in page.text(".solution")
    assert page.fits_its_width

    page.click(".back a")
    page.wait_for(lambda: page.count(".exercises"))
    assert "Solved with hints" in page.text("[data-problem=gamma-poisson-proof]")
    assert "Title of hw" in page.text("[data-problem=why-approximate]")
