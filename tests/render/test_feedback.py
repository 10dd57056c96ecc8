"""What a student is told: on the page, and in the text that goes to tables and an LMS."""

import re
import shutil
from fractions import Fraction

import pypdfium2
import pytest
from lxml import html

from tests.render.sample_class import RIGHT, SECRETS, WORK, marked_class
from tests.support import ROSTER, A, B, Homework, read_csv, run, write_csv

COST = re.compile(r"\(−([\d.]+)(?: points?|점)\)")


@pytest.fixture(scope="module", params=["en", "ko"])
def in_each_language(request, tmp_path_factory):
    return marked_class(tmp_path_factory.mktemp(request.param) / "hw", request.param)


@pytest.fixture(scope="module")
def withheld(tmp_path_factory):
    return marked_class(tmp_path_factory.mktemp("withheld") / "hw")


@pytest.fixture(scope="module")
def released(withheld, tmp_path_factory):
    hw = Homework(shutil.copytree(withheld.root, tmp_path_factory.mktemp("released") / "hw"))
    run("release", hw.root)
    return hw


@pytest.fixture
def coin(withheld, tmp_path):
    return Homework(shutil.copytree(withheld.root, tmp_path / "hw"))


def found(hw, student, path):
    return html.fromstring(hw.page(student)).xpath(path)


def texts(hw, student, path):
    return [" ".join(element.text_content().split()) for element in found(hw, student, path)]


def item(label, rest=""):
    return f'//*[@id="item-{label}"]{rest}'


def total_of(costs):
    return sum(Fraction(cost.removeprefix("−")) for cost in costs)


def test_every_lost_point_is_accounted_for(in_each_language):
    hw, worth = in_each_language, {"1a": 2, "1b": 1, "1c": 1, "1d": 4, "1e": 1}
    for student, grades in hw.grades.items():
        lost = {label: worth[label] - Fraction(grades[label]) for label in worth if grades[label]}
        for label, points in lost.items():
            assert total_of(COST.findall(hw.answer(student, label)["feedback"])) == points
            assert total_of(texts(hw, student, item(label, '//*[@class="worth cost"]'))) == points
        assert total_of(texts(hw, student, '//*[@id="lost"]//*[@class="worth cost"]')) == sum(lost.values())
        links = set(found(hw, student, '//*[@id="lost"]//a/@href'))
        assert links == {f"#item-{label}" for label, points in lost.items() if points}


@pytest.mark.parametrize(
    ("student", "label", "said"),
    [
        ("slips", "1a", "Not right: the parameter β. The rest of the answer is right."),
        ("slips", "1b", "Rounded too far."),
        ("slips", "1c", "Not right: the upper end."),
        ("slips", "1d", "A slip of the pen costs a tenth"),
        ("slips", "1e", "Nothing was written."),
        ("invented", "1b", "only half here, because what you gave for 1a is neither right nor"),
        ("copied", "1b", "only half here, because what you gave for 1a is what the prior alone gives"),
        ("invented", "1d", "The set-up is wrong"),
        ("mistaken", "1d", "“the posterior named”, which is not shown"),
        ("latex", "1d", "Each error lowers"),
        ("late", "1a", "Late: 15% taken off."),
        ("overruled", "1b", "left no note"),
        ("overruled", "1e", "Say how large."),
    ],
)
def test_each_kind_of_loss_has_its_reason(withheld, student, label, said):
    assert said in withheld.answer(student, label)["feedback"]
    assert said in texts(withheld, student, item(label))[0]
    assert said in texts(withheld, student, '//*[@id="lost"]')[0]


def test_what_is_waiting_is_kept_apart(withheld):
    assert found(withheld, "latex", '//*[@id="waiting"]//a/@href') == ["#item-1b", "#item-1c"]
    assert not found(withheld, "right", '//*[@id="waiting"]')


def test_nothing_tells_the_key_before_the_release(in_each_language):
    hw = in_each_language
    for student in [*WORK, "missing"]:
        own = " ".join(WORK.get(student, {}).values())
        said = [hw.answer(student, label)["feedback"] for label in RIGHT]
        source = re.sub(r"<style>.*?</style>|<!--.*?-->", "", hw.page(student), flags=re.DOTALL) + " ".join(said)
        assert not [secret for secret in SECRETS if secret in source and secret not in own], student
    assert not re.search(r"\b10\b", hw.answer("latex", "1d")["feedback"])  # by how much its exponent is off


def test_a_date_in_a_spreadsheet_does_not_draw_out_the_key(hw):
    key = hw.key[A]["1c"]
    top, bottom = key.split("/")
    hw.grade({A: {"1c": f"2027-{int(top):02}-{int(bottom):02}" if int(top) <= 12 and int(bottom) <= 28 else "46279"}})
    assert hw.answer(A, "1c")["reason"] == "spreadsheet-date"
    assert not re.search(r"\d/\d", texts(hw, A, item("1c", '//*[@class="why"]'))[0])


def test_a_stage_with_no_name_is_not_quoted_before_the_release(tmp_path):
    (tmp_path / "hw").mkdir()
    (tmp_path / "hw" / "assignment.yaml").write_text("seed: s\nproblems: [own.yaml]\n")
    (tmp_path / "hw" / "own.yaml").write_text(
        "id: own\ntext: Expand.\nparts:\n  - text: Do it.\n    prove:\n      milestones:\n"
        "        - line: (a + 17)^2 = a^2 + 2*17*a + 17^2\n        - line: (a + 17)^2 = a^2 + 34*a + 289\n"
    )
    hw = Homework(tmp_path / "hw")
    hw.enrol(ROSTER[:1])
    hw.grade({A: {"1": "(a + 17)^2 = a^2 + 17"}})
    assert "step 1 of the solution" in hw.answer(A, "1")["feedback"]
    assert "289" not in texts(hw, A, "//main")[0]
    run("release", hw.root)
    assert "289" in hw.answer(A, "1")["feedback"]


