import io
import json
import zipfile

import pytest
from lxml import html

from grader.course.folder import Folder
from grader.course.roster import read_roster
from grader.course.settings import load_settings
from tests.support import DOUBLING, ROSTER, A, B, Homework, refusal, run, snapshot, write_csv, write_workbook

HEADER = ["student_id", "name", "email"]
SETUP = "/assignments/hw/setup"


def form(desk, address=SETUP, **changes):
    """What a browser would send from the form with that address."""
    (found,) = desk.page(SETUP).xpath(
        f"//main//form[{'not(@action)' if address == SETUP else f'@action={address!r}'}]"
    )[:1]
    sent = {}
    for name, value in found.form_values():
        sent.setdefault(name, []).append(value)
    return sent | {name.replace("__", "-"): value for name, value in changes.items()}


def settings_of(homework):
    return load_settings(Folder(homework.root))


@pytest.fixture
def draft(tmp_path, open_desk):
    """A course with two problems of its own, and an assignment that has both."""
    course = tmp_path / "course"
    (course / "problems").mkdir(parents=True)
    for name in ("one", "two"):
        (course / "problems" / f"{name}.yaml").write_text(DOUBLING.replace("doubling", name))
    desk = open_desk(course)
    assert desk.post("/new", {"title": "HW", "language": "en"})["go"] == SETUP
    desk.post(SETUP, form(desk, add=["problems/one.yaml", "problems/two.yaml"]))
    return desk, Homework(course / "hw")


@pytest.fixture
def issued(small, open_desk):
    return open_desk(small.beside), small


def issue(desk):
    (seen,) = desk.page(f"{SETUP}/preview").xpath("//input[@name='seen']/@value")
    return desk.post(f"{SETUP}/issue", {"seen": seen})


@pytest.mark.parametrize(
    ("title", "name"),
    [("../../3주차: 과제?", "3주차-과제"), ("CON", "assignment-con"), ("Problems", "problems-2"), ("?", "assignment")],
)
def test_a_new_assignment_gets_a_safe_folder(tmp_path, open_desk, title, name):
    desk = open_desk(tmp_path)
    for _ in range(2):
        address = desk.post("/new", {"title": title, "language": "ko"})["go"]
    assert (len(list(tmp_path.iterdir())), load_settings(Folder(tmp_path / name)).title) == (2, title)
    assert title in desk.text(address)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_ready_made_week_gives_the_title_and_problems(tmp_path, open_desk, language):
    desk = open_desk(tmp_path, language)
    name = desk.page("/new").xpath("//input[@name='set']/@value")[1]
    page = desk.get(desk.post("/new", {"title": "", "language": "en", "set": name})["go"]).text
    settings = load_settings(Folder(tmp_path / "week-1-bayes-rule"))
    assert (page.count('class="problem"'), settings.seed in page) == (len(settings.problems), False)


def test_a_blank_assignment_cannot_be_previewed_or_issued(tmp_path, open_desk):
    desk = open_desk(tmp_path)
    desk.post("/new", {"title": "HW", "language": "en"})
    assert "no problems yet" in desk.post(SETUP, form(desk, then="preview"))["faults"][0]
    assert "no problems yet" in refusal("generate", tmp_path / "hw", "--count", "2")
    assert desk.page(SETUP).xpath("//code/text()") == ["**bold**", "$x^2$"]


def test_textbook_numbers_are_chosen_by_problem(tmp_path, open_desk):
    run("init", tmp_path / "hw", "--problems", "10.1,10.2")
    desk = open_desk(tmp_path)
    desk.post(SETUP, form(desk, numbers__1="textbook"))
    assert [entry.variant for entry in settings_of(Homework(tmp_path / "hw")).problems] == ["random", "textbook"]
    assert len(desk.page(SETUP).xpath("//input[@name='add'][@disabled]")) == 2


