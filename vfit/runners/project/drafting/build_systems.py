"""Finds the commands with which a project is built, and the tests that its build system knows."""

import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from vfit.runners.project.drafting.layout import (
    BUILD_FOLDER,
    MAIN,
    code_files,
    is_aside,
    is_product,
    is_test,
    programs_in,
)
from vfit.runners.project.flags import CPP_SUFFIXES, UNIT_SUFFIXES
from vfit.runners.project.workspace import Workspace
from vfit.tasks.project import Project

Tests = dict[str, Any]
"""The `tests` of a description."""

_DATABASE = f"{BUILD_FOLDER}/compile_commands.json"
_TEST_OPTION = re.compile(r"^(\w*TEST(?:S|ING)?):BOOL=(?i:off|false|no|0)$", re.MULTILINE)
_TESTING_IN_BUILD = re.compile(r"^(\w*POST_?BUILD\w*TESTS?):BOOL=(?i:on|true|yes|1)$", re.MULTILINE)
_FETCHED = re.compile(r"(?i:FetchContent_Declare)\s*\(\s*(\w+)")
_NOT_BUILT = re.compile(r"Could not find executable (?:.*/)?(\S+)|#\d+: (\S+)_NOT_BUILT")
_OF_CMAKE = re.compile(r"cmake -(S|E cmake_(progress|depends|echo))")
_MOST_SUBFOLDERS, _MOST_DEPTH = 4, 3
_MISSING = re.compile(
    r"'(?:(\w[\w+-]*)/\S*|(\S+)\.h\w*)' file not found|cannot find -l([\w+-]+)|Could NOT find (\w+)"
    r"|configuration file provided by \"(\w+)"
    r"|(?:Package|package|Dependency) ['\"]([\w.+-]+)['\"].*found"
    r"|(?:^|: )([\w+-]+): (?:command not found|not found|No such file or directory)$",
    re.MULTILINE,
)
_GOALS = ("check", "test", "tests")
_TRIAL_SECONDS = 1800
_FOLDER = re.compile(r"\S*make(?:\[\d+\])?: (Entering|Leaving) directory '(.*)'")
_MESSAGE = re.compile(r"\S*make(\[\d+\])?: |\S+:\d+: |#")
_COMPILING = re.compile(r"(\S*/)?(cc|gcc|clang|c\+\+|g\+\+|clang\+\+|ar|ranlib|mkdir)(-[\d.]+)? ")
_COMPARING = re.compile(r"(! )?(diff|cmp|grep|test|\[) ")
_HOUSEKEEPING = re.compile(
    r"(cd \S+ *(&&|;) *)?((\S*/)?make|echo|printf|true|:|rm|touch)(\s[^|;&]*)?$"
)


@dataclass(frozen=True)
class Plan:
    build: list[str]
    """Shell commands."""
    tests: Tests = field(default_factory=dict)
    """The tests that the build system knows, if any."""
    is_listed: bool = True
    """Whether the build system names its tests itself, so that no goal was made on trial."""
    compile_commands: str | None = None
    said: str = ""
    """What the build system printed, which may tell why it has no tests."""


def build_systems(project: Project) -> Iterator[tuple[str, Callable[[Workspace], Plan]]]:
    """The systems that fit, each with its name. A function may configure and build its workspace.

    A build file in a subfolder counts unless one of its kind lies above it.
    """
    systems = {
        "CMake": (_cmake, {"CMakeLists.txt"}),
        "Meson": (_meson, {"meson.build"}),
        "Autotools": (_autotools, {"configure.ac", "configure.in", "configure"}),
        "Make": (_make, {"Makefile", "makefile", "GNUmakefile"}),
    }
    paths = (PurePath(name) for name in project.files() if not is_aside(name))
    near = sorted(
        (path for path in paths if len(path.parts) <= _MOST_DEPTH), key=lambda path: len(path.parts)
    )
    found = list[tuple[PurePath, str]]()
    for folder in dict.fromkeys(path.parent for path in near):
        present = {path.name for path in near if path.parent == folder}
        for name, (_, files) in systems.items():
            above = {other for parent, other in found if folder.is_relative_to(parent)}
            is_covered = name in above or (name == "Make" and "Autotools" in above)
            if files & present and (not is_covered or (name == "Make" and is_test(f"{folder}/"))):
                found.append((folder, name))
    below = [(folder, name) for folder, name in found if folder.parts]
    for folder, name in found[: len(found) - len(below) + _MOST_SUBFOLDERS]:
        where = f" in {folder}" if folder.parts else ""
        yield name + where, partial(systems[name][0], folder=shlex.quote(str(folder)))
    if _test_programs(project.root):
        yield "the compiler alone", _compiler


