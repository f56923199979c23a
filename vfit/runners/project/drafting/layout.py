"""Tells a project's own code from its tests, and finds the programs that its build made."""

import os
import re
from collections.abc import Collection, Iterable
from itertools import chain
from pathlib import Path, PurePath

from vfit.runners.project.command import TestCommand
from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES, Call, noted_calls
from vfit.runners.project.shell import CALLS_FOLDER
from vfit.runners.project.workspace import Workspace
from vfit.tasks.inputs import files_below

BUILD_FOLDER = "vfit-build"
MAIN = re.compile(rb"\bmain\s*\(|CATCH_CONFIG_MAIN|IMPLEMENT_WITH_MAIN|gtest/gtest\.h")

_GRAMMAR_SUFFIXES = (".y", ".yy", ".l", ".ll", ".re")
_REPORTING_OPTIONS = ("--gtest_output", "--gtest_color")
_BARE_COMMAND = re.compile(r"(?:cd (\S+) && )?(?:.* && )?(\S+)")
_SYMBOLS = {
    "gtest": b"InitGoogleTest",
    "catch2": b"N5Catch7Session",
    "doctest": b"N7doctest7Context",
    "criterion": b"criterion_internal_test_main",
}
_TEST = re.compile(
    r"(^|/)(t|specs?|test\w*|\w+testrunner|unittests?)/|(^|/)check_[^/]*$"
    r"|(^|[/_-])(unit_?)?tests?([_-][^/]*)?(\.\w+)?$|(?-i:(^|/)Test[A-Z]\w*|[a-z]Tests?)\.\w+$",
    re.IGNORECASE,
)
_TEST_PROGRAM = re.compile(r"^(run_?)?(test|suite)", re.IGNORECASE)
_OTHER = re.compile(
    r"(^|/)(examples?|bench(marks?)?|fuzz\w*|docs?|build|third_?party|vendor|external|"
    r"subprojects|CMakeFiles|meson-private|\.libs)/",
    re.IGNORECASE,
)
_BUILD_FILE = re.compile(
    r"(^|/)((GNU)?[Mm]akefile[^/]*|CMakeLists\.txt|meson\.build|configure(\.\w+)?)$|\.(cmake|mk)$"
)


def code_files(root: Path) -> list[str]:
    paths = files_below(root, UNIT_SUFFIXES + HEADER_SUFFIXES + _GRAMMAR_SUFFIXES)
    inside = (path for path in paths if path.resolve().is_relative_to(root.resolve()))
    return [os.path.relpath(path, root) for path in inside]


def is_test(name: str) -> bool:
    return bool(_TEST.search(name)) and not _OTHER.search(name)


def is_test_program(name: str) -> bool:
    return bool(_TEST_PROGRAM.search(PurePath(name).name))


def is_product(name: str) -> bool:
    return not (_TEST.search(name) or _OTHER.search(name))


def is_build_file(name: str) -> bool:
    return bool(_BUILD_FILE.search(name))


def is_aside(name: str) -> bool:
    """Whether a program or a build file is an example's or another project's."""
    return bool(_OTHER.search(re.sub(r"(^|/)build/", r"\1", name)))


def sources_of(workspace: Workspace, cases: Collection[TestCommand]) -> list[str]:
    """The files that the build reads, less the code of the tests.

    Names decide only where the links and the tests' commands show nothing.
    """
    read = workspace.sources_read()
    of_tests, shipped = _units_by_links(workspace, read, cases)
    of_tests -= {unit for unit in shipped if is_product(unit)}
    units = {name for name in read if name.endswith(UNIT_SUFFIXES)}
    folders = {PurePath(unit).parent for unit in units - of_tests if is_product(unit)}
    test_folders = {PurePath(unit).parent for unit in of_tests} - folders - {PurePath()}
    test_stems = {PurePath(unit).stem for unit in of_tests}
    shipped_stems = {PurePath(unit).with_suffix("") for unit in shipped}

    def is_source(name: str) -> bool:
        path = PurePath(name)
        if path.parent in test_folders and path.stem in test_stems:
            return False
        return is_product(name) or (
            path.with_suffix("") in shipped_stems and path.parent in folders
        )

    return sorted(filter(is_source, read - of_tests)) or sorted(filter(is_product, read))


