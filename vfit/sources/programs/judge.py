"""The work on one program: prove it safe, inject faults, and apply the evidence rule to each."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from random import Random

from vfit.errors import InputError, VfitError
from vfit.inject.candidates import Candidate, combinations, family_edits, inject
from vfit.runners.single_file.replay import require_native
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.programs.base_runs import GROUP_SIZE
from vfit.sources.programs.confirmation import Confirmation
from vfit.sources.programs.evidence import EvidenceRule
from vfit.sources.programs.exploration import open_context
from vfit.sources.programs.settings import Settings
from vfit.sources.programs.task_writer import PublishedTask, TaskWriter
from vfit.sources.source import Judge
from vfit.store.older_formats import former_edit_key
from vfit.store.records import USABLE, BaseRecord, Outcome, without_verdict
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.specification import named_functions, require_clear_failures
from vfit.syntax.tells import Signs
from vfit.tasks.base import Base
from vfit.tasks.diff import diff_of_edit, signature
from vfit.tasks.documents import Files, key_of
from vfit.tasks.edit import Edit
from vfit.tasks.fault import SEVERAL
from vfit.tasks.properties import CANNOT_FAIL
from vfit.tasks.result import Oracle
from vfit.verify.panel import Panel

_COMBINED = GROUP_SIZE // 2
"""The first so many single faults are combined. They share one build."""
_WITHOUT_PROOF = {
    *(Outcome.TIMEOUT, Outcome.OUT_OF_MEMORY, Outcome.UNDECIDED),
    *(Outcome.TRUSTED, Outcome.TESTED),
}


class ProgramJudge(Judge):
    def __init__(
        self, base: Base, settings: Settings, record: BaseRecord, machine: Machine
    ) -> None:
        super().__init__(record, machine)
        self._base, self._settings = base, settings
        self.numbered_types = [injector.name for injector in settings.injectors]
        self.numbered_types += [f"{SEVERAL}{size}" for size in settings.fault_counts]

    def check_base(self) -> str:
        self._program, level = self._parsed(), self._base.native_level
        is_enough = level.meets(self._settings.evidence)
        was_taken_unproved = self.record.outcome in (Outcome.TRUSTED, Outcome.TESTED)
        is_known = self.record.settings == self._settings.verifier_key
        log = "" if is_known and (is_enough or not was_taken_unproved) else self._try_proof()
        notes: tuple[str, ...] = ()
        if self.record.outcome in _WITHOUT_PROOF and is_enough:
            self.conclude(Outcome(level), self.record.reason)
        elif self.record.outcome in _WITHOUT_PROOF and not self._settings.strict:
            notes = (f"--evidence {level} makes tasks without a proof",)
        self.record = replace(self.record, notes=notes)
        return log

    def _try_proof(self) -> str:
        settings = self._settings
        answers = Panel(settings.verifiers, settings.limits, self.machine.sandbox).ask_all(
            self._base.source
        )
        if answers.unsafe:
            self.conclude(Outcome.DISAGREEMENT if answers.safe else Outcome.UNSAFE, str(answers))
        elif len(answers.safe) >= (len(answers.given) if settings.strict else 1):
            versions = {verifier.name: verifier.version for verifier in settings.verifiers}
            proof = {name: versions[name] for name in answers.safe}
            self.conclude(Outcome.PROVED, str(answers), proved_by=proof)
        elif settings.strict or not self.record.proved_by:
            self.conclude(without_verdict(answers), str(answers))
        elif self.record.outcome is not Outcome.PROVED:  # a proof outlasts tighter limits
            self.conclude(Outcome.PROVED, "by an earlier run", proved_by=self.record.proved_by)
        self.record = replace(self.record, settings=settings.verifier_key)
        return answers.log

    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        injection, is_first = inject(self._program, self._settings.injectors), self.memo is None
        self._candidates = {candidate.name: candidate for candidate in injection.candidates}
        singles = self._in_seeded_order(())
        usable = [
            single
            for single in [one for one in singles if not one.is_late][:_COMBINED]
            if not (single.duplicate_of or single.unguards_a_check)
        ]
        lacking = list[str]()
        for size in self._settings.fault_counts:
            found = combinations(self._program, usable, size, self._random(f"{size} faults"))
            self._candidates |= {combined.name: combined for combined in found}
            lacking += [] if found else [f"too few of its functions can take one of {size} faults"]
        self._context = context = self.resources.enter_context(
            open_context(
                self._program,
                singles,
                list(self.record.proved_by),
                self._base.native_level,
                self._settings,
                self.machine,
                self._random("pool"),
                self.memo or (),
            )
        )
        if context.not_native and not self.record.proved_by:
            raise InputError(f"it has no proof, and no native run, as {context.not_native}")
        if not is_first and bool(context.not_native) != bool(self.record.not_native):
            raise VfitError("it runs natively on one worker, and not on another")
        unparsed, self.memo = tuple(injection.unparsed), context.answers
        notes = (*(context.exploration.notes if context.exploration else ()), *lacking)
        self.record = replace(
            self.record, unparsed=unparsed, not_native=context.not_native, notes=notes
        )
        log = context.exploration.log if context.exploration and is_first else ""
        edits = (candidate.edit for candidate in self._candidates.values())
        self.renamed_edits = {former_edit_key(edit): _edit_key(edit) for edit in edits}
        keys = family_edits(self._program, list(self._candidates.values()))
        return [
            self._entry(candidate, keys[candidate.name])
            for candidate in self._in_seeded_order(wanted)
        ], log

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        entry = next(entries)
        rule = EvidenceRule(self._context, self._candidates[entry.name], budget)
        judgement, finding = rule.judge(self._random(entry.name))
        if finding:
            tells = Signs(finding.source).beyond(self._signs)
            judgement = self._writer.with_task(judgement, entry, finding, tells)
        yield entry, judgement

    @cached_property
    def _signs(self) -> Signs:
        return Signs(self._base.source)

    def reassess(self, files: Files, budget: VerifierBudget) -> Judgement | None:
        published = PublishedTask(files, self._base.source)
        task, level = published.task, self._base.native_level
        evidence, provers = task.fault.evidence, list(self.record.proved_by)
        if not provers and evidence.level is level:
            return None
        evidence = self._writer.native(level, evidence.confirmed_by, evidence.tools)
        panel = Panel(self._settings.verifiers, self._settings.limits, self.machine.sandbox)
        confirmation = Confirmation(published.source, panel, provers, False, budget)
        try:
            if provers:
                by = confirmation.confirm_run(*published.witnesses(self.machine))
                evidence = self._writer.proved("search", by, True, evidence.tools)
        except Dropped as dropped:
            if confirmation.answers.safe:
                return Judgement(dropped.outcome, str(dropped), log=confirmation.answers.log)
        return Judgement(
            Outcome.TASK,
            f"confirmed by {' and '.join(evidence.confirmed_by)}",
            published.with_evidence(evidence),
            log=confirmation.answers.log,
            steps_unconfirmed=confirmation.steps_unconfirmed,
            level=evidence.level,
        )

    def _parsed(self) -> Program:
        try:
            program = Program(self._base.source)
        except DoesNotCompile as error:
            require_native(self._base.source.data_model, self.machine)
            raise InputError(f"{self._base.path} does not compile: {error}") from error
        named_functions(program)  # it refuses a wrong pragma
        if not any(function.name == "main" for function in program.functions):
            raise InputError(f"{self._base.path}: it has no function main")
        # A base that was usable without an assertion may have tasks to raise.
        if program.failure:
            require_clear_failures(program)
        elif self._settings.oracle is Oracle.ASSERTION and self.record.outcome not in USABLE:
            raise InputError(f"{CANNOT_FAIL}, so no fault could show without --oracle behaviour")
        return program

    def _in_seeded_order(self, wanted: Collection[str]) -> list[Candidate]:
        """The types take turns, so that they share the budget for survivors."""
        queues = list[list[Candidate]]()
        for name in self.numbered_types:
            own = [one for one in self._candidates.values() if one.fault_type == name]
            queues.append([])
            for is_late in False, True:
                part = [candidate for candidate in own if candidate.is_late == is_late]
                self._random(name).shuffle(part)
                queues[-1] += part
            if wanted:
                queues[-1].sort(key=lambda candidate: self._signature(candidate.edit) not in wanted)
        return [candidate for turn in zip_longest(*queues) for candidate in turn if candidate]

    def _signature(self, edit: Edit) -> str:
        program = self._program
        return signature(diff_of_edit(program.text, edit, program.line(edit.start), "", ""))

    def _entry(self, candidate: Candidate, family_edit: str) -> CandidateEntry:
        text, edit, known = self._base.source.text, candidate.edit, None
        line = self._program.line(edit.start)
        summary = (
            f"line {line}: {text[edit.start : edit.end][:200]!r} -> {edit.replacement[:200]!r}"
        )
        if candidate.parts:
            summary = " and ".join(part.name for part in candidate.parts)
        elif candidate.unguards_a_check:
            known = Judgement(
                Outcome.SPECIFICATION, "an assertion or assumption would lose its guard"
            )
        elif candidate.duplicate_of:
            known = Judgement(Outcome.DUPLICATE, f"the same program as {candidate.duplicate_of}")
        return CandidateEntry(
            candidate.fault_type, candidate.number, _edit_key(edit), summary, known, family_edit
        )

    @property
    def _writer(self) -> TaskWriter:
        limits = self.machine.sandbox.enforcement.name
        return TaskWriter(self._base, self._settings, self.record, limits)

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._settings.seed} {self._base.sha256} {purpose}")


def _edit_key(edit: Edit) -> str:
    return key_of({"start": edit.start, "end": edit.end, "replacement": edit.replacement})
