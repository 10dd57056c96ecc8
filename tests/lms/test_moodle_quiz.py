import json
import re
from fractions import Fraction
from html import escape

import pytest
from lxml import etree, html

from grader.lms.systems.moodle_practice import in_gap
from grader.lms.systems.moodle_quiz import cloze_parts
from tests.support import A, B, Homework, refusal, run, write_csv, write_workbook

HEADERS = {
    "en": ["Email address", "Status", "Started", "Completed", "Duration", "Grade/11.00", "Question", "Response"],
    "ko": ["이메일 주소", "상태", "시작", "종료", "소비 시간", "성적/11.00", "질문", "응답"],
}
MONDAY, TUESDAY = "1 March 2027  9:00 AM", "2 March 2027  9:00 AM"


class Quiz:
    """An exported quiz in which everyone draws each category's first question."""

    def __init__(self, hw, target="moodle"):
        self.hw = hw
        path, self.result = hw.export(target, "quiz.xml", "--variants", 3)
        self.root = etree.parse(path)
        categories = self.root.findall("question[@type='category']")
        self.categories = [node.findtext("category/text") for node in categories]
        self.questions = [node.getnext() for node in categories]
        self.sources = [node.findtext("questiontext/text") for node in self.questions]
        self.texts = [html.fromstring(source).text_content() for source in self.sources]
        self.templates = [node.findtext("responsetemplate/text") for node in self.questions]
        codes = (re.search(r"\[ref:q(\d)[a-z]?-v(\w+)\]", text) for text in self.texts)
        self.keys = [hw.issued["questions"][int(code[1]) - 1]["variants"][code[2]]["keys"] for code in codes]

    @property
    def right(self):
        """Each template, filled in."""
        return [
            "\n".join(label + key for label, key in zip(template.split("\n"), keys, strict=True))
            for template, keys in zip(self.templates, self.keys, strict=True)
        ]

    def report(self, name, *attempts, language="en"):
        """Each attempt is a student's number, a time and the responses."""
        *header, question, response = HEADERS[language]
        rows = [header + [f"{word} {n}" for n in range(1, len(self.texts) + 1) for word in (question, response)]]
        for student, completed, responses in attempts:
            cells = [cell for pair in zip(self.texts, responses, strict=True) for cell in pair]
            rows.append([f"sample{student}@example.com", "", "", completed, "", "", *cells])
        return download(self.hw.beside / name, rows)

    def grade(self, name, responses, language="en"):
        return run("grade", self.hw.root, self.report(name, (1, MONDAY, responses), language=language))


def download(path, rows):
    """As Moodle writes it: all but HTML lose their line breaks, and whatever looks like a tag."""
    if path.suffix == ".html":
        table = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
        path.write_text(f"<table>{table}</table>", "utf-8")
        return path
    rows = [[re.sub(r"<\S[^>]*>?", "", cell.replace("\n", "   ")) for cell in row] for row in rows]
    if path.suffix == ".json":
        keys = [re.sub(r"\W", "", text).lower() for text in rows[0]]
        path.write_text(json.dumps([[dict(zip(keys, row, strict=True)) for row in rows[1:]]]), "utf-8")
        return path
    return write_csv(path, rows, "utf-8-sig") if path.suffix == ".csv" else write_workbook(path, rows)


def reasons(hw, *items):
    return [hw.answer(A, item)["reason"] for item in items]


@pytest.fixture
def quiz(hw):
    return Quiz(hw)


@pytest.fixture
def mixed(tmp_path):
    """A distribution and an interval; then a proof and a formula."""
    return Homework.issue(tmp_path / "hw", "--problems", "credible-interval,map-proof")


def test_moodle_can_mark_nothing_and_holds_no_key(quiz):
    questions = quiz.root.xpath("question[@type!='category']")
    assert [node.get("type") for node in questions] == ["essay"] * 5 * 3
    assert not quiz.root.xpath("//answer | //generalfeedback/text/text()[.!=''] | //graderinfo/text/text()[.!='']")
    assert not any(re.search(r"\{\d*:", source) for source in quiz.sources)


