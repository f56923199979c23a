"""The work on one program: prove it safe, inject faults, and apply the evidence rule to each."""

import hashlib
import os
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import zip_longest
from random import Random

from vfit import __version__
from vfit.errors import InputError, VfitError
from vfit.inject import spatch
from vfit.inject.candidates import Candidate, inject
from vfit.runners.single_file.selftest import require_native
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import CandidateEntry, Judgement, VerifierBudget
from vfit.sources.programs.context import open_context
from vfit.sources.programs.evidence import EvidenceRule, Finding
from vfit.sources.programs.settings import Settings
from vfit.sources.source import Judge
from vfit.store.records import BaseRecord, Outcome, without_verdict
from vfit.syntax.compiler import compiler_versions
from vfit.syntax.failures import require_clear_failures
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.base import Base
from vfit.tasks.definition import task_files
from vfit.tasks.diff import diff_bytes, signature
from vfit.tasks.fault import EVIDENCE_RULE, Fault, Proved, labels_for
from vfit.tasks.properties import Property
from vfit.tasks.task import VerificationTask
from vfit.tasks.tree import property_file
from vfit.verify.panel import Panel


class ProgramJudge(Judge):
    def __init__(
        self, base: Base, settings: Settings, record: BaseRecord, machine: Machine
    ) -> None:
        super().__init__(record, machine)
        self._base, self._settings = base, settings
        self.numbered_types = [injector.name for injector in settings.injectors]

    def check_base(self) -> str:
        self._program, settings = self._parsed(), self._settings
        if self.record.settings == (key := settings.verifier_key):
            return ""
        answers = Panel(settings.verifiers, settings.limits, self.machine.sandbox).ask_all(
            self._base.source
        )
        if answers.unsafe:
            self.conclude(Outcome.DISAGREEMENT if answers.safe else Outcome.UNSAFE, str(answers))
        elif len(answers.safe) >= (len(answers.each) if settings.strict else 1):
            versions = {each.name: each.version for each in settings.verifiers}
            proof = {name: versions[name] for name in answers.safe}
            self.conclude(Outcome.PROVED, str(answers), proved_by=proof)
        elif settings.strict or not self.record.proved_by:  # else it outlasts tighter limits
            self.conclude(without_verdict(answers), str(answers))
        self.record = replace(self.record, settings=key)
        return answers.log

    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        injection, is_first = inject(self._program, self._settings.injectors), self.memo is None
        self._candidates = {candidate.name: candidate for candidate in injection.candidates}
        self._context = context = self.resources.enter_context(
            open_context(
                self._program,
                injection.candidates,
                list(self.record.proved_by),
                self._settings,
                self.machine,
                self._random("pool"),
                self.memo or (),
            )
        )
        if not is_first and bool(context.not_native) != bool(self.record.not_native):
            raise VfitError("it runs natively on one worker, and not on another")
        unparsed, self.memo = tuple(injection.unparsed), context.answers
        self.record = replace(self.record, unparsed=unparsed, not_native=context.not_native)
        log = context.exploration.log if context.exploration and is_first else ""
        return list(map(self._entry, self._in_seeded_order(wanted))), log

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        entry = next(entries)
        rule = EvidenceRule(self._context, self._candidates[entry.name], budget)
        judgement, finding = rule.judge(self._random(entry.name))
        yield entry, self._with_task(judgement, entry, finding) if finding else judgement

    def _parsed(self) -> Program:
        try:
            program = Program(self._base.source)
        except DoesNotCompile as error:
            require_native(self._base.source.data_model, self.machine)
            raise InputError(f"{self._base.path} does not compile: {error}") from error
        if not any(function.name == "main" for function in program.functions):
            raise InputError(f"{self._base.path}: it has no function main")
        require_clear_failures(program)
        return program

    def _in_seeded_order(self, wanted: Collection[str]) -> list[Candidate]:
        """The types take turns, so that they share the budget for survivors."""
        queues, text = [], self._base.source.text
        for name in self.numbered_types:
            queues.append([each for each in self._candidates.values() if each.fault_type == name])
            self._random(name).shuffle(queues[-1])
            if wanted:
                queues[-1].sort(
                    key=lambda e: (
                        signature(diff_bytes(text, e.edit.apply(text), "", "")) not in wanted
                    )
                )
        return [candidate for turn in zip_longest(*queues) for candidate in turn if candidate]

    def _entry(self, candidate: Candidate) -> CandidateEntry:
        text, edit, known = self._base.source.text, candidate.edit, None
        line = text.count(b"\n", 0, edit.start) + 1
        summary = (
            f"line {line}: {text[edit.start : edit.end][:200]!r} -> {edit.replacement[:200]!r}"
        )
        if candidate.unguards_a_check:
            known = Judgement(
                Outcome.SPECIFICATION, "an assertion or assumption would lose its guard"
            )
        elif candidate.duplicate_of:
            known = Judgement(Outcome.DUPLICATE, f"the same program as {candidate.duplicate_of}")
        digest = hashlib.sha256(repr(edit).encode()).hexdigest()[:12]
        return CandidateEntry(candidate.fault_type, candidate.number, digest, summary, known)

    def _with_task(
        self, judgement: Judgement, entry: CandidateEntry, finding: Finding
    ) -> Judgement:
        base, record, mutant = self._base, self.record, finding.source.text
        path = record.place.definition(entry.type, entry.number)
        fault = Fault(
            entry.type,
            record.category,
            finding.truth,
            base.label,
            base.sha256,
            base.license,
            self._evidence(finding),
            finding.undefined_behaviour,
            labels_for(finding.tests, finding.depends_on_compiler),
            finding.difficulty,
        )
        stated = property_file(base.source.flattened())
        task = VerificationTask(
            path=path,
            program_file=(program := path.stem + base.path.suffix),
            diff_file=f"{path.stem}.diff",
            tests_file=None if finding.tests is None else f"{path.stem}.tests.json",
            property_file=os.path.relpath(stated, path.parent),
            headers=tuple(base.source.headers),
            data_model=base.source.data_model,
            fault=fault,
        )
        diff = diff_bytes(base.source.text, mutant, record.name + base.path.suffix, program)
        shared = {os.path.normpath(path.parent / n): e for n, e in base.source.headers.items()}
        return replace(
            judgement,
            files=task_files(task, finding.tests, {program: mutant, task.diff_file: diff}),
            shared_files=shared | {str(stated): Property(stated.name).text},
        )

    def _evidence(self, finding: Finding) -> Proved:
        provers, compilers = self.record.proved_by, finding.depends_on_compiler is not None
        tools = {
            "vfit": __version__,
            "coccinelle": spatch.version(),
            **compiler_versions(compilers),
        }
        versions = {each.name: each.version for each in self._settings.verifiers} | dict(provers)
        tools |= {n: each for n, each in versions.items() if n in (*provers, *finding.confirmed_by)}
        return Proved(
            list(provers),
            finding.found_by,
            finding.confirmed_by,
            finding.pinned,
            self._settings.strict,
            tools,
            self.machine.sandbox.enforcement.name,
            EVIDENCE_RULE,
        )

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._settings.seed} {self._base.sha256} {purpose}")
