"""Finds a project's tests, each with the command that runs it alone."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from vfit.errors import InputError
from vfit.runners.project.catch2 import catch2_tests
from vfit.runners.project.command import Framework, TestCommand
from vfit.runners.project.ctest import ctest_tests
from vfit.runners.project.doctest import doctest_tests
from vfit.runners.project.gtest import gtest_tests, with_usable_filter
from vfit.runners.project.meson import meson_tests
from vfit.runners.project.reports import take_xml_cases
from vfit.runners.project.result_lines import result_lines
from vfit.runners.project.workspace import Workspace, failure_of

_FRAMEWORKS = {"gtest": gtest_tests, "catch2": catch2_tests, "doctest": doctest_tests}


def discover(workspace: Workspace) -> list[TestCommand]:
    tests, path = workspace.project.tests, workspace.project.path
    lines = result_lines(tests, f"{path}: tests")
    finders = {"ctest": ctest_tests, "meson": meson_tests, "commands": _commands, "run": _named}
    found = {
        key: [replace(case, lines=case.lines or lines) for case in find(workspace)]
        for key, find in finders.items()
        if key in tests
    }
    cases = [*found.pop("ctest", ()), *_of_frameworks(workspace)]
    cases += [case for each in found.values() for case in each]
    if not (names := Counter(case.name for case in cases if not case.is_disabled)):
        problem = "every test is disabled" if cases else "no test was found"
        raise InputError(f"{path}: tests: {problem}")
    if twice := [name for name, number in names.items() if number > 1]:
        raise InputError(f"{path}: tests: two tests are named {twice[0]}")
    return cases


def _of_frameworks(workspace: Workspace) -> Iterator[TestCommand]:
    """Where a key has several programs, a test's name begins with that of its program."""
    for key, find in _FRAMEWORKS.items():
        for command in (commands := workspace.project.commands(key)):
            program, *options = shlex.split(command)
            for case in find(workspace, (str(workspace.root / program), *options)):
                name = f"{command}: {case.name}" if len(commands) > 1 else case.name
                yield replace(case, name=name, name_in_suite=case.name_in_suite or case.name)


def _commands(workspace: Workspace) -> Iterator[TestCommand]:
    junit = workspace.project.tests.get("junit", "")
    for command in workspace.project.commands("commands"):
        name, arguments = " ".join(command.split()), ("sh", "-ec", command)
        yield TestCommand(name, Framework.OTHER, arguments, workspace.root, junit=junit)


def _named(workspace: Workspace) -> Iterator[TestCommand]:
    """A name fills one argument, and no shell reads it."""
    tests = workspace.project.tests
    together, junit = ("sh", "-ec", tests["all"]) if "all" in tests else (), tests.get("junit", "")
    for name, values in _names(workspace):
        yield TestCommand(
            name,
            Framework.OTHER,
            with_usable_filter(_filled(word, values) for word in shlex.split(tests["run"])),
            workspace.root,
            together,
            junit=junit,
            report_together=junit,
        )


def _filled(word: str, values: dict[str, str]) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), word)


def _names(workspace: Workspace) -> Iterator[tuple[str, dict[str, str]]]:
    """Each with what the placeholders of `run` stand for."""
    project, tests = workspace.project, workspace.project.tests
    if "list" in tests:
        listing = workspace.listing("list", ["sh", "-ec", tests["list"]])
        names = filter(None, map(str.strip, listing.splitlines()))
        yield from ((name, {"test": name}) for name in names)
    for pattern in project.commands("files"):
        if not (paths := workspace.matching(pattern)):
            raise InputError(f"{project.path}: tests.files: {pattern} fits no file")
        for name in (os.path.relpath(path, workspace.root) for path in paths):
            yield name, {"test": name, "stem": str(PurePath(name).with_suffix(""))}
    if "list" not in tests and "files" not in tests:
        take_xml_cases(workspace.matching(tests["junit"]))  # those of an earlier run
        finished = workspace.sh(tests["all"])
        if (cases := take_xml_cases(workspace.matching(tests["junit"]))) is None:
            raise InputError(
                f"{project.path}: tests.all: writes no whole report to {tests['junit']}:\n"
                f"{failure_of(finished, workspace)}"
            )
        yield from {e.full_name: {"test": e.name, "class": e.class_name} for e in cases}.items()
