"""base -> prove safe -> inject -> run mutants -> confirm -> publish, for many bases."""

import hashlib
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
from vfit.tasks.base import Base, read_base
from vfit.tasks.fixes import orphaned_faults
from vfit.tasks.inputs import Entry
from vfit.tasks.tree import PROPERTY_FILE, plain_name
from vfit.workers.pool import Ended, Workers


class Listener(Protocol):
    def candidate_done(self, record: CandidateRecord) -> None: ...

    def task_withdrawn(self, record: CandidateRecord) -> None: ...

    def base_done(self, record: BaseRecord, history: History) -> None: ...

    def base_gone(self, label: str, tasks: int, spared: int | None) -> None:
        """`spared` counts the edited tasks that pruning left, and is None without pruning."""

    def journal_mended(self, lines: int) -> None: ...

    def tick(self) -> None: ...


def generate(
    entries: Sequence[Entry],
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
        if journal.damaged:
            listener.journal_mended(journal.mend())
        adopt_manifest(tree, journal)
        for label in gone_bases(journal, entries):
            tasks = journal.outcomes(label)[Result.TASK]
            listener.base_gone(
                label, tasks, Publisher(tree, journal).forget(label) if prune else None
            )
        run = _Generation(tree, journal, settings, listener)
        agenda = Agenda(run.units(entries), workers, spread_after)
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


def _read(entry: Entry, settings: Settings) -> Base:
    base = read_base(entry.path, entry.label, settings.data_model)
    require_movable_headers(base)
    return base


def require_a_readable_base(entries: Sequence[Entry], settings: Settings) -> None:
    problems = []
    for entry in entries:
        try:
            _read(entry, settings)
            return
        except InputError as error:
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
                self._listener.base_done(record, self._journal)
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
                self._listener.base_done(record, self._journal)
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
        self._listener.base_done(self._journal.bases[record.base], self._journal)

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
