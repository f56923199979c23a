"""The tests that Meson knows, each as `meson test` runs it.

Meson's listing lacks the test set-up, the way in which variables are joined, and `should_fail`. Its
log of a run has all three, and a wrapper that passes at once makes that run quick.
"""

import json
import shlex
from collections.abc import Iterator
from typing import Any

from vfit.errors import InputError
from vfit.runners.project.command import Criteria, Framework, Tap, TestCommand, numbered
from vfit.runners.project.shell import BUILD_SECONDS
from vfit.runners.project.workspace import Workspace, failure_of

_SKIPPING_STATUS = 77
_WRAPPER = ["sh", "-c", "echo 1..1; echo ok"]
_OF_EXPECTED_FAILURES = ("EXPECTEDFAIL", "UNEXPECTEDPASS")
_RANDOM_VARIABLE = "MALLOC_PERTURB_"


def meson_tests(workspace: Workspace) -> Iterator[TestCommand]:
    folder = workspace.project.tests["meson"]
    together = ("meson", "test", "--no-rebuild", "--num-processes", "1", "-C", folder)
    listing = workspace.listing("meson", ["meson", "introspect", "--tests", folder])
    tests = json.JSONDecoder().raw_decode(listing[listing.find("[") :])[0]
    log = _log_of(workspace, together) if tests else []
    inherited = set(workspace.listing("meson", ["env", "-0"]).split("\0"))
    for test, name in zip(tests, numbered(test["name"] for test in tests), strict=True):
        if not (entry := next((entry for entry in log if _is_of(entry, test)), None)):
            continue  # the set-up excludes its suite
        log.remove(entry)
        command, values = entry["command"], entry["env"]
        if _RANDOM_VARIABLE in values and _RANDOM_VARIABLE not in test["env"]:
            values[_RANDOM_VARIABLE] = "165"
        variables = (f"{key}={value}" for key, value in values.items() if key != "PWD")
        should_fail = entry["result"] in _OF_EXPECTED_FAILURES
        yield TestCommand(
            name,
            Framework.OTHER,
            tuple(command[len(_WRAPPER) :] if _WRAPPER[-1] in command else command),
            workspace.root / (test["workdir"] or folder),
            together,
            tuple(variable for variable in variables if variable not in inherited),
            criteria=Criteria(
                will_fail=should_fail, skipping_status=_SKIPPING_STATUS, may_crash=True
            ),
            seconds=test["timeout"] if (test["timeout"] or 0) > 0 else None,
            lines=Tap() if test.get("protocol") == "tap" else None,
        )


def _log_of(workspace: Workspace, command: tuple[str, ...]) -> list[dict[str, Any]]:
    """A set-up with a wrapper of its own allows no other, and then the tests really run."""
    for options in ["--wrapper", shlex.join(_WRAPPER)], []:
        arguments = [*command, "--logbase", "vfit", *options]
        finished = workspace.shell.run(arguments, workspace.root, BUILD_SECONDS)
        for log in workspace.matching(f"{command[-1]}/meson-logs/vfit*.json"):
            if not log.is_symlink() and (lines := log.read_bytes().splitlines()):
                log.unlink()
                return list(map(json.loads, lines))
    raise InputError(
        f"{workspace.project.path}: tests.meson: 'meson test' fails:\n"
        f"{failure_of(finished, workspace)}"
    )


def _is_of(entry: dict[str, Any], test: dict[str, Any]) -> bool:
    """The log puts the project and the suites in front of a name."""
    is_named = entry["name"] == test["name"] or entry["name"].endswith(
        (f" {test['name']}", f":{test['name']}")
    )
    return is_named and set(test["cmd"][1:]) <= set(entry["command"])
