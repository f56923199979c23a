"""Sets the CPU time of a project's spectra against one build and one run of its tests per task.

python -m perf.spectra_cost TREE [--name PATTERN]...
"""

import argparse
import os
from collections import defaultdict
from pathlib import Path

from vfit.runners.catalogue import subject_of
from vfit.runners.project.build import open_build
from vfit.runners.project.tested import run_projects
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.tasks.subset import Subset, load_tasks


def measure(subjects: list, sandbox: Sandbox) -> tuple[float, float]:
    """For subjects that share their builds: vfit's seconds, and those of the plain way."""
    first, start = subjects[0], sum(os.times()[:2])
    own = first.changes if first.has_own_build else {}
    with first.packed.opened() as project, open_build(project, sandbox, changes=own) as build:
        building, before = build.workspace.shell.cpu_seconds, build.cpu_clock()
        for case in build.cases.values():
            build.run(case)
        testing = build.cpu_clock() - before
        faulty = [({} if own else each.changes, each.tests) for each in subjects]
        for observed in run_projects(build, faulty):
            if isinstance(observed, str):
                raise SystemExit(observed)
        return build.cpu_clock() - start - testing, len(subjects) * (building + testing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--name", action="append", default=[])
    arguments, groups, shared = parser.parse_args(), defaultdict(list), {}
    tasks = load_tasks(arguments.tree, Subset(names=arguments.name))
    for subject in [subject_of(task, task.tests(), shared) for task in tasks]:
        groups[subject.build_key].append(subject)
    sandbox = Sandbox(detect_enforcement())
    ours, plain = map(sum, zip(*(measure(each, sandbox) for each in groups.values()), strict=True))
    print(
        f"{len(tasks)} tasks: {ours:.1f} CPU s against {plain:.1f}, a ratio of {ours / plain:.2f}"
    )


if __name__ == "__main__":
    main()
