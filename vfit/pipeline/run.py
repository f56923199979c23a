"""source of faults -> jobs -> judge, in workers -> store. Only this process writes to the tree."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from vfit.pipeline.listener import Listener
from vfit.pipeline.planning import Planner
from vfit.pipeline.recording import Recorder
from vfit.pipeline.sharing import SHARE_AFTER_SECONDS, JobQueue
from vfit.pipeline.turns import Begun, TimeBudget, TimeSpent, Turns
from vfit.pipeline.work import work_on
from vfit.sources.source import FaultSource
from vfit.store.journal import History, Journal
from vfit.store.manifest_progress import import_manifest
from vfit.store.migration import require_migrated
from vfit.store.records import USABLE
from vfit.tasks.inputs import Entry
from vfit.workers.pool import Workers


def make_tasks(
    source: FaultSource,
    tree: Path,
    workers: Workers,
    listener: Listener,
    prune: bool = False,
    share_after: float = SHARE_AFTER_SECONDS,
    budget: TimeBudget | None = None,
) -> History:
    """Does what earlier runs on the tree left undone."""
    budget = budget or TimeBudget()

    def tick() -> None:
        listener.tick()
        budget.require_time()

    require_migrated(tree, source.kind)
    with Journal(tree, source.policy.strict) as journal:
        tools = source.tools.versions()
        journal.append("run", limits=workers.limits, tools=tools, tree=str(tree.resolve()))
        if source.left_out != journal.left_out:
            journal.append("left-out", files=dict(source.left_out))
        if journal.damaged:
            listener.journal_mended(journal.mend())
        import_manifest(tree, journal)
        recorder = Recorder(source, tree, journal, listener)
        planner = Planner(source, tree, journal, recorder, listener)
        planner.begin(prune)
        entries = _in_order(source, journal, budget)
        begun = _begun(journal) if budget.left < math.inf else {}
        turns = Turns(entries, planner.job, budget, workers.slots, planner.has_room, begun)
        try:
            _work_through(turns, workers, share_after, recorder, tick)
            if reopened := [each for each in source.entries if each.label in journal.reopened]:
                turns = Turns(reopened, planner.job, budget, workers.slots)
                _work_through(turns, workers, share_after, recorder, tick)
        except TimeSpent:
            for entry in turns.unreached:
                planner.put_off(entry)
            unfinished = [journal.bases[entry.label] for entry in turns.unfinished]
            listener.time_spent(unfinished, len(turns.unreached), journal)
        for label in journal.bases:
            recorder.announce_set_aside(label)
        if prune:
            planner.prune_set_aside()
        return journal


def _work_through(
    turns: Turns, workers: Workers, share_after: float, recorder: Recorder, tick: Callable[[], None]
) -> None:
    jobs = JobQueue(turns, workers, share_after)
    with closing(workers.run(work_on, jobs, tick)) as messages:
        for job, message in messages:
            for settled in () if turns.makes_way(job, message) else jobs.settled(job, message):
                recorder.accept(job.record.base, settled)
                turns.note(job.record.base, settled)


def _begun(history: History) -> dict[str, Begun]:
    seconds = Counter[str]()
    for (label, _), spent in history.cpu_seconds.items():
        seconds[label] += math.ceil(spent)
    return {
        label: Begun(base.family or label, len(history.tasks(label)) / seconds[label])
        for label, base in history.bases.items()
        if seconds[label] and base.outcome in USABLE and not base.finished
    }


def _in_order(source: FaultSource, history: History, budget: TimeBudget) -> Sequence[Entry]:
    """A time budget goes first to the bases that no earlier run has worked on, small ones first."""
    if budget.left == math.inf:
        return source.entries
    started = {label for (label, _), seconds in history.cpu_seconds.items() if seconds}
    return sorted(source.entries, key=lambda entry: (entry.label in started, source.size(entry)))
