"""Which answer is the latest, when it came, and deadlines."""

import pytest

from grader.course.times import read_deadline, read_times
from tests.support import ROSTER, A, B, C, read_csv, read_zip, refusal, run, typed, write_csv, write_zip

WRONG = {"1a": "1", "1b": "2"}
EARLY, ON_TIME, LATE = (["--submitted", f"2025-04-0{day} 12:00"] for day in (1, 3, 7))
SUBMITTED, DRAFT = "채점을 위해 제출되었습니다.", "초안(제출 되지 않았음)"


@pytest.fixture
def due(small):
    small.settle("due: 2025-04-04 23:59\ntimezone: America/Chicago\nlate_penalty: {flat: 50%}")
    return small


@pytest.mark.parametrize(
    "text",
    [
        "2026/05/07 5:34:00 PM GMT+9", "2026/05/07 5:34:00 오후 GMT+9", "2026-05-07 08:34:00 UTC",
        "7 May 2026  8:34 AM", "Thursday, 7 May 2026, 8:34 AM", "2026. 5. 7 오전 8:34:00",
        "2026년 5월 7일 목요일, 오전 8:34", "목요일, 7 5월 2026, 8:34 AM", "7 5월 2026  8:34 AM",
        "Donnerstag, 7. Mai 2026, 08:34", "2026年 05月 7日(木曜日) 08:34", "2026-05-07 04:34 EDT",
    ],
)  # fmt: skip
def test_a_time_as_a_form_or_lms_writes_it(text):
    assert read_times([text], None).moments[0].timestamp() == 1778142840


@pytest.mark.parametrize(("other", "month"), [("3/13/2027 9:00", 4), ("13/3/2027 9:00", 3), ("5/3/2027 9:00", 3)])
def test_a_whole_file_has_one_order_of_day_and_month(other, month):
    times = read_times(["4/3/2027 9:00", other], read_deadline("2027-03-04 10:00Z", None))
    assert (times.moments[0].month, times.is_guessed) == (month, "13" not in other)


@pytest.mark.parametrize("text", ["27. 3. 16. 오전 9:01", "27/03/16 9:01", "3/16/27 9:01", "16.03.27 9:01"])
def test_a_year_of_two_digits(text):
    assert f"{read_times([text], read_deadline('2027-03-14 10:00Z', None)).moments[0]:%F %R}" == "2027-03-16 09:01"


@pytest.mark.parametrize(
    "columns", [{"Turned in": "2025-04-07 10:00", "Due": "2025-04-04 23:00"}, {"Received": "2025-04-07"}]
)
def test_the_time_of_handing_in_is_told_from_other_columns(due, columns):
    rows = [["student_id", *columns, "1a"], [A, *columns.values(), due.key[A]["1a"]]]
    run("grade", due.root, write_csv(due.beside / "form.csv", rows))
    assert due.totals[A] == 0.5


def test_a_time_that_cannot_be_trusted_is_not_read():
    texts = ["2027-03-04 10:00+25:00", "2027-03-04 10:00 IST", "4 March, 9:00", "2027-03-04", "1 day ago"]
    assert read_times(texts, read_deadline("2027-03-04 10:00Z", None)).moments == [None] * 5


@pytest.mark.parametrize("header", ["Timestamp", "Date submitted", "Zeitstempel"])
def test_a_recorded_time_is_found_and_outranks_the_command_line(due, header):
    rows = [[f"2025/04/0{day} 9:00:00 PM CDT", who, *due.key[who].values()] for day, who in ((4, A), (5, B))]
    run("grade", due.root, write_csv(due.beside / "form.csv", [[header, "student_id", "1a", "1b"], *rows]), *LATE)
    assert (due.totals[A], due.totals[B]) == (2, 1)


def test_work_whose_time_cannot_be_read_waits_until_it_is_given_one(due):
    rows = [
        ["Timestamp", "student_id", "1a"],
        ["45754.9", A, due.key[A]["1a"]],
        ["2025-04-01 9:00", B, due.key[B]["1a"]],
    ]
    path = write_csv(due.beside / "form.csv", rows)
    assert "form.csv: cannot read the time '45754.9'" in run("grade", due.root, path).stderr
    assert (due.answer(A, "1a")["reason"], due.totals[B]) == ("unknown-time", 1)
    run("grade", due.root, path, *LATE)
    assert (due.totals[A], due.totals[B]) == (0.5, 1)


@pytest.mark.parametrize("name", ["paper.csv", "paper (1).csv"])
@pytest.mark.parametrize("times", [[[], [], []], [EARLY, ["--submitted", "2025-04-02"], ON_TIME]])
def test_unchanged_rows_and_cells_are_not_new_work(due, name, times):
    due.grade({A: WRONG, B: WRONG}, *times[0], name="paper.csv")
    due.inbox({f"{A}.txt": typed(due.key[A]), f"{B}.txt": f"1a: {due.key[B]['1a']}"}, "inbox", *times[1])
    due.grade({A: WRONG, B: WRONG | {"1b": due.key[B]["1b"]}, C: due.key[C]}, *times[2], name=name)
    assert [due.totals[who] for who in (A, B, C)] == [2, 2, 2]


