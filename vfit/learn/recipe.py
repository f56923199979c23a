"""What a ranker learns from, how it is trained, and how its tasks are split into folds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from random import Random

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTask
from vfit.localize.catalogue import TEXT
from vfit.localize.features import FEATURE_SETS, PAPER, feature_table
from vfit.spectra.formulas import Flags, Floats, Integers
from vfit.tasks.fault import Maker
from vfit.tasks.task import Task


def feature_set(name: str) -> tuple[str, ...]:
    if name not in FEATURE_SETS:
        raise InputError(f"--features {name}: choose from {', '.join(FEATURE_SETS)}")
    return FEATURE_SETS[name]


class Learner(StrEnum):
    NETWORK = "network"
    TREES = "trees"
    LINEAR = "linear"


@dataclass(frozen=True)
class Boosting:
    """The settings of the trees, under LightGBM's names."""

    num_iterations: int = 200
    num_leaves: int = 8
    learning_rate: float = 0.05
    min_data_in_leaf: int = 60
    feature_fraction: float = 0.4
    lambdarank_truncation_level: int = 10


@dataclass(frozen=True)
class Recipe:
    """The settings of training. The network's defaults are those of Yang et al."""

    features: tuple[str, ...] = PAPER
    """The names of the features. The hidden layer has as many units."""
    seed: int = 0
    epochs: int = 40
    batch_size: int = 64
    learning_rate: float = 1e-3
    dropout: float = 0.3
    margin: float = 0.1
    negatives: int = 10
    """The correct lines that each faulty line is paired with, drawn anew in each epoch."""
    learner: Learner = Learner.NETWORK
    boosting: Boosting = field(default_factory=Boosting)
    penalty: float = 3.0
    """The weight of the squares of a linear ranker's weights, against the loss of one task."""

    @property
    def reads_text(self) -> bool:
        """Whether the ranker is the floor `text`, which weighs terms in place of features."""
        return self.features == (TEXT,)

    def described(self) -> dict[str, object]:
        """The settings that the learner uses, for the record."""
        if self.reads_text:
            return {"features": self.features, "seed": self.seed}
        if self.learner is Learner.TREES:
            return {"features": self.features, "seed": self.seed, **asdict(self.boosting)}
        if self.learner is Learner.LINEAR:
            return {"features": self.features, "penalty": self.penalty}
        others = "learner", "boosting", "penalty"
        return {name: value for name, value in asdict(self).items() if name not in others}

    def random(self, *purpose: str | int) -> np.random.Generator:
        return np.random.default_rng(Random(repr((self.seed, *purpose))).getrandbits(128))


@dataclass(frozen=True, eq=False)
class LabelledLines:
    """One task's features and labels, with a row for each line that a failing test covers."""

    lines: Integers
    table: Floats
    faulty: Flags
    family: str = ""
    """The task's family, in which real and injected faults are told apart."""

    @staticmethod
    def of(case: ObservedTask, features: Sequence[str]) -> "LabelledLines":
        """A task without observations has no rows, and so gets the empty ranking."""
        if case.observed:
            lines, table = feature_table(case.observed, features)
        else:
            lines, table = np.zeros(0, np.int64), np.zeros((0, len(features)))
        fault = case.task.fault
        family = f"{fault.family} {fault.made_by is Maker.PEOPLE}"
        return LabelledLines(lines, table, case.is_faulty(lines), family)

    @property
    def teaches(self) -> bool:
        """Whether the task has a faulty and a correct line to compare."""
        return bool(self.faulty.any() and not self.faulty.all())


class Grouping(StrEnum):
    BASE = "base"
    FAULT = "fault"
    """The paper's way, which scores a model on bases that it was trained on."""


@dataclass(frozen=True)
class Folds:
    count: int = 10
    repeats: int = 10
    by: Grouping = Grouping.BASE

    def groups(self, tasks: Sequence[Task]) -> list[str]:
        """The group of each task. The tasks of a group lie in one fold."""
        if self.by is Grouping.FAULT:
            return [task.name for task in tasks]
        return [t.fault.cluster for t in tasks] if is_one_project(tasks) else families_of(tasks)

    def fitted(self, tasks: Sequence[Task]) -> "Folds":
        """The same folds, or one for each group if the tasks have fewer groups."""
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
