"""Checks that a project's tests can fail, and that all that they run is ranked."""

import os
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random

import numpy as np

from vfit.errors import InputError, VfitError
from vfit.runners.project.bodies import Body
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.command import TestCommand
from vfit.runners.project.environment import is_no_secret, needed_among, users_variables
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import Health, leave_out_disturbed, unheeded_failure
from vfit.runners.project.shell import PROFILES_FOLDER, Toolchain
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import TestRun, runs_of
from vfit.runners.project.statements import statements_of
from vfit.runners.project.workspace import Workspace
from vfit.runners.runs import Ending
from vfit.sandbox.view import within
from vfit.spectra.places import MAX_LINES, file_and_line
from vfit.syntax.compiler import llvm_tool
from vfit.syntax.tokens import ProgramText
from vfit.tasks.edit import Edit
from vfit.tasks.project import Project
from vfit.tasks.source import Source
from vfit.tasks.suite import NamedTest

_PROBES, _FILES, _TESTS_PER_PROBE = 30, 3, 10
_ENOUGH_NOTICED, _ENOUGH_UNNOTICED = 3, 8
_NO_CODE = re.compile(
    rb"((case .+? :|\w+ (\( .*? \) )?:|catch \( .*? \)|(struct|class) [^=(]*?\{"
    rb"|while \( (0|false) \)|[{});]|else|do|try|#.*)( |$))*"
)
"""Matches the tokens of a line on which nothing runs, joined by blanks."""


def doubts_about(build: ProjectBuild, health: Health) -> list[str]:
    """Reasons to think that a failure would count as a pass. It builds the project again."""
    if not len(health.reached):
        return ["The tests cannot fail for a bug in the sources, since none runs a line of them."]
    tests, places, tried, noticed = health.tests(), health.reached.tolist(), 0, 0
    Random(0).shuffle(places)
    for place, switches in built_probes(build, places):
        reaching = (test for test in tests if place in health.runs[test.name].statements)
        chosen = build.sharing_a_command(tests, islice(reaching, _TESTS_PER_PROBE))
        runs = build.run_tests(chosen, switches, health.runs)
        changed = [
            (test.name, run) for test, run in zip(chosen, runs, strict=True) if not test.fails
        ]
        for name, run in changed if all(run.passed for _, run in changed) else ():
            if said := unheeded_failure(name, run, health.runs[name]):
                return [f"The tests may be unable to fail. With a statement changed, {said}"]
        tried, noticed = tried + 1, noticed + any(_fails_by_a_check(run) for _, run in changed)
        if noticed == _ENOUGH_NOTICED:
            break
    if noticed or tried < _ENOUGH_UNNOTICED:
        return []
    return [
        f"The tests may be unable to fail. With each of {tried} changes to statements that they "
        "run, none failed except by crashing or hanging."
    ]


def _fails_by_a_check(run: TestRun) -> bool:
    """A failed `assert` in a test is a crash, but one outside the sources."""
    return run.outcome is Ending.FAILED or (run.outcome is Ending.CRASHED and not run.stack)


def built_probes(
    build: ProjectBuild, places: Sequence[int], number: int = _PROBES, most_files: int = _FILES
) -> list[tuple[int, Switches]]:
    """Builds probes for the first places, one to each if there are enough of those.

    They lie in few files, so that the build is quick.
    """
    faulty, by_place = FaultyProject(build, {}), list[list[tuple[int, Body, Edit]]]()
    files = list(dict.fromkeys(file_and_line(place)[0] for place in places))[:most_files]
    for place in (place for place in places if file_and_line(place)[0] in files):
        with suppress(InputError):  # libclang cannot read the file
            if len(by_place) < number and (found := faulty.body_at(place)):
                body, line = found
                by_place.append([(place, body, probe.edit) for probe in body.probes(0).on(line)])
    probes = list(islice(filter(None, chain.from_iterable(zip_longest(*by_place))), number))
    mutants = build.bodies.set_mutants(0, [(body, edit) for _, body, edit in probes])
    build.rebuild()
    build.bodies.set_mutants(0, [])
    return [
        (place, Switches(mutant=mutant.number))
        for (place, body, _), mutant in zip(probes, mutants, strict=True)
        if body.is_viable and mutant.is_viable
    ]


