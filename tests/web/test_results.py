"""A student's published results, and what becomes of a question about a mark."""

from fractions import Fraction
from functools import partial

import openpyxl
import pytest
from lxml import html
from selenium.webdriver import Keys

from grader.course import log_files, verdicts
from grader.course.concerned import students_concerned
from grader.course.events import Appeal
from grader.course.folder import Folder
from grader.services import reviewing
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.kept_open import current_book
from grader.services.online import results
from grader.services.online.classroom import classroom
from grader.services.online.refusal import TryLater
from tests.support import ROSTER, A, B, C, D, Homework, read_csv, refusal, run, write_csv
from tests.web.test_marking import DOUBT, SCREEN, Marker
from tests.web.test_marking_keys import MARKUP, Screen

RESULTS = "/me/homework/hw/results"
WORDS = "I wrote it on the back."
LATE = "due: 2020-03-01 12:00\ntimezone: UTC\nlate_penalty: {flat: 20%}"
CHAIN = """id: chain
text: A coin shows 7 heads in 10 tosses, and the prior is uniform.
model: p ~ Beta(1, 1); x ~ Binomial(10, p)
data: x = 7
parts:
  - {ask: posterior(p), text: Give the posterior.}
  - {ask: mean(p), text: Give its mean.}
"""


class Published:
    def __init__(self, hw, open_class):
        hw.settle("online: true")
        run("release", hw.root)
        self.hw, self.served = hw, open_class(hw.beside)

    def page(self, student):
        return self.served.student(student).page(RESULTS)

    def text(self, student, name="results"):
        return " ".join(self.page(student).get_element_by_id(name).text_content().split())

    def open_to_question(self, student):
        forms = self.page(student).xpath("//details[@data-item]/form")
        return {form.fields["item"]: form.fields["points"] for form in forms}

    def ask(self, student, item, words=WORDS, status=200, points=None):
        fields = {"item": item, "words": words, "points": points or self.open_to_question(student).get(item, "0")}
        return self.served.student(student).send(f"{RESULTS}/question", fields, status)

    def marker(self, **query):
        return Marker(self.served.instructor(), self.hw, **query)

    @property
    def points(self):
        """As the desk has them, which must be what a fresh start gives."""
        kept, fresh = (
            {(record.student.id, label): mark.points for record in book.records for label, mark in record.marks.items()}
            for book in (current_book(self.hw.root.resolve()), Assignment.load(self.hw.root).book())
        )
        assert kept == fresh
        return kept

    @property
    def appeals(self):
        return list(log_files.load_log(Folder(self.hw.root)).changes(Appeal))


@pytest.fixture
def publish(open_class):
    return partial(Published, open_class=open_class)


@pytest.fixture
def course(small, publish):
    """A is wrong in 1a, B's 1b waits, C is right, and D handed in nothing."""
    small.grade({A: small.key[A] | {"1a": "7"}, B: small.key[B] | {"1b": DOUBT}, C: small.key[C]})
    return publish(small)


@pytest.fixture
def chain(tmp_path):
    """Everyone has the same numbers, and 1b follows from 1a."""
    (folder := tmp_path / "hw").mkdir()
    (folder / "own.yaml").write_text(CHAIN)
    (folder / "assignment.yaml").write_text("seed: a-test-seed\nproblems: [own.yaml]\n")
    Homework(folder).enrol(ROSTER)
    return Homework(folder)


def test_a_student_sees_the_page_that_is_written_for_them_and_nobody_elses(course):
    written = html.fromstring(course.hw.page(A)).find(".//main").text_content()
    assert course.text(A) == " ".join(written.split())
    assert f"Right answer {course.hw.key[A]['1a']}" in course.text(A).replace("answer", "answer ").replace("  ", " ")
    assert "Add it to itself." in course.text(A)
    assert ROSTER[1][1] not in course.text(A)


def test_nothing_is_shown_before_the_release_or_their_own_deadline(course):
    course.hw.settle(f"due: 2020-03-01 12:00\ntimezone: UTC\nextensions: {{'{A}': 2099-01-01 12:00}}")
    assert "not published" in course.served.student(A).get(RESULTS, 403).text
    course.ask(A, "1a", status=403, points="0")
    course.page(C)
    run("release", course.hw.root, "--withhold")
    course.served.student(C).get(RESULTS, 403)
    assert not course.appeals


