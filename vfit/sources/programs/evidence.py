"""Decides whether a candidate is a task, by the evidence rule."""

from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Literal

from vfit.inject.candidates import Candidate
from vfit.runners.run import Ending, Run
from vfit.runners.single_file.pool import step_budget
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.second_compiler import can_compare_compilers, depends_on_compiler
from vfit.runners.single_file.selection import most_varied_first
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.runners.single_file.trial import Trial
from vfit.sources.judgement import Dropped, Judgement, VerifierBudget
from vfit.sources.programs.confirmation import Confirmation
from vfit.sources.programs.context import BaseContext
from vfit.sources.programs.exploration import Exploration
from vfit.store.records import Outcome
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.truth import Elements
from vfit.tasks.fault import Difficulty, UndefinedBehaviour
from vfit.tasks.source import Source
from vfit.tasks.suite import NondetTest, Test
from vfit.tasks.truth import Truth
from vfit.tasks.values import Inputs, with_plain_nans

_SPARE_FAILING_RUNS = 40
_UNDEFINED = (Ending.UNDEFINED, Ending.CRASHED, Ending.STACK_OVERFLOW)


@dataclass(frozen=True)
class Finding:
    """All that a task says about its fault."""

    source: Source
    truth: Truth
    found_by: Literal["search", "verifier"]
    confirmed_by: list[str]
    pinned: bool = False
    undefined_behaviour: UndefinedBehaviour = UndefinedBehaviour.UNCHECKED
    tests: list[Test] | None = None
    difficulty: Difficulty | None = None
    depends_on_compiler: bool | None = None
    """None if GCC did not repeat the tests."""


