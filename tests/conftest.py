import os
import shutil

import pytest
from hypothesis import settings

from tests.support import ENVIRONMENT, generate, write
from vfit.evaluate.cache import default_cache
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = ENVIRONMENT["XDG_CACHE_HOME"] = str(
        tmp_path_factory.mktemp("xdg")
    )


@pytest.fixture(scope="module", autouse=True)
def no_earlier_observations(private_cache):
    """Which other files a process has run differs from run to run."""
    shutil.rmtree(default_cache(), ignore_errors=True)


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    return Machine(Sandbox(detect_enforcement(), os.getpid()), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def abs_tree(tmp_path_factory):
    """A small generated tree. A test that changes it works on a copy."""
    folder = tmp_path_factory.mktemp("abs")
    generate(write(folder / "examples" / "abs.c"), "--out", folder / "tree")
    return folder / "tree"
