"""Drafts, handing in, and how online work is marked beside files."""

import io
import re
import shutil
from itertools import pairwise
from threading import Thread

import pikepdf
import pytest

from grader.course import log_files
from grader.course.folder import Folder
from grader.services.online import attaching, handing_in
from tests.online.sheets import ADDRESS, OnlineSheet, configure, hours_from_now, photo
from tests.support import ROSTER, A, B, C, run, typed


@pytest.fixture
def online(small, open_class):
    configure(small, online=True, due=hours_from_now(2))
    return open_class(small.beside)


def sheet_of(online, student=A):
    return OnlineSheet(online.student(student))


def totals(hw):
    run("grade", hw.root)
    return hw.totals


def receipt_in(state):
    return re.search(r"[0-9A-F]{4}-[0-9A-F]{4}-[0-9A-F]{4}", state["pieces"]["standing"])[0]


def test_a_student_sees_only_their_own_sheet_and_only_while_it_is_online(online, small):
    number = int(small.key[A]["1a"]) // 2
    assert f"Take {number}." in online.student(A).text(ADDRESS)
    assert f"Take {number}." not in online.student(B).text(ADDRESS)
    assert "Not begun" in online.student(A).text("/me")
    configure(small, online=None)
    online.student(A).get(ADDRESS, 404)
    assert "No homework is open" in online.student(A).text("/me")


def test_the_sheet_is_in_its_own_language(tmp_path, small, open_class):
    configure(small, language="ko", online=True)
    small.enrol(ROSTER, "html", "--start-again")
    student = open_class(tmp_path).student(A)
    assert student.page(ADDRESS).get("lang") == student.page("/me").get("lang") == "ko"
    assert "제출할 것이 없습니다" in OnlineSheet(student).hand_in(status=422)["error"]


def test_a_slip_in_the_settings_shuts_nobody_out(online, small):
    sheet = sheet_of(online)
    small.settle("due: [")
    assert sheet.hand_in({"1a": "1"})["isHandedIn"]


def test_a_draft_is_there_on_a_second_device_and_counts_for_nothing(online, small):
    sheet_of(online).type({"1a": small.key[A]["1a"], "1b": "  two\nlines "})
    assert sheet_of(online).texts == {"1a": small.key[A]["1a"], "1b": "  two\nlines "}
    assert sheet_of(online, B).texts == {}
    assert totals(small)[A] == 0


def test_an_edit_that_has_not_seen_newer_work_is_left_out(online):
    phone, laptop = sheet_of(online), sheet_of(online)
    laptop.type({"1a": "newer"})
    phone.type({"1a": "older", "1b": "its own"})
    assert phone.texts == {"1a": "newer", "1b": "its own"}
    phone.type({"1a": "chosen"})
    assert phone.texts["1a"] == "chosen"


def test_an_edit_follows_one_whose_reply_was_lost_and_a_delayed_one_changes_nothing(online):
    sheet = sheet_of(online)
    first = {"1a": {"text": "1", "version": "v1", "follows": [""]}}
    sheet.send("draft", edits=first)
    sheet.send("draft", edits={"1a": {"text": "12", "version": "v2", "follows": ["", "v1"]}})
    sheet.send("draft", edits=first)
    assert sheet.texts == {"1a": "12"}


def test_a_page_can_tell_that_its_parting_edit_came_though_others_followed(online):
    sheet = sheet_of(online)
    for before, version in pairwise(["", "phone.1", "phone.2", "laptop.1", "laptop.2"]):
        sheet.send("draft", edits={"1a": {"text": version, "version": version, "follows": [before]}})
    assert sheet.state["answers"]["1a"] == {
        "text": "laptop.2",
        "version": "laptop.2",
        "earlier": ["phone.2"],
        "revision": 4,
    }


def test_only_what_the_student_sees_is_handed_in(online):
    phone, laptop = sheet_of(online), sheet_of(online)
    laptop.type({"1b": "unseen"})
    assert "changed in another window" in phone.hand_in({"1a": "1"}, status=422)["error"]
    assert not phone.type()["hasReceipt"]


def test_the_latest_hand_in_is_the_whole_work(online, small):
    sheet, key = sheet_of(online), small.key[A]
    first = receipt_in(sheet.hand_in(key))
    assert totals(small)[A] == 2
    assert not sheet.type({"1a": "1", "1b": ""})["isHandedIn"]
    assert totals(small)[A] == 2
    assert receipt_in(sheet.hand_in()) != first
    assert totals(small)[A] == 0
    sheet.hand_in(key)
    assert totals(small)[A] == 2


def test_asking_again_gives_the_same_receipt_even_after_the_deadline(online, small):
    sheet = sheet_of(online)
    first = receipt_in(sheet.hand_in({"1a": "1"}))
    configure(small, due=hours_from_now(-1))
    assert receipt_in(sheet.hand_in()) == first
    assert len(log_files.file_names(Folder(small.root))) == 1


