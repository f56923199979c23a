"""Drafts the description of a CMake or Make project."""

import os
import re
from pathlib import Path

import yaml

from vfit.errors import InputError
from vfit.runners.project.flags import UNIT_SUFFIXES
from vfit.tasks.folders import files_below
from vfit.wording import some

_NOT_PRODUCT = re.compile(
    r"(^|/)(test\w*|\w+testrunner|unittests?|examples?|bench(marks?)?|fuzz\w*|docs?|build|"
    r"third_?party|vendor|external|CMakeFiles)/|(^|[/_-])(unit_?)?tests?([_-][^/]*)?\.\w+$",
    re.IGNORECASE,
)
_NAMED = 20
_BUILD = "vfit-build"


def draft(root: Path) -> tuple[bytes, list[str]]:
    """The file, and what its reader should check."""
    names = [os.path.relpath(path, root) for path in files_below(root, UNIT_SUFFIXES)]
    sources = [name for name in names if not _NOT_PRODUCT.search(name)]
    if not sources:
        raise InputError(f"{root}: holds no C or C++ file outside tests and examples")
    document: dict[str, object] = {"format_version": 1, "sources": sources}
    notes = ["sources: keep the files whose lines are to be ranked, and add headers with code"]
    if others := [name for name in names if name not in sources]:
        notes.append(f"sources: left out as tests or the like: {some(others, _NAMED)}")
    if (root / "CMakeLists.txt").is_file():
        configure = f"cmake -S . -B {_BUILD} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
        document["build"] = f"{configure} && cmake --build {_BUILD}"
        document["compile_commands"] = f"{_BUILD}/compile_commands.json"
        document["tests"] = {"ctest": _BUILD}
        notes.append("tests: where one CTest test runs many, use gtest, or list and run")
    elif any((root / name).is_file() for name in ("Makefile", "makefile", "GNUmakefile")):
        document["build"] = "make"
        document["tests"] = {
            "list": "find . -type f -perm -u+x -name '*test*' | sort",
            "run": "{test}",
        }
        notes.append("build: it must make the test programs, without running them")
        notes.append("tests: this takes each executable with 'test' in its name for one test")
    else:
        raise InputError(f"{root}: has neither a CMakeLists.txt nor a Makefile")
    return yaml.safe_dump(document, sort_keys=False, width=1000).encode(), notes
