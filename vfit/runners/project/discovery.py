"""Finds a project's tests, each with the command that runs it alone."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.project.shell import Finished
from vfit.runners.project.workspace import BUILD_SECONDS, Workspace, failure_of


@dataclass(frozen=True)
class TestCommand:
    name: str
    arguments: tuple[str, ...]
    folder: Path
    together: tuple[str, ...] = ()
    """The command that runs it with the rest of its suite, from the project's root."""
    variables: tuple[str, ...] = ()
    # CTest's ways to judge a test
    passing_outputs: tuple[str, ...] = ()
    failing_outputs: tuple[str, ...] = ()
    will_fail: bool = False
    skipping_status: int | None = None
    skipping_outputs: tuple[str, ...] = ()

    def is_skipped(self, finished: Finished) -> bool:
        says_so = any(re.search(each, finished.text) for each in self.skipping_outputs)
        return says_so or finished.status == self.skipping_status

    def passes(self, finished: Finished) -> bool:
        if finished.timed_out or finished.status < 0:
            return False
        wanted, unwanted = (
            any(re.search(each, finished.text) for each in patterns)
            for patterns in (self.passing_outputs, self.failing_outputs)
        )
        return (
            (wanted if self.passing_outputs else finished.status == 0) and not unwanted
        ) != self.will_fail

    def passed_in(self, whole: Finished) -> bool:
        """Whether it passed in a run of `together`."""
        name = re.escape(self.name)
        return whole.status == 0 or bool(
            re.search(rf"\[ +OK \] {name}\s|: {name} \.* +Passed", whole.text)
        )


def discover(workspace: Workspace) -> list[TestCommand]:
    tests, path = workspace.project.tests, workspace.project.path
    finders = {"ctest": _ctest, "gtest": _gtest, "list": _listed}
    cases = [case for key, find in finders.items() if key in tests for case in find(workspace)]
    if not cases:
        raise InputError(f"{path}: tests: no test was found")
    if twice := [
        name for name, number in Counter(case.name for case in cases).items() if number > 1
    ]:
        raise InputError(f"{path}: tests: two tests are named {twice[0]}")
    return cases


def _output(workspace: Workspace, key: str, arguments: list[str]) -> str:
    finished = workspace.shell.run(arguments, workspace.root, BUILD_SECONDS)
    if finished.status != 0:
        raise InputError(
            f"{workspace.project.path}: tests.{key}: listing the tests fails:\n"
            f"{failure_of(finished, workspace)}"
        )
    return finished.text


def _ctest(workspace: Workspace) -> Iterator[TestCommand]:
    folder = workspace.project.tests["ctest"]
    together = ("ctest", "--test-dir", folder)
    listing = _output(workspace, "ctest", [*together, "--show-only=json-v1"])
    for test in json.JSONDecoder().raw_decode(listing[listing.find("{") :])[0]["tests"]:
        given = {each["name"]: each["value"] for each in test.get("properties", [])}
        if "command" not in test:
            raise InputError(
                f"{workspace.project.path}: the build does not make the test {test['name']}"
            )
        if not given.get("DISABLED"):
            yield TestCommand(
                test["name"],
                tuple(test["command"]),
                Path(given.get("WORKING_DIRECTORY", workspace.root / folder)),
                together,
                (*given.get("ENVIRONMENT", ()), _STOP_AT_FAILURE),
                tuple(given.get("PASS_REGULAR_EXPRESSION", ())),
                tuple(given.get("FAIL_REGULAR_EXPRESSION", ())),
                bool(given.get("WILL_FAIL")),
                given.get("SKIP_RETURN_CODE"),
                tuple(given.get("SKIP_REGULAR_EXPRESSION", ())),
            )


_STOP_AT_FAILURE = "GTEST_BREAK_ON_FAILURE=1"
"""GoogleTest then raises a signal where it reports a failure, and the runtime takes the stack."""


def _gtest(workspace: Workspace) -> Iterator[TestCommand]:
    program, *options = shlex.split(workspace.project.tests["gtest"])
    command, suite = (str(workspace.root / program), *options), ""
    for line in _output(workspace, "gtest", [*command, "--gtest_list_tests"]).splitlines():
        word = line.partition("#")[0].strip()
        if not line.startswith(" "):
            suite = word if word.endswith(".") else ""
        elif suite and not re.search(r"(^|[./])DISABLED_", suite + word):
            arguments = (*command, f"--gtest_filter={suite}{word}")
            yield TestCommand(suite + word, arguments, workspace.root, command, (_STOP_AT_FAILURE,))


def _listed(workspace: Workspace) -> Iterator[TestCommand]:
    """A name fills one argument, and no shell reads it."""
    tests = workspace.project.tests
    together = ("sh", "-ec", tests["all"]) if "all" in tests else ()
    for line in _output(workspace, "list", ["sh", "-ec", tests["list"]]).splitlines():
        if name := line.strip():
            arguments = tuple(word.replace("{test}", name) for word in shlex.split(tests["run"]))
            yield TestCommand(name, arguments, workspace.root, together)
