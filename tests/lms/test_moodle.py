import re
from fractions import Fraction
from html import escape

import pytest
from lxml import etree

from grader.lms.systems.moodle_quiz import cloze_parts, in_gap
from tests.support import ROSTER, A, B, C, D, read_csv, read_zip, refusal, run, write_csv, write_zip

WORKSHEET = [
    "Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade", "Grade can be changed",
    "Last modified (submission)", "Last modified (grade)", "Feedback comments",
]  # fmt: skip


def worksheet(hw, time="Monday, 1 March 2027, 9:00 AM", name="worksheet.csv"):
    emails = [*(row[2] for row in ROSTER), "stranger@example.com"]
    rows = [
        [f"Participant {n}", "", email, "", "", "22.00", "Yes", time, "-", ""] for n, email in enumerate(emails, 71)
    ]
    return write_csv(hw.beside / name, [WORKSHEET, *rows], "utf-8-sig")


def submissions(hw):
    entries = {
        "Sample Student 1_71_assignsubmission_file/answers.json": hw.answer_file(A, student_id=D),
        "Sample Student 1_71_assignsubmission_file/all.csv": f"student_id,1a\n{D},{hw.key[D]['1a']}",
        "Sample 2_72_assignsubmission_onlinetext/onlinetext.html": f"<p>1a: {hw.key[B]['1a']}</p><p>2: x&lt;y</p>",
        "Sample Student 3_73_assignsubmission_file_scan.hwp": "scan",
    }
    return write_zip(hw.beside / "submissions.zip", entries)


def test_each_sheet_goes_to_its_own_participant(hw):
    assert "--worksheet" in refusal("export", hw.root, "--to", "moodle-sheets", "--out", hw.beside / "x.zip")
    path, result = hw.export("moodle-sheets", "sheets.zip", "--worksheet", worksheet(hw))
    assert read_zip(path) == {
        f"Participant_{n}_assignsubmission_file_sheet.html": (hw.root / "sheets" / f"{student}.html").read_bytes()
        for n, student in enumerate((A, B, C, D), 71)
    }
    assert "stranger@example.com" in result.stderr


def test_the_submissions_zip_and_grades_back(hw):
    said = run("grade", hw.root, submissions(hw), worksheet(hw)).stderr
    assert f"names {D}, but came from {A}" in said
    assert hw.totals == {A: 11, B: 1, C: 0, D: 0}
    assert [hw.grades[student]["pending"] for student in (A, B, C)] == ["0", "1", "8"]
    run("override", hw.root, B, "2", "0.5", "--note", "x<y")

    path, result = hw.export("moodle-worksheet", "filled.csv")
    rows = read_csv(path)
    assert [(row["Identifier"][-2:], row["Grade"]) for row in rows] == [("71", "22"), ("72", "3"), ("74", "")]
    assert list(rows[0]) == WORKSHEET and rows[0]["Last modified (grade)"] == "-"
    assert "x&lt;y" in rows[1]["Feedback comments"]
    assert f"reviewed: {C}" in result.stderr

    path, _ = hw.export("moodle-grades", "grades.csv", "--missing", "zero")
    assert [[*row.values()][::2] for row in read_csv(path)] == [[A, "11"], [B, "1.5"], [D, "0"]]
    pages = read_zip(hw.export("moodle-feedback", "feedback.zip")[0])
    assert pages["Participant_72_assignsubmission_file_feedback.html"].decode() == hw.page(B)
    assert len(pages) == 3


def test_a_worksheet_dates_only_the_upload_that_it_came_with(hw):
    hw.settle("due: 2027-03-02\ntimezone: Asia/Seoul\nlate_penalty: {flat: 50%}")
    entry = "S_71_assignsubmission_file/a.txt"
    run("grade", hw.root, write_zip(hw.beside / "1.zip", {entry: f"2: {hw.key[A]['2']}"}), worksheet(hw))
    late = worksheet(hw, "Friday, 5 March 2027, 9:00 AM", "later.csv")
    run("grade", hw.root, write_zip(hw.beside / "2.zip", {entry: f"2: {hw.key[A]['2']}\n3: {hw.key[A]['3']}"}), late)
    assert (hw.grades[A]["2"], hw.grades[A]["3"]) == ("1", "0.5")