def test_an_untouched_form_changes_nothing(draft):
    desk, homework = draft
    homework.settle("due: 2027-03-14 23:59:30+09:00\nlate_penalty: {flat: 1/3}\npoints: {1a: 1/3}\ntolerance: exact")
    before = snapshot(homework.root)
    desk.post(SETUP, form(desk))
    assert snapshot(homework.root) == before


def test_the_form_sets_what_the_file_can(draft):
    desk, homework = draft
    changes = {"due": "2027-03-14T18:00", "timezone": "Asia/Seoul", "per_day": "12.5", "versions": "2", "on_paper": ""}
    desk.post(SETUP, form(desk, points__1b="2.5", tolerance__2a=["rel", "0.5"], tolerance=["digits", "4"], **changes))
    settings = settings_of(homework)
    assert (settings.due, settings.late_penalty.per_day, settings.points) == ("2027-03-14 18:00", 0.125, {"1b": 2.5})
    assert (settings.item_tolerance, settings.tolerance) == ({"2a": {"rel": "0.005"}}, {"digits": "4"})
    assert (settings.versions, settings.is_on_paper) == (2, False)


def test_points_follow_their_problem_when_it_moves_or_another_goes(draft):
    desk, homework = draft
    desk.post(SETUP, form(desk, points__1a="3", points__2b="5", lift="1"))
    assert settings_of(homework).points == {"2a": 3, "1b": 5}
    desk.post(SETUP, form(desk, remove="0"))
    settings = settings_of(homework)
    assert ([entry.use for entry in settings.problems], settings.points) == (["../problems/one.yaml"], {"1a": 3})


def test_an_old_form_does_not_undo_a_newer_change(draft):
    desk, homework = draft
    old = form(desk)
    homework.settle("points: {1a: 7}")
    desk.post(SETUP, old | {"points-1b": "2"})
    assert settings_of(homework).points == {"1a": 7, "1b": 2}
    assert "changed elsewhere" in desk.refusal(SETUP, old | {"points-1a": "3"})
    desk.post(SETUP, form(desk, lift="1"))
    assert "list of problems" in desk.post(SETUP, old | {"remove": "0"})["faults"][0]
    assert len(settings_of(homework).problems) == 2


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"add": "../outside.yaml"}, "no longer there"),
        ({"points__1a": "-1"}, "Item 1a"),
        ({"tolerance__1a": ["digits", "40"]}, "1 to 10"),
        ({"due": "2027-03-14T18:00"}, "time zone"),
        ({"flat": "10"}, "needs a deadline"),
        ({"title": " "}, "needs a title"),
        ({"instructions": r"$\frac{1}$"}, "Instructions: "),
        ({"roster": ("a.csv", b"x,y\n1,2\n")}, "a.csv: "),
        ({"class": "numbered", "count": "many"}, "1 to 10000"),
    ],
)
def test_a_refused_form_writes_nothing(draft, changes, said):
    desk, homework = draft
    (homework.beside.parent / "outside.yaml").write_text(DOUBLING)
    before = snapshot(homework.root)
    assert said in desk.refusal(SETUP, form(desk, language="ko", **changes))
    assert snapshot(homework.root) == before


def test_the_preview_freezes_nothing_and_is_what_gets_issued(draft, tmp_path):
    desk, homework = draft
    desk.post(SETUP, form(desk, roster=write_workbook(tmp_path / "class.xlsx", [HEADER, *ROSTER[::-1]])))
    assert "01001Sample Student 1sample1@example.com" in desk.text(SETUP)
    before = snapshot(homework.root)
    shown, printed = desk.page(f"{SETUP}/sheet.html"), desk.get(f"{SETUP}/sheet.pdf").data
    assert snapshot(homework.root) == before
    assert issue(desk)["done"] == "4 new sheets were issued."
    sheet = html.parse(homework.root / f"sheets/{A}.html").getroot()
    assert shown.forms[0].text_content() == sheet.forms[0].text_content()
    assert printed == (homework.root / f"sheets/{A}.pdf").read_bytes()
    names = zipfile.ZipFile(io.BytesIO(desk.get(f"{SETUP}/files/sheets.zip").data)).namelist()
    assert sorted(names) == [f"{row[0]}.{kind}" for row in ROSTER for kind in ("html", "pdf")]
    for link in desk.page(SETUP).xpath("//a[@download]/@href"):
        assert desk.get(link).data


