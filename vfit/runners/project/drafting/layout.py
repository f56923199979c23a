"""Tells a project's own code from its tests, and finds the programs that its build made."""

import os
import re
from pathlib import Path

from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES
from vfit.tasks.inputs import files_below

BUILD_FOLDER = "vfit-build"

_TEST = re.compile(
    r"(^|/)(t|specs?|test\w*|\w+testrunner|unittests?)/|(^|/)check_[^/]*$"
    r"|(^|[/_-])(unit_?)?tests?([_-][^/]*)?(\.\w+)?$|(?-i:(^|/)Test[A-Z]\w*|[a-z]Tests?)\.\w+$",
    re.IGNORECASE,
)
_OTHER = re.compile(
    r"(^|/)(examples?|bench(marks?)?|fuzz\w*|docs?|build|third_?party|vendor|external|"
    r"subprojects|CMakeFiles|meson-private|\.libs)/",
    re.IGNORECASE,
)


def code_files(root: Path) -> list[str]:
    paths = files_below(root, UNIT_SUFFIXES + HEADER_SUFFIXES)
    inside = (path for path in paths if path.resolve().is_relative_to(root.resolve()))
    return [os.path.relpath(path, root) for path in inside]


def is_test(name: str) -> bool:
    return bool(_TEST.search(name)) and not _OTHER.search(name)


def is_product(name: str) -> bool:
    return not (_TEST.search(name) or _OTHER.search(name))


def programs_in(root: Path) -> list[str]:
    """Compiled ones, apart from libraries and what a build system makes for itself."""
    found = []
    for path in sorted(root.rglob("*")):
        name = os.path.relpath(path, root)
        is_library = ".so" in path.suffixes
        if path.is_file() and os.access(path, os.X_OK) and not (is_library or _OTHER.search(name)):
            with path.open("rb") as file:
                found += [name] if file.read(4) == b"\x7fELF" else []
    return found


def as_command(name: str) -> str:
    return name if "/" in name else f"./{name}"
