"""Finds a project's tests, each with the command that runs it alone."""

import shlex
from collections import Counter
from collections.abc import Iterator

from vfit.errors import InputError
from vfit.runners.project.command import Framework, TestCommand
from vfit.runners.project.ctest import ctest_tests
from vfit.runners.project.gtest import gtest_tests, with_usable_filter
from vfit.runners.project.workspace import Workspace


def discover(workspace: Workspace) -> list[TestCommand]:
    tests, path = workspace.project.tests, workspace.project.path
    finders = {"ctest": ctest_tests, "gtest": gtest_tests, "list": _listed}
    cases = [case for key, find in finders.items() if key in tests for case in find(workspace)]
    if not (names := Counter(case.name for case in cases if not case.is_disabled)):
        found = "every test is disabled" if cases else "no test was found"
        raise InputError(f"{path}: tests: {found}")
    if twice := [name for name, number in names.items() if number > 1]:
        raise InputError(f"{path}: tests: two tests are named {twice[0]}")
    return cases


def _listed(workspace: Workspace) -> Iterator[TestCommand]:
    """A name fills one argument, and no shell reads it."""
    tests = workspace.project.tests
    together = ("sh", "-ec", tests["all"]) if "all" in tests else ()
    for line in workspace.listing("list", ["sh", "-ec", tests["list"]]).splitlines():
        if name := line.strip():
            words = (word.replace("{test}", name) for word in shlex.split(tests["run"]))
            yield TestCommand(
                name, Framework.OTHER, with_usable_filter(words), workspace.root, together
            )
