"""The tool is at localhost and the platform at 127.0.0.1, which are two sites. Third-party cookies are blocked."""

import pytest
from flask import Response
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsers import DESKTOP


@pytest.fixture
def framed(lti, serve_class):
    site = serve_class(lti.course.root).desk.site
    site.url = lti.lms.tool_url = site.url.replace("127.0.0.1", "localhost")
    return lti


def in_the_frame(browser, lti, path, selector):
    page = browser.open(f"{lti.lms.url}/course/{path}", width=DESKTOP)
    page.driver.switch_to.frame(0)
    page.wait_for(lambda: page.count(selector))
    return page


def in_a_new_window(page, button, selector):
    """Returns the text of what is selected there."""
    driver, before = page.driver, set(page.driver.window_handles)
    page.click(button)
    (window,) = page.wait_for(lambda: set(driver.window_handles) - before)
    driver.switch_to.window(window)
    text = WebDriverWait(driver, 30, 0.05).until(lambda _: driver.find_element("css selector", selector).text)
    driver.close()
    driver.switch_to.window(driver.window_handles[0])
    return text


def test_a_student_works_inside_the_frame_and_staff_in_a_window(browser, framed):
    page = in_the_frame(browser, framed, "u1?assignment=hw", ".who")
    assert (page.text(".who"), page.evaluate("location.pathname")) == ("Sample Student 1", "/me/homework/hw")
    page.click("#sign-out")  # a post from inside the frame
    page.wait_for(lambda: page.evaluate("document.body?.innerText.includes('not signed in')"))
    framed.decide("teacher", "instructor")
    page = in_the_frame(browser, framed, "teacher?deep", "button")
    page.click("button")
    page.wait_for(lambda: page.count("#linked"))
    assert framed.lms.links[0]["custom"] == {"assignment": "hw"}
    page = in_the_frame(browser, framed, "teacher", "#to-the-desk")
    assert "LMS" in in_a_new_window(page, "#to-the-desk", ".places")


def test_where_the_cookie_does_not_stick_it_opens_its_own_window(browser, framed, monkeypatch):
    def as_if_the_browser_knew_no_partitions(response, *arguments, **options):
        set_cookie(response, *arguments, **options | {"partitioned": False})

    set_cookie = Response.set_cookie
    monkeypatch.setattr(Response, "set_cookie", as_if_the_browser_knew_no_partitions)
    monkeypatch.setattr("grader.web.students.lti._cookie_name", lambda: "one-that-no-other-test-has-set")
    page = in_the_frame(browser, framed, "u2?assignment=hw", "#own-window")
    assert in_a_new_window(page, "#own-window", ".who") == "Sample Student 2"
    browser.faults[:] = [fault for fault in browser.faults if "Cookie" not in fault]  # Firefox reports its refusal


def test_the_platform_may_frame_students_pages_and_never_the_desk(lti, serve_class):
    lti.served.desk.site.framed_by = serve_class(lti.course.root).desk.site.framed_by
    policies = [
        guest.get(page).headers["Content-Security-Policy"]
        for guest, page in ((lti.launch("u1")[0], "/me"), (lti.desk, "/lms"))
    ]
    assert f"frame-ancestors 'self' {lti.lms.url};" in policies[0] and "frame-ancestors 'self';" in policies[1]
