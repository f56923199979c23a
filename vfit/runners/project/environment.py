"""The user's variables that a project gets, and those of them that a description may hold."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from vfit.tasks.project import ROOT, Project

_OF_THE_SESSION = re.compile(
    r"PATH|HOME|CC|CXX|(OLD)?PWD|TE?MP(DIR)?|MAKE(FLAGS|LEVEL)|MFLAGS|(VFIT|XDG|GIT)_.*"
    r"|_|SHLVL|TMUX(_PANE)?|WINDOWID|\w*TERM\w*_SESSION_ID|SSH_(CLIENT|CONNECTION|TTY)"
)
"""vfit sets these itself, or they lead to what a build cannot see, or only name a terminal."""
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_SECRET = re.compile(
    r"KEY|TOKEN|SECRET|PASS|PW|PIN|CRED|AUTH|COOKIE|SESSION|PRIVATE", re.IGNORECASE
)
_LOCALE = re.compile(r"LANG(UAGE)?|LC_\w+|TZ|TERM")
_SMALL_NUMBER = re.compile(r"-?\d{0,4}")
_LONGEST_WORD = 15
_OF_TOOLS = re.compile(r"\w*FLAGS|(LD)?LIBS|(C|\w+_)PATH|CMAKE_\w+|\w+_(ROOT|DIR)")
_BUILD_FILE = re.compile(
    r"(.*/)?(\w*[Mm]akefile.*|CMakeLists\.txt|meson\.build|configure.*|.*\.(mk|cmake|m4|sh))"
)


def users_variables(project: Project) -> dict[str, str]:
    """The user's variables that a project inherits, with ROOT for the path of its top folder."""
    top = re.compile(re.escape(str(project.root)) + r"(?=[/:\s]|$)")
    return {
        name: top.sub(ROOT, value)
        for name, value in os.environ.items()
        if project.inherits_variables
        and _NAME.fullmatch(name)
        and not _OF_THE_SESSION.fullmatch(name)
    }


def variables_in_copy(project: Project, copy: Path) -> dict[str, str]:
    variables = users_variables(project) | project.environment
    return {name: value.replace(ROOT, str(copy)) for name, value in variables.items()}


def read_by_build(project: Project, names: Iterable[str]) -> list[str]:
    """Those variables that compilers and build systems know, or that a build file mentions."""
    files = (path for name, path in project.files().items() if _BUILD_FILE.fullmatch(name))
    text = b"\n".join([project.build.encode(), *(path.read_bytes() for path in files)])
    words = set(map(os.fsdecode, re.findall(rb"\w+", text)))
    return sorted(name for name in names if name in words or _OF_TOOLS.fullmatch(name))


def needed_among(names: list[str], suffice: Callable[[list[str]], bool]) -> list[str]:
    """The variables that are needed, by bisection. All of them together suffice."""

    def needed(kept: list[str], doubtful: list[str]) -> list[str]:
        if suffice(kept):
            return []
        if len(doubtful) < 2:
            return doubtful
        first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        of_first = needed(kept + second, first)
        return of_first + needed(kept + of_first, second)

    return needed([], names)


def is_no_secret(name: str, value: str, project: Project) -> bool:
    """Whether a value is a small number, a locale, paths, or a word of the project's own files."""
    if _SECRET.search(name):
        return False
    paths = [Path(path) for path in value.replace(ROOT, str(project.root)).split(os.pathsep)]
    if _LOCALE.fullmatch(name) or _SMALL_NUMBER.fullmatch(value):
        return True
    if all(os.path.exists(project.root / path) for path in paths):  # noqa: PTH110
        return True
    shown = (path for file, path in project.files().items() if "/." not in f"/{file}")
    word = re.compile(rb"(?<!\w)%s(?!\w)" % re.escape(os.fsencode(value)))
    return len(value) <= _LONGEST_WORD and any(word.search(path.read_bytes()) for path in shown)
