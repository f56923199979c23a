"""Decides whether a candidate is a task, by the evidence rule."""

from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Literal

from vfit.execute.replay import Replayer
from vfit.execute.run import Outcome, Run
from vfit.execute.selection import most_varied_first
from vfit.execute.server import BuildFailed, Machine
from vfit.execute.trial import Trial
from vfit.generate.exploration import Exploration
from vfit.generate.records import Result, without_verdict
from vfit.generate.settings import Settings
from vfit.inject.candidates import Candidate
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.truth import Elements
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.task import REPLAY, Difficulty, UndefinedBehaviour
from vfit.tasks.truth import Truth
from vfit.tasks.values import with_plain_nans
from vfit.verify.panel import Answers, Panel

UNDECIDED_COST = 4
"""What a survivor that no verifier decides takes from the budget; any other takes 1."""

_MAX_SCREENED = 40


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


@dataclass(frozen=True)
class Judgement:
    outcome: Result
    reason: str
    finding: Finding | None = None
    log: str = ""
    budget_used: int = 0
    steps_unconfirmed: int = 0


@dataclass(frozen=True)
class Court:
    """What is the same for all candidates of a base."""

    program: Program
    provers: list[str]
    exploration: Exploration | None
    """None if the base cannot run natively."""
    panel: Panel
    machine: Machine
    settings: Settings


class _Dropped(Exception):
    def __init__(self, outcome: Result, reason: str) -> None:
        self.judgement = Judgement(outcome, reason)