def _units_by_links(
    workspace: Workspace, read: set[str], cases: Collection[TestCommand]
) -> tuple[set[str], set[str]]:
    """The test programs' own units, and the units of libraries and of the project's programs."""
    root = workspace.root
    started = {program.name for program in map(program_of, cases) if program.is_file()}
    calls = noted_calls(workspace.folder / CALLS_FOLDER, workspace.shell.shows)
    compiled = {call.output: call.inputs for call in calls if call.output.endswith(".o")}
    of_tests, shipped, in_libraries = set[str](), set[str](), set(compiled)

    def units_in(objects: Iterable[str], inputs: Iterable[str] = ()) -> set[str]:
        paths = chain(inputs, *(compiled.get(file, ()) for file in objects))
        return {os.path.relpath(path, root) for path in paths} & read

    for link in filter(_links_a_program, calls):
        in_libraries.difference_update(link.linked)
        units = units_in(link.linked, link.inputs)
        mains = {unit for unit in units if MAIN.search(workspace.texts[unit])}
        if (name := PurePath(link.output).name) in started or is_test_program(name):
            folders = {PurePath(unit).parent for unit in mains}
            libraries = (file for file in link.linked if not file.endswith(".o"))
            has_library = any(file.startswith(f"{root}/") for file in libraries)
            beside = {unit for unit in units if PurePath(unit).parent in folders}
            of_tests |= beside if has_library else mains
        elif mains and all(map(is_product, mains)) and is_product(name):
            shipped |= units
    return of_tests, shipped | units_in(in_libraries)


def _links_a_program(call: Call) -> bool:
    return bool(call.output) and not {".o", ".so"}.intersection(PurePath(call.output).suffixes)


def program_of(case: TestCommand) -> Path:
    """The program that a test starts without any input, or else the test's folder."""
    words = [word for word in case.arguments if not word.startswith(_REPORTING_OPTIONS)]
    if not takes_arguments(case):
        return case.folder / case.name
    if words[:2] == ["sh", "-ec"] and (said := _BARE_COMMAND.fullmatch(words[2])):
        return case.folder.joinpath(*said.groups(""))
    return case.folder / words[0] if len(words) == 1 else case.folder


def runner_of(case: TestCommand, root: Path) -> Path | None:
    """The project's first file that a test's command names, which is its program or its script."""
    folder, words = case.folder, list(case.arguments)
    if words[:2] == ["sh", "-ec"]:
        moved = re.match(r"cd (\S+) && ", words[2])
        folder, words = folder / (moved[1] if moved else ""), words[2].split()
    paths = (os.path.realpath(folder / word) for word in words)
    files = map(Path, filter(os.path.isfile, paths))
    return next((file for file in files if file.is_relative_to(root)), None)


def takes_arguments(case: TestCommand) -> bool:
    """Whether further arguments reach the test's program, as they do not through Automake."""
    return not case.arguments[-1].startswith("TESTS=")


def framework_of(program: Path) -> str:
    """The key of the test framework that a compiled program uses, if any."""
    content = _if_built(program)
    return next((key for key, symbol in _SYMBOLS.items() if symbol in content), "")


def programs_in(root: Path) -> list[str]:
    """The programs that the build has linked, apart from examples and a build system's own."""
    paths = (path for path in sorted(root.rglob("*")) if ".so" not in path.suffixes)
    names = (os.path.relpath(path, root) for path in paths)
    return [name for name in names if not is_aside(name) and _if_built(root / name)]


def _if_built(path: Path) -> bytes:
    """The content of a program that vfit's compiler has made. It is empty for any other file."""
    content = path.read_bytes() if path.is_file() and os.access(path, os.X_OK) else b""
    return content if content.startswith(b"\x7fELF") and b"__sancov_pcs" in content else b""


def as_command(name: str) -> str:
    return name if "/" in name else f"./{name}"