def test_a_version_is_held_back_until_all_have_sat_it_online_as_in_the_files(tmp_path, open_class):
    hw = Homework(tmp_path / "exam")
    run("init", hw.root, "--problems", "10.1")
    hw.settle(f"versions: 2\ndue: 2020-03-01 12:00\ntimezone: UTC\nextensions: {{'{A}': 2099-01-01 12:00}}")
    hw.enrol(ROSTER)
    run("release", hw.root)
    offer, records = classroom(open_class(tmp_path).course).offers["exam"], Assignment.load(hw.root).book().records
    expected = [record.student.version != records[0].student.version for record in records]
    assert [offer.is_published_to(record.student) for record in records] == expected
    assert [record.sees_solutions for record in records] == expected
    assert sum(expected) == 2


def test_only_that_student_is_marked_and_new_work_is_noticed(course, monkeypatch):
    course.page(A)
    course.hw.grade({D: course.hw.key[D]}, name="more.csv")
    marked, on = [], verdicts.Verdicts.on
    monkeypatch.setattr(verdicts.Verdicts, "on", lambda self, students: marked.append(students) or on(self, students))
    assert "Total 2 / 2" in course.text(D)
    assert list(map(len, marked)) == [1]


def test_a_paper_that_is_half_entered_shows_no_marks_yet(small, publish):
    run("override", small.root, A, "1a", "1")
    course = publish(small)
    assert "has not been entered yet" in course.served.student(A).text(RESULTS)
    course.ask(A, "1b", status=422)
    run("override", small.root, A, "1b", "0.5", "--note", "Half of it.")
    assert "Total 1.5 / 2" in course.text(A)


def test_a_busy_server_has_the_page_come_back_by_itself(course, monkeypatch):
    def busy(who, work):
        raise TryLater("busy")

    monkeypatch.setattr(course.served.desk.site.marking, "run", busy)
    assert int(course.served.student(A).get(RESULTS, 429).headers["Refresh"]) > 0


def test_a_question_waits_wherever_waiting_shows(course):
    hw, before = course.hw, course.points
    course.ask(A, "1a")
    assert course.points == before | {(A, "1a"): None}
    assert WORDS in course.text(A, "item-1a")
    assert "Total 1 / 2" in course.text(A)
    run("grade", hw.root)
    assert (hw.grades[A]["1a"], hw.grades[A]["pending"]) == ("", "1")
    assert (hw.answer(A, "1a")["status"], hw.answer(A, "1a")["reason"]) == ("review", "questioned")
    row = read_csv(hw.root / "results" / "review.csv")[0]
    for shown in (row["feedback"], run("show", hw.root, A).stdout, run("review", hw.root, typed="q\n").stdout):
        assert WORDS in shown
        assert "0 / 1" in shown
    assert WORDS in hw.page(A)
    assert WORDS in course.served.instructor().text(f"/assignments/hw/student?student={A}")
    book = Assignment.load(hw.root).book()
    assert book.is_unfinished(book.records[0])
    assert students_concerned(book, book.log, course.appeals) == {A}


def test_someone_with_no_work_can_question_that_and_gets_no_term_grade_meanwhile(course):
    course.ask(D, "1a")
    run("term", course.hw.root, "--out", course.hw.beside / "term.xlsx")
    head, *_, last = openpyxl.load_workbook(course.hw.beside / "term.xlsx")["term"].values
    assert (last[0], last[head.index("pending")], last[head.index("percent")]) == (D, 1, None)
    course.marker(student=D).do("mark", points="1")
    assert course.points[D, "1a"] == 1


def test_it_can_be_asked_once_and_only_of_a_mark_that_counts(course):
    assert course.open_to_question(B) == {"1a": "1"}
    course.ask(B, "1b", status=422)
    course.ask(B, "9z", status=422)
    course.ask(A, "1a")
    course.ask(A, "1a")
    results.store(classroom(course.served.course).offers["hw"], course.appeals[0])
    assert "already" in course.ask(A, "1a", "And another thing.", 422)["error"]
    course.marker().do("mark", keep="")
    assert "already" in course.ask(A, "1a", "And another thing.", 422)["error"]
    assert "has changed" in course.ask(A, "1b", status=422, points="0.5")["error"]
    run("void", course.hw.root, "1b")
    course.ask(A, "1b", status=422)
    course.hw.settle(f"excused: ['{C}']")
    course.ask(C, "1a", status=422, points="1")
    assert not course.open_to_question(A) and not course.open_to_question(C)
    assert len(course.appeals) == 1


def test_its_words_have_a_limit_and_stay_text(course):
    assert "1000 characters" in course.ask(A, "1a", "가" * 1001, 422)["error"]
    course.ask(A, "1a", " \n\x07", 422)
    course.ask(A, "1a", ["not text"], 400)
    course.ask(A, "1a", f"=1+1 {{score}} \x1b[2J\u202e{MARKUP}")
    assert course.appeals[0].words == f"=1+1 {{score}} [2J{MARKUP}"
    run("grade", course.hw.root)
    desk = course.served.instructor().page(f"/assignments/hw/student?student={A}")
    for page in (course.page(A), course.marker().page, desk, html.fromstring(course.hw.page(A))):
        assert MARKUP in page.text_content()
        assert not page.xpath("//img[@onerror]")


