"""Finds the commands with which a project is built, and the tests that its build system knows."""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from vfit.runners.project.drafting.layout import (
    BUILD_FOLDER,
    code_files,
    is_product,
    is_test,
    programs_in,
)
from vfit.runners.project.flags import CPP_SUFFIXES, UNIT_SUFFIXES
from vfit.runners.project.workspace import Workspace

Tests = dict[str, Any]
"""The `tests` of a description."""

_DATABASE = f"{BUILD_FOLDER}/compile_commands.json"
_TEST_OPTION = re.compile(r"^(\w*TEST(?:S|ING)?):BOOL=(?i:off|false|no|0)$", re.MULTILINE)
_MAIN = re.compile(rb"\bmain\s*\(|CATCH_CONFIG_MAIN|IMPLEMENT_WITH_MAIN|gtest/gtest\.h")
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
    """Whether the build system names these tests itself."""
    compile_commands: str | None = None


def build_systems(root: Path) -> Iterator[tuple[str, Callable[[Workspace], Plan]]]:
    """The build systems that fit, by name. A function may configure and build its workspace."""
    if (root / "CMakeLists.txt").is_file():
        yield "CMake", _cmake
    if (root / "meson.build").is_file():
        yield "Meson", _meson
    if any((root / name).is_file() for name in ("configure.ac", "configure.in", "configure")):
        yield "Autotools", _autotools
    elif any((root / name).is_file() for name in ("Makefile", "makefile", "GNUmakefile")):
        yield "Make", _make
    if _test_programs(root):
        yield "the compiler alone", _compiler


def _cmake(workspace: Workspace) -> Plan:
    """A plan for CMake. If CTest has no tests, it turns on the options named for tests."""

    def has_tests() -> bool:
        return "Test #" in " ".join(
            workspace.sh(f"ctest --test-dir {BUILD_FOLDER} -N").text.split()
        )

    configure = f"cmake -S . -B {BUILD_FOLDER} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    options = _TEST_OPTION.findall(workspace.sh(f"{configure} -L").text)
    if options and not has_tests():
        with_tests = " ".join([configure, *(f"-D{option}=ON" for option in options)])
        if workspace.sh(with_tests).status == 0:
            configure = with_tests
        else:
            workspace.sh(f"rm -r {BUILD_FOLDER}")
    tests = {"ctest": BUILD_FOLDER} if has_tests() else {}
    return Plan([configure, f"cmake --build {BUILD_FOLDER}"], tests, compile_commands=_DATABASE)


def _meson(workspace: Workspace) -> Plan:
    workspace.sh(setup := f"test -d {BUILD_FOLDER} || meson setup {BUILD_FOLDER}")
    has_tests = '"cmd"' in workspace.sh(f"meson introspect --tests {BUILD_FOLDER}").text
    build = f"ninja -C {BUILD_FOLDER} all" + (" meson-test-prereq" if has_tests else "")
    return Plan([setup, build], {"meson": BUILD_FOLDER} if has_tests else {}, True, _DATABASE)


def _autotools(workspace: Workspace) -> Plan:
    """Automake runs each test itself, since it knows its environment and its interpreter."""
    setup = ["test -f configure || autoreconf --install", "test -f Makefile || ./configure"]
    workspace.sh("\n".join(setup))
    if not (workspace.root / "Makefile.am").is_file():
        plan = _make(workspace)
        return Plan([*setup, *plan.build], plan.tests, is_listed=False)
    commands = []
    for file in sorted(workspace.root.rglob("Makefile.am")):
        make = f"make -s -C {shlex.quote(str(file.parent.relative_to(workspace.root)))}"
        listed = workspace.sh(f"{make} --eval 'vfit-tests: ; @echo $(TESTS)' vfit-tests")
        names = listed.text.split() if listed.status == 0 else []
        commands += [f"{make} check-TESTS TESTS={shlex.quote(name)}" for name in names]
    tests = {"commands": commands, "skip": "^SKIP: "} if commands else {}
    return Plan([*setup, "make", "make check TESTS="], tests)


def _make(workspace: Workspace) -> Plan:
    build, tests = build_and_test_commands(workspace)
    return Plan(build, {"commands": tests} if tests else {}, is_listed=False)


def _compiler(workspace: Workspace) -> Plan:
    """A plan that links each test with a `main` to the project's units, if there are any."""
    root, names = workspace.root, code_files(workspace.root)
    programs, folders = _test_programs(root), {str(PurePath(name).parent) for name in names}
    units = [
        name
        for name in names
        if name.endswith(UNIT_SUFFIXES) and (is_product(name) or is_test(name))
    ]
    shared = [unit for unit in units if not _MAIN.search((root / unit).read_bytes())]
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
    return [name for name in units if _MAIN.search((root / name).read_bytes())]


def build_and_test_commands(workspace: Workspace) -> tuple[list[str], list[str]]:
    default = _repeated(workspace, "")
    of_default = programs_in(workspace.root)
    goal = next((name for name in _GOALS if _has_rule(workspace, name)), "")
    of_goal = _repeated(workspace, goal) if goal else []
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
    making = filter(None, (_command_for(workspace, name) for name in programs))
    build = [*([] if runs_by_default else ["make"]), *making, *map(_in_subshell, compiling)]
    tests = [
        command
        for command in repeated
        if command in runs_by_default or (command in of_goal and command not in default)
    ]
    return build or ["make"], _joined(command for command in tests if not _compiles(command))


def _joined(commands: Iterable[str]) -> list[str]:
    """One that only looks at what the one before it wrote is part of the same test."""
    found = list[str]()
    for command in commands:
        if found and _COMPARING.match(_without_folder(command)):
            found[-1] = f"{_in_subshell(found[-1])} && {command}"
        else:
            found.append(command)
    return found


def _repeated(workspace: Workspace, goal: str) -> list[str]:
    workspace.sh(f"make --ignore-errors {goal}", _TRIAL_SECONDS)
    return list(_commands(workspace.sh(f"make --dry-run {goal}").text, workspace))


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


def _has_rule(workspace: Workspace, goal: str, folder: str = ".") -> bool:
    """A file or folder of that name is a goal too, but one with nothing to do."""
    words = ["make", "-s", "--dry-run", "--always-make", "-C", folder, goal]
    finished = workspace.sh(shlex.join(words))
    return finished.status == 0 and bool(finished.output.strip())


def _command_for(workspace: Workspace, program: str) -> str:
    """The command that builds a program, by the innermost Makefile with a rule for it."""
    for folder in PurePath(program).parents:
        goal = os.path.relpath(program, folder)
        has_makefile = any((workspace.root / folder).glob("*[Mm]akefile"))
        if has_makefile and _has_rule(workspace, goal, str(folder)):
            return shlex.join(["make", *(["-C", str(folder)] if folder.parts else []), goal])
    return ""
