"""Runs the localizers on a task's observations."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.results import Attempt, TaskResult, has_seen
from vfit.localize.catalogue import RANDOM, Localizer
from vfit.runners.runs import Unobservable
from vfit.spectra.analyses import A_PROJECT, ONE_FILE, STATED_RESULTS
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags
from vfit.spectra.observations import Observations
from vfit.spectra.probes import ProbeTable
from vfit.tasks.fault import Maker
from vfit.tasks.result import Oracle
from vfit.tasks.task import ProjectTask, Task
from vfit.tasks.truth import Truth

NO_UNDO = "-no-undo"


def favours_probes(tasks: Iterable[Task]) -> bool:
    return any(task.fault.made_by is Maker.PROBE_OPERATORS for task in tasks)


def require_fair_budget(budget: Budget, tasks: Iterable[Task]) -> None:
    if budget.stops_at_repair and favours_probes(tasks):
        raise InputError(
            "--stop-at-repair: probe operators made these faults, and the fair "
            f"{NO_UNDO} scores need the probes past the repair"
        )


def with_handicaps(
    localizers: Mapping[str, Localizer], tasks: Sequence[Task]
) -> dict[str, Localizer]:
    """The localizers, and for probe-made faults a second entry for each that uses probes."""
    is_favoured = favours_probes(tasks)
    second = {
        name + NO_UNDO: localizer
        for name, localizer in localizers.items()
        if localizer.uses_mutants and is_favoured
    }
    return {**localizers, **second}


def localize(
    task: Task,
    truth: Truth,
    observed: Observations | Unobservable,
    localizers: Mapping[str, Localizer],
) -> TaskResult:
    """Ranks with each localizer. Where nothing was observed, all get the empty ranking."""
    seen = {name: has_seen(localizer.trained_on, task) for name, localizer in localizers.items()}
    if isinstance(observed, Unobservable):
        empty = {
            name: Attempt({}, trained_on_base=seen[name], lacking=_lacking(task, localizer))
            for name, localizer in localizers.items()
        }
        return TaskResult(task, truth, empty, str(observed))
    fair = without_undoing(observed, task)
    attempts = {}
    for name, localizer in localizers.items():
        if lacking := localizer.lacking(observed):
            attempts[name] = Attempt({}, trained_on_base=seen[name], lacking=lacking)
        elif name == RANDOM:  # it ties every element, also one that has no coverage
            tied = {element.first_line: 0.0 for element in truth.elements}
            attempts[name] = Attempt(tied, 0.0, by_chance=True)
        else:
            ranking = localizer(fair if name.endswith(NO_UNDO) else observed)
            cost, shortfalls = (
                localizer.cpu_seconds(observed),
                tuple(localizer.shortfalls(observed)),
            )
            attempts[name] = Attempt(ranking, cost, False, seen[name], shortfalls)
    return TaskResult(task, truth, attempts)


def _lacking(task: Task, localizer: Localizer) -> str:
    """What the localizer needs and the task's kind lacks, as far as that shows without a run."""
    lacks = {
        ONE_FILE: isinstance(task, ProjectTask),
        A_PROJECT: not isinstance(task, ProjectTask),
        STATED_RESULTS: task.fault.oracle is not Oracle.ASSERTION,
    }
    return next((need for need in localizer.needs if lacks.get(need)), "")


def without_undoing(observed: Observations, task: Task) -> Observations:
    """The observations without the probes that undo a fault which a probe operator made."""
    if not favours_probes([task]):
        return observed
    return observed.without_probes(lambda probes: undoing(probes, task))


def undoing(probes: ProbeTable, task: Task) -> Flags:
    """Whether each probe lies on a faulty line, and every test passes on it."""
    return np.asarray(np.isin(probes.line, task.fault.truth.lines) & probes.repairs)