def test_a_file_that_is_changed_back_counts_but_an_old_download_does_not(due):
    right, wrong = {f"{A}.txt": typed(due.key[A])}, {f"{A}.txt": typed(WRONG)}
    for files, folder, total in [(right, "first", 2), (wrong, "second", 0), (right, "first", 0), (right, "second", 2)]:
        due.inbox(files, folder)
        assert due.totals[A] == total


def test_a_file_handed_in_again_with_a_later_time_outranks_what_came_between(due):
    due.inbox({f"{A}.txt": typed(due.key[A])}, "inbox", *EARLY)
    due.grade({A: WRONG}, "--submitted", "2025-04-02")
    assert "repeats earlier answers" in run("grade", due.root, due.beside / "inbox", *ON_TIME).stderr
    assert due.totals[A] == 0
    run("grade", due.root, due.beside / "inbox" / f"{A}.txt", *ON_TIME)
    assert due.totals[A] == 2


@pytest.mark.parametrize("first", [[], ON_TIME])
def test_a_time_given_for_a_folder_that_has_grown_dates_only_what_is_new(due, first):
    due.inbox({f"{A}.txt": typed(due.key[A])}, "inbox", *first)
    due.inbox({f"{B}.txt": typed(due.key[B])}, "inbox", *LATE)
    assert (due.totals[A], due.totals[B]) == (2, 1)


@pytest.mark.parametrize("name", ["stray.txt", f"{B}.txt"])
def test_that_time_does_not_pass_to_old_work_when_the_new_is_held_or_withdrawn(due, name):
    due.inbox({f"{A}.txt": typed(due.key[A])})
    due.inbox({name: typed(due.key[B])}, "inbox", *LATE)
    run("withdraw", due.root, due.beside / "inbox" / name)
    assert f"{name} was withdrawn" in run("grade", due.root, due.beside / "inbox").stderr
    assert (due.totals[A], due.totals[B]) == (2, 0)


def test_another_table_is_new_work_even_where_it_repeats_a_cell(due):
    due.grade({A: due.key[A] | {"1b": "2"}}, name="paper.csv")
    due.inbox({f"{A}.txt": "1a: 1"})
    due.grade({A: due.key[A]}, name="resits.csv")
    assert due.totals[A] == 2


def test_two_tables_of_a_folder_that_differ_go_to_review(due):
    due.inbox({"a.csv": f"student_id,1a\n{A},1", "b.csv": f"student_id,1a\n{A},2"})
    assert due.answer(A, "1a")["reason"] == "several-answers"


def test_a_second_photo_does_not_hide_the_first(due):
    for page in ("p1", "p2"):
        due.inbox({f"{A}_{page}.jpg": page})
    assert all(f"{A}_{page}.jpg" in due.answer(A, "1a")["feedback"] for page in ("p1", "p2"))


def test_work_with_no_time_takes_the_first_that_it_is_given(due):
    assert "no time counts as on time" in due.grade({A: due.key[A], B: due.key[B]}).stderr
    for time in (LATE, ON_TIME):
        run("grade", due.root, due.beside / "work.csv", *time)
        assert (due.totals[A], due.totals[B]) == (1, 1)


def test_late_work_stays_late_when_it_comes_again_with_no_time(due):
    due.inbox({f"{A}.txt": typed(due.key[A])}, "inbox", *LATE)
    due.inbox({f"{A}.txt": typed(due.key[A] | {"1b": "2"})})
    assert due.grades[A]["1a"] == "0.5"
    due.grade({B: WRONG}, *LATE)
    due.grade({B: due.key[B]})
    assert due.totals[B] == 1


def korean_worksheet(hw, rows, *, workflow=False):
    header = ["식별자", "전체 이름", "이메일 주소", "상태", "성적", "최대 성적", *["표시 진행 상태"] * workflow]
    header += ["Grade can be changed", "마지막 수정됨(제출)", "마지막 수정됨(성적)", "피드백 코멘트"]
    body = [
        [
            f"참가자{n}",
            "",
            ROSTER[n][2],
            f"{status} -  - ",
            "",
            "2.00",
            *["표시되지 않음"] * workflow,
            "예",
            time,
            "-",
            "",
        ]
        for n, (status, time) in enumerate(rows)
    ]
    return write_csv(hw.beside / "worksheet.csv", [header, *body])


def moodle_zip(hw, *students):
    entries = {
        f"Sample_{n}_assignsubmission_file/a.txt": f"ID: {who}\n{typed(hw.key[who])}" for n, who in enumerate(students)
    }
    return write_zip(hw.beside / f"submissions-{len(students)}.zip", entries)


