"""A Clang under /tmp, which containers hide."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.project.support import SIGN, covered, examined, write_project
from tests.support import HEAD, run
from vfit.runners.runs import Ending
from vfit.runners.single_file.replay import Replayer
from vfit.sandbox.isolation import run_isolated
from vfit.sandbox.limits import Limits
from vfit.sandbox.sandbox import Command
from vfit.tasks.source import DataModel, Source

INCLUDE = "#include <only_here.h>\n"
"""No other Clang can build a program with this."""


@pytest.fixture(scope="module")
def home():
    """The real Clang in `llvm`, reached by two links, with one library that is only in `other`."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        top, real = Path(folder), Path(shutil.which("clang")).resolve()
        for name in ("llvm/bin", "links", "other"):
            (top / name).mkdir(parents=True)
        name, library = re.search(r"(libclang-cpp\S+) => (\S+)", run("ldd", real)).groups()
        renamed = name.replace("cpp", "own")
        (top / "other" / renamed).symlink_to(library)
        (copy := top / "llvm/bin/clang").write_bytes(
            real.read_bytes().replace(name.encode(), renamed.encode())
        )
        copy.chmod(0o755)
        resources = Path(run(real, "-print-resource-dir").strip())
        copied = top / "llvm" / resources.relative_to(real.parent.parent)
        shutil.copytree(resources, copied, copy_function=os.symlink)
        (copied / "include/only_here.h").write_text("#define ANSWER 42\n")
        (top / "current").symlink_to("llvm")
        (top / "links/clang").symlink_to(top / "current/bin/clang")
        (top / "secret").touch()
        yield top


@pytest.fixture(autouse=True)
def on_path(home, monkeypatch):
    monkeypatch.setenv("PATH", f"{home}/links:{os.environ['PATH']}")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{home}/other:{home}")


def test_a_single_file(machine):
    text = f"{INCLUDE}{HEAD}\nint main(void) {{ __VERIFIER_assert(ANSWER != 42); }}\n"
    with Replayer(Source(text.encode(), DataModel.ILP32), machine) as replayer:
        assert replayer.outcome(()) is Ending.FAILED


def test_a_project(tmp_path, machine):
    write_project(
        tmp_path,
        {"sign.c": SIGN, "main.c": INCLUDE + "int main(void) { return sign(-ANSWER) != -1; }\n"},
        sources="sign.c",
        build="cc -std=gnu89 main.c sign.c -o check",
        tests={"list": "echo negative", "run": "env NAME={test} ./check"},
    )
    with examined(tmp_path, machine) as (build, health):
        assert covered(build, health.runs["negative"]) == {("sign.c", 2), ("sign.c", 3)}


def test_what_lies_beside_it_stays_hidden(home, tmp_path, machine):
    script = f"ls {home}; echo $LD_LIBRARY_PATH; touch {home}/llvm/bin/written 2>/dev/null"
    said = machine.sandbox.run(Command(["sh", "-c", script], tmp_path, Limits(9, 2**30))).output
    assert said.decode().split() == ["current", "links", "llvm", "other", f"{home}/other"]
    assert not (home / "llvm/bin/written").exists()


def test_a_localizer(home, tmp_path):
    (tmp_path / "a.c").write_text(INCLUDE + "int main(void) { return ANSWER; }\n")
    script = f"test ! -e {home}/secret && clang a.c && ./a.out"
    assert run_isolated(["sh", "-c", script], tmp_path, [], []) == 42
