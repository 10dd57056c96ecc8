import stat
import sys

import pytest

from grader.course.online import sign_ins
from grader.course.online.sign_ins import Role
from tests.desks import ORIGIN
from tests.links import links_of, second_assignment, through, who
from tests.support import ROSTER, A, B, C, D, read_csv, refusal, run


def test_each_link_signs_in_its_own_student_and_leaves_the_address_bar(small, open_class):
    links, served = links_of(small.root), open_class(small.root)
    assert list(links) == [A, B, C, D]
    assert [who(through(served, url)) for url in links.values()] == [A, B, C, D]
    assert served.stranger().get(links[A].removeprefix(ORIGIN)).request.path == "/me"
    through(served, links[A][:-1], 403).get("/me", 403)


def test_links_stay_as_newcomers_join_and_say_nothing_of_the_seed(small, tmp_path):
    first = links_of(small.root)
    small.enrol([*ROSTER, ["05001", "=Sample Student 5", ""]])
    second = links_of(small.root)
    assert second == first | {"05001": second["05001"]}
    assert read_csv(tmp_path / "hw-links.csv")[-1]["name"] == "'=Sample Student 5"
    assert not set(links_of(small.beside).values()) & set(second.values())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_file_is_its_owners_alone(small, tmp_path):
    (tmp_path / "hw-links.csv").write_text("an earlier file, which anyone could read")
    links_of(small.root)
    assert stat.S_IMODE((tmp_path / "hw-links.csv").stat().st_mode) == 0o600


def test_plain_http_to_another_machine_is_refused(small, tmp_path):
    command = ("links", small.root, "--out", tmp_path / "links.csv")
    assert "--allow-plain-http" in refusal(*command, "--url", "http://bayes.example.edu")
    assert "--url" in refusal(*command)
    assert not (small.root / ".online").exists()
    run(*command, "--url", "http://bayes.example.edu", "--allow-plain-http")
    run(*command)
    assert read_csv(tmp_path / "links.csv")[0]["url"].startswith("http://bayes.example.edu/in/")


def test_revoking_ends_one_students_sign_ins_until_a_new_link_is_asked_for(small, open_class):
    links, served = links_of(small.root), open_class(small.root)
    phone, laptop, classmate = (through(served, links[one]) for one in (A, A, B))
    run("links", small.root, "--revoke", A)
    for guest in (phone, laptop, through(served, links[A], 403)):
        guest.get("/me", 403)
    assert who(classmate) == B
    assert links_of(small.root) == {one: links[one] for one in (B, C, D)}
    renewed = links_of(small.root, "--renew", A)
    assert who(through(served, renewed[A])) == A
    through(served, links[A], 403)


def test_a_link_outlasts_one_correction_after_another(small, open_class):
    link, served = links_of(small.root)[A], open_class(small.root)
    for row in (
        ["91001", "Sample Student 1", "sample1@example.com"],
        ["91001", "Sample Student 1", "corrected@example.com"],
        ["91001", "예시 학생", "corrected@example.com"],
    ):
        small.enrol([row, *ROSTER[1:]])
        assert links_of(small.root)["91001"] == link
        assert who(through(served, link)) == "91001"


def test_a_link_stops_while_its_student_is_off_the_roster(small, open_class):
    link, served = links_of(small.root)[A], open_class(small.root)
    guest = through(served, link)
    small.enrol(ROSTER[1:])
    guest.get("/me", 403)
    through(served, link, 403)
    assert A not in links_of(small.root)
    small.enrol(ROSTER)
    assert who(through(served, link)) == A


@pytest.mark.parametrize("option", ["--start-again", "--same-people"])
@pytest.mark.parametrize("email", ["newcomer@example.com", ""])
def test_an_id_that_goes_to_someone_else_takes_no_link_or_sign_in_with_it(small, open_class, option, email):
    small.enrol([[A, "Sample Student 1", email and "sample1@example.com"], *ROSTER[1:]], "html", "--start-again")
    link, served = links_of(small.root)[A], open_class(small.root)
    guest = through(served, link)
    small.enrol([[A, "A Newcomer", email], *ROSTER[1:]], "html", option)
    assert "Newcomer" not in guest.get("/me", 403).text
    through(served, link, 403)
    assert who(through(served, links_of(small.root)[A])) == A


def test_links_follow_people_whose_ids_were_swapped(small, open_class):
    links, served = links_of(small.root), open_class(small.root)
    guest = through(served, links[A])
    small.enrol([[B, *ROSTER[0][1:]], [A, *ROSTER[1][1:]], *ROSTER[2:]], "html", "--same-people")
    guest.get("/me", 403)
    assert links_of(small.root) == links | {A: links[B], B: links[A]}


