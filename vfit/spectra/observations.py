"""All that a localizer knows of a faulty program. Nothing in it comes from the fault's record."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vfit.spectra.analyses import Analysis, Names
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags, Floats, Integers, Spectrum
from vfit.spectra.packed import PackedFlags

MUTANTS, PATHS, STACKS, SOURCE = (
    "a mutation matrix",
    "the paths of mutants",
    "stack traces",
    "the source",
)
"""What a localizer may need beside the coverage."""

AnalysisT = TypeVar("AnalysisT", bound=Analysis)
Ranking = dict[int, float]
"""A score for each physical line that it names. Higher is more suspicious."""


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

    def __iter__(self) -> Iterator[tuple[int, int, str]]:
        return zip(self.line.tolist(), self.turn.tolist(), self.operator.tolist(), strict=True)

    def among(self, lines_and_turns: Container[tuple[int, int]]) -> Self:
        return self.rows(np.array([each[:2] in lines_and_turns for each in self], bool))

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

    @staticmethod
    def empty(tests: int) -> "ProbeMatrix":
        none, flags = ProbeList.of(), np.zeros((0, tests), bool)
        return ProbeMatrix(
            none.line, none.turn, none.operator, np.zeros(0), flags, flags, np.zeros((0, tests))
        )


@dataclass(frozen=True, eq=False)
class ProbeDiffs(ProbeList):
    """The probes that make a failing test pass."""

    text: Names
    """Each one's change, as the hunk of a unified diff."""

    @staticmethod
    def empty() -> "ProbeDiffs":
        none = ProbeList.of()
        return ProbeDiffs(none.line, none.turn, none.operator, none.operator)


@dataclass(frozen=True, eq=False)
class Terms:
    """What the text says of each line, such as the tokens on it and the compiler's warnings."""

    counts: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    """Per line, how many terms it has."""
    hashes: NDArray[np.uint32] = field(default_factory=lambda: np.zeros(0, np.uint32))
    """Those of all lines, one line after the other."""


@dataclass(frozen=True, eq=False)
class Observations:
    lines: Integers
    """The physical lines on which an element starts, in order; in a project, their places."""
    functions: Names
    """Per line."""
    failing: Flags
    """Per test."""
    coverage: Flags | PackedFlags
    """Tests by lines. It is packed where another tool recorded it."""
    frames: Frames
    probes: ProbeMatrix
    budget: Budget
    cpu_seconds: float
    """For building the program and running its tests."""
    probe_build_seconds: float = 0.0
    """For making and building the probes. It is estimated for a selection from a larger budget."""
    unbuilt: ProbeList = field(default_factory=ProbeList.of)
    """The probes that were chosen and do not compile."""
    terms: Terms = field(default_factory=Terms)
    diffs: ProbeDiffs = field(default_factory=ProbeDiffs.empty)
    analyses: Mapping[str, Analysis] = field(default_factory=dict)
    """Those that the budget names."""
    lacks: tuple[str, ...] = ()
    """Where another tool recorded them: the inputs that they do not hold, such as MUTANTS."""

    @staticmethod
    def without_tests(functions: Mapping[int, str]) -> "Observations":
        """Of a program that has not run. `functions` is by line."""
        none, names = np.zeros(0, np.int64), np.zeros(0, np.str_)
        return Observations(
            np.array(lines := sorted(functions)),
            np.array([functions[line] for line in lines]),
            np.zeros(0, bool),
            np.zeros((0, len(lines)), bool),
            Frames(none, none, none, names),
            ProbeMatrix.empty(0),
            Budget(probes_per_line=0),
            0,
        )

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum.of(self.coverage, self.failing)

    @property
    def probe_seconds(self) -> float:
        return self.probe_build_seconds + float(self.probes.cpu_seconds.sum())

    def costing(self, seconds: float) -> "Observations":
        """With these CPU seconds in all, shared out as their present seconds are."""
        analysing = sum(each.cpu_seconds for each in self.analyses.values())
        scale = seconds / max(self.cpu_seconds + self.probe_seconds + analysing, 1e-9)
        return replace(
            self,
            cpu_seconds=self.cpu_seconds * scale,
            probe_build_seconds=self.probe_build_seconds * scale,
            probes=replace(self.probes, cpu_seconds=self.probes.cpu_seconds * scale),
            analyses={
                name: replace(each, cpu_seconds=each.cpu_seconds * scale)
                for name, each in self.analyses.items()
            },
        )

    def analysis(self, name: str, kind: type[AnalysisT]) -> AnalysisT:
        if name not in self.analyses:
            raise ValueError(f"the analysis '{name}' was not made; see also_for of observe")
        found = self.analyses[name]
        return found if isinstance(found, kind) else kind(shortfall=found.shortfall)

    def ranking(self, scores: ArrayLike) -> Ranking:
        """From a score per entry of `lines`."""
        return dict(zip(self.lines.tolist(), np.asarray(scores, float).tolist(), strict=True))

    def within(self, budget: Budget) -> "Observations":
        """What a smaller budget would have observed."""
        if not self.budget.includes(budget):
            raise ValueError(f"{budget} is not within {self.budget}")
        if budget.for_probes == self.budget.for_probes:
            return replace(self, budget=budget)
        offered: dict[int, dict[int, str]] = defaultdict(dict)
        for line, turn, operator in (*self.probes, *self.unbuilt):
            offered[line][turn] = operator
        lines = budget.in_order(self.lines, self.spectrum)
        chosen = {(line, turn) for line in lines for turn in budget.turns_of(offered[line])}
        probes, unbuilt = self.probes.among(chosen), self.unbuilt.among(chosen)
        # A build with probes costs what the one without them did, and the rest grows with them.
        fixed = min(self.cpu_seconds, self.probe_build_seconds)
        share = len(chosen) / max(len(self.probes) + len(self.unbuilt), 1)
        seconds = fixed + share * (self.probe_build_seconds - fixed) if chosen else 0.0
        if budget.stops_at_repair:
            repaired = probes.line[probes.passes.all(axis=1)].tolist()
            reached = lines[: 1 + min(map(lines.index, repaired), default=len(lines))]
            probes = probes.rows(np.isin(probes.line, reached))
            unbuilt = unbuilt.rows(np.isin(unbuilt.line, reached))
        return replace(
            self, probes=probes, unbuilt=unbuilt, budget=budget, probe_build_seconds=seconds
        )