def test_a_box_starts_with_a_line_for_each_part(quiz):
    assert quiz.templates == ["1a: \n1b: \n1c: ", "", "", "4a: \n4b: ", ""]
    # Moodle keeps every space and line break only in CDATA.
    assert "<![CDATA[1a: \n1b: \n1c: ]]>" in (quiz.hw.beside / "quiz.xml").read_text("utf-8")


def test_a_proof_stays_on_the_variant_of_its_short_parts(mixed):
    quiz = Quiz(mixed)
    assert quiz.templates == ["1a: \n1b: ", "2a: \n2b: "]
    quiz.grade("responses.html", quiz.right)
    assert mixed.totals[A] == 7


@pytest.mark.parametrize(
    ("suffix", "language"),
    [("html", "en"), ("csv", "en"), ("xlsx", "en"), ("json", "en"), ("html", "ko"), ("csv", "ko"), ("xlsx", "ko")],
)
def test_every_download_is_marked_against_the_variants_drawn(quiz, suffix, language):
    quiz.grade(f"responses.{suffix}", quiz.right, language)
    assert quiz.hw.totals[A] == 11


def test_the_latest_submitted_answer_that_is_not_blank_counts(quiz):
    attempts = [
        (1, TUESDAY, [quiz.templates[0].strip(), *quiz.right[1:]]),
        (1, MONDAY, [quiz.right[0], "99", *quiz.right[2:]]),
        (2, "-", quiz.right),
    ]
    assert "not submitted" in run("grade", quiz.hw.root, quiz.report("responses.html", *attempts)).stderr
    assert (quiz.hw.totals[A], quiz.hw.totals[B]) == (11, 0)


@pytest.mark.parametrize("suffix", ["html", "csv"])
def test_an_untouched_template_is_no_answer(quiz, suffix):
    quiz.grade(f"responses.{suffix}", [quiz.templates[0], quiz.right[1], "-", quiz.templates[3], "-"])
    assert (quiz.hw.totals[A], quiz.hw.grades[A]["pending"]) == (1, "0")


@pytest.mark.parametrize("typed", ["1, 2, 3", "Part 1: 1\nPart 2: 2", "1a:\n1b:\n1c:\n1\n2\n3"])
def test_text_that_cannot_be_split_goes_to_review(quiz, typed):
    quiz.grade("responses.html", [typed, *quiz.right[1:]])
    assert reasons(quiz.hw, "1a", "1b", "1c") == ["unlabelled"] * 3
    assert (quiz.hw.root / re.search(r"submissions/\S+html", quiz.hw.answer(A, "1a")["feedback"])[0]).exists()


@pytest.mark.parametrize("order", [1, -1])
def test_an_answer_that_may_be_cut_waits_for_the_html_download(mixed, order):
    quiz = Quiz(mixed)
    responses = [quiz.right[0], quiz.right[1].replace("2a: ", "2a: for 0<p<1,\n")]
    first, second = ["responses.csv", "responses.html"][::order]
    quiz.grade(first, responses)
    if order == 1:
        assert reasons(mixed, "2a", "2b") == ["maybe-cut"] * 2
    quiz.grade(second, responses)
    assert mixed.totals[A] == 7


@pytest.mark.parametrize(("typed", "is_held"), [("123", False), ("0<p<1, so 0.5", True), ("as p = 2<3, 0.5", True)])
def test_a_wrong_number_is_held_only_if_it_may_be_the_start_of_some_working(quiz, typed, is_held):
    quiz.grade("responses.csv", [quiz.right[0], typed, *quiz.right[2:]])
    assert (reasons(quiz.hw, "2") == ["maybe-cut"]) == is_held


def test_a_quiz_with_no_maximum_grade_is_dated_by_its_end(quiz):
    quiz.hw.settle("due: 2027-03-01\ntimezone: UTC\nlate_penalty: {flat: 50%}")
    header = [*HEADERS["en"][:5], "Question 1", "Response 1"]
    row = ["sample1@example.com", "Finished", MONDAY, TUESDAY, "1 day", quiz.texts[0], quiz.right[0]]
    run("grade", quiz.hw.root, download(quiz.hw.beside / "responses.html", [header, row]))
    assert quiz.hw.totals[A] == 1.5


