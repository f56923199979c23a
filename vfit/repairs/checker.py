"""The checks that every repair of a task goes through, whoever made it."""

from typing import Literal

from vfit.repairs.requirements import RunRequirements
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.syntax.hunks import without_each_hunk
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import Rejected, repaired_lines, require_no_deletion
from vfit.syntax.truth import Elements
from vfit.tasks.diff import diff_bytes
from vfit.tasks.fixes import Fix
from vfit.tasks.task import Task
from vfit.verify.panel import Answers, Provers


class Unproved(Rejected):
    def __init__(self, answers: Answers) -> None:
        super().__init__(f"it is not proved safe ({answers})")
        self.answers = answers


class RepairChecker:
    """For one task. Each check raises Rejected."""

    def __init__(self, task: Task, base: SwitchedBuild, provers: Provers, machine: Machine) -> None:
        self.task, self.machine = task, machine
        self.mutant = Elements(Program(task.source()), task.fault.truth.version)
        self.requirements = RunRequirements(task, base)
        self._panel = provers.panel(machine.sandbox)

    def check(self, text: bytes) -> Fix:
        """All checks, on a program that someone repaired."""
        fix = self._check_whole(text)
        is_elsewhere = set(fix.lines).isdisjoint(self.task.fault.truth.lines)
        for less in without_each_hunk(self.mutant.program.text, text) if is_elsewhere else ():
            try:
                lines = self._check_whole(less).lines
            except Rejected:
                continue
            raise Rejected(f"its changes at the lines {list(lines)} are enough; leave out the rest")
        return fix

    def _check_whole(self, text: bytes) -> Fix:
        try:
            repaired = Program(self.mutant.program.source.with_text(text))
            repaired_lines(self.mutant, repaired, self.task.fault.truth.lines)
            with SwitchedBuild(
                repaired, [], self.machine, checks_memory=True, traces=False
            ) as build:
                self.requirements.require(
                    build.base.run_batch(self.requirements.tests), build.marks
                )
        except (DoesNotCompile, BuildFailed) as error:
            raise Rejected(f"it does not build: {error}") from error
        return self.prove(repaired, "contributed")

    def prove(self, repaired: Program, origin: Literal["search", "contributed"]) -> Fix:
        """The checks that remain for a program which meets the requirements."""
        lines = repaired_lines(self.mutant, repaired, self.task.fault.truth.lines)
        require_no_deletion(self.mutant, repaired)
        if repaired.missing_returns > self.mutant.program.missing_returns:
            raise Rejected("a function can now end without returning its value")
        answers = self._panel.ask_all(repaired.source)
        if answers.unsafe or not answers.safe:
            raise Unproved(answers)
        provers = {e.name: e.version for e in self._panel.verifiers if e.name in answers.safe}
        name = self.task.program_file
        return Fix(
            origin, lines, provers, diff_bytes(self.mutant.program.text, repaired.text, name, name)
        )
