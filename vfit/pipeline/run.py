"""source of faults -> jobs -> judge, in workers -> store. Only this process writes to the tree."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from vfit.pipeline.planning import Planner
from vfit.pipeline.recording import Listener, Recorder
from vfit.pipeline.sharing import SHARE_AFTER_SECONDS, JobQueue
from vfit.pipeline.turns import Begun, Turns
from vfit.pipeline.work import work_on
from vfit.repairs.contributions import rematch
from vfit.sandbox.limits import Deadline, OutOfTime
from vfit.sources.source import Conclusion, FaultSource
from vfit.store.index import refresh_index
from vfit.store.journal import History, Journal
from vfit.store.manifest_progress import import_manifest
from vfit.store.migration import require_migrated
from vfit.store.records import USABLE, Record
from vfit.tasks.fixes import fixes_file
from vfit.tasks.inputs import Entry
from vfit.tasks.tree import locked
from vfit.wording import count
from vfit.workers.pool import Workers


@dataclass(frozen=True)
class Made:
    """How a run of the pipeline went."""

    conclusion: Conclusion
    status: int
    """The exit status, which is 0 for a success."""
    failures: dict[str, Record]
    """The outcomes that need the user's attention, by the name of their base or candidate."""


def make_tasks(
    source: FaultSource,
    tree: Path,
    workers: Workers,
    listener: Listener,
    prune: bool = False,
    share_after: float = SHARE_AFTER_SECONDS,
    budget: Deadline | None = None,
) -> Made:
    """Does what earlier runs on the tree left undone, and brings its fixes and index up to date."""
    budget = budget or Deadline()
    require_migrated(tree, source.kind)
    with locked(tree):
        with Journal(tree, source.policy.strict) as journal:
            _begin_run(source, tree, journal, workers, listener)
            recorder = Recorder(source, tree, journal, listener)
            planner = Planner(source, tree, journal, recorder, listener)
            run = _Run(source, journal, planner, recorder, listener, workers, budget, share_after)
            run.judge(source.entries)
            for label in journal.bases:
                recorder.announce_set_aside(label)
            if prune and not _status(source, journal):
                planner.prune()
                if journal.reopened and budget.left:  # near-copies may take the pruned edits
                    run.judge([])
            else:
                planner.report_gone_bases(prune)
        for warning in refresh_index(tree, _place_orphaned_fixes(source, tree, listener)):
            listener.warn(warning)
        conclusion = source.conclusion(journal, tree)
        return Made(conclusion, _status(source, journal), _failures(source, journal))


def _status(source: FaultSource, history: History) -> int:
    return 1 if _failures(source, history) else source.status(history)


def _failures(source: FaultSource, history: History) -> dict[str, Record]:
    return history.failures(entry.label for entry in source.entries if entry.label in history.bases)


def _begin_run(
    source: FaultSource, tree: Path, journal: Journal, workers: Workers, listener: Listener
) -> None:
    tools = source.tools.versions()
    making, place = source.making and asdict(source.making), str(tree.resolve())
    journal.append("run", limits=workers.limits, tools=tools, tree=place, making=making)
    if source.left_out != journal.left_out:
        journal.append("left-out", files=dict(source.left_out))
    if journal.damaged:
        lines = count(journal.mend(), "damaged line")
        listener.warn(f"The journal has {lines}; their work is done again.")
    import_manifest(tree, journal)
    source.recognize(journal)


def _place_orphaned_fixes(source: FaultSource, tree: Path, listener: Listener) -> list[Path]:
    """Gives the files that have changed."""
    results = list(rematch(tree, source.provers)) if source.provers else []
    for result in results:
        (listener.say if result.task else listener.warn)(str(result))
    return [fixes_file(result.task) for result in results if result.task]


@dataclass(frozen=True)
class _Run:
    source: FaultSource
    journal: Journal
    planner: Planner
    recorder: Recorder
    listener: Listener
    workers: Workers
    budget: Deadline
    share_after: float

    def judge(self, entries: Sequence[Entry]) -> None:
        """Works on the entries and then on reopened bases, until done or the budget is spent."""
        journal, plan, budget = self.journal, self.planner.job, self.budget
        begun = _begun(journal) if budget.left < math.inf else {}
        entries = _in_order(entries, self.source, journal, budget)
        turns = Turns(entries, plan, budget, self.workers.slots, self.planner.has_room, begun)
        try:
            self._work_through(turns)
            reopened = [entry for entry in self.source.entries if entry.label in journal.reopened]
            if reopened:
                turns = Turns(reopened, plan, budget, self.workers.slots)
                self._work_through(turns)
        except OutOfTime:
            self._put_off(turns)

    def _work_through(self, turns: Turns) -> None:
        jobs = JobQueue(turns, self.workers, self.share_after)
        with closing(self.workers.run(work_on, jobs, self._tick)) as messages:
            for job, message in messages:
                if turns.makes_way(job, message):
                    continue
                for settled in jobs.settled(job, message):
                    self.recorder.accept(job.record.base, settled)
                    turns.note(job.record.base, settled)

    def _tick(self) -> None:
        self.listener.tick()
        self.budget.seconds_left()  # raises OutOfTime

    def _put_off(self, turns: Turns) -> None:
        for entry in turns.unreached:
            self.planner.put_off(entry)
        for entry in turns.unfinished:
            if (record := self.journal.bases[entry.label]).outcome in USABLE:
                self.recorder.describe(record, ", unfinished")
        self.listener.say(
            f"The time budget is spent, with {count(len(turns.unfinished), 'base')} unfinished and "
            f"{len(turns.unreached)} not reached; the same command goes on from here.",
            is_notable=True,
        )


def _begun(history: History) -> dict[str, Begun]:
    seconds = Counter[str]()
    for (label, _), spent in history.cpu_seconds.items():
        seconds[label] += math.ceil(spent)
    return {
        label: Begun(base.family or label, len(history.tasks(label)) / seconds[label])
        for label, base in history.bases.items()
        if seconds[label] and base.outcome in USABLE and not base.finished
    }


def _in_order(
    entries: Sequence[Entry], source: FaultSource, history: History, budget: Deadline
) -> Sequence[Entry]:
    """A time budget goes first to the bases that no earlier run has worked on, small ones first."""
    if budget.left == math.inf:
        return entries
    started = {label for (label, _), seconds in history.cpu_seconds.items() if seconds}
    return sorted(entries, key=lambda entry: (entry.label in started, source.size(entry)))
