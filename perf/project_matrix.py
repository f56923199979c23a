"""Runs a project's tests on probes both ways: as vfit does, and by rebuilding and running all tests
for each probe. The second way takes a sample of the same probes.

python -m perf.project_matrix PROJECT.yml [--probes N] [--sample K]
"""

import argparse
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from vfit.runners.engine import Engine
from vfit.runners.project.build import open_build
from vfit.runners.project.driver import ProjectDriver, ProjectSubject
from vfit.runners.project.health import examine
from vfit.runners.project.packing import PackedProject
from vfit.runners.runs import PlacedEdit
from vfit.sandbox.machine import Machine
from vfit.spectra.places import file_and_line
from vfit.syntax.operators import OPERATORS
from vfit.tasks.project import Project, read_project
from vfit.workers.local import local_machine


@dataclass(frozen=True)
class Measurement:
    probes: int
    tests: int
    vfit_seconds: float
    """Per probe, with its share of choosing and building them all."""
    plain_seconds: float
    differing: list[str]


def measure(project: Project, probes: int, sample: int, machine: Machine) -> Measurement:
    """The first build and the tests' own runs are charged to neither way."""
    with open_build(project, machine.sandbox) as build:
        health, random, workspace = examine(build, repeats_all=False), Random(0), build.workspace
        subject = ProjectSubject(PackedProject(project), tests := health.tests())
        engine = Engine(ProjectDriver(build, subject, machine), machine.deadline)
        start = workspace.cpu_clock()
        places = engine.observed.lines[engine.observed.spectrum.ep > 0].tolist()
        random.shuffle(places)
        offered = (
            PlacedEdit(place, probe.edit)
            for place in places
            for probe in engine.probes_on(place, 0, OPERATORS)[1][:3]
        )
        mutants = engine.switched(list(islice(offered, probes)))
        ours = {mutant: engine.effect(mutant).passes.tolist() for mutant in mutants}
        vfit_seconds, plain_seconds, differing = workspace.cpu_clock() - start, 0.0, []

        # By file, so that putting one back is a build of its own, which is not charged.
        last = None
        for mutant in sorted(random.sample(mutants, sample), key=lambda mutant: mutant.place):
            index, line = file_and_line(mutant.place)
            file, text = list(workspace.texts.items())[index]
            if file != last:
                build.build_plainly(workspace.texts)
            start, last = workspace.cpu_clock(), file
            theirs = [False] * len(tests)
            if build.build_plainly({file: mutant.edit.apply(text)}).status == 0:
                theirs = [run.passed for run in build.run_tests(tests, earlier=health.runs)]
            plain_seconds += workspace.cpu_clock() - start
            if theirs != ours[mutant]:
                differing.append(f"{file}:{line}: {mutant.edit.replacement!r}")
    return Measurement(
        len(mutants), len(tests), vfit_seconds / len(mutants), plain_seconds / sample, differing
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--probes", type=int, default=500)
    parser.add_argument("--sample", type=int, default=20)
    given = parser.parse_args()
    with local_machine() as machine:
        found = measure(read_project(given.project), given.probes, given.sample, machine)
    print(
        f"{found.probes} probes, {found.tests} tests. CPU seconds per probe: "
        f"{found.vfit_seconds:.3f} "
        f"against {found.plain_seconds:.2f}, "
        f"{found.plain_seconds / found.vfit_seconds:.1f} times.\n"
        f"{len(found.differing)} of {given.sample} probes pass other tests when rebuilt.",
        *found.differing,
        sep="\n",
    )


if __name__ == "__main__":
    main()
