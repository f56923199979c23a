"""Finds the commands with which a project is built, and the tests that its build system knows."""

import re
import shlex
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath

from vfit.runners.project.drafting.cmake import cmake_plan
from vfit.runners.project.drafting.layout import (
    BUILD_FOLDER,
    MAIN,
    code_files,
    is_aside,
    is_product,
    is_test,
)
from vfit.runners.project.drafting.make import make_in, make_plan
from vfit.runners.project.drafting.plan import DATABASE, Plan
from vfit.runners.project.flags import CPP_SUFFIXES, UNIT_SUFFIXES
from vfit.runners.project.workspace import Workspace
from vfit.tasks.project import Project

_MOST_SUBFOLDERS, _MOST_DEPTH = 4, 3
_MISSING = re.compile(
    r"'(?:(\w[\w+-]*)/\S*|(\S+)\.h\w*)' file not found|cannot find -l([\w+-]+)|Could NOT find (\w+)"
    r"|configuration file provided by \"(\w+)"
    r"|(?:Package|package|Dependency) ['\"]([\w.+-]+)['\"].*found"
    r"|(?:^|: )([\w+-]+): (?:command not found|not found|No such file or directory)$",
    re.MULTILINE,
)


def build_systems(project: Project) -> Iterator[tuple[str, Callable[[Workspace], Plan]]]:
    """The systems that fit, each with its name. A function may configure and build its workspace.

    A build file in a subfolder counts unless one of its kind lies above it.
    """
    systems = {
        "CMake": (cmake_plan, {"CMakeLists.txt"}),
        "Meson": (_meson, {"meson.build"}),
        "Autotools": (_autotools, {"configure.ac", "configure.in", "configure"}),
        "Make": (make_plan, {"Makefile", "makefile", "GNUmakefile"}),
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


def _meson(workspace: Workspace, folder: str) -> Plan:
    source = "" if folder == "." else f" {folder}"
    workspace.sh(setup := f"test -d {BUILD_FOLDER} || meson setup {BUILD_FOLDER}{source}")
    has_tests = '"cmd"' in workspace.sh(f"meson introspect --tests {BUILD_FOLDER}").text
    build = f"ninja -C {BUILD_FOLDER} all" + (" meson-test-prereq" if has_tests else "")
    return Plan([setup, build], {"meson": BUILD_FOLDER} if has_tests else {}, True, DATABASE)


def _autotools(workspace: Workspace, folder: str) -> Plan:
    setup = ["test -f configure || autoreconf --install", "test -f Makefile || ./configure"]
    setup = setup if folder == "." else [f"(cd {folder}; {line})" for line in setup]
    if workspace.sh("\n".join(setup)).status != 0:  # the build is to show the first error again
        workspace.sh(f"cd {folder}; test -f Makefile.in || rm -f configure")
    if workspace.sh(f"test -f {folder}/Makefile.am").status != 0:
        plan = make_plan(workspace, folder)
        return Plan([*setup, *plan.build], plan.tests, is_listed=False)
    make = make_in(folder)
    return Plan([*setup, make, f"{make} check TESTS="], {"automake": shlex.split(folder)[0]})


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
