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
