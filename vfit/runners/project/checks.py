"""Checks that a project's tests can fail, and that all that they run is ranked."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from vfit.errors import VfitError
from vfit.runners.project.bodies import Body
from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import Health, unheeded_failure
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import TestRun
from vfit.runners.project.statements import statements_of
from vfit.runners.project.workspace import failure_of
from vfit.runners.runs import Ending
from vfit.sandbox.view import within
from vfit.spectra.places import MAX_LINES, file_and_line
from vfit.syntax.compiler import llvm_tool
from vfit.syntax.tokens import ProgramText
from vfit.tasks.edit import Edit
from vfit.tasks.source import Source

_PROBES, _FILES, _TESTS_PER_PROBE = 30, 3, 10
_ENOUGH_NOTICED, _ENOUGH_UNNOTICED = 3, 8
_NO_CODE = re.compile(
    rb"((case .+? :|\w+ (\( .*? \) )?:|catch \( .*? \)|(struct|class) [^=(]*?\{"
    rb"|[{});]|else|do|try|#.*)( |$))*"
)
"""Matches the tokens of a line on which nothing runs, joined by blanks."""


def doubts_about(build: ProjectBuild, health: Health) -> list[str]:
    """Reasons to think that a failure would count as a pass. It builds the project again."""
    if not len(health.reached):
        return ["The tests cannot fail for a bug in the sources, since none runs a line of them."]
    probes, tests = list(islice(_covered_probes(build, health), _PROBES)), health.tests()
    mutants = build.bodies.set_mutants(0, [(body, edit) for _, body, edit in probes])
    build.rebuild()
    build.bodies.set_mutants(0, [])
    tried = noticed = 0
    for (place, body, _), mutant in zip(probes, mutants, strict=True):
        if not (body.is_viable and mutant.is_viable):
            continue
        reaching = (test for test in tests if place in health.runs[test.name].statements)
        chosen = build.sharing_a_command(tests, islice(reaching, _TESTS_PER_PROBE))
        runs = build.run_tests(chosen, Switches(mutant=mutant.number), health.runs)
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


def _covered_probes(build: ProjectBuild, health: Health) -> Iterator[tuple[int, Body, Edit]]:
    """Probes with their places, one to a line and in few files, so that the build is quick."""
    faulty, places = FaultyProject(build, {}), health.reached.tolist()
    Random(0).shuffle(places)
    files = list(dict.fromkeys(file_and_line(place)[0] for place in places))[:_FILES]
    for place in places:
        if file_and_line(place)[0] in files and (found := faulty.body_at(place)):
            body, line = found
            yield from ((place, body, probe.edit) for probe in body.probes(0).on(line)[:1])


def unranked_lines(build: ProjectBuild) -> list[tuple[str, int]]:
    """The lines that tests run and vfit does not rank. No later run has coverage.

    They come from Clang's source-based coverage, which vfit does not use. Raises VfitError.
    """
    texts = build.workspace.texts
    files, lines = np.divmod(np.fromiter(build.coverage.functions, np.int64), MAX_LINES)
    ranked = {
        (file, line)
        for index, (file, text) in enumerate(texts.items())
        for line in statements_of(text).lines_of(lines[files == index])
    }
    ran, openings = set[tuple[str, int]](), set[tuple[str, int]]()
    for file, kind, line in _coverage(build):
        (openings if kind == "FN" else ran).add((file, line))
    words = {file: _words_by_line(text) for file, text in texts.items()}
    return [
        (file, line)
        for file, line in sorted(ran - ranked)
        if file in words and _has_code(words[file][line], (file, line) in openings)
    ]


def _has_code(words: list[bytes], opens_function: bool) -> bool:
    if opens_function and b"{" in words:
        words = words[words.index(b"{") :]
    return not _NO_CODE.fullmatch(b" ".join(words).replace(b"\n", b" "))


def _words_by_line(text: bytes) -> dict[int, list[bytes]]:
    program, found = ProgramText(Source(text), None), defaultdict(list)
    for start, word in zip(program.tokens.starts, program.tokens.words, strict=True):
        found[program.line(start)].append(word)
    return found


def _coverage(build: ProjectBuild) -> Iterator[tuple[str, str, int]]:
    """The file and the line of each function's start, as FN, and of each line that ran, as DA."""
    workspace, profiles = build.workspace, build.workspace.folder / "profiles"
    for name in workspace.texts:
        workspace.touch(name)
    if (built := build.build_plainly(workspace.texts, [f"VFIT_PROFILES={profiles}"])).status != 0:
        raise VfitError(f"it does not build with Clang's coverage:\n{failure_of(built, workspace)}")
    shutil.rmtree(profiles, ignore_errors=True)  # what the build ran
    for case in build.cases.values():
        build.run(case)
    if not any(profile.stat().st_size for profile in profiles.glob("*.profraw")):
        raise VfitError("no test ends in a way that lets it write its coverage")
    merged = within(workspace.folder, workspace.folder / "merged.profdata")
    _llvm("llvm-profdata", "merge", "--failure-mode=all", "-o", merged, *profiles.glob("*.profraw"))
    for binary in filter(_has_coverage, workspace.root.rglob("*")):
        file = ""
        for row in _llvm("llvm-cov", "export", "-format=lcov", f"-instr-profile={merged}", binary):
            kind, _, value = row.partition(":")
            if kind == "SF":
                file = os.path.relpath(os.path.realpath(value), workspace.root)
            elif kind == "FN" or (kind == "DA" and not value.endswith(",0")):
                yield file, kind, int(value.partition(",")[0])


def _has_coverage(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.X_OK):
        return False
    return (content := path.read_bytes()).startswith(b"\x7fELF") and b"__llvm_covmap" in content


def _llvm(tool: str, *arguments: str | Path) -> list[str]:
    finished = subprocess.run([llvm_tool(tool), *arguments], capture_output=True, check=False)
    if finished.returncode != 0:
        raise VfitError(f"{tool}: {os.fsdecode(finished.stderr).strip()[:200]}")
    return os.fsdecode(finished.stdout).splitlines()
