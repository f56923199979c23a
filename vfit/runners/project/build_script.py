"""Cuts the script of a build in two: what configures the project, and what compiles it."""

import re
import shlex
from typing import NamedTuple

_COMPILING = re.compile(
    r"(?:^|\n|&&|;)\s*(?=(?:g?make|ninja|cmake +--build|meson +compile)(?:\s|$))"
)
_OF_THE_SHELL = re.compile(
    r"(?:^|[\n;&|(])\s*(?:[{!]|\w+=|(?:if|for|while|until|case|export|unset|set|eval|exec|exit|trap"
    r"|read|readonly|alias|umask|ulimit|source|command|\.)(?:[\s;]|$))|\(\s*\)|<<|#|`|:?=\S*\}"
    r"|(?<![&>])&(?!&)|[|\\]\s*$"
)
"""What a second shell would lack, or what may go on beyond the cut."""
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


def suits_ninja(script: str, tests: str) -> bool:
    """Whether a build leaves it to CMake which tool builds. Ninja starts far fewer processes."""
    return "cmake --build" in script and not _OF_ONE_GENERATOR.search(f"{script}\n{tests}")
