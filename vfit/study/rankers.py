"""The experiments of Yang et al.: cross-validation, ablation, and accuracy against cost."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.evaluation import NO_UNDO, favours_probes
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.statistics import CONFIDENCE
from vfit.localize.catalogue import LOCALIZERS, RANDOM, TEXT
from vfit.localize.features import FAMILIES, FROM_PROBES, FROM_STACKS
from vfit.localize.project_features import GROUPS
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.study.experiment import (
    MARGIN,
    TASKS,
    UNTRAINED,
    Accuracy,
    Experiment,
    Findings,
    Row,
    StudyColumn,
    StudyTable,
    interval_of,
)

LEARNED = "learned"
_PROBING = [name for name in UNTRAINED if LOCALIZERS[name].runs_probes]
SWEPT = [LEARNED, *_PROBING]
"""The localizers that the budget study can measure."""

_P_VALUE = "p: that it is worse than the first"
_ACCURACY = (
    *(StudyColumn(f"top{n}", f"Top-{n}", ".1%") for n in (1, 3, 5)),
    StudyColumn("mfr", "MFR", ".2f"),
    StudyColumn("exam", "EXAM", ".3f"),
)
_TESTS = (StudyColumn("p", "p", ".3f"), StudyColumn("p_paired", "Paired p", ".3f"))
_BUDGET_COLUMNS = (
    StudyColumn("line_ratio", "r", "g"),
    StudyColumn("probes_per_line", "m", "d"),
    *_ACCURACY,
    StudyColumn("probes", "Probes", ".0f"),
    StudyColumn("cpu_seconds", "CPU s", ".2f"),
    StudyColumn("saved", "Saved", ".1%"),
    StudyColumn("runs_saved", "Runs saved", ".1%"),
    StudyColumn("loss", "May lose", ".1%"),
    StudyColumn("p_paired", "Paired p", ".3f"),
    StudyColumn("p_repeats", "Paper's p", ".3f"),
)
_PAPERS_PARTS: Mapping[str, Container[str]] = {
    "mutation": FROM_PROBES,
    "stack trace": FROM_STACKS,
    "either": FROM_PROBES | FROM_STACKS,
}


def validation(cases: ObservedTasks, experiment: Experiment) -> Findings:
    """The cross-validated ranker beside each single formula, as `vfit train` shows it."""
    if not experiment.folds.repeats:
        return Findings("cross-validation", [cases], [])
    reads_text, folds = experiment.recipe.reads_text, experiment.folds.fitted(cases.tasks)
    probing = _PROBING if cases.budget.probes_per_line else []
    formulas = [] if reads_text else [n for n in UNTRAINED if n in probing or n not in _PROBING]
    accuracies = {TEXT if reads_text else LEARNED: experiment.learned(cases)}
    accuracies |= {name: experiment.formula(cases, name) for name in (*formulas, RANDOM)}
    if favours_probes(cases.tasks) and not reads_text:
        accuracies[LEARNED + NO_UNDO] = experiment.learned(cases.handicapped())
        accuracies |= {
            name + NO_UNDO: experiment.formula(cases, name + NO_UNDO) for name in probing
        }
    tables = [
        StudyTable(
            level,
            f"{level.capitalize()} level, {experiment.ties} ties: "
            f"{folds.repeats} times {folds.count} folds by {folds.by}",
            (StudyColumn("localizer", "Localizer"), TASKS, *_ACCURACY),
            [{"localizer": name, **accuracy.means(level)} for name, accuracy in accuracies.items()],
        )
        for level in Level
    ]
    settings, warnings = experiment.settings(cases), experiment.warnings(cases)
    findings = Findings("cross-validation", [cases], tables, settings, warnings=warnings)
    if not reads_text:
        return findings
    top1, chance = (float(accuracies[n].of("top1", Level.LINE).mean()) for n in (TEXT, RANDOM))
    remark = f"By Top-1, the text alone is {top1 / chance:.2f} times as good as chance."
    return replace(findings, conclusions={"times_chance": top1 / chance}, remarks=[remark])


def ablation_study(datasets: Sequence[ObservedTasks], experiment: Experiment) -> Findings:
    """What each group of features adds to the learned ranker."""
    cases, features = ObservedTasks.joined(datasets), experiment.recipe.features
    groups = (*FAMILIES.items(), *GROUPS.items())
    used = {name: group for name, group in groups if not group.keys().isdisjoint(features)}
    accuracies = {"all features": experiment.learned(cases)}
    for name, left_out in (used or _PAPERS_PARTS).items():
        kept = tuple(feature for feature in features if feature not in left_out)
        accuracies[f"without {name}"] = experiment.learned(cases, kept)
    if favours_probes(cases.tasks):
        accuracies[f"all features{NO_UNDO}"] = experiment.learned(cases.handicapped())
    accuracies["ochiai"] = experiment.formula(cases, "ochiai")
    tables = [compared(accuracies, level, experiment.ties) for level in Level]
    settings, warnings = experiment.settings(cases), experiment.warnings(cases)
    return Findings("ablation", [cases], tables, settings, warnings=warnings)


def compared(accuracies: Mapping[str, Accuracy], level: Level, ties: Ties) -> StudyTable:
    """A table of rankers, each of which is tested against the first."""
    first = next(iter(accuracies.values()))
    top1, *others = _ACCURACY
    return StudyTable(
        level,
        f"{level.capitalize()} level, {ties} ties; {_P_VALUE}",
        (StudyColumn("ranker", "Ranker"), TASKS, top1, *interval_of("top1"), *others, *_TESTS),
        [
            {"ranker": name, **accuracy.means(level), **accuracy.tested_against(first, level)}
            for name, accuracy in accuracies.items()
        ],
    )


@dataclass(frozen=True)
class _Cost:
    """The mean cost of the probes of an observed task."""

    probes: float
    runs: float
    """Runs of a test on a probe whose line it covers. Unlike time, no machine changes this."""
    cpu_seconds: float

    @staticmethod
    def of(cases: ObservedTasks) -> "_Cost":
        costs = [(len(seen.probes), _runs(seen), seen.probe_seconds) for _, seen in cases.observed]
        return _Cost(*np.mean(costs, axis=0).tolist())


def _runs(observed: Observations) -> int:
    covering = observed.spectrum.ef + observed.spectrum.ep
    return int(covering[np.searchsorted(observed.lines, observed.probes.line)].sum())


class _Sweep:
    """Measures each setting once, and holds it against the largest."""

    def __init__(self, cases: ObservedTasks, measure: Callable[[ObservedTasks], Accuracy]) -> None:
        self._cases, self._measure = cases, measure
        self.tried: dict[Budget, tuple[Accuracy, _Cost]] = {}
        self.run([cases.budget])

    def run(self, budgets: Iterable[Budget]) -> None:
        for budget in budgets:
            if budget not in self.tried:
                cases = self._cases.within(budget)
                self.tried[budget] = self._measure(cases), _Cost.of(cases)

    def row(self, budget: Budget, level: Level) -> Row:
        (accuracy, cost), (whole, most) = self.tried[budget], self.tried[self._cases.budget]
        return {
            "line_ratio": budget.line_ratio,
            "probes_per_line": budget.probes_per_line,
            **accuracy.means(level),
            **asdict(cost),
            "saved": 1 - cost.cpu_seconds / most.cpu_seconds if most.cpu_seconds else 0.0,
            "runs_saved": 1 - cost.runs / most.runs if most.runs else 0.0,
            **accuracy.tested_against(whole, level),
        }

    def cheapest(self, level: Level, margin: float) -> Budget:
        """The cheapest tried setting that is shown to lose no more than the margin."""
        whole, _ = self.tried[self._cases.budget]
        good = [
            (cost.cpu_seconds, cost.runs, budget.line_ratio, budget.probes_per_line, budget)
            for budget, (accuracy, cost) in self.tried.items()
            if (accuracy.tested_against(whole, level)["loss"] or 0) <= margin
        ]
        return min(good)[-1]


def budget_study(
    datasets: Sequence[ObservedTasks],
    experiment: Experiment,
    localizer: str = LEARNED,
    level: str = Level.LINE,
    grid: bool = False,
    margin: float = MARGIN,
) -> Findings:
    """Lowers the line ratio r, and then the probes per line m at the cheapest r that will do."""
    cases, level, is_learned = ObservedTasks.joined(datasets), Level(level), localizer == LEARNED
    measure = experiment.learned if is_learned else partial(experiment.formula, name=localizer)
    sweep, most = _Sweep(cases, measure), cases.budget
    if not (whole := sweep.row(most, level))["tasks"]:
        raise InputError(f"--level {level}: no task has two functions outside the specification")
    ratios = [round(most.line_ratio * tenths / 10, 9) for tenths in range(10, 0, -1)]
    counts = range(most.probes_per_line, 0, -1)
    sweep.run(replace(most, line_ratio=ratio) for ratio in ratios)
    for ratio in ratios if grid else [sweep.cheapest(level, margin).line_ratio]:
        sweep.run(replace(most, line_ratio=ratio, probes_per_line=count) for count in counts)
    cheapest = sweep.row(sweep.cheapest(level, margin), level)
    tables = [
        StudyTable(
            shown,
            f"{localizer}, {shown} level, {experiment.ties} ties; {_P_VALUE}",
            _BUDGET_COLUMNS,
            [sweep.row(budget, shown) for budget in sweep.tried],
        )
        for shown in Level
    ]
    remark = (
        f"The cheapest setting that is shown to lose at most {margin:.1%}, at {level} level and on "
        f"{whole['tasks']} tasks, is r = {cheapest['line_ratio']:g}, "
        f"m = {cheapest['probes_per_line']}. It saves {cheapest['saved']:.1%} of the probes' "
        f"CPU time and {cheapest['runs_saved']:.1%} of their runs. Top-1 goes from "
        f"{whole['top1']:.1%} to {cheapest['top1']:.1%}, and MFR from {whole['mfr']:.2f} to "
        f"{cheapest['mfr']:.2f} (paired p = {cheapest['p_paired']:.3f})."
    )
    settings = experiment.settings(cases) if is_learned else {"ties": experiment.ties}
    settings |= {"localizer": localizer, "level": level, "margin": margin}
    warnings = experiment.warnings(cases, is_learned)
    if (1 - margin) ** len(cases.tasks) > (1 - CONFIDENCE) / 2:
        warnings.append("The tasks are too few to show that any setting is within --margin.")
    return Findings("budget", [cases], tables, settings, {"cheapest": cheapest}, [remark], warnings)
