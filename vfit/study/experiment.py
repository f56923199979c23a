"""What all studies share: measuring a localizer on their tasks, and the form of their findings."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike

from vfit.evaluate.evaluation import NO_UNDO, favours_probes, localize
from vfit.evaluate.metrics import METRICS, Standings
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.results import Attempt, Results, TaskResult, resampled_units
from vfit.evaluate.statistics import CONFIDENCE, Mean, Totals
from vfit.learn.recipe import Folds, Grouping, Learner, Recipe, feature_set, is_one_project
from vfit.learn.training import cross_validate
from vfit.localize.catalogue import LOCALIZERS, RANDOM, TEXT, Localizer
from vfit.runners.runs import Unobservable
from vfit.spectra.formulas import Floats
from vfit.tasks.fault import Fault

MARGIN = 0.03
"""The share of tasks that a cheaper setting may lose from Top-1 and from Top-5."""
UNTRAINED = [n for n, known in LOCALIZERS.items() if not known.trained_on.bases and n != RANDOM]
"""The localizers that need neither training nor an analysis."""

Row = Mapping[str, str | float | None]


@dataclass(frozen=True)
class StudyColumn:
    key: str
    heading: str
    form: str = ""
    """The format of a column of numbers. A column of text has none."""


@dataclass(frozen=True)
class StudyTable:
    name: str
    title: str
    columns: Sequence[StudyColumn]
    """The columns to print. The files hold every key of the rows."""
    rows: Sequence[Row]


@dataclass(frozen=True)
class Findings:
    study: str
    datasets: Sequence[ObservedTasks]
    tables: Sequence[StudyTable]
    settings: Mapping[str, object] = field(default_factory=dict)
    conclusions: Mapping[str, object] = field(default_factory=dict)
    """Further keys for the JSON file."""
    remarks: Sequence[str] = ()
    warnings: Sequence[str] = ()

    def rows(self, name: str) -> Sequence[Row]:
        return {table.name: table.rows for table in self.tables}[name]


DATASET = StudyColumn("dataset", "Dataset")
TASKS = StudyColumn("tasks", "Tasks", "d")


def fraction(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def interval_of(key: str) -> tuple[StudyColumn, StudyColumn]:
    return StudyColumn(f"{key}_low", "From", ".1%"), StudyColumn(f"{key}_high", "To", ".1%")


def share_with_interval(
    key: str, values: Sequence[float], faults: Sequence[Fault]
) -> dict[str, float | None]:
    """The mean of some values and the ends of its interval. Each value comes with its fault."""
    ends = _totals(values, resampled_units(faults)).limits() if len(values) else [math.nan] * 2
    # Resamples of values that are all alike say nothing of how far the mean may be off.
    low, high = map(float, ends) if ends[0] < ends[1] else (None, None)
    return {key: fraction(float(sum(values)), len(values)), f"{key}_low": low, f"{key}_high": high}


def _totals(values: ArrayLike, units: ArrayLike) -> Totals:
    _, unit, sizes = np.unique(np.asarray(units), return_inverse=True, return_counts=True)
    return Totals(np.bincount(unit, np.asarray(values, float)).astype(float), sizes)


class Accuracy:
    """One localizer's figures over its repeats, each of which has a name in the results."""

    def __init__(self, results: Results) -> None:
        self._ties = results.ties
        self._standings = {level: Standings(results, level) for level in Level}
        self._faults = [result.task.fault for result in results.tasks]

    def of(self, metric: str, level: Level) -> Floats:
        """A row for each run, with a value for each task that counts."""
        return self._standings[level].values(metric, self._ties).T

    def means(self, level: Level) -> dict[str, float | None]:
        tasks = self.of("mfr", level).shape[1]
        means = {name: float(self.of(name, level).mean()) if tasks else None for name in METRICS}
        top1 = self.of("top1", level).mean(axis=0).tolist() if tasks else []
        return {"tasks": tasks, **means, **share_with_interval("top1", top1, self._counted(level))}

    def _counted(self, level: Level) -> list[Fault]:
        return list(compress(self._faults, self._standings[level].rows.min(axis=1).tolist()))

    def tested_against(self, reference: "Accuracy", level: Level) -> dict[str, float | None]:
        """The evidence that this is worse than the reference.

        `loss` is the most that it may lose in Top-1 or Top-5, by a paired interval. The p-values
        are one-sided: `p_paired` is Wilcoxon's over the families' mean ranks, `p` Mann-Whitney's
        over the tasks' ranks, and `p_repeats` Mann-Whitney's over the Top-5 of each repeat.
        """
        from scipy.stats import mannwhitneyu, wilcoxon  # slow to load, for every command

        found = dict[str, float | None](loss=None, p=None, p_paired=None, p_repeats=None)
        ranks, others = (side.of("mfr", level).mean(axis=0) for side in (self, reference))
        if not len(ranks):
            return found
        units = resampled_units(self._counted(level))
        losses = (
            reference.of(top, level).mean(axis=0) - self.of(top, level).mean(axis=0)
            for top in ("top1", "top5")
        )
        bounds = [_most_lost(_totals(lost, units)) for lost in losses]
        found |= {
            "loss": 0.0 if self is reference else max(bounds),
            "p": float(mannwhitneyu(ranks, others, alternative="greater").pvalue),
            "p_paired": 1.0,
        }
        if (changes := _totals(ranks - others, units).weighted(Mean.PER_BASE).sums.round(9)).any():
            found["p_paired"] = float(
                wilcoxon(changes, alternative="greater", method="approx").pvalue
            )
        ours, theirs = (side.of("top5", level).mean(axis=1) for side in (self, reference))
        if len(ours) > 1:
            found["p_repeats"] = float(mannwhitneyu(ours, theirs, alternative="less").pvalue)
        return found


