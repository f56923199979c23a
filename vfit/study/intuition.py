"""The experiments of Xing et al. on whether probes act differently on faulty lines."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from random import Random

import numpy as np

from vfit.evaluate.observed import ObservedTask, ObservedTasks
from vfit.evaluate.ranks import Level, score
from vfit.localize import baselines
from vfit.localize.catalogue import LOCALIZERS
from vfit.spectra.formulas import Flags, divide
from vfit.spectra.observations import MUTANTS, PATHS, Observations
from vfit.spectra.probes import ProbeTable
from vfit.study.experiment import (
    DATASET,
    TASKS,
    Experiment,
    Findings,
    Row,
    StudyColumn,
    StudyTable,
    fraction,
    interval_of,
    share_with_interval,
)
from vfit.study.fixes import equal_to_fix
from vfit.tasks.fault import Fault
from vfit.tasks.task import Task

METHODS = ("results", "paths")
_DIGITS = 12
_GROUPS: Mapping[str, Callable[[Fault], str]] = {
    "type": lambda fault: fault.type,
    "project": lambda fault: fault.category if fault.truth.files else "none",
    "faults": lambda fault: str(len(fault.truth.faults) or 1),
}
"""Each of these gives the tables a row for each of its values, if it has several."""
_SHARES = (
    DATASET,
    *(StudyColumn(key, key.capitalize()) for key in _GROUPS),
    TASKS,
    StudyColumn("first", "Assertion 1", ".1%"),
    StudyColumn("second", "Assertion 2", ".1%"),
    StudyColumn("both", "Both", ".1%"),
    *interval_of("both"),
    StudyColumn("no_effect", "No effect at the fault", ".1%"),
)
_TOP = (
    DATASET,
    TASKS,
    StudyColumn("path_top1", "Top-1 of path", ".1%"),
    StudyColumn("muse_top1", "Top-1 of muse", ".1%"),
    StudyColumn("top_probes", "Top probes there", "d"),
    StudyColumn("equal", "Equal the fix", ".1%"),
    *interval_of("equal"),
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

    @property
    def holds(self) -> bool:
        """Whether the paper's first and second assertion both hold."""
        return self.first and self.second


def statements_of(task: Task, max_lines: int | None, seed: int) -> tuple[int, ...]:
    """All lines of a task's elements, or the faulty ones and a seeded sample of the others."""
    truth = task.fault.truth
    faulty = {element.first_line for element in truth.faulty}
    others = sorted({element.first_line for element in truth.elements} - faulty)
    Random(f"{seed} {task.name}").shuffle(others)
    return tuple(sorted(faulty.union(others[:max_lines])))


def intuition_study(
    datasets: Sequence[ObservedTasks],
    experiment: Experiment,
    max_probes: int | None = None,
    seed: int = 0,
    beta: float = 1.0,
) -> Findings:
    """Algorithm 1: do the probes of faulty lines tell on failing tests, and the others not?"""
    tables, points = [], list[Row]()
    for method in METHODS:
        rows = list[Row]()
        for cases in datasets:
            found = []
            for case, observed in having_input(cases, method).observed:
                name, fault = case.task.name, case.task.fault
                probes = capped(observed, max_probes, Random(f"{seed} {name}"))
                influence = Influence.of(case, probes, observed.failing, method)
                found.append((fault, influence))
                about = {"dataset": cases.name, "task": name, "type": fault.type, "method": method}
                points.append(about | asdict(influence))
            rows += ({"dataset": cases.name, **row} for row in _by_group(found))
        tables.append(StudyTable(method, f"By {method}: the share of tasks", _SHARES, rows))
    title = "A top probe is the most suspicious on a faulty line that muse ranks first"
    tables += [
        StudyTable("top", title, _TOP, [_top(cases, experiment, beta) for cases in datasets]),
        StudyTable("tasks", "", (), points),
    ]
    settings = {"max_probes": max_probes, "seed": seed, "beta": beta}
    findings = Findings("intuition", datasets, tables, settings)
    if datasets[0].budget.line_ratio:
        return findings
    remark = "Only a sample of the correct lines got probes, which flatters the figures for Top-1."
    return replace(findings, remarks=[remark])


def having_input(cases: ObservedTasks, method: str) -> ObservedTasks:
    return cases.having(PATHS if method == "paths" else MUTANTS)


def capped(observed: Observations, most: int | None, random: Random) -> ProbeTable:
    """A sample that is blind to the fault. A smaller one is part of a larger one."""
    if most is None:
        return observed.probes
    order = random.sample(range(len(observed.probes)), len(observed.probes))
    return observed.probes.rows(np.array(sorted(order[:most]), np.int64))


def _by_group(found: Sequence[tuple[Fault, Influence]]) -> Iterator[Row]:
    everything = dict.fromkeys(_GROUPS, "all")
    yield {**everything, **_shares(found)}
    for key, value_of in _GROUPS.items():
        groups = defaultdict(list)
        for fault, influence in found:
            groups[value_of(fault)].append((fault, influence))
        for value in sorted(groups) if len(groups) > 1 else ():
            yield {**everything, key: value, **_shares(groups[value])}


def _shares(found: Sequence[tuple[Fault, Influence]]) -> Row:
    faults, tasks = [fault for fault, _ in found], [influence for _, influence in found]
    silent = sum(task.faulty_on_failing == task.faulty_on_passing == 0 for task in tasks)
    return {
        "tasks": len(tasks),
        "first": fraction(sum(task.first for task in tasks), len(tasks)),
        "second": fraction(sum(task.second for task in tasks), len(tasks)),
        **share_with_interval("both", [task.holds for task in tasks], faults),
        "no_effect": fraction(silent, len(tasks)),
    }


def _top(cases: ObservedTasks, experiment: Experiment, beta: float) -> Row:
    """The paper's section 2.2: does MUSE succeed because a probe happens to be the fix?"""
    is_fix, equal, faults = equal_to_fix(cases), list[bool](), list[Fault]()
    for case, observed in cases.observed:
        task, is_faulty = case.task, case.is_faulty(observed.probes.line)
        is_found = score(task.fault.truth, baselines.muse(observed)).line.top(1, experiment.ties)
        if is_found == 1 and task.name in is_fix and is_faulty.any():
            scores = baselines.muse_of_probes(observed)[is_faulty]
            own = is_fix[task.name][is_faulty][np.isclose(scores, scores.max())].tolist()
            equal += own
            faults += [task.fault] * len(own)
    path = replace(LOCALIZERS["path"], rank=partial(baselines.path, beta=beta))
    top1 = {
        f"{name}_top1": experiment.scored(cases, name, localizer).means(Level.LINE)["top1"]
        for name, localizer in (("path", path), ("muse", LOCALIZERS["muse"]))
    }
    return {
        "dataset": cases.name,
        "tasks": len(cases.all),
        **top1,
        "top_probes": len(equal),
        **share_with_interval("equal", equal, faults),
    }


def _by_results(pool: ProbeTable, failing: Flags) -> list[float]:
    kills = [pool.kills[:, tests].sum() for tests in (failing, ~failing)]
    return list(map(float, divide(kills, sum(kills))))


def _by_paths(pool: ProbeTable, failing: Flags) -> list[float]:
    distances = (pool.distance[:, tests] for tests in (failing, ~failing))
    return [float(part.mean()) if part.size else 0.0 for part in distances]
