"""What the analyses of a faulty program find. See `vfit.analyses` for how they do."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from vfit.spectra.formulas import Flags, Floats, Integers
from vfit.spectra.probes import Names, ProbeTable

ONE_FILE, STATED_RESULTS, A_PROJECT = (
    "a program of one file",
    "tests that state their result",
    "a project",
)
DOES_NOT_APPLY = {
    ONE_FILE: "it does not apply to a project",
    STATED_RESULTS: "it does not apply to tests that hold only a hash of their result",
    A_PROJECT: "it does not apply to a single file",
}
"""The shortfall of an analysis, by what it needs and a kind of task lacks.

Any other shortfall is a failure of the analysis, and its localizer is scored on the task.
"""


def _no_numbers() -> Integers:
    return np.zeros(0, np.int64)


def _no_shares() -> Floats:
    return np.zeros(0)


def _no_names() -> Names:
    return np.zeros(0, np.str_)


@dataclass(frozen=True, eq=False)
class Analysis:
    """The findings of an analysis. An array has an entry per finding, unless it says otherwise."""

    line: Integers = field(default_factory=_no_numbers)
    cpu_seconds: float = 0.0
    shortfall: str = ""
    """Why the analysis does not apply, or at which limit it stopped."""

    def costing(self, factor: float) -> Self:
        return replace(self, cpu_seconds=self.cpu_seconds * factor)


@dataclass(frozen=True, eq=False)
class LineScores(Analysis):
    """A score for some lines, such as the share of failing tests whose slice holds each."""

    score: Floats = field(default_factory=_no_shares)


@dataclass(frozen=True, eq=False)
class Signals(Analysis):
    """Some numbers for each line that a failing test covers."""

    names: Names = field(default_factory=_no_names)
    values: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    """Lines by names."""

    @staticmethod
    def of(lines: Integers, **columns: Floats) -> "Signals":
        values = np.column_stack(list(columns.values())).astype(float).round(9)
        return Signals(lines, names=np.array(list(columns), np.str_), values=values)


@dataclass(frozen=True, eq=False)
class Definitions(Analysis):
    """Pairs of a definition's line and a suspicious line that uses it."""

    use: Integers = field(default_factory=_no_numbers)
    score: Floats = field(default_factory=_no_shares)
    """Ochiai's score for all uses of the definition together."""
    has_value: Flags = field(default_factory=lambda: np.zeros(0, bool))
    """Whether it states a value, as a macro, a table or a label does, and a type does not."""


@dataclass(frozen=True, eq=False)
class CriticalConditions(Analysis):
    """The lines with a condition of which one flipped evaluation makes a failing test pass."""

    share: Floats = field(default_factory=_no_shares)
    """The share of the tried failing tests that a flip makes pass."""
    lateness: Floats = field(default_factory=_no_shares)
    """The share of those runs that lies before their latest such evaluation, from 0 to 1."""
    kept: Floats = field(default_factory=_no_shares)
    """The share of their basic blocks that those runs still enter with that flip."""
    condition: Names = field(default_factory=_no_names)
    advancing: Integers = field(default_factory=_no_numbers)
    """The lines at which a flip has a test run longer, and fail in another way."""


@dataclass(frozen=True, eq=False)
class Diagnoses(Analysis):
    """The lines in a diagnosis: a set of elements whose values, set free, let all tests pass."""

    size: Integers = field(default_factory=_no_numbers)
    """The size of the smallest diagnosis that holds the line, and no other diagnosis."""


@dataclass(frozen=True, eq=False)
class GuidedProbes(Analysis):
    """The passing tests are tried only on a probe that changes a failing one."""

    probes: ProbeTable = field(default_factory=lambda: ProbeTable.empty(0))
    aftermath: Floats = field(default_factory=_no_shares)
    """For each of `line`, the share of the failures that probes elsewhere cause which run it."""

    def costing(self, factor: float) -> Self:
        probes = replace(self.probes, cpu_seconds=self.probes.cpu_seconds * factor)
        return replace(self, cpu_seconds=self.cpu_seconds * factor, probes=probes)
