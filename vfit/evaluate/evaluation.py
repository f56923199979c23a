"""task -> observe -> localize -> rank against the truth, for many tasks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from vfit.errors import VfitError
from vfit.evaluate.cache import CacheEntry
from vfit.evaluate.results import Attempt, TaskResult
from vfit.execute.observe import Unobservable
from vfit.execute.server import Machine
from vfit.generate.workers import Ended, run_units
from vfit.localize.catalogue import RANDOM, Localizer
from vfit.sandbox.sandbox import detect_enforcement
from vfit.spectra.observations import Budget, Observations
from vfit.tasks.task import Task
from vfit.tasks.truth import Truth


def cache_entry(task: Task, budget: Budget, cache: Path) -> CacheEntry:
    """Raises Unobservable."""
    tests = task.tests()
    if tests is None:
        raise Unobservable("it cannot run natively, so it has no tests")
    if not any(test.fails for test in tests):
        raise Unobservable("it has no failing test")
    return CacheEntry(cache, task.source(), tests, budget)


class Observer:
    """Runs only the tasks that the cache lacks."""

    def __init__(self, budget: Budget, cache: Path, jobs: int) -> None:
        self._budget, self._cache, self._jobs = budget, cache, jobs
        self.cached = self.fresh = 0

    def observe_all(
        self, tasks: Sequence[Task], tick: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[Task, Observations | str]]:
        """Each task once, with its observations or the reason why it has none."""
        missing = []
        for task in tasks:
            try:
                entry = cache_entry(task, self._budget, self._cache)
            except Unobservable as error:
                yield task, str(error)
                continue
            if observed := entry.load():
                self.cached += 1
                yield task, observed
            else:
                missing.append((task, entry))
            tick()
        if not missing:
            return
        with closing(run_units(_fill, missing, self._jobs, detect_enforcement(), tick)) as items:
            for (task, _), item in items:
                if not isinstance(item, Ended):
                    self.fresh += isinstance(item, Observations)
                    yield task, item
                elif item.failure:
                    # This says nothing about the task, so it must not enter any figure.
                    cause = item.failure.strip().splitlines()[-1]
                    raise VfitError(f"observing {task.name} broke off: {cause}")


def _fill(unit: tuple[Task, CacheEntry], machine: Machine) -> Iterator[Observations | str]:
    try:
        yield unit[1].fill(machine)
    except Unobservable as error:
        yield str(error)


def localize(
    task: Task, truth: Truth, observed: Observations | str, localizers: Mapping[str, Localizer]
) -> TaskResult:
    """Without observations, every localizer gets the empty ranking, the floors too."""
    if isinstance(observed, str):
        return TaskResult(task, truth, dict.fromkeys(localizers, Attempt({})), observed)
    attempts = {
        name: Attempt(localizer(observed), localizer.cpu_seconds(observed), name == RANDOM)
        for name, localizer in localizers.items()
    }
    return TaskResult(task, truth, attempts)
