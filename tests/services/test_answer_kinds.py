"""Tables, odds, kernels, mixtures and joint Normals, from a problem file to a mark and to an LMS."""

from itertools import islice

import pytest

from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.expr.printer import to_text
from grader.marking.numbers import DEFAULT
from grader.services.typed_keys import natural_answers
from tests.support import PROJECT, ROSTER, A, B, Homework, read_zip, run

PROBLEMS = sorted((PROJECT / "tests" / "fixtures" / "answer-kinds").glob("*.yaml"))


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    root = tmp_path_factory.mktemp("kinds") / "hw"
    return Homework.issue(root, "--problems", ",".join(map(str, PROBLEMS)), roster=ROSTER[:2])


@pytest.mark.parametrize("path", PROBLEMS, ids=lambda path: path.stem)
def test_a_frozen_key_reads_back_as_itself(path):
    problem = library.load(str(path))
    (values,) = islice(dealing.settings(problem, "a-seed"), 1)
    instance = Instance(problem, Instance(problem, dealing.dressed(problem, values, "a-seed")).with_keys())
    for place, text in enumerate(instance.variant.keys):
        key, solved = instance.key(place), instance.key_for(place, instance.solve(place))
        assert (to_text(key.tree), key.kind, key.symbols) == (text, solved.kind, solved.symbols)


def test_keys_and_their_usual_forms_earn_full_marks_and_come_from_the_cache(kinds):
    issued = load_issued(Folder(kinds.root))
    instances = issued.instances(issued.enrolled[1])
    usual = {}
    for label, item in issued.items.items():
        instance = instances[item.question]
        tolerance = DEFAULT.with_digits(instance.variant.digits.get(item.place))
        usual[label] = natural_answers(instance.key(item.place), tolerance)[-1]
    kinds.grade({A: kinds.key[A], B: usual})
    assert kinds.totals == {A: len(usual), B: len(usual)}
    page = kinds.page(B)
    run("grade", kinds.root)
    assert kinds.page(B) == page


def test_the_sheet_says_what_form_each_answer_takes_and_names_no_family(kinds):
    sheet = (kinds.root / "sheets" / f"{A}.html").read_text("utf-8")
    for note in ("red: …, green: …, blue: …", "a ratio", "Constant factors may be left out", "in the order a, b"):
        assert note in sheet
    assert not any(family in sheet for family in ("StudentT", "Mixture(", "NegativeBinomial"))


def test_a_question_that_shows_the_form_of_its_mixture_gets_no_second_hint(tmp_path):
    hw = Homework.issue(tmp_path / "hw", "--problems", "mixture-prior", roster=ROSTER[:1])
    sheet = (hw.root / "sheets" / f"{A}.html").read_text("utf-8")
    assert "w1*Beta(a1, b1)" in sheet and "Give a distribution" not in sheet


def test_a_box_that_takes_only_a_decimal_is_not_offered_a_ratio(kinds):
    path, _ = kinds.export("moodle-practice", "practice.xml", "--variants", "1")
    questions = path.read_text("utf-8")
    assert "Find the odds." in questions
    assert "a ratio" not in questions
    assert "Discrete(red:" in questions


@pytest.mark.parametrize("target", ["canvas", "qti21"])
def test_a_quiz_carries_the_notes(kinds, target):
    path, _ = kinds.export(target, f"{target}.zip", "--variants", "1")
    assert any("in the order a, b" in entry.decode() for entry in read_zip(path).values())


def test_lint_objects_to_a_key_that_students_could_not_type(tmp_path):
    path = tmp_path / "awkward.yaml"
    path.write_text("id: awkward\ntext: Take it.\nparts:\n  - {key: 2*is, text: Double it.}\n", "utf-8")
    result = run("lint", path, status=1)
    assert "part 1: its key, typed as" in result.stdout + result.stderr
