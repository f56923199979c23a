"""Writes what the jobs find to the journal and the tree."""

from dataclasses import replace
from pathlib import Path

from vfit.pipeline.jobs import BaseUpdate, Withdrawal
from vfit.pipeline.listener import Listener
from vfit.pipeline.queue import Judged
from vfit.pipeline.sharing import Settled
from vfit.sources.source import FaultSource
from vfit.store.journal import Journal
from vfit.store.publisher import Conflict, Publisher
from vfit.store.records import BaseRecord, CandidateRecord, Outcome

_NO_FAULT = (Outcome.SURVIVED, Outcome.NO_TRUTH, Outcome.DOES_NOT_COMPILE, Outcome.UNREACHABLE)


class Recorder:
    def __init__(
        self, source: FaultSource, tree: Path, journal: Journal, listener: Listener
    ) -> None:
        self._source, self._tree, self._journal, self._listener = source, tree, journal, listener
        self._entries = {entry.label: entry for entry in source.entries}
        self.publisher = Publisher(tree, journal)
        for label in source.begin(self.publisher):
            listener.task_withdrawn(label)

    def accept(self, label: str, message: Settled) -> None:
        if isinstance(message, Withdrawal):
            self._withdraw(message.record)
        elif isinstance(message, Judged):
            self._publish(message)
        elif isinstance(message, BaseUpdate):
            self._update(message.record, message.log)
        elif message.failure:
            record = replace(self._journal.bases[label], settings="")
            self.end(replace(record, outcome=Outcome.ERROR, reason=message.cause), message.failure)
        else:
            self.announce(self._journal.bases[label])

    def end(self, record: BaseRecord, log: str = "") -> None:
        """A base gets its outcome without a worker's word."""
        self._journal.record(replace(record, cpu_seconds=0), log)
        self.announce(self._journal.bases[record.base])

    def announce(self, record: BaseRecord) -> None:
        self._listener.base_done(record, self._journal)
        if left := self._journal.unfounded_tasks(record, self._tree):
            self._listener.tasks_left(record.base, left)

    def withdraw_all(self, label: str) -> None:
        for record in list(self._journal.candidates[label].values()):
            self._withdraw(record)

    def _update(self, record: BaseRecord, log: str) -> None:
        earlier = self._journal.bases[record.base].fingerprint
        if record.outcome is Outcome.UNUSABLE:  # so its tasks hold again if the change is undone
            record = replace(record, fingerprint=earlier)
        elif record.fingerprint != earlier or record.outcome in (
            Outcome.UNSAFE,
            Outcome.DISAGREEMENT,
        ):
            self.withdraw_all(record.base)
        self._journal.record(record, log)

    def _withdraw(self, record: CandidateRecord) -> None:
        self.publisher.withdraw(record)
        if record.outcome is Outcome.TASK:
            self._listener.task_withdrawn(record.base)

    def _publish(self, judged: Judged) -> None:
        record, judgement, label = judged.record, judged.judgement, judged.record.base
        earlier = self._journal.candidates[label].get(record.name)
        earlier = earlier if earlier and earlier.outcome is Outcome.TASK else None
        if earlier and record.outcome is not Outcome.TASK:
            self._withdraw(earlier)
        if record.outcome in _NO_FAULT and self.publisher.has_files_of(record):
            self.publisher.withdraw(record)  # a task that the journal lacks, as in a clone
        try:
            if judgement.files and not self._journal.tasks(label):
                category = self._journal.bases[label].category
                self.publisher.publish(self._source.license_files(self._entries[label], category))
            self.publisher.publish(judgement.shared_files, shared=True)
            self.publisher.publish(judgement.files)
        except Conflict as conflict:
            record = replace(record, outcome=Outcome.CONFLICT, reason=str(conflict))
        self._journal.record(record, judged.log)
        if not (earlier and record.level):
            self._listener.candidate_done(record)
        elif record.level is not earlier.level:
            self._listener.level_changed(label, record.level)
