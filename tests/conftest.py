import shutil

import pytest
from hypothesis import settings

from tests.support import Homework

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def issued_once(tmp_path_factory):
    return Homework.issue(tmp_path_factory.mktemp("issued") / "hw").root


@pytest.fixture
def hw(issued_once, tmp_path):
    """Exercises 10.1 to 10.5, issued to four students."""
    return Homework(shutil.copytree(issued_once, tmp_path / "hw"))
