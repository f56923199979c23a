"""Compares vfit's build of each project with the project's own: its results, and its coverage.

python -m perf.fidelity PROJECT...

The reference is built by Clang with the project's own flags and with source-based coverage, which
llvm-cov reads. vfit lists and judges the tests of both builds.
"""

import sys
from pathlib import Path

from vfit.errors import VfitError
from vfit.runners.project.build import open_build
from vfit.runners.project.checks import compare_with_llvm_cov
from vfit.runners.project.health import examine
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.project import PROJECT_FILE, read_project
from vfit.workers.local import local_machine


def measure(folder: Path, sandbox: Sandbox) -> None:
    with open_build(read_project(folder / PROJECT_FILE), sandbox) as build:
        health = examine(build, repeats_all=False)
        lines = compare_with_llvm_cov(build, health, build.workspace.project)
    total = len(lines.ranked) + len(lines.unranked)
    print(
        f"{folder}: {len(health.runs)} tests ({len(health.failing)} failing), "
        f"{len(health.disturbed)} end otherwise without vfit, {len(lines.ranked)} of {total} "
        f"lines that ran are ranked ({len(lines.ranked) / max(total, 1):.2%})"
    )
    for warning in health.warnings():
        print(f"  {warning}")
    for file, line in lines.unranked:
        text = build.workspace.texts[file].split(b"\n")[line - 1]
        print(f"  Not ranked: {file}:{line}: {text.decode(errors='replace').strip()}")


if __name__ == "__main__":
    with local_machine() as machine:
        for name in sys.argv[1:]:
            try:
                measure(Path(name), machine.sandbox)
            except VfitError as error:
                print(f"{name}: {error}")
