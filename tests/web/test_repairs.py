"""A folder that does not open is no dead end, and the ways out cost nobody marks."""

import pytest
from lxml import html

from grader.course.course_folder import CourseFolder
from grader.course.course_settings import load_course_settings
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.course.settings import load_settings
from tests.support import DOUBLING, A, B, C, run

HW = "/assignments/hw"
DUE = "due: 2027-03-14\ntimezone: UTC\nlate_penalty: {flat: 50%}\n"


@pytest.fixture
def desk(small, open_desk):
    return open_desk(small.beside)


def settings_of(homework):
    return load_settings(Folder(homework.root))


def named_in(question):
    return html.fromstring(question).xpath("//li/code/text()")


def ways_out(desk, address, status=422):
    page = html.fromstring(desk.get(address, status).text)
    return page.xpath("//main//form/@action | //main//a[@class='button']/@href")


@pytest.mark.parametrize(
    ("broken", "named"),
    [("titel: x", "titel"), ("points: {1a: [", "points"), ("versions: many", "versions"), ("seed: other", "seed")],
)
def test_broken_settings_can_be_mended_on_the_page(desk, small, broken, named):
    small.settle(f"{broken}\nexcused: [{B}]  # ill")
    assert "assignment.yaml: line" in desk.text(f"{HW}/setup")
    asked, _ = desk.confirm(f"{HW}/setup/mend")
    assert named_in(asked) == [named]
    assert (settings_of(small).excused, settings_of(small).seed) == ([B], "a-test-seed")
    assert f"# {broken}" in (small.root / "assignment.yaml").read_text()


@pytest.mark.parametrize(
    ("extensions", "named"),
    [
        (f"\n  {A}: 2027-03-20\n  {B}: soon\n  {C}: 2027-03-21", [B]),
        (f"\n  {A}: 2027-03-20\n  {B} 2027-03-20\n  {C}: 2027-03-21", [B]),
        (f"\n  {A}: 2027-03-20\n  {B}: [2027\n  {C}: 2027-03-21", [B]),
        (f"\n  {A}: 2027-03-20\n  nobody: 2027-03-20\n  {C}: 2027-03-21", ["nobody"]),
        (f"\n  {A}: 2027-03-20\n  {A}: 2027-03-19\n  {C}: 2027-03-21", [A]),
        (f"\n  {A}: 2027-03-20\n\t{C}: 2027-03-21", []),
        (f"\n  {A}: 2027-03-20\n     {C}: 2027-03-21", []),
        (f"\n  {A}: 2027-03-20\nextensions:\n  {C}: 2027-03-21", []),
        (f" {{{A}: 2027-03-20, {B}: soon, {C}: 2027-03-21}}", [B]),
        (f" {{{A}: 2027-03-20, {C}: 2027-03-21", []),
    ],
)
def test_one_faulty_extension_costs_nobody_else_theirs(desk, small, extensions, named):
    small.settle(f"{DUE}extensions:{extensions}")
    assert ways_out(desk, f"{HW}/students") == [f"{HW}/setup"]
    asked, _ = desk.confirm(f"{HW}/setup/mend")
    assert named_in(asked) == [f"extensions › {one}" for one in named]
    assert settings_of(small).extensions == {A: "2027-03-20", C: "2027-03-21"}
    desk.get(f"{HW}/students")


def test_a_misspelt_student_costs_nobody_else_their_excuse(desk, small):
    small.settle(f"excused: [{A}, nobody, {B}]")
    assert ways_out(desk, "/term", 200) == [f"{HW}/setup"]
    assert named_in(desk.confirm(f"{HW}/setup/mend")[0]) == ["excused › nobody"]
    assert settings_of(small).excused == [A, B]


@pytest.mark.parametrize(("right", "wrong"), [("2027-03-14", "soon"), ("UTC", "Seoul"), ("due: 2027-03-14\n", "")])
def test_a_faulty_deadline_is_asked_for_so_that_extensions_stay(desk, small, right, wrong):
    small.settle(f"{DUE.replace(right, wrong)}extensions: {{{A}: 2027-03-20}}")
    assert desk.page(f"{HW}/setup").xpath("//input[@name='due'][@required]")
    assert desk.page(f"{HW}/setup").xpath("//input[@name='timezone']/@value") == ["" if wrong == "Seoul" else "UTC"]
    assert "cannot read the time" in desk.refusal(f"{HW}/setup/mend")
    asked, _ = desk.confirm(f"{HW}/setup/mend", {"due": "2027-03-15T09:00", "timezone": "Asia/Seoul"})
    settings = settings_of(small)
    assert named_in(asked) == []
    assert (settings.due, settings.late_penalty.flat, list(settings.extensions)) == ("2027-03-15 09:00", 0.5, [A])


