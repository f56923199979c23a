"""What a repair must do on a task's tests.

Most edits that make a mutant safe repair nothing: they skip the assertions, cut the checked loop
short, or switch off the feature that has the fault. So a repair is held against the base's runs.
"""

import numpy as np
from numpy.typing import NDArray

from vfit.runners.batch import CODES, BatchTest, Rows, passed
from vfit.runners.marks import Marks
from vfit.runners.run import Ending
from vfit.runners.single_file.pool import MAX_STEPS, step_budget
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.syntax.repair import Rejected, specification_of, wording
from vfit.syntax.specification import Specification
from vfit.tasks.task import Task


class RunRequirements:
    def __init__(self, task: Task, base: SwitchedBuild) -> None:
        self._program = base.marks.program
        inputs = [test.inputs for test in task.tests() or []]
        rows = base.base.run_batch([BatchTest(each, step_budget(MAX_STEPS)) for each in inputs])
        steps = rows["steps"].tolist()
        self.tests = [
            BatchTest(each, step_budget(n)) for each, n in zip(inputs, steps, strict=True)
        ]
        self._statements = {wording(node): node for node in base.marks.statements}
        checks = set(map(wording, specification_of(self._program, Specification(self._program))))
        self._is_check = np.array([each in checks for each in self._statements])
        self._columns: dict[Marks, NDArray[np.int64]] = {}
        self._on_base, _ = self._counts(rows, base.marks)

    def require(self, rows: Rows, marks: Marks) -> None:
        """`rows` are those of all tests on a repair. Raises Rejected."""
        for test in np.flatnonzero(~passed(rows)):
            outcome = next(each for each in Ending if CODES[each] == rows["outcome"][test])
            raise Rejected(f"on test {test + 1} it {outcome.value}")
        counts, is_left = self._counts(rows, marks)
        for test, at in np.argwhere((counts < self._on_base) & self._is_check & is_left):
            raise Rejected(
                f"on test {test + 1} it reaches {self._quoted(at)} less often than the base"
            )
        for at in np.flatnonzero(
            is_left & self._on_base.any(axis=0) & ~counts.any(axis=0)
        ).tolist():
            raise Rejected(f"it switches code off: no test reaches {self._quoted(at)} any more")

    def _counts(self, rows: Rows, marks: Marks) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The hits, as tests by the base's statements, and which of those the program has."""
        if marks not in self._columns:
            index = {each: at for at, each in enumerate(self._statements)}
            found = [index.get(wording(node), len(index)) for node in marks.statements]
            self._columns[marks] = np.array(found, np.int64)
        columns, width = self._columns[marks], len(self._statements)
        counts = np.zeros((width + 1, len(rows)), np.int64)
        np.add.at(counts, columns, rows["hits"][:, : len(columns)].T)
        return counts[:width].T, np.isin(np.arange(width), columns)

    def _quoted(self, at: int) -> str:
        span = list(self._statements.values())[at].head
        return f"`{self._program.text[span.start : span.end].decode(errors='replace')}`"
