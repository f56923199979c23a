"""The work on one base: prove it safe, inject faults, and judge the candidates."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random

from vfit.errors import InputError
from vfit.execute.server import Machine
from vfit.generate.confirmation import Allowance
from vfit.generate.exploration import BaseFails
from vfit.generate.judge import Scenario
from vfit.generate.judgement import Judgement
from vfit.generate.lab import Lab, open_lab
from vfit.generate.records import (
    BaseRecord,
    CandidateRecord,
    Report,
    Result,
    Withdrawal,
    without_verdict,
)
from vfit.generate.settings import Settings
from vfit.generate.task_files import header_files, task_files
from vfit.inject.candidates import Candidate, inject
from vfit.inject.spatch import SpatchFailed
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.base import Base
from vfit.tasks.convention import can_fail
from vfit.tasks.diff import diff_bytes, signature
from vfit.verify.panel import Panel


@dataclass(frozen=True)
class Unit:
    base: Base
    record: BaseRecord
    """Its place in the tree, and its proof if an earlier run's still holds."""
    known: Mapping[str, CandidateRecord]
    """What earlier runs found."""
    settings: Settings
    wanted: frozenset[str] = frozenset()
    """The signatures of faults that have contributed fixes. They are tried first."""


def work_on(unit: Unit, machine: Machine) -> Iterator[Report | Withdrawal]:
    """Each report is charged the CPU time since the one before."""
    clock = machine.sandbox.cpu_clock
    before = clock()
    for item in _BaseWork(unit, machine).reports():
        if isinstance(item, Report):
            spent = clock() - before
            before += spent
            item = replace(item, record=replace(item.record, cpu_seconds=spent))
        yield item


