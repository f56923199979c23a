"""The builds that a base shares with its mutants, and which inputs it passes on for sure."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import islice
from textwrap import shorten

from vfit.runners.runs import step_budget
from vfit.runners.single_file.replay import block_budget, mismatch
from vfit.runners.single_file.run import Run
from vfit.runners.single_file.search import MAX_STEPS
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild, Variant
from vfit.runners.single_file.trial import FILLS, BehaviourOracle
from vfit.sandbox.machine import Closing
from vfit.sources.judgement import BaseRefuted
from vfit.tasks.blinding import moved
from vfit.tasks.edit import Edit
from vfit.tasks.suite import InputTest, NondetTest
from vfit.tasks.values import Inputs, literal

GROUP_SIZE = 400


class Group(Closing):
    """Mutants that share one build for the search, and one under sanitizers."""

    def __init__(self, build: SwitchedBuild) -> None:
        self._builds = ExitStack()
        self.build = self._builds.enter_context(build)

    @cached_property
    def checked(self) -> SwitchedBuild:
        """Raises BuildFailed."""
        return self._builds.enter_context(self.build.with_sanitizers())

    def close(self) -> None:
        self._builds.close()


class LaterGroups(Closing):
    """Which mutants are together depends on their order alone, not on which are asked for."""

    def __init__(self, first: SwitchedBuild, edits: Iterable[Edit]) -> None:
        self._first, self._ungrouped = first, iter(edits)
        self._members: dict[Edit, list[Edit]] = {}
        self._open: tuple[list[Edit], Group] | None = None

    def group_of(self, edit: Edit) -> Group:
        """The group that holds one of the edits. Only the latest group stays open."""
        while edit not in self._members:
            members = [next(self._ungrouped), *islice(self._ungrouped, GROUP_SIZE - 1)]
            self._members |= dict.fromkeys(members, members)
        if not self._open or self._open[0] is not self._members[edit]:
            self.close()
            self._open = self._members[edit], Group(self._first.with_edits(self._members[edit]))
        return self._open[1]

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None


class BaseFails(BaseRefuted):
    """A base calls `reach_error` in a clean native run."""

    def __init__(self, inputs: Inputs) -> None:
        listed = ", ".join(map(literal, inputs))
        super().__init__(f"a native run fails on the inputs [{shorten(listed, 60)}]")
        self.log = f"All inputs: {listed}\n"


class BaseRuns(Closing):
    def __init__(self, group: Group) -> None:
        self.oracle: BehaviourOracle | None = None
        self._group, self._servers = group, ExitStack()
        self._passing: dict[bytes, Run | None] = {}
        self._passes_by_gcc: dict[bytes, bool] = {}

    def compare_by(self, oracle: BehaviourOracle) -> None:
        self.oracle, self._passing = oracle, {}

    def test_of(self, run: Run) -> InputTest | None:
        """Raises BaseFails."""
        if run.packed_inputs not in self._passing:
            self._passing[run.packed_inputs] = self._clean_pass(run)
        if not self._passing[run.packed_inputs]:
            return None
        return self.oracle.test(run) if self.oracle else NondetTest(run.inputs, run.failed)

    def run_for(self, run: Run) -> Run:
        """The base's, on the inputs of a run that makes a test."""
        on_base = self._passing[run.packed_inputs]
        assert on_base
        return on_base

    def passes_by_gcc(self, run: Run) -> bool:
        """Whether GCC's build of the base passes on the inputs of a run that makes a test."""
        if run.packed_inputs not in self._passes_by_gcc:
            test, on_base = self.test_of(run), self.run_for(run)
            assert test
            by_gcc = self._by_gcc and self._by_gcc.run(run.inputs, block_budget(on_base.steps))
            self._passes_by_gcc[run.packed_inputs] = bool(
                by_gcc and not mismatch(test, by_gcc, False)
            )
        return self._passes_by_gcc[run.packed_inputs]

    def unsteady_parts(self, runs: Sequence[Run], names: Sequence[str]) -> tuple[bool, list[str]]:
        """Whether the output differs between builds or fills, and those of the globals that do.

        `names` are those of the build's globals.
        """
        output, numbers = False, set[int]()
        for run in runs:
            others = self._repeated(run)
            output |= any(other.output != run.output for other in others)
            if any(other.globals != run.globals for other in others):
                unknown = set(range(1, len(names) + 1)) - numbers
                numbers.update(n for n in unknown if self._differs_in_global(run, n))
        return output, [names[number - 1] for number in sorted(numbers)]

    def close(self) -> None:
        self._servers.close()

    def _clean_pass(self, run: Run) -> Run | None:
        plain = self._group.build.base.run(run.inputs, MAX_STEPS)
        if not (plain.passed or plain.failed):
            return None
        checked = self._group.checked.base.run(run.inputs, step_budget(plain.steps))
        if plain.failed and checked.failed:
            raise BaseFails(run.inputs)
        if not plain.passed or checked.outcome is not plain.outcome:
            return None
        if not self.oracle:
            return plain
        test, others = self.oracle.test(run), [checked, *self._refilled(plain)]
        others += self._when_moved(plain)
        return plain if test and not any(mismatch(test, other, False) for other in others) else None

    def _repeated(self, run: Run, only_global: int = 0) -> list[Run]:
        """A run again under sanitizers, moved, and with other fills, where it then ends alike."""
        steps = step_budget(run.steps)
        checked = self._group.checked.base.run(run.inputs, steps, only_global=only_global)
        others = [checked, *self._when_moved(run, only_global), *self._refilled(run, only_global)]
        return [other for other in others if other.outcome is run.outcome]

    def _when_moved(self, run: Run, only_global: int = 0) -> list[Run]:
        steps, build = block_budget(run.steps), self._moved
        return [build.run(run.inputs, steps, only_global=only_global)] if build else []

    def _refilled(self, run: Run, only_global: int = 0) -> list[Run]:
        base, steps = self._group.build.base, step_budget(run.steps)
        runs = (
            base.run(run.inputs, steps, fill=fill, only_global=only_global) for fill in FILLS[:2]
        )
        return [other for other in runs if other.outcome is run.outcome]

    def _differs_in_global(self, run: Run, number: int) -> bool:
        plain = self._group.build.base.run(run.inputs, step_budget(run.steps), only_global=number)
        return any(other.globals != plain.globals for other in self._repeated(run, number))

    @cached_property
    def _moved(self) -> Variant | None:
        """Raises BuildFailed."""
        if source := moved(self._group.build.marks.program.source):
            variant = self._group.build.as_it_stands(source, by_gcc=False)
            self._servers.enter_context(variant.server)
            return variant
        return None

    @cached_property
    def _by_gcc(self) -> Variant | None:
        build = self._group.build
        try:
            variant = build.as_it_stands(build.marks.program.source, by_gcc=True)
        except BuildFailed:
            return None
        self._servers.enter_context(variant.server)
        return variant
