"""Finds the tests of a built project, by trying what its files suggest."""

import math
import os
import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePath

from vfit.errors import InputError
from vfit.runners.project.command import Tap, TestCommand
from vfit.runners.project.drafting.build_systems import Plan, Tests
from vfit.runners.project.drafting.layout import BUILD_FOLDER, as_command, is_test, programs_in
from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES
from vfit.runners.project.frameworks import discover
from vfit.runners.project.reports import Result
from vfit.runners.project.workspace import Workspace

_SYMBOLS = {
    "gtest": b"InitGoogleTest",
    "catch2": b"N5Catch7Session",
    "doctest": b"N7doctest7Context",
}
_SCRIPT = re.compile(r"(run[_-]?(all[_-]?)?tests?|tests?[_-]?all|tests?|check)(\.\w+)?")
_INTERPRETERS = {".py": "python3 ", ".sh": "sh ", ".pl": "perl "}
_TRIAL_SECONDS = 120
_GIVE_UP_AFTER = 8
"""Failures, where a guess has had no pass."""
_LEAST_FILES = 3


@dataclass(frozen=True)
class Trial:
    tests: Tests
    timeout: int
    """Seconds that leave room for vfit's marks."""
    is_convincing: bool
    """Whether the build system names these tests, or most of them pass."""


def best_tests(workspace: Workspace, plan: Plan) -> Trial | None:
    """The first that are convincing, or else those of the build system."""
    own = _trial(workspace, plan.tests, plan.is_listed) if plan.tests else None
    programs = programs_in(workspace.root)
    frameworks = _frameworks(workspace, programs)
    if frameworks and (not own or _only_start(workspace, own.tests, frameworks)):
        own = _trial(workspace, frameworks, True) or own
    if own and own.is_convincing:
        return own
    trials = (_trial(workspace, guess, False) for guess in _guesses(workspace, programs))
    return next((trial for trial in trials if trial and trial.is_convincing), own)


def _frameworks(workspace: Workspace, programs: list[str]) -> Tests:
    found = Tests()
    for name in programs:
        content = (workspace.root / name).read_bytes()
        if key := next((key for key, symbol in _SYMBOLS.items() if symbol in content), None):
            found.setdefault(key, []).append(shlex.quote(name))
    return found


def _only_start(workspace: Workspace, tests: Tests, frameworks: Tests) -> bool:
    """Whether each test is a whole program of those, and needs nothing from its build system."""
    names = {
        PurePath(shlex.split(command)[0]).name
        for command in frameworks.values()
        for command in command
    }
    return all(
        PurePath(case.arguments[-1]).name in names and not (case.setup or case.is_disabled)
        for case in _cases(workspace, tests)
        if case.arguments
    )


def _guesses(workspace: Workspace, programs: list[str]) -> Iterator[Tests]:
    """Programs that are named for tests, scripts that run them all, and inputs for a program."""
    if named := [shlex.quote(as_command(path)) for path in programs if is_test(path)]:
        yield {"commands": named}
    files = [PurePath(name) for name in workspace.project.files()]
    for script in (
        file for file in files if len(file.parts) < 3 and _SCRIPT.fullmatch(file.name.lower())
    ):
        is_executable = os.access(workspace.root / script, os.X_OK)
        if is_executable or script.suffix in _INTERPRETERS:
            start = "" if is_executable else _INTERPRETERS[script.suffix]
            yield {"commands": [start + shlex.quote(as_command(str(script)))]}
            if (workspace.root / BUILD_FOLDER).is_dir():
                yield {"commands": [f"cd {BUILD_FOLDER} && {start}{shlex.quote(f'../{script}')}"]}
    inputs = Counter(
        f"{file.parent}/*{file.suffix}"
        for file in files
        if is_test(f"{file.parent}/") and file.suffix not in ("", *UNIT_SUFFIXES, *HEADER_SUFFIXES)
    )
    for pattern in (name for name, number in inputs.most_common(1) if number >= _LEAST_FILES):
        for program in (path for path in programs if not is_test(path)):
            yield {"files": pattern, "run": f"{shlex.quote(as_command(program))} {{test}}"}


def _cases(workspace: Workspace, tests: Tests) -> list[TestCommand]:
    workspace.project = replace(workspace.project, tests=tests)
    return discover(workspace)


def _trial(workspace: Workspace, tests: Tests, is_listed: bool) -> Trial | None:
    """The trial of some tests, or None if they cannot even be listed."""
    try:
        cases = [case for case in _cases(workspace, tests) if not case.is_disabled]
    except InputError:
        return None
    passes, are_tap, slowest = list[bool](), list[bool](), 0.0
    for case in cases:
        start = time.monotonic()
        finished = workspace.shell.run(
            case.arguments, case.folder, _TRIAL_SECONDS, case.variables, is_test=True
        )
        slowest = slowest if finished.timed_out else max(slowest, time.monotonic() - start)
        passes.append(case.criteria.result(finished) is Result.PASSED)
        are_tap.append(not (case.lines or Tap().is_cut_short(finished.output)))
        if len(passes) == _GIVE_UP_AFTER and not (any(passes) or is_listed):
            break
    tap = {"tap": True} if all(are_tap) else {}
    return Trial(tests | tap, math.ceil(slowest) * 10, is_listed or 2 * sum(passes) > len(passes))
