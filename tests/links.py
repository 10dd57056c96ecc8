"""Getting personal links, and coming in by them."""

from tests.desks import ORIGIN
from tests.support import DOUBLING, Homework, read_csv, run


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


def second_assignment(small, roster):
    """Beside the first, so that the folder around them is a course."""
    root = small.beside / "hw2"
    root.mkdir()
    (root / "own.yaml").write_text(DOUBLING)
    (root / "assignment.yaml").write_text("seed: another-test-seed\nproblems: [own.yaml]\n")
    Homework(root).enrol(roster)
