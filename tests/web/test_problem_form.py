"""Writing a problem on the page, without a browser: a draft is sent as the page's script would send it."""

import json

import pytest
from lxml import html

from grader import yaml_files
from grader.bank import library
from grader.bank.problem import Part, Problem
from grader.bayes.families import FAMILIES
from grader.bayes.model_reading import read_model
from grader.bayes.query import KINDS
from grader.bayes.query_reading import read_query
from grader.course.course_folder import CourseFolder
from grader.services.findings import stray_symbols
from grader.services.writing import completeness, drafts, reference, saving, trying
from grader.services.writing.drafts import Draft
from grader.services.writing.form import ProblemForm
from grader.services.writing.part_form import PartForm
from tests.support import DOUBLING, run


class Author:
    def __init__(self, visitor, query):
        self.visitor = visitor
        self.draft = json.loads(visitor.page(f"/problems/edit?{query}").get_element_by_id("fields").get("data-draft"))
        self.form = self.draft["form"]

    def type(self, *place, value):
        inside = self.form
        for step in place[:-1]:
            inside = inside[step]
        inside[place[-1]] = value
        self.draft["revision"] += 1
        return self

    @property
    def fields(self):
        return {"draft": json.dumps(self.draft)}

    def send(self, action, status=200):
        return self.visitor.post(f"/problems/{action}", self.fields, status)


@pytest.fixture
def course(tmp_path):
    (tmp_path / "problems").mkdir()
    return tmp_path


@pytest.fixture
def own(course):
    """A file with comments, and few variants."""
    path = course / "problems" / "own.yaml"
    path.write_text("# For week 2.\n" + DOUBLING.replace("100..400}", "100..102}  # small"))
    return path


def draft_of(path):
    text = drafts.text_in(path)
    return Draft(opened=text, form=ProblemForm.of(drafts.content_of(text)))


def test_every_bank_problem_goes_through_the_form_unchanged():
    for path in library.bank_paths():
        draft = Draft.model_validate_json(draft_of(path).model_dump_json())
        assert draft.content() == yaml_files.plain(path), path.name
        assert not list(completeness.gaps(draft.form)), path.name
        assert saving.new_text(draft, draft.opened) == draft.opened, path.name


def test_an_edit_to_any_bank_problem_changes_nothing_else():
    for path in library.bank_paths():
        draft, expected = draft_of(path), yaml_files.plain(path)
        draft.form.parts.reverse()
        draft.form.parts[0].points = "7"
        expected["parts"].reverse()
        expected["parts"][0]["points"] = "7"
        text = saving.new_text(draft, draft.opened)
        assert drafts.content_of(text) == expected, path.name
        assert text.startswith(draft.opened.partition("\nparts:")[0]), path.name


def test_the_form_has_a_field_for_each_key_of_a_part():
    assert Part.model_fields.keys() - PartForm.model_fields.keys() == {"manual"}  # which is a kind


def test_the_help_lists_what_the_engine_has():
    model = read_model("p ~ Beta(1, 1); q ~ Beta(1, 1); k ~ Binomial(5, p*q)", "k = 2")
    assert tuple(read_query(example, model).kind for example in reference.queries()) == KINDS
    listed = {written.partition("(")[0] for written in reference.families()}
    assert FAMILIES.keys() - listed == {"Mixture", "MultivariateNormal"}


@pytest.mark.parametrize("name", drafts.starting_points())
def test_each_starting_point_passes_lint(name):
    assert ": ok, " in run("lint", drafts.starting_points()[name].path, "--draws", 3).stdout


def test_the_preview_has_variants_with_their_own_keys(open_desk, own):
    variants = html.fragments_fromstring(
        Author(open_desk(own.parents[1]), "source=problems/own.yaml").send("preview")["show"]
    )
    keys = {
        variant.find_class("numbers")[0].text_content().strip(): variant.find_class("keys")[0].text_content().split()
        for variant in variants
    }
    assert keys == {f"k = {k}": ["1a", f"{2 * k}1b", f"{3 * k}"] for k in (100, 101, 102)}
    assert "Add it to itself." in variants[0].text_content()


