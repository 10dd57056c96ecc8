import os
import shutil

import pytest
from hypothesis import settings

from tests.browsers import browser, browsers  # noqa: F401
from tests.classes import open_class, serve_class  # noqa: F401
from tests.desks import open_desk, serve  # noqa: F401
from tests.mail_servers import smtp  # noqa: F401
from tests.support import DOUBLING, ROSTER, Homework
from tests.terms import Course

os.environ["GRADER_LANG"] = "en"  # whatever this computer's language is

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def issued_once(tmp_path_factory):
    return Homework.issue(tmp_path_factory.mktemp("issued") / "hw").root


@pytest.fixture(scope="session")
def doubling_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("doubling") / "hw"
    folder.mkdir()
    (folder / "own.yaml").write_text(DOUBLING)
    (folder / "assignment.yaml").write_text("seed: a-test-seed\nproblems: [own.yaml]\n")
    Homework(folder).enrol(ROSTER)
    return folder


@pytest.fixture
def small(doubling_once, tmp_path):
    """Two items of a point each, 1a and 1b, issued to four students. It is quick to mark."""
    return Homework(shutil.copytree(doubling_once, tmp_path / "hw"))


@pytest.fixture
def hw(issued_once, tmp_path):
    """Exercises 10.1 to 10.5, issued to four students."""
    return Homework(shutil.copytree(issued_once, tmp_path / "hw"))


@pytest.fixture
def term_course(tmp_path):
    return Course(tmp_path / "course")
