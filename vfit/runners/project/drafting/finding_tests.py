"""Finds the tests of a built project, by trying what its files suggest."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from vfit.errors import InputError
from vfit.runners.project.command import TestCommand
from vfit.runners.project.drafting.layout import (
    BUILD_FOLDER,
    as_command,
    framework_of,
    is_test,
    is_test_program,
    program_of,
    programs_in,
)
from vfit.runners.project.drafting.plan import Plan, Tests
from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES
from vfit.runners.project.frameworks import discover
from vfit.runners.project.reports import Result
from vfit.runners.project.workspace import Workspace

_SCRIPT = re.compile(r"(run[_-]?(all[_-]?)?tests?|tests?[_-]?all|tests?|check)(\.\w+)?")
_INTERPRETERS = {".py": "python3 ", ".sh": "sh ", ".pl": "perl "}
_ENOUGH_TRIED = 8
_LEAST_FILES = 3


def best_tests(workspace: Workspace, plan: Plan) -> Tests:
    """The build system's tests if it lists them or most pass, or else guesses that mostly pass."""
    cases, programs, frameworks = (
        cases_of(workspace, plan.tests),
        programs_in(workspace.root),
        Tests(),
    )
    for name in programs:
        if key := framework_of(workspace.root / name):
            frameworks.setdefault(key, []).append(shlex.quote(name))
    if _only_start(cases, frameworks) and cases_of(workspace, frameworks):
        return frameworks
    named = [
        shlex.quote(as_command(program))
        for program in programs
        if is_test(program.replace("build/", "")) or is_test_program(program)
    ]
    if cases and (plan.is_listed or _mostly_pass(workspace, plan.tests)):
        repeats, unlisted = _repeats_under_valgrind(cases), _not_started_by(cases, named)
        is_broken = unlisted and plan.is_listed and not _mostly_pass(workspace, plan.tests)
        if is_broken and _mostly_pass(workspace, {"commands": unlisted}):
            return plan.tests | {"commands": unlisted}
        return plan.tests | {"exclude": repeats} if repeats else plan.tests
    commands = named if named and _mostly_pass(workspace, {"commands": named}) else []
    guesses = _guesses(workspace, programs, has_programs=bool(commands))
    found = next((guess for guess in guesses if _mostly_pass(workspace, guess)), {})
    return found | ({"commands": commands} if commands else {}) or (plan.tests if cases else {})


def _not_started_by(cases: list[TestCommand], programs: list[str]) -> list[str]:
    said = " ".join(word for case in cases for word in (case.name, *case.arguments))
    return [program for program in programs if PurePath(program).name not in said]


def _repeats_under_valgrind(cases: list[TestCommand]) -> list[str]:
    """Names, or one pattern, for the tests that only run another test's program in Valgrind."""
    programs = {PurePath(case.arguments[0]).name for case in cases}
    names = [
        case.name
        for case in cases
        if PurePath(case.arguments[0]).name == "valgrind"
        if PurePath(case.arguments[-1]).name in programs
    ]
    ending = os.path.commonprefix([name[::-1] for name in names])[::-1]  # noqa: RUF071
    fits = [case.name for case in cases if case.name.endswith(ending)]
    return [f"*{ending}"] if len(names) > 1 and fits == names else names


def _only_start(cases: list[TestCommand], frameworks: Tests) -> bool:
    """Whether each test is a command that just starts one of those programs."""
    names = {PurePath(shlex.split(word)[0]).name for words in frameworks.values() for word in words}
    return all(
        program_of(case).name in names and len(case.arguments) > 1 and not case.variables
        for case in cases
    )


def _guesses(workspace: Workspace, programs: list[str], has_programs: bool) -> Iterator[Tests]:
    """Scripts that run all tests, unless there are test programs, and inputs for a program."""
    files = [PurePath(name) for name in workspace.project.files()]
    near = (file for file in files if len(file.parts) < 3 and not has_programs)
    for script in (file for file in near if _SCRIPT.fullmatch(file.name.lower())):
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
        timing = [str(file) for file in files if file.match(pattern) and "bench" in file.name]
        excluded = {"exclude": timing} if timing else {}
        for program in (shlex.quote(as_command(name)) for name in programs if not is_test(name)):
            if not _mostly_pass(workspace, {"commands": f"{program} no-such-file"}):
                yield {"files": pattern, "run": f"{program} {{test}}"} | excluded


def cases_of(workspace: Workspace, tests: Tests) -> list[TestCommand]:
    """The tests that the workspace has from now on. There are none if they cannot be listed."""
    workspace.project = replace(workspace.project, tests=tests)
    try:
        return [case for case in discover(workspace) if not case.is_disabled]
    except InputError:
        return []


def _mostly_pass(workspace: Workspace, tests: Tests) -> bool:
    passes, seconds = list[bool](), workspace.project.timeout
    cases = cases_of(workspace, tests)
    for case in cases[:: len(cases) // _ENOUGH_TRIED or 1]:
        run = workspace.shell.run(
            case.arguments, case.folder, seconds, case.variables, is_test=True
        )
        passes.append(case.criteria.result(run) is Result.PASSED)
    return 2 * sum(passes) > len(passes)
