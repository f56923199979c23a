"""Splits tasks for cross-validation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from vfit.errors import InputError
from vfit.spectra.formulas import Integers
from vfit.tasks.task import Task


class Grouping(StrEnum):
    BASE = "base"
    FAULT = "fault"
    """As in the paper. A model is then scored on bases that it was trained on."""


@dataclass(frozen=True)
class Folds:
    count: int = 10
    repeats: int = 10
    by: Grouping = Grouping.BASE

    def groups(self, tasks: Sequence[Task]) -> list[str]:
        """For each task, the name of the tasks that lie in one fold with it."""
        if self.by is Grouping.FAULT:
            return [task.name for task in tasks]
        return [t.fault.cluster for t in tasks] if is_one_project(tasks) else families_of(tasks)

    def fitted(self, tasks: Sequence[Task]) -> "Folds":
        """These folds, or one for each group if the tasks have fewer groups."""
        if (groups := len(set(self.groups(tasks)))) < 2:
            raise InputError(
                f"cross-validation needs two {self.by}s, and the tasks have one; "
                "see --folds-by and --repeats"
            )
        return replace(self, count=min(self.count, groups))

    def draw(self, tasks: Sequence[Task], random: np.random.Generator) -> Integers:
        """The fold of each task. In a random order, each group goes to the smallest fold so far."""
        members = Counter(groups := self.groups(tasks))
        sizes, fold_of = np.zeros(self.fitted(tasks).count, int), {}
        for group in random.permutation(sorted(members)).tolist():
            fold_of[group] = fold = int(sizes.argmin())
            sizes[fold] += members[group]
        return np.array([fold_of[group] for group in groups])


def is_one_project(tasks: Sequence[Task]) -> bool:
    return len(set(families_of(tasks))) == 1 and bool(tasks[0].fault.truth.files)


def families_of(tasks: Sequence[Task]) -> list[str]:
    """The family of each task. Two trees can name one family differently, so those are joined."""
    leaders = dict[str, str]()

    def leader(name: str) -> str:
        while name in leaders:
            name = leaders[name]
        return name

    for fault in (task.fault for task in tasks):
        first, *others = sorted(
            {*map(leader, (fault.family, fault.stated_family, fault.base_sha256))}
        )
        leaders |= dict.fromkeys(others, first)
    names = dict[str, str]()
    return [names.setdefault(leader(task.fault.family), task.fault.family) for task in tasks]
