"""The checks that every repair of a task goes through, whoever made it.

Most edits that make a mutant safe repair nothing: they skip the assertions, cut the checked loop
short, or switch off the feature that has the fault. So a repair is held against the base's runs.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from vfit.runners.marks import Marks
from vfit.runners.runs import CODES, Ending, step_budget
from vfit.runners.single_file.run import BatchTest, Rows, passed
from vfit.runners.single_file.search import MAX_STEPS
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.syntax.hunks import without_each_hunk
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import (
    Rejected,
    repaired_lines,
    require_no_deletion,
    specification_of,
    wording,
)
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.diff import diff_bytes
from vfit.tasks.fixes import Fix
from vfit.tasks.suite import input_tests
from vfit.tasks.task import Task
from vfit.verify.panel import Answers, Provers


class Unproved(Rejected):
    def __init__(self, answers: Answers) -> None:
        super().__init__(f"it is not proved safe ({answers})")
        self.answers = answers


class RunRequirements:
    """What a repair must do on the tests of a task."""

    def __init__(self, task: Task, base: SwitchedBuild) -> None:
        self._program = base.marks.program
        inputs = [test.inputs for test in input_tests(task.tests() or ())]
        rows = base.base.run_batch([BatchTest(given, step_budget(MAX_STEPS)) for given in inputs])
        steps = rows["steps"].tolist()
        self.tests = list(map(BatchTest, inputs, map(step_budget, steps)))
        self._statements = {wording(node): node for node in base.marks.statements}
        checks = set(map(wording, specification_of(self._program, Specification(self._program))))
        self._is_check = np.array([words in checks for words in self._statements])
        self._columns: dict[Marks, NDArray[np.int64]] = {}
        self._on_base, _ = self._counts(rows, base.marks)

    def require(self, rows: Rows, marks: Marks) -> None:
        """Raises Rejected unless the runs of all tests on a repair meet the requirements."""
        for test in np.flatnonzero(~passed(rows)):
            outcome = next(ending for ending in Ending if CODES[ending] == rows["outcome"][test])
            raise Rejected(f"on test {test + 1} it {outcome.value}")
        counts, is_left = self._counts(rows, marks)
        for test, at in np.argwhere((counts < self._on_base) & self._is_check & is_left):
            raise Rejected(
                f"on test {test + 1} it reaches {self._quoted(at)} less often than the base"
            )
        is_switched_off = is_left & self._on_base.any(axis=0) & ~counts.any(axis=0)
        for at in np.flatnonzero(is_switched_off).tolist():
            raise Rejected(f"it switches code off: no test reaches {self._quoted(at)} any more")

    def _counts(self, rows: Rows, marks: Marks) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The hits, as tests by the base's statements, and which of those the program has."""
        if marks not in self._columns:
            index = {words: at for at, words in enumerate(self._statements)}
            found = [index.get(wording(node), len(index)) for node in marks.statements]
            self._columns[marks] = np.array(found, np.int64)
        columns, width = self._columns[marks], len(self._statements)
        counts = np.zeros((width + 1, len(rows)), np.int64)
        np.add.at(counts, columns, rows["hits"][:, : len(columns)].T)
        return counts[:width].T, np.isin(np.arange(width), columns)

    def _quoted(self, at: int) -> str:
        span = list(self._statements.values())[at].head
        return f"`{self._program.text[span.start : span.end].decode(errors='replace')}`"


class RepairChecker:
    """Checks the repairs of one task. Each check raises Rejected."""

    def __init__(self, task: Task, base: SwitchedBuild, provers: Provers, machine: Machine) -> None:
        self.task, self.machine = task, machine
        self.mutant = Elements(Program(task.source()))
        self.requirements = RunRequirements(task, base)
        self._panel = provers.panel(machine.sandbox)

    def check(self, text: bytes) -> Fix:
        """Makes all checks on a program that someone repaired."""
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
        """Makes the checks that remain for a program which meets the requirements."""
        lines = repaired_lines(self.mutant, repaired, self.task.fault.truth.lines)
        require_no_deletion(self.mutant, repaired)
        if repaired.missing_returns > self.mutant.program.missing_returns:
            raise Rejected("a function can now end without returning its value")
        answers = self._panel.ask_all(repaired.source)
        if answers.unsafe or not answers.safe:
            raise Unproved(answers)
        provers = {
            tool.name: tool.version for tool in self._panel.verifiers if tool.name in answers.safe
        }
        name = self.task.single_file().program_file
        return Fix(
            origin, lines, provers, diff_bytes(self.mutant.program.text, repaired.text, name, name)
        )