def test_a_change_after_the_preview_is_not_issued_unseen(draft):
    desk, homework = draft
    desk.post(SETUP, form(desk, **{"class": "numbered", "count": "2"}))
    (seen,) = desk.page(f"{SETUP}/preview").xpath("//input[@name='seen']/@value")
    homework.settle("versions: 2")
    assert "after this preview" in desk.refusal(f"{SETUP}/issue", {"seen": seen})
    assert "Version B" in desk.text(f"{SETUP}/sheet.html?version=B")


def test_the_class_of_another_assignment_keeps_its_accounts(draft, tmp_path):
    desk, homework = draft
    canvas = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section"], ["=Sample", "77", "007", "s1", "A"]]
    run("init", homework.beside / "first", "--problems", homework.beside / "problems/one.yaml")
    run("generate", homework.beside / "first", "--roster", write_csv(tmp_path / "c.csv", canvas), "--format", "html")
    desk.post(SETUP, form(desk, **{"class": "borrowed"}))
    assert read_roster(homework.root / "roster.csv") == read_roster(tmp_path / "c.csv")


def test_an_assignment_that_was_only_exported_as_a_quiz_can_be_given_sheets(draft):
    desk, homework = draft
    homework.export("moodle", "quiz.xml", "--variants", "2")
    assert desk.page(SETUP).xpath("//button[@value='numbered']")
    desk.confirm(f"{SETUP}/roster", {"class": "numbered", "count": "2"})
    assert list(homework.key) == ["S001", "S002"]


def test_a_new_roster_shows_first_who_joins_and_leaves(issued, tmp_path):
    desk, homework = issued
    roster, key = write_csv(tmp_path / "new.csv", [HEADER, *ROSTER[1:], ["09", "<b>Late", ""]]), homework.key
    before = snapshot(homework.root)
    asked = desk.post(f"{SETUP}/roster", {"roster": roster})["ask"]
    assert ("&lt;b&gt;Late" in asked, A in asked, B in asked, snapshot(homework.root)) == (True, True, False, before)
    desk.confirm(f"{SETUP}/roster", {"roster": roster})
    assert (homework.key[B], A in homework.key, "09" in homework.key) == (key[B], False, True)


def test_a_doubtful_roster_needs_saying_that_they_are_the_same_people(issued, tmp_path):
    desk, homework = issued
    roster, key = write_csv(tmp_path / "new.csv", [HEADER, ["777", ROSTER[0][1], ""], *ROSTER[1:]]), homework.key
    assert "These are the same people" in desk.refusal(f"{SETUP}/roster", {"roster": roster})
    desk.confirm(f"{SETUP}/roster", {"roster": roster, "same_people": "on"})
    assert homework.key["777"] == key[A]


def test_new_points_and_a_new_deadline_show_first_whose_marks_would_change(issued):
    desk, homework = issued
    homework.grade({A: homework.key[A]}, "--submitted", "2027-03-15 09:00+00:00")
    asked, _ = desk.confirm(f"{SETUP}/rekey", form(desk, f"{SETUP}/rekey", points__1a="3"))
    assert (A in asked, homework.totals[A]) == (True, 4)
    late = form(desk, f"{SETUP}/deadline", due="2027-03-14T23:59", timezone="UTC", flat="50")
    assert (A in desk.post(f"{SETUP}/deadline", late)["ask"], homework.totals[A]) == (True, 4)
    desk.confirm(f"{SETUP}/deadline", late)
    assert homework.totals[A] == 2


