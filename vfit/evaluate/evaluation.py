"""task -> observe -> localize -> rank against the truth, for many tasks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from vfit.errors import VfitError
from vfit.evaluate.results import Attempt, TaskResult, has_seen
from vfit.evaluate.subjects import Pending, observe_unit, pending, units_of
from vfit.execute.observe import OVER_BUDGET, Unobservable
from vfit.localize.catalogue import RANDOM, Localizer
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags
from vfit.spectra.observations import Observations
from vfit.tasks.task import Maker, Task
from vfit.tasks.truth import Truth
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended, Workers

NO_UNDO = "-no-undo"


class Observer:
    """Runs only the tasks that the cache lacks."""

    def __init__(self, budget: Budget, cache: Path, workers: Workers) -> None:
        self._budget, self._cache, self._workers = budget, cache, workers
        self.cached = self.fresh = 0

    def observe_all(
        self, tasks: Sequence[Task], tick: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[Task, Observations | str]]:
        """Each task once, with its observations or the reason why it has none."""
        missing = []
        for task in tasks:
            try:
                waiting = pending(task, self._budget, self._cache)
            except Unobservable as error:
                yield task, str(error)
                continue
            if observed := waiting.entry.load():
                self.cached += 1
                yield task, observed
            else:
                missing.append(waiting)
            tick()
        if not missing:
            return
        by_name = {each.task.name: each for each in missing}
        work, units = partial(observe_unit, self._budget), units_of(missing, self._workers.slots)
        with closing(self._workers.run(work, units, tick)) as items:
            for unit, item in items:
                if not isinstance(item, Ended):
                    yield self._kept(by_name[item[0]], item[1])
                elif item.failure:
                    # This says nothing about the task, so it must not enter any figure.
                    raise VfitError(f"observing {unit.names[0]} broke off: {item.cause}")

    def _kept(
        self, waiting: Pending, observed: Observations | str
    ) -> tuple[Task, Observations | str]:
        if isinstance(observed, Observations):
            waiting.entry.store(observed)
            self.fresh += 1
        elif observed == OVER_BUDGET:
            waiting.entry.refuse()
        return waiting.task, observed


def observe_one(task: Task, budget: Budget, cache: Path) -> Observations:
    """Raises Unobservable."""
    [(_, observed)] = Observer(budget, cache, LocalWorkers(1)).observe_all([task])
    if isinstance(observed, str):
        raise Unobservable(f"{task.name}: {observed}")
    return observed


def favours_probes(tasks: Iterable[Task]) -> bool:
    return any(task.fault.made_by is Maker.PROBE_OPERATORS for task in tasks)


def with_handicaps(
    localizers: Mapping[str, Localizer], tasks: Sequence[Task]
) -> dict[str, Localizer]:
    """Where probe operators made faults, each localizer that uses probes is scored twice."""
    is_favoured = favours_probes(tasks)
    second = {
        name + NO_UNDO: each
        for name, each in localizers.items()
        if each.runs_probes and is_favoured
    }
    return {**localizers, **second}


def localize(
    task: Task, truth: Truth, observed: Observations | str, localizers: Mapping[str, Localizer]
) -> TaskResult:
    """Without observations, every localizer gets the empty ranking, the floors too."""
    seen = {name: has_seen(each.trained_on, task) for name, each in localizers.items()}
    if isinstance(observed, str):
        empty = {name: Attempt({}, trained_on_base=seen[name]) for name in localizers}
        return TaskResult(task, truth, empty, observed)
    fair = without_undoing(observed, task)
    attempts = {
        name: Attempt(
            each(fair if name.endswith(NO_UNDO) else observed),
            each.cpu_seconds(observed),
            name == RANDOM,
            seen[name],
        )
        for name, each in localizers.items()
    }
    return TaskResult(task, truth, attempts)


def without_undoing(observed: Observations, task: Task) -> Observations:
    """Unchanged, unless a probe operator made the fault."""
    if not favours_probes([task]):
        return observed
    return replace(observed, probes=observed.probes.rows(~undoing(observed, task)))


def undoing(observed: Observations, task: Task) -> Flags:
    """Per probe, whether it lies on a faulty line, and every test passes on it."""
    probes = observed.probes
    return np.asarray(np.isin(probes.line, task.fault.truth.lines) & probes.passes.all(axis=1))