def test_a_report_without_question_text_is_refused(hw):
    path = write_csv(hw.beside / "r.csv", [["Email address", "Response 1"], ["sample1@example.com", "9"]])
    assert "'question text' ticked" in refusal("grade", hw.root, path)


def as_cloze(keys, word="part"):
    return "; ".join(f"{word} {n}: {key}" for n, key in enumerate(keys, 1))


def first_release(hw, word="part"):
    """Its questions bore no note of their kind, and every short part was a gap."""
    quiz = Quiz(hw)
    quiz.texts = [text.removeprefix("[essay]") for text in quiz.texts]
    right = [as_cloze(keys, word) for keys in quiz.keys[:4]] + quiz.keys[4]
    right[3] = right[3].replace(";", ". Some distribution;", 1)
    return quiz, right


@pytest.mark.parametrize(("suffix", "language", "word"), [("html", "en", "part"), ("csv", "ko", "파트")])
def test_a_cloze_quiz_of_the_first_release_is_still_read(hw, suffix, language, word):
    quiz, right = first_release(hw, word)
    quiz.grade(f"responses.{suffix}", right, language)
    assert hw.totals[A] == 11


def test_a_cloze_that_was_cut_waits(hw):
    quiz, right = first_release(hw)
    quiz.grade("responses.csv", ["part 1: 1<2; part 2: 5; part 3: 7", *right[1:4], "for 0<p"])
    assert reasons(hw, "1a", "1b", "1c", "5") == ["maybe-cut"] * 4


def test_a_practice_cloze_holds_the_key_then_the_known_mistakes(hw):
    quiz = Quiz(hw, "moodle-practice")
    value, margin, rest = re.findall(r"\{1:NUMERICAL:=([\d.]+):([\d.e-]+)(.*?)\}", quiz.sources[0])[2]
    key = Fraction(quiz.keys[0][2])
    assert float(value) == pytest.approx(float(key))
    assert 0 < float(margin) < 0.001
    assert "posterior mode" in rest and f"~%0%{key.numerator}:0#Type each number as a decimal" in rest
    assert quiz.sources[0].index("as a decimal") < quiz.sources[0].index("NUMERICAL")
    assert re.search(r"MULTICHOICE_V:.*?=([A-D])\. ", quiz.sources[3])[1] == quiz.keys[3][0]
    assert "practice only" in quiz.result.stdout


def test_practice_leaves_unmarked_what_moodle_could_only_spell_check(mixed):
    quiz = Quiz(mixed, "moodle-practice")
    assert [node.get("type") for node in quiz.questions] == ["essay"] * 4
    shown = [node.findtext("generalfeedback/text") for node in quiz.questions]
    assert quiz.keys[0][0] in shown[0] and quiz.keys[1][1] in shown[1]
    assert not shown[2], "a proof's key is given away"


def test_a_practice_report_ties_each_gap_to_its_item(tmp_path):
    quiz = Quiz(Homework.issue(tmp_path / "hw", "--problems", "gamma-poisson"), "moodle-practice")
    quiz.grade("responses.html", [quiz.keys[0][0], as_cloze(quiz.keys[1][1:])])
    assert quiz.hw.totals[A] == 3


def test_a_marked_quiz_cannot_draw_a_question_that_shows_its_key(hw):
    marked, practice = Quiz(hw).categories, Quiz(hw, "moodle-practice").categories
    assert not set(marked) & set(practice)
    assert not any(re.search(r"/Q\d+[a-z]?$", name) for name in marked), "the first release used these names"


def test_cloze_text():
    assert in_gap(r"=a&b}#~\ ".strip()) == r"&#61;a&amp;b\}\#&#126;&#92;"
    assert cloze_parts("part 1: 9/14; part 2: Normal; wide; part 3:") == ["9/14", "Normal; wide", ""]
    assert cloze_parts("partie 1 : 9; partie 2 : 5") == ["9", "5"]
