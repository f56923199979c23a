"""Learns how a base runs, once for all its mutants: passing inputs, and code that is dead."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from random import Random
from textwrap import shorten

from vfit.errors import VfitError
from vfit.runners.run import Ending, Run
from vfit.runners.single_file.pool import MAX_STEPS, Pool
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.selftest import require_native
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.closing import Closing
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import ProofOverturned
from vfit.syntax.kinds import Kind
from vfit.syntax.program import Program
from vfit.tasks.convention import uses_clock, uses_threads
from vfit.tasks.edit import Edit
from vfit.tasks.source import Source
from vfit.tasks.values import Inputs, literal
from vfit.verify.panel import Answers

_MAX_QUESTIONS = 6


class NotNative(VfitError):
    pass


class BaseFails(ProofOverturned):
    """A base that was proved safe calls `reach_error` in a clean native run."""

    def __init__(self, inputs: Inputs) -> None:
        listed = ", ".join(map(literal, inputs))
        super().__init__(f"a native run fails on the inputs [{shorten(listed, 60)}]")
        self.log = f"All inputs: {listed}\n"


class Exploration(Closing):
    def __init__(
        self, program: Program, edits: Sequence[Edit], machine: Machine, random: Random
    ) -> None:
        """Raises NotNative."""
        text = program.source.flattened()
        if uses_threads(text) or uses_clock(text):
            raise NotNative("it uses threads" if uses_threads(text) else "it reads the clock")
        self._program = program
        self._passes: dict[bytes, bool] = {}
        self._dead: set[int] = set()
        self.log = ""
        with ExitStack() as stack:
            try:
                self.build = stack.enter_context(SwitchedBuild(program, edits, machine))
                self._replayer = stack.enter_context(Replayer(program.source, machine))
            except BuildFailed as error:
                require_native(program.source.data_model, machine)
                raise NotNative(f"it does not build: {error}") from error
            self._pool = Pool(self.build.base, random)
            self._take_pool()
            self._servers = stack.pop_all()

    @property
    def has_one_run(self) -> bool:
        """Whether the base reads no input, so that a mutant's run settles whether it fails."""
        return not self._pool.reads_inputs and bool(self.runs)

    def is_dead(self, edit: Edit) -> bool:
        sites = self.build.sites(edit)
        return all(
            mark in self._dead or (self.has_one_run and not self._covers(mark)) for mark in sites
        )

    def base_passes(self, run: Run) -> bool:
        """On the inputs of a mutant's run, under sanitizers. Raises BaseFails."""
        if run.packed_inputs not in self._passes:
            plain = self.build.base.run(run.inputs, MAX_STEPS)
            checked = (
                self._replayer.outcome(run.inputs, plain.steps)
                if plain.passed or plain.failed
                else None
            )
            if plain.failed and checked is Ending.FAILED:
                raise BaseFails(run.inputs)
            self._passes[run.packed_inputs] = plain.passed and checked is plain.outcome
        return self._passes[run.packed_inputs]

    def ask_for_inputs(self, edits: Sequence[Edit], refute: Callable[[Source], Answers]) -> None:
        """Have a verifier reach mutated places that the search did not, or prove that none can be.

        One such question stands in for verifying every mutant of those places.
        """
        statements = self.build.marks.statements
        # The head of a `do` loop is not where the statement starts, which is where a call can go.
        wanted = {
            m for edit in edits for m in self.build.sites(edit) if statements[m].kind is not Kind.DO
        }
        for _ in range(0 if self.has_one_run else _MAX_QUESTIONS):
            targets = [mark for mark in sorted(wanted) if not self._covers(mark)]
            if (
                not self.runs
            ):  # the way past the assumptions matters more than any branch before them
                targets = [m for m in targets if statements[m].function.name == "main"] or targets
            if not targets:
                return
            answers = refute(self._failing_at(targets))
            self.log += (
                f"Can any of {len(targets)} statements that no test ran be reached? {answers}\n"
            )
            covered = self._pool.covered
            if answers.safe and not answers.unsafe:
                self._dead.update(targets)
                wanted -= self._dead
                continue
            if answers.counterexample is not None:
                self._pool.add(answers.counterexample)
                self._take_pool()
            if self._pool.covered == covered:
                return

    def close(self) -> None:
        self._servers.close()

    def _take_pool(self) -> None:
        for run in self._pool.failing:
            self.base_passes(run)
        self.runs = self._pool.runs()

    def _covers(self, mark: int) -> bool:
        return bool(self._pool.covered >> 8 * mark & 1)

    def _failing_at(self, marks: list[int]) -> Source:
        text = self._program.text
        for node in sorted(
            (self.build.marks.statements[m] for m in marks), key=lambda n: -n.span.start
        ):
            call = (
                b"reach_error(); "
                if node.kind is Kind.DECLARATION
                else b" if (reach_error(), 0) {} else "
            )
            text = Edit(node.span.start, node.span.start, call).apply(text)
        return self._program.source.with_text(text)