class Case:
    """One candidate's way through the rule. No case depends on what another found."""

    def __init__(
        self, court: Court, candidate: Candidate, budget_left: int, max_pinned_steps: float
    ) -> None:
        self._court, self._candidate = court, candidate
        self._budget_left, self._max_pinned_steps = budget_left, max_pinned_steps
        self._source = court.program.source.with_text(candidate.edit.apply(court.program.text))
        self._answers = Answers()
        self._budget_used = self._steps_unconfirmed = 0

    def judge(self, random: Random) -> Judgement:
        exploration = self._court.exploration
        try:
            finding = self._by_running(exploration, random) if exploration else self._by_verifiers()
            judgement = Judgement(
                Result.TASK, f"confirmed by {' and '.join(finding.confirmed_by)}", finding
            )
        except (DoesNotCompile, BuildFailed) as error:
            judgement = Judgement(Result.DOES_NOT_COMPILE, str(error))
        except _Dropped as dropped:
            judgement = dropped.judgement
        return replace(
            judgement,
            log=self._answers.log,
            budget_used=self._budget_used,
            steps_unconfirmed=self._steps_unconfirmed,
        )

    def _by_verifiers(self) -> Finding:
        _, truth = self._analyse()
        if len(self._court.panel.refuters) < 2:
            raise _Dropped(Result.UNDECIDED, "without a native run it takes two verifiers")
        self._verify_unguided(replayable=False)
        return Finding(self._source, truth, "verifier", self._two_verifiers())

    def _by_running(self, exploration: Exploration, random: Random) -> Finding:
        edit, subject = self._candidate.edit, exploration.subject
        if exploration.is_dead(edit):
            raise _Dropped(Result.UNREACHABLE, "no input reaches the place")
        with subject.mutant(edit) as mutant:
            trial = Trial(mutant, exploration.runs, random)
            found = trial.find_failure()
            if not found:
                self._require_open_question(trial, exploration)
            elements, truth = self._analyse()
            if not found:
                self._verify_unguided(replayable=True)
                self._replay_counterexample(trial)
            trial.diversify()
            faulty = [
                subject.mark_of(edit, n.head.start)
                for n in elements.faulty(self._candidate.change)[0]
            ]
            with Replayer(self._source, self._court.machine) as replayer:
                witnesses = self._screen(trial, replayer, faulty)
                failing = list(filter(exploration.base_passes, witnesses))[
                    : self._court.settings.max_failing
                ]
                confirmed_by = self._confirm(failing or witnesses)
                passing = (
                    run
                    for run in most_varied_first(trial.passing.values())
                    if exploration.base_passes(run) and _repeats(run, trial, replayer)
                )
                runs = [*failing, *islice(passing, self._court.settings.max_passing)]
            uninitialized = any(map(trial.rests_on_uninitialized, failing or witnesses[:1]))
        behaviour = UndefinedBehaviour.UNINITIALIZED if uninitialized else UndefinedBehaviour.NONE
        return Finding(
            self._source,
            truth,
            "search" if found else "verifier",
            confirmed_by,
            found and not self._court.settings.strict,
            behaviour if witnesses else UndefinedBehaviour.UNCHECKED,
            [Test(run.inputs, run.failed) for run in runs],
            trial.difficulty(),
        )

    def _analyse(self) -> tuple[Elements, Truth]:
        mutant = Program(self._source)
        if mutant.missing_returns > self._court.program.missing_returns:
            raise _Dropped(Result.UNDEFINED, "a function can now end without returning its value")
        elements = Elements(mutant)
        truth = elements.truth(self._candidate.change)
        if truth is None:
            raise _Dropped(Result.NO_TRUTH, "its function has no element outside the specification")
        return elements, truth

    def _require_open_question(self, trial: Trial, exploration: Exploration) -> None:
        """Spend no verifier on a survivor about which the runs have said all."""
        if trial.reached and not trial.survives_a_run:
            ends = trial.usual_end
            undefined = ends in (Outcome.UNDEFINED, Outcome.CRASHED, Outcome.STACK_OVERFLOW)
            outcome = Result.UNDEFINED if undefined else Result.SURVIVED
            raise _Dropped(
                outcome, f"no run that reaches it passes or fails: as a rule it {ends.value}"
            )
        if exploration.has_one_run and not trial.reads_inputs:
            raise _Dropped(Result.SURVIVED, "the program reads no input, and its one run passes")
        if self._budget_left <= 0:
            raise _Dropped(Result.SURVIVED, "no input made it fail, and --survivor-budget is spent")

    def _verify_unguided(self, replayable: bool) -> None:
        court = self._court
        if not replayable and self._budget_left < 0:
            raise _Dropped(
                Result.SURVIVED,
                "too many mutants of this base were undecided; see --survivor-budget",
            )
        if court.settings.strict:
            self._answers = court.panel.ask_all(self._source)
        else:
            self._answers = court.panel.refute(self._source, court.provers, replayable)
        answers = self._answers
        self._budget_used = int(replayable) if answers.safe or answers.unsafe else UNDECIDED_COST
        if answers.safe:
            raise _Dropped(Result.DISAGREEMENT if answers.unsafe else Result.SAFE, str(answers))
        if not answers.unsafe or (
            court.settings.strict and len(answers.unsafe) < len(answers.each)
        ):
            reason = str(answers) or "no input made it fail, and no chosen verifier gives inputs"
            raise _Dropped(without_verdict(answers), reason)

    def _replay_counterexample(self, trial: Trial) -> None:
        inputs = self._answers.counterexample
        if inputs is None:
            return
        run = trial.replay(with_plain_nans(inputs))
        if not run.failed and not (run := trial.replay(inputs)).failed:
            undefined = run.outcome in (Outcome.UNDEFINED, Outcome.CRASHED)
            reason = f"{self._answers}, but on its inputs the program {run.outcome.value}"
            raise _Dropped(Result.UNDEFINED if undefined else Result.UNDECIDED, reason)

    def _screen(self, trial: Trial, replayer: Replayer, faulty: list[int]) -> list[Run]:
        """The failing runs that are evidence: clean, repeatable, and through a faulty element."""
        runs = most_varied_first(trial.failing.values())
        covering = [run for run in runs if any(run.hits[mark] for mark in faulty)]
        if trial.failing and not covering:
            raise _Dropped(Result.NO_TRUTH, "no failing run covers an element next to the edit")
        clean = (
            run
            for run in covering[: _MAX_SCREENED + self._court.settings.max_failing]
            if _repeats(run, trial, replayer)
        )
        witnesses = list(islice(clean, 2 * self._court.settings.max_failing))
        if covering and not witnesses:
            outcome = replayer.outcome(covering[0].inputs, covering[0].steps)
            raise _Dropped(Result.UNDEFINED, f"under sanitizers, a failing run {outcome.value}")
        return witnesses

    def _confirm(self, witnesses: list[Run]) -> list[str]:
        if not witnesses:
            return self._two_verifiers()
        if not self._answers.each:
            self._answers = self._ask_about(min(witnesses, key=lambda run: run.steps))
        answers = self._answers
        if answers.safe:
            raise _Dropped(Result.DISAGREEMENT, f"a native run fails, but {answers}")
        if len(answers.unsafe) < (len(answers.each) if self._court.settings.strict else 1):
            raise _Dropped(without_verdict(answers), f"a native run fails, but {answers}")
        return [*answers.unsafe, REPLAY]

    def _ask_about(self, run: Run) -> Answers:
        if self._court.settings.strict:
            return self._court.panel.ask_all(self._source)
        if run.steps >= self._max_pinned_steps:
            raise _Dropped(
                Result.TIMEOUT,
                "a native run fails, but is as long as others that no verifier got through",
            )
        answers = self._court.panel.confirm(self._source, run.inputs, run.most_hits)
        if without_verdict(answers) is not Result.UNDECIDED and not answers.unsafe:
            self._steps_unconfirmed = run.steps
        return answers

    def _two_verifiers(self) -> list[str]:
        if len(self._answers.unsafe) < 2:
            raise _Dropped(
                without_verdict(self._answers), f"it has only one confirmation: {self._answers}"
            )
        return self._answers.unsafe


def _repeats(run: Run, trial: Trial, replayer: Replayer) -> bool:
    """Whether the mutant as it stands, under sanitizers, ends as the switched one does, twice."""
    return replayer.outcome(run.inputs, run.steps) is run.outcome and trial.repeats(run)
