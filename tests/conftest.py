import os

import pytest
from hypothesis import settings

from tests.support import generate, write
from vfit.execute.server import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    return Machine(Sandbox(detect_enforcement(), os.getpid()), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def abs_tree(tmp_path_factory):
    """A small generated tree. A test that changes it works on a copy."""
    folder = tmp_path_factory.mktemp("abs")
    generate(write(folder / "examples" / "abs.c"), "--out", folder / "tree")
    return folder / "tree"
