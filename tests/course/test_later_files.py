"""A photo that comes after typed answers, or after a person's marks."""

import pytest

from grader.course.events import Answer, Intake, Work
from grader.lms.upload import Upload
from grader.services import looking
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from tests.documents.making import photo, typeset, word
from tests.support import A, B, read_csv, run, typed, write_zip

PHOTO = photo()


def record_of(homework, student=A):
    return next(one for one in Assignment.load(homework.root).book().records if one.student.id == student)


def standing(homework):
    row = homework.grades[A]
    return row["1a"], row["1b"], record_of(homework).pending


def exported(homework):
    path, _ = homework.export("canvas-grades", "canvas.csv")
    return A in {row["SIS User ID"] for row in read_csv(path)}


@pytest.fixture
def with_a_later_photo(small):
    small.grade({A: small.key[A] | {"1b": "1"}, B: small.key[B]})
    assert f"Sent a file after their answers: {A}" in small.inbox({f"{A}.jpg": PHOTO}).stdout
    return small


def test_typed_answers_stand_and_the_total_waits_for_one_look(with_a_later_photo):
    small = with_a_later_photo
    record = record_of(small)
    assert standing(small) == ("1", "0", 1)
    assert record.files == record.unseen == [Upload(f"{A}.jpg", PHOTO).kept_at]
    assert not exported(small)
    assert "a later file" in (small.root / "results" / "report.html").read_text("utf-8")

    assert "No mark was given" in run("review", small.root, typed="s\n").stdout
    assert run("review", small.root, typed="y\n").stdout.count(f"{A}.jpg") == 1
    assert standing(small) == ("1", "0", 0)
    assert exported(small)
    assert "Nothing is waiting" in run("review", small.root).stdout


def test_the_same_photo_is_not_flagged_again_but_another_is(with_a_later_photo):
    small = with_a_later_photo
    shown = record_of(small).unseen
    small.inbox({f"{A}-2.jpg": photo(colour="red")}, "second")
    looking.mark_seen(small.root, Actor("a test"), A, shown)
    small.inbox({f"{A}-again.jpg": PHOTO}, "third")
    assert [path.rpartition("/")[2] for path in record_of(small).unseen] == [f"{A}-2.jpg"]


def test_an_item_with_no_typed_answer_gets_the_photo(small):
    small.grade({A: {"1a": small.key[A]["1a"]}})
    small.inbox({f"{A}.jpg": PHOTO})
    assert record_of(small).marks["1b"].verdict.reason == "attachment"
    assert (record_of(small).marks["1a"].points, record_of(small).pending) == (1, 2)


def test_marks_for_one_photo_stand_when_another_comes(small):
    small.inbox({f"{A}.jpg": PHOTO})
    run("review", small.root, typed="f\nh\n")
    small.inbox({f"{A}-2.jpg": photo(colour="red")})
    assert standing(small) == ("1", "0.5", 1)
    assert len(record_of(small).files) == 2


def test_a_photo_added_to_a_download_is_flagged(small):
    first = {f"{A}.txt": typed(small.key[A])}
    run("grade", small.root, write_zip(small.beside / "first.zip", first))
    run("grade", small.root, write_zip(small.beside / "second.zip", first | {f"{A}.jpg": PHOTO}))
    assert standing(small) == ("1", "1", 1)


def test_a_later_pdf_of_the_same_answers_reopens_nothing(small):
    small.grade({A: {"1a": "1", "1b": "2"}})
    run("override", small.root, A, "1b", "0.5")
    small.inbox({f"{A}.pdf": typeset("1a: 1\n\n1b: 2")})
    assert standing(small) == ("0", "0.5", 0)


def test_a_document_that_was_marked_before_documents_were_read_keeps_its_marks(small):
    upload, actor = Upload(f"{A}.docx", word(*typed(small.key[A]).splitlines())), Actor("a test")
    as_it_was = Work(file=upload.name, guesses=[A], attachment=upload.for_a_person("attachment"))
    with Assignment.locked(small.root) as assignment:
        assignment.record(assignment.event(actor, [Intake(name="old.zip", digest="0" * 64, works=[as_it_was])]))
    run("review", small.root, typed="h\nq\n")
    run("grade", small.root, write_zip(small.beside / "new.zip", {upload.name: upload.data}))
    assert standing(small) == ("0.5", "1", 0)
    assert record_of(small).marks["1b"].entry.answer == Answer(text=small.key[A]["1b"])