def test_the_deadline_is_each_students_own(online, small):
    late, extended = sheet_of(online), sheet_of(online, B)
    late.type({"1a": "in time"})
    configure(small, due=hours_from_now(-1), extensions={B: hours_from_now(1)})
    assert "closed" in late.hand_in({"1a": "too late"}, status=422)["error"]
    assert "closed" in late.attach("a.jpg", photo(), 422)["error"]
    assert (late.state["window"], late.state["hasReceipt"]) == ("closed", False)
    assert extended.hand_in(small.key[B])["isHandedIn"]


def test_with_a_late_penalty_one_late_hand_in_is_taken(online, small):
    sheet_of(online, B).hand_in({"1a": "1"})
    configure(small, due=hours_from_now(-1), late_penalty={"per_day": "25%"}, extensions={B: hours_from_now(1)})
    sheet = sheet_of(online)
    assert "would lose 25%" in sheet.state["pieces"]["standing"]
    assert sheet.hand_in(small.key[A])["window"] == "closed"
    assert totals(small)[A] == 1.5
    run("release", small.root)
    assert sheet_of(online, C).state["window"] == "closed"


def test_with_no_deadline_it_closes_at_the_release(online, small):
    configure(small, due=None)
    assert sheet_of(online).state["window"] == "open"
    run("release", small.root)
    assert sheet_of(online).state["window"] == "closed"


def test_files_paper_and_online_work_mix(online, small):
    small.inbox({f"{A}.txt": typed({"1b": small.key[A]["1b"]}), f"{B}.txt": typed(small.key[B])})
    sheet = sheet_of(online)
    sheet.attach("page.jpg", photo())
    sheet.hand_in({"1a": small.key[A]["1a"]})
    sheet.send("files/remove", remove=sheet.state["files"][0])
    sheet.type()
    sheet.hand_in()
    run("override", small.root, C, "1a", "1")
    assert list(totals(small).values()) == [2, 2, 1, 0]
    assert small.grades[A]["pending"] == "0"


def test_an_answer_that_gives_way_to_a_photo_goes_to_a_person(online, small):
    sheet = sheet_of(online)
    sheet.hand_in({"1a": small.key[A]["1a"], "1b": "1"})
    sheet.attach("../../풀이\t<b>.PDF", photo())
    sheet.hand_in({"1b": ""})
    totals(small)
    assert [small.answer(A, item)["status"] for item in ("1a", "1b")] == ["correct", "review"]
    (kept,) = (small.root / "submissions").rglob("*.jpeg")
    assert kept.read_bytes() == photo()
    assert "풀이&lt;b&gt;.jpeg" in sheet.state["pieces"]["attached"]


def test_a_persons_mark_stands_when_other_answers_are_handed_in_again(online, small):
    sheet = sheet_of(online)
    sheet.attach("page.jpg", photo())
    sheet.hand_in({"1a": "1"})
    run("override", small.root, A, "1b", "0.5")
    sheet.hand_in({"1a": small.key[A]["1a"]})
    assert (totals(small)[A], small.grades[A]["pending"]) == (1.5, "0")


def _pdf(**options):
    pdf, output = pikepdf.new(), io.BytesIO()
    pdf.add_blank_page()
    pdf.save(output, **options)
    return output.getvalue()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not a photo or a PDF"),
        (b"<svg onload='alert(1)'/>", "not a photo or a PDF"),
        (photo()[:400], "not a photo or a PDF"),
        (_pdf(encryption=pikepdf.Encryption(user="secret")), "has a password"),
    ],
    ids=["empty", "svg", "cut", "locked"],
)
def test_a_file_that_cannot_be_opened_is_refused_at_once(online, data, said):
    sheet = sheet_of(online)
    assert said in sheet.attach("work.pdf", data, 422)["error"]
    assert sheet.state["files"] == list((online.course.online / "attachments").iterdir()) == []


def test_an_attachment_is_its_students_alone_and_only_ever_a_download(online):
    mine, theirs = sheet_of(online), sheet_of(online, B)
    mine.attach("work.pdf", _pdf())
    address = f"{ADDRESS}/files/{mine.state['files'][0]}"
    theirs.guest.get(address, 404)
    theirs.send("files/remove", remove=mine.state["files"][0])
    assert mine.guest.get(address).headers["Content-Disposition"].startswith("attachment")
    assert mine.guest.get(f"{address}?small").mimetype == "image/jpeg"