@pytest.mark.parametrize("workflow", [False, True])
def test_a_korean_worksheet_dates_work_that_had_no_time_and_goes_back_filled(due, workflow):
    run("grade", due.root, moodle_zip(due, A))
    rows = [(SUBMITTED, "월요일, 7 4월 2025, 9:01 PM"), (SUBMITTED, "금요일, 4 4월 2025, 9:02 PM")]
    run("grade", due.root, moodle_zip(due, A, B), korean_worksheet(due, rows, workflow=workflow))
    filled = read_csv(due.export("moodle-worksheet", "filled.csv")[0])
    assert [(row["성적"], row["피드백 코멘트"][:3]) for row in filled] == [("1", "1a:"), ("2", "1a:")]


def test_a_worksheet_that_is_graded_apart_dates_one_upload(due):
    run("grade", due.root, korean_worksheet(due, [(SUBMITTED, "금요일, 4 4월 2025, 9:02 PM")]))
    run("grade", due.root, moodle_zip(due, A))
    said = run("grade", due.root, korean_worksheet(due, [(SUBMITTED, "월요일, 7 4월 2025, 9:01 PM")])).stderr
    assert f"download them again: {A}" in said and due.totals[A] == 2
    changed = write_zip(due.beside / "changed.zip", {"Sample_0_assignsubmission_file/a.txt": typed(WRONG)})
    assert "late answers" in run("grade", due.root, changed).stderr and due.totals[A] == 2


def test_a_draft_counts_only_once_it_is_submitted(due):
    said = run("grade", due.root, moodle_zip(due, A), korean_worksheet(due, [(DRAFT, "화요일, 1 4월 2025, 9:01 PM")]))
    assert f"a draft that {A} has not submitted" in said.stderr and due.totals[A] == 0
    again = write_zip(
        due.beside / "again.zip", read_zip(moodle_zip(due, A)) | {"Sample_0_assignsubmission_file/b.txt": "1a: 1"}
    )
    run("grade", due.root, again)
    assert due.totals[A] == 0
    run("withdraw", due.root, again)
    said = run("grade", due.root, korean_worksheet(due, [(SUBMITTED, "월요일, 7 4월 2025, 9:01 PM")]))
    assert "draft" not in said.stderr and due.totals[A] == 1


@pytest.mark.parametrize(
    "remark",
    ["화요일, 8 4월 2025, 11:59 PM 까지 연장되었습니다.", "Extension granted until: Tuesday, 8 April 2025, 11:59 PM"],
)
def test_an_extension_granted_in_moodle_counts(due, remark):
    rows = [(f"{SUBMITTED} - {said}", "월요일, 7 4월 2025, 9:01 PM") for said in (remark, "2 일 21 시간 늦음")]
    run("grade", due.root, moodle_zip(due, A, B), korean_worksheet(due, rows))
    assert (due.totals[A], due.totals[B]) == (2, 1)


def test_a_worksheet_of_anonymous_submissions_is_refused_with_the_cause(due):
    path = write_csv(
        due.beside / "worksheet.csv", [["Identifier", "Status", "Grade", "Maximum Grade"], ["Participant 1"]]
    )
    assert "anonymous" in refusal("grade", due.root, path)


def test_canvass_late_flag_is_a_guess_that_is_named_and_can_be_replaced(small):
    small.settle("due: 2025-04-04\ntimezone: UTC\nlate_penalty: {per_day: 10%}")
    rows = [[name, 11 + n, who, email, "A"] for n, (who, name, email) in enumerate(ROSTER)]
    gradebook = write_csv(
        small.beside / "canvas.csv", [["학생", "ID", "SIS 사용자 ID", "SIS 로그인 ID", "섹션"], *rows]
    )
    run("generate", small.root, "--roster", gradebook, "--format", "html")
    files = {"one_LATE_11_501_hw.txt": typed(small.key[A]), "two_12_502_hw.txt": typed(small.key[B])}
    path = write_zip(small.beside / "submissions.zip", files)
    assert f"{A} (one day late)" in run("grade", small.root, path).stderr
    run("grade", small.root, path, *LATE)
    assert (small.totals[A], small.totals[B]) == (1.4, 2)


def test_an_extension_never_shortens_a_deadline(due):
    due.settle(f"extensions: {{{A}: 2025-04-02}}")
    due.grade({A: due.key[A]}, *ON_TIME)
    assert due.totals[A] == 2


def test_solutions_are_withheld_while_a_students_deadline_is_open(due):
    due.settle(f"extensions: {{{B}: 2999-01-01}}")
    assert f"No solutions yet for {B}" in run("release", due.root).stderr
    sheet = korean_worksheet(due, [("제출이 없습니다.", "-")] * 2)
    sent = read_zip(due.export("moodle-feedback", "feedback.zip", "--worksheet", sheet)[0])
    for pages in ([due.page(A), due.page(B)], [page.decode() for page in sent.values()]):
        assert ["Add it to itself" in page for page in pages] == [True, False]
