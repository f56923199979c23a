"""The work on one base: prove it safe, inject faults, and judge the candidates."""

import hashlib
import math
import time
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random

from vfit.errors import InputError, VfitError
from vfit.execute.selftest import require_native
from vfit.generate.exploration import BaseFails
from vfit.generate.judge import Scenario
from vfit.generate.lab import Lab, open_lab
from vfit.generate.ledger import Ledger, Listing
from vfit.generate.records import (
    Report,
    Result,
    Withdrawal,
    without_verdict,
)
from vfit.generate.task_files import shared_files, task_files
from vfit.generate.units import Guess, Message, Unfinished, Unit
from vfit.inject.candidates import Candidate, inject
from vfit.inject.spatch import SpatchFailed
from vfit.sandbox.machine import Machine
from vfit.syntax.failures import require_clear_failures
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.diff import diff_bytes, signature
from vfit.verify.panel import Panel

_SETUPS_PER_SHARE = 10
"""Each share parses, injects and builds again, so it should run this many times as long."""


def work_on(unit: Unit, machine: Machine) -> Iterator[Message]:
    return _BaseWork(unit, machine).messages()


class _BaseWork:
    def __init__(self, unit: Unit, machine: Machine) -> None:
        self._base, self._settings, self._machine = unit.base, unit.settings, machine
        self._record, self._known, self._unit = unit.record, dict(unit.known), unit
        self._clock = machine.sandbox.cpu_clock()

    def messages(self) -> Iterator[Message]:
        log = ""
        try:
            program = Program(self._base.source)
            if not any(function.name == "main" for function in program.functions):
                raise InputError("it has no function main")
            require_clear_failures(program)
            if self._record.settings != self._settings.verifier_key:
                yield self._charged(self._prove())
            if self._record.outcome is Result.PROVED and not (yield from self._mutate(program)):
                return
        except (DoesNotCompile, InputError, SpatchFailed) as error:
            if self._unit.share:  # it worked for the first unit, so this says nothing of the base
                raise
            if does_not_compile := isinstance(error, DoesNotCompile):
                require_native(self._base.source.data_model, self._machine)
            what = " does not compile" * does_not_compile
            self._conclude(Result.UNUSABLE, f"{self._base.path}{what}: {error}")
        except BaseFails as error:
            self._conclude(
                Result.DISAGREEMENT, f"proved by {', '.join(self._record.proved_by)}, but {error}"
            )
            log = f"All inputs: {error.inputs}\n"
        yield self._charged(Report(replace(self._record, finished=self._settings.key), log))

    def _charged(self, report: Report) -> Report:
        """With the CPU time since the one before."""
        before, self._clock = self._clock, self._machine.sandbox.cpu_clock()
        return replace(report, record=replace(report.record, cpu_seconds=self._clock - before))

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

    def _mutate(self, program: Program) -> Generator[Message, None, bool]:
        """Gives whether every candidate of the base has its outcome."""
        start, share, settings = time.monotonic(), self._unit.share, self._settings
        injection = inject(program, settings.injectors)
        self._record = replace(self._record, unparsed=tuple(injection.unparsed))
        candidates, provers = injection.candidates, list(self._record.proved_by)
        yield from self._withdraw_outdated(candidates)
        random, answers = self._random("pool"), share.answers if share else ()
        with open_lab(
            program, candidates, provers, settings, self._machine, random, answers
        ) as lab:
            if share and bool(lab.not_native) != bool(self._record.not_native):
                raise VfitError("it runs natively on one worker, and not on another")
            self._record = replace(self._record, not_native=lab.not_native)
            log = lab.exploration.log if lab.exploration and not share else ""
            yield self._charged(Report(self._record, log))
            by_name = {candidate.name: candidate for candidate in candidates}
            if share:
                yield from self._guess(lab, share.ledger, by_name)
                return False
            entries = map(self._entry, self._in_seeded_order(candidates))
            ledger = Ledger(self._base.label, entries, self._known, settings)
            yield from self._judge_in_turn(lab, ledger, by_name, time.monotonic() - start)
            return ledger.next is None

    def _judge_in_turn(
        self, lab: Lab, ledger: Ledger, candidates: Mapping[str, Candidate], setup_seconds: float
    ) -> Iterator[Report | Unfinished]:
        start, judged = time.monotonic(), 0
        yield from ledger.advance()
        while entry := ledger.next:
            if judged and (spent := time.monotonic() - start) > self._unit.seconds:
                seconds = max(self._unit.seconds, _SETUPS_PER_SHARE * setup_seconds)
                size = math.ceil(seconds * judged / spent)
                yield Unfinished(self._record, ledger, lab.answers, seconds, size)
                return
            yield ledger.settle(self._judge(lab, ledger, entry, candidates[entry.name]))
            yield from ledger.advance()
            judged += 1

    def _guess(
        self, lab: Lab, ledger: Ledger, candidates: Mapping[str, Candidate]
    ) -> Iterator[Guess]:
        end = time.monotonic() + self._unit.seconds
        while entry := ledger.next:
            assumed, report = (
                ledger.allowance,
                self._judge(lab, ledger, entry, candidates[entry.name]),
            )
            yield Guess(entry.name, assumed, ledger.settle(report))
            deque(ledger.advance(), 0)  # the client knows best which are over the cap
            if time.monotonic() > end:
                return

    def _judge(self, lab: Lab, ledger: Ledger, entry: Listing, candidate: Candidate) -> Report:
        judgement = Scenario(lab, candidate, ledger.allowance).judge(self._random(entry.name))
        report = ledger.report(entry, judgement)
        if judgement.finding:
            files = task_files(lab, self._base, self._record, candidate, judgement.finding)
            headers = shared_files(self._base, self._record, candidate)
            report = replace(report, files=files, headers=headers)
        return self._charged(report)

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
            if self._unit.wanted:
                queues[-1].sort(key=lambda each: self._signature(each) not in self._unit.wanted)
        return [candidate for turn in zip_longest(*queues) for candidate in turn if candidate]

    def _entry(self, candidate: Candidate) -> Listing:
        text, edit = self._base.source.text, candidate.edit
        line = text.count(b"\n", 0, edit.start) + 1
        summary = (
            f"line {line}: {text[edit.start : edit.end][:200]!r} -> {edit.replacement[:200]!r}"
        )
        kind, number = candidate.fault_type, candidate.number
        return Listing(
            kind,
            number,
            _edit_hash(candidate),
            candidate.duplicate_of,
            candidate.unguards_a_check,
            summary,
        )

    def _signature(self, candidate: Candidate) -> str:
        text = self._base.source.text
        return signature(diff_bytes(text, candidate.edit.apply(text), "", ""))

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._settings.seed} {self._base.sha256} {purpose}")


def _edit_hash(candidate: Candidate) -> str:
    return hashlib.sha256(repr(candidate.edit).encode()).hexdigest()[:12]
