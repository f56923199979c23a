"""Finds a project's tests, each with the command that runs it alone."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from xml.etree import ElementTree

from vfit.errors import InputError
from vfit.runners.project.command import (
    Criteria,
    Framework,
    TestCommand,
    numbered,
    result_lines,
)
from vfit.runners.project.ctest import ctest_tests
from vfit.runners.project.gtest import gtest_tests, with_usable_filter
from vfit.runners.project.meson import meson_tests
from vfit.runners.project.reports import take_xml_cases
from vfit.runners.project.workspace import BUILD_SECONDS, Workspace, failure_of

_CATCH2 = Criteria(
    skipping_outputs=(re.compile(r"^test cases: 1 \| 1 skipped$|^No tests ran$", re.MULTILINE),),
    summary=re.compile(r"^(All tests passed|test cases: )", re.MULTILINE),
)
_QUOTED_IN_CATCH2 = re.compile(r'^(?:\W|e(?=xclude:))|[\\,\[\]"]')
"""What a name must quote. The first releases of Catch cannot, so nothing else is."""
_DOCTEST_LISTING = re.compile(
    r"listing all test case names\n=+\n(.*)^=+\n", re.DOTALL | re.MULTILINE
)
_DOCTEST = Criteria(summary=re.compile(r"\[doctest\] Status: SUCCESS"))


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
    cases += [case for own in found.values() for case in own]
    if not (names := Counter(case.name for case in cases if not case.is_disabled)):
        problem = "every test is disabled" if cases else "no test was found"
        raise InputError(f"{path}: tests: {problem}")
    if twice := [name for name, number in names.items() if number > 1]:
        raise InputError(f"{path}: tests: two tests are named {twice[0]}")
    return cases


def _of_frameworks(workspace: Workspace) -> Iterator[TestCommand]:
    """The frameworks' tests. Where a key has several programs, names begin with the program's."""
    finders = {"gtest": gtest_tests, "catch2": catch2_tests, "doctest": doctest_tests}
    for key, find in finders.items():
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
    """The names of the tests, each with what the placeholders of `run` stand for."""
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
        yield from {
            case.full_name: {"test": case.name, "class": case.class_name} for case in cases
        }.items()


def catch2_tests(workspace: Workspace, command: tuple[str, ...]) -> Iterator[TestCommand]:
    """Tests that Catch2 cannot tell apart, such as `a` and `A`, are one test."""
    names, report = _catch2_names(workspace, command), str(workspace.folder / "catch2.xml")
    for name in dict.fromkeys(names):
        selected = [other for other in names if _selects(name, other)]
        alike = [other for other in selected if _selects(other, name)]
        filters = [
            _quoted(name),
            *(f"~{_quoted(other)}" for other in selected if other not in alike),
        ]
        if name == alike[0]:
            yield TestCommand(
                " + ".join(dict.fromkeys(alike)),
                Framework.OTHER,
                (*command, *filters),
                workspace.root,
                (*command, "--reporter", "xml", "--out", report),
                criteria=_CATCH2,
                report_together=report,
            )


def _quoted(name: str) -> str:
    return _QUOTED_IN_CATCH2.sub(r"\\\g<0>", name)


def _catch2_names(workspace: Workspace, command: tuple[str, ...]) -> list[str]:
    """Version 2 exits with the number of tests, so its status tells nothing."""
    shell, root = workspace.shell, workspace.root
    usage = shell.run([*command, "--help"], root, BUILD_SECONDS)
    if "--list-test-names-only" in usage.text:
        listing = shell.run([*command, "--list-test-names-only"], root, BUILD_SECONDS).text
        return [
            line[1:-1] if line.startswith('"#') else line for line in listing.splitlines() if line
        ]
    if "--list-tests" not in usage.text:
        raise InputError(
            f"{workspace.project.path}: tests.catch2: is no Catch2 program:\n"
            f"{failure_of(usage, workspace)}"
        )
    file = workspace.folder / "catch2-tests.xml"
    workspace.listing("catch2", [*command, "--list-tests", "--reporter", "xml", "--out", str(file)])
    return [case.findtext("Name", "") for case in ElementTree.parse(file).iter("TestCase")]


def _selects(name: str, other: str) -> bool:
    """Catch2 ignores case, and a `*` at either end of a name cannot be quoted."""
    name, other = name.strip().lower(), other.strip().lower()
    if "*" not in name:
        return name == other
    middle = re.escape(name.removeprefix("*").removesuffix("*"))
    before, after = (".*" if end == "*" else "" for end in (name[0], name[-1]))
    return bool(re.fullmatch(before + middle + after, other))


def doctest_tests(workspace: Workspace, command: tuple[str, ...]) -> Iterator[TestCommand]:
    """A test is chosen by its place in the list, since names may repeat and hold wildcards."""
    if not (
        listed := _DOCTEST_LISTING.search(workspace.listing("doctest", [*command, "--dt-ltc"]))
    ):
        raise InputError(f"{workspace.project.path}: tests.doctest: is no doctest program")
    names, report = listed[1].splitlines(), str(workspace.folder / "doctest.xml")
    for at, (name, unique) in enumerate(zip(names, numbered(names), strict=True), 1):
        yield TestCommand(
            unique,
            Framework.OTHER,
            (*command, f"--dt-first={at}", f"--dt-last={at}"),
            workspace.root,
            (*command, "--dt-reporters=xml", f"--dt-out={report}"),
            criteria=_DOCTEST,
            report_together=report,
            name_in_suite=name,
        )
