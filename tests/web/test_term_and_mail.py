import io

import openpyxl
import pytest
from lxml import html

from tests.mail_servers import HOST, PASSWORD, SENDER, USER
from tests.support import ROSTER, A, B, C, D, run, snapshot

SCORES = ("출석.csv", f"학번,이름,출석,비고\n{A},,10,\n{B},,5,\n{C},,x,late\n777,<b>,3,\n".encode("cp949"))
MAIL = "/assignments/hw/mail"


def fields_of(page, action, **changes):
    """What the form would send as it stands."""
    (form,) = page.xpath(f"//form[@action='{action}']")
    for template in form.xpath(".//template"):
        template.drop_tree()
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return fields | changes


def category(row, name, weight, assignments, drop="0"):
    given = {"name": name, "weight": weight, "in": assignments, "drop": drop, "combine": "points"}
    return {f"{key}-{row}": value for key, value in given.items()}


@pytest.fixture
def course(term_course):
    term_course.add("hw1", {A: 10, B: 5, C: 10})
    term_course.add("hw2", {A: 2, B: 8})
    return term_course


def test_a_term_is_set_up_without_yaml(course, open_desk):
    desk = open_desk(course.root)
    assert "All points are simply added up" in desk.text("/term")
    page = desk.page("/term/settings")
    desk.post("/term/about", fields_of(page, "/term/about", title="Sample <course>", language="en"))
    rows = {"row": ["1", "2", "3"]} | category(1, "work", "200/3", ["hw1", "hw2"], "1") | category(3, "", "", [])
    typed = fields_of(page, "/term/categories") | rows
    assert "add up to 96.6667%" in desk.refusal("/term/categories", typed | category(2, "출석", "30", []))
    desk.post("/term/categories", typed | category(2, "출석", "100/3", []))
    assert "changed after this page was opened" in desk.refusal("/term/categories", typed | category(2, "x", "1", []))

    scale = html.fromstring(desk.post("/term/scale", {"scale": "korean"})["show"])
    letters = {name: scale.xpath(f"//input[@name='{name}']/@value") for name in ("letter", "bound")}
    desk.post("/term/letters", fields_of(page, "/term/letters") | letters)

    offered = html.fromstring(desk.post("/term/outside/columns", {"table": SCORES})["show"])
    assert offered.xpath("//input[starts-with(@name, 'column')]/@value") == ["출석"]
    chosen = {
        "table": SCORES,
        "use": "1",
        "column-1": "출석",
        "name-1": "attendance",
        "max-1": "10",
        "category-1": "출석",
    }
    assert "full marks" in desk.refusal("/term/outside", chosen | {"max-1": ""})
    assert not (course.root / "scores").exists()
    question, _ = desk.confirm("/term/outside", chosen)
    assert "3 of the 4 students" in question and "777 &lt;b&gt;" in question and "Row 4 has" in question
    assert 'value="attendance"' in desk.post("/term/outside/columns", {"table": SCORES})["show"]

    page, before = desk.page("/term/settings"), (course.root / "course.yaml").read_text("utf-8")
    for action in ("/term/about", "/term/categories", "/term/letters", "/term/outside/rules"):
        desk.post(action, fields_of(page, action))
    assert (course.root / "course.yaml").read_text("utf-8") == before
    desk.post("/term/outside/rules", fields_of(page, "/term/outside/rules", **{"blank-0": "zero"}))

    assert course.column("letter") == {A: "A+", B: "C0", C: None, D: "F"}
    downloaded = openpyxl.load_workbook(io.BytesIO(desk.get("/term/download").data))
    assert list(downloaded["steps"].values) == list(openpyxl.load_workbook(course.out)["steps"].values)
    assert "70.00 C0" in desk.text("/term")
    assert "66.6666…% × 80% + 33.3333…% × 50% = 70%" in desk.text(f"/term/student?student={B}")

    desk.post("/term/student", {"student": D, "status": "left"})
    assert course.column("letter")[D] is None
    desk.confirm("/term/outside/remove", {"remove": "attendance"})
    assert course.column("percent") == {A: 100, B: 80, C: 100, D: None}


def test_settings_that_do_not_add_up_can_be_mended_on_the_page(course, open_desk):
    course.set("categories:\n  work: {weight: 90%, assignments: [hw2, hw1]}  # as agreed\n")
    desk = open_desk(course.root)
    assert "add up to 90%" in desk.text("/term")
    desk.post("/term/categories", fields_of(desk.page("/term/settings"), "/term/categories", **{"weight-1": "100"}))
    written = (course.root / "course.yaml").read_text()
    assert "[hw2, hw1]" in written and "# as agreed" in written
    assert course.column("percent")[A] == 60