def follow_on_failures(
    build: ProjectBuild, tests: Sequence[NamedTest], runs: Sequence[TestRun]
) -> set[str]:
    """The tests that fail only because of what an earlier failure of their command left behind.

    Such a test passes with a probe in a statement that the earlier one runs, and it does not.
    """
    by_name = {test.name: run for test, run in zip(tests, runs, strict=True)}
    failing, found = [test for test in tests if test.fails], set[str]()
    for command in dict.fromkeys(build.case_of(test.name).name for test in failing):
        first, *later = (test for test in failing if build.case_of(test.name).name == command)
        if not later or build.cases[command].is_cut_at_processes:
            continue
        own = build.sharing_a_command(tests, [first])
        shared = Counter(
            place for test in later for place in by_name[test.name].statements.tolist()
        )
        places = (
            place for place in by_name[first.name].statements.tolist() if shared[place] < len(later)
        )
        for place, switches in built_probes(build, sorted(places, key=shared.__getitem__)):
            changed = dict(zip(own, build.run_tests(own, switches, by_name), strict=True))
            if not any(run.skipped for run in changed.values()):
                unreached = (test for test in later if place not in by_name[test.name].statements)
                found.update(test.name for test in unreached if changed[test].passed)
    return found


def compare_with_reference(
    build: ProjectBuild, health: Health, describe: Callable[[dict[str, str]], None] | None
) -> Iterator[str]:
    """Findings from a build without vfit, which has only those user's variables that tests need.

    `describe` is given the ones that the description should hold.
    """
    project, needed = build.workspace.project, needed_variables(build, health)
    harmless = {name: value for name, value in needed.items() if is_no_secret(name, value, project)}
    if harmless and describe:
        describe(harmless)
    for name in needed:
        if name not in harmless:
            yield (
                f"Tests need ${name}, which may be a secret. 'vfit localize' passes it on; give "
                f"other commands --allow-env {name}, or add it to the key environment."
            )
        else:
            yield f"Tests need ${name}; " + (
                "it is now in the key environment."
                if describe
                else "add it to the key environment."
            )
    stored = replace(project, inherits_variables=False, environment=needed | project.environment)
    try:
        lines = [
            f"{file}:{line}" for file, line in compare_with_llvm_cov(build, health, stored).unranked
        ]
    except VfitError as error:
        yield f"The ranked lines were not checked against Clang's coverage: {error}"
    else:
        yield (
            f"By Clang's own coverage they also run these, which are not ranked: {', '.join(lines)}"
            if lines
            else "Each line that Clang's own coverage says they run is ranked."
        )


def needed_variables(build: ProjectBuild, health: Health) -> dict[str, str]:
    """The user's variables without which some test ends otherwise."""
    project, needed, tests = build.workspace.project, list[str](), defaultdict(list)
    variables = users_variables(project)
    for name in (name for name in health.runs if variables and name not in health.hanging):
        tests[build.case_of(name).name].append(name)

    def ends_alike(case: TestCommand, kept: list[str]) -> bool:
        unset = sorted(variables.keys() - {*kept, *needed, *project.environment})
        whole = build.run(replace(case, variables=(*unset, *case.variables)))
        names = tests[case.name]
        runs = zip(names, runs_of(names, case, whole), strict=True)
        return all(run.outcome is health.runs[name].outcome for name, run in runs)

    for case in (case for case in build.cases.values() if case.name in tests):
        if not ends_alike(case, []) and ends_alike(case, list(variables)):
            needed += needed_among(sorted(variables.keys() - needed), partial(ends_alike, case))
    return {name: variables[name] for name in sorted(needed)}