def test_nobody_gets_in_by_an_id_that_two_rosters_give_to_two_people(small, open_class):
    link, served = links_of(small.beside)[A], open_class(small.beside)
    guest = through(served, link)
    second_assignment(small, [[A, "A Newcomer", "newcomer@example.com"], *ROSTER[1:]])
    guest.get("/me", 403)
    through(served, link, 403)
    assert list(links_of(small.beside)) == [B, C, D]
    assert "give one id or email to two people, Sample Student 1 and A Newcomer" in served.instructor().text("/people")


def test_the_people_page_shows_use_and_revokes_and_renews(small, open_class):
    served = open_class(small.root)
    instructor = served.instructor()

    def shown():
        return instructor.page("/people").xpath("//@data-copy")

    first = shown()
    assert first == list(links_of(small.root).values())
    assert instructor.get("/people/links.csv").data == (small.beside / "hw-links.csv").read_bytes()
    instructor.get(first[0].removeprefix(ORIGIN))
    assert who(instructor) == A
    assert instructor.text("/people").count("Never opened") == 3
    instructor.post("/people/students", {"revoke": A})
    assert shown() == first  # it only asked
    instructor.confirm("/people/students", {"revoke": A})
    instructor.get("/me", 403)
    assert shown() == first[1:]
    instructor.post("/people/students", {"renew": A})
    assert shown()[1:] == first[1:]
    assert who(through(served, shown()[0])) == A


def test_the_desk_alone_has_no_links_until_an_address_is_kept(small, open_desk):
    desk = open_desk(small.root)
    assert "Save the public address" in desk.text("/people")
    assert not (small.root / ".online").exists()
    assert "plain HTTP" in desk.refusal("/people/address", {"address": "http://bayes.example.edu"})
    desk.post("/people/address", {"address": "https://Bayes.example.edu/"})
    links = desk.page("/people").xpath("//@data-copy")
    assert [link.partition("/in/")[0] for link in links] == ["https://bayes.example.edu"] * 4
    desk.get(links[0].removeprefix("https://bayes.example.edu"), 404)


def assistants_of(course, *options):
    lines = run("assistants", course, "--url", ORIGIN, *options).stdout.splitlines()
    return dict(line.split("  ") for line in lines)


def test_each_assistant_has_a_link_and_a_name_of_their_own(small, open_class):
    served = open_class(small.root)
    served.instructor().post("/people/assistants/new", {"name": " Sample   Assistant "})
    links = assistants_of(small.root, "--add", "예시 조교")
    assert list(links) == ["Sample Assistant", "예시 조교"]

    def enter(url):
        reply = served.stranger().client.get(url)
        return reply.headers["Set-Cookie"].partition(";")[0].partition("=")[2]

    tokens = list(map(enter, links.values()))
    visitors = [sign_ins.find(served.course, token).visitor for token in tokens]
    assert [(one.role, one.name) for one in visitors] == [(Role.ASSISTANT, name) for name in links]
    served.instructor().confirm("/people/assistants", {"revoke": "Sample Assistant"})
    assert [bool(sign_ins.find(served.course, token)) for token in tokens] == [False, True]
    assert assistants_of(small.root) == links | {"Sample Assistant": "revoked"}
    renewed = assistants_of(small.root, "--renew", "sample assistant")["Sample Assistant"]
    assert renewed != links["Sample Assistant"]
    assert sign_ins.find(served.course, enter(renewed)).visitor == visitors[0]


def test_no_two_people_who_mark_share_a_name(small, serve_class):
    serve_class(small.root)
    assistants_of(small.root, "--add", "Sample Assistant", "--revoke", "Sample Assistant")
    for name, reason in {
        "sample-assistant": "is an assistant already",
        "Sample Marker": "The instructor's marks",
        A: "is a student's id",
        "\u202e!": "at most 60 characters",
        "x" * 61: "at most 60 characters",
    }.items():
        assert reason in refusal("assistants", small.root, "--url", ORIGIN, "--add", "Another", "--add", name)
    assert list(assistants_of(small.root)) == ["Sample Assistant"]
    assert "--by" in refusal("serve", small.root, "--port", 0, "--by", "Sample Assistant")


def test_a_link_is_found_tried_and_revoked_in_a_browser(small, serve_class, browser):
    served = serve_class(small.root)
    page = browser.open(served.instructors_address.replace("/?", "/people?"))
    page.fill("#find input", "sample2@")
    assert page.count("#students li:not([hidden])") == 1
    assert page.fits_its_width
    page.click("#students li:not([hidden]) [data-copy]")
    page.wait_for(lambda: "Copied" in page.text() or page.count(".controls input"))
    tried = browser.open(page.find("#students li:not([hidden]) a").get_property("href"))
    assert (tried.evaluate("location.pathname"), tried.text(".who")) == ("/me", "Sample Student 2")
    page.click("#students li:not([hidden]) [name=revoke]")
    page.wait_for(lambda: page.count("dialog[open]"))
    page.click("dialog [value=yes]")
    page.wait_for(lambda: page.count("#students .badge.bad"))
    tried.reload()
    assert "You are not signed in" in tried.text("p")
