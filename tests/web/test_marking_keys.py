"""What only the marking screen's script does: keys, undo and the viewer."""

import pytest
from selenium.webdriver import Keys

from grader.services.kept_open import current_book
from tests.support import A, B, C
from tests.web.test_marking import DOUBT, SCREEN, picture

_KEYS_AT_ONCE = """
    for (const key of arguments) {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ...key }));
    }
"""
_HAS_FETCHED_THE_NEXT_CASE = "performance.getEntriesByType('resource').some((one) => one.name.includes('/ahead'))"
MARKUP = "<img src=x onerror=\"document.title='ran'\"><script>document.title='ran'</script>"


class Screen:
    def __init__(self, page, hw):
        self.page, self._root = page, hw.root.resolve()

    def settle(self):
        self.page.wait_for(lambda: self.page.find("#marking").get_attribute("aria-busy") == "false")

    def press(self, *keys):
        """Each once the case before it has been seen."""
        for key in keys:
            self.settle()
            self.page.driver.switch_to.active_element.send_keys(key)
        self.settle()

    def press_at_once(self, *events):
        self.settle()
        self.page.run(_KEYS_AT_ONCE, *events)
        self.settle()

    def is_at(self, student, item):
        return f"student={student}&item={item}&" in self.page.driver.current_url

    @property
    def points(self):
        return [record.marks["1a"].points for record in current_book(self._root).records[:3]]


@pytest.fixture
def screen_of(browser, serve):
    def open_screen(hw):
        address = serve(hw.beside)
        page = browser.open(address, width=1280)
        page.driver.get(address.partition("/?")[0] + SCREEN)
        return Screen(page, hw)

    return open_screen


@pytest.fixture
def screen(screen_of, small):
    small.grade({student: {"1a": DOUBT} for student in (A, B, C)})
    return screen_of(small)


def test_keys_count_by_their_place_and_only_for_a_case_that_was_seen(screen):
    screen.press_at_once({"code": "KeyF", "key": "ㄹ"}, {"code": "KeyZ"}, {"code": "KeyF"})
    screen.press_at_once({"code": "KeyF", "repeat": True}, {"code": "KeyF", "isComposing": True})
    assert screen.points == [1, None, None]
    screen.press("n", "fuzzy 1", Keys.ESCAPE)
    assert screen.points == [1, None, None]
    screen.press("h", "p", "0.25" + Keys.ENTER)
    assert screen.points == [1, 0.5, 0.25]
    assert "Nothing waits" in screen.page.text("#end")
    screen.page.reload()
    screen.press("u", "u")
    assert screen.is_at(B, "1a")
    assert screen.points == [1, None, None]
    assert screen.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_refused_mark_brings_its_case_back_with_what_was_typed(screen):
    screen.page.wait_for(lambda: screen.page.evaluate(_HAS_FETCHED_THE_NEXT_CASE))
    screen.press("n", "Too many", Keys.ESCAPE, "p", "7" + Keys.ENTER)
    assert "from 0 to 1" in screen.page.text("#refusal")
    assert (screen.is_at(A, "1a"), screen.page.value("[name=note]")) == (True, "Too many")
    assert screen.points == [None, None, None]


def test_a_comment_is_added_chosen_saved_by_going_on_and_changed(screen):
    screen.press("a", f"Two answers{Keys.TAB}0.25{Keys.ENTER}", Keys.ENTER, "1", Keys.ARROW_RIGHT)
    assert screen.points == [0.75, 0.75, None]
    screen.press(Keys.SHIFT + "1")
    screen.page.fill(".editor:not([hidden]) [name=worth]", "0.5")
    screen.page.driver.switch_to.active_element.send_keys(Keys.ENTER)
    screen.page.wait_for(lambda: "2 students" in screen.page.text("#question"))
    screen.page.click("#question [value=yes]")
    screen.press("g", "student 2" + Keys.ENTER)
    assert screen.is_at(B, "1a")
    assert screen.points == [0.5, 0.5, None]


def test_a_photo_keeps_its_page_zoom_and_turn_while_answers_are_typed_in(screen_of, small):
    small.inbox({f"{A}.pdf": picture("PDF", 2)})
    screen = screen_of(small)
    page = screen.page
    screen.press("]")
    page.wait_for(lambda: page.text("#viewer output") == "2 / 2")
    screen.press("r", "=", "t", small.key[A]["1a"])
    page.wait_for(lambda: "Correct" in page.text("#read-back"))
    assert screen.points[0] is None
    screen.press(Keys.ENTER)
    assert screen.points[0] == 1
    assert screen.is_at(A, "1b")
    assert (page.text("#viewer output"), page.text("[data-do=fit]")) == ("2 / 2", "125%")
    size = page.find("#viewer figure").size
    assert size["width"] > size["height"]


def test_a_students_markup_stays_text(screen_of, small):
    small.grade({A: {"1a": MARKUP}})
    small.inbox({f"{B}.svg": f"<svg xmlns='http://www.w3.org/2000/svg'>{MARKUP}</svg>", f"{C}.html": MARKUP})
    screen = screen_of(small)
    for student in (A, B, C):
        screen.settle()
        assert screen.is_at(student, "1a")
        assert student == C or MARKUP in screen.page.text("#work")
        assert screen.page.count("#work :is(script, svg, img[src=x])") == 0
        screen.press(Keys.ARROW_RIGHT)
    assert screen.page.driver.title != "ran"
