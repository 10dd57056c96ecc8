"""An answer file counts only for the assignment and the numbers of the sheet that saved it."""

import json
import shutil

import pytest
from lxml import html

from grader.services.autograding import autograde
from tests.support import PROJECT, ROSTER, A, B, Homework, read_zip, refusal, run


def saved_from(hw, student=A):
    """The name and text of the file that the sheet would save, with the right answers."""
    sheet = html.fromstring((hw.root / "sheets" / f"{student}.html").read_text("utf-8"))
    identity = json.loads(sheet.xpath("//form/@data-identity")[0])
    content = {key: identity[key] for key in ("assignment", "sheet", "title")}
    return {identity["file"]: hw.answer_file(student, **content)}


def retitle(hw, title):
    settings = hw.root / "assignment.yaml"
    lines = [line for line in settings.read_text("utf-8").splitlines() if not line.startswith("title:")]
    settings.write_text("\n".join([*lines, f"title: {title}\n"]), "utf-8")


def unissued(hw):
    for made in ("sheets", "key"):
        shutil.rmtree(hw.root / made)
    (hw.root / "issued.json").unlink()
    return hw


def copy_of(hw, name):
    return Homework(shutil.copytree(hw.root, hw.beside / name))


def is_turned_away(hw, files, student=A):
    said = hw.inbox(files, f"inbox-of-{hw.root.name}").stderr
    return hw.answer(student, "1a")["reason"] == "other-assignment" and all(name in said for name in files)


@pytest.mark.parametrize("roster", [ROSTER, ROSTER[1:]], ids=["same numbers", "other numbers"])
def test_a_make_up_with_the_same_seed_and_title_is_another_assignment(small, roster):
    makeup = unissued(copy_of(small, "makeup"))
    makeup.enrol(roster)
    assert saved_from(small, B).keys() != saved_from(makeup, B).keys()
    assert is_turned_away(makeup, saved_from(small, B), B) and is_turned_away(small, saved_from(makeup, B), B)


def test_two_copies_that_start_again_are_two_assignments(small):
    first, second = copy_of(small, "first"), copy_of(small, "second")
    for copy in (first, second):
        run("generate", copy.root, "--start-again", "--format", "html")
    assert is_turned_away(first, saved_from(second))


def test_a_copy_under_a_new_title_must_start_again(small):
    copy = copy_of(small, "makeup")
    retitle(copy, "Make-up")
    assert "--start-again" in refusal("generate", copy.root, "--reword")
    retitle(copy, "Homework")
    copy.enrol(ROSTER)
    retitle(copy, "Only renamed")
    copy.enrol(ROSTER)
    copy.inbox(saved_from(small))
    assert copy.totals[A] == 2


def test_a_file_outlasts_a_new_student_title_id_and_wording(small):
    saved = saved_from(small)
    retitle(small, "Corrected")
    small.enrol([["09001", *ROSTER[0][1:]], *ROSTER[1:], ["05001", "Sample Student 5", ""]], "html", "--reword")
    small.inbox(saved)
    assert small.totals["09001"] == 2


def test_an_assignment_issued_afresh_in_its_place_takes_the_files_whose_numbers_it_has(small):
    rebuilt = unissued(small)
    rebuilt.enrol(ROSTER)
    saved = saved_from(rebuilt, B)
    unissued(rebuilt).enrol(ROSTER)
    other = copy_of(rebuilt, "kept")
    other.inbox(saved)
    assert other.totals[B] == 2
    unissued(rebuilt).enrol(ROSTER[1:])
    assert is_turned_away(rebuilt, saved, B)


def test_an_id_or_a_name_in_the_title_does_not_make_the_file_a_classmates(small):
    retitle(small, f"통계 {B}/Sample Student 3")
    small.enrol(ROSTER, "html", "--reword")
    saved = saved_from(small)
    assert list(saved) == [f"{A}-answers-통계-{B}-Sample-Student-3-{small.issued['id'][:4]}.json"]
    small.inbox(saved)
    assert small.totals[A] == 2


def test_a_file_from_the_released_version_is_known_by_a_title_that_a_sheet_bore(tmp_path):
    hw = Homework(shutil.copytree(PROJECT / "tests" / "fixtures" / "format-1-moodle", tmp_path / "hw"))
    content = json.loads((hw.root / "20270006-answers.json").read_text())
    (hw.root / "sheets").mkdir()
    (hw.root / "sheets" / "20270006.html").write_text('<form data-assignment="f2d59e2ab019" data-title="Q &amp; A">')
    assert is_turned_away(hw, {"makeup.json": json.dumps(content | {"title": "Make-up"})}, "20270006")
    shutil.rmtree(hw.root / "sheets")
    hw.inbox({"own.json": json.dumps(content | {"title": "Q & A"})})
    assert hw.answer("20270006", "1a")["answer"] == "15"


def test_a_title_is_free_text_in_a_file_that_no_sheet_saved(small):
    content = {"format": 1, "student_id": A, "title": "과제", "answers": small.key[A]}
    small.inbox({"own.json": json.dumps(content)})
    assert small.totals[A] == 2


def test_gradescope_says_at_once_that_a_file_is_another_assignments(small):
    makeup = unissued(copy_of(small, "makeup"))
    makeup.enrol(ROSTER)
    root = small.beside / "autograder"
    entries = {f"source/{name}": data for name, data in read_zip(small.export("gradescope", "out.zip")[0]).items()}
    entries["submission_metadata.json"] = json.dumps({"users": [{"email": ROSTER[0][2]}]}).encode()
    for hw, score in [(small, 2), (makeup, 0)]:
        entries["submission/answers.json"] = saved_from(hw).popitem()[1].encode()
        for name in (name for name in entries if not name.startswith("source/grader")):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(entries[name])
        autograde(root)
        results = json.loads((root / "results" / "results.json").read_text())
        assert (results["score"], "another assignment" in results["output"]) == (score, not score)
