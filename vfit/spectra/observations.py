"""All that a localizer knows of a faulty program. Nothing in it comes from the fault's record."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vfit.spectra.analyses import Analysis, GuidedProbes, Signals
from vfit.spectra.budget import BRANCH, DATA_FLOW, FAILURE_TEXT, GUIDED, RECENCY, Budget
from vfit.spectra.formulas import Flags, Floats, Integers, PackedFlags, Spectrum
from vfit.spectra.probes import Names, ProbeList, ProbeTable

MUTANTS, PATHS, STACKS, SOURCE = (
    "a mutation matrix",
    "the paths of mutants",
    "stack traces",
    "the source",
)
"""What a localizer may need beside the coverage."""

SIGNAL_COLUMNS = {
    "branch": (BRANCH, "outcome"),
    "parting": (BRANCH, "parting"),
    "recency": (RECENCY, "steps"),
    "last_call": (RECENCY, "last_call"),
    "line_text": (FAILURE_TEXT, "line"),
    "function_name": (FAILURE_TEXT, "name"),
    "printed": (FAILURE_TEXT, "literal"),
    "data_flow": (DATA_FLOW, "read"),
}
"""The analysis and the column of each signal that the API offers."""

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
class Terms:
    """What the text says of each line, such as the tokens on it and the compiler's warnings."""

    counts: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    """Per line, how many terms it has."""
    hashes: NDArray[np.uint32] = field(default_factory=lambda: np.zeros(0, np.uint32))
    """The terms of all lines, one line after the other."""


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
    probes: ProbeTable
    """The papers' probes, as the budget chooses them."""
    budget: Budget
    cpu_seconds: float
    """The cost of building the program and running its tests."""
    probe_build_seconds: float = 0.0
    """The cost of making and building the probes, estimated if they are a selection."""
    unbuilt: ProbeList = field(default_factory=ProbeList.of)
    """The probes that were chosen and do not compile."""
    terms: Terms = field(default_factory=Terms)
    analyses: Mapping[str, Analysis] = field(default_factory=dict)
    """The analyses that the budget names."""
    lacks: tuple[str, ...] = ()
    """The inputs, such as MUTANTS, that another tool's recording does not hold."""
    messages: tuple[str, ...] = ()
    """Per test, up to 4 KiB of what it prints if it fails. A recording has none."""
    notes: tuple[str, ...] = ()
    """What a user should know of the runs, such as the tests that were left out."""

    @staticmethod
    def of_runs(
        functions: Mapping[int, str],
        failing: Sequence[bool],
        coverage: Flags,
        stacks: Sequence[Sequence[tuple[str, int]]],
        messages: Sequence[str],
    ) -> "Observations":
        """Observations without probes. `functions` is by line, in order, and the rest by test.

        A frame is a function and a line.
        """
        frames = [
            (test, depth, line, function)
            for test, stack in enumerate(stacks)
            for depth, (function, line) in enumerate(stack)
        ]
        test, depth, line = (np.array([frame[at] for frame in frames], np.int64) for at in range(3))
        return Observations(
            np.array(list(functions), np.int64),
            np.array(list(functions.values()), np.str_),
            np.array(failing, bool),
            coverage,
            Frames(test, depth, line, np.array([frame[3] for frame in frames], np.str_)),
            ProbeTable.empty(len(failing)),
            Budget(probes_per_line=0),
            0.0,
            messages=tuple(messages),
        )

    @staticmethod
    def without_tests(functions: Mapping[int, str]) -> "Observations":
        """The observations of a program that has not run. `functions` is by line."""
        coverage = np.zeros((0, len(functions)), bool)
        return Observations.of_runs(dict(sorted(functions.items())), [], coverage, [], [])

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum.of(self.coverage, self.failing)

    @property
    def has_signals(self) -> bool:
        """Whether they hold the signals of a project."""
        return BRANCH in self.analyses and len(self.analyses[BRANCH].line) > 0

    @cached_property
    def signals(self) -> dict[str, Floats]:
        """What the engine knows of each line, by the names of SIGNAL_COLUMNS."""
        found = {}
        for name, (analysis, column) in SIGNAL_COLUMNS.items():
            made, found[name] = self.analysis(analysis, Signals), np.zeros(len(self.lines))
            if column in made.names:
                values = made.values[:, made.names.tolist().index(column)]
                found[name][np.searchsorted(self.lines, made.line)] = values
        return found

    @property
    def probe_seconds(self) -> float:
        return self.probe_build_seconds + float(self.probes.cpu_seconds.sum())

    @property
    def guided_probes(self) -> ProbeTable:
        """The guided probes, of which there are none unless that analysis was made."""
        guided = self.analyses.get(GUIDED)
        return (
            guided.probes
            if isinstance(guided, GuidedProbes)
            else ProbeTable.empty(len(self.failing))
        )

    def without_probes(self, chosen: Callable[[ProbeTable], Flags]) -> "Observations":
        """The same without some probes, whichever policy made them."""
        analyses = dict(self.analyses)
        if isinstance(guided := analyses.get(GUIDED), GuidedProbes):
            analyses[GUIDED] = replace(guided, probes=guided.probes.rows(~chosen(guided.probes)))
        return replace(self, probes=self.probes.rows(~chosen(self.probes)), analyses=analyses)

    def costing(self, seconds: float) -> "Observations":
        """The same at these CPU seconds in all, shared out as their present seconds are."""
        analysing = sum(analysis.cpu_seconds for analysis in self.analyses.values())
        scale = seconds / max(self.cpu_seconds + self.probe_seconds + analysing, 1e-9)
        return replace(
            self,
            cpu_seconds=self.cpu_seconds * scale,
            probe_build_seconds=self.probe_build_seconds * scale,
            probes=replace(self.probes, cpu_seconds=self.probes.cpu_seconds * scale),
            analyses={name: analysis.costing(scale) for name, analysis in self.analyses.items()},
        )

    def analysis(self, name: str, kind: type[AnalysisT]) -> AnalysisT:
        if name not in self.analyses:
            raise ValueError(f"the analysis '{name}' was not made; see also_for of observe")
        found = self.analyses[name]
        return found if isinstance(found, kind) else kind(shortfall=found.shortfall)

    def ranking(self, scores: ArrayLike) -> Ranking:
        """The ranking for a score per entry of `lines`."""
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
            repaired = probes.line[probes.repairs].tolist()
            reached = lines[: 1 + min(map(lines.index, repaired), default=len(lines))]
            probes = probes.rows(np.isin(probes.line, reached))
            unbuilt = unbuilt.rows(np.isin(unbuilt.line, reached))
        return replace(
            self, probes=probes, unbuilt=unbuilt, budget=budget, probe_build_seconds=seconds
        )
