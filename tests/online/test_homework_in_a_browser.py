"""A student's homework, from the first key to the receipt."""

import pytest

from tests.online.sheets import OnlineSheet, configure, hours_from_now, photo
from tests.support import A, read_csv, run

LOSE_THE_CONNECTION = "window.connected = fetch; window.fetch = () => Promise.reject(new TypeError())"
LOSE_THE_REPLIES = "window.connected = fetch; window.fetch = (...all) => connected(...all).then(() => Promise.reject())"
COME_BACK = "window.fetch = window.connected; window.dispatchEvent(new Event('online'))"


def box(item):
    return f"[data-item='{item}'] textarea"


def says(page, words):
    page.wait_for(lambda: words in page.text("#status"))


@pytest.fixture
def opened(browser, serve_class):
    def open_sheet(hw):
        configure(hw, online=True, due=hours_from_now(2))
        served = serve_class(hw.beside)
        page = browser.open(f"{served.url}/me")
        served.sign_in(page.driver, A)
        page.reload()
        page.click("a.homework")
        page.wait_for(lambda: page.count("#hand-in"))
        return page

    return open_sheet


def test_a_student_does_their_homework_on_a_phone(opened, hw, tmp_path):
    page, key = opened(hw), hw.key[A]
    page.find(box("1c")).send_keys(key["1c"])
    page.wait_for(lambda: page.text("[data-item='1c'] .read-back").strip())
    for item in ("1a", "1b", "2", "3", "5"):
        page.fill(box(item), key[item])
    page.click(f"[data-item='4a'] input[value='{key['4a']}']")
    says(page, "Draft saved. Not handed in yet.")
    assert page.fits_its_width

    page.reload()
    assert page.value(box("5")) == key["5"]
    (tmp_path / "page.jpg").write_bytes(photo())
    page.find("#files input").send_keys(str(tmp_path / "page.jpg"))
    page.wait_for(lambda: "page.jpg" in page.text("#attached") and page.find("#hand-in").is_enabled())
    page.click("#hand-in")
    assert page.text("#blanks b") == "4b"
    page.click("#sure [value=yes]")
    says(page, "Handed in")
    first = page.text("#receipt code")

    page.find(box("4b")).send_keys(f"({key['4b']}")
    page.wait_for(lambda: "still open" in page.text("[data-item='4b'] .read-back"))
    page.click("#hand-in")
    assert page.text("#unread b") == "4b"
    page.click("#sure [value='']")
    page.fill(box("4b"), key["4b"])
    says(page, "Hand in again")
    page.click("#hand-in")
    says(page, "Handed in")
    assert page.text("#receipt code") != first
    run("grade", hw.root)
    assert read_csv(hw.root / "results" / "grades.csv")[0]["total"] == "11"


def test_a_draft_outlasts_a_lost_connection_and_meets_a_second_device(opened, small, open_class):
    page, phone = opened(small), OnlineSheet(open_class(small.beside).student(A))
    page.run(LOSE_THE_REPLIES)
    page.fill(box("1a"), "1")
    says(page, "No connection")
    page.fill(box("1a"), "12")
    page.run(COME_BACK)
    says(page, "Draft saved")
    assert phone.type()["answers"]["1a"]["text"] == "12"

    page.run(LOSE_THE_CONNECTION)
    page.fill(box("1a"), "typed with no connection")
    phone.type({"1a": "typed on the phone", "1b": "this too"})
    page.reload()
    says(page, "Choose which to keep")
    assert (page.value(box("1a")), page.value(box("1b"))) == ("typed with no connection", "this too")
    assert page.text(".conflict pre") == phone.type()["answers"]["1a"]["text"] == "typed on the phone"
    page.click(".conflict [value=mine]")
    says(page, "Draft saved")
    assert phone.type()["answers"]["1a"]["text"] == "typed with no connection"

    page.run(LOSE_THE_CONNECTION)
    page.fill(box("1b"), "typed as the deadline passed")
    configure(small, due=hours_from_now(-1))
    page.reload()
    page.wait_for(lambda: page.value(box("1b")) == "typed as the deadline passed")
    assert "Your instructor can see it" in page.text("#standing")