class EvidenceRule:
    """Applied to one candidate. Nothing in it depends on what was found for another."""

    def __init__(self, context: BaseContext, candidate: Candidate, budget: VerifierBudget) -> None:
        self._context, self._candidate = context, candidate
        self._source = context.program.source.with_text(candidate.edit.apply(context.program.text))
        self._confirmation = Confirmation(
            self._source, context.panel, context.provers, context.settings.strict, budget
        )

    def judge(self, random: Random) -> tuple[Judgement, Finding | None]:
        exploration, confirmation, finding = self._context.exploration, self._confirmation, None
        try:
            finding = self._by_running(exploration, random) if exploration else self._by_verifiers()
            outcome, reason = Outcome.TASK, f"confirmed by {' and '.join(finding.confirmed_by)}"
        except (DoesNotCompile, BuildFailed) as error:
            outcome, reason = Outcome.DOES_NOT_COMPILE, str(error)
        except Dropped as dropped:
            outcome, reason = dropped.outcome, str(dropped)
        spent = confirmation.budget_used, confirmation.steps_unconfirmed
        return Judgement(outcome, reason, {}, {}, confirmation.answers.log, *spent), finding

    def _by_verifiers(self) -> Finding:
        self._confirmation.require_verifiers_alone()  # first, as parsing a large mutant is slow
        _, truth = self._analyse()
        self._confirmation.verify_unguided(replayable=False)
        return Finding(self._source, truth, "verifier", self._confirmation.confirm([]))

    def _by_running(self, exploration: Exploration, random: Random) -> Finding:
        edit, build = self._candidate.edit, exploration.build
        if exploration.is_dead(edit):
            raise Dropped(Outcome.UNREACHABLE, "no input reaches the place")
        with build.mutant(edit) as mutant:
            trial = Trial(mutant, exploration.runs, random)
            if not (found := trial.find_failure()):
                self._require_open_question(trial, exploration)
            elements, truth = self._analyse()
            if not found:
                self._confirmation.verify_unguided(replayable=True)
                self._replay(self._confirmation.answers.counterexample, trial)
            trial.diversify()
            nodes, _ = elements.faulty(self._candidate.change)
            faulty = [build.mark_of(edit, node.head.start) for node in nodes]
            with Replayer(self._source, self._context.machine) as replayer:
                witnesses = self._screen(trial, replayer, faulty)
                failing = list(filter(exploration.base_passes, witnesses))[
                    : self._context.settings.max_failing
                ]
                witnesses = failing or witnesses or self._screen_refilled(trial, elements.program)
                confirmed_by = self._confirm(witnesses)
                runs = failing + self._passing(trial, replayer, exploration)
            tests: list[Test] = [NondetTest(run.inputs, run.failed) for run in runs]
            behaviour = _behaviour(witnesses, trial)
            is_comparable = can_compare_compilers(truth.version, behaviour)
            return Finding(
                self._source,
                truth,
                "search" if found else "verifier",
                confirmed_by,
                self._confirmation.pinned,
                behaviour,
                tests,
                trial.difficulty(),
                depends_on_compiler(self._source, tests, self._context.machine)
                if is_comparable
                else None,
            )

    def _confirm(self, witnesses: list[Run]) -> list[str]:
        """Where C leaves the order of evaluation open, a verifier may rightly choose another."""
        try:
            return self._confirmation.confirm(witnesses)
        except Dropped as dropped:
            tests = [NondetTest(run.inputs, True) for run in witnesses]
            is_disputed = dropped.outcome is Outcome.DISAGREEMENT
            if is_disputed and depends_on_compiler(self._source, tests, self._context.machine):
                reason = f"{dropped}, and it passes when GCC builds it"
                raise Dropped(Outcome.UNDEFINED, reason) from dropped
            raise

    def _passing(self, trial: Trial, replayer: Replayer, exploration: Exploration) -> list[Run]:
        runs = most_varied_first(trial.passing.values())
        sound = (
            run for run in runs if exploration.base_passes(run) and _repeats(run, trial, replayer)
        )
        return list(islice(sound, self._context.settings.max_passing))

    def _analyse(self) -> tuple[Elements, Truth]:
        mutant = Program(self._source)
        if mutant.missing_returns > self._context.program.missing_returns:
            raise Dropped(Outcome.UNDEFINED, "a function can now end without returning its value")
        elements = Elements(mutant, self._context.settings.format_version)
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

    def _replay(self, counterexample: Inputs | None, trial: Trial) -> None:
        if counterexample is None or trial.replay(with_plain_nans(counterexample)).failed:
            return
        if not (run := trial.replay(counterexample)).failed and not trial.refilled_failure:
            reason = (
                f"{self._confirmation.answers}, but on its inputs the program {run.outcome.value}"
            )
            raise Dropped(
                Outcome.UNDEFINED if run.outcome in _UNDEFINED else Outcome.UNDECIDED, reason
            )

    def _screen(self, trial: Trial, replayer: Replayer, faulty: list[int]) -> list[Run]:
        """The failing runs that are evidence: clean, repeatable, and through a faulty element."""
        runs, wanted = most_varied_first(trial.failing.values()), self._context.settings.max_failing
        covering = [run for run in runs if any(run.hits[mark] for mark in faulty)]
        if trial.failing and not covering:
            raise Dropped(Outcome.NO_TRUTH, "no failing run covers an element next to the edit")
        tried = covering[: wanted + _SPARE_FAILING_RUNS]
        witnesses = list(
            islice((run for run in tried if _repeats(run, trial, replayer)), 2 * wanted)
        )
        if covering and not witnesses:
            outcome = replayer.outcome(covering[0].inputs, covering[0].steps)
            raise Dropped(Outcome.UNDEFINED, f"under sanitizers, a failing run {outcome.value}")
        return witnesses

    def _screen_refilled(self, trial: Trial, mutant: Program) -> list[Run]:
        """A run that needs other bytes in uninitialized memory to fail is evidence, not a test."""
        if trial.refilled_failure is None:
            return []
        run, fill = trial.refilled_failure
        with SwitchedBuild(mutant, [], self._context.machine, checks_memory=True) as alone:
            checked = alone.base.run(run.inputs, step_budget(run.steps), fill=fill)
        if not checked.failed:
            raise Dropped(
                Outcome.UNDEFINED, f"under sanitizers, a failing run {checked.outcome.value}"
            )
        return [run]


def _repeats(run: Run, trial: Trial, replayer: Replayer) -> bool:
    """Whether the mutant as it stands, under sanitizers, ends as the switched one does, twice."""
    return replayer.outcome(run.inputs, run.steps) is run.outcome and trial.repeats(run)


def _behaviour(witnesses: list[Run], trial: Trial) -> UndefinedBehaviour:
    if not witnesses:
        return UndefinedBehaviour.UNCHECKED
    if not trial.failing or any(map(trial.rests_on_uninitialized, witnesses)):
        return UndefinedBehaviour.UNINITIALIZED
    return UndefinedBehaviour.NONE
