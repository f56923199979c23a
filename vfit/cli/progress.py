"""What a command says beside its result: its progress, and notes on its inputs."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Self

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from vfit.cli import console
from vfit.pipeline.recording import Listener
from vfit.sandbox.limits import Deadline
from vfit.sandbox.sandbox import detect_enforcement
from vfit.store.records import USABLE, BaseRecord, CandidateRecord, Outcome, Record
from vfit.tasks.task import Task
from vfit.wording import count, some

_REFRESH_SECONDS = 0.2
LOG_SECONDS = 15


class Bar:
    """A progress bar. `tick` redraws it, and not a thread, which a fork would not keep."""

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
    def __init__(self, bases: int, budget: Deadline | None = None) -> None:
        super().__init__("bases", bases)
        self._bases, self._budget = bases, budget or Deadline()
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
        """An estimate from the bases done in this run, and at most what the budget leaves."""
        spent, left = time.monotonic() - self._started, self._budget.left
        if self._worked_on:
            left = min(left, spent / self._worked_on * (self._bases - self._done))
        return (
            "time left not known yet"
            if left == math.inf
            else f"{timedelta(seconds=int(left))} left"
        )


def note_older_tasks(tasks: Sequence[Task], tree: Path) -> None:
    if outdated := sum(task.is_outdated for task in tasks):
        console.warn(
            f"{tree} has {count(outdated, 'task')} whose elements or proof follow older rules. "
            "They count as stored; 'vfit migrate' brings them up to date."
        )


def note_failures(failures: Mapping[str, Record], tree: Path) -> None:
    for name, record in failures.items():
        reason = " ".join(record.reason.split())
        if record.outcome is Outcome.DISAGREEMENT:
            reason += "; this is a bug in a verifier or in vfit, and gives no task"
        console.warn(
            f"{record.outcome.upper()}: {name}: {reason} (see {tree / record.log})", "bold red"
        )


def note_left_out(reasons: Mapping[str, str]) -> None:
    """Lists the files that are left out, given the reason for each path."""
    by_reason = defaultdict(list)
    for path, reason in reasons.items():
        by_reason[reason].append(path)
    for reason, paths in by_reason.items():
        console.say(f"Left out ({reason}): {some(paths)}", "yellow")


def warn_of_weak_limits() -> None:
    for shortfall in detect_enforcement().shortfalls:
        console.warn(shortfall)


@contextmanager
def resumable(hint: str = "") -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        console.warn(f"Interrupted. The same command goes on from here. {hint}".strip())
        raise typer.Exit(130) from None