def test_the_release_shows_the_right_answer_beside_any_other(released):
    def right(student, label):
        return texts(released, student, item(label, '//*[@class="right-answer"]'))

    assert released.answer("mistaken", "1b")["points"] == "1"
    assert right("mistaken", "1b") == right("missing", "1b") == ["8291355≈0.611808"]
    assert released.answer("mistaken", "1b")["feedback"].endswith("Right answer: 829/1355 ≈ 0.611808")
    assert right("right", "1b") == []
    assert "should be lower by 10" in released.answer("latex", "1d")["feedback"]


def test_the_authors_comment_comes_after_the_steps(released):
    assert texts(released, "slips", item("1b", '//*[@class="worked"]/*'))[-1].startswith("It lies between")


def test_a_persons_mark_clears_what_it_contradicts(coin):
    def lines():
        return found(coin, "latex", item("1d", "//li/@class"))

    assert lines() == ["valid", "wrong", "follows"]
    for points, note, left in [("4", "", []), ("3.5", "Nearly.", []), ("3.5", "", ["wrong"]), ("1", "No.", ["wrong"])]:
        run("override", coin.root, "latex", "1d", points, "--note", note)
        assert lines() == left
        assert "Each error" not in coin.page("latex")
    run("override", coin.root, "right", "1d", "2")
    assert not found(coin, "right", item("1d", "//li/@class")) and "Every step holds" not in coin.page("right")
    assert "Read as" not in texts(coin, "overruled", item("1a"))[0]


@pytest.mark.parametrize(("options", "score"), [((), ""), (("--full-marks",), "4 / 4")])
def test_a_withdrawn_item_has_no_verdict(coin, options, score):
    run("void", coin.root, "1d", *options)
    assert not found(coin, "latex", item("1d", "//li/@class"))
    assert texts(coin, "latex", item("1d", '//*[contains(@class, "worth")]')) == [score]
    assert "#item-1d" not in coin.page("latex")


def test_an_excused_student_sees_no_marks(released):
    assert not found(
        released, "excused", '//main//*[contains(@class, "worth") or @class="total"] | //nav | //li/@class'
    )
    assert set(found(released, "excused", '//*[contains(@class, "verdict")]/@class')) == {"verdict excused"}
    rows = [released.answer("excused", label) for label in RIGHT]
    assert {(row["points"], row["feedback"]) for row in rows} == {("", "You are excused from this assignment.")}


def test_moodles_comment_has_the_reasons_and_spares_the_excused(small):
    small.settle(f"excused: ['{B}']")
    small.grade({A: {"1a": "1"}, B: {"1a": "1"}})
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade", "Grade can be changed"]
    header += ["Last modified (submission)", "Last modified (grade)", "Feedback comments"]
    rows = [
        [f"Participant {70 + n}", name, email, "No submission", "", "2.00", "Yes", "-", "-", "1a: 0/1"]
        for n, (_, name, email) in enumerate(ROSTER[:2])
    ]
    sheet = write_csv(small.beside / "worksheet.csv", [header, *rows])
    marked, excused = read_csv(small.export("moodle-worksheet", "up.csv", "--worksheet", sheet)[0])
    assert "smaller than the right value" in marked["Feedback comments"]
    assert (excused["Grade"], excused["Feedback comments"]) == ("", "You are excused from this assignment.")


def test_latex_is_typeset_with_what_was_typed_beside_it(withheld):
    assert len(found(withheld, "right", item("1b", "//dd//mfrac"))) == 2
    assert texts(withheld, "right", item("1b", "//dd/code")) == [RIGHT["1b"]]
    assert texts(withheld, "latex", item("1d", '//li[@class="wrong"]/small')) == ["6"]
    assert found(withheld, "latex", item("1d", '//li[@class="wrong"]/p/math'))
    assert found(withheld, "latex", item("1d", "//details/code/text()")) == [WORK["latex"]["1d"]]


def test_a_very_long_answer_does_not_make_the_page_heavy(coin):
    coin.grade({"missing": {"1e": "$a_1+b^2=c$\n" * 950}}, name="long.csv")
    assert len(coin.page("missing").encode()) < 150_000


def test_a_folded_solution_prints_and_opens_on_a_phone_with_scripts_off(browser, released, tmp_path):
    pages = released.root / "results" / "feedback"
    assert browser.open(pages / "latex.html", scripts=False).fits_its_width
    page = browser.open(pages / "right.html", scripts=False)
    assert "It lies between" not in page.text()
    page.print_to(tmp_path / "printed.pdf")
    with pypdfium2.PdfDocument(tmp_path / "printed.pdf") as pdf:
        assert any("It lies between" in sheet.get_textpage().get_text_range() for sheet in pdf)
    page.click("#item-1b .folds summary")
    assert "It lies between" in page.text() and page.fits_its_width


def test_a_student_is_told_of_work_that_was_set_aside(hw):
    hw.settle("due: 2020-03-14 23:59\ntimezone: UTC")
    hw.grade({A: {"1a": "1"}}, "--submitted", "2020-03-14 12:00")
    hw.grade({A: {"1a": hw.key[A]["1a"]}}, "--submitted", "2020-03-16 12:00", name="late.csv")
    assert "A different answer came after the deadline" in hw.page(A)
    assert "A different answer came after the deadline" in hw.answer(A, "1a")["feedback"]
    hw.inbox({"stray.json": hw.answer_file(B, assignment="another")})
    assert "saved from another assignment" in hw.page(B) and "submissions/" not in hw.page(B)
