"""The tests of a doctest program."""

import re
from collections.abc import Iterator

from vfit.errors import InputError
from vfit.runners.project.command import Criteria, Framework, TestCommand
from vfit.runners.project.result_lines import numbered
from vfit.runners.project.workspace import Workspace

_LISTING = re.compile(r"listing all test case names\n=+\n(.*)^=+\n", re.DOTALL | re.MULTILINE)
_CRITERIA = Criteria(summary=re.compile(r"\[doctest\] Status: SUCCESS"))


def doctest_tests(workspace: Workspace, command: tuple[str, ...]) -> Iterator[TestCommand]:
    """A test is chosen by its place in the list, since names may repeat and hold wildcards."""
    if not (listed := _LISTING.search(workspace.listing("doctest", [*command, "--dt-ltc"]))):
        raise InputError(f"{workspace.project.path}: tests.doctest: is no doctest program")
    names, report = listed[1].splitlines(), str(workspace.folder / "doctest.xml")
    for at, (name, unique) in enumerate(zip(names, numbered(names), strict=True), 1):
        yield TestCommand(
            unique,
            Framework.OTHER,
            (*command, f"--dt-first={at}", f"--dt-last={at}"),
            workspace.root,
            (*command, "--dt-reporters=xml", f"--dt-out={report}"),
            criteria=_CRITERIA,
            report_together=report,
            name_in_suite=name,
        )
