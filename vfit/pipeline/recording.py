"""Writes what the jobs find to the journal and the tree, and tells the user."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from vfit.pipeline.jobs import BaseReady, BaseUpdate, Judged
from vfit.pipeline.sharing import Settled
from vfit.sources.source import FaultSource
from vfit.store.journal import Journal
from vfit.store.publisher import Conflict, Publisher
from vfit.store.records import FAILURES, PROGRAMS, USABLE, BaseRecord, CandidateRecord, Outcome
from vfit.store.set_aside import described
from vfit.tasks.documents import Files
from vfit.tasks.edition import fault_key
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.manifest import Manifest, read_manifest
from vfit.tasks.project import hashes_of
from vfit.wording import count, some

_DECISIVE = (Outcome.TASK, Outcome.SURVIVED, Outcome.NO_TRUTH, Outcome.UNREACHABLE)
_REFUTED = (Outcome.UNSAFE, Outcome.DISAGREEMENT)
_WITHOUT_CANDIDATES = {
    Outcome.UNSAFE: "not safe",
    Outcome.DUPLICATE: "skipped",
    Outcome.UNUSABLE: "skipped",
}


class Listener:
    """Hears how a run goes. This one shows only what needs the user's attention."""

    def say(self, text: str, is_notable: bool = False) -> None:
        pass

    def warn(self, text: str) -> None:
        warnings.warn(text, stacklevel=1)

    def candidate_done(self, record: CandidateRecord) -> None:
        pass

    def base_done(self, record: BaseRecord) -> None:
        pass

    def tick(self) -> None:
        pass


