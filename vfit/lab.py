"""The place where the commands that measure run their tasks."""

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from vfit.evaluate.cache import default_cache
from vfit.evaluate.observer import FurtherLines, Observer
from vfit.evaluate.results import note_on_missing_tasks
from vfit.runners.runs import Unobservable
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.documents import PathLike
from vfit.tasks.subset import Subset, load_tasks
from vfit.tasks.task import Task
from vfit.wording import count, some
from vfit.workers.local import open_workers
from vfit.workers.pool import Tools, Workers


@dataclass(frozen=True)
class Lab:
    """The place where tasks run. The command line overrides how it shows progress and warnings."""

    cache: PathLike | None = None
    jobs: int = field(default_factory=lambda: len(os.sched_getaffinity(0)))
    scheduler: str | None = None

    @property
    def cache_folder(self) -> Path:
        return Path(self.cache or default_cache())

    def warn(self, text: str) -> None:
        warnings.warn(text, stacklevel=2)

    def note(self, text: str) -> None:
        """Hears of something that went as it should."""

    @contextmanager
    def progress(self, unit: str, total: int | None = None) -> Iterator[Callable[..., None]]:
        """Gives a function that is called often, with the number of units that are newly done."""
        yield lambda done=0: None

    def workers(self) -> AbstractContextManager[Workers]:
        return open_workers(self.jobs, self.scheduler, Tools(), self.warn)

    def load(self, tree: Path, subset: Subset) -> list[Task]:
        tasks = load_tasks(tree, subset)
        if note := note_on_missing_tasks(tree):
            self.warn(note)
        return tasks

    def observe(
        self, tasks: Sequence[Task], budget: Budget, further_lines: FurtherLines | None = None
    ) -> Iterator[tuple[Task, Observations | Unobservable]]:
        """Yields each task with its observations, or with the reason why it has none."""
        unobserved = defaultdict(list)
        with (
            self.workers() as workers,
            self.progress("tasks", len(tasks)) as tick,
        ):
            observer = Observer(budget, self.cache_folder, workers, further_lines)
            for task, observed in observer.observe_all(tasks, tick):
                if isinstance(observed, Unobservable):
                    unobserved[str(observed)].append(task.name)
                yield task, observed
                tick(1)
        self.note(
            f"Observed {count(observer.fresh, 'task')}; {observer.cached} came from the cache."
        )
        for reason, names in sorted(unobserved.items(), key=lambda pair: (-len(pair[1]), pair[0])):
            self.warn(f"Not observed, so unranked for all: {some(sorted(names))}: {reason}")
