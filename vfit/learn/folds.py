"""Splits tasks for cross-validation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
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

    def draw(self, tasks: Sequence[Task], random: np.random.Generator) -> Integers:
        """Per task, its fold. In a random order, each group goes to the smallest fold so far."""
        groups = [t.fault.cluster if self.by is Grouping.BASE else t.name for t in tasks]
        members = Counter(groups)
        if len(members) < self.count:
            raise InputError(
                f"--folds {self.count}: needs as many {self.by}s, and the tasks have "
                f"{len(members)}; lower it, or see --folds-by and --repeats"
            )
        sizes, fold_of = np.zeros(self.count, int), {}
        for group in random.permutation(sorted(members)).tolist():
            fold_of[group] = fold = int(sizes.argmin())
            sizes[fold] += members[group]
        return np.array([fold_of[group] for group in groups])
