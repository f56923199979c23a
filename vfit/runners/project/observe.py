"""Observes faulty projects. All that differ from one project share its two builds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from vfit.runners.baseline import Baseline
from vfit.runners.batch import CODES, Rows, row_type
from vfit.runners.effects import Comparison, Effect
from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.runs import TestRun
from vfit.runners.project.versions import OutsideFunctions
from vfit.runners.runner import Unobservable
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.syntax.program import DoesNotCompile
from vfit.syntax.terms import terms_of
from vfit.tasks.suite import Test


class TestedProject:
    """One faulty project on its way to observations. A build comes before each of its steps."""

    __test__ = False  # not one of pytest's

    def __init__(
        self, build: ProjectBuild, changes: Mapping[str, bytes], tests: Sequence[Test]
    ) -> None:
        self._build, self._tests = build, tests
        self._texts = {**build.workspace.texts, **changes}
        self._faulty = FaultyProject(build.versions, changes)

    def run_tests(self, budget: Budget, build_seconds: float) -> None:
        """Also adds the probes to the next build."""
        clock, faulty, seed = self._build.cpu_clock, self._faulty, budget.seed
        start = clock()
        runs = self._runs = faulty.run_tests(self._build, self._tests)
        marks = {
            place: (elements[0][0].name, [version.mark_of(node) for version, node in elements])
            for place, elements in faulty.starting.items()
        }
        stacks = [faulty.frames(run.stack) for run in runs]
        self._baseline = Baseline(self._tests, marks, [run.hits for run in runs], stacks)
        between = clock()
        self._baseline.choose_probes(budget, lambda place: faulty.probes_at(place, seed))
        self._mutants = [
            self._build.versions.add_mutant(faulty.starting[each.line][0][0], each.probe.edit)
            for each in self._baseline.chosen
        ]
        self._seconds, self._probe_seconds = build_seconds + between - start, clock() - between

    def run_probes(self, budget: Budget, build_seconds: float) -> Observations:
        start = self._build.cpu_clock()
        if self._mutants:
            self._baseline.run_probes(budget, self._effects())
        spent = self._probe_seconds + build_seconds + self._build.cpu_clock() - start
        observed = self._baseline.observations(budget, self._seconds, spent)
        return replace(observed, terms=terms_of(observed, self._texts.values()))

    def _effects(self) -> Callable[[int], tuple[Effect, float] | None]:
        """Only the tests that reach a probe are run."""
        build, switch = self._build, self._faulty.switch
        runs, marks = self._faulty.run_tests(build, self._tests), build.versions.mark_count
        # An output that does not repeat would kill every probe.
        steady = np.array(
            [a.output_hash == b.output_hash for a, b in zip(runs, self._runs, strict=True)]
        )
        blocks = [
            [v.first_mark + mark for mark in block]
            for v in build.versions.all
            for block in v.marks.block_marks
        ]
        comparison = Comparison(_rows(runs, steady, marks), blocks)
        positions = {test.name: at for at, test in enumerate(self._tests)}
        by_name = dict(zip(positions, runs, strict=True))

        def effect_of(index: int) -> tuple[Effect, float] | None:
            if not (mutant := self._mutants[index]).is_viable:
                return None
            start, rows = build.cpu_clock(), comparison.original.copy()
            tests = build.affected(self._tests, by_name, mutant.sites)
            fresh = build.run_tests(tests, switch, mutant.number, by_name)
            reaching = [positions[test.name] for test in tests]
            rows[reaching] = _rows(fresh, steady[reaching], marks)
            return comparison.effect(rows), build.cpu_clock() - start

        return effect_of


def observe_all(
    build: ProjectBuild,
    faulty: Sequence[tuple[Mapping[str, bytes], Sequence[Test]]],
    budget: Budget,
) -> Iterator[Observations | str]:
    """For the changed files and the tests of each: its observations, or why it has none."""

    def rebuild() -> float:
        start = build.cpu_clock()
        build.rebuild()
        return (build.cpu_clock() - start) / len(faulty)

    projects, reasons = dict[int, TestedProject](), dict[int, str]()
    for at, (changes, tests) in enumerate(faulty):
        try:
            projects[at] = TestedProject(build, changes, tests)
        except (OutsideFunctions, DoesNotCompile) as error:
            reasons[at] = str(error)
    share = rebuild()
    for at, project in projects.items():
        try:
            project.run_tests(budget, share)
        except Unobservable as error:
            reasons[at] = str(error)
    share = rebuild() if any(version.mutants for version in build.versions.all) else 0
    for at in range(len(faulty)):
        try:
            yield reasons[at] if at in reasons else projects[at].run_probes(budget, share)
        except Unobservable as error:
            yield str(error)


def _rows(runs: Sequence[TestRun], steady: np.ndarray, marks: int) -> Rows:
    rows = np.zeros(len(runs), row_type(marks))
    for row, run, counts in zip(rows, runs, steady, strict=True):
        row["outcome"], row["hits"] = CODES[run.outcome], run.hits
        row["output"], row["place"] = run.output_hash * bool(counts), hash(run.stack) % 2**64
    return rows
