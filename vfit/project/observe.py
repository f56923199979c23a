"""Observes faulty projects. All that differ from one project share its two builds."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vfit.execute.batch import CODES, Rows, row_type
from vfit.execute.matrix import Comparison, Effect
from vfit.execute.observe import Unobservable
from vfit.execute.probing import ChosenProbe, choose_probes, matrix_of, run_probes
from vfit.project.lab import Lab, TestRun
from vfit.project.layout import Layout
from vfit.project.versions import Mutant, Version
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Spectrum
from vfit.spectra.observations import Frames, Observations
from vfit.tasks.suite import Test


@dataclass(frozen=True)
class Faulty:
    layout: Layout
    tests: Sequence[Test]


def observe_all(
    lab: Lab, projects: Sequence[Faulty], budget: Budget
) -> Iterator[Observations | str]:
    """For each, in order, its observations or the reason why it has none."""
    start = cpu_clock(lab)
    lab.build()
    share = (cpu_clock(lab) - start) / len(projects)
    baselines: list[Baseline | str] = []
    for each in projects:
        try:
            baselines.append(Baseline(lab, each, budget))
        except Unobservable as error:
            baselines.append(str(error))
    start = cpu_clock(lab)
    lab.build()
    probe_share = (cpu_clock(lab) - start) / len(projects)
    for baseline in baselines:
        try:
            yield (
                baseline if isinstance(baseline, str) else baseline.observations(share, probe_share)
            )
        except Unobservable as error:
            yield str(error)


def cpu_clock(lab: Lab) -> float:
    return time.process_time() + lab.workspace.shell.cpu_seconds


class Baseline:
    """Runs the tests, and adds the probes to the lab's next build. Raises Unobservable."""

    def __init__(self, lab: Lab, faulty: Faulty, budget: Budget) -> None:
        start = cpu_clock(lab)
        self._lab, self._layout, self._tests, self._budget = (
            lab,
            faulty.layout,
            faulty.tests,
            budget,
        )
        self._failing = np.array([test.fails for test in faulty.tests], bool)
        self._runs = self._checked_runs()
        starting: dict[int, list[tuple[Version, int, int]]] = defaultdict(list)
        for version in self._layout.versions:
            for line, nodes in version.probes(budget.seed).statements.items():
                starting[self._layout.place_of(version, line)] += [
                    (version, line, version.mark_of(n)) for n in nodes
                ]
        places, hits = sorted(starting), np.array([run.hits for run in self._runs])
        self._lines = np.array(places, np.int64)
        self._functions = np.array([starting[place][0][0].name for place in places])
        self._coverage = np.column_stack(
            [hits[:, [m for *_, m in starting[place]]].any(axis=1) for place in places]
        )
        between = cpu_clock(lab)
        self.chosen: list[ChosenProbe] = []
        self.mutants: list[tuple[Version, Mutant]] = []
        for place in budget.in_order(self._lines, Spectrum.of(self._coverage, self._failing)):
            version, line, _ = starting[place][0]
            for each in choose_probes(place, version.probes(budget.seed).on(line), budget):
                self.chosen.append(each)
                self.mutants.append((version, lab.versions.add_mutant(version, each.probe.edit)))
        self._seconds, self._choosing_seconds = between - start, cpu_clock(lab) - between

    def observations(self, build_seconds: float, probe_build_seconds: float) -> Observations:
        start = cpu_clock(self._lab)
        chosen, found = self.effects()
        probes, unbuilt = matrix_of(chosen, found, len(self._tests), cpu_clock(self._lab) - start)
        seconds = self._seconds + build_seconds, self._choosing_seconds + probe_build_seconds
        return Observations(
            self._lines,
            self._functions,
            self._failing,
            self._coverage,
            self._frames(),
            probes,
            self._budget,
            *seconds,
            unbuilt,
        )

    def effects(self) -> tuple[list[ChosenProbe], list[tuple[int, Effect, float]]]:
        """As `run_probes` gives them. Only the tests that reach a probe are run."""
        if not self.chosen:
            return [], []
        runs, marks = self._checked_runs(), self._lab.versions.mark_count
        # An output that does not repeat would kill every probe.
        steady = np.array(
            [a.output_hash == b.output_hash for a, b in zip(runs, self._runs, strict=True)]
        )
        blocks = [
            [v.first_mark + m for m in block]
            for v in self._lab.versions.all
            for block in v.marks.block_marks
        ]
        comparison = Comparison(_rows(runs, steady, marks), blocks)

        def effect_of(index: int) -> tuple[Effect, float] | None:
            if not (mutant := self.mutants[index][1]).is_viable:
                return None
            start, rows = cpu_clock(self._lab), comparison.original.copy()
            reaching = np.flatnonzero(rows["hits"][:, mutant.sites].any(axis=1))
            fresh = [
                self._run(self._tests[at], mutant.number, runs[at]) for at in reaching.tolist()
            ]
            rows[reaching] = _rows(fresh, steady[reaching], marks)
            return comparison.effect(rows), cpu_clock(self._lab) - start

        return run_probes(self.chosen, effect_of, self._budget)

    def _run(self, test: Test, mutant: int = 0, earlier: TestRun | None = None) -> TestRun:
        case, seconds = (
            self._lab.cases[test.name],
            patience(self._lab, earlier) if earlier else None,
        )
        return self._lab.run(case, self._layout.switch, mutant, test.max_steps, seconds)

    def _checked_runs(self) -> list[TestRun]:
        if self._layout.changed and not self._layout.changed.is_viable:
            raise Unobservable("it does not build")
        if missing := [test.name for test in self._tests if test.name not in self._lab.cases]:
            raise Unobservable(f"the project has no test {missing[0]}")
        runs = [self._run(test) for test in self._tests]
        for test, run in zip(self._tests, runs, strict=True):
            if run.passed == test.fails:
                raise Unobservable(
                    f"test {test.name} should {'fail' if test.fails else 'pass'}, and does not"
                )
        return runs

    def _frames(self) -> Frames:
        found = []
        for test, run in enumerate(self._runs):
            known = [
                self._layout.statements[mark]
                for mark in run.stack
                if mark in self._layout.statements
            ]
            own = [(version, place) for version, place in known if version.elements.nodes]
            found += [
                (test, depth, place, version.name) for depth, (version, place) in enumerate(own)
            ]
        tests, depths, lines = np.array([each[:3] for each in found], np.int64).reshape(-1, 3).T
        return Frames(tests, depths, lines, np.array([each[3] for each in found], np.str_))


def patience(lab: Lab, earlier: TestRun) -> float:
    """The wall time for a test on a mutant. A hang in the sources is caught sooner, by steps."""
    return min(lab.workspace.project.timeout, 2 + 20 * earlier.seconds)


def _rows(runs: Sequence[TestRun], steady: np.ndarray, marks: int) -> Rows:
    rows = np.zeros(len(runs), row_type(marks))
    for row, run, counts in zip(rows, runs, steady, strict=True):
        row["outcome"], row["hits"] = CODES[run.outcome], run.hits
        row["output"], row["place"] = run.output_hash * bool(counts), hash(run.stack) % 2**64
    return rows
