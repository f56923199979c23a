"""Measures a localizer on the cases of a study. A learned one never sees the task that it ranks."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace

from vfit.evaluate.evaluation import NO_UNDO, favours_probes
from vfit.evaluate.observed import Accuracy, ObservedTasks
from vfit.evaluate.ranks import Level, Ties
from vfit.learn.folds import Folds, Grouping, is_one_project
from vfit.learn.recipe import Recipe
from vfit.learn.training import cross_validate
from vfit.localize.catalogue import LOCALIZERS, RANDOM

ALPHA = 0.05
P_VALUE = "p: that it is worse than the first"
FORMULAS = [n for n, each in LOCALIZERS.items() if not each.trained_on.bases and n != RANDOM]
"""The localizers that need no training."""


@dataclass(frozen=True)
class Experiment:
    ties: Ties = Ties.WORST
    recipe: Recipe = field(default_factory=Recipe)
    folds: Folds = field(default_factory=Folds)
    tick: Callable[[], None] = lambda: None

    def learned(self, cases: ObservedTasks, features: tuple[str, ...] = ()) -> Accuracy:
        """Cross-validated, with the same folds whatever the features and the budget."""
        recipe = replace(self.recipe, features=features or self.recipe.features)
        return cases.accuracy(cross_validate(cases, recipe, self.folds, self.tick), self.ties)

    def text(self, cases: ObservedTasks) -> Accuracy:
        """Cross-validated, with the folds of `learned`."""
        from vfit.learn.text import TextExamples  # SciPy is slow to load

        runs = TextExamples(cases).cross_validate(self.folds, self.recipe, self.tick)
        return cases.accuracy(runs, self.ties)

    def formula(self, cases: ObservedTasks, name: str) -> Accuracy:
        localizer, each = LOCALIZERS[name], (case.observed for case in cases.all)
        rankings = [{} if not e else None if localizer.lacking(e) else localizer(e) for e in each]
        return cases.accuracy([rankings], Ties.EXPECTED if name == RANDOM else self.ties)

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


def compare(one: Accuracy, reference: Accuracy, level: Level) -> dict[str, float | None]:
    """One-sided tests of whether `one` is worse.

    `p` is Mann-Whitney's over the tasks' ranks, and `p_paired` Wilcoxon's. `p_repeats` is
    Mann-Whitney's over the Top-1 of each repeat, and so sees only the noise of training.
    """
    from scipy.stats import mannwhitneyu, wilcoxon  # slow to load, for every command

    ranks, others = (each.of("mfr", level).mean(axis=0) for each in (one, reference))
    if not len(ranks):
        return dict.fromkeys(("p", "p_paired", "p_repeats"))
    ours, theirs = (each.of("top1", level).mean(axis=1) for each in (one, reference))
    changes = (ranks - others).round(9)
    return {
        "p": float(mannwhitneyu(ranks, others, alternative="greater").pvalue),
        "p_paired": float(wilcoxon(changes, alternative="greater", method="approx").pvalue)
        if changes.any()
        else 1.0,
        "p_repeats": float(mannwhitneyu(ours, theirs, alternative="less").pvalue)
        if len(ours) > 1
        else None,
    }
