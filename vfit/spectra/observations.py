"""All that a localizer knows of a faulty program. Nothing in it comes from the fault's record."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vfit.spectra.formulas import Flags, Floats, Spectrum, ochiai

Integers = NDArray[np.int64]
Names = NDArray[np.str_]
Ranking = dict[int, float]
"""A score for each physical line that it names. Higher is more suspicious."""


@dataclass(frozen=True)
class Budget:
    """Which probes are run."""

    line_ratio: float = 0.7
    """The share of the lines that failing tests cover, taken from the top by Ochiai."""
    probes_per_line: int = 3
    seed: int = 0

    def __post_init__(self) -> None:
        if not (0 <= self.line_ratio <= 1 and self.probes_per_line >= 0):
            raise ValueError("the line ratio is from 0 to 1, and the probes per line at least 0")

    def includes(self, other: "Budget") -> bool:
        enough = (
            self.line_ratio >= other.line_ratio and self.probes_per_line >= other.probes_per_line
        )
        return enough and self.seed == other.seed

    def lines(self, spectrum: Spectrum) -> Flags:
        """Per line, whether it gets probes. Ties at the cut-off are all in."""
        scores, covered = ochiai(spectrum), spectrum.ef > 0
        wanted = math.ceil(round(self.line_ratio * int(covered.sum()), 9))
        cut = np.sort(scores[covered])[-wanted] if wanted else np.inf
        return np.asarray(covered & (scores >= cut))


@dataclass(frozen=True, eq=False)
class Frames:
    """The stacks where the failing tests fail, without the specification: an entry per frame."""

    test: Integers
    depth: Integers
    """0 for the innermost."""
    line: Integers
    function: Names


@dataclass(frozen=True, eq=False)
class ProbeList:
    """What is known of probes before they are built: an entry per probe."""

    line: Integers
    turn: Integers
    """Its place in the seeded order of its line's probes, from 0."""
    operator: Names

    @staticmethod
    def of(probes: Sequence[tuple[int, int, str]] = ()) -> "ProbeList":
        lines, turns, operators = ([each[at] for each in probes] for at in range(3))
        return ProbeList(
            np.array(lines, np.int64), np.array(turns, np.int64), np.array(operators, np.str_)
        )

    def __len__(self) -> int:
        return len(self.line)

    def rows(self, chosen: Flags | Integers) -> Self:
        return type(self)(*(getattr(self, each.name)[chosen] for each in fields(self)))


@dataclass(frozen=True, eq=False)
class ProbeMatrix(ProbeList):
    """A row per probe. The last three arrays have a column per test."""

    cpu_seconds: Floats
    """For running its tests."""
    passes: Flags
    kills: Flags
    """Whether the outcome, the output or the place of failure changes."""
    distance: Floats
    """1 - cos of the vectors of basic blocks that the test enters with and without the probe."""


@dataclass(frozen=True, eq=False)
class Observations:
    lines: Integers
    """The physical lines on which an element starts, in order; in a project, their places."""
    functions: Names
    """Per line."""
    failing: Flags
    """Per test."""
    coverage: Flags
    """Tests by lines."""
    frames: Frames
    probes: ProbeMatrix
    budget: Budget
    cpu_seconds: float
    """For building the program and running its tests."""
    probe_build_seconds: float = 0.0
    """For making and building the probes of the budget that was run."""
    unbuilt: ProbeList = field(default_factory=ProbeList.of)
    """The probes that were chosen and do not compile."""

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum.of(self.coverage, self.failing)

    def ranking(self, scores: ArrayLike) -> Ranking:
        """From a score per entry of `lines`."""
        return dict(zip(self.lines.tolist(), np.asarray(scores, float).tolist(), strict=True))

    def within(self, budget: Budget) -> "Observations":
        """What a smaller budget would have observed."""
        if not self.budget.includes(budget):
            raise ValueError(f"{budget} is not within {self.budget}")
        on_line = np.isin(self.probes.line, self.lines[budget.lines(self.spectrum)])
        probes = self.probes.rows(on_line & (self.probes.turn < budget.probes_per_line))
        return replace(self, probes=probes, budget=budget)
