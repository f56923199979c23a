"""Holds the ranked lines against Clang's own coverage, which shares nothing with vfit's marks."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from vfit.errors import SEE_DOCTOR, VfitError
from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.workspace import failure_of
from vfit.sandbox.view import within
from vfit.syntax.compiler import ask_clang
from vfit.syntax.program import Program

_NO_CODE = re.compile(
    rb"((case .+? :|\w+ (\( .*? \) )?:|catch \( .*? \)|[{};]|else|do|try|#.*)( |$))*"
)
"""Matches the tokens of a line on which nothing runs, joined by blanks."""


def unranked_lines(build: ProjectBuild) -> list[tuple[str, int]]:
    """Those that tests run, by file. It leaves the build without marks. Raises VfitError."""
    ranked = {
        (version.file, line)
        for version in build.versions.own
        for node in version.elements.nodes
        for line in version.elements.element(node).lines
    }
    ran, openings = set[tuple[str, int]](), set[tuple[str, int]]()
    for file, kind, line in _coverage(build):
        (openings if kind == "FN" else ran).add((file, line))
    words = {name: _words_by_line(each) for name, each in build.versions.programs.items()}
    return [
        (file, line)
        for file, line in sorted(ran - ranked)
        if file in words and _has_code(words[file][line], (file, line) in openings)
    ]


def _has_code(words: list[bytes], opens_function: bool) -> bool:
    if opens_function and b"{" in words:
        words = words[words.index(b"{") :]
    return not _NO_CODE.fullmatch(b" ".join(words).replace(b"\n", b" "))


def _words_by_line(program: Program) -> dict[int, list[bytes]]:
    found = defaultdict(list)
    for start, word in zip(program.tokens.starts, program.tokens.words, strict=True):
        found[program.line(start)].append(word)
    return found


def _coverage(build: ProjectBuild) -> Iterator[tuple[str, str, int]]:
    """The file and the line of each function's start, as FN, and of each line that ran, as DA."""
    workspace, profiles = build.workspace, build.workspace.folder / "profiles"
    if (built := build.build_plainly(workspace.texts, [f"VFIT_PROFILES={profiles}"])).status != 0:
        raise VfitError(f"it does not build with Clang's coverage:\n{failure_of(built, workspace)}")
    shutil.rmtree(profiles, ignore_errors=True)  # what the build ran
    for case in build.cases.values():
        build.run(case)
    if not any(each.stat().st_size for each in profiles.glob("*.profraw")):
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
    if not (program := shutil.which(ask_clang(f"-print-prog-name={tool}"))):
        raise VfitError(f"{tool} is missing; {SEE_DOCTOR}")
    finished = subprocess.run([program, *arguments], capture_output=True, check=False)
    if finished.returncode != 0:
        raise VfitError(f"{tool}: {os.fsdecode(finished.stderr).strip()[:200]}")
    return os.fsdecode(finished.stdout).splitlines()
