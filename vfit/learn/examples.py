"""Features with their labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vfit.evaluate.observed import ObservedTask
from vfit.localize.features import feature_table
from vfit.spectra.formulas import Flags, Floats, Integers


@dataclass(frozen=True, eq=False)
class LabelledLines:
    """One fault. It has a row for each line that a failing test covers."""

    lines: Integers
    table: Floats
    faulty: Flags

    @staticmethod
    def of(case: ObservedTask, features: Sequence[str]) -> "LabelledLines":
        """Without observations it has no rows, and so gets the empty ranking."""
        if case.observed:
            lines, table = feature_table(case.observed, features)
        else:
            lines, table = np.zeros(0, np.int64), np.zeros((0, len(features)))
        return LabelledLines(lines, table, case.is_faulty(lines))

    @property
    def teaches(self) -> bool:
        """Whether it has a faulty and a correct line to compare."""
        return bool(self.faulty.any() and not self.faulty.all())
