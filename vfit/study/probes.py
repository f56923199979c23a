"""The experiments of Xing et al. on what probes do at a fault: the intuition, and the operators."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from random import Random

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTask, ObservedTasks
from vfit.evaluate.results import bases_of
from vfit.spectra.formulas import Flags, divide
from vfit.spectra.observations import MUTANTS, PATHS, Observations
from vfit.spectra.probes import ProbeTable
from vfit.study.experiment import (
    TASKS,
    Experiment,
    Findings,
    Row,
    StudyColumn,
    StudyTable,
    fraction,
)
from vfit.tasks.task import RecordedTask

METHODS = ("results", "paths")
_DIGITS = 12
_INTUITION_COLUMNS = (
    StudyColumn("dataset", "Dataset"),
    StudyColumn("type", "Type"),
    TASKS,
    StudyColumn("first", "Assertion 1", ".1%"),
    StudyColumn("second", "Assertion 2", ".1%"),
    StudyColumn("both", "Both", ".1%"),
    StudyColumn("no_effect", "No effect at the fault", ".1%"),
)


@dataclass(frozen=True)
class Influence:
    """The effect of the probes of faulty and of correct lines, on failing and on passing tests."""

    faulty_on_failing: float
    faulty_on_passing: float
    correct_on_failing: float
    correct_on_passing: float

    @staticmethod
    def of(case: ObservedTask, probes: ProbeTable, failing: Flags, method: str) -> "Influence":
        is_faulty = case.is_faulty(probes.line)
        pool = _by_paths if method == "paths" else _by_results
        values = (*pool(probes.rows(is_faulty), failing), *pool(probes.rows(~is_faulty), failing))
        return Influence(*(round(value, _DIGITS) for value in values))

    @property
    def first(self) -> bool:
        return self.faulty_on_failing > self.correct_on_failing

    @property
    def second(self) -> bool:
        return self.correct_on_passing > self.faulty_on_passing


def intuition_study(
    datasets: Sequence[ObservedTasks], _: Experiment, max_probes: int | None = None, seed: int = 0
) -> Findings:
    """Algorithm 1: do the probes of faulty lines tell on failing tests, and the others not?"""
    tables, points = [], []
    for method in METHODS:
        rows: list[Row] = []
        for cases in datasets:
            by_type = defaultdict(list)
            for case, observed in having_input(cases, method).observed:
                name, fault_type = case.task.name, case.task.fault.type
                probes = capped(observed, max_probes, Random(f"{seed} {name}"))
                influence = Influence.of(case, probes, observed.failing, method)
                by_type[fault_type].append(influence)
                about = {"dataset": cases.name, "task": name, "type": fault_type, "method": method}
                points.append(about | asdict(influence))
            groups = {"all": [influence for group in by_type.values() for influence in group]}
            groups |= sorted(by_type.items()) if len(by_type) > 1 else ()
            rows += ({"dataset": cases.name, "type": t, **shares(g)} for t, g in groups.items())
        title = f"By {method}: the share of tasks"
        tables.append(StudyTable(method, title, _INTUITION_COLUMNS, rows))
    tables.append(StudyTable("tasks", "", (), points))
    return Findings("intuition", datasets, tables, {"max_probes": max_probes, "seed": seed})


def having_input(cases: ObservedTasks, method: str) -> ObservedTasks:
    return cases.having(PATHS if method == "paths" else MUTANTS)


def shares(influences: Sequence[Influence]) -> Row:
    counts = {
        "first": sum(task.first for task in influences),
        "second": sum(task.second for task in influences),
        "both": sum(task.first and task.second for task in influences),
        "no_effect": sum(
            task.faulty_on_failing == task.faulty_on_passing == 0 for task in influences
        ),
    }
    tasks = len(influences)
    return {"tasks": tasks, **{key: fraction(number, tasks) for key, number in counts.items()}}


def capped(observed: Observations, most: int | None, random: Random) -> ProbeTable:
    """A sample that is blind to the fault. A smaller one is part of a larger one."""
    if most is None:
        return observed.probes
    order = random.sample(range(len(observed.probes)), len(observed.probes))
    return observed.probes.rows(np.array(sorted(order[:most]), np.int64))


def _by_results(pool: ProbeTable, failing: Flags) -> list[float]:
    kills = [pool.kills[:, tests].sum() for tests in (failing, ~failing)]
    return list(map(float, divide(kills, sum(kills))))


def _by_paths(pool: ProbeTable, failing: Flags) -> list[float]:
    distances = (pool.distance[:, tests] for tests in (failing, ~failing))
    return [float(part.mean()) if part.size else 0.0 for part in distances]


MIN_PROBES, MIN_KILL_RATE, MOST_OPERATORS = 6, 0.5, 5
_OPERATOR_COLUMNS = (
    StudyColumn("operator", "Operator"),
    StudyColumn("probes", "Probes", "d"),
    StudyColumn("killed", "Killed", "d"),
    StudyColumn("survived", "Survived", "d"),
    StudyColumn("kill_rate", "Kill rate", ".1%"),
    StudyColumn("mend_rate", "Mends", ".1%"),
    StudyColumn("mend_rate_elsewhere", "Mends elsewhere", ".1%"),
    StudyColumn("chosen", "Chosen"),
)


def operator_study(
    datasets: Sequence[ObservedTasks],
    _: Experiment,
    min_probes: int = MIN_PROBES,
    min_kill_rate: float = MIN_KILL_RATE,
    most: int = MOST_OPERATORS,
) -> Findings:
    """Table 7: what the probes of each operator do on faulty lines."""
    cases = ObservedTasks.joined(datasets)
    at_fault, elsewhere = _tally(cases)
    chosen = chosen_operators(at_fault, min_probes, min_kill_rate, most)
    rows: list[Row] = [
        {
            "operator": operator,
            "probes": counts["probes"],
            "killed": counts["killed"],
            "survived": counts["probes"] - counts["killed"],
            "kill_rate": fraction(counts["killed"], counts["probes"]),
            "mend_rate": fraction(counts["mend"], counts["probes"]),
            "mend_rate_elsewhere": fraction(
                elsewhere[operator]["mend"], elsewhere[operator]["probes"]
            ),
            "chosen": "yes" if operator in chosen else "no",
        }
        for operator, counts in sorted(at_fault.items(), key=lambda p: (-p[1]["probes"], p[0]))
    ]
    if not rows:
        raise InputError(f"{cases.name}: no probe lies on a faulty line")
    title = "Probes on faulty lines; one mends if a failing test passes on it"
    table = StudyTable("operators", title, _OPERATOR_COLUMNS, rows)
    settings = {"min_probes": min_probes, "min_kill_rate": min_kill_rate, "most": most}
    conclusions = {"operators": chosen, "trained_on": bases_of(cases.tasks).listed()}
    recorded = (
        {"recorded": True} if any(isinstance(task, RecordedTask) for task in cases.tasks) else {}
    )
    findings = Findings("operators", [cases], [table], settings, {**conclusions, **recorded})
    if not chosen:
        return replace(
            findings, warnings=["No operator was chosen; lower --min-probes or --min-kill-rate."]
        )
    return replace(
        findings,
        remarks=["With the JSON file as --operators, 'vfit evaluate' uses only the chosen."],
    )


def chosen_operators(
    at_fault: Mapping[str, Mapping[str, int]], min_probes: int, min_kill_rate: float, most: int
) -> list[str]:
    """The operators with the most killed probes, which is their frequency times their kill rate."""
    eligible = (
        operator
        for operator, counts in sorted(at_fault.items())
        if counts["probes"] >= min_probes and counts["killed"] / counts["probes"] >= min_kill_rate
    )
    return sorted(sorted(eligible, key=lambda operator: -at_fault[operator]["killed"])[:most])


def _tally(cases: ObservedTasks) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    """The counts of each operator on faulty lines, and on the other lines."""
    at_fault, elsewhere = (defaultdict[str, Counter[str]](Counter) for _ in range(2))
    for case, observed in cases.observed:
        probes = observed.probes
        for operator, is_faulty, kills, mended in zip(
            probes.operator.tolist(),
            case.is_faulty(probes.line).tolist(),
            probes.kills.sum(axis=1),
            probes.passes[:, observed.failing].sum(axis=1),
            strict=True,
        ):
            counts = (at_fault if is_faulty else elsewhere)[operator]
            counts.update(probes=1, killed=int(kills > 0), mend=int(mended > 0))
    return at_fault, elsewhere
