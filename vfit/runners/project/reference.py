"""Compares vfit's build of a project with the reference, which is a fresh build without vfit.

The reference has Clang's source-based coverage, and none of the user's variables that it can spare.
"""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from vfit.errors import VfitError
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.command import SEPARATOR, TestCommand
from vfit.runners.project.environment import needed_among, read_by_build, users_variables
from vfit.runners.project.health import Health, leave_out_disturbed
from vfit.runners.project.shell import PROFILES_FOLDER, Toolchain
from vfit.runners.project.splitting import runs_of
from vfit.runners.project.statements import statements_of
from vfit.runners.project.workspace import Workspace
from vfit.sandbox.view import within
from vfit.spectra.places import MAX_LINES
from vfit.syntax.compiler import llvm_tool
from vfit.syntax.tokens import ProgramText
from vfit.tasks.source import Source

_NO_CODE = re.compile(
    rb"((case .+? :|\w+ (\( .*? \) )?:|catch \( .*? \)|(struct|class) [^=(]*?\{"
    rb"|while \( (0|false) \)|[{});]|else|do|try|#.*)( |$))*"
)
"""Matches the tokens of a line on which nothing runs, joined by blanks."""


@dataclass(frozen=True)
class Reference:
    variables: dict[str, str]
    """The user's variables that it was given."""
    has_built: bool = True
    disturbed: list[str] = field(default_factory=list)
    """The tests that end otherwise in it."""
    flaky: list[str] = field(default_factory=list)
    lines: set[tuple[str, int]] = field(default_factory=set)
    """The files and lines with code that its tests ran."""
    problem: str = ""
    """Why it has no lines."""

    @property
    def agrees(self) -> bool:
        return self.has_built and not self.disturbed


def reference_for(build: ProjectBuild, health: Health) -> Reference:
    """The reference with those of the user's variables that the build and the tests need."""
    project = build.workspace.project
    variables = users_variables(project)

    @cache
    def given(*names: str) -> Reference:
        return _reference(build, health, {name: variables[name] for name in sorted(names)})

    bare = given()
    suspects = [*bare.disturbed, *health.failing] if bare.has_built else list(health.runs)
    of_tests = _needed_by_tests(build, health, suspects)
    if (found := given(*of_tests)).agrees:
        return found
    candidates = [name for name in read_by_build(project, variables) if name not in of_tests]
    best = given(*of_tests, *candidates)

    def is_as_good(names: list[str]) -> bool:
        other = given(*of_tests, *names)
        return other.has_built >= best.has_built and {*other.disturbed} <= {*best.disturbed}

    return given(*of_tests, *needed_among(candidates, is_as_good)) if best.has_built else found


def _reference(build: ProjectBuild, health: Health, variables: dict[str, str]) -> Reference:
    project, sandbox = build.workspace.project, build.workspace.sandbox
    stored = replace(project, inherits_variables=False, environment=variables | project.environment)
    compared = Health(dict(health.runs))
    try:
        with open_build(stored, sandbox, toolchain=Toolchain.PROFILING) as plain:
            # The build may have run programs too.
            shutil.rmtree(plain.workspace.folder / PROFILES_FOLDER, ignore_errors=True)
            leave_out_disturbed(plain, compared)
            found = Reference(variables, disturbed=compared.disturbed, flaky=compared.flaky)
            try:
                return replace(found, lines=profiled_lines(plain.workspace))
            except VfitError as error:
                return replace(found, problem=str(error))
    except VfitError as error:
        return Reference(variables, has_built=False, problem=str(error))


def _needed_by_tests(build: ProjectBuild, health: Health, suspects: Collection[str]) -> list[str]:
    """The user's variables without which a test of the suspects' commands ends otherwise."""
    project, needed, tests = build.workspace.project, list[str](), defaultdict(list)
    variables = users_variables(project)
    commands = {name.partition(SEPARATOR)[0] for name in suspects if variables}
    for name in health.runs:
        if name.partition(SEPARATOR)[0] in commands and name not in health.hanging:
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
    return needed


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
        raise VfitError("each whole command crashes or is killed before it writes its coverage")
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