class Recorder:
    def __init__(
        self, source: FaultSource, tree: Path, journal: Journal, listener: Listener
    ) -> None:
        self._source, self._tree, self._journal, self._listener = source, tree, journal, listener
        self._entries = {entry.label: entry for entry in source.entries}
        self.publisher = Publisher(tree, journal)
        self.published = (read_manifest(tree) or Manifest()).published
        self._new_levels: dict[str, Counter[EvidenceLevel]] = defaultdict(Counter)
        source.begin(self.publisher)

    def accept(self, label: str, message: Settled) -> None:
        if isinstance(message, BaseReady):
            self._take_prepared(message)
        elif isinstance(message, Judged):
            self._take_judged(message)
        elif isinstance(message, BaseUpdate):
            self._update(message.record, message.log)
        elif message.failure:
            record = replace(self._journal.bases[label], settings="", finished="")
            self.end(replace(record, outcome=Outcome.ERROR, reason=message.cause), message.failure)
        else:
            self.announce(self._journal.bases[label])

    def end(self, record: BaseRecord, log: str = "") -> None:
        """A base gets its outcome without a worker's word."""
        self._update(replace(record, cpu_seconds=0), log)
        self.announce(self._journal.bases[record.base])

    def announce(self, record: BaseRecord) -> None:
        """Tells the user that a base is done, and what became of it."""
        label, listener = record.base, self._listener
        self.announce_set_aside(label)
        listener.base_done(record)
        self.describe(record)
        if record.outcome not in USABLE and (kept := self._journal.tasks(label)):
            listener.say(f"{label}: keeps its {count(len(kept), 'earlier task')}")
        if left := self._journal.unfounded_tasks(record, self._tree):
            listener.warn(
                f"{label}: has no proof, and vfit removes no task that it did not write as it is; "
                f"remove {some(list(map(str, left)))}"
            )

    def describe(self, record: BaseRecord, state: str = "") -> None:
        label, say = record.base, self._listener.say
        for level, tasks in self._new_levels.pop(label, {}).items():
            say(f"{label}: {count(tasks, 'earlier task')} now at the level {level}")
        if record.outcome in USABLE:
            outcomes = self._journal.outcomes(label)
            made = count(outcomes[Outcome.TASK], "task")
            apart = f" (verifiers only: {record.not_native})" if record.not_native else ""
            if record.source == PROGRAMS and record.outcome is not Outcome.PROVED:
                apart = f" ({record.outcome}, not proved; {record.reason})"
            say(f"{label}: {made} from {count(outcomes.total(), 'candidate')}{state}{apart}")
        elif record.outcome not in FAILURES:  # those get their line at the end
            what = _WITHOUT_CANDIDATES.get(record.outcome, "not proved")
            say(f"{label}: {what} ({record.reason})", is_notable=True)
        for remark in record.remarks():
            say(remark, is_notable=True)

    def announce_set_aside(self, label: str) -> None:
        for line in described(self.publisher.set_aside.take_new(label)):
            self._listener.say(line, is_notable=True)

    def withdraw_all(self, label: str, reason: str) -> None:
        self._withdraw(label, dict.fromkeys(self._journal.candidates[label], reason))

    def _withdraw(self, label: str, reasons: dict[str, str]) -> None:
        """The base is reopened first, lest a kill leave it finished and without its tasks."""
        if reasons and self._journal.bases[label].finished:
            self._journal.reopen(self._journal.bases[label])
        for name, reason in reasons.items():
            if record := self._journal.candidates[label].get(name):
                self.publisher.withdraw(record, reason)

    def _update(self, record: BaseRecord, log: str) -> None:
        """Until a changed base is prepared, the journal keeps the base that its tasks are of."""
        earlier = self._journal.bases.get(record.base, record)
        if record.outcome in _REFUTED:
            self.withdraw_all(record.base, f"its base is refuted: {record.reason}")
        elif earlier.fingerprint != record.fingerprint and self._journal.tasks(record.base):
            kept = replace(earlier, cpu_seconds=record.cpu_seconds)
            if record.outcome not in USABLE:
                kept = replace(kept, outcome=record.outcome, reason=record.reason)
                kept = replace(kept, notes=record.notes, settings="", finished="")
            record = kept
        self._journal.record(record, log)

    def _take_prepared(self, prepared: BaseReady) -> None:
        label = prepared.record.base
        self._journal.rename_keys(label, prepared.renamed_edits)
        self._withdraw(label, dict(prepared.outdated))
        self._journal.record(prepared.record, prepared.log)
        for task in prepared.returning:
            assert task.record
            record = replace(task.record, cpu_seconds=0)
            self._record(record, partial(self.publisher.bring_back, task), "")
        self._source.describe(self._entries[label], self.publisher)
        if prepared.returning:
            tasks = count(len(prepared.returning), "task")
            self._listener.say(f"{label}: brought back {tasks} that had been set aside")

    def _take_judged(self, judged: Judged) -> None:
        record, label = judged.record, judged.record.base
        earlier = self._journal.candidates[label].get(record.name)
        earlier = earlier if earlier and earlier.outcome is Outcome.TASK else None
        if earlier and record.outcome is not Outcome.TASK:
            self.publisher.withdraw(earlier, record.reason, is_wrong=True)
        elif not earlier and record.outcome in _DECISIVE and self.publisher.has_files_of(record):
            # The journal has lost that task. If it is made again as it was, it returns at once.
            self.publisher.withdraw(record, f"it was judged anew: {record.reason}")
        record = self._record(record, partial(self._publish, judged), judged.log)
        if not (earlier and record.level):
            self._listener.candidate_done(record)
        elif record.level is not earlier.level:
            self._new_levels[label][record.level] += 1

    def _publish(self, judged: Judged) -> None:
        judgement, label = judged.judgement, judged.record.base
        self._require_unpublished(judged.record, judgement.files)
        if judgement.files and not self._journal.tasks(label):
            category = self._journal.bases[label].category
            self.publisher.publish(self._source.license_files(self._entries[label], category))
        self.publisher.publish(judgement.shared_files, shared=True)
        self.publisher.publish_task(judged.record, judgement.files)

    def _require_unpublished(self, record: CandidateRecord, files: Files) -> None:
        folder = self._journal.bases[record.base].folder
        if files and (published := self.published.get(folder.name)):
            definition = folder.definition(record.type, record.number)
            key = fault_key(definition, hashes_of(files))  # none if only its level changes
            if key and published.faults.get(record.name, key) != key:
                raise Conflict(
                    f"an edition has another fault named {definition.stem}; "
                    "rename the fault type or the base"
                )

    def _record(
        self, record: CandidateRecord, publish: Callable[[], None], log: str
    ) -> CandidateRecord:
        """The outcome follows the files, and is a conflict if they cannot be written."""
        try:
            publish()
        except Conflict as conflict:
            record = replace(record, outcome=Outcome.CONFLICT, reason=str(conflict))
        self._journal.record(record, log)
        return record
