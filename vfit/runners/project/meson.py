"""The tests that Meson knows."""

import json
from collections.abc import Iterator

from vfit.runners.project.command import Criteria, Framework, TestCommand
from vfit.runners.project.result_lines import Tap, numbered
from vfit.runners.project.workspace import Workspace

_SKIPPING_STATUS = 77


def meson_tests(workspace: Workspace) -> Iterator[TestCommand]:
    folder = workspace.project.tests["meson"]
    listing = workspace.listing("meson", ["meson", "introspect", "--tests", folder])
    tests = json.JSONDecoder().raw_decode(listing[listing.find("[") :])[0]
    for test, name in zip(tests, numbered(each["name"] for each in tests), strict=True):
        yield TestCommand(
            name,
            Framework.OTHER,
            tuple(test["cmd"]),
            workspace.root / (test["workdir"] or folder),
            ("meson", "test", "--no-rebuild", "--num-processes", "1", "-C", folder),
            tuple(f"{key}={value}" for key, value in test["env"].items()),
            criteria=Criteria(skipping_status=_SKIPPING_STATUS),
            seconds=test["timeout"] if (test["timeout"] or 0) > 0 else None,
            lines=Tap() if test.get("protocol") == "tap" else None,
        )
