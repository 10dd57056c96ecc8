"""The marking screen's rules, as its script meets them."""

import io
import json
from urllib.parse import urlencode

import pytest
from lxml import html
from PIL import Image

from grader.services.kept_open import ensure_results
from tests.support import ROSTER, A, B, C, D, Homework, run, snapshot

SCREEN = "/assignments/hw/marking"
DOUBT = "it is 3 or else 4"


def picture(kind="PNG", pages=1, size=(300, 400)):
    page, saved = Image.new("RGB", size, "white"), io.BytesIO()
    page.save(saved, kind, **({"save_all": True, "append_images": [page] * (pages - 1)} if pages > 1 else {}))
    return saved.getvalue()


class Marker:
    """Does what the page's script does."""

    def __init__(self, visitor, hw, **query):
        self.visitor, self.hw = visitor, hw
        self.view = json.loads(
            visitor.page(f"{SCREEN}?{urlencode(query)}").get_element_by_id("marking").get("data-view")
        )

    @property
    def at(self):
        return tuple(self.view["stop"][name] for name in ("student", "item") if self.view["stop"])

    @property
    def page(self):
        return html.fromstring(f"<div>{self.view['tools']}{self.view['case']}</div>")

    def text(self, name):
        return " ".join(self.page.get_element_by_id(name).text_content().split())

    def go(self, fields):
        self.view = self.visitor.get(f"{SCREEN}/case?{urlencode(self.view['way'] | fields)}").json["view"]

    def do(self, action, status=200, **fields):
        known = self.view["way"] | self.view["stop"] | {"seen": self.view["seen"]}
        reply = self.visitor.post(f"{SCREEN}/{action}", known | fields, status)
        self.view = reply.get("view", self.view)
        return reply

    def chosen(self, *places):
        boxes = [self.page.xpath("//input[@name='comment']")[place] for place in places]
        worths = {f"worth-{box.get('value')}": box.get("data-worth") for box in boxes}
        return {"comment": [box.get("value") for box in boxes], **worths}

    def points(self, item):
        ensure_results(self.hw.root, self.visitor.desk.actor)
        return {student: row[item] for student, row in self.hw.grades.items()}


@pytest.fixture
def begin(open_desk):
    return lambda hw, language="en", **query: Marker(open_desk(hw.beside, language), hw, **query)


@pytest.fixture
def waiting(small):
    small.grade({A: {"1a": DOUBT, "1b": DOUBT}, B: {"1a": DOUBT, "1b": small.key[B]["1b"]}, C: small.key[C]})
    return small


def test_it_shows_the_students_own_question_key_solution_and_work(hw, begin):
    hw.grade({A: hw.key[A] | {"1c": DOUBT}})
    marker = begin(hw)
    alpha, beta = int(hw.key[A]["1a"]), int(hw.key[A]["1b"])
    assert marker.at == (A, "1c")
    assert f"{alpha / (alpha + beta):.4g}" in marker.page.find_class("key")[0].text_content()
    assert marker.page.xpath("//*[@class='key']//mfrac")
    assert "posterior mean" in marker.text("asked")
    assert "The mean of" in marker.text("asked")
    assert DOUBT in marker.text("work")
    assert f"Their earlier parts 1a {alpha} 1 / 1 1b {beta} 1 / 1" in marker.text("work")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_kind_of_item_can_be_shown(hw, begin, language):
    hw.grade({A: hw.key[A]})
    marker = begin(hw, language, student=A, show="all")
    for item in hw.key[A]:
        assert marker.at == (A, item)
        assert marker.page.find_class("key")
        checked_lines = marker.page.find_class("valid")
        marker.go(marker.view["next"])
    assert checked_lines
    assert marker.at == (B, "1a")


@pytest.mark.parametrize(
    ("by", "order"), [("item", [(A, "1a"), (B, "1a"), (A, "1b")]), ("student", [(A, "1a"), (A, "1b"), (B, "1a")])]
)
def test_what_waits_is_gone_through_in_order_to_the_end(waiting, begin, by, order):
    marker = begin(waiting, by=by)
    for place, stop in enumerate(order, 1):
        assert (marker.at, marker.text("place")) == (stop, f"{place} of 3")
        marker.do("mark", points="1/2", note="Which one?")
    assert "Nothing waits" in marker.text("end")
    assert marker.points("1a") == {A: "0.5", B: "0.5", C: "1", D: "0"}
    assert "Which one?" in waiting.page(B)
    marker.go(marker.view["previous"])
    assert (marker.at, marker.text("total")) == (order[-1], "0.5")