def test_mending_shows_whose_marks_would_change(desk, small):
    small.settle(f"{DUE}extensions: {{{A}: 2027-03-20}}")
    desk.post(f"{HW}/work", {"files": (f"{A}.txt", b"1a: " + small.key[A]["1a"].encode()), "submitted": "2027-03-18"})
    path = small.root / "assignment.yaml"
    path.write_text(path.read_text().replace("2027-03-20", "soon"))
    assert "Marks would change for 1 student" in desk.post(f"{HW}/setup/mend")["ask"]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_lost_settings_are_mended_from_what_was_issued(desk, small, is_deleted):
    path = small.root / "assignment.yaml"
    path.unlink() if is_deleted else path.write_text("")
    assert "Its settings cannot be read" in desk.text("/")
    desk.confirm(f"{HW}/setup/mend")
    assert settings_of(small).seed == load_issued(Folder(small.root)).seed
    assert "a-test-seed" not in desk.get(f"{HW}/setup").text


@pytest.mark.parametrize(
    ("broken", "named"),
    [
        ("title: [", "title"),
        ("  exam: {weight: lots}", "categories › exam › weight"),
        ("mail:\n  server: localhost\n  password: a-sample-secret", "mail › password"),
    ],
)
def test_a_broken_course_file_can_be_mended_from_every_page_that_it_stops(desk, small, broken, named):
    course = CourseFolder(small.beside)
    course.settings.write_text(f"categories:\n  homework: {{weight: 100%, assignments: [hw]}}\n{broken}\n")
    for address, status in (("/", 200), ("/term", 200), ("/term/settings", 422), (f"{HW}/mail", 422)):
        assert "/mend" in ways_out(desk, address, status)
    assert named_in(desk.confirm("/mend")[0])[0] == named
    assert list(load_course_settings(course).categories) == ["homework"]
    assert "a-sample-secret" not in course.settings.read_text()


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_lost_or_damaged_log_file_can_be_given_up(desk, small, is_deleted):
    for student in (A, B):
        desk.post(f"{HW}/work", {"files": (f"{student}.txt", b"1a: 1")})
    last = max(Folder(small.root).log.iterdir())
    last.unlink()
    if not is_deleted:  # as a sync that broke off leaves it
        last.with_stem(f"{last.stem} (1)").write_text('{"form')
    assert ways_out(desk, f"{HW}/") == ways_out(desk, "/term", 200) == [f"{HW}/accept-loss"]
    assert "terminal" not in desk.get(f"{HW}/", 422).text
    _, reply = desk.confirm(f"{HW}/accept-loss")
    assert "Drop the lost work in again" in reply["notes"][-1]
    assert f"{A}.txt" in desk.text(f"{HW}/work")
    assert f"{B}.txt" not in desk.text(f"{HW}/work")


def test_a_draft_is_removed_from_the_course_and_its_categories_but_kept(desk, small):
    course = CourseFolder(small.beside)
    assert "has been issued" in desk.refusal(
        f"{HW}/setup/remove", {"confirmed": desk.post(f"{HW}/setup/remove")["confirmed"]}
    )
    for kept in ("extra", "extra-2"):
        desk.post("/new", {"title": "Extra", "language": "en"})
        course.settings.write_text("categories:\n  homework: {weight: 100%, assignments: [hw, extra]}\n")
        _, reply = desk.confirm("/assignments/extra/setup/remove")
        assert (reply["go"], reply["done"]) == ("/", f"It was moved to removed/{kept}.")
        assert (course.removed / kept / "assignment.yaml").is_file()
    assert list(course.assignments()) == load_course_settings(course).categories["homework"].assignments == ["hw"]


def test_an_own_problem_is_removed_only_when_no_assignment_uses_it(desk, small):
    course, own = CourseFolder(small.beside), {"source": "problems/one.yaml"}
    course.problems.mkdir()
    (course.problems / "one.yaml").write_text(DOUBLING)
    run("init", course.root / "extra", "--problems", str(course.problems / "one.yaml"))
    assert "would go: extra" in desk.refusal("/problems/remove", own)
    assert "no problem file" in desk.refusal("/problems/remove", {"source": "hw/assignment.yaml"})
    desk.confirm("/assignments/extra/setup/remove")
    desk.confirm("/problems/remove", own)
    assert ((course.removed / "one.yaml").read_text(), list(course.problems.glob("*.yaml"))) == (DOUBLING, [])


def test_a_marked_assignment_that_lost_its_issue_does_not_pass_for_a_draft(desk, small):
    desk.post(f"{HW}/work", {"files": (f"{A}.txt", b"1a: 1")})
    Folder(small.root).issued.unlink()
    for address in (f"{HW}/", "/term"):
        assert "hw/issued.json: this is missing" in desk.text(address)
