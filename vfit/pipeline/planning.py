"""Holds the bases against the journal: which need work, and whose tasks are outdated."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from vfit.errors import InputError
from vfit.pipeline.jobs import BaseJob
from vfit.pipeline.recording import Listener, Recorder
from vfit.sources.source import FaultSource, OpenJudge, Traits
from vfit.store.journal import Journal
from vfit.store.older_formats import renamed_option_keys
from vfit.store.records import PROGRAMS, USABLE, BaseRecord, CandidateRecord, Outcome
from vfit.tasks.base import ExpectedUnsafe, programs_named_by
from vfit.tasks.documents import Files
from vfit.tasks.family import Families
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.fixes import faults_with_contributions
from vfit.tasks.inputs import Entry
from vfit.tasks.tree import plain_name
from vfit.wording import count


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
        self._names: set[str] = set()
        self._labels: dict[str, str] = {}
        """The label of the first base that has each fingerprint."""
        self._families = Families()
        self._planned: set[str] = set()
        policy = source.policy
        self._renamed_keys = renamed_option_keys(source.name, policy.judging, policy.choosing)
        for label, record in journal.bases.items():
            self._names.add(record.name.lower())
            if record.outcome is not Outcome.DUPLICATE:
                self._labels[record.fingerprint] = label
            self._families.add(label, record.family, record.sketch)

    def has_room(self, running: Collection[str]) -> bool:
        if (most := self._source.max_bases_with_tasks) is None:
            return True
        return (
            sum(bool(label in running or self._journal.tasks(label)) for label in self._planned)
            < most
        )

    def _gone_bases(self) -> list[str]:
        """A base is gone if its file is, and not if it is merely not among the entries."""
        source, bases = self._source, self._journal.bases
        known = (entry for entry in source.entries if entry.label in bases)
        roots = {str(entry.absolute).removesuffix(entry.label) for entry in known}
        present = {entry.label for entry in source.entries if entry.path.exists()}
        gone = []
        for label, record in bases.items():
            if record.source == source.name and not (label in present or source.has_base(record)):
                places = filter(None, (record.path, *(root + label for root in roots)))
                if not any(Path(place).exists() for place in places):
                    gone.append(label)
        return gone

    def report_gone_bases(self, was_asked_to_prune: bool) -> None:
        for label in self._gone_bases():
            if tasks := len(self._journal.tasks(label)):
                verb = (
                    "a run that fails does not prune" if was_asked_to_prune else "--prune removes"
                )
                self._listener.say(f"{label}: is gone; {verb} its {count(tasks, 'task')}", True)

    def prune(self) -> None:
        """Deletes the bases that are gone, and what those that got through have set aside."""
        for label in self._gone_bases():
            tasks, spared = len(self._journal.tasks(label)), self._recorder.publisher.forget(label)
            left = f", and left {spared} that someone edited" if spared else ""
            if tasks:
                pruned = count(tasks - spared, "task")
                self._listener.say(f"{label}: is gone; pruned {pruned}{left}")
        for label in sorted(self._planned):
            record = self._journal.bases.get(label)
            if not (record and record.outcome in USABLE and record.finished):
                continue
            if tasks := self._recorder.publisher.prune(label):
                self._listener.say(
                    f"{label}: pruned {count(tasks, 'task')} that had been set aside"
                )

    def job(self, entry: Entry) -> BaseJob | None:
        """The job for a base, or None if it needs no work.

        Names and families go by the order of these calls.
        """
        record = self._record_of(entry)
        self._planned.add(entry.label)
        try:
            base = self._source.read(entry)
        except InputError as error:
            self._end_unreadable(entry, record, error)
            return None
        if entry.label in self._journal.bases:
            is_unchanged = self._source.is_unchanged(base, record)
            own_key = {record.fingerprint: base.fingerprint} if is_unchanged else {}
            self._journal.rename_keys(entry.label, self._renamed_keys | own_key)
            record = self._journal.bases[entry.label]
        fingerprint, open_judge, earlier = base.fingerprint, base.open_judge, None
        if record.fingerprint != fingerprint:
            earlier = self._with_tasks(record)
            if self._labels.get(record.fingerprint) == entry.label:
                del self._labels[record.fingerprint]
            record = self._unstarted(entry, record.name, fingerprint)
            if not earlier:
                self._recorder.withdraw_all(record.base, "its base has changed")
        record = replace(record, path=str(entry.absolute))
        first = self._labels.setdefault(fingerprint, entry.label)
        if first != entry.label and not self._source.allows_twins:
            reason = f"the same program as {first}"
            self._recorder.end(replace(record, outcome=Outcome.DUPLICATE, reason=reason))
            return None
        traits = self._source.traits(entry)
        if traits and (earlier or not self._journal.tasks(entry.label)):
            record = replace(record, name=self._unpublished_name(record.name, traits.sha256))
        record = self._with_family(record, traits, has_changed=earlier is not None)
        if earlier:
            return self._job_after_change(record, open_judge, earlier)
        return self._job_unless_finished(record, open_judge, traits)

    def _unpublished_name(self, name: str, sha256: str) -> str:
        """A base's name, with a suffix if an edition has given that to another program."""
        published = self._recorder.published
        stem = re.sub(r"\+[0-9a-f]{8}$", "", name)
        is_free = stem not in published or published[stem].base_sha256 == sha256
        return (stem if stem in published else name) if is_free else f"{stem}+{sha256[:8]}"

    def _with_tasks(self, record: BaseRecord) -> BaseRecord | None:
        """The record of a base that has changed, or is new to the journal, if it has tasks."""
        if record.source != PROGRAMS:  # a manifest tells the journal of those
            self._recorder.publisher.adopt_unrecorded(record)
        return record if self._journal.tasks(record.base) else None

    def put_off(self, entry: Entry) -> None:
        """Records a base that the run did not reach, so that it is counted."""
        if entry.label not in self._journal.bases:
            self._journal.record(self._record_of(entry), "")

    def _record_of(self, entry: Entry) -> BaseRecord:
        known = self._journal.bases.get(entry.label)
        return known or self._unstarted(entry, _free_name(entry, self._names))

    def _with_family(
        self, record: BaseRecord, traits: Traits | None, has_changed: bool
    ) -> BaseRecord:
        """A base whose tasks were published without a family stays a family of its own."""
        if not traits or record.family:
            return record
        is_free = has_changed or not self._journal.tasks(record.base)
        nearest = is_free and self._families.nearest(traits.sketch)
        record = replace(record, family=nearest or traits.sha256, sketch=traits.sketch)
        self._families.add(record.base, record.family, record.sketch)
        return record

    def _job_unless_finished(
        self, record: BaseRecord, open_judge: OpenJudge, traits: Traits | None
    ) -> BaseJob | None:
        label, policy, publisher = record.base, self._source.policy, self._recorder.publisher
        if self._withdraw_incomplete(label):
            record = replace(record, finished="")
        tasks = self._journal.tasks(label) if traits else []
        unproved = [task for task in tasks if task.level is not EvidenceLevel.PROVED]
        outdated = [task for task in unproved if traits and task.level is not traits.native_level]
        is_finished = record.finished == policy.key and not any(map(publisher.own_files, outdated))
        is_finished &= not any(
            candidate.outcome is Outcome.CONFLICT or candidate.is_provisional
            for candidate in self._journal.candidates[label].values()
        )
        record = record if is_finished else replace(record, finished="")
        if record != self._journal.bases.get(label):
            self._journal.record(replace(record, cpu_seconds=0), "")
        if is_finished:
            self._recorder.announce(record)
            return None
        may_rise = [task for task in unproved if task.settings != policy.candidate_key]
        files = self._files_of([*outdated, *may_rise])
        return replace(self._job(record, open_judge), to_reassess=files)

    def _job_after_change(
        self, record: BaseRecord, open_judge: OpenJudge, earlier: BaseRecord
    ) -> BaseJob:
        """Nothing is set aside here, since the base as it is now may turn out to be unusable."""
        self._withdraw_incomplete(record.base)
        tasks = self._journal.tasks(record.base) if self._source.replays_tasks else []
        job = self._job(record, open_judge)
        return replace(job, earlier=earlier, to_replay=self._files_of(tasks))

    def _job(self, record: BaseRecord, open_judge: OpenJudge) -> BaseJob:
        set_aside = self._recorder.publisher.set_aside
        waiting = (task for task in set_aside.of_base(record.base) if task.holds_for)
        stored = self._journal.bases.get(record.base, record)  # a changed base may be renamed
        return BaseJob(
            open_judge,
            record,
            dict(self._journal.candidates[record.base]),
            self._source.policy,
            faults_with_contributions(self._tree, record.base, stored.folder),
            self._journal.published_by_near_copies(record),
            set_aside=[task for task in waiting if set_aside.files(task)],
        )

    def _files_of(self, tasks: Iterable[CandidateRecord]) -> dict[str, Files]:
        """The files of each task that nobody has edited, by its name."""
        files = {task.name: self._recorder.publisher.own_files(task) for task in tasks}
        return {name: own for name, own in files.items() if own}

    def _withdraw_incomplete(self, label: str) -> bool:
        """Gives whether any task of the base had lost a file."""
        publisher = self._recorder.publisher
        lost = [task for task in self._journal.tasks(label) if not publisher.is_complete(task)]
        if lost:
            self._journal.reopen(self._journal.bases[label])
        for task in lost:
            publisher.withdraw(task, "one of its files is gone")
        return bool(lost)

    def _end_unreadable(self, entry: Entry, record: BaseRecord, error: InputError) -> None:
        if isinstance(error, ExpectedUnsafe):
            self._withdraw_bases_of(entry)
            record = replace(record, proved_by={})
        record = replace(record, settings="", finished="")
        self._recorder.end(replace(record, outcome=Outcome.UNUSABLE, reason=str(error)))

    def _withdraw_bases_of(self, unsafe: Entry) -> None:
        """A definition's program may also have been a base on its own, before it had one."""
        programs = {os.path.normpath(path) for path in programs_named_by(unsafe.absolute)}
        reason = f"{unsafe.label} expects the verdict false"
        self._recorder.withdraw_all(unsafe.label, reason)
        for record in [base for base in self._journal.bases.values() if base.path in programs]:
            self._recorder.withdraw_all(record.base, reason)
            ended = replace(record, outcome=Outcome.UNSAFE, reason=reason, settings="", finished="")
            if record.proved_by:
                self._recorder.end(replace(ended, proved_by={}, fingerprint=""))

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