@pytest.mark.parametrize(
    ("typed_in", "value", "shown_at", "words"),
    [
        (["params", 3, "value"], "1..m", ["params", 3], "'m' is not a parameter"),
        (["params", 1, "value"], "6..1", ["params", 1], "smaller end"),
        (["params", 1, "value"], "sqrt(2)", ["params", 1], "fraction"),
        (["params", 1, "name"], "a", ["params", 1], "already in use"),
        (["where"], "a > 1\nn >", ["where"], "cannot read"),
        (["where"], "a > 1\na < 0", ["where"], "No numbers"),
        (["prior"], "p ~ Betta(a, b)", ["prior"], "Beta"),
        (["likelihood"], "k ~ Binomial(n, p", ["likelihood"], "brackets"),
        (["prior"], "p ~ Beta(-a, b)", ["model"], "alpha"),
        (["prior"], "p ~ Normal(0, 1)", ["model"], "right range"),
        (["prior"], "", ["prior"], "Give a prior"),
        (["data"], "j = heads", ["data"], "'j'"),
        (["data"], "k = n + 1", ["data"], "impossible"),
        (["text", "en"], "Of {{ m }}.", ["text", "en"], "'m' is undefined"),
        (["text", "en"], "![a plot](plot.svg)", ["text", "en"], "picture"),
        (["text", "en"], " ", ["text"], "statement"),
        (["parts", 1, "text", "en"], r"Find $\frac{1}$.", ["parts", 1, "text", "en"], "LaTeX"),
        (["parts", 1, "solution"], {"en": r"It is \alpha."}, ["parts", 1, "solution", "en"], "raw LaTeX"),
        (["parts", 1, "ask"], "mean(q)", ["parts", 1, "ask"], "no variable 'q'"),
        (["parts", 1, "ask"], "mean(1/p^40)", ["parts", 1, "ask"], ""),
        (["parts", 1, "kind"], "key", ["parts", 1, "key"], "Write the key"),
        (["parts", 0, "points"], "two", ["parts", 0, "points"], "number"),
        (["parts", 1, "tolerance_kind"], "abs", ["parts", 1, "tolerance"], "tolerance"),
        (["id"], "../x", ["id"], "letters"),
    ],
)
def test_a_fault_is_shown_at_its_field(open_desk, course, typed_in, value, shown_at, words):
    (fault,) = Author(open_desk(course), "start=proportion").type(*typed_in, value=value).send("preview")["faults"]
    assert fault["place"] == shown_at and words in fault["text"] and "line " not in fault["text"], fault


def test_a_fault_in_a_storys_word_is_shown_there_in_korean(open_desk, course):
    author = Author(open_desk(course, "ko"), "copy=beta-update")
    (fault,) = author.type("stories", 1, "words", 0, "words", "ko", value="{{ 없음 }}").send("preview")["faults"]
    assert fault["place"][:4] == ["stories", 1, "words", 0] and "변하는 수" in fault["text"]


def test_lint_finds_what_a_few_variants_do_not_show(open_desk, own):
    author = Author(open_desk(own.parents[1]), "source=problems/own.yaml")
    assert "There are 3 variants" in author.send("lint")["passed"]
    options = [{"text": {"en": "{{ k }}"}, "right": "yes"}, {"text": {"en": "101"}}]
    (note,) = author.type("parts", 1, value={"kind": "choices", "choices": options}).send("lint")["notes"]
    assert note["place"] == ["parts", 1, "choices"] and note["text"].startswith("1 of 3 not issued")


def test_a_mistyped_name_is_pointed_out(open_desk, own):
    author = Author(open_desk(own.parents[1]), "source=problems/own.yaml").type("parts", 1, "key", value="3*kk")
    (note,) = author.send("lint")["notes"]
    assert note["place"] == ["parts", 1, "key"] and "'kk' has no value" in note["text"]
    assert not [note for problem in library.bank() for note in stray_symbols(problem)]


def test_a_weight_for_no_stage_is_named(open_desk, course):
    author = Author(open_desk(course), "start=derivation").type("where", value="a = 2\nb = 1\npages = 3")
    (fault,) = author.type("parts", 0, "weights", value=[{"name": "setpu", "value": "2"}]).send("lint")["faults"]
    assert fault["place"][:2] == ["parts", 0] and "setpu" in fault["text"]


def test_a_new_problem_is_saved_as_a_readable_file_that_lint_accepts(open_desk, course):
    author = Author(open_desk(course), "start=own-key").type("id", value="내-문제")
    author.type("params", 0, "value", value="2, max(3, 4)").type("params", 1, "value", value="5")
    author.type(
        "text", "en", value="Odds: {{ prior_odds }} to 1, # and 'a' \"factor\" of ${{ factor }}$. " * 3 + "End."
    )
    assert "problems/내-문제.yaml" in author.send("save")["done"]
    path = course / "problems" / "내-문제.yaml"
    problem = yaml_files.load(path, Problem)
    assert (problem.params["prior_odds"], problem.text) == (["2", "max(3, 4)"], {"en": author.form["text"]["en"]})
    assert "ko:" not in path.read_text() and max(map(len, path.read_text().splitlines())) < 130
    assert "ok, 2 variants" in run("lint", path).stdout
    assert drafts.every(CourseFolder(course)) == []