def test_rewording_keeps_the_numbers_and_a_fault_keeps_the_settings(issued):
    desk, homework = issued
    address, key = f"{SETUP}/reword", homework.key
    faulty = form(desk, address, instructions=r"$\frac{1}$")
    desk.refusal(address, faulty | {"confirmed": desk.post(address, faulty)["confirmed"]})
    assert settings_of(homework).instructions == ""
    desk.confirm(address, form(desk, address, instructions="Closed book."))
    assert ("Closed book." in (homework.root / f"sheets/{A}.html").read_text("utf-8"), homework.key) == (True, key)


def test_starting_again_keeps_the_class_and_sets_the_work_aside(issued):
    desk, homework = issued
    homework.grade({A: homework.key[A]})
    key, sent = homework.key, form(desk, f"{SETUP}/again")
    asked, _ = desk.confirm(f"{SETUP}/again", sent)
    assert "marks no longer count" in asked
    assert Homework(homework.root / "earlier-issue-1").totals[A] == 2
    issue(desk)
    assert (homework.key.keys(), homework.key == key) == (key.keys(), False)
    assert "meanwhile" in desk.refusal(
        f"{SETUP}/again", sent | {"confirmed": desk.post(f"{SETUP}/again", sent)["confirmed"]}
    )


def test_the_picker_searches_shows_and_adds(draft, serve, browser):
    _, homework = draft
    address = serve(homework.beside)
    page = browser.open(address.replace("/?", f"{SETUP}?"), width=1280)
    page.fill("[name=points-1a]", "4")
    page.click("[data-opens=picker]:not([data-source])")
    page.fill("#search", "포아송")
    assert 0 < page.count(".offer:not([hidden])") < page.count(".offer")
    page.click(".offer:not([hidden]) input")
    page.wait_for(lambda: page.count("#example .part"))
    source = page.value(".offer input:checked")
    page.click("#add")
    page.wait_for(lambda: page.count(".problem") == 3)
    assert (settings_of(homework).problems[2].use, settings_of(homework).points) == (source, {"1a": 4})
    assert json.loads(page.value("[name=opened]"))["timezone"]


@pytest.mark.parametrize("name", ["class.pdf", "class.HWP", "class.docx", "photo.jpg"])
def test_a_document_in_the_rosters_box_is_called_what_it_is(draft, name):
    desk, _ = draft
    assert "cannot be read as a table" in desk.refusal(SETUP, form(desk, roster=(name, b"\xff\xd8\xff\xe0\0")))


def test_the_preview_points_out_a_deadline_that_has_passed(draft):
    desk, _ = draft
    for year, has_passed in ((2001, True), (2999, False)):
        desk.post(SETUP, form(desk, due=f"{year}-03-14T23:59", timezone="UTC"))
        assert ("has passed already" in desk.text(f"{SETUP}/preview")) == has_passed


def test_an_extension_that_would_extend_nothing_is_refused(issued):
    desk, homework = issued
    homework.settle("due: 2027-03-14 23:59\ntimezone: UTC")
    for until in ("2026-03-20T23:59", "2027-03-14T23:59"):
        fields = {"student": A, "until": until}
        assert "must end after" in desk.refusal(f"/assignments/hw/student/extend?student={A}", fields)


def test_saving_one_form_keeps_what_was_typed_in_the_others(issued, serve, browser):
    _, homework = issued
    page = browser.open(serve(homework.beside).replace("/?", f"{SETUP}?"), width=1280)
    page.fill("[name=points-1a]", "4")
    page.fill("[name=instructions]", "No <calculators>.")
    page.fill(".renaming [name=title]", "Renamed")
    page.click(".renaming button")
    page.wait_for(lambda: page.count(".message.sent") == 2)
    assert page.text("h1") == "Renamed"
    assert (page.value("[name=points-1a]"), page.value("[name=instructions]")) == ("4", "No <calculators>.")
