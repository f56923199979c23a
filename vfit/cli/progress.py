"""Shows a run of the pipeline: a line for each base, and on a terminal a live bar."""

import math
import time
from datetime import timedelta
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from vfit.cli import console
from vfit.pipeline.recording import Listener
from vfit.pipeline.turns import TimeBudget
from vfit.store.records import USABLE, BaseRecord, CandidateRecord, Outcome
from vfit.wording import count

_REFRESH_SECONDS = 0.2
LOG_SECONDS = 15


class Bar:
    """Redrawn by `tick`, not by a thread, which would not survive forking a worker."""

    def __init__(self, unit: str, total: int | None, screen: Console = console.out) -> None:
        self._progress = Progress(
            BarColumn(),
            *([] if total is None else [MofNCompleteColumn()]),
            TextColumn(unit + " {task.description}"),
            TimeElapsedColumn(),
            console=screen,
            auto_refresh=False,
            transient=True,
            disable=not screen.is_terminal,
        )
        self._task = self._progress.add_task("", total=total)
        self._drawn, self._logged = 0.0, time.monotonic()
        self._screen, self._unit = screen, unit

    def update(self, advance: int = 0, note: str | None = None) -> None:
        self._progress.update(self._task, advance=advance, description=note)

    def show(self, done: int, total: int) -> None:
        self._progress.update(self._task, completed=done, total=total)
        self.tick()

    def tick(self) -> None:
        """A log gets a line now and then, in place of the bar."""
        if self._is_due():
            self._drawn = time.monotonic()
            self._progress.refresh()
        if not self._screen.is_terminal and time.monotonic() - self._logged > LOG_SECONDS:
            self._logged, [task] = time.monotonic(), self._progress.tasks
            total = "" if task.total is None else f" of {task.total:.0f}"
            line = f"Progress: {task.completed:.0f}{total} {self._unit} {task.description}".strip()
            (console.say if self._screen is console.out else console.warn)(line, "")

    def _is_due(self) -> bool:
        return time.monotonic() - self._drawn > _REFRESH_SECONDS

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()


class GenerationProgress(Bar, Listener):
    def __init__(self, bases: int, budget: TimeBudget | None = None) -> None:
        super().__init__("bases", bases)
        self._bases, self._budget = bases, budget or TimeBudget()
        self._candidates = self._tasks = self._done = self._worked_on = 0
        self._judging: set[str] = set()
        self._started = time.monotonic()

    def say(self, text: str, is_notable: bool = False) -> None:
        console.say(text, "yellow" if is_notable else "")

    def warn(self, text: str) -> None:
        console.warn(text)

    def candidate_done(self, record: CandidateRecord) -> None:
        self._candidates += 1
        self._tasks += record.outcome is Outcome.TASK
        self._judging.add(record.base)

    def base_done(self, record: BaseRecord) -> None:
        self.update(advance=1)
        self._done += 1
        self._worked_on += record.base in self._judging or record.outcome not in USABLE

    def tick(self) -> None:
        if self._is_due():
            self.update(note=f"| {self._state()}")
            super().tick()

    def __exit__(self, *details: object) -> None:
        super().__exit__(*details)
        if self._tasks:
            console.say(f"This run made {count(self._tasks, 'task')}, {self._rate()}.")

    def _state(self) -> str:
        made = f"{count(self._candidates, 'candidate')} | {count(self._tasks, 'new task')}"
        return f"{made} | {self._rate()} | {self._time_left()}"

    def _rate(self) -> str:
        return f"{self._tasks * 60 / (time.monotonic() - self._started):.1f} tasks per minute"

    def _time_left(self) -> str:
        """By the bases that this run has worked on, and at most what the budget leaves."""
        spent, left = time.monotonic() - self._started, self._budget.left
        if self._worked_on:
            left = min(left, spent / self._worked_on * (self._bases - self._done))
        return (
            "time left not known yet"
            if left == math.inf
            else f"{timedelta(seconds=int(left))} left"
        )