@dataclass(frozen=True)
class LinesRun:
    """The files and lines with code that the tests run, by Clang's source-based coverage."""

    ranked: list[tuple[str, int]]
    unranked: list[tuple[str, int]]


def compare_with_llvm_cov(build: ProjectBuild, health: Health, project: Project) -> LinesRun:
    """Builds the project without vfit, and leaves out the tests that end otherwise there.

    Raises VfitError.
    """
    with open_build(project, build.workspace.sandbox, toolchain=Toolchain.PROFILING) as plain:
        shutil.rmtree(plain.workspace.folder / PROFILES_FOLDER, ignore_errors=True)  # the build's
        leave_out_disturbed(plain, health)
        ran = profiled_lines(plain.workspace)
    ranked = lines_of(build, build.coverage.functions)
    return LinesRun(sorted(ran & ranked), sorted(ran - ranked))


def lines_of(build: ProjectBuild, statements: Iterable[int]) -> set[tuple[str, int]]:
    """The files and lines over which some statements of the project's own text extend."""
    files, lines = np.divmod(np.fromiter(statements, np.int64), MAX_LINES)
    return {
        (file, line)
        for index, (file, text) in enumerate(build.workspace.texts.items())
        for line in statements_of(text).lines_of(lines[files == index])
    }


def profiled_lines(workspace: Workspace) -> set[tuple[str, int]]:
    """The lines with code that ran since the last call, in a workspace that profiles."""
    ran, openings = set[tuple[str, int]](), set[tuple[str, int]]()
    for file, kind, line in _coverage(workspace):
        (openings if kind == "FN" else ran).add((file, line))
    words = {file: _words_by_line(text) for file, text in workspace.texts.items()}
    return {
        (file, line)
        for file, line in ran
        if file in words and _has_code(words[file][line], (file, line) in openings)
    }


def _has_code(words: list[bytes], opens_function: bool) -> bool:
    if opens_function and b"{" in words:
        words = words[words.index(b"{") :]
    return not _NO_CODE.fullmatch(b" ".join(words).replace(b"\n", b" "))


def _words_by_line(text: bytes) -> dict[int, list[bytes]]:
    program, found = ProgramText(Source(text), None), defaultdict(list)
    for start, word in zip(program.tokens.starts, program.tokens.words, strict=True):
        found[program.line(start)].append(word)
    return found


def _coverage(workspace: Workspace) -> Iterator[tuple[str, str, int]]:
    """The file and the line of each function's start, as FN, and of each line that ran, as DA."""
    profiles = within(workspace.folder, workspace.folder / PROFILES_FOLDER)
    if not any(profile.stat().st_size for profile in profiles.glob("*.profraw")):
        raise VfitError("no test ends in a way that lets it write its coverage")
    merged = within(workspace.folder, profiles / "merged.profdata")
    _llvm("llvm-profdata", "merge", "--failure-mode=all", "-o", merged, *profiles.glob("*.profraw"))
    for binary in filter(_has_coverage, workspace.root.rglob("*")):
        file = ""
        for row in _llvm("llvm-cov", "export", "-format=lcov", f"-instr-profile={merged}", binary):
            kind, _, value = row.partition(":")
            if kind == "SF":
                file = os.path.relpath(os.path.realpath(value), workspace.root)
            elif kind == "FN" or (kind == "DA" and not value.endswith(",0")):
                yield file, kind, int(value.partition(",")[0])
    shutil.rmtree(profiles)


def _has_coverage(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.X_OK):
        return False
    return (content := path.read_bytes()).startswith(b"\x7fELF") and b"__llvm_covmap" in content


def _llvm(tool: str, *arguments: str | Path) -> list[str]:
    finished = subprocess.run([llvm_tool(tool), *arguments], capture_output=True, check=False)
    if finished.returncode != 0:
        raise VfitError(f"{tool}: {os.fsdecode(finished.stderr).strip()[:200]}")
    return os.fsdecode(finished.stdout).splitlines()
