from tests.support import DOUBLING, A, run


def test_a_students_solutions_say_whose_they_are_and_what_each_part_is_worth(small):
    page = (small.root / "key" / "solutions" / f"{A}.html").read_text("utf-8")
    assert "the numbers on the sheet of Sample Student 1" in page
    assert page.count(">1 point<") == 2
    assert ">2 points<" in page
    assert page.index("Answer:") < page.index("Add it to itself.")
    assert {path.suffix for path in (small.root / "key" / "solutions").iterdir()} == {".html"}


def test_in_text_the_authors_comment_follows_the_steps(tmp_path):
    (tmp_path / "own.yaml").write_text(DOUBLING)
    text = run("preview", tmp_path / "own.yaml", "--count", 1).stdout
    assert text.index("1a. Double it. (1 point)") < text.index("Answer:") < text.index("Add it to itself.")
