"""What the analyses of a faulty program find. See `vfit.analyses` for how they do."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from vfit.spectra.formulas import Flags, Floats, Integers

Names = NDArray[np.str_]

ONE_FILE, STATED_RESULTS, OWN_RUNS = (
    "a program of one file",
    "tests that state their result",
    "tests that run one by one",
)
DOES_NOT_APPLY = {
    ONE_FILE: "it does not apply to a project",
    STATED_RESULTS: "it does not apply to tests that hold only a hash of their result",
    OWN_RUNS: "it does not apply to tests that share one run of a command",
}
"""By what a kind of task lacks, the shortfall of an analysis that needs it.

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
    """Each array has an entry per finding, unless it says otherwise."""

    line: Integers = field(default_factory=_no_numbers)
    cpu_seconds: float = 0.0
    shortfall: str = ""
    """Why it does not apply, or at which limit it stopped."""


@dataclass(frozen=True, eq=False)
class Slices(Analysis):
    """The lines that lie in the dynamic slice of a failing test."""

    share: Floats = field(default_factory=_no_shares)
    """Of the failing tests."""


@dataclass(frozen=True, eq=False)
class CriticalConditions(Analysis):
    """The lines with a condition of which one flipped evaluation makes a failing test pass."""

    share: Floats = field(default_factory=_no_shares)
    """Of the failing tests that were tried."""
    lateness: Floats = field(default_factory=_no_shares)
    """From 0 to 1: the share of those runs that lies before their latest such evaluation."""
    condition: Names = field(default_factory=_no_names)


@dataclass(frozen=True, eq=False)
class Diagnoses(Analysis):
    """The lines in a diagnosis: a set of elements whose values, set free, let all tests pass."""

    size: Integers = field(default_factory=_no_numbers)
    """Of the smallest diagnosis that holds the line, and no other diagnosis."""


@dataclass(frozen=True, eq=False)
class GuidedProbes(Analysis):
    """A finding is a probe. The shares may be estimated from some of the tests."""

    operator: Names = field(default_factory=_no_names)
    mended: Floats = field(default_factory=_no_shares)
    """The failing tests that pass."""
    changed: Floats = field(default_factory=_no_shares)
    """The failing tests that kill it, other than by a crash or a hang."""
    broken: Floats = field(default_factory=_no_shares)
    """The passing tests that fail. They are run only if `changed` is above 0."""
    best: Integers = field(default_factory=_no_numbers)
    """Not per probe: for each line on which one mends a test, the index of the best such."""
    diff: Names = field(default_factory=_no_names)
    """The change of each of those, as the hunk of a unified diff."""

    def only(self, kept: Flags) -> "GuidedProbes":
        """Without their diffs."""
        names = "line", "operator", "mended", "changed", "broken"
        rows = {name: getattr(self, name)[kept] for name in names}
        return replace(self, best=_no_numbers(), diff=_no_names(), **rows)
