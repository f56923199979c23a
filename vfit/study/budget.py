"""Accuracy against cost, over the line ratio r and the probes per line m."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.observed import Accuracy, ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.study.experiment import ALPHA, P_VALUE, Experiment, compare
from vfit.study.findings import ACCURACY, TESTS, Column, Findings, Row, Table

LEARNED = "learned"
_COLUMNS = (
    Column("line_ratio", "r", "g"),
    Column("probes_per_line", "m", "d"),
    *ACCURACY,
    Column("probes", "Probes", ".0f"),
    Column("cpu_seconds", "CPU s", ".2f"),
    Column("saved", "Saved", ".1%"),
    Column("runs_saved", "Runs saved", ".1%"),
    *TESTS,
)


@dataclass(frozen=True)
class Cost:
    """Per observed task."""

    probes: float
    runs: float
    """Of a test on a probe whose line it covers. Unlike time, this is the same on any machine."""
    cpu_seconds: float
    """For making, building and running the probes."""

    @staticmethod
    def of(cases: ObservedTasks) -> "Cost":
        costs = [(len(o.probes), _runs(o), o.probe_seconds) for _, o in cases.observed]
        return Cost(*np.mean(costs, axis=0).tolist())


class _Sweep:
    """Each setting is measured once, and held against the largest."""

    def __init__(self, cases: ObservedTasks, measure: Callable[[ObservedTasks], Accuracy]) -> None:
        self._cases, self._measure = cases, measure
        self.tried: dict[Budget, tuple[Accuracy, Cost]] = {}
        self.run([cases.budget])

    def run(self, budgets: Iterable[Budget]) -> None:
        for budget in budgets:
            if budget not in self.tried:
                cases = self._cases.within(budget)
                self.tried[budget] = self._measure(cases), Cost.of(cases)

    def row(self, budget: Budget, level: Level) -> Row:
        (accuracy, cost), (whole, most) = self.tried[budget], self.tried[self._cases.budget]
        return {
            "line_ratio": budget.line_ratio,
            "probes_per_line": budget.probes_per_line,
            **accuracy.means(level),
            **asdict(cost),
            "saved": 1 - cost.cpu_seconds / most.cpu_seconds if most.cpu_seconds else 0.0,
            "runs_saved": 1 - cost.runs / most.runs if most.runs else 0.0,
            **compare(accuracy, whole, level),
        }

    def cheapest(self, level: Level) -> Budget:
        """Of those tried that are not significantly worse."""
        whole, _ = self.tried[self._cases.budget]
        good = [
            (cost.cpu_seconds, cost.runs, budget.line_ratio, budget.probes_per_line, budget)
            for budget, (accuracy, cost) in self.tried.items()
            if (compare(accuracy, whole, level)["p"] or 0) >= ALPHA
        ]
        return min(good)[-1]


def budget_study(
    cases: ObservedTasks, experiment: Experiment, localizer: str, level: Level, whole_grid: bool
) -> Findings:
    """As in the paper, r is lowered first, and then m at the cheapest r that is not worse."""
    is_learned, most = localizer == LEARNED, cases.budget
    sweep = _Sweep(
        cases, experiment.learned if is_learned else lambda c: experiment.formula(c, localizer)
    )
    if not sweep.row(most, level)["tasks"]:
        raise InputError(f"--level {level}: no task has two functions outside the specification")
    ratios = [round(most.line_ratio * tenths / 10, 9) for tenths in range(10, 0, -1)]
    counts = range(most.probes_per_line, 0, -1)
    sweep.run(replace(most, line_ratio=ratio) for ratio in ratios)
    for ratio in ratios if whole_grid else [sweep.cheapest(level).line_ratio]:
        sweep.run(replace(most, line_ratio=ratio, probes_per_line=count) for count in counts)
    cheapest = sweep.row(sweep.cheapest(level), level)
    tables = [
        Table(
            each,
            f"{localizer}, {each} level, {experiment.ties} ties; {P_VALUE}",
            _COLUMNS,
            [sweep.row(budget, each) for budget in sweep.tried],
        )
        for each in Level
    ]
    whole = sweep.row(most, level)
    remark = (
        f"The cheapest setting that is not significantly worse, at {level} level and on "
        f"{whole['tasks']} tasks, is r = {cheapest['line_ratio']:g}, "
        f"m = {cheapest['probes_per_line']}. It saves {cheapest['saved']:.1%} of the probes' "
        f"CPU time and {cheapest['runs_saved']:.1%} of their runs. Top-1 goes from "
        f"{whole['top1']:.1%} to {cheapest['top1']:.1%}, and MFR from {whole['mfr']:.2f} to "
        f"{cheapest['mfr']:.2f} (paired p = {cheapest['p_paired']:.3f})."
    )
    settings = experiment.settings(cases) if is_learned else {"ties": experiment.ties}
    return Findings(
        "budget",
        [cases],
        tables,
        {**settings, "localizer": localizer, "level": level, "alpha": ALPHA},
        {"cheapest": cheapest},
        [remark],
        experiment.warnings(cases, is_learned),
    )


def _runs(observed: Observations) -> int:
    covering = observed.spectrum.ef + observed.spectrum.ep
    return int(covering[np.searchsorted(observed.lines, observed.probes.line)].sum())
