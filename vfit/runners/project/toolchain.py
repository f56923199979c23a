"""The compilers that a project's build finds, and the library that they link."""

import json
import os
import re
import subprocess
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from vfit.runners.project.shell import compile_own
from vfit.syntax.compiler import clang

HITS_FILE = "map"
"""The runtime writes a test's coverage to it."""
CALLS_FOLDER = "tools/calls"
"""compiler.sh notes each of its calls in it."""

_COMPILERS = ("cc", "gcc", "clang", "c++", "g++", "clang++")
_VERSIONED = re.compile(r"(gcc|g\+\+|clang|clang\+\+)-[\d.]+")


def install_toolchain(folder: Path) -> dict[str, str]:
    """Gives the environment in which a build uses it."""
    tools, path = folder / "tools", os.environ.get("PATH", os.defpath)
    (folder / CALLS_FOLDER).mkdir(parents=True)
    hits = f"-DHITS_FILE={json.dumps(str(folder / HITS_FILE))}"
    compile_own("runtime.c", tools / "libvfit.so", "-shared", "-fPIC", hits)
    script = files(__package__).joinpath("compiler.sh").read_bytes()
    for name in (*_COMPILERS, *_versioned_compilers(path)):
        (tools / name).write_bytes(script)
        (tools / name).chmod(0o755)
    return {
        "PATH": f"{tools}{os.pathsep}{path}",
        "HOME": str(folder),
        "CC": f"{tools}/cc",
        "CXX": f"{tools}/c++",
        "VFIT_CLANG": _behind_launchers(clang()),
        "CCACHE_DISABLE": "1",  # a call that is answered from a cache would not be noted
    }


def _versioned_compilers(path: str) -> set[str]:
    found = set[str]()
    for folder in path.split(os.pathsep):
        with suppress(OSError):
            found.update(filter(_VERSIONED.fullmatch, (e.name for e in Path(folder).iterdir())))
    return found


@cache
def _behind_launchers(compiler: str) -> str:
    """The program that does the compiling, as Clang's driver names it.

    A launcher that poses as `clang`, as ccache does, runs the next `clang` on PATH. In a build that
    is compiler.sh, so the two would call each other without end.
    """
    command = [compiler, "-###", "-fsyntax-only", "-x", "c", os.devnull]
    said = subprocess.run(command, capture_output=True, check=False).stderr
    found = re.search(rb'^ "(/[^"]+)" "-cc1"', said, re.MULTILINE)
    return os.fsdecode(found[1]) if found else compiler
