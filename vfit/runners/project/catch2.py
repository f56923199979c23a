"""The tests of a Catch2 program, of any version."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from vfit.errors import InputError
from vfit.runners.project.command import Criteria, Framework, TestCommand
from vfit.runners.project.workspace import BUILD_SECONDS, Workspace, failure_of

_CRITERIA = Criteria(
    skipping_outputs=(re.compile(r"^test cases: 1 \| 1 skipped$|^No tests ran$", re.MULTILINE),),
    summary=re.compile(r"^(All tests passed|test cases: )", re.MULTILINE),
)
_SPECIAL = re.compile(r'^(?:\W|e(?=xclude:))|[\\,\[\]"]')
"""What a name must quote. The first releases of Catch cannot, so nothing else is."""


def catch2_tests(workspace: Workspace, command: tuple[str, ...]) -> Iterator[TestCommand]:
    names, report = _names(workspace, command), str(workspace.folder / "catch2.xml")
    for name in names:
        if other := next((e for e in names if e != name and _selects(name, e)), None):
            raise InputError(
                f"{workspace.project.path}: tests.catch2: Catch2 cannot run '{name}' "
                f"without '{other}'; rename one"
            )
        yield TestCommand(
            name,
            Framework.OTHER,
            (*command, _SPECIAL.sub(r"\\\g<0>", name)),
            workspace.root,
            (*command, "--reporter", "xml", "--out", report),
            criteria=_CRITERIA,
            report_together=report,
        )


def _names(workspace: Workspace, command: tuple[str, ...]) -> list[str]:
    """Version 2 exits with the number of tests, so its status tells nothing."""
    shell, root = workspace.shell, workspace.root
    usage = shell.run([*command, "--help"], root, BUILD_SECONDS)
    if "--list-test-names-only" in usage.text:
        listing = shell.run([*command, "--list-test-names-only"], root, BUILD_SECONDS).text
        return [e[1:-1] if e.startswith('"#') else e for e in listing.splitlines() if e]
    if "--list-tests" not in usage.text:
        raise InputError(
            f"{workspace.project.path}: tests.catch2: is no Catch2 program:\n"
            f"{failure_of(usage, workspace)}"
        )
    file = workspace.folder / "catch2-tests.xml"
    workspace.listing("catch2", [*command, "--list-tests", "--reporter", "xml", "--out", str(file)])
    return [each.findtext("Name", "") for each in ElementTree.parse(file).iter("TestCase")]


def _selects(name: str, other: str) -> bool:
    """Catch2 ignores case, and a `*` at either end of a name cannot be quoted."""
    name, other = name.strip().lower(), other.strip().lower()
    if "*" not in name:
        return name == other
    middle = re.escape(name.removeprefix("*").removesuffix("*"))
    return bool(
        re.fullmatch(".*" * name.startswith("*") + middle + ".*" * (name[-1] == "*"), other)
    )
