"""The checks that every repair of a task goes through, whoever made it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from vfit.execute.batch import CODES, BatchTest, Rows, passed
from vfit.execute.marks import Marks
from vfit.execute.pool import MAX_STEPS, step_budget
from vfit.execute.run import Outcome
from vfit.execute.server import BuildFailed, Machine
from vfit.execute.subject import Subject
from vfit.sandbox.limits import Limits
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import Rejected, repaired_lines, specification_of, wording
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.diff import diff_bytes
from vfit.tasks.fixes import Fix
from vfit.tasks.task import Task
from vfit.verify.panel import Answers, Panel
from vfit.verify.verifier import Verifier


class Unproved(Rejected):
    def __init__(self, answers: Answers) -> None:
        super().__init__(f"it is not proved safe ({answers})")
        self.answers = answers


@dataclass(frozen=True)
class Provers:
    verifiers: tuple[Verifier, ...]
    limits: Limits


class Demands:
    """A repair must pass each test, and run each part of the specification as often as the base.

    Else a repair that skips the assertions, or cuts the checked loop short, would be safe.
    """

    def __init__(self, task: Task, base: Subject) -> None:
        self._program = base.marks.program
        inputs = [test.inputs for test in task.tests() or []]
        rows = base.base.run_batch([BatchTest(each, step_budget(MAX_STEPS)) for each in inputs])
        self.tests = [
            BatchTest(each, step_budget(steps))
            for each, steps in zip(inputs, rows["steps"].tolist(), strict=True)
        ]
        checks = specification_of(self._program, Specification(self._program))
        self._checks = list({wording(node): node for node in checks}.items())
        self._columns: dict[Marks, np.ndarray] = {}
        self._needed = self._counts(rows, base.marks)

    def require(self, rows: Rows, marks: Marks) -> None:
        """`rows` are those of all tests on a repair. Raises Rejected."""
        for test in np.flatnonzero(~passed(rows)):
            outcome = next(each for each in Outcome if CODES[each] == rows["outcome"][test])
            raise Rejected(f"on test {test + 1} it {outcome.value}")
        for test, check in np.argwhere(self._counts(rows, marks) < self._needed):
            span = self._checks[check][1].head
            text = self._program.text[span.start : span.end].decode(errors="replace")
            raise Rejected(f"on test {test + 1} it reaches `{text}` less often than the base does")

    def _counts(self, rows: Rows, marks: Marks) -> np.ndarray:
        """Tests by checks."""
        if marks not in self._columns:
            wordings = list(map(wording, marks.statements))
            matches = [[each == check for check, _ in self._checks] for each in wordings]
            self._columns[marks] = np.array(matches, np.int64)
        return np.asarray(rows["hits"][:, : len(marks.statements)] @ self._columns[marks])


class Workshop:
    """For one task. Each check raises Rejected."""

    def __init__(self, task: Task, base: Subject, provers: Provers, machine: Machine) -> None:
        self.task, self.machine = task, machine
        self.mutant = Elements(Program(task.source()))
        self.demands = Demands(task, base)
        self._panel = Panel(provers.verifiers, provers.limits, machine.sandbox)

    def check(self, text: bytes) -> Fix:
        """All checks, on a program that someone repaired."""
        try:
            repaired = Program(self.mutant.program.source.with_text(text))
            repaired_lines(self.mutant, repaired)
            with Subject(repaired, [], self.machine, checks_memory=True, traces=False) as subject:
                self.demands.require(subject.base.run_batch(self.demands.tests), subject.marks)
        except (DoesNotCompile, BuildFailed) as error:
            raise Rejected(f"it does not build: {error}") from error
        return self.prove(repaired, "contributed")

    def prove(self, repaired: Program, origin: Literal["search", "contributed"]) -> Fix:
        """The checks that remain for a program which meets the demands."""
        lines = repaired_lines(self.mutant, repaired)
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