def missing_packages(output: str) -> Iterator[str]:
    """What a build says that it lacks, each with the packages that apt finds under its name."""
    named = {"".join(groups): bool(groups[-1]) for groups in _MISSING.findall(output)}
    for name, is_tool in named.items():
        stem, listing = re.escape(re.sub(r"^lib|-[\d.]+$", "", name.lower())), ""
        with suppress(OSError):  # it is no Debian system
            search = ["apt-cache", "search", "--names-only", stem]
            listing = subprocess.run(search, capture_output=True, text=True, check=False).stdout
        form = re.escape(name) if is_tool else rf"(?:lib)?{stem}(?:-?\d[\w.]*)?-dev"
        advice = " or ".join(re.findall(rf"(?m)^({form}) ", listing)[:2])
        yield f"The build lacks {name}" + (f"; try the package {advice}." if advice else ".")


def _cmake(workspace: Workspace, folder: str) -> Plan:
    """Options that are named for tests are switched on one by one, until CTest has tests."""

    def listed_tests() -> str:
        return workspace.sh(f"ctest --test-dir {BUILD_FOLDER} -N").text

    def has_tests() -> bool:
        return bool(re.search(r"Test +#", listed_tests()))

    configure = f"cmake -S {folder} -B {BUILD_FOLDER} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    lists = (path.read_text(errors="replace") for path in workspace.matching("**/CMakeLists.txt"))
    for name in sorted({name for text in lists for name in _FETCHED.findall(text)}):
        if (installed := Path("/usr/src", name.lower())).is_dir():  # the build has no network
            configure += f" -DFETCHCONTENT_SOURCE_DIR_{name.upper()}={installed}"
    said = workspace.sh(f"{configure} -L").text
    configure += "".join(f" -D{option}=OFF" for option in _TESTING_IN_BUILD.findall(said))
    for option in sorted(_TEST_OPTION.findall(said), key=len):
        if has_tests():
            break
        if (tried := workspace.sh(f"{configure} -D{option}=ON")).status == 0:
            configure += f" -D{option}=ON"
        else:
            workspace.sh(f"rm -r {BUILD_FOLDER} && {configure}")
        said += tried.text
    build = [configure, f"cmake --build {BUILD_FOLDER}"]
    targets = re.findall(r"(?m)^\.\.\. (\S+)", workspace.sh(f"{build[1]} --target help").text)
    if has_tests():
        if workspace.sh(build[1]).status == 0:  # a test program need not belong to `all`
            lacking = {"".join(names) for names in _NOT_BUILT.findall(listed_tests())}
            if needed := [target for target in targets if target in lacking]:
                build.append(f"{build[1]} --target {shlex.join(needed)}")
        return Plan(build, {"ctest": BUILD_FOLDER}, True, _DATABASE)
    commands = list[str]()
    if goal := next((goal for goal in ("check", "tests") if goal in targets), None):
        workspace.sh(f"{build[1]} --target {goal}", _TRIAL_SECONDS)
        dry_run = workspace.sh(f"make -C {BUILD_FOLDER} --dry-run {goal}").text
        commands = [line for line in _commands(dry_run, workspace) if not _OF_CMAKE.search(line)]
        programs = {PurePath(name).name for name in programs_in(workspace.root)}
        if built := [target for target in targets if target in programs]:
            build[1] += f" --target all {shlex.join(built)}"
    tests = {"commands": _joined(commands)} if commands else {}
    return Plan(build, tests, goal is None, _DATABASE, said)


def _meson(workspace: Workspace, folder: str) -> Plan:
    source = "" if folder == "." else f" {folder}"
    workspace.sh(setup := f"test -d {BUILD_FOLDER} || meson setup {BUILD_FOLDER}{source}")
    has_tests = '"cmd"' in workspace.sh(f"meson introspect --tests {BUILD_FOLDER}").text
    build = f"ninja -C {BUILD_FOLDER} all" + (" meson-test-prereq" if has_tests else "")
    return Plan([setup, build], {"meson": BUILD_FOLDER} if has_tests else {}, True, _DATABASE)


def _autotools(workspace: Workspace, folder: str) -> Plan:
    setup = ["test -f configure || autoreconf --install", "test -f Makefile || ./configure"]
    setup = setup if folder == "." else [f"(cd {folder}; {line})" for line in setup]
    if workspace.sh("\n".join(setup)).status != 0:  # the build is to show the first error again
        workspace.sh(f"cd {folder}; test -f Makefile.in || rm -f configure")
    if workspace.sh(f"test -f {folder}/Makefile.am").status != 0:
        plan = _make(workspace, folder)
        return Plan([*setup, *plan.build], plan.tests, is_listed=False)
    make = _make_in(folder)
    return Plan([*setup, make, f"{make} check TESTS="], {"automake": shlex.split(folder)[0]})


def _make(workspace: Workspace, folder: str) -> Plan:
    build, tests = build_and_test_commands(workspace, _make_in(folder))
    return Plan(build, {"commands": tests} if tests else {}, is_listed=False)


def _make_in(folder: str) -> str:
    return "make" if folder == "." else f"make -C {folder}"


