"""Observes many tasks, but for those whose observations are cached."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from vfit.analyses.observe import observe_all
from vfit.errors import VfitError
from vfit.evaluate.cache import CacheEntry
from vfit.runners.catalogue import subject_of
from vfit.runners.runner import Subject
from vfit.runners.runs import Unobservable
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.suite import Test
from vfit.tasks.task import RecordedTask, Task
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended, Workers

_LEAST_PER_BUILD = 20
"""Fewer subjects that share a build are not worth a second one."""

Job = Mapping[str, tuple[Subject, Budget]]
"""The subject of each task, by its name, and what is to be observed of it."""


FurtherLines = Callable[[Task], tuple[int, ...]]


class Observer:
    def __init__(
        self,
        budget: Budget,
        cache: Path,
        workers: Workers,
        further_lines: FurtherLines | None = None,
    ) -> None:
        self._budget, self._cache, self._workers = budget, cache, workers
        self._further_lines = further_lines or (lambda task: ())
        self.cached = self.fresh = 0

    def observe_all(
        self, tasks: Sequence[Task], tick: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[Task, Observations | Unobservable]]:
        """Yields each task once, with its observations or the reason why it has none."""
        subjects, waiting, shared = {}, {}, dict[str, Any]()
        for task in tasks:
            tick()
            try:
                subject = subject_of(task, usable_tests(task), shared)
            except Unobservable as error:
                yield task, error
                continue
            budget = replace(self._budget, further_lines=self._further_lines(task))
            if recorded := subject.recorded(budget):
                self.fresh += 1
                yield task, recorded
            else:
                entry = CacheEntry(self._cache, subject, subject.tests or (), budget)
                if found := entry.load():
                    self.cached += 1
                    yield task, found
                else:
                    subjects[task.name] = subject, entry.lacking()
                    waiting[task.name] = task, entry
        for name, observed in self._observe_twice(subjects, tick) if subjects else ():
            task, entry = waiting[name]
            self.fresh += isinstance(observed, Observations)
            yield task, entry.completed(observed)

    def _observe_twice(
        self, subjects: Job, tick: Callable[[], None]
    ) -> Iterator[tuple[str, Observations | Unobservable]]:
        """A subject whose job breaks off is tried again alone. If all do, it is an error."""
        left, causes = dict(subjects), dict[str, str]()
        alone = ({name: subjects[name]} for name in subjects if name in left)
        for jobs in _jobs(subjects, self._workers.slots), alone:
            with closing(self._workers.run(_observe, jobs, tick)) as items:
                for job, item in items:
                    if isinstance(item, Ended):
                        causes |= dict.fromkeys(job, item.cause)
                    elif left.pop(item[0], None):
                        yield item
        if len(left) == len(subjects) and not self.cached:
            raise VfitError(f"observing {min(left)} broke off: {causes[min(left)]}")
        yield from (
            (name, Unobservable(f"observing it broke off twice: {causes[name]}")) for name in left
        )


def usable_tests(task: Task) -> list[Test]:
    """A task's tests. Raises Unobservable unless one fails."""
    if (tests := task.tests()) is None:
        raise Unobservable("it cannot run natively, so it has no tests")
    if not any(test.fails for test in tests):
        raise Unobservable("it has no failing test")
    return tests


def cached_tasks(tasks: Sequence[Task], budget: Budget, cache: Path) -> list[Task]:
    """The tasks that need no run. One without a failing test never does."""
    shared = dict[str, Any]()

    def needs_run(task: Task) -> bool:
        tests = task.tests() or ()
        if isinstance(task, RecordedTask) or not any(test.fails for test in tests):
            return False
        entry = CacheEntry(cache, subject_of(task, tests, shared), tests, budget)
        return not entry.load()

    return [task for task in tasks if not needs_run(task)]


def observe_one(task: Task, budget: Budget, cache: Path) -> Observations:
    """Raises Unobservable."""
    [(_, observed)] = Observer(budget, cache, LocalWorkers(1)).observe_all([task])
    if isinstance(observed, Unobservable):
        raise Unobservable(f"{task.name}: {observed}")
    return observed


def _jobs(subjects: Job, slots: int) -> Iterator[Job]:
    """Subjects that can share a build go together, and those long jobs go first."""
    groups: dict[Hashable, list[str]] = defaultdict(list)
    for name, (subject, budget) in subjects.items():
        groups[subject.build_key, budget].append(name)
    for names in sorted(groups.values(), key=len, reverse=True):
        builds = math.ceil(len(names) / subjects[names[0]][0].most_per_build)
        parts = max(min(slots, len(names) // _LEAST_PER_BUILD), builds)
        yield from ({name: subjects[name] for name in names[at::parts]} for at in range(parts))


def _observe(job: Job, machine: Machine) -> Iterator[tuple[str, Observations | Unobservable]]:
    subjects, budgets = zip(*job.values(), strict=True)
    return zip(job, observe_all(subjects, budgets[0], machine), strict=True)
