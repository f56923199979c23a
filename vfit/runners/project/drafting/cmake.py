"""Configures a CMake project so that it has its tests, and finds the targets that those need."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

from vfit.runners.project.drafting.layout import BUILD_FOLDER
from vfit.runners.project.drafting.make import commands_in, joined
from vfit.runners.project.drafting.plan import DATABASE, Plan, Tests
from vfit.runners.project.shell import Finished
from vfit.runners.project.workspace import Workspace

_TEST_OPTION = re.compile(r"^(\w*TEST(?:S|ING)?):BOOL=(?i:off|false|no|0)$", re.MULTILINE)
_TESTING_IN_BUILD = re.compile(r"^(\w*POST_?BUILD\w*TESTS?):BOOL=(?i:on|true|yes|1)$", re.MULTILINE)
_FETCHED = re.compile(r"(?i:FetchContent_Declare)\s*\(\s*(\w+)")
_NOT_BUILT = re.compile(r"Could not find executable (?:.*/)?(\S+)|#\d+: (\S+)_NOT_BUILT")
_OF_CMAKE = re.compile(r"cmake -(S|E cmake_(progress|depends|echo))")
_GOALS = ("check", "tests")
_BUILD = f"cmake --build {BUILD_FOLDER}"


def cmake_plan(workspace: Workspace, folder: str) -> Plan:
    """The tests are CTest's, or else the commands of a target such as `check`."""
    configure, said = _configured(workspace, folder)
    # A second run of CMake in one folder may not give what the first one does.
    build = [f"test -f {BUILD_FOLDER}/cmake_install.cmake || {configure}", _BUILD]
    if (built := _build(workspace, build)).status:
        return Plan(build, said=said, built=built)
    targets = re.findall(r"(?m)^\.\.\. (\S+)", workspace.sh(f"{_BUILD} --target help").text)
    goal = next((goal for goal in _GOALS if goal in targets), "")
    if uses_ctest := _has_tests(workspace):
        lacking = {"".join(names) for names in _NOT_BUILT.findall(_ctest_listing(workspace))}
    else:
        rule = rf"s|^\S*CMakeFiles/{goal}\.dir/all: \S*CMakeFiles/\(.*\)\.dir/all$|\1|p"
        lacking = {
            *workspace.sh(f"sed -n '{rule}' {BUILD_FOLDER}/CMakeFiles/Makefile2").text.split()
        }
    if needed := [target for target in targets if target in lacking]:
        build[-1] += f" --target all {shlex.join(needed)}"
        built = _build(workspace, build)
    tests = {"ctest": BUILD_FOLDER} if uses_ctest else _tests_of(workspace, goal) if goal else {}
    return Plan(build, tests, True, DATABASE, said, built)


def _configured(workspace: Workspace, folder: str) -> tuple[str, str]:
    """The command that has configured the copy, and what its trials printed.

    Options that are named for tests are switched on one by one, until CTest has tests.
    """
    command = f"cmake -S {folder} -B {BUILD_FOLDER} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    command += _instead_of_downloads(workspace)
    trials = list[Finished]()

    def configures(options: str) -> bool:
        trials.append(workspace.sh(f"rm -rf {BUILD_FOLDER} && {command}{options} -L"))
        return trials[-1].status == 0

    configures("")
    quiet = "".join(f" -D{option}=OFF" for option in _TESTING_IN_BUILD.findall(trials[0].text))
    if quiet and configures(quiet):
        command += quiet
    for option in sorted(_TEST_OPTION.findall(trials[0].text), key=len):
        if not _has_tests(workspace) and configures(f" -D{option}=ON"):
            command += f" -D{option}=ON"
    if trials[-1].status:
        workspace.sh(f"rm -rf {BUILD_FOLDER}")
    return command, "".join(trial.text for trial in trials)


def _instead_of_downloads(workspace: Workspace) -> str:
    """Options by which FetchContent takes what is installed, since a build has no network."""
    lists = (path.read_text(errors="replace") for path in workspace.matching("**/CMakeLists.txt"))
    names = sorted({name.lower() for text in lists for name in _FETCHED.findall(text)})
    options = ["TRY_FIND_PACKAGE_MODE=ALWAYS"] if names else []
    for sources in (Path("/usr/src", name) for name in names):
        if sources.is_dir() and workspace.shell.shows(sources):
            options.append(f"SOURCE_DIR_{sources.name.upper()}={sources}")
    return "".join(f" -DFETCHCONTENT_{option}" for option in options)


def _build(workspace: Workspace, commands: list[str]) -> Finished:
    workspace.project = replace(workspace.project, build="\n".join(commands))
    return workspace.build()


def _ctest_listing(workspace: Workspace) -> str:
    return workspace.sh(f"ctest --test-dir {BUILD_FOLDER} -N").text


def _has_tests(workspace: Workspace) -> bool:
    return bool(re.search(r"Test +#", _ctest_listing(workspace)))


def _tests_of(workspace: Workspace, goal: str) -> Tests:
    dry_run = workspace.sh(f"make -C {BUILD_FOLDER} --dry-run {goal}/fast").text
    commands = (line for line in commands_in(dry_run, workspace) if not _OF_CMAKE.search(line))
    return {"commands": found} if (found := joined(commands)) else {}
