"""Observes many tasks, and keeps the observations on disk so that no task runs twice."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from vfit import __version__
from vfit.analyses.observe import observe_all
from vfit.analyses.probes import OverBudget
from vfit.errors import VfitError
from vfit.resources import user_cache
from vfit.runners.catalogue import subject_of
from vfit.runners.runner import Subject
from vfit.runners.runs import Unobservable
from vfit.sandbox.machine import Machine
from vfit.spectra import storage
from vfit.spectra.analyses import Analysis
from vfit.spectra.budget import FORMULA, Budget
from vfit.spectra.observations import Observations
from vfit.tasks.documents import write_whole
from vfit.tasks.suite import Test, suite_bytes
from vfit.tasks.task import RecordedTask, Task
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended, Workers

_METHOD = 4
"""Goes up when a change to the probes or the runs would change what is observed."""


def default_cache() -> Path:
    return user_cache() / "observations"


class CacheEntry:
    """The observations of one subject. A damaged file counts as none.

    Its probes are in numbered files, and each analysis has a file of its own.
    """

    def __init__(
        self,
        folder: Path,
        subject: Subject,
        tests: Sequence[Test],
        budget: Budget,
        seen: bytes = b"",
    ) -> None:
        """`seen` is what a run has just shown, on which the stored probes must agree."""
        method = repr((__version__, storage.FORMAT_VERSION, _METHOD, budget.seed)).encode()
        self._stem = folder / _digest(method + subject.identity() + suite_bytes(tests) + seen)
        size = repr(replace(budget.for_probes, line_ratio=float(budget.line_ratio)))
        self._refusal = self._stem.with_suffix(f".{_digest(size.encode())[:16]}.refused")
        self._budget = budget

    def load(self) -> Observations | None:
        analyses = self._analyses()
        if len(analyses) == len(self._budget.analyses) and (probed := self._probed()):
            return replace(probed, analyses=analyses)
        return None

    def lacking(self) -> Budget:
        """What is yet to be observed."""
        stored = self._analyses()
        missing = tuple(name for name in self._budget.analyses if name not in stored)
        probes = 0 if self._probed() else self._budget.probes_per_line
        return replace(self._budget, probes_per_line=probes, analyses=missing)

    def store(self, observed: Observations) -> None:
        """Keeps what was lacking."""
        self._stem.parent.mkdir(parents=True, exist_ok=True)
        for name, analysis in observed.analyses.items():
            write_whole(self._file_of(name), storage.analysis_to_bytes(analysis))
        if not self._probed():
            free = (
                path
                for path, stored in self._files()
                if not stored or observed.budget.includes(stored.budget)
            )
            write_whole(next(free), storage.to_bytes(observed))  # they replace what they include

    def completed(self, observed: Observations) -> Observations:
        """All that the budget asks for, given what was lacking."""
        probed, analyses = self._probed() or observed, {**self._analyses(), **observed.analyses}
        return replace(
            probed,
            budget=self._budget,
            analyses={name: analyses[name] for name in self._budget.analyses},
            notes=tuple(dict.fromkeys((*observed.notes, *probed.notes))),
        )

    def refusal(self) -> OverBudget | None:
        """The error, if this budget proved too large. Finding that out again would take minutes."""
        with suppress(OSError):
            return OverBudget(self._refusal.read_text("utf-8"))
        return None

    def refuse(self, error: OverBudget) -> None:
        self._stem.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self._refusal, str(error).encode())

    def _probed(self) -> Observations | None:
        enough = (
            stored for _, stored in self._files() if stored and stored.budget.includes(self._budget)
        )
        return next((stored.within(self._budget) for stored in enough), None)

    def _analyses(self) -> dict[str, Analysis]:
        found = {}
        for name in self._budget.analyses:
            with suppress(OSError, ValueError):
                found[name] = storage.analysis_from_bytes(self._file_of(name).read_bytes())
        return found

    def _file_of(self, analysis: str) -> Path:
        limit = f"-{self._budget.solver_seconds}" if analysis == FORMULA else ""
        return self._stem.with_suffix(f".{analysis}{limit}.npz")

    def _files(self) -> Iterator[tuple[Path, Observations | None]]:
        """Up to the first that does not exist."""
        for number in count():
            path, stored = self._stem.with_suffix(f".{number}.npz"), None
            with suppress(OSError, ValueError):
                stored = storage.from_bytes(path.read_bytes())
            yield path, stored
            if not path.exists():
                return


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


_LEAST_PER_BUILD = 20
"""Fewer subjects that share a build are not worth a second one."""

Job = Mapping[str, tuple[Subject, Budget]]
"""The subject of each task, by its name, and what is to be observed of it."""


class Observer:
    def __init__(self, budget: Budget, cache: Path, workers: Workers) -> None:
        self._budget, self._cache, self._workers = budget, cache, workers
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
            if recorded := subject.recorded(self._budget):
                self.fresh += 1
                yield task, recorded
            else:
                entry = CacheEntry(self._cache, subject, subject.tests or (), self._budget)
                if found := entry.refusal() or entry.load():
                    self.cached += 1
                    yield task, found
                else:
                    subjects[task.name] = subject, entry.lacking()
                    waiting[task.name] = task, entry
        for name, observed in self._observe_twice(subjects, tick) if subjects else ():
            task, entry = waiting[name]
            if isinstance(observed, Observations):
                entry.store(observed)
                observed = entry.completed(observed)
                self.fresh += 1
            elif isinstance(observed, OverBudget):
                entry.refuse(observed)
            yield task, observed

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
        return not (entry.refusal() or entry.load())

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