def _most_lost(losses: Totals) -> float:
    """The upper end of the interval of a mean loss.

    Resampling cannot show a loss that no task happened to have. So the end is at least the share
    that so many tasks can miss by chance.
    """
    unseen = 1 - ((1 - CONFIDENCE) / 2) ** (1 / losses.tasks)
    return float(np.fmax(losses.limits()[1], losses.mean + unseen))


@dataclass(frozen=True)
class Experiment:
    """How a ranker is trained and scored. A learned ranker never sees the task that it ranks."""

    ties: Ties = Ties.WORST
    recipe: Recipe = field(default_factory=Recipe)
    folds: Folds = field(default_factory=Folds)
    tick: Callable[[], None] = lambda: None

    @staticmethod
    def of(
        *,
        features: str = "paper",
        learner: str = Learner.NETWORK,
        seed: int = 0,
        folds: int = Folds.count,
        repeats: int = Folds.repeats,
        folds_by: str = Folds.by,
        ties: str = Ties.WORST,
    ) -> "Experiment":
        """The experiment that these options of `vfit train` describe."""
        names = (TEXT,) if features == TEXT else feature_set(features)
        recipe = Recipe(names, seed, learner=Learner(learner))
        return Experiment(Ties(ties), recipe, Folds(folds, repeats, Grouping(folds_by)))

    def learned(self, cases: ObservedTasks, features: tuple[str, ...] = ()) -> Accuracy:
        """Cross-validates the ranker, with the same folds whatever the features and the budget."""
        recipe = replace(self.recipe, features=features or self.recipe.features)
        runs = cross_validate(cases, recipe, self.folds, self.tick)
        names = [f"repeat {number}" for number in range(len(runs))]
        scored = [
            TaskResult(
                task, task.fault.truth, dict(zip(names, map(Attempt, rankings), strict=True))
            )
            for task, *rankings in zip(cases.tasks, *runs, strict=True)
        ]
        return Accuracy(Results(names, scored, self.ties))

    def formula(self, cases: ObservedTasks, name: str) -> Accuracy:
        """Scores an untrained localizer as `evaluate` does. Its name may end in -no-undo."""
        return self.scored(cases, name, LOCALIZERS[name.removesuffix(NO_UNDO)])

    def scored(self, cases: ObservedTasks, name: str, localizer: Localizer) -> Accuracy:
        scored = [
            localize(
                case.task,
                case.task.fault.truth,
                case.observed or Unobservable(case.unobserved),
                {name: localizer},
            )
            for case in cases.all
        ]
        return Accuracy(Results([name], scored, self.ties))

    def settings(self, cases: ObservedTasks) -> dict[str, object]:
        folds = asdict(self.folds.fitted(cases.tasks))
        return {"ties": self.ties, "training": self.recipe.described(), "folds": folds}

    def warnings(self, cases: ObservedTasks, has_trained: bool = True) -> list[str]:
        found = []
        if has_trained and self.folds.by is Grouping.FAULT:
            found.append(
                "With folds by fault, the ranker is scored on bases that it was trained on."
            )
        elif has_trained and is_one_project(cases.tasks):
            found.append(
                "The tasks are of one project, so the folds go by the faulty function, and the "
                "figures hold for this project alone."
            )
        if has_trained and (folds := self.folds.fitted(cases.tasks)) != self.folds:
            found.append(f"The tasks allow only {folds.count} folds, one for each {folds.by}.")
        if favours_probes(cases.tasks):
            found.append(
                "Probe operators made these faults, which flatters all that uses probes; "
                f"only rows marked {NO_UNDO} are fair."
            )
        return found
