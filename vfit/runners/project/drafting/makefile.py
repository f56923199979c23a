"""Tells the commands of a Makefile that build its tests from those that run them.

Once all is built, a dry run shows only the commands that Make repeats every time. Those that call
no compiler are the tests.
"""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from vfit.runners.project.drafting.layout import programs_in
from vfit.runners.project.workspace import Workspace

_GOALS = ("check", "test", "tests")
_TRIAL_SECONDS = 1800
_FOLDER = re.compile(r"\S*make(?:\[\d+\])?: (Entering|Leaving) directory '(.*)'")
_MESSAGE = re.compile(r"\S*make(\[\d+\])?: |\S+:\d+: |#")
_COMPILING = re.compile(r"(\S*/)?(cc|gcc|clang|c\+\+|g\+\+|clang\+\+|ar|ranlib|mkdir)(-[\d.]+)? ")
_COMPARING = re.compile(r"(! )?(diff|cmp|grep|test|\[) ")
_HOUSEKEEPING = re.compile(
    r"(cd \S+ *(&&|;) *)?((\S*/)?make|echo|printf|true|:|rm|touch)(\s[^|;&]*)?$"
)


def build_and_test_commands(workspace: Workspace) -> tuple[list[str], list[str]]:
    default = _repeated(workspace, "")
    of_default = programs_in(workspace.root)
    goal = next((each for each in _GOALS if _has_rule(workspace, each)), "")
    of_goal = _repeated(workspace, goal) if goal else []
    within_default = of_goal if set(of_goal) <= set(default) else []
    runs = (each for each in default if not _compiles(each))
    runs_by_default = [e for e in runs if e in within_default or re.search("test|check", e)]
    repeated = list(dict.fromkeys([*default, *of_goal] if runs_by_default else of_goal))
    compiling = list(filter(_compiles, repeated))
    outputs = {PurePath(e).name for line in compiling for e in re.findall(r" -o *(\S+)", line)}
    programs = [
        name
        for name in programs_in(workspace.root)
        if PurePath(name).name not in outputs and (runs_by_default or name not in of_default)
    ]
    making = filter(None, (_command_for(workspace, name) for name in programs))
    build = [*([] if runs_by_default else ["make"]), *making, *map(_in_subshell, compiling)]
    tests = [e for e in repeated if e in runs_by_default or (e in of_goal and e not in default)]
    return build or ["make"], _joined(each for each in tests if not _compiles(each))


def _joined(commands: Iterable[str]) -> list[str]:
    """One that only looks at what the one before it wrote is part of the same test."""
    found = list[str]()
    for command in commands:
        if found and _COMPARING.match(_without_folder(command)):
            found[-1] = f"{_in_subshell(found[-1])} && {command}"
        else:
            found.append(command)
    return found


def _repeated(workspace: Workspace, goal: str) -> list[str]:
    workspace.sh(f"make --ignore-errors {goal}", _TRIAL_SECONDS)
    return list(_commands(workspace.sh(f"make --dry-run {goal}").text, workspace))


def _commands(dry_run: str, workspace: Workspace) -> Iterator[str]:
    """Each can be run from the root of any copy of the project."""
    folders, tools = ["."], f"{workspace.folder}/tools/"
    for line in re.sub(r"\s*\\\n\s*", " ", dry_run).splitlines():
        if moved := _FOLDER.fullmatch(line):
            inner = os.path.relpath(moved[2], workspace.root)
            folders = [*folders, inner] if moved[1] == "Entering" else folders[:-1]
        elif (line := line.strip()) and not (_MESSAGE.match(line) or _HOUSEKEEPING.match(line)):
            root = os.path.relpath(".", folders[-1])
            line = line.replace(tools, "").replace(str(workspace.root), root)
            yield line if folders[-1] == "." else f"cd {shlex.quote(folders[-1])} && {line}"


def _compiles(command: str) -> bool:
    return bool(_COMPILING.match(_without_folder(command)))


def _without_folder(command: str) -> str:
    return re.sub(r"^cd .*? && ", "", command)


def _in_subshell(command: str) -> str:
    return f"({command})" if command.startswith("cd ") else command


def _has_rule(workspace: Workspace, goal: str, folder: str = ".") -> bool:
    """A file or folder of that name is a goal too, but one with nothing to do."""
    words = ["make", "-s", "--dry-run", "--always-make", "-C", folder, goal]
    finished = workspace.sh(shlex.join(words))
    return finished.status == 0 and bool(finished.output.strip())


def _command_for(workspace: Workspace, program: str) -> str:
    """By the innermost Makefile that has a rule for it."""
    for folder in PurePath(program).parents:
        goal = os.path.relpath(program, folder)
        has_makefile = any((workspace.root / folder).glob("*[Mm]akefile"))
        if has_makefile and _has_rule(workspace, goal, str(folder)):
            return shlex.join(["make", *(["-C", str(folder)] if folder.parts else []), goal])
    return ""
