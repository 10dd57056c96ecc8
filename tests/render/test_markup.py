import errno
import os
import subprocess
import sys

import pytest

from grader.errors import GraderError
from grader.render import markup


@pytest.fixture(autouse=True)
def nothing_is_kept(monkeypatch):
    monkeypatch.setattr(markup, "_kept", {})


@pytest.mark.skipif(sys.platform == "win32", reason="the other pandoc is a shell script")
def test_another_pandoc_is_never_run(tmp_path):
    other = tmp_path / "pandoc"
    other.write_text(f"#!/bin/sh\necho pandoc 99.0\necho ran > '{tmp_path}/ran'\n")
    other.chmod(0o755)
    settings = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "PYPANDOC_PANDOC": str(other)}
    code = "from grader.render.markup import convert; print(convert(['*a*'], 'html')['*a*'])"
    run = subprocess.run([sys.executable, "-c", code], env=os.environ | settings, capture_output=True, check=True)
    assert run.stdout.strip() == b"<p><em>a</em></p>"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (OSError(86, "Bad CPU type in executable"), "softwareupdate --install-rosetta"),
        (OSError(errno.EACCES, "Permission denied"), "cannot be started: Permission denied.*install"),
    ],
)
def test_a_pandoc_that_cannot_start_names_the_remedy(monkeypatch, error, message):
    def refuse(*arguments, **options):
        raise error

    monkeypatch.setattr(subprocess, "run", refuse)
    with pytest.raises(GraderError, match=message):
        markup.convert(["a"], "html")


def test_a_missing_pandoc_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(markup, "_shipped_pandoc", lambda: tmp_path / "pandoc")
    with pytest.raises(GraderError, match="pandoc cannot be started"):
        markup.convert(["a"], "html")


def test_a_pandoc_that_is_killed_is_not_blamed_on_a_formula(monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, -9, b"", b""))
    with pytest.raises(GraderError, match="stopped by the system"):
        markup.convert(["a"], "html")


def test_pandoc_is_not_started_for_wording_that_classmates_have_had(monkeypatch):
    markup.convert(["One story of 3.", "One part."], "html")
    markup.convert(["Another story of 4.", "Another part."], "html")
    monkeypatch.delattr(markup, "_pandoc")
    assert markup.convert(["One story of 5.", "Another part."], "html")["One story of 5."] == "<p>One story of 5.</p>"
