import shutil

import pytest

from impish_lab.places import CHECKOUT


@pytest.fixture(scope="session")
def second_checkout(tmp_path_factory):
    """A copy whose path has a space. Tests may change it."""
    copy = tmp_path_factory.mktemp("clone") / "my games"
    shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(".git", "target", ".*_cache"))
    return copy