def test_a_table_replaces_its_earlier_version_and_no_other_of_its_name(course, open_desk):
    desk = open_desk(course.root)
    for name, points in (("paper", 1), ("project", 2), ("paper", 3)):
        table = ("marks.csv", f"student_id,score\n{A},{points}\n".encode())
        fields = {"table": table, "use": "1", "column-1": "score", "name-1": name, "max-1": "4"}
        question, _ = desk.confirm("/term/outside", fields)
        assert ("This replaces" in question) == (points == 3)
    row = course.term()[A]
    assert (row["paper"], row["project"], row["total"], row["max"]) == (3, 2, 17, 28)


def test_an_empty_course(tmp_path, open_desk):
    desk = open_desk(tmp_path)
    assert "Issue one first" in desk.text("/term")
    desk.post("/term/about", fields_of(desk.page("/term/settings"), "/term/about", title="Sample"))
    desk.post("/term/about", fields_of(desk.page("/term/settings"), "/term/about", title=""))
    assert "Issue one first" in desk.text("/term")


def test_categories_and_scores_in_a_browser(course, serve, browser, tmp_path):
    address = serve(course.root)
    page = browser.open(address.replace("/?", "/term/settings?"), width=1100)
    page.click("#add-category")
    for row, name, weight in ((1, "work", "70"), (2, "other", "30")):
        page.fill(f"[name=name-{row}]", name)
        page.fill(f"[name=weight-{row}]", weight)
    for box in ("[name=in-2][value=hw1]", "[name=in-1][value=hw1]", "[name=in-1][value=hw2]"):
        page.click(box)
    assert (page.value("#weights"), page.count("[name=in-2]:checked")) == ("100%", 0)
    page.click("#categories .actions button")
    page.wait_for(lambda: page.count("#said .done"))
    (tmp_path / "scores.csv").write_bytes(SCORES[1])
    page.find("[type=file]").send_keys(str(tmp_path / "scores.csv"))
    page.wait_for(lambda: page.count("#columns table"))
    page.fill("#columns [name=max-1]", "10")
    page.fill("#columns select", "other")
    page.click("#columns button")
    page.wait_for(lambda: page.count("dialog[open]"))
    page.click("dialog [value=yes]")
    page.wait_for(lambda: page.count("#removing"))
    assert course.column("percent")[A] == 72


@pytest.fixture
def mail_desk(small, open_desk, smtp):
    desk, server = open_desk(small.beside), smtp()
    settings = {"server": HOST, "port": str(server.port), "sender": SENDER, "user": USER}
    desk.post(f"{MAIL}/settings", fields_of(desk.page(MAIL), f"{MAIL}/settings", **settings))
    return desk, server, fields_of(desk.page(MAIL), MAIL, password=PASSWORD)


def test_mail_is_shown_confirmed_and_sent_once(small, mail_desk):
    desk, server, form = mail_desk
    assert "Dear Sample Student 2," in desk.text(f"{MAIL}?student={B}")
    assert "Type your mail password" in desk.refusal(MAIL, form | {"password": ""})
    assert SENDER in desk.post(f"{MAIL}/test", form)["show"]
    question = desk.post(MAIL, form)
    assert (question["title"], server.recipients) == ("Send 4 messages?", [SENDER])

    run("mail", small.root, "--sheets", "--resend", A, typed=PASSWORD)
    assert desk.post(MAIL, form | {"confirmed": question["confirmed"]})["title"] == "Send 3 messages?"
    assert desk.confirm(MAIL, form)[1]["done"] == "3 messages were sent."
    assert desk.post(MAIL, form)["notes"] == ["There is nothing to send."]
    assert server.recipients[1:] == [row[2] for row in ROSTER]

    again = form | {"resend": B}
    again["confirmed"] = desk.post(MAIL, again)["confirmed"]
    assert "done" in desk.post(MAIL, again) and "ask" in desk.post(MAIL, again)  # one yes is good for one message
    assert not any(PASSWORD.encode() in content for content in snapshot(small.beside).values())


def test_a_message_in_doubt_is_settled_in_its_row(mail_desk):
    desk, server, form = mail_desk
    server.on_kept = lambda address, connection: connection.transport.abort()
    assert f"not sent again: {A}." in desk.confirm(MAIL, form)[1]["faults"][0]
    assert "May or may not have gone" in desk.text(MAIL)
    assert (
        desk.page(MAIL).xpath("//form[@id='sending']//button | //button[@form='sending']")[0].text == "Check and send"
    )
    desk.post(f"{MAIL}/arrived", {"kind": "sheets", "arrived": A})
    assert "To send: 3 · Sent: 1" in desk.text(MAIL)


def test_the_term_calls_an_assignment_by_its_title_unless_two_have_it(small, open_desk):
    desk = open_desk(small.beside)
    for expected in (["Homework"], ["homework", "hw"]):
        chips = desk.page("/term/settings").xpath("//input[@name='not_counted']/..")
        assert [chip.text_content().strip() for chip in chips] == expected
        desk.post("/new", {"title": "Homework", "language": "en"})
