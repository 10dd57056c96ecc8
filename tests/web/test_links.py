import stat
import sys

import pytest

from tests.desks import ORIGIN
from tests.support import ROSTER, A, B, C, D, read_csv, refusal, run


def links_of(course, *options):
    out = course.parent / f"{course.name}-links.csv"
    run("links", course, "--url", ORIGIN, "--out", out, *options)
    return {row["student_id"]: row["url"] for row in read_csv(out)}


def through(served, url, status=200):
    guest = served.stranger()
    guest.get(url.removeprefix(ORIGIN), status)
    return guest


def who(guest):
    return guest.page("/me").find("body").get("data-student")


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