def test_what_was_passed_over_comes_round_again(waiting, begin):
    marker = begin(waiting, student=A, item="1b")
    marker.go(marker.view["next"])
    assert "3 cases still wait" in marker.text("end")
    marker.go(marker.view["previous"])
    marker.do("mark", points="1")
    assert marker.at == (A, "1a")


def test_an_address_leads_to_any_answer_and_its_mark_can_be_changed(waiting, begin):
    assert begin(waiting, item="1b").at == (A, "1b")
    assert begin(waiting, student=B).at == (B, "1a")
    marker = begin(waiting, student=ROSTER[2][2], item="1b")
    assert f"student={C}&item=1b" in marker.view["address"]
    assert "Marked automatically" in marker.text("marks")
    marker.do("mark", points="0")
    assert marker.points("1b")[C] == "0"
    assert "no item" in marker.visitor.get(f"{SCREEN}?item=9z", status=422).text


def test_a_mark_out_of_range_or_for_a_void_item_is_refused(waiting, begin):
    marker = begin(waiting)
    assert "from 0 to 1" in marker.do("mark", 422, points="2")["error"]
    run("void", waiting.root, "1a")
    assert "Nothing was saved" in marker.do("mark", points="1")["error"]
    assert "void" in marker.do("mark", 422, points="1")["error"]


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        (lambda hw: hw.grade({A: {"1a": "5 or 6"}}, name="later.csv"), "the answer or its key has changed"),
        (lambda hw: run("override", hw.root, A, "1a", "0", "--by", "sample colleague"), "sample colleague has marked"),
    ],
)
def test_a_mark_for_a_case_that_has_changed_is_refused_and_the_case_shown_again(waiting, begin, meanwhile, said):
    marker = begin(waiting)
    meanwhile(waiting)
    before = snapshot(waiting.root)
    assert said in marker.do("mark", points="1")["error"]
    assert (snapshot(waiting.root), marker.at) == (before, (A, "1a"))
    marker.do("mark", points="1")
    assert marker.points("1a")[A] == "1"


def test_a_mark_that_is_sent_twice_is_stored_once(waiting, begin):
    marker = begin(waiting)
    view = marker.view
    marker.do("mark", points="1")
    marker.view = view
    assert "Nothing was saved" in marker.do("mark", points="0")["error"]


def test_undo_goes_back_several_steps_and_to_their_cases(waiting, begin):
    marker, steps = begin(waiting), []
    for _ in range(3):
        stop = marker.view["stop"]
        steps.append((stop, marker.do("mark", points="1")["step"]))
    for stop, step in reversed(steps):
        marker.do("undo", step=step, **stop)
        assert (marker.view["stop"], marker.text("total")) == (stop, "–")
    assert marker.points("1a")[A] == ""
    assert "taken back already" in marker.do("undo", 422, step=steps[0][1])["error"]


def test_an_override_that_is_changed_here_stays_free_of_the_late_penalty(small, begin):
    small.settle("due: 2020-01-01\ntimezone: UTC\nlate_penalty: {flat: 50%}")
    small.grade({A: {"1a": DOUBT}, B: {"1a": DOUBT}}, "--submitted", "2020-01-05 10:00")
    run("override", small.root, A, "1a", "0.2")
    marker = begin(small, student=A, item="1a")
    marker.do("mark", points="1")
    assert "Late: 50%" in marker.text("marks")
    marker.do("mark", points="1")
    assert marker.points("1a") == {A: "1", B: "0.5", C: "0", D: "0"}


@pytest.fixture
def same_numbers(tmp_path):
    (root := tmp_path / "hw").mkdir()
    (root / "assignment.yaml").write_text("seed: a-test-seed\nproblems: [{use: '10.3', variant: textbook}]\n")
    (hw := Homework(root)).enrol(ROSTER)
    hw.grade({student: {"1": DOUBT} for student in (A, B, C)})
    return hw


def test_equal_answers_are_one_case(same_numbers, begin):
    marker = begin(same_numbers)
    assert marker.text("place") == "1 of 1"
    assert "And 2 others with this answer" in marker.text("marks")
    assert "and 2 others" in marker.do("mark", points="1")["done"]
    marker.go({"student": B, "item": "1"})
    marker.do("mark", points="0.5", alone="")
    assert marker.points("1") == {A: "1", B: "0.5", C: "1", D: "0"}


