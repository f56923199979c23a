"""Takes from the runs of a mutant those that hold in other builds too."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from vfit.runners.runs import Ending, step_budget
from vfit.runners.single_file.replay import block_budget, differences, mismatch
from vfit.runners.single_file.run import Run
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import Variant
from vfit.runners.single_file.trial import Trial, most_varied_first
from vfit.sandbox.machine import Closing
from vfit.sources.judgement import Dropped
from vfit.sources.programs.base_runs import BaseRuns
from vfit.sources.programs.exploration import BuiltMutant
from vfit.store.records import Outcome
from vfit.tasks.source import Source
from vfit.tasks.suite import BehaviourTest, InputTest

_SPARE_FAILING_RUNS = 40


@dataclass(frozen=True)
class Witness:
    """A clean run of the mutant."""

    run: Run
    test: InputTest | None
    """The test that the run makes, or None if the base does not pass on its inputs."""

    @property
    def differences(self) -> list[str]:
        """The parts of its result that are not the base's."""
        if not isinstance(self.test, BehaviourTest):
            return []
        return self.test.expected.differences(self.run.result)


class Screening(Closing):
    """The checks of a mutant's runs. They raise Dropped where they leave it without evidence."""

    def __init__(self, mutant: BuiltMutant, source: Source, trial: Trial, base: BaseRuns) -> None:
        self._mutant, self._source, self._trial, self._base = mutant, source, trial, base
        self._servers = ExitStack()
        self._checked = self._servers.enter_context(mutant.checked())

    def failing(self, faulty: Sequence[int], most: int) -> list[Witness]:
        """The failing runs that are clean, repeatable, and go through one of the `faulty` marks.

        If any makes a test, all do.
        """
        runs = list(most_varied_first(self._trial.failing.values()))
        covering = [run for run in runs if any(run.hits[mark] for mark in faulty)]
        if runs and not covering:
            raise Dropped(Outcome.NO_TRUTH, "no failing run covers an element next to the edit")
        tests, others = list[Witness](), list[Witness]()
        for run in islice(filter(self._repeats, covering[: most + _SPARE_FAILING_RUNS]), 2 * most):
            test = self._base.test_of(run)
            if test or run.outcome is Ending.FAILED:
                (tests if test else others).append(Witness(run, test))
            if len(tests) == most:
                break
        if covering and not (tests or others):
            outcome = self._under_sanitizers(covering[0]).outcome
            why = f"under sanitizers, a failing run {outcome.value}"
            if outcome is Ending.DEVIATES:
                why = "on the inputs of its failing runs, the base has no steady result"
            raise Dropped(Outcome.UNDEFINED, why)
        return tests or others or self._refilled()

    def passing(self, most: int) -> list[Witness]:
        runs = most_varied_first(self._trial.passing.values())
        found = (Witness(run, self._base.test_of(run)) for run in runs)
        sound = (
            witness
            for witness in found
            if witness.test and (self._is_the_base(witness.run) or self._repeats(witness.run))
        )
        return list(islice(sound, most))

    @property
    def has_gcc_build(self) -> bool:
        return self._by_gcc is not None

    def fails_by_gcc(self, witness: Witness) -> bool:
        """Whether GCC's build of the mutant fails alike, where that of the base passes."""
        if not (witness.test and self._by_gcc and self._base.passes_by_gcc(witness.run)):
            return False
        run = self._by_gcc.run(witness.run.inputs, block_budget(witness.run.steps))
        return (
            run.failed
            if witness.run.outcome is Ending.FAILED
            else bool(differences(witness.test, run))
        )

    def depends_on_compiler(self, witnesses: Sequence[Witness]) -> bool | None:
        """Whether a run ends otherwise in GCC's build. None if GCC cannot build the mutant."""
        by_gcc = self._by_gcc
        return not all(_holds(witness, by_gcc) for witness in witnesses) if by_gcc else None

    def holding_as_it_stands(self, witnesses: Sequence[Witness]) -> list[Witness]:
        """The runs that hold on Clang's build without switches, for when GCC's cannot tell."""
        if not witnesses:
            return []
        alone = self._as_it_stands(by_gcc=False)
        return [witness for witness in witnesses if _holds(witness, alone)]

    def close(self) -> None:
        self._servers.close()

    def _is_the_base(self, run: Run) -> bool:
        """Whether it never comes to the edit, so that the base's checks hold for it."""
        return not self._mutant.variant.is_reached_by(self._base.run_for(run))

    def _repeats(self, run: Run) -> bool:
        return self._under_sanitizers(run).outcome is run.outcome and self._trial.repeats(run)

    def _under_sanitizers(self, run: Run) -> Run:
        return self._checked.run(run.inputs, step_budget(run.steps))

    def _refilled(self) -> list[Witness]:
        """A run that needs other bytes in uninitialized memory to fail is evidence, not a test."""
        if self._trial.refilled_failure is None:
            return []
        run, fill = self._trial.refilled_failure
        with self._mutant.group.checked.mutant(self._mutant.edit, alone=True) as alone:
            checked = alone.run(run.inputs, step_budget(run.steps), fill=fill)
        if not checked.failed:
            reason = f"under sanitizers, a failing run {checked.outcome.value}"
            raise Dropped(Outcome.UNDEFINED, reason)
        return [Witness(run, None)]

    @cached_property
    def _by_gcc(self) -> Variant | None:
        try:
            return self._as_it_stands(by_gcc=True)
        except BuildFailed:
            return None

    def _as_it_stands(self, by_gcc: bool) -> Variant:
        variant = self._mutant.group.build.as_it_stands(self._source, by_gcc)
        self._servers.enter_context(variant.server)
        return variant


def _holds(witness: Witness, variant: Variant) -> bool:
    run = variant.run(witness.run.inputs, block_budget(witness.run.steps))
    return not mismatch(witness.test, run) if witness.test else run.failed
