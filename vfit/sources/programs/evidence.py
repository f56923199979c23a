"""Decides whether a candidate is a task, by the evidence rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

from vfit.inject.candidates import Candidate
from vfit.runners.runs import Ending
from vfit.runners.single_file.replay import can_compare_compilers, require_native
from vfit.runners.single_file.run import Run
from vfit.runners.single_file.search import MAX_STEPS
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.trial import Trial
from vfit.sources.judgement import Dropped, Judgement, VerifierBudget
from vfit.sources.programs.confirmation import Confirmation
from vfit.sources.programs.exploration import BaseContext, Exploration
from vfit.sources.programs.screening import Screening, Witness
from vfit.store.records import Outcome
from vfit.syntax.injected_truth import truth_of_several
from vfit.syntax.node import Node
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import Rejected
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.fault import GCC, REPLAY, Difficulty, EvidenceLevel, FoundBy, UndefinedBehaviour
from vfit.tasks.source import Source
from vfit.tasks.suite import InputTest
from vfit.tasks.truth import Truth
from vfit.tasks.values import with_plain_nans
from vfit.verify.panel import Answers

_FEW_RUNS = 10
_UNDEFINED = (Ending.UNDEFINED, Ending.CRASHED, Ending.STACK_OVERFLOW)


@dataclass(frozen=True)
class Finding:
    """All that a task says about its fault."""

    source: Source
    truth: Truth
    found_by: FoundBy
    confirmed_by: list[str]
    level: EvidenceLevel = EvidenceLevel.PROVED
    pinned: bool = False
    undefined_behaviour: UndefinedBehaviour = UndefinedBehaviour.UNCHECKED
    tests: list[InputTest] | None = None
    difficulty: Difficulty | None = None
    depends_on_compiler: bool | None = None
    """Whether a test ends otherwise with GCC. None if GCC did not repeat the tests."""
    reaches_error: bool = True
    """False if it only ends with other results than the base."""


@dataclass(frozen=True)
class _Confirmed:
    level: EvidenceLevel
    by: list[str]
    witnesses: list[Witness]


class EvidenceRule:
    """Applied to one candidate. Nothing in it depends on what was found for another."""

    def __init__(self, context: BaseContext, candidate: Candidate, budget: VerifierBudget) -> None:
        self._context, self._candidate = context, candidate
        self._source = context.program.source.with_text(candidate.edit.apply(context.program.text))
        self._confirmation = Confirmation(
            self._source, context.panel, context.provers, context.settings.strict, budget
        )
        self._confirmation.answers = context.safe.get(candidate.edit, Answers())

    def judge(self, random: Random) -> tuple[Judgement, Finding | None]:
        exploration, confirmation, finding = self._context.exploration, self._confirmation, None
        try:
            finding = self._by_running(exploration, random) if exploration else self._by_verifiers()
            outcome, reason = Outcome.TASK, f"confirmed by {' and '.join(finding.confirmed_by)}"
        except (DoesNotCompile, BuildFailed) as error:
            if isinstance(error, BuildFailed):  # this may be the first build under sanitizers
                require_native(self._source.data_model, self._context.machine)
            outcome, reason = Outcome.DOES_NOT_COMPILE, str(error)
        except Dropped as dropped:
            outcome, reason = dropped.outcome, str(dropped)
        spent = confirmation.budget_used, confirmation.steps_unconfirmed
        return Judgement(outcome, reason, {}, {}, confirmation.answers.log, *spent), finding

    def _by_verifiers(self) -> Finding:
        if self._candidate.parts:
            raise Dropped(Outcome.UNDECIDED, "without a native run, no test can show each fault")
        self._confirmation.require_verifiers_alone()  # first, as parsing a large mutant is slow
        elements, truth = self._analyse()
        self._confirmation.verify_unguided(replayable=False)
        confirmed_by = self._confirmation.confirm_run([], elements.program)
        return Finding(self._source, truth, "verifier", confirmed_by)

    def _by_running(self, exploration: Exploration, random: Random) -> Finding:
        edit, settings = self._candidate.edit, self._context.settings
        for part in self._candidate.parts:
            if exploration.survives_the_pool(part.edit):
                raise Dropped(Outcome.SURVIVED, f"{part.name} fails no run by itself")
        if exploration.is_dead(edit):
            raise Dropped(Outcome.UNREACHABLE, "no input reaches the place")
        if not exploration.is_reached(edit):
            self._confirmation.require_budget("no run of the base reaches the place")
        if not exploration.runs and not self._context.provers:
            raise Dropped(Outcome.SURVIVED, "no run of the base passes")
        with exploration.mutant(edit) as mutant:
            trial = Trial(mutant.variant, mutant.pool, random)
            if not (found := trial.find_failure()):
                if self._candidate.parts:
                    raise Dropped(Outcome.SURVIVED, "no input made it fail")
                self._require_open_question(trial, exploration)
            elif (
                settings.keeps_cap_for_headline
                and self._candidate.name in self._context.replaceable
            ):
                _require_passing_run(trial, mutant.pool)
            elements, truth = self._analyse()
            if not found:
                self._confirmation.verify_unguided(replayable=True)
                self._replay(self._confirmation.answers, trial)
            trial.diversify()
            marks = [
                [exploration.build.mark_of(edit, node) for node in nodes]
                for nodes in self._nodes_of_each_fault(elements, truth)
            ]
            with Screening(mutant, self._source, trial, exploration.base) as screening:
                witnesses = screening.failing([*chain(*marks)], settings.max_failing)
                confirmed = self._confirm(witnesses, screening, elements.program)
                behaviour = _behaviour(confirmed.witnesses, trial)
                failing = [witness for witness in confirmed.witnesses if witness.test]
                kept = failing + screening.passing(settings.max_passing)
                is_comparable = can_compare_compilers(behaviour)
                depends = screening.depends_on_compiler(kept) if is_comparable else None
                if depends is not False:
                    kept = screening.holding_as_it_stands(kept)
                    if failing and not any(witness.run.failed for witness in kept):
                        raise Dropped(Outcome.UNDEFINED, "it does not fail when it is built alone")
                    depends = depends and screening.depends_on_compiler(kept)
        for part, own in zip(self._candidate.parts, marks, strict=False):
            _require_its_share(part, own, kept, exploration)
        evidence = [witness for witness in kept if witness.run.failed] or confirmed.witnesses
        return Finding(
            self._source,
            truth,
            "search" if found else "verifier",
            confirmed.by,
            confirmed.level,
            self._confirmation.pinned,
            behaviour,
            [witness.test for witness in kept if witness.test],
            trial.difficulty(),
            depends,
            not evidence or any(witness.run.outcome is Ending.FAILED for witness in evidence),
        )

    def _nodes_of_each_fault(self, elements: Elements, truth: Truth) -> list[list[Node]]:
        if not truth.faults:
            return [elements.faulty(self._candidate.change)[0]]
        faulty = (fault.faulty for fault in truth.of_each_fault)
        return [
            [node for node in elements.nodes if elements.element(node) in own] for own in faulty
        ]

    def _confirm(
        self, witnesses: list[Witness], screening: Screening, mutant: Program
    ) -> _Confirmed:
        """Confirms at the highest level that can be had, if that is at least the chosen one."""
        context, level = self._context, self._context.native_level
        accepts_native = level.meets(context.settings.evidence)
        if context.provers:
            try:
                by = self._by_a_verifier(witnesses, screening, mutant)
                return _Confirmed(EvidenceLevel.PROVED, by, witnesses)
            except Dropped:
                if not accepts_native or self._confirmation.answers.safe:
                    raise
        if not any(witness.test for witness in witnesses):
            raise Dropped(Outcome.UNDECIDED, "the base passes on the inputs of no run that fails")
        if agreed := list(filter(screening.fails_by_gcc, witnesses)):
            return _Confirmed(level, [GCC, REPLAY], agreed)
        if screening.has_gcc_build or context.provers:
            raise Dropped(Outcome.UNDECIDED, "a native run fails, but GCC's builds do not agree")
        return _Confirmed(level, self._by_a_verifier(witnesses, screening, mutant), witnesses)

    def _by_a_verifier(
        self, witnesses: list[Witness], screening: Screening, mutant: Program
    ) -> list[str]:
        """The confirmations. Where C leaves the order of evaluation open, a verifier may differ."""
        try:
            return self._confirmation.confirm_run(witnesses, mutant)
        except Dropped as dropped:
            if dropped.outcome is Outcome.DISAGREEMENT and screening.depends_on_compiler(witnesses):
                reason = f"{dropped}, and it passes when GCC builds it"
                raise Dropped(Outcome.UNDEFINED, reason) from dropped
            raise

    def _analyse(self) -> tuple[Elements, Truth]:
        mutant = Program(self._source)
        if mutant.missing_returns > self._context.program.missing_returns:
            raise Dropped(Outcome.UNDEFINED, "a function can now end without returning its value")
        elements = Elements(mutant)
        if types := [part.fault_type for part in self._candidate.parts]:
            base = self._context.program
            try:
                return elements, truth_of_several(base, Specification(base), elements, types)
            except Rejected as error:
                raise Dropped(Outcome.NO_TRUTH, str(error)) from error
        truth = elements.truth(self._candidate.change)
        if truth is None:
            raise Dropped(Outcome.NO_TRUTH, "its function has no element outside the specification")
        return elements, truth

    def _require_open_question(self, trial: Trial, exploration: Exploration) -> None:
        """Spend no verifier on a survivor about which the runs have said all."""
        if trial.reached and not trial.survives_a_run:
            end = trial.usual_end
            reason = f"no run that reaches it passes or fails: as a rule it {end.value}"
            raise Dropped(Outcome.UNDEFINED if end in _UNDEFINED else Outcome.SURVIVED, reason)
        if exploration.has_one_run and not trial.reads_inputs:
            raise Dropped(Outcome.SURVIVED, "the program reads no input, and its one run passes")
        self._confirmation.require_budget()

    def _replay(self, answers: Answers, trial: Trial) -> None:
        if answers.inputs is None or trial.replay(with_plain_nans(answers.inputs)).failed:
            return
        if (counterexample := answers.counterexample) is None:
            return  # a witness may have left some inputs out
        if not (run := trial.replay(counterexample)).failed and not trial.refilled_failure:
            reason = (
                f"{self._confirmation.answers}, but on its inputs the program {run.outcome.value}"
            )
            raise Dropped(
                Outcome.UNDEFINED if run.outcome in _UNDEFINED else Outcome.UNDECIDED, reason
            )


def _require_passing_run(trial: Trial, pool: Sequence[Run]) -> None:
    """Drops a mutant that fails every run, if the base has enough runs to expect a pass."""
    if trial.passing or len(pool) < _FEW_RUNS or not trial.failing:
        return
    trial.diversify()
    if not trial.passing:
        raise Dropped(Outcome.EXCLUDED, "every run fails, so it leaves the cap to later candidates")


def _require_its_share(
    part: Candidate, marks: Sequence[int], witnesses: Sequence[Witness], exploration: Exploration
) -> None:
    """One of several faults must be run by a failing test, and fail one when it is alone."""
    failing = [
        (witness.test, witness.run) for witness in witnesses if witness.test and witness.test.fails
    ]
    if not any(run.hits[mark] for _, run in failing for mark in marks):
        raise Dropped(Outcome.NO_TRUTH, f"with the other faults, no failing test runs {part.name}")
    with exploration.mutant(part.edit) as mutant, mutant.checked() as alone:
        if not any(alone.run(test.inputs, MAX_STEPS).failed for test, _ in failing):
            raise Dropped(Outcome.SURVIVED, f"{part.name} fails none of the tests by itself")


def _behaviour(witnesses: list[Witness], trial: Trial) -> UndefinedBehaviour:
    if not witnesses:
        return UndefinedBehaviour.UNCHECKED
    if not trial.failing or any(trial.rests_on_uninitialized(witness.run) for witness in witnesses):
        return UndefinedBehaviour.UNINITIALIZED
    return UndefinedBehaviour.NONE
