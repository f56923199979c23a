import fcntl
import gc
import os
import shutil

import pytest
from hypothesis import settings

from tests.support import ENVIRONMENT, generate, write
from vfit.evaluate.cache import default_cache
from vfit.resources import user_cache
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

SLOW_FOLDERS = ("project", "pipeline", "docs", "workers", "blind", "store", "cli", "report")


def pytest_collection_modifyitems(items):
    """Workers take whole files. The slow ones go first, so that no core idles at the end."""
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)
    gc.freeze()  # else each full collection walks all modules, and a forked worker copies them


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """`shared(name, fill)` gives a folder that `fill(folder)` has filled, once for all workers.

    A test that changes what is in it works on a copy.
    """
    own = tmp_path_factory.getbasetemp()
    top = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "shared"
    top.mkdir(exist_ok=True)

    def folder_filled_once(name, fill):
        folder, done = top / name, top / f"{name}.done"
        with (top / f"{name}.lock").open("w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return folder_filled_once


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory, shared):
    """Each worker has a cache of its own, except for the compiled runtimes."""
    folder = str(tmp_path_factory.mktemp("xdg"))
    os.environ["XDG_CACHE_HOME"] = ENVIRONMENT["XDG_CACHE_HOME"] = folder
    user_cache().mkdir()
    (user_cache() / "runtimes").symlink_to(shared("runtimes", lambda _: None))


@pytest.fixture(scope="module", autouse=True)
def no_earlier_observations(private_cache):
    """Which other files a process has run differs from run to run."""
    shutil.rmtree(default_cache(), ignore_errors=True)


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    return Machine(Sandbox(detect_enforcement()), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def abs_tree(shared):
    """The four tasks of `support.ABS`. The base is `../examples/abs.c`."""

    def fill(folder):
        generate(write(folder / "examples" / "abs.c"), "--out", folder / "tree")

    return shared("abs", fill) / "tree"