def _compiler(workspace: Workspace) -> Plan:
    """A plan that links each test with a `main` to the project's units, if there are any."""
    root, names = workspace.root, code_files(workspace.root)
    programs, folders = _test_programs(root), {str(PurePath(name).parent) for name in names}
    units = [
        name
        for name in names
        if name.endswith(UNIT_SUFFIXES) and (is_product(name) or is_test(name))
    ]
    shared = [unit for unit in units if not MAIN.search((root / unit).read_bytes())]
    includes = sorted(
        folders | {"."} | {folder for folder in ("include", "src") if (root / folder).is_dir()}
    )
    build, commands = [f"mkdir -p {BUILD_FOLDER}"], []
    for program in programs:
        is_cpp = any(unit.endswith(CPP_SUFFIXES) for unit in (program, *shared))
        uses_gtest = b"gtest/gtest.h" in (root / program).read_bytes()
        libraries = ["-lgtest_main", "-lgtest"] * uses_gtest + ["-lm"]
        output = f"{BUILD_FOLDER}/{str(PurePath(program).with_suffix('')).replace('/', '-')}"
        words = [
            *(f"-I{folder}" for folder in includes),
            program,
            *shared,
            "-o",
            output,
            *libraries,
        ]
        build.append(f"{'$CXX -std=c++17' if is_cpp else '$CC'} {shlex.join(words)}")
        commands.append(shlex.quote(output))
    return Plan(build, {"commands": commands})


def _test_programs(root: Path) -> list[str]:
    units = (name for name in code_files(root) if name.endswith(UNIT_SUFFIXES) and is_test(name))
    return [name for name in units if MAIN.search((root / name).read_bytes())]


def build_and_test_commands(workspace: Workspace, make: str) -> tuple[list[str], list[str]]:
    default = _repeated(workspace, make)
    of_default = programs_in(workspace.root)
    goal = next((goal for goal in _GOALS if _has_rule(workspace, f"{make} {goal}")), "")
    of_goal = _repeated(workspace, f"{make} {goal}") if goal else []
    within_default = of_goal if set(of_goal) <= set(default) else []
    runs = (command for command in default if not _compiles(command))
    runs_by_default = [
        command for command in runs if command in within_default or re.search("test|check", command)
    ]
    repeated = list(dict.fromkeys([*default, *of_goal] if runs_by_default else of_goal))
    compiling = list(filter(_compiles, repeated))
    outputs = {
        PurePath(output).name for line in compiling for output in re.findall(r" -o *(\S+)", line)
    }
    programs = [
        name
        for name in programs_in(workspace.root)
        if PurePath(name).name not in outputs and (runs_by_default or name not in of_default)
    ]
    making = filter(None, (_command_for(workspace, name, make) for name in programs))
    build = [*([] if runs_by_default else [make]), *making, *map(_in_subshell, compiling)]
    tests = [
        command
        for command in repeated
        if command in runs_by_default or (command in of_goal and command not in default)
    ]
    return build or [make], _joined(test for test in tests if not _compiles(test))


def _joined(commands: Iterable[str]) -> list[str]:
    """One that only looks at what the one before it wrote is part of the same test."""
    found = list[str]()
    for command in commands:
        if found and _COMPARING.match(_without_folder(command)):
            found[-1] = f"{_in_subshell(found[-1])} && {command}"
        else:
            found.append(command)
    return found


def _repeated(workspace: Workspace, make: str) -> list[str]:
    workspace.sh(f"{make} --ignore-errors", _TRIAL_SECONDS)
    return list(_commands(workspace.sh(f"{make} --dry-run").text, workspace))


def _commands(dry_run: str, workspace: Workspace) -> Iterator[str]:
    """The commands of a dry run, made to work from the root of any copy of the project."""
    folders, tools = ["."], f"{workspace.folder}/tools/"
    for line in re.sub(r"\s*\\\n\s*", " ", dry_run).splitlines():
        if moved := _FOLDER.fullmatch(line):
            inner = os.path.relpath(moved[2], workspace.root)
            folders = [*folders, inner] if moved[1] == "Entering" else folders[:-1]
        elif (line := line.strip()) and not (_MESSAGE.match(line) or _HOUSEKEEPING.match(line)):
            root = os.path.relpath(".", folders[-1])
            line = line.replace(tools, "").replace(str(workspace.root), root)
            yield line if folders[-1] == "." else f"cd {shlex.quote(folders[-1])} && {line}"


def _compiles(command: str) -> bool:
    return bool(_COMPILING.match(_without_folder(command)))


def _without_folder(command: str) -> str:
    return re.sub(r"^cd .*? && ", "", command)


def _in_subshell(command: str) -> str:
    return f"({command})" if command.startswith("cd ") else command


def _has_rule(workspace: Workspace, make: str) -> bool:
    """A file or folder of that name is a goal too, but one with nothing to do."""
    finished = workspace.sh(f"{make} -s --dry-run --always-make")
    return finished.status == 0 and bool(finished.output.strip())


def _command_for(workspace: Workspace, program: str, make: str) -> str:
    """The call of the innermost Makefile that has a rule for a program, or else of the top one."""
    folders = [str(folder) for folder in PurePath(program).parents]
    for folder in (*folders, *shlex.split(make)[2:]):
        command = f"{_make_in(shlex.quote(folder))} {shlex.quote(os.path.relpath(program, folder))}"
        if any((workspace.root / folder).glob("*[Mm]akefile")) and _has_rule(workspace, command):
            return command
    return ""