def test_keeping_a_mark_changes_no_points_whatever_gave_it(chain, publish):
    chain.settle(LATE)
    wrong = {"1a": "Beta(7, 3)", "1b": "0.7"}
    chain.grade({A: wrong, B: wrong, C: wrong | {"1b": DOUBT}}, "--submitted", "2020-03-02 09:00")
    run("override", chain.root, B, "1a", "1/3", "--note", "Nearly.")
    run("review", chain.root, typed="h\n")
    course = publish(chain)
    before = course.points
    assert (before[A, "1b"], before[B, "1a"], before[C, "1b"]) == (Fraction("0.8"), Fraction("0.3333"), Fraction("0.4"))
    asked = [(A, "1a"), (B, "1a"), (C, "1b")]
    for student, item in asked:
        course.ask(student, item)
    assert course.points == before | dict.fromkeys(asked)
    marker = course.marker()
    assert "Kept" in marker.do("mark", keep="", note="It is still wrong.")["done"]
    assert "Kept" in marker.do("mark", points="0.3333")["done"]
    run("review", chain.root, typed="k\n")
    assert course.points == before
    assert "Reply:It is still wrong." in course.text(A, "item-1a")
    assert "Nearly." in course.text(B, "item-1a")
    assert "It is still wrong." in chain.answer(A, "1a")["feedback"]


def test_another_mark_has_the_late_penalty_unless_it_replaces_an_override(small, publish):
    small.settle(LATE)
    small.grade({A: {"1a": "7"}, B: {"1a": "7"}}, "--submitted", "2020-03-02 09:00")
    run("override", small.root, B, "1a", "0.5")
    course = publish(small)
    course.ask(A, "1a")
    course.ask(B, "1a")
    marker = course.marker()
    marker.do("mark", points="1", note="You are right.")
    marker.do("mark", points="1")
    assert (course.points[A, "1a"], course.points[B, "1a"]) == (Fraction("0.8"), 1)
    assert course.text(A, "item-1a").count("You are right.") == 1


def test_classmates_with_an_equal_answer_are_left_alone(chain, publish):
    equal = {"1b": "0.6 or 0.7"}
    chain.grade({A: equal})
    run("review", chain.root, typed="h\n")
    chain.grade({B: equal, C: equal}, name="later.csv")
    course = publish(chain)
    before = course.points
    assert before[B, "1b"] == before[C, "1b"] == 0.5
    course.ask(A, "1b")
    course.ask(B, "1b")
    marker = course.marker()
    assert (marker.at, marker.text("place")) == ((A, "1b"), "1 of 2")
    marker.do("mark", points="1")
    marker.do("mark", keep="")
    assert course.points == before | {(A, "1b"): 1}
    course.marker(student=C, item="1b").do("mark", points="0")
    assert course.points == before | {(A, "1b"): 1, (B, "1b"): 0, (C, "1b"): 0}


def test_a_reply_can_be_undone_or_taken_back_with_its_mark(course):
    course.ask(A, "1a")
    marker = course.marker()
    for given, action, fields in [
        ({"keep": ""}, "undo", {}),
        ({"points": "1"}, "undo", {}),
        ({"keep": ""}, "take-back", {"what": "reply"}),
        ({"points": "1"}, "take-back", {"what": "reply"}),
        ({"points": "1"}, "take-back", {"what": "mark"}),
    ]:
        step = marker.do("mark", note="A reply.", stay="", **given)["step"]
        assert course.points[A, "1a"] is not None
        assert "Your question has a reply" in course.served.student(A).text("/me")
        marker.do(action, step=step, stay="", **fields)
        assert course.points[A, "1a"] is None
        assert "Keep 0 / 1" in marker.text("marks")
    assert "A reply." not in course.text(A)
    assert "nothing to take back" in refusal("undo", course.hw.root, "--by", A)


def test_a_mark_that_was_given_without_seeing_the_question_does_not_settle_it(course):
    marker = course.marker(student=A, item="1a")
    course.ask(A, "1a")
    assert "questioned" in marker.do("mark", points="1")["error"]
    assert WORDS in marker.text("work")
    assert "question still waits" in run("override", course.hw.root, A, "1a", "0.5").stderr
    assert course.points[A, "1a"] is None
    assert "error" in marker.do("mark", keep="")
    assert "Keep 0.5 / 1" in marker.text("marks")
    marker.do("mark", keep="")
    assert course.points[A, "1a"] == 0.5


