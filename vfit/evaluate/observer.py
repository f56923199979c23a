"""Observes many tasks, and runs only those that the cache lacks."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from vfit.evaluate.cache import CacheEntry
from vfit.runners.catalogue import subject_of
from vfit.runners.runner import Subject, Unobservable
from vfit.runners.single_file.probing import OVER_BUDGET
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.task import Task
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Workers, results

_LEAST_PER_BUILD = 20
"""Fewer subjects that share a build are not worth a second one."""


class Observer:
    def __init__(self, budget: Budget, cache: Path, workers: Workers) -> None:
        self._budget, self._cache, self._workers = budget, cache, workers
        self.cached = self.fresh = 0

    def observe_all(
        self, tasks: Sequence[Task], tick: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[Task, Observations | str]]:
        """Each task once, with its observations or the reason why it has none."""
        subjects, waiting, shared = {}, {}, dict[str, Any]()
        for task in tasks:
            tick()
            if (tests := task.tests()) is None:
                yield task, "it cannot run natively, so it has no tests"
            elif not any(test.fails for test in tests):
                yield task, "it has no failing test"
            else:
                subject = subject_of(task, tests, shared)
                entry = CacheEntry(self._cache, subject, self._budget)
                if found := OVER_BUDGET if entry.was_refused() else entry.load():
                    self.cached += 1
                    yield task, found
                else:
                    subjects[task.name], waiting[task.name] = subject, (task, entry)
        work, jobs = partial(_observe, self._budget), _jobs(subjects, self._workers.slots)
        # A job that breaks off says nothing about its tasks, so it must not enter any figure.
        done = results(self._workers, work, jobs, tick, lambda job: f"observing {min(job)}")
        for name, observed in done if subjects else ():
            task, entry = waiting[name]
            if isinstance(observed, Observations):
                entry.store(observed)
                self.fresh += 1
            elif observed == OVER_BUDGET:
                entry.refuse()
            yield task, observed


def observe_one(task: Task, budget: Budget, cache: Path) -> Observations:
    """Raises Unobservable."""
    [(_, observed)] = Observer(budget, cache, LocalWorkers(1)).observe_all([task])
    if isinstance(observed, str):
        raise Unobservable(f"{task.name}: {observed}")
    return observed


def _jobs(subjects: Mapping[str, Subject], slots: int) -> Iterator[dict[str, Subject]]:
    """Subjects that can share a build go together, and those long jobs go first."""
    groups: dict[Hashable, list[str]] = defaultdict(list)
    for name, subject in subjects.items():
        groups[subject.build_key].append(name)
    for names in sorted(groups.values(), key=len, reverse=True):
        builds = math.ceil(len(names) / subjects[names[0]].most_per_build)
        parts = max(min(slots, len(names) // _LEAST_PER_BUILD), builds)
        yield from ({name: subjects[name] for name in names[at::parts]} for at in range(parts))


def _observe(
    budget: Budget, job: Mapping[str, Subject], machine: Machine
) -> Iterator[tuple[str, Observations | str]]:
    subjects = list(job.values())
    return zip(job, subjects[0].observe_all(subjects, budget, machine), strict=True)
