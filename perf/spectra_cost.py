"""Sets the CPU time of a project's spectra against one build and one run of its tests per task.

python -m perf.spectra_cost TREE [--name PATTERN]...
"""

import argparse
from collections import defaultdict
from pathlib import Path
from typing import Any

from vfit.analyses.observe import observe_all
from vfit.runners.catalogue import subject_of
from vfit.runners.project.build import open_build
from vfit.runners.project.driver import ProjectSubject
from vfit.runners.runs import Unobservable
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.tasks.subset import Subset, load_tasks
from vfit.workers.local import local_machine


def measure(subjects: list[ProjectSubject], machine: Machine) -> tuple[float, float]:
    """The seconds that vfit and the plain way take for subjects that share their builds."""
    ours, first = 0.0, subjects[0]
    for observed in observe_all(subjects, Budget(probes_per_line=0), machine):
        if isinstance(observed, Unobservable):
            raise observed
        ours += observed.cpu_seconds
    own = first.changes if first.has_own_build else {}
    with first.packed.opened() as project, open_build(project, machine.sandbox, own) as build:
        for case in build.cases.values():
            build.run(case, counts=False)
        return ours, len(subjects) * build.workspace.shell.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--name", action="append", default=[])
    arguments, groups, shared = parser.parse_args(), defaultdict(list), dict[str, Any]()
    tasks = load_tasks(arguments.tree, Subset(names=arguments.name))
    for subject in [subject_of(task, task.tests() or [], shared) for task in tasks]:
        assert isinstance(subject, ProjectSubject)
        groups[subject.build_key].append(subject)
    with local_machine() as machine:
        measured = [measure(subjects, machine) for subjects in groups.values()]
    ours, plain = map(sum, zip(*measured, strict=True))
    print(
        f"{len(tasks)} tasks: {ours:.1f} CPU s against {plain:.1f}, a ratio of {ours / plain:.2f}"
    )


if __name__ == "__main__":
    main()
