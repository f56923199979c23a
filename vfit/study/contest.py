"""Measures a localizer on the cases of a study. A learned one never sees the task that it ranks."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace

from vfit.evaluate.cases import Accuracy, Cases
from vfit.evaluate.ranks import Level, Ties
from vfit.learn.folds import Folds, Grouping
from vfit.learn.recipe import Recipe
from vfit.learn.training import cross_validate
from vfit.localize.catalogue import LOCALIZERS, RANDOM

ALPHA = 0.05
FORMULAS = [n for n, each in LOCALIZERS.items() if not each.trained_on.bases and n != RANDOM]
"""The localizers that need no training."""


@dataclass(frozen=True)
class Contest:
    ties: Ties = Ties.WORST
    recipe: Recipe = field(default_factory=Recipe)
    folds: Folds = field(default_factory=Folds)
    tick: Callable[[], None] = lambda: None

    def learned(self, cases: Cases, features: tuple[str, ...] = ()) -> Accuracy:
        """Cross-validated, with the same folds whatever the features and the budget."""
        recipe = replace(self.recipe, features=features or self.recipe.features)
        return cases.accuracy(cross_validate(cases, recipe, self.folds, self.tick), self.ties)

    def formula(self, cases: Cases, name: str) -> Accuracy:
        rankings = [LOCALIZERS[name](case.observed) if case.observed else {} for case in cases.all]
        return cases.accuracy([rankings], Ties.EXPECTED if name == RANDOM else self.ties)

    def settings(self) -> dict[str, object]:
        return {"ties": self.ties, "training": asdict(self.recipe), "folds": asdict(self.folds)}

    def warnings(self) -> list[str]:
        leak = "With folds by fault, the ranker is scored on bases that it was trained on."
        return [leak] if self.folds.by is Grouping.FAULT else []


def compare(one: Accuracy, reference: Accuracy, level: Level) -> dict[str, float | None]:
    """One-sided Mann-Whitney tests of whether `one` is worse.

    `p` is over the tasks' ranks. `p_repeats` is over the Top-1 of each repeat, and so sees only the
    noise of training.
    """
    from scipy.stats import mannwhitneyu  # slow to load, and every command loads this module

    ranks = [each.of("mfr", level) for each in (one, reference)]
    repeats, tasks = ranks[0].shape
    if not tasks:
        return {"p": None, "p_repeats": None}
    ours, theirs = (each.of("top1", level).mean(axis=1) for each in (one, reference))
    by_task = mannwhitneyu(ranks[0].mean(axis=0), ranks[1].mean(axis=0), alternative="greater")
    by_repeat = mannwhitneyu(ours, theirs, alternative="less")
    return {
        "p": float(by_task.pvalue),
        "p_repeats": float(by_repeat.pvalue) if repeats > 1 else None,
    }
