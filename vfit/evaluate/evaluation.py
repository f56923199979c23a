"""Runs the localizers on a task's observations."""

import time
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.results import Attempt, TaskResult, checked_ranking, has_seen
from vfit.evaluate.run_log import Cost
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
            attempts[name] = Attempt(tied, Cost(0.0), by_chance=True)
        else:
            given = fair if name.endswith(NO_UNDO) else observed
            cost, shortfalls = localizer.cpu_seconds(observed), localizer.shortfalls(observed)
            attempt = Attempt({}, Cost(cost), False, seen[name], tuple(shortfalls))
            if localizer.is_users:
                attempts[name] = _users_attempt(attempt, localizer, given, task)
            else:
                attempts[name] = replace(attempt, ranking=localizer(given))
    return TaskResult(task, truth, attempts)


def _users_attempt(
    attempt: Attempt, localizer: Localizer, observed: Observations, task: Task
) -> Attempt:
    """A user's function is timed, cannot change what others get, and misses where it raises."""
    own, start = deepcopy(observed), time.process_time()
    try:
        attempt = replace(attempt, ranking=checked_ranking(task, localizer(own)))
    except Exception as error:
        reason = f"it raised {type(error).__name__}: {str(error).removeprefix(f'{task.name}: ')}"
        attempt = replace(attempt, shortfalls=(*attempt.shortfalls, reason))
    return replace(
        attempt, cost=Cost((attempt.cost.cpu_seconds or 0) + time.process_time() - start)
    )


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
