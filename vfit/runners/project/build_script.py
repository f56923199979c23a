"""Cuts the script of a build in two: what configures the project, and what compiles it."""

import re
import shlex
import shutil
from typing import NamedTuple

from vfit.tasks.project import Project

_COMPILING = re.compile(
    r"(?:^|\n|&&|;)\s*(?=(?:g?make|ninja|cmake +--build|meson +compile)(?:\s|$))"
)
_OF_THE_SHELL = re.compile(
    r"(?:^|[\n;&|(])\s*(?:[{!]|\w+=|(?:if|for|while|until|case|export|unset|set|eval|exec|exit|trap"
    r"|read|readonly|alias|umask|ulimit|source|command|\.)(?:[\s;]|$))|\(\s*\)|<<|#|`|:?=\S*\}"
    r"|(?<![&>])&(?!&)|[|\\]\s*$"
)
"""What a second shell would lack, or what may go on beyond the cut."""
_ADDED_TEST = re.compile(rb"add_test\s*\([^)]*", re.IGNORECASE)
_OF_ONE_GENERATOR = re.compile(
    r"\bg?make\b|Makefile|CMakeFiles|GENERATOR|\s(-G|--preset|--\s|VERBOSE)"
)


class Steps(NamedTuple):
    configuring: str
    """The commands before the first that runs Make or Ninja. They set only the shell's folder."""
    compiling: str


def steps_of(script: str) -> Steps:
    """In doubt, nothing counts as configuring."""
    cut = _COMPILING.search(script)
    first = script[: cut.start()].rstrip().removesuffix("&&") if cut else ""
    try:
        shlex.split(first)
    except ValueError:  # the cut lies within quotes
        return Steps("", script)
    if not cut or first.count("(") != first.count(")") or _OF_THE_SHELL.search(first):
        return Steps("", script)
    rest = script[cut.end() :]
    return Steps("", script) if re.search(r"\bcd +-|OLDPWD|\|\|", rest) else Steps(first, rest)


def suits_ninja(project: Project) -> bool:
    """Whether a project's description and its tests for CTest leave the tool to CMake."""
    if "cmake --build" not in project.build or not shutil.which("ninja"):
        return False
    lists = (path for path in project.files().values() if path.name == "CMakeLists.txt")
    added = [test for path in lists for test in _ADDED_TEST.findall(path.read_bytes())]
    stated = f"{project.build}\n{project.tests} {project.environment} {added}"
    return not _OF_ONE_GENERATOR.search(stated)
