"""Finds a project's tests, each with the command that runs it alone."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import Any
from xml.etree import ElementTree

from vfit.errors import InputError
from vfit.runners.project.command import (
    SEPARATOR,
    Criteria,
    Framework,
    TestCommand,
    cuts_of,
    numbered,
    result_lines,
)
from vfit.runners.project.ctest import ctest_tests
from vfit.runners.project.functions import Run, function_tests
from vfit.runners.project.gtest import gtest_tests, with_usable_filter
from vfit.runners.project.meson import meson_tests
from vfit.runners.project.reports import take_xml_cases
from vfit.runners.project.shell import BUILD_SECONDS, Toolchain
from vfit.runners.project.workspace import Workspace, failure_of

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
_CRITERION_LINE = re.compile(r"^(?:(\S+): \d+ tests?|[|`]-+ (\S+)( \(\w+\))?)$", re.MULTILINE)
_CRITERION = Criteria(skipping_outputs=(re.compile(r"Tested: 0 \| "),))
_AUTOMAKE = Criteria(
    skipping_outputs=(re.compile(r"(?ms)\A(?!.*^(X?PASS|X?FAIL|ERROR): ).*^SKIP: "),)
)
_UNLOGGED = (
    "{0}LOG_COMPILE=$(if $(findstring test-driver,$({0}LOG_DRIVER)),"
    """sh -c 'exec "$$@" >&8 2>&8' sh) $({0}LOG_COMPILER) $(AM_{0}LOG_FLAGS) $({0}LOG_FLAGS)"""
)
"""Has a test of Automake's print to file 8 and not into its log, unless its driver reads that."""


def discover(workspace: Workspace) -> list[TestCommand]:
    tests, path = workspace.project.tests, workspace.project.path
    lines = result_lines(tests, f"{path}: tests")
    finders = {
        "ctest": ctest_tests,
        "meson": meson_tests,
        "automake": automake_tests,
        "commands": _commands,
        "run": _named,
    }
    found = {
        key: [replace(case, lines=case.lines or lines) for case in find(workspace)]
        for key, find in finders.items()
        if key in tests
    }
    cases = [*found.pop("ctest", ()), *_of_frameworks(workspace)]
    cases += [case for own in found.values() for case in own]
    for pattern in workspace.project.commands("exclude"):
        cases = [
            replace(case, is_disabled=True) if fnmatchcase(case.name, pattern) else case
            for case in cases
        ]
    if not (names := Counter(case.name for case in cases if not case.is_disabled)):
        problem = "every test is disabled" if cases else "no test was found"
        raise InputError(f"{path}: tests: {problem}")
    if twice := [name for name, number in names.items() if number > 1]:
        raise InputError(f"{path}: tests: two tests are named {twice[0]}")
    return cases


def split_up(workspace: Workspace, case: TestCommand, run: Run) -> list[TestCommand]:
    """The commands that stand for one, by its entry under `split`."""
    if not (how := workspace.project.tests.get("split", {}).get(case.name)) or case.is_disabled:
        return [case]
    place = f"{workspace.project.path}: tests.split.{case.name}"
    if "list" in how:
        return listed_tests(workspace, case, how)
    if "framework" in how:
        case = _taking_arguments(case)
        prefix = len(case.from_anywhere) - len(case.arguments)
        return [
            replace(
                test,
                name=f"{case.name}{SEPARATOR}{test.name}",
                name_in_suite=test.name_in_suite or test.name,
                arguments=test.arguments[prefix:],
                folder=case.folder,
                variables=(*case.variables, *test.variables),
                seconds=case.seconds,
            )
            for test in _FRAMEWORKS[how["framework"]](workspace, case.from_anywhere)
        ]
    if how.keys() & {"after", "before", "processes"}:
        return [replace(case, lines=cuts_of(how, place))]
    case = replace(case, lines=result_lines(how, place) or case.lines)
    has_functions = "called_by" in how and workspace.toolchain is Toolchain.COUNTING
    return function_tests(workspace, case, how, run) if has_functions else [case]


def listed_tests(
    workspace: Workspace, case: TestCommand, how: Mapping[str, Any]
) -> list[TestCommand]:
    """A command stays whole if it lists no tests, as it may in an older commit."""
    whole = _taking_arguments(case)

    def selecting(name: str) -> list[str]:
        return [_filled(word, {"test": name}) for word in shlex.split(how["select"])]

    def printed(*arguments: str) -> tuple[int, list[str]]:
        command, seconds = [*whole.from_anywhere, *arguments], workspace.project.timeout
        finished = workspace.shell.run(command, workspace.root, seconds)
        return finished.status, list(filter(None, map(str.strip, finished.text.splitlines())))

    status, names = printed(how["list"])
    if status or not names:
        return [case]
    banner = set(printed(*selecting(names[-1]))[1]) - {names[-1]}  # what it prints in any run
    place = f"{workspace.project.path}: tests.split.{case.name}"
    return [
        replace(
            whole,
            name=f"{case.name}{SEPARATOR}{name}",
            name_in_suite=name,
            framework=Framework.OTHER,
            arguments=(*whole.arguments, *selecting(name)),
            together=case.from_anywhere,
            lines=result_lines(how, place) or case.lines,
        )
        for name in dict.fromkeys(names)
        if name not in banner
    ]


def _taking_arguments(case: TestCommand) -> TestCommand:
    """The command, such that further arguments reach its program even through a shell."""
    if case.arguments[:2] != ("sh", "-ec"):
        return case
    return replace(case, arguments=("sh", "-ec", f'{case.arguments[2]} "$@"', "sh"))


def _of_frameworks(workspace: Workspace) -> Iterator[TestCommand]:
    """The frameworks' tests. Where a key has several programs, names begin with the program's."""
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


def automake_tests(workspace: Workspace) -> Iterator[TestCommand]:
    """Automake runs each test itself, since it knows its environment and its interpreter."""
    for file in workspace.matching(f"{workspace.project.tests['automake']}/**/Makefile.am"):
        make = "make", "-s", "-C", (folder := os.path.relpath(file.parent, workspace.root))
        listed = workspace.sh(shlex.join([*make, "--eval", "vfit: ; @echo $(TESTS)", "vfit"]))
        for name in dict.fromkeys(listed.text.split()) if listed.status == 0 else ():
            kinds = "", f"{PurePath(name).suffix[1:].upper()}_"
            settings = *map(_UNLOGGED.format, kinds), f"TESTS={name}"
            yield TestCommand(
                os.path.normpath(f"{folder}/{name}"),
                Framework.OTHER,
                ("sh", "-c", 'exec "$@" 8>&1', "sh", *make, "check-TESTS", *settings),
                workspace.root,
                criteria=_AUTOMAKE,
            )


def criterion_tests(workspace: Workspace, command: tuple[str, ...]) -> Iterator[TestCommand]:
    listing, suite = workspace.listing("criterion", [*command, "--list", "--ascii"]), ""
    for heading, name, is_disabled in _CRITERION_LINE.findall(listing):
        suite = heading or suite
        if name:
            yield TestCommand(
                f"{suite}/{name}",
                Framework.OTHER,
                (*command, "--jobs=1", f"--filter={suite}/{name}"),
                workspace.root,
                is_disabled=bool(is_disabled),
                criteria=_CRITERION,
            )


_FRAMEWORKS = {
    "gtest": gtest_tests,
    "catch2": catch2_tests,
    "doctest": doctest_tests,
    "criterion": criterion_tests,
}
