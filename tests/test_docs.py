"""The manual's commands and examples run as written."""

import doctest
import re
import shlex

import pytest

from grader import check
from tests.support import PROJECT, run

PAGES = [*PROJECT.glob("README*.md"), *sorted(PROJECT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"^\| `([^`]+)` \| ((?:`[^`]+`(?:, )?)+) \| (\w+)", re.MULTILINE)
VERDICTS = {"full": 1, "half": 0.5, "none": 0, "review": None, "만점": 1, "절반": 0.5, "0점": 0, "검토": None}


def run_as_shown(session):
    for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        words = shlex.split(command)
        typed, words = (words[1], words[3:]) if words[0] == "echo" else (None, words)
        assert words[0] == "grader"
        got = run(*words[1:], typed=typed).stdout.replace("\\", "/")
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert not expected or doctest.OutputChecker().check_output(expected, got, flags), f"{command}\n{got}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), link
    for kind, name, body in BLOCK.findall(text):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(body, "utf-8")
        elif kind == "console":
            run_as_shown(body)
        elif kind == "python":
            assert (
                not doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(body, {}, page.name, "", 0)).failed
            )
        elif kind == "proof":
            assert check(body, model="mu ~ Normal(0, 1); x ~ Normal(mu, 1)", data="x", ask="derive(mu)").score == 1
    for key, answers, verdict in EXAMPLE.findall(text):
        for answer in re.findall("`([^`]+)`", answers) if verdict in VERDICTS else ():
            assert check(answer, key=key).score == VERDICTS[verdict], (key, answer)
