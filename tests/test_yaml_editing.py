import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import yaml_editing
from grader.course.settings import Settings
from grader.errors import GraderError
from grader.yaml_files import Content
from grader.yaml_rewriting import rewritten
from tests.support import run

OWN = """# 중간고사 😀
title: no   # not yet
seed: 007
problems:
  # an easy start
  - 10.10  # the coin
  - use: 10.2
    variant: textbook   # as in class
  - "10.3"

# who asked for more time
extensions:
    0012: 2027-03-17  # ill
    0013: 2027-03-18
notes: |  # shown first
  # Rules
  None.

due: 2027-03-14
timezone: Asia/Seoul
# the end
"""
LAYOUTS = [
    OWN,
    "{seed: 007, # kept\n problems: [10.10, # too\n 10.2]}",
    "%YAML 1.1\n---\n  seed: !!str 007 # kept\n  ? problems\n  : - 10.10\n...\n",
    "--- !!map\nseed: &s 'a # b'\nproblems:\n-\n  10.10 # kept\n- [a]\ntitle:\npoints: {}\n    # deep\n",
    "title: >+\n  a\n\n# kept\nproblems: &p\n  - a\n  -\npoints:\n  a:\n    b: c\nseed:\t1",
    "# kept\n",
    "",
]
texts = st.sampled_from(["007", "10.10", "no", "", "a: b", "# c", "a\n\n", " a\nb", "2"]) | st.text(max_size=8)
values = st.recursive(texts, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3))


def changed(text, **changes):
    return rewritten(text, {key: own for key, own in (Content(text).data | changes).items() if own is not None})


@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        ({}, "", ""),
        ({"title": "10.10"}, "title: no   # not yet", "title: '10.10'  # not yet"),
        ({"timezone": None}, "timezone: Asia/Seoul\n", ""),
        ({"excused": ["0012"]}, "# the end\n", "# the end\nexcused: ['0012']\n"),
        ({"extensions": {"0012": "2027-03-17"}}, "    0013: 2027-03-18\n", ""),
        ({"notes": "a\nb"}, "|  # shown first\n  # Rules\n  None.\n\n", "|-  # shown first\n  a\n  b\n"),
    ],
)
def test_only_the_lines_of_what_changed_are_written_again(changes, old, new):
    assert changed(OWN, **changes) == OWN.replace(old, new)


def test_the_items_of_a_list_take_their_comments_with_them():
    problems = [{"use": "10.2", "variant": "textbook"}, {"use": "10.10", "variant": "textbook"}, "11.10"]
    assert (
        "problems:\n  - use: 10.2\n    variant: textbook   # as in class\n  # an easy start\n"
        "  - {use: '10.10', variant: textbook}  # the coin\n  - '11.10'\n\n# who asked"
    ) in changed(OWN, problems=problems)


@given(st.sampled_from(LAYOUTS), st.dictionaries(st.sampled_from(["title", "problems", "points", "new"]), values))
def test_any_layout_reads_back_as_asked_and_keeps_its_comments(text, changes):
    wanted = (Content(text).data or {}) | changes
    result = rewritten(text, wanted)
    assert Content(result).data == wanted
    for comment in re.findall(r"# (?:중간고사|who asked|ill|the end|deep)|(?<!10.10 )# kept", text):
        assert comment in result


def test_a_new_setting_goes_under_its_example_and_every_hint_stays(tmp_path):
    run("init", tmp_path, "--problems", "10.1,10.2")
    path = tmp_path / "assignment.yaml"
    before = path.read_text("utf-8")
    changes = {"due": "2027-05-01 09:00", "timezone": "UTC", ("extensions", "007"): "2027-05-02"}
    assert list(yaml_editing.change(path, Settings, changes).extensions) == ["007"]
    assert "23:59\ndue: 2027-05-01 09:00\n# timezone" in path.read_text("utf-8")
    yaml_editing.change(path, Settings, dict.fromkeys(changes))
    assert path.read_text("utf-8") == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_file_from_windows_keeps_its_words_and_line_ends(tmp_path, encoding):
    path, text = tmp_path / "a.yaml", "# 첫 번째 과제입니다\r\nseed: 007\r\nproblems: [10.10]\r\n"
    path.write_bytes(text.encode(encoding))
    yaml_editing.change(path, Settings, {"title": "과제"})
    assert path.read_bytes().decode() == f"{text}title: 과제\r\n"


def test_a_change_that_does_not_fit_the_schema_writes_nothing(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("seed: a\nproblems: [10.1]\n")
    with pytest.raises(GraderError, match="time zone"):
        yaml_editing.change(path, Settings, {"title": "New", "due": "2027-03-14"})
    assert path.read_text() == "seed: a\nproblems: [10.1]\n"
