"""Holds the bases against the journal: which need work, and whose tasks are outdated."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from vfit.errors import InputError
from vfit.pipeline.jobs import BaseJob
from vfit.pipeline.listener import Listener
from vfit.pipeline.recording import Recorder
from vfit.sources.source import FaultSource, OpenJudge
from vfit.store.journal import Journal
from vfit.store.records import BaseRecord, Outcome
from vfit.tasks.base import ExpectedUnsafe, programs_named_by
from vfit.tasks.fault import EVIDENCE_RULE, sound_provers
from vfit.tasks.fixes import orphaned_faults
from vfit.tasks.inputs import Entry
from vfit.tasks.tree import plain_name


class Planner:
    def __init__(
        self,
        source: FaultSource,
        tree: Path,
        journal: Journal,
        recorder: Recorder,
        listener: Listener,
    ) -> None:
        self._source, self._tree, self._journal = source, tree, journal
        self._recorder, self._listener = recorder, listener

    def report_gone_bases(self, prune: bool) -> None:
        """Those whose file is no more. A base that is merely not among the entries is not gone."""
        known = (entry for entry in self._source.entries if entry.label in self._journal.bases)
        roots = {str(entry.absolute).removesuffix(entry.label) for entry in known}
        moved = {entry.label for entry in self._source.entries if entry.path.exists()}
        for label, record in list(self._journal.bases.items()):
            places = map(Path, filter(None, (record.path, *(root + label for root in roots))))
            is_own = record.source == self._source.name
            if is_own and label not in moved and not any(map(Path.exists, places)):
                tasks = self._journal.outcomes(label)[Outcome.TASK]
                spared = self._recorder.publisher.forget(label) if prune else None
                self._listener.base_gone(label, tasks, spared)

    def jobs(self) -> Iterator[BaseJob]:
        """Names are given in the order of the entries, not of results."""
        bases = self._journal.bases
        names = {record.name.lower() for record in bases.values()}
        labels = {e.fingerprint: n for n, e in bases.items() if e.outcome is not Outcome.DUPLICATE}
        for entry in self._source.entries:
            record = bases.get(entry.label) or self._unstarted(entry, _free_name(entry, names))
            try:
                fingerprint, open_judge = self._source.read(entry)
            except InputError as error:
                self._end_unreadable(entry, record, error)
                continue
            if (
                record.fingerprint not in ("", fingerprint)
                and self._source.keeps_tasks_while_unusable
            ):
                fresh = self._unstarted(entry, record.name, fingerprint)
                yield BaseJob(open_judge, fresh, {}, self._source.policy)
                continue
            if record.fingerprint != fingerprint:
                self._recorder.withdraw_all(record.base)
                if labels.get(record.fingerprint) == entry.label:
                    del labels[record.fingerprint]
                record = self._unstarted(entry, record.name, fingerprint)
            if record.rule < EVIDENCE_RULE:
                record = self._under_current_rule(record, entry)
            record = replace(record, path=str(entry.absolute))
            if (first := labels.setdefault(fingerprint, entry.label)) != entry.label:
                reason = f"the same program as {first}"
                self._recorder.end(replace(record, outcome=Outcome.DUPLICATE, reason=reason))
            else:
                yield from self._job_unless_finished(record, open_judge)

    def _job_unless_finished(self, record: BaseRecord, open_judge: OpenJudge) -> Iterator[BaseJob]:
        label, policy, publisher = record.base, self._source.policy, self._recorder.publisher
        known = self._journal.candidates[label]
        for lost in [each for each in known.values() if not publisher.is_complete(each)]:
            publisher.withdraw(lost)
            record = replace(record, finished="")
        is_finished = record.finished == policy.key
        is_finished &= Outcome.CONFLICT not in self._journal.outcomes(label)
        record = record if is_finished else replace(record, finished="")
        if record != self._journal.bases.get(label):
            self._journal.record(replace(record, cpu_seconds=0), "")
        if is_finished:
            self._recorder.announce(record)
        else:
            yield BaseJob(
                open_judge, record, dict(known), policy, orphaned_faults(self._tree, label)
            )

    def _end_unreadable(self, entry: Entry, record: BaseRecord, error: InputError) -> None:
        if isinstance(error, ExpectedUnsafe):
            self._withdraw_bases_of(entry)
            record = replace(record, proved_by={})
        record = replace(record, settings="", finished="")
        self._recorder.end(replace(record, outcome=Outcome.UNUSABLE, reason=str(error)))

    def _withdraw_bases_of(self, unsafe: Entry) -> None:
        """Its program may also have been a base on its own, before it had a definition."""
        programs = {os.path.normpath(each) for each in programs_named_by(unsafe.absolute)}
        self._recorder.withdraw_all(unsafe.label)
        for record in [each for each in self._journal.bases.values() if each.path in programs]:
            self._recorder.withdraw_all(record.base)
            reason = f"{unsafe.label} expects the verdict false"
            ended = replace(record, outcome=Outcome.UNSAFE, reason=reason, settings="", finished="")
            if record.proved_by:
                self._recorder.end(replace(ended, proved_by={}, fingerprint=""))

    def _under_current_rule(self, record: BaseRecord, entry: Entry) -> BaseRecord:
        """For a record of an earlier version. What may have been wrong is done again."""
        fresh = self._unstarted(entry, record.name, record.fingerprint)
        if not record.proved_by:
            is_kept = record.outcome in (Outcome.TIMEOUT, Outcome.OUT_OF_MEMORY)
            return replace(record, rule=EVIDENCE_RULE) if is_kept else fresh
        if why := self._source.why_outdated(entry, record.proved_by):
            tasks = self._journal.outcomes(record.base)[Outcome.TASK]
            self._listener.proof_outdated(record.base, tasks, why)
            self._recorder.withdraw_all(record.base)
            return fresh
        provers = {name: record.proved_by[name] for name in sound_provers(record.proved_by)}
        finished = "" if record.unparsed else record.finished
        return replace(record, rule=EVIDENCE_RULE, proved_by=provers, finished=finished)

    def _unstarted(self, entry: Entry, name: str, fingerprint: str = "") -> BaseRecord:
        return BaseRecord(
            base=entry.label,
            outcome=Outcome.UNDECIDED,
            reason="the run ended before the base was checked",
            category=plain_name(entry.category),
            name=name,
            source=self._source.name,
            path=str(entry.absolute),
            fingerprint=fingerprint,
        )


def _free_name(entry: Entry, taken: set[str]) -> str:
    if (name := plain_name(entry.name)).lower() in taken:
        name += "-" + hashlib.sha256(entry.label.encode()).hexdigest()[:8]
    taken.add(name.lower())
    return name
