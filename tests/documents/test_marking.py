"""Documents from the inbox to their marks."""

import pypdfium2
import pytest

from grader import progress
from grader.lms import upload
from tests.documents.making import annotated, converted, locked_pdf, typeset, word
from tests.support import ROSTER, A, B, C, D, run, write_zip


def marks(homework, student):
    return [homework.answer(student, item)["status"] for item in ("1a", "1b")]


def half_right(homework, student):
    return f"1a: {homework.key[student]['1a']}\n\n1b: 1"


def test_a_download_of_documents_is_read_once_and_shows_its_progress(small, monkeypatch):
    entries = {
        f"One_1_assignsubmission_file/{A}.docx": converted(half_right(small, A), "docx"),
        f"Two_2_assignsubmission_file/{B}.pdf": typeset(half_right(small, B)),
        f"Three_3_assignsubmission_file/{C}.pdf": locked_pdf(),
    }
    steps = []
    with progress.watched_by(steps.append):
        run("grade", small.root, write_zip(small.beside / "first.zip", entries))
    assert progress.Progress("Reading documents", 2, 3) in steps
    assert [marks(small, A), marks(small, B)] == [["correct", "incorrect"], ["correct", "review"]]
    assert "has a password" in small.answer(C, "1a")["feedback"]
    assert "Hand in a copy without one" in small.page(C)
    assert (small.root / upload.Upload(f"{A}.docx", next(iter(entries.values()))).kept_at).is_file()

    monkeypatch.delattr(upload, "read_document")
    entries.popitem()
    run("grade", small.root, write_zip(small.beside / "second.zip", entries))


@pytest.mark.parametrize("ending", ["docx", "pdf", "tex", "Rmd", "html", "hwp", "json", "jpg"])
def test_a_file_that_arrives_empty_is_not_missing_work(small, ending):
    entries = {f"{A}.{ending}": b"", f"Sample Student 2_2_assignsubmission_file/{B}.{ending}": b"\n"}
    run("grade", small.root, write_zip(small.beside / "download.zip", entries))
    assert marks(small, A) == marks(small, B) == ["review", "review"]
    assert small.answer(A, "1a")["reason"] == "damaged-document"


def test_plain_text_and_an_editor_can_be_left_blank(small):
    entries = {f"{A}.txt": b"", f"{B}_2_assignsubmission_onlinetext/onlinetext.html": b""}
    result = run("grade", small.root, write_zip(small.beside / "download.zip", entries))
    assert marks(small, A) == marks(small, B) == ["blank", "blank"]
    assert f"{A}.txt is empty." in result.output


def test_the_same_work_in_two_forms_is_one_answer(small):
    small.inbox(
        {
            f"{A}.docx": converted(half_right(small, A), "docx"),
            f"{A}.pdf": typeset(half_right(small, A) + " or so"),
            f"{B}.Rmd": "1a: `r 2 * k`\n\n1b: **1**",
            f"{B}.html": converted(half_right(small, B), "html"),
            f"{C}.txt": half_right(small, C),
            f"{C} corrected.docx": word(f"1b: {small.key[C]['1b']}"),
            f"{D} first.docx": word("1a: 1"),
            f"{D} second.docx": word("1a: 2"),
        }
    )
    assert marks(small, A) == marks(small, B) == ["correct", "incorrect"]
    assert [marks(small, C), marks(small, D)] == [["correct", "review"], ["review", "blank"]]


def answer_boxes(sheet):
    with pypdfium2.PdfDocument(sheet) as pdf:
        text = pdf[0].get_textpage()
        search = text.search("Answer", match_case=True)
        places = [text.get_charbox(found[0]) for found in iter(search.get_next, None)]
    return [[left + 50, bottom - 6, left + 150, top + 6] for left, bottom, _, top in places]


@pytest.mark.parametrize("is_typed_on", [False, True])
def test_our_own_sheet_gives_only_what_was_typed_onto_it(small, is_typed_on):
    small.enrol(ROSTER[:1], "pdf")
    sheet = (small.root / "sheets" / f"{A}.pdf").read_bytes()
    first, second = answer_boxes(sheet)
    notes = [(0, first, ""), (0, second, small.key[A]["1b"])] if is_typed_on else []
    small.inbox({"scan.pdf": annotated(sheet, *notes)})
    assert marks(small, A) == ["review", "correct" if is_typed_on else "review"]
