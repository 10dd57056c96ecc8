"""Taking back marks, typed-in answers and changes to a rubric."""

from tests.support import A, B, refusal, run, snapshot, synced

UNREAD = "twice as much, or so"
ME, COLLEAGUE = ("--by", "first marker"), ("--by", "second marker")


def test_each_undo_restores_what_stood_before(small):
    small.grade({A: {"1a": UNREAD, "1b": small.key[A]["1b"]}})
    steps = [
        ("rubric", "add", small.root, "1a", "No working", "0.25"),
        ("override", small.root, A, "1a", "--comment", "1"),
        ("rubric", "change", small.root, "1a", "1", "--points", "0.5", "--text", "Untidy"),
        ("rubric", "remove", small.root, "1a", "1"),
        ("type-in", small.root, A, "1a", small.key[A]["1a"]),
        ("override", small.root, A, "1b", "0.5"),
        ("override", small.root, A, "1b", "0"),
    ]

    def state():
        rows = [small.answer(A, item) for item in ("1a", "1b")]
        return rows, small.page(A), run("rubric", "list", small.root).stdout

    before = []
    for step in steps:
        before.append(state())
        run(*step)
    while before:
        run("undo", small.root)
        assert state() == before.pop()
    assert "nothing to take back" in refusal("undo", small.root)
    assert "took this back" in run("show", small.root, A).stdout


def test_a_colleagues_later_mark_and_comment_stay(small):
    run("rubric", "add", small.root, "1a", "No working", "0.25", *ME)
    run("override", small.root, A, "1a", "0.5", *ME)
    run("override", small.root, A, "1a", "--comment", "1", *COLLEAGUE)
    run("undo", small.root, *ME)
    run("undo", small.root, *ME)
    assert small.grades[A]["1a"] == "0.75"
    assert "1  -0.25  No working  (1 mark)" in run("rubric", "list", small.root).stdout
    run("undo", small.root, *COLLEAGUE)
    assert small.answer(A, "1a")["status"] == "blank"


def test_a_typed_answer_that_a_colleague_has_marked_is_not_taken_back(small):
    run("type-in", small.root, A, "1a", UNREAD, *ME)
    run("review", small.root, *COLLEAGUE, typed="h\n")
    assert "second marker has since marked" in refusal("undo", small.root, *ME)
    assert small.grades[A]["1a"] == "0.5"


def test_taking_back_an_override_leaves_the_rest_of_its_table(small):
    small.grade({A: small.key[A]})
    run("override", small.root, "--table", small.table({A: {"1a": "0.5"}, B: {"1a": "0.5"}}, "marks.csv"), *ME)
    run("override", small.root, A, "1a", "--take-back", *COLLEAGUE)
    assert [small.grades[student]["1a"] for student in (A, B)] == ["1", "0.5"]
    assert "nothing to take back" in refusal("override", small.root, A, "1a", "--take-back")


def test_taking_back_the_mark_of_an_earlier_answer_lets_the_marker_decide(small):
    small.grade({A: {"1a": "1"}})
    run("override", small.root, A, "1a", "0.5")
    small.grade({A: small.key[A]})
    assert small.answer(A, "1a")["reason"] == "answer-changed"
    run("override", small.root, A, "1a", "--take-back")
    assert small.grades[A]["1a"] == "1"


def test_taking_back_one_of_two_rival_marks_settles_the_dispute(small):
    with synced(small) as copy:
        run("override", small.root, A, "1a", "0.25", *ME)
        run("override", copy.root, A, "1a", "0.75", *COLLEAGUE)
    assert small.answer(A, "1a")["reason"] == "marks-differ"
    run("undo", small.root, *ME)
    assert small.grades[A]["1a"] == "0.75"


def test_review_goes_back_several_cases(small):
    small.grade({A: {"1a": UNREAD, "1b": UNREAD}, B: {"1b": UNREAD}})
    result = run("review", small.root, typed="u\nf\nf\nu\nu\nz\ns\nh\n")
    assert "Settled 2 answers" in result.stdout
    assert [small.grades[A]["1a"], small.grades[A]["1b"], small.grades[B]["1b"]] == ["0", "", "0.5"]


def test_a_dry_run_writes_nothing(small):
    small.grade({A: small.key[A], "stranger": small.key[B]})
    code = run("grade", small.root).stderr.split("grader assign DIR ")[1].split()[0]
    run("override", small.root, A, "1b", "0.5")
    before = snapshot(small.root)
    for command, change in {
        ("override", small.root, A, "1a", "0"): f"{A}  1a: 1 -> 0",
        ("override", small.root, A, "1b", "--take-back"): f"{A}  1b: 0.5 -> 1",
        ("undo", small.root): f"{A}  1b: 0.5 -> 1",
        ("void", small.root, "1a"): f"{A}  1a: 1 -> 0",
        ("assign", small.root, code, B): f"{B}  1a: none -> 1",
        ("type-in", small.root, B, "1a", small.key[B]["1a"]): f"{B}  1a: none -> 1",
    }.items():
        assert change in run(*command, "--dry-run").stdout
    assert snapshot(small.root) == before
