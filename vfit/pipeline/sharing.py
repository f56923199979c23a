"""Shares out the rest of a large base, and puts the results back in their order."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from vfit.pipeline.jobs import (
    BaseJob,
    BaseReady,
    BaseUpdate,
    Judged,
    JudgedEarly,
    Message,
    Unfinished,
)
from vfit.sources.judgement import CandidateEntry
from vfit.store.records import USABLE
from vfit.workers.pool import Ended, Workers

SHARE_AFTER_SECONDS = 60

Settled = BaseUpdate | BaseReady | Judged | Ended


class JobQueue(Iterator[BaseJob]):
    """The jobs to run: the shares of bases that were handed back, and then new bases."""

    def __init__(self, bases: Iterator[BaseJob], workers: Workers, share_after: float) -> None:
        self._bases, self._workers, self._seconds = bases, workers, share_after
        self._has_bases = True
        self._shares: deque[BaseJob] = deque()
        self._shared: dict[str, _SharedBase] = {}

    def __next__(self) -> BaseJob:
        if self._shares:
            return self._shares.popleft()
        job = next(self._bases, None)
        self._has_bases = job is not None
        if job is None:
            raise StopIteration
        return replace(job, seconds=self._seconds) if self._workers.splits_work else job

    def settled(self, job: BaseJob, message: Message | Ended) -> Iterator[Settled]:
        """What one job that did all of the base would have sent, once that is known."""
        base = self._shared.get(job.record.base)
        if isinstance(message, Unfinished):
            self._shared[job.record.base] = _SharedBase(job, message)
        elif isinstance(message, JudgedEarly):
            yield from base.take(message) if base and not base.end else ()
        elif base is None:
            yield message
        elif isinstance(message, Ended):
            yield from self._after_job(base, message)
        elif isinstance(message, BaseUpdate) and not base.end:  # it may overturn the proof
            yield message
            base.end = None if message.record.outcome in USABLE else Ended()

    def _after_job(self, base: "_SharedBase", ended: Ended) -> Iterator[Settled]:
        base.running -= 1
        base.end = base.end or (ended if ended.failure else None)
        if base.running:
            return
        # Work ahead of its turn can be wasted, so it goes only to workers with nothing else to do.
        slots = 1 if self._has_bases else self._workers.slots
        if not base.end and (shares := base.next_round(slots)):
            self._shares += shares
            return
        del self._shared[base.job.record.base]
        if not base.end:
            yield BaseUpdate(replace(base.job.record, finished=base.finished, cpu_seconds=0))
        yield base.end or Ended()


class _SharedBase:
    """A base that is judged in rounds of shares. Each round settles at least one candidate."""

    def __init__(self, job: BaseJob, rest: Unfinished) -> None:
        # Twice the planned time, so that only a share that is far slower comes back unfinished.
        seconds = 2 * rest.seconds_per_share
        self.job = BaseJob(
            job.open_judge, rest.record, {}, job.policy, job.wanted, seconds=seconds, memo=rest.memo
        )
        self.finished = rest.finished
        self._queue, self._entries_per_share = rest.queue, rest.entries_per_share
        self._early: dict[str, JudgedEarly] = {}
        self.running = 1
        """How many of the base's jobs still run, at first the one that handed it back."""
        self.end: Ended | None = None
        """How the base ends, if that is before its last candidate."""

    def next_round(self, slots: int) -> list[BaseJob]:
        unjudged = (entry for entry in self._queue.open_entries() if not self._is_judged(entry))
        entries = list(islice(unjudged, slots * self._entries_per_share))
        parts = [self._queue.part(entries[at::slots]) for at in range(min(slots, len(entries)))]
        self.running = len(parts)
        return [replace(self.job, share=part) for part in parts]

    def take(self, early: JudgedEarly) -> Iterator[Judged]:
        """The outcomes that now hold, in order."""
        self._early[early.judged.record.name] = early
        while (entry := self._queue.next) and self._is_judged(entry):
            yield self._queue.settle(self._early.pop(entry.name).judged)
            yield from self._queue.advance()

    def _is_judged(self, entry: CandidateEntry) -> bool:
        early = self._early.get(entry.name)
        return early is not None and early.assumed.acts_like(self._queue.budget)
