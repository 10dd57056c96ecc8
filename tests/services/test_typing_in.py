"""Answers that a person types in from paper or a photo."""

import pytest

from tests.support import ROSTER, A, B, refusal, run, synced, typed
from tests.web.test_marking import Marker

LATE, LATER = "2025-04-05 10:00", "2025-04-06 10:00"
DEADLINE = "due: 2025-04-04\ntimezone: UTC\nlate_penalty: {flat: 50%}"


@pytest.fixture
def photo(small):
    """A handed in a photo, late."""
    small.settle(DEADLINE)
    small.inbox({f"{A}.jpg": b"\xff\xd8\xff a photo"}, "inbox", "--submitted", LATE)
    return small


def test_it_is_marked_at_the_time_of_its_file_and_says_who_read_it(photo):
    shown = run("type-in", photo.root, A, "1a", photo.key[A]["1a"], "--by", "sample marker").stdout
    assert "1a  0.5 / 1  correct" in shown
    assert (photo.grades[A]["1a"], photo.grades[A]["1b"]) == ("0.5", "")
    assert "typed in by sample marker" in photo.answer(A, "1a")["feedback"]
    assert "typed in by sample marker" in photo.page(A)
    assert f"sample marker read the work and typed in: {photo.key[A]['1a']}" in run("show", photo.root, A).stdout


def test_nothing_written_is_a_blank_answer(photo):
    run("type-in", photo.root, A, "1a", "--nothing")
    assert (photo.answer(A, "1a")["status"], photo.grades[A]["1a"]) == ("blank", "0")
    assert "found nothing written" in photo.page(A)
    run("type-in", photo.root, A, "1a", "--take-back")
    assert photo.answer(A, "1a")["reason"] == "attachment"


def test_newer_work_supersedes_it(photo):
    run("type-in", photo.root, A, "1a", "-theta")
    photo.inbox({f"{A}.txt": typed(photo.key[A])}, "newer", "--submitted", LATER)
    assert (photo.answer(A, "1a")["answer"], photo.grades[A]["1a"]) == (photo.key[A]["1a"], "0.5")
    assert "typed in by" not in photo.page(A)


def test_it_goes_when_its_file_is_withdrawn(photo):
    run("type-in", photo.root, A, "1a", photo.key[A]["1a"])
    run("withdraw", photo.root, photo.beside / "inbox" / f"{A}.jpg")
    assert photo.answer(A, "1a")["status"] == "blank"


def test_it_replaces_the_mark_that_the_photo_had(photo):
    run("override", photo.root, A, "1a", "0.25")
    run("type-in", photo.root, A, "1a", "1")
    assert photo.answer(A, "1a")["status"] == "incorrect"
    run("override", photo.root, A, "1a", "0.75")
    assert photo.grades[A]["1a"] == "0.75"


def test_a_paper_exam_is_marked_as_typed_answers_are(hw):
    answers = {"1a": "50", "1b": "30", "1c": "5/8"}
    hw.grade({A: answers})
    handed_in = [hw.answer(A, item) for item in answers]
    run("withdraw", hw.root, hw.beside / "work.csv")
    for item, answer in answers.items():
        run("type-in", hw.root, A, item, "-", typed=answer)
    assert handed_in[2]["reason"] == "follow-through"
    for row in handed_in:
        typed_in = hw.answer(A, row["item"])
        assert typed_in["feedback"].endswith(row["feedback"])
        assert typed_in | {"feedback": ""} == row | {"feedback": ""}


def test_a_late_file_does_not_replace_paper(small):
    small.settle(DEADLINE)
    run("type-in", small.root, A, "1a", small.key[A]["1a"])
    assert "late answers to 1a differ" in small.grade({A: {"1a": "1"}}, "--submitted", LATE).stderr
    assert small.grades[A]["1a"] == "1"