def test_a_mark_reaches_no_equal_answer_that_was_settled_meanwhile(same_numbers, begin):
    marker = begin(same_numbers)
    run("override", same_numbers.root, C, "1", "0")
    assert "the students who gave this same answer have changed" in marker.do("mark", points="1")["error"]
    marker.do("mark", points="1")
    assert marker.points("1") == {A: "1", B: "1", C: "0", D: "0"}


def test_a_comment_is_used_again_and_its_change_is_asked_about_first(waiting, begin):
    marker = begin(waiting)
    (name,) = marker.do("comment", text="Two <b>answers</b>", worth="0.25")["added"]
    marker.do("mark", **marker.chosen(0))
    marker.do("mark", **marker.chosen(0), stay="")
    question = marker.do("comment", name=name, worth="0.5")
    assert "Marks would change for 2 students" in question["ask"]
    assert marker.points("1a")[A] == "0.75"
    step = marker.do("comment", name=name, worth="0.5", confirmed=question["confirmed"])["step"]
    assert marker.points("1a") == {A: "0.5", B: "0.5", C: "1", D: "0"}
    assert "Two <b>answers</b>" in marker.text("rubric")
    marker.do("undo", step=step)
    assert marker.points("1a")[A] == "0.75"


def test_a_comment_whose_points_a_colleague_changed_is_not_given_unseen(waiting, begin):
    marker, colleague = begin(waiting), begin(waiting)
    (name,) = marker.do("comment", text="Two answers", worth="0.25")["added"]
    colleague.do("comment", name=name, worth="1")
    assert "a comment's points have changed" in marker.do("mark", **marker.chosen(0))["error"]


def test_a_typed_in_answer_is_read_back_and_then_marked_with_follow_through(hw, begin):
    hw.inbox({f"{A}.png": picture()})
    marker, before = begin(hw, student=A), snapshot(hw.root)
    assert "Correct" in marker.do("read-back", answer=hw.key[A]["1a"])["show"]
    assert "Incorrect" in marker.do("read-back", answer="90")["show"]
    assert snapshot(hw.root) == before
    for answer in ("90", hw.key[A]["1b"], f"90/(90 + {hw.key[A]['1b']})"):
        marker.do("type-in", answer=answer)
    assert [marker.points(item)[A] for item in ("1a", "1b", "1c")] == ["0", "1", "1"]
    assert "could not be marked" in marker.do("type-in", answer=DOUBT)["done"]
    assert marker.at == (A, "2")
    assert marker.do("take-back", what="answer", stay="")["step"] is None
    assert DOUBT not in marker.text("work")


def test_a_file_that_came_later_is_shown_once_beside_the_answers(small, begin):
    small.grade({A: small.key[A]})
    small.inbox({f"{A}.png": picture()})
    marker = begin(small)
    assert marker.at == (A, "")
    assert small.key[A]["1b"] in marker.text("asked")
    assert f"{A}.png" in marker.text("viewer")
    step = marker.do("seen")["step"]
    assert "Nothing waits" in marker.text("end")
    assert (marker.points("pending")[A], marker.points("total")[A]) == ("0", "2")
    marker.do("undo", step=step, student=A, item="")
    assert marker.points("pending")[A] == "1"


def test_answers_that_point_to_each_students_own_photo_are_not_one_case(same_numbers, begin):
    same_numbers.grade({student: {"1": "see photo"} for student in (A, B)}, name="later.csv")
    same_numbers.inbox({f"{A}.png": picture(), f"{B}.png": picture(size=(200, 200))})
    marker = begin(same_numbers)
    marker.do("mark", points="1")
    assert marker.points("1")[B] == ""


def test_files_come_as_our_own_pictures_or_as_downloads_and_only_from_what_was_handed_in(small, begin):
    drawing = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"
    small.inbox({f"{A}.pdf": picture("PDF", 2), f"{A}.svg": drawing})
    marker = begin(small)
    pdf, svg = sorted(marker.page.xpath("//*[@id='viewer']//option/@value"), key=lambda path: path[-3:])

    def get(what, path, status=200, **more):
        return marker.visitor.get(f"/assignments/hw/file{what}?{urlencode({'path': path, **more})}", status)

    assert get("", pdf).json["pages"] == 2
    assert get("/page", pdf, page=2).mimetype == "image/jpeg"
    assert "<script" not in get("", svg).json["html"]
    original = get("/original", svg)
    assert (original.data, original.mimetype) == (drawing, "application/octet-stream")
    assert original.headers["Content-Disposition"].startswith("attachment")
    for path in ("issued.json", "submissions/files/../../key/key.csv"):
        get("/original", path, 422)
        get("/page", path, 422)
