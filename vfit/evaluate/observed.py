"""The observed tasks of a tree with their answers, for training and for studies."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.evaluation import without_undoing
from vfit.evaluate.results import require_scorable
from vfit.runners.runs import Unobservable
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags, Integers
from vfit.spectra.observations import Observations
from vfit.store.editions import Provenance, provenance_of
from vfit.tasks.subset import Subset
from vfit.tasks.task import Task


@dataclass(frozen=True)
class ObservedTask:
    task: Task
    observed: Observations | None
    unobserved: str = ""
    """Why it has no observations."""

    def is_faulty(self, lines: Integers) -> Flags:
        """Whether naming each of these lines is a hit."""
        return np.isin(
            lines, [n for element in self.task.fault.truth.faulty for n in element.lines]
        )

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
    wall_seconds: float = 0.0
    """How long it took to observe those that were not cached."""
    origins: tuple[Provenance, ...] = ()
    """The edition and the checksum of the dataset's tasks, for each tree that gave some."""

    @staticmethod
    def of(
        tree: Path,
        tasks: Sequence[Task],
        subset: Subset,
        budget: Budget,
        observe: Callable[[list[Task]], Iterable[tuple[Task, Observations | Unobservable]]],
    ) -> "ObservedTasks":
        if not (headline := [task for task in tasks if task.fault.is_headline]):
            raise InputError(f"{tree}: no task has both passing and failing tests")
        for task in headline:
            require_scorable(task)
        start = time.monotonic()
        cases = [
            ObservedTask(task, None, str(found))
            if isinstance(found, Unobservable)
            else ObservedTask(task, found)
            for task, found in sorted(observe(headline), key=lambda pair: pair[0].name)
        ]
        if not any(case.observed for case in cases):
            raise InputError(
                f"{tree}: no task could be observed; {cases[0].task.name}: {cases[0].unobserved}"
            )
        lacking, seconds = len(tasks) - len(cases), time.monotonic() - start
        origins = (provenance_of(tree, headline),)
        return ObservedTasks(tree.resolve().name, cases, budget, lacking, subset, seconds, origins)

    @staticmethod
    def joined(datasets: Sequence["ObservedTasks"]) -> "ObservedTasks":
        """One dataset of several, which have the same budget and subset."""
        return replace(
            datasets[0],
            name=" and ".join(dataset.name for dataset in datasets),
            all=[case for dataset in datasets for case in dataset.all],
            lacking_tests=sum(dataset.lacking_tests for dataset in datasets),
            origins=tuple(origin for dataset in datasets for origin in dataset.origins),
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
        """The dataset without the tasks whose recording lacks this input."""
        kept = [case for case in self.all if not (case.observed and what in case.observed.lacks)]
        return replace(self, all=kept)

    def handicapped(self) -> "ObservedTasks":
        """The dataset as the localizers see it whose names end in -no-undo."""
        fair = (
            replace(case, observed=case.observed and without_undoing(case.observed, case.task))
            for case in self.all
        )
        return replace(self, all=list(fair))