def test_a_question_and_a_mark_that_crossed_leave_the_question_waiting(course):
    asked = Appeal(student=B, item="1b", words=WORDS, points=0, out_of=1)

    def judge(waiting):
        log_files.append_unlocked(Folder(course.hw.root), B, [asked])
        return reviewing.Award(Fraction(1))

    reviewing.review(course.hw.root, Actor("sample marker"), judge)
    assert course.points[B, "1b"] is None
    assert "Keep 1 / 1" in course.marker().text("marks")


def test_two_replies_that_crossed_and_differ_leave_it_waiting(course):
    course.ask(A, "1a")

    def judge(waiting):
        course.marker().do("mark", keep="")
        return reviewing.Award(Fraction(1))

    reviewing.review(course.hw.root, Actor("a colleague"), judge, "1a")
    assert course.points[A, "1a"] is None
    course.marker().do("mark", keep="")
    assert course.points[A, "1a"] == 1


def test_an_override_on_the_students_page_replies_only_if_the_page_showed_the_question(course):
    instructor, page = course.served.instructor(), f"/assignments/hw/student?student={A}"
    forms = [instructor.page(page).xpath("//details[@class='overriding']/form")[0]]
    course.ask(A, "1a")
    forms.append(instructor.page(page).xpath("//details[@class='overriding']/form")[0])
    for form, expected in zip(forms, (None, 1), strict=True):
        fields = {name: value or "" for name, value in form.fields.items()} | {"points": "1", "note": "Found it."}
        instructor.confirm(form.action, fields)
        assert course.points[A, "1a"] == expected
    assert "Reply:Found it." in course.text(A)


def _filled(hw, name, points):
    run("review", hw.root, "--split", 1, "--out", hw.beside / name)
    head, *rows = openpyxl.load_workbook(hw.beside / name / "review-1.xlsx").active.values
    rows = [[*row[:-2], given, "From a sheet."] for row, given in zip(rows, points, strict=True)]
    return write_csv(hw.beside / f"{name}.csv", [head, *rows])


def test_a_review_sheet_can_keep_or_change_it_but_an_older_sheet_cannot(small, publish):
    small.settle(LATE)
    small.grade({A: {"1a": DOUBT}, B: small.key[B]}, "--submitted", "2020-03-02 09:00")
    older = _filled(small, "older", ["0.5"])
    run("review", small.root, "--import", older)
    course = publish(small)
    before = course.points
    course.ask(A, "1a")
    course.ask(B, "1a")
    assert "Imported 0" in run("review", small.root, "--import", older).stdout
    assert "late penalty" in refusal("review", small.root, "--import", _filled(small, "twice", ["0.4", ""]))
    sheet, rival = _filled(small, "new", ["Keep", "0.5"]), _filled(small, "rival", ["1", ""])
    assert "conflicts" in refusal("review", small.root, "--import", sheet, rival)
    assert "Imported 2" in run("review", small.root, "--import", sheet).stdout
    assert "Imported 0" in run("review", small.root, "--import", sheet).stdout
    assert "conflicts" in refusal("review", small.root, "--import", rival)
    assert course.points == before | {(B, "1a"): Fraction("0.4")}
    assert "From a sheet." in course.text(A, "item-1a").partition("Reply:")[2]


def test_a_question_follows_a_corrected_id(course):
    course.ask(A, "1a")
    course.hw.enrol([["09009", *ROSTER[0][1:]], *ROSTER[1:]])
    assert course.points["09009", "1a"] is None
    assert "already" in course.ask("09009", "1a", "Once more.", 422)["error"]


def test_questioning_a_mark_through_to_the_reply(course, serve_class, browser):
    served = serve_class(course.hw.beside)
    student = browser.open(f"{served.url}/me")
    served.sign_in(student.driver, A)
    student.driver.get(served.url + RESULTS)
    for item, words in (("1b", "Not sent."), ("1a", WORDS)):
        student.click(f"#item-{item} .questioning summary")
        student.find(f"#item-{item} textarea").send_keys(words)
    student.click("#item-1a .questioning button")
    student.wait_for(lambda: student.count("#item-1a .appeal") and student.count("#item-1b .questioning"))
    assert student.value("#item-1b textarea") == "Not sent."
    assert student.fits_its_width

    desk = browser.open(served.instructors_address, width=1280)
    desk.driver.get(served.url + SCREEN)
    screen = Screen(desk, course.hw)
    screen.settle()
    assert WORDS in desk.text("#work")
    screen.press("n", "The back is empty.", Keys.ESCAPE, "k")
    assert screen.is_at(B, "1b")

    student.reload()
    assert "The back is empty." in student.text("#item-1a .appeal")
    assert not student.count("#item-1a .questioning")
    assert screen.points[0] == 0
