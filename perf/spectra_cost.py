"""Sets what a project's coverage and ranking cost against the plain ways, side by side.

python -m perf.spectra_cost PROJECT [--edit FILE] [--jobs N] [--skip ROW]...

Some test of the project must fail. The plain way builds it with Clang and its own flags, and starts
each test's command once. The edit puts an empty statement at the end of a function.
"""

import argparse
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.runners.project.build import open_build
from vfit.runners.project.frameworks import discover
from vfit.runners.project.health import first_runs
from vfit.runners.project.shell import BUILD_SECONDS, Toolchain
from vfit.runners.project.workspace import Workspace, open_workspace
from vfit.sandbox.sandbox import Sandbox
from vfit.syntax.compiler import llvm_tool
from vfit.tasks.project import PROJECT_FILE, Project, read_project
from vfit.workers.local import local_machine

_PROFILING = "-fprofile-instr-generate -fcoverage-mapping"


@dataclass
class Cost:
    cpu: float = 0.0
    wall: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.cpu + other.cpu, self.wall + other.wall)


@contextmanager
def timed(clock: Callable[[], float]) -> Iterator[Cost]:
    cost, cpu, wall = Cost(), clock(), time.monotonic()
    yield cost
    cost.cpu, cost.wall = clock() - cpu, time.monotonic() - wall


def all_seconds() -> float:
    """The CPU time of this process, and of all that it has started and that has ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class PlainWay:
    """A copy whose commands use nothing of vfit's. Only the commands' own time counts."""

    def __init__(self, workspace: Workspace, project: Project, flags: str) -> None:
        self.workspace, self._script = workspace, project.build
        cores = workspace.sandbox.cores
        self._variables = [f"PATH={os.environ['PATH']}", f"MAKEFLAGS=-j{cores}"]
        self._variables += [f"CC=clang {flags}".strip(), f"CXX=clang++ {flags}".strip()]

    def run(self, arguments: list[str], folder: Path, *variables: str, is_test: bool) -> Cost:
        shell = self.workspace.shell
        with timed(lambda: shell.cpu_seconds) as cost:
            finished = shell.run(arguments, folder, BUILD_SECONDS, variables)
        if finished.status and not is_test:
            sys.exit(finished.text)
        return cost

    def sh(self, script: str) -> Cost:
        return self.run(["sh", "-ec", script], self.workspace.root, *self._variables, is_test=False)

    def build(self) -> Cost:
        return self.sh(self._script)

    def test(self, after_each: str = "") -> Cost:
        cost, profile = Cost(), f"LLVM_PROFILE_FILE={self.workspace.folder}/raw/%m.profraw"
        for case in (case for case in discover(self.workspace) if not case.is_disabled):
            for step in (*case.setup, case, *case.cleanup):
                command = list(step.arguments)
                cost += self.run(command, step.folder, *step.variables, profile, is_test=True)
            cost += self.sh(after_each) if after_each else Cost()
        return cost


@contextmanager
def plain_way(project: Project, sandbox: Sandbox, flags: str = "") -> Iterator[PlainWay]:
    unbuilt = replace(project, build="true")
    with open_workspace(unbuilt, sandbox, toolchain=Toolchain.PLAIN) as workspace:
        yield PlainWay(workspace, project, flags)


def by_llvm_cov(project: Project, sandbox: Sandbox) -> Cost:
    """It exports only the binaries that a test has run, and nothing reads what it exports."""
    with plain_way(project, sandbox, _PROFILING) as plain:
        cost, top = plain.build(), plain.workspace.folder
        programs = (path for path in plain.workspace.root.rglob("*") if os.access(path, os.X_OK))
        files = (path for path in programs if path.is_file() and not path.is_symlink())
        (top / "ids").mkdir()
        for path in files:
            notes = subprocess.run(["readelf", "-n", path], capture_output=True, check=False).stdout
            if found := re.search(rb"Build ID: (\w+)", notes):
                link = top / "ids" / found[1].decode()
                link.unlink(missing_ok=True)
                link.symlink_to(path)
        merge, cov = (shlex.quote(llvm_tool(name)) for name in ("llvm-profdata", "llvm-cov"))
        shutil.rmtree(top / "raw", ignore_errors=True)  # the build's
        return cost + plain.test(
            f"""cd {top}; set -- raw/*; [ -f "$1" ] || exit 0
            {merge} merge --failure-mode=all -o merged "$@" || exit 0
            set -- $(for raw; do od -An -tx1 -v -N140 "$raw"; done | tr -d ' \\n')
            for id in ids/*; do
              case $1 in *${{id#ids/}}*) objects="$objects -object $id" ;; esac
            done
            {cov} export -format=lcov -instr-profile=merged ${{objects# -object}} >exported
            rm raw/*"""
        )


def by_vfit(project: Project, sandbox: Sandbox) -> Cost:
    """One counted run of each command, with the copy and its removal, in this process."""
    with timed(all_seconds) as cost, open_build(project, sandbox) as build:
        first_runs(build, build.cases.values())
    return cost


def by_command(description: Path, jobs: int, scratch: Path) -> Cost:
    command = [Path(sys.executable).with_name("vfit"), "localize", description]
    command += ["--localizer", "ochiai", "--jobs", str(jobs), "--html", scratch / "view.html"]
    with timed(all_seconds) as cost:
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    if b"No test fails" in printed:
        sys.exit("no test fails")
    return cost


def edit(path: Path) -> None:
    path.write_bytes(path.read_bytes().replace(b";\n}\n", b";;\n}\n", 1))


def show(row: str, ours: Cost, theirs: Cost) -> None:
    cpu = f"{ours.cpu:.2f} / {theirs.cpu:.2f} CPU s = {ours.cpu / theirs.cpu:.2f}"
    wall = f"{ours.wall:.2f} / {theirs.wall:.2f} s = {ours.wall / theirs.wall:.2f}"
    print(f"{row:52}{cpu:32}{wall}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help=f"a folder with a {PROJECT_FILE}")
    parser.add_argument("--edit", help="by default the source of the median size")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--skip", action="append", default=[], choices=["coverage", "llvm-cov"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, local_machine(given.jobs) as machine:
        scratch, sandbox = Path(name), machine.sandbox
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        copy = shutil.copytree(given.project, scratch / "project", symlinks=True)
        texts = (project := read_project(copy / PROJECT_FILE)).texts()
        units = [name for name, text in texts.items() if b";\n}\n" in text and ".h" not in name]
        edited = given.edit or sorted(units, key=lambda name: len(texts[name]))[len(units) // 2]
        with plain_way(project, sandbox) as plain:  # this also compiles vfit's runtime
            first = plain.build() + plain.test()
            edit(plain.workspace.root / edited)
            again = plain.build() + plain.test()
        if "coverage" not in given.skip:
            show(
                "Coverage, against a plain build and run", ours := by_vfit(project, sandbox), first
            )
            if "llvm-cov" not in given.skip:
                show(
                    "Coverage, against llvm-cov for each test", ours, by_llvm_cov(project, sandbox)
                )
        show("Ochiai, against a plain build and run", by_command(copy, given.jobs, scratch), first)
        edit(copy / edited)
        show(f"Ochiai after an edit of {edited}", by_command(copy, given.jobs, scratch), again)


if __name__ == "__main__":
    main()