def test_a_scan_of_the_paper_stands_beside_only_what_is_still_typed_in(small):
    run("type-in", small.root, A, "1a", small.key[A]["1a"])
    run("type-in", small.root, A, "1b", small.key[A]["1b"])
    run("undo", small.root)
    small.inbox({f"{A}.jpg": b"\xff\xd8\xff a scan"})
    assert (small.grades[A]["1a"], small.answer(A, "1b")["reason"]) == ("1", "attachment")


def test_it_follows_a_corrected_id(small):
    run("type-in", small.root, A, "1a", small.key[A]["1a"])
    small.enrol([["99001", *ROSTER[0][1:]], *ROSTER[1:]])
    run("grade", small.root)
    assert small.grades["99001"]["1a"] == "1"


def test_two_readings_in_two_copies_wait_for_a_person(small):
    with synced(small) as copy:
        for folder, answer in ((small, "1"), (copy, small.key[A]["1a"])):
            run("type-in", folder.root, A, "1a", answer)
            run("type-in", folder.root, B, "1a", small.key[B]["1a"])
    assert (small.answer(A, "1a")["reason"], small.grades[B]["1a"]) == ("readings-differ", "1")
    run("type-in", small.root, A, "1a", small.key[A]["1a"])
    assert small.grades[A]["1a"] == "1"


def test_review_shows_the_mark_before_it_keeps_the_answer(photo):
    result = run("review", photo.root, typed=f"t\n1\nn\nt\n{photo.key[A]['1a']}\ny\nt\n\ny\n")
    assert "0 / 1  incorrect" in result.stdout and "Settled 2 answers" in result.stdout
    assert (photo.grades[A]["1a"], photo.grades[A]["1b"]) == ("0.5", "0")


@pytest.fixture
def late_photo(small):
    """A answered on time, twice and badly, and then sent a photo late."""
    small.settle(DEADLINE)
    small.grade({A: {"1a": "1"}}, "--submitted", "2025-04-01 10:00")
    small.grade({A: {"1a": "1 or about that much"}}, "--submitted", "2025-04-02 10:00", name="again.csv")
    small.inbox({f"{A}.jpg": b"\xff\xd8\xff a photo"}, "inbox", "--submitted", LATE)
    return small


def test_the_person_says_whether_it_was_read_from_a_late_file(late_photo):
    typing = ("type-in", late_photo.root, A, "1a", late_photo.key[A]["1a"])
    assert f"late file after this answer: {A}.jpg" in refusal(*typing)
    assert "late file" in refusal(*typing, "--from", "another.jpg")
    run(*typing, "--from", "earlier")
    assert late_photo.grades[A]["1a"] == "1"
    run(*typing, "--from", f"{A}.jpg")
    assert late_photo.grades[A]["1a"] == "0.5"


def test_what_was_read_from_a_late_file_follows_that_file(late_photo):
    run("type-in", late_photo.root, A, "1a", late_photo.key[A]["1a"], "--from", f"{A}.jpg")
    late_photo.settle(f"extensions: {{'{A}': 2025-04-08}}")
    run("grade", late_photo.root)
    assert late_photo.grades[A]["1a"] == "1"
    run("withdraw", late_photo.root, late_photo.beside / "inbox" / f"{A}.jpg")
    assert late_photo.answer(A, "1a")["answer"] == "1 or about that much"


def test_review_and_the_screen_ask_where_it_was_read_too(late_photo, open_desk):
    key = late_photo.key[A]["1a"]
    run("review", late_photo.root, "--item", "1a", typed=f"t\n{key}\n2\ny\n")
    assert late_photo.grades[A]["1a"] == "0.5"
    run("undo", late_photo.root)
    marker = Marker(open_desk(late_photo.beside), late_photo)
    assert "Choose where" in marker.do("type-in", 422, answer=key)["error"]
    late_file = {"from": marker.page.xpath("//select[@name='from']/option/@value")[-1]}
    assert "Late: 50%" in marker.do("read-back", answer=key, **late_file)["show"]
    marker.do("type-in", answer=key, **late_file)
    assert marker.points("1a")[A] == "0.5"
