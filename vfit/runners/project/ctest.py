"""The tests that CTest knows, each with what its properties ask for."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.runners.project.command import Criteria, Framework, TestCommand, numbered
from vfit.runners.project.gtest import STOP_AT_FAILURE, with_usable_filter
from vfit.runners.project.workspace import Workspace

Properties = Mapping[str, Any]

_SEPARATORS = {"string": "", "path_list": os.pathsep, "cmake_list": ";"}
_REGEX_PART = re.compile(r"\[\^?\]?[^\]]*\]|\\.|.", re.DOTALL)


def ctest_tests(workspace: Workspace) -> Iterator[TestCommand]:
    together = ("ctest", "--test-dir", workspace.project.tests["ctest"])
    listing = workspace.listing("ctest", [*together, "--show-only=json-v1"])
    tests, properties = list[TestCommand](), dict[str, Properties]()
    listed = json.JSONDecoder().raw_decode(listing[listing.find("{") :])[0]["tests"]
    for test, name in zip(listed, numbered(test["name"] for test in listed), strict=True):
        given = properties[name] = {
            entry["name"]: entry["value"] for entry in test.get("properties", [])
        }
        if "command" not in test and not given.get("DISABLED"):
            raise InputError(f"{workspace.project.path}: the build does not make the test {name}")
        try:
            tests.append(_command(name, test.get("command", []), given, together, workspace))
        except (ValueError, re.error) as error:
            raise InputError(
                f"{workspace.project.path}: tests.ctest: a property of {name} is wrong: {error}"
            ) from error
    enabled = {test.name: test for test in tests if not test.is_disabled}
    fixtures = _Fixtures({name: properties[name] for name in enabled})
    for test in tests:
        setup, cleanup = fixtures.around(test.name) if test.name in enabled else ([], [])
        yield replace(
            test,
            setup=tuple(enabled[name] for name in setup),
            cleanup=tuple(enabled[name] for name in cleanup),
        )


def _command(
    name: str,
    arguments: list[str],
    given: Properties,
    together: tuple[str, ...],
    workspace: Workspace,
) -> TestCommand:
    passing, failing, skipping = (
        tuple(map(_regex, given.get(f"{kind}_REGULAR_EXPRESSION", ())))
        for kind in ("PASS", "FAIL", "SKIP")
    )
    will_fail = bool(given.get("WILL_FAIL"))
    criteria = Criteria(passing, failing, will_fail, given.get("SKIP_RETURN_CODE"), skipping)
    folder = workspace.root / together[-1] / given.get("WORKING_DIRECTORY", "")
    variables = _variables(given, workspace.shell.environment)
    return TestCommand(
        name,
        Framework.CTEST,
        with_usable_filter(arguments),
        folder,
        together,
        variables if criteria.may_expect_failure else (*variables, STOP_AT_FAILURE),
        bool(given.get("DISABLED")),
        criteria,
        given.get("TIMEOUT"),
        tuple(Path(folder, required) for required in given.get("REQUIRED_FILES", ())),
    )


def _regex(pattern: str) -> re.Pattern[str]:
    """CMake's dialect has no classes such as `\\d` and no counts, and knows nothing of lines."""

    def translated(part: str) -> str:
        if part.startswith("[") and len(part) > 1:
            return "[" + re.sub(r"[\\\[&~|]", r"\\\g<0>", part[1:])
        if part == "$":
            return r"\Z"
        return part if part in "^.*+?|()[" else re.escape(part[-1])

    return re.compile("".join(map(translated, _REGEX_PART.findall(pattern))), re.DOTALL)


def _variables(given: Properties, inherited: Mapping[str, str]) -> tuple[str, ...]:
    stated = dict(variable.partition("=")[::2] for variable in given.get("ENVIRONMENT", ()))
    before, changed = {**inherited, **stated}, dict[str, str | None]()
    for modification in given.get("ENVIRONMENT_MODIFICATION", ()):
        name, _, change = modification.partition("=")
        operation, _, value = change.partition(":")
        kind, _, end = operation.rpartition("_")
        if operation == "reset":
            changed.pop(name, None)
        elif operation in ("set", "unset"):
            changed[name] = value if operation == "set" else None
        elif kind in _SEPARATORS and end in ("append", "prepend"):
            old = changed.get(name, before.get(name))
            parts = (old, value) if end == "append" else (value, old)
            changed[name] = _SEPARATORS[kind].join(filter(None, parts))
        else:
            raise ValueError(f"ENVIRONMENT_MODIFICATION has no operation '{operation}'")
    return tuple(k if v is None else f"{k}={v}" for k, v in {**stated, **changed}.items())


class _Fixtures:
    def __init__(self, properties: Mapping[str, Properties]) -> None:
        self._properties = properties
        self._tests: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name in properties:
            for role in ("SETUP", "CLEANUP"):
                for fixture in self._fixtures(name, role):
                    self._tests[role, fixture].append(name)

    def around(self, name: str) -> tuple[list[str], list[str]]:
        """The tests to run before and after one. Each run then leaves the files as it found them.

        So a set-up test is followed by its clean-up, and a clean-up test follows its set-up.
        """
        needed = [name]
        for test in needed:
            for fixture in self._fixtures(test, "REQUIRED", "SETUP", "CLEANUP"):
                around = self._tests["SETUP", fixture] + self._tests["CLEANUP", fixture]
                needed += [fixture for fixture in dict.fromkeys(around) if fixture not in needed]
        order, seen = list[str](), set[str]()

        def visit(test: str) -> None:
            if test not in seen:
                seen.add(test)
                for earlier in needed:
                    if self._precedes(earlier, test):
                        visit(earlier)
                order.append(test)

        for test in needed:
            visit(test)
        at = order.index(name)
        return order[:at], order[at + 1 :]

    def _precedes(self, first: str, second: str) -> bool:
        return bool(
            first in self._properties[second].get("DEPENDS", ())
            or {*self._fixtures(first, "SETUP")} & {*self._fixtures(second, "REQUIRED", "CLEANUP")}
            or {*self._fixtures(first, "REQUIRED")} & {*self._fixtures(second, "CLEANUP")}
        )

    def _fixtures(self, name: str, *roles: str) -> list[str]:
        return [
            fixture
            for role in roles
            for fixture in self._properties[name].get(f"FIXTURES_{role}", ())
        ]
