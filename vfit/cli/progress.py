"""Shows a run of the pipeline: a line for each base, and on a terminal a live bar."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from vfit.cli import console
from vfit.cli.notes import note_base, note_set_aside
from vfit.pipeline.turns import TimeBudget
from vfit.store.journal import History
from vfit.store.records import FAILURES, PROGRAMS, USABLE, BaseRecord, CandidateRecord, Outcome
from vfit.store.set_aside import SetAsideTask
from vfit.tasks.fault import EvidenceLevel
from vfit.wording import count, some

_REFRESH_SECONDS = 0.2
LOG_SECONDS = 15
_WITHOUT_CANDIDATES = {
    Outcome.UNSAFE: "not safe",
    Outcome.DUPLICATE: "skipped",
    Outcome.UNUSABLE: "skipped",
}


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


class GenerationProgress(Bar):
    def __init__(self, bases: int, budget: TimeBudget | None = None) -> None:
        super().__init__("bases", bases)
        self._bases, self._budget = bases, budget or TimeBudget()
        self._candidates = self._tasks = self._done = self._worked_on = 0
        self._levels: dict[str, Counter[EvidenceLevel]] = defaultdict(Counter)
        self._judging: set[str] = set()
        self._started = time.monotonic()

    def tick(self) -> None:
        if self._is_due():
            self.update(note=f"| {self._state()}")
            super().tick()

    def level_changed(self, label: str, level: EvidenceLevel) -> None:
        self._levels[label][level] += 1

    def time_spent(
        self, unfinished: Sequence[BaseRecord], unreached: int, history: History
    ) -> None:
        for record in unfinished:
            if record.outcome in USABLE:
                self._show_base(record, history, ", unfinished")
        console.say(
            f"The time budget is spent, with {count(len(unfinished), 'base')} unfinished and "
            f"{unreached} not reached; the same command goes on from here.",
            "yellow",
        )

    def __exit__(self, *details: object) -> None:
        super().__exit__(*details)
        if self._tasks:
            console.say(f"This run made {count(self._tasks, 'task')}, {self._rate()}.")

    def tasks_set_aside(self, label: str, tasks: Sequence[SetAsideTask]) -> None:
        note_set_aside(label, tasks)

    def tasks_back(self, label: str, tasks: int) -> None:
        console.say(f"{label}: brought back {count(tasks, 'task')} that had been set aside")

    def tasks_kept(self, label: str, tasks: int) -> None:
        console.say(f"{label}: keeps its {count(tasks, 'earlier task')}")

    def pruned(self, label: str, tasks: int) -> None:
        if tasks:
            console.say(f"{label}: pruned {count(tasks, 'task')} that had been set aside")

    def journal_mended(self, lines: int) -> None:
        console.warn(f"The journal has {count(lines, 'damaged line')}; their work is done again.")

    def tasks_left(self, label: str, definitions: Sequence[Path]) -> None:
        console.warn(
            f"{label}: has no proof, and vfit removes no task that it did not write as it is; "
            f"remove {some(list(map(str, definitions)))}",
            "bold red",
        )

    def base_gone(self, label: str, tasks: int, spared: int | None) -> None:
        if tasks and spared is None:
            console.say(
                f"{label}: is gone; --prune removes its {count(tasks, 'task')}",
                "yellow",
            )
        elif tasks:
            left = f", and left {spared} that someone edited" if spared else ""
            console.say(f"{label}: is gone; pruned {count(tasks - (spared or 0), 'task')}{left}")

    def candidate_done(self, record: CandidateRecord) -> None:
        self._candidates += 1
        self._tasks += record.outcome is Outcome.TASK
        self._judging.add(record.base)

    def base_done(self, record: BaseRecord, history: History) -> None:
        self.update(advance=1)
        self._done += 1
        self._worked_on += record.base in self._judging or record.outcome not in USABLE
        self._show_base(record, history)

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

    def _show_base(self, record: BaseRecord, history: History, state: str = "") -> None:
        for level, changed in self._levels.pop(record.base, {}).items():
            console.say(f"{record.base}: {count(changed, 'earlier task')} now at the level {level}")
        if record.outcome in USABLE:
            outcomes = history.outcomes(record.base)
            tasks, tried = (
                count(outcomes[Outcome.TASK], "task"),
                count(outcomes.total(), "candidate"),
            )
            apart = f" (verifiers only: {record.not_native})" if record.not_native else ""
            if record.source == PROGRAMS and record.outcome is not Outcome.PROVED:
                apart = f" ({record.outcome}, not proved; {record.reason})"
            console.say(f"{record.base}: {tasks} from {tried}{state}{apart}")
        elif record.outcome not in FAILURES:  # those get their line at the end
            what = _WITHOUT_CANDIDATES.get(record.outcome, "not proved")
            console.say(f"{record.base}: {what} ({record.reason})", "yellow")
        note_base(record)