def test_a_new_problem_never_replaces_a_file(open_desk, own):
    before = own.read_text()
    author = Author(open_desk(own.parents[1]), "start=concept").type("id", value="OWN")
    assert "already has" in author.send("save", 422)["error"]
    assert own.read_text() == before


def test_saving_with_a_fault_keeps_a_draft_and_leaves_the_file(open_desk, own):
    before, visitor = own.read_text(), open_desk(own.parents[1])
    author = Author(visitor, "source=problems/own.yaml").type("parts", 0, "key", value="2*(k")
    assert "kept as a draft" in author.send("save", 422)["error"]
    assert own.read_text() == before
    after_a_restart = open_desk(own.parents[1])
    assert "Unsaved changes to problems/own.yaml" in after_a_restart.text("/problems")
    assert Author(after_a_restart, "source=problems/own.yaml").form["parts"][0]["key"] == "2*(k"


def titles_of_drafts(course):
    return sorted(draft.title for draft, _ in drafts.every(CourseFolder(course)))


def test_two_tabs_on_one_draft_lose_nothing(open_desk, course):
    first = Author(open_desk(course), "start=concept").type("title", "en", value="One")
    early = first.fields
    first.send("keep")
    second = Author(first.visitor, f"draft={first.draft['id']}")
    second.type("title", "en", value="Two").send("keep")
    assert titles_of_drafts(course) == ["Two"]
    first.type("title", "en", value="Three").send("keep")
    first.visitor.post("/problems/keep", early)  # it was overtaken
    second.type("title", "en", value="Four").send("keep")
    assert titles_of_drafts(course) == ["Four", "Three"]
    first.visitor.confirm("/problems/discard", {"name": first.draft["id"]})
    assert titles_of_drafts(course) == ["Four"]


def test_an_edit_made_to_the_file_meanwhile_is_kept(open_desk, own):
    author = Author(open_desk(own.parents[1]), "source=problems/own.yaml").type("parts", 1, "key", value="4*k")
    own.write_text(own.read_text().replace("Take", "Choose") + "# Checked.\n")
    expected = own.read_text().replace("3*k", "4*k")
    assert "edited elsewhere" in author.send("save")["notes"][0]
    assert own.read_text() == expected


def test_edits_that_clash_become_two_problems(open_desk, own):
    author = Author(open_desk(own.parents[1]), "source=problems/own.yaml").type("text", "", value="Mine: {{ k }}.")
    own.write_text(theirs := own.read_text().replace("Take", "Theirs"))
    question, _ = author.visitor.confirm("/problems/save", author.fields)
    assert "doubling-copy" in question and own.read_text() == theirs
    assert yaml_files.load(own.with_name("doubling-copy.yaml"), Problem).text == {"": "Mine: {{ k }}."}


def test_an_issued_problem_is_saved_in_place_with_a_link_to_its_assignment(open_desk, small):
    visitor = open_desk(small.beside)
    author = Author(visitor, "source=hw/own.yaml").type("parts", 0, "key", value="5*k")
    page = visitor.page(author.send("save")["go"])
    assert "5*k" in (small.root / "own.yaml").read_text()
    assert page.xpath("//*[@id='issued']//a/@href") == ["/assignments/hw/setup"]


def test_only_the_courses_own_files_can_be_opened(open_desk, tmp_path):
    outside, course = tmp_path / "outside.yaml", tmp_path / "course"
    outside.write_text(DOUBLING)
    for folder in ("hw", "problems"):
        (course / folder).mkdir(parents=True)
    (course / "hw" / "assignment.yaml").write_text("seed: s\nproblems: [../../outside.yaml]\n")
    (course / "problems" / "link.yaml").symlink_to(outside)
    visitor = open_desk(course)
    assert "doubling" not in visitor.text("/problems")
    for source in ("../outside.yaml", outside, "problems/link.yaml", "hw/assignment.yaml"):
        for address in ("edit?source", "edit?copy", "example?source"):
            assert "no problem file" in visitor.get(f"/problems/{address}={source}", status=422).text


def test_a_model_that_takes_too_long_is_stopped(open_desk, own, monkeypatch):
    author = Author(open_desk(own.parents[1]), "source=problems/own.yaml")
    with monkeypatch.context() as patch:
        patch.setattr(trying, "PREVIEW_SECONDS", 1)
        (fault,) = author.type("text", "", value="{{ k | round(10**9) }}").send("preview")["faults"]
    assert "stopped after" in fault["text"]
    assert "Take 10" in author.type("text", "", value="Take {{ k }}.").send("preview")["show"]
