"""base -> prove safe -> inject -> run mutants -> confirm -> publish, for many bases."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from vfit.errors import InputError
from vfit.generate.adoption import adopt_manifest
from vfit.generate.base_work import work_on
from vfit.generate.journal import History, Journal
from vfit.generate.licenses import license_files
from vfit.generate.publisher import Conflict, Publisher
from vfit.generate.records import BaseRecord, CandidateRecord, Report, Result, Withdrawal
from vfit.generate.settings import Settings
from vfit.generate.spreading import SPREAD_AFTER_SECONDS, Agenda
from vfit.generate.task_files import require_movable_headers, tool_versions
from vfit.generate.units import Unit
from vfit.resources import PROPERTY
from vfit.tasks.base import Base, ExpectedUnsafe, programs_named_by, read_base
from vfit.tasks.fixes import orphaned_faults
from vfit.tasks.inputs import Entry, Inputs
from vfit.tasks.task import EVIDENCE_RULE, sound_provers
from vfit.tasks.tree import PROPERTY_FILE, Place, plain_name
from vfit.verify.outdated import why_outdated
from vfit.workers.pool import Ended, Workers


class Listener(Protocol):
    def candidate_done(self, record: CandidateRecord) -> None: ...

    def task_withdrawn(self, record: CandidateRecord) -> None: ...

    def base_done(self, record: BaseRecord, history: History) -> None: ...

    def base_gone(self, label: str, tasks: int, spared: int | None) -> None:
        """`spared` counts the edited tasks that pruning left, and is None without pruning."""

    def proof_outdated(self, label: str, tasks: int, why: str) -> None: ...

    def tasks_left(self, label: str, definitions: Sequence[Path]) -> None:
        """They are in the tree, although their base has no proof now."""

    def journal_mended(self, lines: int) -> None: ...

    def tick(self) -> None: ...


def generate(
    inputs: Inputs,
    tree: Path,
    settings: Settings,
    workers: Workers,
    listener: Listener,
    prune: bool = False,
    spread_after: float = SPREAD_AFTER_SECONDS,
) -> History:
    """Does what earlier runs on the tree left undone. Only this process writes to it."""
    with Journal(tree, settings.strict) as journal:
        journal.append(
            "run",
            limits=workers.limits,
            tools=tool_versions(settings),
            tree=str(tree.resolve()),
        )
        if (left_out := inputs.left_out_by_name) != journal.left_out:
            journal.append("left-out", files=left_out)
        if journal.damaged:
            listener.journal_mended(journal.mend())
        adopt_manifest(tree, journal)
        for label in gone_bases(journal, inputs.entries):
            tasks = journal.outcomes(label)[Result.TASK]
            listener.base_gone(
                label, tasks, Publisher(tree, journal).forget(label) if prune else None
            )
        run = _Generation(tree, journal, settings, listener)
        agenda = Agenda(run.units(inputs.entries), workers, spread_after)
        with closing(workers.run(work_on, agenda, listener.tick)) as messages:
            for unit, message in messages:
                for item in agenda.settled(unit, message):
                    run.accept(unit, item)
        return journal


def gone_bases(history: History, entries: Sequence[Entry]) -> list[str]:
    """Those whose file is no more. A base that is merely not among the entries is not gone."""
    known = (entry for entry in entries if entry.label in history.bases)
    roots = {str(entry.absolute).removesuffix(entry.label) for entry in known}
    return [
        label
        for label, record in history.bases.items()
        if not any(
            Path(each).is_file() for each in (record.path, *(root + label for root in roots))
        )
    ]


def unfounded_tasks(history: History, base: BaseRecord, tree: Path) -> list[Path]:
    """Those that are left of a base without a proof, since vfit did not write them as they are."""
    if base.proved_by or history.outcomes(base.base)[Result.TASK]:
        return []
    return Place(base.category, base.name).definitions(tree)


def _read(entry: Entry, settings: Settings) -> Base:
    base = read_base(entry.path, entry.label, settings.data_model)
    require_movable_headers(base)
    return base


def require_work(entries: Sequence[Entry], settings: Settings, has_history: bool) -> None:
    """That is a readable base, or one that is now expected to be unsafe and may have tasks."""
    problems = []
    for entry in entries:
        try:
            _read(entry, settings)
            return
        except InputError as error:
            if has_history and isinstance(error, ExpectedUnsafe):
                return
            problems.append(str(error))
    raise InputError("\n".join(problems))


class _Generation:
    def __init__(
        self, tree: Path, journal: Journal, settings: Settings, listener: Listener
    ) -> None:
        self._journal, self._settings, self._listener = journal, settings, listener
        self._tree, self._publisher = tree, Publisher(tree, journal)
        self._publisher.publish({str(PROPERTY_FILE): PROPERTY.read_bytes()}, shared=True)
        self._names = {record.name.lower() for record in journal.bases.values()}
        self._labels = {
            record.fingerprint: label
            for label, record in journal.bases.items()
            if record.outcome is not Result.DUPLICATE
        }

    def units(self, entries: Sequence[Entry]) -> Iterator[Unit]:
        """The bases that need work. Names are given in the order of the entries, not of results."""
        for entry in entries:
            record = self._journal.bases.get(entry.label) or self._new_record(entry)
            try:
                base = _read(entry, self._settings)
            except InputError as error:
                if isinstance(error, ExpectedUnsafe):
                    self._withdraw_bases_of(entry)
                    record = replace(record, proved_by={})
                self._end(
                    replace(
                        record, outcome=Result.UNUSABLE, reason=str(error), settings="", finished=""
                    )
                )
                continue
            if record.fingerprint != base.fingerprint:
                self._withdraw_all(record.base)
                self._labels = {
                    key: label for key, label in self._labels.items() if label != entry.label
                }
                record = replace(_unstarted(entry, record.name), fingerprint=base.fingerprint)
            if record.rule < EVIDENCE_RULE:
                record = self._under_current_rule(record, base, entry)
            record = replace(record, path=str(entry.absolute))
            if (first := self._labels.setdefault(base.fingerprint, entry.label)) != entry.label:
                self._end(
                    replace(record, outcome=Result.DUPLICATE, reason=f"the same program as {first}")
                )
                continue
            known = self._journal.candidates[entry.label]
            for lost in [each for each in known.values() if not self._publisher.is_complete(each)]:
                self._publisher.withdraw(lost)
                record = replace(record, finished="")
            if (
                record.finished == self._settings.key
                and Result.CONFLICT not in self._journal.outcomes(entry.label)
            ):
                if record.rule != self._journal.bases[entry.label].rule:
                    self._journal.record(replace(record, cpu_seconds=0), "")
                self._done(record)
                continue
            record = replace(record, finished="", cpu_seconds=0)
            if record != self._journal.bases.get(entry.label):
                self._journal.record(record, "")
            yield Unit(
                base, record, dict(known), self._settings, orphaned_faults(self._tree, entry.label)
            )

    def accept(self, unit: Unit, item: Report | Withdrawal | Ended) -> None:
        if isinstance(item, Withdrawal):
            self._withdraw(item.record)
        elif isinstance(item, Ended):
            record = self._journal.bases[unit.base.label]
            if item.failure:
                self._end(
                    replace(record, outcome=Result.ERROR, reason=item.cause, settings=""),
                    item.failure,
                )
            else:
                self._done(record)
        elif isinstance(item.record, BaseRecord):
            if item.record.outcome in (Result.UNSAFE, Result.DISAGREEMENT):
                self._withdraw_all(item.record.base)
            self._journal.record(item.record, item.log)
        else:
            self._publish(unit, item, item.record)

    def _publish(self, unit: Unit, report: Report, record: CandidateRecord) -> None:
        try:
            if report.files and not self._journal.outcomes(record.base)[Result.TASK]:
                self._publisher.publish(license_files(unit.base, unit.record.category))
            self._publisher.publish(report.headers, shared=True)
            self._publisher.publish(report.files)
        except Conflict as conflict:
            record = replace(record, outcome=Result.CONFLICT, reason=str(conflict))
        self._journal.record(record, report.log)
        self._listener.candidate_done(record)

    def _end(self, record: BaseRecord, log: str = "") -> None:
        self._journal.record(replace(record, cpu_seconds=0), log)
        self._done(self._journal.bases[record.base])

    def _done(self, record: BaseRecord) -> None:
        self._listener.base_done(record, self._journal)
        if left := unfounded_tasks(self._journal, record, self._tree):
            self._listener.tasks_left(record.base, left)

    def _withdraw_bases_of(self, unsafe: Entry) -> None:
        """Its program may also have been a base on its own, before it had a definition."""
        programs = {os.path.normpath(each) for each in programs_named_by(unsafe.absolute)}
        self._withdraw_all(unsafe.label)
        for record in [each for each in self._journal.bases.values() if each.path in programs]:
            self._withdraw_all(record.base)
            reason = f"{unsafe.label} expects the verdict false"
            ended = replace(record, outcome=Result.UNSAFE, reason=reason, settings="", finished="")
            if record.proved_by:
                self._end(replace(ended, proved_by={}, fingerprint=""))

    def _under_current_rule(self, record: BaseRecord, base: Base, entry: Entry) -> BaseRecord:
        """For a record of an earlier version. What may have been wrong is done again."""
        fresh = replace(_unstarted(entry, record.name), fingerprint=record.fingerprint)
        if not record.proved_by:
            is_kept = record.outcome in (Result.TIMEOUT, Result.OUT_OF_MEMORY)
            return replace(record, rule=EVIDENCE_RULE) if is_kept else fresh
        if why := why_outdated(base.source, record.proved_by, self._settings.strict):
            tasks = self._journal.outcomes(record.base)[Result.TASK]
            self._listener.proof_outdated(record.base, tasks, why)
            self._withdraw_all(record.base)
            return fresh
        provers = {name: record.proved_by[name] for name in sound_provers(record.proved_by)}
        finished = "" if record.unparsed else record.finished
        return replace(record, rule=EVIDENCE_RULE, proved_by=provers, finished=finished)

    def _withdraw_all(self, label: str) -> None:
        for record in list(self._journal.candidates[label].values()):
            self._withdraw(record)

    def _withdraw(self, record: CandidateRecord) -> None:
        self._publisher.withdraw(record)
        if record.outcome is Result.TASK:
            self._listener.task_withdrawn(record)

    def _new_record(self, entry: Entry) -> BaseRecord:
        name = plain_name(entry.path.stem)
        if name.lower() in self._names:
            name += "-" + hashlib.sha256(entry.label.encode()).hexdigest()[:8]
        self._names.add(name.lower())
        return _unstarted(entry, name)


def _unstarted(entry: Entry, name: str) -> BaseRecord:
    reason = "the run ended before its proof did"
    category = plain_name(entry.category)
    return BaseRecord(
        base=entry.label, outcome=Result.UNDECIDED, reason=reason, category=category, name=name
    )
