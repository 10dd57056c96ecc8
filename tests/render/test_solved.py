import pytest

from tests.support import A, run

COIN = """id: coin
model: p ~ Beta(2, 2); k ~ Binomial(10, p)
data: k = 7
text: A coin lands heads 7 times in 10.
parts:
  - {ask: mean(p), text: Find the mean., approach: First the approach., solution: Last the comment.}
"""


def test_a_students_solutions_say_whose_they_are_and_what_each_part_is_worth(small):
    page = (small.root / "key" / "solutions" / f"{A}.html").read_text("utf-8")
    assert "the numbers on the sheet of Sample Student 1" in page
    assert page.count(">1 point<") == 2
    assert ">2 points<" in page
    assert {path.suffix for path in (small.root / "key" / "solutions").iterdir()} == {".html"}


@pytest.mark.parametrize("as_page", [False, True])
def test_the_authors_comment_follows_the_steps(tmp_path, as_page):
    (tmp_path / "own.yaml").write_text(COIN)
    text = run("preview", tmp_path / "own.yaml", *["--out", tmp_path / "own.html"] * as_page).stdout
    text = (tmp_path / "own.html").read_text("utf-8") if as_page else text
    assert text.index("1 point") < text.index("First the approach.") < text.index("0.6429") < text.index("Last the")
