"""The observed tasks of a tree with their answers, for training and for studies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.evaluation import without_undoing
from vfit.evaluate.metrics import METRICS, metrics_of
from vfit.evaluate.ranks import Level, Ties, score
from vfit.evaluate.results import require_scorable
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags, Floats, Integers
from vfit.spectra.observations import Observations, Ranking
from vfit.tasks.subset import Subset
from vfit.tasks.task import Task


@dataclass(frozen=True)
class ObservedTask:
    task: Task
    observed: Observations | None
    unobserved: str = ""
    """Why it has no observations."""

    def is_faulty(self, lines: Integers) -> Flags:
        """Per line, whether naming it is a hit."""
        return np.isin(lines, [n for each in self.task.fault.truth.faulty for n in each.lines])

    def within(self, budget: Budget) -> "ObservedTask":
        return replace(self, observed=self.observed.within(budget)) if self.observed else self


@dataclass(frozen=True)
class ObservedTasks:
    """Tasks with both passing and failing tests, in order of their names."""

    name: str
    all: Sequence[ObservedTask]
    budget: Budget
    lacking_tests: int = 0
    """How many other tasks were left out."""
    subset: Subset = field(default_factory=Subset)

    @staticmethod
    def of(
        tree: Path,
        tasks: Sequence[Task],
        subset: Subset,
        budget: Budget,
        observe: Callable[[list[Task]], Iterable[tuple[Task, Observations | str]]],
    ) -> "ObservedTasks":
        if not (headline := [task for task in tasks if task.fault.is_headline]):
            raise InputError(f"{tree}: no task has both passing and failing tests")
        for task in headline:
            require_scorable(task)
        cases = [
            ObservedTask(task, None, found) if isinstance(found, str) else ObservedTask(task, found)
            for task, found in sorted(observe(headline), key=lambda each: each[0].name)
        ]
        if not any(case.observed for case in cases):
            raise InputError(
                f"{tree}: no task could be observed; {cases[0].task.name}: {cases[0].unobserved}"
            )
        return ObservedTasks(tree.resolve().name, cases, budget, len(tasks) - len(cases), subset)

    @staticmethod
    def joined(datasets: Sequence["ObservedTasks"]) -> "ObservedTasks":
        """They have one budget and one subset."""
        return replace(
            datasets[0],
            name=" and ".join(each.name for each in datasets),
            all=[case for each in datasets for case in each.all],
            lacking_tests=sum(each.lacking_tests for each in datasets),
        )

    @cached_property
    def observed(self) -> list[tuple[ObservedTask, Observations]]:
        return [(case, case.observed) for case in self.all if case.observed]

    def within(self, budget: Budget) -> "ObservedTasks":
        return replace(self, all=[case.within(budget) for case in self.all], budget=budget)

    @property
    def tasks(self) -> list[Task]:
        return [case.task for case in self.all]

    def having(self, what: str) -> "ObservedTasks":
        """Without the tasks whose recording lacks that."""
        kept = [e for e in self.all if not (e.observed and what in e.observed.lacks)]
        return replace(self, all=kept)

    def handicapped(self) -> "ObservedTasks":
        """As `evaluate` scores the localizers whose names end in -no-undo."""
        fair = (
            replace(case, observed=case.observed and without_undoing(case.observed, case.task))
            for case in self.all
        )
        return replace(self, all=list(fair))

    def accuracy(self, runs: Iterable[Sequence[Ranking | None]], ties: Ties) -> "Accuracy":
        """Each run has a ranking per case: empty without observations, None if not applicable."""
        values = [
            metrics_of(standing, ties)
            if standing and ranking is not None
            else [np.nan] * len(METRICS)
            for rankings in runs
            for case, ranking in zip(self.all, rankings, strict=True)
            for standing in map(score(case.task.fault.truth, ranking or {}).at, Level)
        ]
        return Accuracy(np.reshape(values, (-1, len(self.all), len(Level), len(METRICS))))


@dataclass(frozen=True, eq=False)
class Accuracy:
    values: Floats
    """Runs by cases by levels by METRICS. NaN where a task does not count at a level."""

    def of(self, metric: str, level: Level) -> Floats:
        """Runs by the tasks that count."""
        values = self.values[:, :, list(Level).index(level), METRICS.index(metric)]
        return np.asarray(values[:, ~np.isnan(values[0])])

    def means(self, level: Level) -> dict[str, float | None]:
        tasks = self.of("mfr", level).shape[1]
        means = {each: float(self.of(each, level).mean()) if tasks else None for each in METRICS}
        return {"tasks": tasks, **means}