def test_limits_are_named(online, monkeypatch):
    monkeypatch.setattr(attaching, "MOST_FILES", 1)
    monkeypatch.setattr(handing_in, "MOST_HAND_INS", 1)
    sheet = sheet_of(online)
    assert "over the limit of 12000" in sheet.type({"1a": "1" * 12_001, "1b": "kept"}, 422)["error"]
    assert "limit of 1 MB" in sheet.type({"1a": "1" * 1_000_001}, 413)["error"]
    assert "limit of 20 MB" in sheet.attach("big.jpg", bytes(21_000_000), 413)["error"]
    assert sheet.texts == {"1b": "kept"}
    sheet.attach("one.jpg", photo())
    assert "Remove one first" in sheet.attach("two.jpg", photo("red"), 422)["error"]
    sheet.hand_in()
    assert "ask your instructor" in sheet.hand_in({"1a": "1"}, 422)["error"]


def test_a_page_from_before_a_new_issue_writes_nothing(online, small):
    sheet = sheet_of(online)
    sheet.type({"1a": "for the old numbers"})
    small.enrol(ROSTER, "html", "--start-again")
    assert "issued again" in sheet.hand_in(status=422)["error"]
    assert sheet_of(online).texts == {}


def test_work_outlasts_a_corrected_id_and_a_renamed_folder(online, small):
    sheet = sheet_of(online)
    sheet.hand_in({"1a": "1"})
    sheet.type({"1b": "2"})
    small.enrol([["77001", *ROSTER[0][1:]], *ROSTER[1:]])
    small.root.rename(small.beside / "first")
    again = OnlineSheet(sheet.guest, "/me/homework/first")
    assert (again.texts, again.state["hasReceipt"]) == ({"1a": "1", "1b": "2"}, True)
    assert again.type({"1b": "3"})["answers"]["1b"]["text"] == "3"


def test_handing_in_waits_for_no_lock_and_no_run_sweeps_it_away(online, small):
    sheets = [sheet_of(online, student) for student in (A, B, C)]
    threads = [
        Thread(target=sheet.hand_in, args=[small.key[student]])
        for sheet, student in zip(sheets, (A, B, C), strict=True)
    ]
    with Folder(small.root).locked():
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(60)
    assert list(totals(small).values()) == [2, 2, 2, 0]


def test_the_loss_of_a_hand_in_shows(online, small):
    sheet_of(online).hand_in(small.key[A])
    (only,) = Folder(small.root).log.iterdir()
    shutil.move(only, small.beside / "lost.json")
    assert "is missing" in run("grade", small.root, status=1).stderr


def test_the_desk_puts_an_assignment_online(small, open_class):
    served = open_class(small.beside)
    served.instructor().post("/assignments/hw/online", {"online": "yes"})
    assert "online: true\n" in (small.root / "assignment.yaml").read_text()
    served.student(A).get(ADDRESS)


def test_a_mistyped_extension_or_a_damaged_log_file_shuts_nobody_out(online, small):
    sheet = sheet_of(online)
    small.settle(f"extensions: {{nobody: {hours_from_now(9)}}}")
    Folder(small.root).log.mkdir(parents=True)
    (Folder(small.root).log / "000001-cut.json").write_text("{")
    assert sheet.hand_in({"1a": "1"})["hasReceipt"]


@pytest.mark.parametrize("settings", [{"due": None}, {"due": hours_from_now(-1), "late_penalty": {"flat": "10%"}}])
def test_withholding_the_solutions_does_not_open_it_again(online, small, settings):
    configure(small, **settings)
    assert sheet_of(online).state["window"] != "closed"
    run("release", small.root)
    run("release", small.root, "--withhold")
    assert "closed" in sheet_of(online).hand_in(small.key[A], 422)["error"]
    assert sheet_of(online).texts == {}


def test_an_exam_on_paper_takes_nothing_unless_its_deadline_is_to_come(online, small):
    configure(small, versions=2)
    small.enrol(ROSTER, "html", "--start-again")
    assert sheet_of(online).state["window"] == "open"
    configure(small, due=None)
    assert "done on paper" in sheet_of(online).state["pieces"]["standing"]
    sheet_of(online).hand_in(small.key[A], 422)


def test_nobody_whose_file_is_in_is_offered_a_late_hand_in_that_would_not_count(online, small):
    small.inbox({f"{A}.txt": typed({"1a": "1"})})
    configure(small, due=hours_from_now(-1), late_penalty={"flat": "10%"})
    assert [sheet_of(online, student).state["window"] for student in (A, B)] == ["closed", "late"]


def test_a_file_with_no_time_does_not_silently_replace_a_hand_in(online, small):
    for student in (A, B):
        sheet_of(online, student).hand_in(small.key[student])
    small.inbox({f"{A}.txt": typed(small.key[A] | {"1a": "1"})})
    small.inbox({f"{B}.txt": typed({"1a": "1"})}, "dated", "--submitted", hours_from_now(1))
    assert [small.answer(A, item)["status"] for item in ("1a", "1b")] == ["review", "correct"]
    assert small.answer(B, "1a")["status"] == "incorrect"
