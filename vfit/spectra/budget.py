"""Which of a program's probes are run, and which analyses."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

import numpy as np

from vfit.spectra.formulas import Flags, Integers, Spectrum, ochiai

POOL = 10
"""The probes per line of an exhaustive run, which so holds every other choice of as many."""

BRANCH, CALLS, RECENCY, FAILURE_TEXT, DATA_FLOW, DEFINITIONS = SIGNALS = (
    *("branch", "calls", "recency"),
    *("failure-text", "data-flow", "definitions"),
)
"""The analyses that need no run beside the tests' first."""
SLICE, GUIDED, SWITCH, FORMULA = "slice", "guided", "switch", "formula"
ANALYSES = (*SIGNALS, SLICE, GUIDED, SWITCH, FORMULA)
"""The observations that are made only when a localizer asks for them, cheapest first."""


@dataclass(frozen=True)
class Budget:
    line_ratio: float = 0.7
    """The share of the lines that failing tests cover, taken from the top by Ochiai."""
    probes_per_line: int = 3
    seed: int = 0
    operators: tuple[str, ...] = ()
    """The operators whose probes are taken from among a line's first POOL, if any are named."""
    stops_at_repair: bool = False
    """Whether the lines after one with a probe that passes all tests go without probes."""
    analyses: tuple[str, ...] = ()
    """Some of ANALYSES."""
    solver_seconds: int = 20
    """The time for all of a program's formulas."""
    music: bool = False
    """Whether the probes are made by MUSIC's operators."""
    further_lines: tuple[int, ...] = ()
    """Lines that get probes whatever the line ratio. Only a study names any."""

    def __post_init__(self) -> None:
        if not (0 <= self.line_ratio <= 1 and self.probes_per_line >= 0):
            raise ValueError("the line ratio is from 0 to 1, and the probes per line at least 0")

    @property
    def turns(self) -> int:
        """How many of each line's probes it chooses from."""
        return max(POOL, self.probes_per_line) if self.operators else self.probes_per_line

    @property
    def for_probes(self) -> "Budget":
        """The budget without the analyses."""
        return replace(self, analyses=(), solver_seconds=Budget.solver_seconds)

    def described(self) -> dict[str, object]:
        """The budget for the record, without what concerns analyses that are not run."""
        described = asdict(self)
        del described["further_lines"]
        if not self.music:
            del described["music"]
        if FORMULA not in self.analyses:
            del described["solver_seconds"]
        if not self.analyses:
            del described["analyses"]
        return described

    def includes(self, other: "Budget") -> bool:
        """Whether all probes of another budget are among this one's."""
        if not other.probes_per_line:
            return True
        if self.stops_at_repair:
            return self.for_probes == other.for_probes
        if self.operators:
            enough = (self.operators, self.turns) == (other.operators, other.turns)
            enough &= self.probes_per_line >= other.probes_per_line
        else:
            enough = self.probes_per_line >= other.turns
        return (
            enough
            and self.line_ratio >= other.line_ratio
            and set(self.further_lines).issuperset(other.further_lines)
            and (self.seed, self.music) == (other.seed, other.music)
        )

    def turns_of(self, operators: Mapping[int, str]) -> list[int]:
        """The turns that are run of one line's probes. `operators` has each one's by its turn."""
        allowed = (
            turn
            for turn, operator in sorted(operators.items())
            if turn < self.turns and (operator in self.operators or not self.operators)
        )
        return list(allowed)[: self.probes_per_line]

    def lines(self, spectrum: Spectrum) -> Flags:
        """Per line, whether the line ratio gives it probes. Ties at the cut-off are all in."""
        scores, covered = ochiai(spectrum), spectrum.ef > 0
        wanted = math.ceil(round(self.line_ratio * int(covered.sum()), 9))
        cut = np.sort(scores[covered])[-wanted] if wanted else np.inf
        return np.asarray(covered & (scores >= cut))

    def in_order(self, lines: Integers, spectrum: Spectrum) -> list[int]:
        """The lines that get probes. Where it may stop, the highest by Ochiai come first."""
        at = np.flatnonzero(self.lines(spectrum) | np.isin(lines, self.further_lines))
        if self.stops_at_repair:
            at = at[np.argsort(-ochiai(spectrum)[at], kind="stable")]
        return list(map(int, lines[at]))
