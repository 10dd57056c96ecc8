"""Each page that is sent by itself stands alone, and is light."""

import re

import pytest

from tests.support import ROSTER, A, Homework, run

LIMIT = 150_000


def heaviest_pages(root, *options):
    """A sheet, its solutions and its released feedback, in Korean, with short answers wrong and proofs written out."""
    hw = Homework.issue(root, "--lang", "ko", *options, roster=ROSTER[:1])
    hw.grade({A: {item: key if "\n" in key else "0.4321" for item, key in hw.key[A].items()}})
    run("release", root)
    return [root / folder / f"{A}.html" for folder in ("sheets", "key/solutions", "results/feedback")]


@pytest.mark.parametrize(
    "options",
    [(), ("--set", "week-10"), ("--set", "week-10", "--problems", "gamma-poisson")],
    ids=["demo", "week", "more"],
)
def test_pages_stand_alone_and_are_light(tmp_path, options):
    for path in heaviest_pages(tmp_path / "hw", *options):
        page = path.read_text("utf-8")
        markup = re.sub(r"<script>.*</script>", "", page, flags=re.DOTALL)
        assert path.stat().st_size < LIMIT, path
        assert "<math" in markup and "@font-face" in markup
        assert not re.search(r"\\\(|\\frac|\\mid", markup)
        assert not re.search(r"""(src=|href=|url\()(?!["']?(#|data:))""", markup)
