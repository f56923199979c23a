"""Shows a run of the pipeline: a line for each base, and on a terminal a live bar."""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from vfit.cli import console
from vfit.cli.notes import note_base
from vfit.store.journal import History
from vfit.store.records import FAILURES, USABLE, BaseRecord, CandidateRecord, Outcome
from vfit.wording import count, some

_REFRESH_SECONDS = 0.2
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
        self._drawn = 0.0

    def update(self, advance: int = 0, note: str | None = None) -> None:
        self._progress.update(self._task, advance=advance, description=note)

    def tick(self) -> None:
        if time.monotonic() - self._drawn > _REFRESH_SECONDS:
            self._drawn = time.monotonic()
            self._progress.refresh()

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()


class GenerationProgress(Bar):
    def __init__(self, bases: int) -> None:
        super().__init__("bases", bases)
        self._candidates = self._tasks = 0
        self._withdrawn: Counter[str] = Counter()

    def task_withdrawn(self, label: str) -> None:
        self._withdrawn[label] += 1

    def journal_mended(self, lines: int) -> None:
        console.warn(f"The journal has {count(lines, 'damaged line')}; their work is done again.")

    def proof_outdated(self, label: str, tasks: int, why: str) -> None:
        console.say(
            f"{label}: its proof no longer counts, as {why}; "
            f"it is judged again, with its {count(tasks, 'task')}",
            "yellow",
        )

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
        self.update(
            note=f"| {count(self._candidates, 'candidate')} | {count(self._tasks, 'new task')}"
        )

    def base_done(self, record: BaseRecord, history: History) -> None:
        self.update(advance=1)
        if gone := self._withdrawn[record.base]:
            why = "the base, its verdict or a fault type changed"
            console.say(f"{record.base}: withdrew {count(gone, 'earlier task')}: {why}", "yellow")
        if record.outcome in USABLE:
            outcomes = history.outcomes(record.base)
            tasks, tried = (
                count(outcomes[Outcome.TASK], "task"),
                count(outcomes.total(), "candidate"),
            )
            apart = f" (verifiers only: {record.not_native})" if record.not_native else ""
            console.say(f"{record.base}: {tasks} from {tried}{apart}")
        elif record.outcome not in FAILURES:  # those get their line at the end
            what = _WITHOUT_CANDIDATES.get(record.outcome, "not proved")
            console.say(f"{record.base}: {what} ({record.reason})", "yellow")
        note_base(record)
