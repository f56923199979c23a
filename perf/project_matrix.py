"""Runs a project's tests on probes both ways: as vfit does, and by rebuilding and running all tests
for each probe. The second way takes a sample of the same probes.

python -m perf.project_matrix PROJECT.yml [--probes N] [--sample K]
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from random import Random

from vfit.runners.project.build import open_build
from vfit.runners.project.health import examine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.tasks.project import Project, read_project


@dataclass(frozen=True)
class Measurement:
    probes: int
    tests: int
    vfit_seconds: float
    """Per probe, with its share of choosing and building them all."""
    plain_seconds: float
    differing: list[str]


def measure(project: Project, probes: int, sample: int, sandbox: Sandbox) -> Measurement:
    """The first build and the tests' own runs are charged to neither way."""
    with open_build(project, sandbox) as build:
        health, random = examine(build), Random(0)
        tests = health.tests()
        covered = health.coverage(build)
        start = build.cpu_clock()
        lines = [
            (version, line)
            for version in build.versions.own
            for line, nodes in version.probes(0).statements.items()
            if covered[version.mark_of(nodes[0])]
        ]
        random.shuffle(lines)
        chosen = (
            (version, probe) for version, line in lines for probe in version.probes(0).on(line)[:3]
        )
        mutants = [
            (v, build.versions.add_mutant(v, p.edit))
            for _, (v, p) in zip(range(probes), chosen, strict=False)
        ]
        build.rebuild()
        mutants = [(version, mutant) for version, mutant in mutants if mutant.is_viable]
        ours = {}
        for _, mutant in mutants:
            affected = build.affected(tests, health.runs, mutant.sites)
            runs = build.run_tests(affected, 0, mutant.number, health.runs)
            passes = {test: run.passed for test, run in zip(affected, runs, strict=True)}
            ours[mutant] = [passes.get(test, not test.fails) for test in tests]
        vfit_seconds, plain_seconds, differing = build.cpu_clock() - start, 0.0, []

        # By file, so that putting one back is a build of its own, which is not charged.
        compared, last = sorted(random.sample(mutants, sample), key=lambda each: each[0].file), None
        for version, mutant in compared:
            if version.file != last:
                for name, text in build.workspace.texts.items():
                    build.workspace.write(name, text)
                build.workspace.build()
            start, last = build.cpu_clock(), version.file
            build.workspace.write(version.file, mutant.edit.apply(version.program.text))
            builds = build.workspace.build().status == 0
            theirs = [False] * len(tests)
            if builds:
                theirs = [run.passed for run in build.run_tests(tests, earlier=health.runs)]
            plain_seconds += build.cpu_clock() - start
            if theirs != ours[mutant]:
                differing.append(f"{version.name}: {mutant.edit.replacement!r}")
    return Measurement(
        len(mutants), len(tests), vfit_seconds / len(mutants), plain_seconds / sample, differing
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--probes", type=int, default=500)
    parser.add_argument("--sample", type=int, default=20)
    given = parser.parse_args()
    found = measure(
        read_project(given.project), given.probes, given.sample, Sandbox(detect_enforcement())
    )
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
