"""Algorithm 1 of Xing et al.: do probes of faulty lines tell on failing tests, and others not?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from random import Random

import numpy as np

from vfit.evaluate.observed import ObservedTask, ObservedTasks
from vfit.spectra.formulas import Flags, divide
from vfit.spectra.observations import MUTANTS, PATHS, Observations, ProbeMatrix
from vfit.study.findings import TASKS, Column, Findings, Row, Table, fraction

METHODS = ("results", "paths")
_DIGITS = 12
_COLUMNS = (
    Column("dataset", "Dataset"),
    Column("type", "Type"),
    TASKS,
    Column("first", "Assertion 1", ".1%"),
    Column("second", "Assertion 2", ".1%"),
    Column("both", "Both", ".1%"),
    Column("no_effect", "No effect at the fault", ".1%"),
)


@dataclass(frozen=True)
class Influence:
    """Of the probes of faulty and of correct lines, on the failing and on the passing tests."""

    faulty_on_failing: float
    faulty_on_passing: float
    correct_on_failing: float
    correct_on_passing: float

    @staticmethod
    def of(case: ObservedTask, probes: ProbeMatrix, failing: Flags, method: str) -> "Influence":
        is_faulty, pool = case.is_faulty(probes.line), _BY[method]
        values = (*pool(probes.rows(is_faulty), failing), *pool(probes.rows(~is_faulty), failing))
        return Influence(*(round(value, _DIGITS) for value in values))

    @property
    def first(self) -> bool:
        return self.faulty_on_failing > self.correct_on_failing

    @property
    def second(self) -> bool:
        return self.correct_on_passing > self.faulty_on_passing


def intuition(datasets: Sequence[ObservedTasks], max_probes: int | None, seed: int) -> Findings:
    tables, points = [], []
    for method in METHODS:
        rows: list[Row] = []
        for cases in datasets:
            by_type = defaultdict(list)
            for case, observed in having_input(cases, method).observed:
                probes = capped(observed, max_probes, Random(f"{seed} {case.task.name}"))
                influence = Influence.of(case, probes, observed.failing, method)
                by_type[case.task.fault.type].append(influence)
                about = {
                    "dataset": cases.name,
                    "task": case.task.name,
                    "type": case.task.fault.type,
                }
                points.append({**about, "method": method, **asdict(influence)})
            groups = {"all": [each for group in by_type.values() for each in group]}
            groups |= sorted(by_type.items()) if len(by_type) > 1 else ()
            rows += ({"dataset": cases.name, "type": t, **shares(g)} for t, g in groups.items())
        tables.append(Table(method, f"By {method}: the share of tasks", _COLUMNS, rows))
    tables.append(Table("tasks", "", (), points))
    return Findings("intuition", datasets, tables, {"max_probes": max_probes, "seed": seed})


def having_input(cases: ObservedTasks, method: str) -> ObservedTasks:
    return cases.having(PATHS if method == "paths" else MUTANTS)


def shares(influences: Sequence[Influence]) -> Row:
    counts = {
        "first": sum(each.first for each in influences),
        "second": sum(each.second for each in influences),
        "both": sum(each.first and each.second for each in influences),
        "no_effect": sum(not (e.faulty_on_failing or e.faulty_on_passing) for e in influences),
    }
    return {
        "tasks": len(influences),
        **{k: fraction(n, len(influences)) for k, n in counts.items()},
    }


def capped(observed: Observations, most: int | None, random: Random) -> ProbeMatrix:
    """A sample that is blind to the fault. A smaller one is part of a larger one."""
    if most is None:
        return observed.probes
    order = random.sample(range(len(observed.probes)), len(observed.probes))
    return observed.probes.rows(np.array(sorted(order[:most]), np.int64))


def _by_results(pool: ProbeMatrix, failing: Flags) -> list[float]:
    kills = [pool.kills[:, tests].sum() for tests in (failing, ~failing)]
    return list(map(float, divide(kills, sum(kills))))


def _by_paths(pool: ProbeMatrix, failing: Flags) -> list[float]:
    distances = (pool.distance[:, tests] for tests in (failing, ~failing))
    return [float(each.mean()) if each.size else 0.0 for each in distances]


_BY = dict(zip(METHODS, (_by_results, _by_paths), strict=True))