class _BaseWork:
    def __init__(self, unit: Unit, machine: Machine) -> None:
        self._base, self._settings, self._machine = unit.base, unit.settings, machine
        self._record, self._known = unit.record, dict(unit.known)
        self._wanted = unit.wanted

    def reports(self) -> Iterator[Report | Withdrawal]:
        try:
            program = Program(self._base.source)
            if not any(function.name == "main" for function in program.functions):
                raise InputError("it has no function main")
            if not can_fail(self._base.source.flattened()):
                raise InputError("it never calls reach_error, so no fault could show")
            if self._record.settings != self._settings.verifier_key:
                yield self._prove()
            if self._record.outcome is Result.PROVED:
                yield from self._mutate(program)
        except DoesNotCompile as error:
            self._conclude(Result.UNUSABLE, f"{self._base.path} does not compile: {error}")
        except (InputError, SpatchFailed) as error:
            self._conclude(Result.UNUSABLE, f"{self._base.path}: {error}")
        except BaseFails as error:
            self._conclude(
                Result.DISAGREEMENT, f"proved by {', '.join(self._record.proved_by)}, but {error}"
            )
        yield Report(replace(self._record, finished=self._settings.key))

    def _conclude(self, outcome: Result, reason: str) -> None:
        key = self._settings.verifier_key
        self._record = replace(
            self._record, outcome=outcome, reason=reason, settings=key, proved_by={}
        )

    def _prove(self) -> Report:
        panel = Panel(self._settings.verifiers, self._settings.limits, self._machine.sandbox)
        answers, earlier = panel.ask_all(self._base.source), self._record
        if answers.unsafe:
            self._conclude(Result.DISAGREEMENT if answers.safe else Result.UNSAFE, str(answers))
        elif len(answers.safe) >= (len(answers.each) if self._settings.strict else 1):
            self._conclude(Result.PROVED, str(answers))
            versions = {each.name: each.version for each in self._settings.verifiers}
            self._record = replace(
                self._record, proved_by={name: versions[name] for name in answers.safe}
            )
        elif earlier.proved_by and not self._settings.strict:  # a proof outlasts tighter limits
            self._record = replace(earlier, settings=self._settings.verifier_key)
        else:
            self._conclude(without_verdict(answers), str(answers))
        return Report(self._record, answers.log)

    def _mutate(self, program: Program) -> Iterator[Report | Withdrawal]:
        injection = inject(program, self._settings.injectors)
        self._record = replace(self._record, unparsed=tuple(injection.unparsed))
        yield from self._withdraw_outdated(injection.candidates)
        provers = list(self._record.proved_by)
        candidates, random = injection.candidates, self._random("pool")
        with open_lab(program, candidates, provers, self._settings, self._machine, random) as lab:
            self._record = replace(self._record, not_native=lab.not_native)
            yield Report(self._record, lab.exploration.log if lab.exploration else "")
            yield from self._judge_all(lab, self._in_seeded_order(candidates))

    def _withdraw_outdated(self, candidates: Sequence[Candidate]) -> Iterator[Withdrawal]:
        current = {candidate.name: _edit_hash(candidate) for candidate in candidates}
        types = {injector.name for injector in self._settings.injectors}
        for record in list(self._known.values()):
            if record.type in types and current.get(record.name) != record.edit:
                yield Withdrawal(self._known.pop(record.name))

    def _in_seeded_order(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The types take turns, so that they share the budget for survivors."""
        queues = []
        for injector in self._settings.injectors:
            queues.append([each for each in candidates if each.fault_type == injector.name])
            self._random(injector.name).shuffle(queues[-1])
            if self._wanted:
                queues[-1].sort(key=lambda each: self._signature(each) not in self._wanted)
        return [candidate for turn in zip_longest(*queues) for candidate in turn if candidate]

    def _judge_all(self, lab: Lab, candidates: Sequence[Candidate]) -> Iterator[Report]:
        settings = self._settings
        published = {
            each.edit: each for each in self._known.values() if each.outcome is Result.TASK
        }
        tasks = Counter(each.type for each in published.values())
        allowance = Allowance(settings.survivor_budget)
        for candidate in candidates:
            record = self._known.get(candidate.name)
            if record is None or not self._still_holds(record):
                earlier = published.get(_edit_hash(candidate))  # of another type, in another run
                if twin := candidate.duplicate_of or (earlier and earlier.name):
                    judgement = Judgement(Result.DUPLICATE, f"the same program as {twin}")
                elif tasks[candidate.fault_type] >= (settings.max_per_type or math.inf):
                    judgement = Judgement(
                        Result.OVER_CAP, "not tried, as --max-per-type was reached"
                    )
                else:
                    judgement = Scenario(lab, candidate, allowance).judge(
                        self._random(candidate.name)
                    )
                tasks[candidate.fault_type] += judgement.outcome is Result.TASK
                record = self._record_of(candidate, judgement)
                yield self._report(candidate, judgement, record)
            if record.settings == settings.candidate_key:
                allowance = allowance.after(record.budget_used, record.steps_unconfirmed)

    def _still_holds(self, record: CandidateRecord) -> bool:
        if record.outcome in (Result.OVER_CAP, Result.CONFLICT, Result.DUPLICATE):
            return False
        return record.outcome is Result.TASK or record.settings == self._settings.candidate_key

    def _record_of(self, candidate: Candidate, judgement: Judgement) -> CandidateRecord:
        return CandidateRecord(
            base=self._base.label,
            outcome=judgement.outcome,
            reason=judgement.reason,
            settings=self._settings.candidate_key,
            type=candidate.fault_type,
            number=candidate.number,
            edit=_edit_hash(candidate),
            budget_used=judgement.budget_used,
            steps_unconfirmed=judgement.steps_unconfirmed,
        )

    def _report(
        self, candidate: Candidate, judgement: Judgement, record: CandidateRecord
    ) -> Report:
        text, edit = self._base.source.text, candidate.edit
        line = text.count(b"\n", 0, edit.start) + 1
        old, new = text[edit.start : edit.end][:200], edit.replacement[:200]
        log = f"line {line}: {old!r} -> {new!r}\n{judgement.log}"
        if judgement.finding is None:
            return Report(record, log)
        files = task_files(self._base, self._record, candidate, judgement.finding, self._settings)
        return Report(record, log, files, header_files(self._base, self._record, candidate))

    def _signature(self, candidate: Candidate) -> str:
        text = self._base.source.text
        return signature(diff_bytes(text, candidate.edit.apply(text), "", ""))

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._settings.seed} {self._base.sha256} {purpose}")


def _edit_hash(candidate: Candidate) -> str:
    return hashlib.sha256(repr(candidate.edit).encode()).hexdigest()[:12]