def quiz(hw):
    """Each category's first question, with the keys of the variant that its code names."""
    root = etree.parse(hw.export("moodle", "quiz.xml", "--variants", 3)[0])
    assert len(root.findall("question")) == 5 * (1 + 3)
    texts = [node.getnext().findtext("questiontext/text") for node in root.findall("question[@type='category']")]
    codes = [re.search(r"\[ref:q\d-v(\w+)\]", text)[1] for text in texts]
    return texts, [
        question["variants"][code]["keys"] for question, code in zip(hw.issued["questions"], codes, strict=True)
    ]


def test_a_cloze_holds_the_key_then_the_known_mistakes(hw):
    texts, keys = quiz(hw)
    value, margin, rest = re.findall(r"\{1:NUMERICAL:=([\d.]+):([\d.e-]+)(.*?)\}", texts[0])[2]
    assert float(value) == pytest.approx(float(Fraction(keys[0][2])))
    assert 0 < float(margin) < 0.001
    assert "~%0%" in rest and "posterior mode" in rest
    assert re.search(r"MULTICHOICE_V:.*?=([A-D])\. ", texts[3])[1] == keys[3][0]
    assert "<responseformat>monospaced" in (hw.beside / "quiz.xml").read_text("utf-8")


def report(hw, name, attempts):
    texts, keys = quiz(hw)
    header = ["Email address", "Status", "Started", "Completed", "Duration", "Grade/11.00"]
    header += [f"{word} {n}" for n in range(1, 6) for word in ("Question", "Response")]
    right = ["; ".join(f"part {n}: {key}" for n, key in enumerate(own, 1)) for own in keys[:4]] + keys[4]
    right[3] = right[3].replace(";", ". Some distribution;", 1)
    rows = [header]
    for email, completed, changes in attempts:
        cells = [cell for n, text in enumerate(texts) for cell in (re.sub("<.*?>", "", text), changes.get(n, right[n]))]
        rows.append([email, "", "", completed, "", "", *cells])
    if name.endswith(".csv"):
        return write_csv(hw.beside / name, [[cell.replace("\n", "   ") for cell in row] for row in rows])
    table = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    (hw.beside / name).write_text(f"<table>{table}</table>", "utf-8")
    return hw.beside / name


def test_a_responses_report_is_marked_against_the_variants_drawn(hw):
    attempts = [
        ("sample1@example.com", "2 March 2027  9:00 AM", {0: "-"}),
        ("sample1@example.com", "1 March 2027  9:00 AM", {1: "part 1: 99"}),
        ("sample2@example.com", "-", {}),
    ]
    assert "not submitted" in run("grade", hw.root, report(hw, "responses.html", attempts)).stderr
    assert (hw.totals[A], hw.totals[B]) == (11, 0)


@pytest.mark.parametrize("order", [1, -1])
def test_an_answer_that_may_be_cut_waits_for_the_html_download(hw, order):
    def attempt(changes):
        return [("sample1@example.com", "1 March 2027  9:00 AM", changes)]

    cut = report(hw, "responses.csv", attempt({0: "part 1: 1", 4: "for 0"}))
    paths = [cut, report(hw, "responses.html", attempt({}))][::order]
    run("grade", hw.root, paths[0])
    if order == 1:
        assert {hw.answer(A, item)["reason"] for item in ("1a", "1c", "5")} == {"maybe-cut"}
    run("grade", hw.root, paths[1])
    assert hw.totals[A] == 11


def test_a_report_without_question_text_is_refused(hw):
    path = write_csv(hw.beside / "r.csv", [["Email address", "Response 1"], ["sample1@example.com", "9"]])
    assert "'question text' ticked" in refusal("grade", hw.root, path)


def test_cloze_text():
    assert in_gap(r"=a&b}#~\ ".strip()) == r"&#61;a&amp;b\}\#&#126;&#92;"
    assert cloze_parts("part 1: 9/14; part 2: Normal; wide; part 3:") == ["9/14", "Normal; wide", ""]
