"""Other ways to choose probes, and more features, against the paper's configuration.

    python -m perf.selection fl-benchmarks --set fl-benchmarks/sets/train.set

Give it the training split alone. Each way selects from one exhaustive run, at r = 70%.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from vfit.cli.groups import Choice, Exhaustive
from vfit.cli.observing import load_observed
from vfit.evaluate.observed import Accuracy, ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.learn.folds import Folds
from vfit.localize.features import FEATURE_SETS
from vfit.spectra.budget import POOL, Budget
from vfit.spectra.observations import Observations
from vfit.study.budget import Cost
from vfit.study.experiment import Experiment
from vfit.study.operators import operator_study

Pick = Callable[[Observations, list[int]], list[int]]
"""From the rows of one line's probes, in their seeded order."""


def selected(cases: ObservedTasks, pick: Pick) -> ObservedTasks:
    def narrowed(observed: Observations) -> Observations:
        probes = observed.probes
        lines = (np.flatnonzero(probes.line == line).tolist() for line in np.unique(probes.line))
        rows = sorted(row for line in lines for row in pick(observed, line))
        return replace(observed, probes=probes.rows(np.array(rows, np.int64)))

    return replace(cases, all=[replace(c, observed=narrowed(o)) for c, o in cases.observed])


def varied(observed: Observations, rows: list[int]) -> list[int]:
    operators = observed.probes.operator[rows].tolist()
    repeats = {row: operators[:at].count(operators[at]) for at, row in enumerate(rows)}
    return sorted(rows, key=repeats.__getitem__)[:3]


def while_mending(observed: Observations, rows: list[int]) -> list[int]:
    return rows[:3] if observed.probes.passes[rows[0], observed.failing].any() else rows[:1]


def ways(exhaustive: ObservedTasks) -> dict[str, ObservedTasks]:
    study = operator_study(exhaustive, 6, 0.7)
    gain = {
        row["operator"]: row["mend_rate"] - (row["mend_rate_elsewhere"] or 0)
        for row in study.rows("operators")
    }
    pool = exhaustive.within(Budget(probes_per_line=POOL))
    return {
        "The paper's: m = 3": pool.within(Budget()),
        "m = 2": pool.within(Budget(probes_per_line=2)),
        "By yield": selected(
            pool, lambda o, rows: sorted(rows, key=lambda r: -gain.get(o.probes.operator[r], 0))[:3]
        ),
        "By kill rate": pool.within(Budget(operators=tuple(study.conclusions["operators"]))),
        "Varied": selected(pool, varied),
        "Stop a line": selected(pool, while_mending),
        "Stop at a repair": pool.within(Budget(stops_at_repair=True)),
    }


def cells(accuracy: Accuracy) -> str:
    means = accuracy.means(Level.LINE)
    return f"{100 * means['top1']:.1f} | {100 * means['top5']:.1f} | {means['exam']:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--set", type=Path, required=True)
    parser.add_argument("--cache", type=Path)
    given = parser.parse_args()
    observing = Exhaustive(cache=given.cache)
    exhaustive = load_observed(given.tree, Choice(sets=[given.set]), observing)
    experiment, tried = Experiment(folds=Folds(5, 2)), ways(exhaustive)
    runs = [(name, cases, "paper") for name, cases in tried.items()]
    print("| Way | Runs | MUSE Top-1 | Top-5 | EXAM | Learned Top-1 | Top-5 | EXAM |")
    for name, cases, features in [*runs, ("Extended features", runs[0][1], "extended")]:
        muse, learned = (
            experiment.formula(cases, "muse"),
            experiment.learned(cases, FEATURE_SETS[features]),
        )
        print(
            f"| {name} | {Cost.of(cases).runs:,.0f} | {cells(muse)} | {cells(learned)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
