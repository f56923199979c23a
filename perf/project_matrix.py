"""Runs a project's tests on probes as vfit does, with all its set-up. Then it rebuilds the project
and runs all tests for each probe of a sample, and compares the results.

python -m perf.project_matrix PROJECT.yml [--probes N] [--sample K] [--peer COMMAND]
"""

import argparse
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from vfit.runners.engine import Engine
from vfit.runners.project.build import open_build
from vfit.runners.project.driver import ProjectDriver, ProjectSubject
from vfit.runners.project.health import Repeats, examine
from vfit.runners.project.packing import PackedProject
from vfit.runners.runs import PlacedEdit
from vfit.sandbox.machine import Machine
from vfit.spectra.places import file_and_line
from vfit.syntax.operators import OPERATORS
from vfit.tasks.project import Project, read_project
from vfit.tasks.suite import NamedTest
from vfit.workers.local import local_machine

PER_LINE = 3
SPARE = 1.1
"""Some probes do not compile, so more are chosen than are wanted."""


@dataclass(frozen=True)
class Probed:
    tests: list[NamedTest]
    passes: dict[PlacedEdit, list[bool]]
    runs: int
    """The pairs of a probe and a test that reaches it."""
    running_seconds: float


@dataclass(frozen=True)
class Rebuilt:
    seconds_per_probe: float
    limit_seconds: float
    """One incremental build of the files with probes, and one run of each test."""
    differing: list[str]


def probe(project: Project, wanted: int, machine: Machine) -> Probed:
    """Runs some probes of each line that a passing test covers, the lines in a random order."""
    with open_build(project, machine.sandbox) as build:
        tests = examine(build, repeats=Repeats.DOUBTFUL).tests()
        driver = ProjectDriver(build, ProjectSubject(PackedProject(project), tests), machine)
        engine = Engine(driver, machine.deadline)
        places = engine.observed.lines[engine.observed.spectrum.ep > 0].tolist()
        Random(0).shuffle(places)
        offered = (
            PlacedEdit(place, probe.edit)
            for place in places
            for probe in engine.probes_on(place, 0, OPERATORS)[1][:PER_LINE]
        )
        mutants = engine.switched(list(islice(offered, int(SPARE * wanted))))[:wanted]
        start = driver.clock()
        passes = [effect.passes.tolist() for effect in engine.each(engine.effect, mutants)]
        seconds, runs = driver.clock() - start, sum(driver.reaching(m).sum() for m in mutants)
    return Probed(tests, dict(zip(mutants, passes, strict=True)), runs, seconds)


def rebuild(
    project: Project, probed: Probed, sample: Sequence[PlacedEdit], machine: Machine
) -> Rebuilt:
    with open_build(project, machine.sandbox) as build:
        texts, clock = build.workspace.texts, build.workspace.cpu_clock
        files, runs = list(texts), build.run_tests(probed.tests)
        earlier = {test.name: run for test, run in zip(probed.tests, runs, strict=True)}

        def passing(changes: Mapping[str, bytes]) -> list[bool] | None:
            if build.build_plainly(changes).status != 0:
                return None
            return [run.passed for run in build.run_tests(probed.tests, earlier=earlier)]

        start, probed_files = clock(), {files[file_and_line(m.place)[0]] for m in probed.passes}
        passing({file: texts[file] + b"\n" for file in probed_files})
        limit, seconds, differing, last = clock() - start, 0.0, [], None
        for mutant in sorted(sample, key=lambda mutant: mutant.place):
            index, line = file_and_line(mutant.place)
            if (file := files[index]) != last:  # a build of its own, which is not charged
                build.build_plainly(texts)
            start, last = clock(), file
            if passing({file: mutant.edit.apply(texts[file])}) != probed.passes[mutant]:
                old = texts[file][mutant.edit.start : mutant.edit.end]
                differing.append(f"{file}:{line}: {old!r} to {mutant.edit.replacement!r}")
            seconds += clock() - start
    return Rebuilt(seconds / len(sample), limit, differing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--probes", type=int, default=500)
    parser.add_argument("--sample", type=int, default=20)
    parser.add_argument("--peer", help="a shell command that builds and runs as many mutants")
    given = parser.parse_args()
    project = read_project(given.project)
    with local_machine() as machine:
        probed = probe(project, given.probes, machine)
        seconds, count = machine.sandbox.cpu_clock(), len(probed.passes)
        print(
            f"{count} probes, {len(probed.tests)} tests, {probed.runs} runs: {seconds:.1f} CPU s "
            f"in all, of which {probed.running_seconds:.1f} are the runs."
        )
        if given.peer:
            subprocess.run(given.peer, shell=True, check=True)
            peer = machine.sandbox.cpu_clock() - seconds
            print(f"The peer takes {peer:.1f} CPU s, and vfit {seconds / peer:.2f} of that.")
        if given.sample:
            sample = Random(0).sample(list(probed.passes), min(given.sample, count))
            rebuilt = rebuild(project, probed, sample, machine)
            print(
                f"CPU s per probe: {seconds / count:.3f} against {rebuilt.seconds_per_probe:.2f} "
                f"with a rebuild. The limit is {rebuilt.limit_seconds:.1f} CPU s in all.\n"
                f"{len(rebuilt.differing)} of {len(sample)} probes pass other tests when rebuilt.",
                *rebuilt.differing,
                sep="\n",
            )


if __name__ == "__main__":
    main()
