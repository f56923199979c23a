"""The compilers that a project's build finds, and the library that they link."""

import json
import os
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from vfit.runners.project.output_log import OUTPUT_LOG_FILE
from vfit.runners.project.shell import compile_own
from vfit.syntax.compiler import behind_launchers, clang
from vfit.tasks.project import Project

HITS_FILE = "map"
"""The runtime writes a test's coverage to it."""
CALLS_FOLDER = "tools/calls"
"""compiler.sh notes each of its calls in it."""
ASAN_OPTIONS = (
    "abort_on_error=1:detect_leaks=0:symbolize=0:allocator_may_return_null=1:"
    "max_allocation_size_mb=2048:hard_rss_limit_mb=2048"
)
"""The runtime takes the stack where the sanitizer aborts."""

_COMPILERS = ("cc", "gcc", "clang", "c++", "g++", "clang++")
_VERSIONED = re.compile(r"(gcc|g\+\+|clang|clang\+\+)-[\d.]+")


def install_toolchain(folder: Path, sanitizes: bool) -> dict[str, str]:
    """Gives the environment in which a build uses it."""
    tools, path = folder / "tools", os.environ.get("PATH", os.defpath)
    (folder / CALLS_FOLDER).mkdir(parents=True)
    named = {"HITS_FILE": HITS_FILE, "OUTPUT_LOG_FILE": OUTPUT_LOG_FILE}
    paths = (f"-D{macro}={json.dumps(str(folder / name))}" for macro, name in named.items())
    compile_own("runtime.c", tools / "libvfit.so", "-shared", "-fPIC", *paths)
    script = files(__package__).joinpath("compiler.sh").read_bytes()
    for name in (*_COMPILERS, *_versioned_compilers(path)):
        (tools / name).write_bytes(script)
        (tools / name).chmod(0o755)
    return {
        "PATH": f"{tools}{os.pathsep}{path}",
        "HOME": str(folder),
        "CC": f"{tools}/cc",
        "CXX": f"{tools}/c++",
        # A launcher that poses as `clang`, as ccache does, runs the next `clang` on PATH. In a
        # build that is compiler.sh, so the two would call each other without end.
        "VFIT_CLANG": behind_launchers(clang()),
        "CCACHE_DISABLE": "1",  # a call that is answered from a cache would not be noted
        **({"VFIT_SANITIZE": "1", "ASAN_OPTIONS": ASAN_OPTIONS} if sanitizes else {}),
    }


def compilers_for(project: Project) -> list[str]:
    """Shell commands after which a build without vfit uses Clang likewise, whatever it calls."""
    flags = "-O0 -w -Wno-error -ftrivial-auto-var-init=pattern"
    flags += " -fsanitize=address" * project.is_sanitized
    script = rf"""'#!/bin/sh\nPATH="%s"\nexec clang --driver-mode=%s "$@" {flags}\n'"""
    return [
        "tools=$(mktemp -d) && trap 'rm -r \"$tools\"' EXIT",
        f"for name in {' '.join(_COMPILERS)}; do",
        "  case $name in *++) mode=g++ ;; *) mode=gcc ;; esac",
        f'  printf {script} "$PATH" $mode >"$tools/$name" && chmod +x "$tools/$name"',
        "done",
        'export PATH="$tools:$PATH" CC=cc CXX=c++',
    ]


def _versioned_compilers(path: str) -> set[str]:
    found = set[str]()
    for folder in path.split(os.pathsep):
        with suppress(OSError):
            found.update(filter(_VERSIONED.fullmatch, (e.name for e in Path(folder).iterdir())))
    return found
