"""What another tool recorded of a faulty program's runs, and its file."""

from collections import defaultdict
from dataclasses import dataclass, fields, replace
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vfit.spectra.analyses import Analysis, Names
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags, Integers
from vfit.spectra.observations import (
    MUTANTS,
    PATHS,
    SOURCE,
    STACKS,
    Frames,
    Observations,
    ProbeList,
    ProbeMatrix,
)
from vfit.spectra.packed import PackedFlags
from vfit.spectra.storage import from_archive, to_archive

FORMAT_VERSION = 1

Bits = NDArray[np.uint8]
"""Rows of flags, as `numpy.packbits` gives them."""


@dataclass(frozen=True, eq=False)
class Recording:
    """See `Observations` for the first four. Mutants take the place of probes."""

    lines: Integers
    functions: Names
    failing: Flags
    coverage: Bits
    frames: Integers
    """A row per frame: its test, its depth and its place."""
    mutant_lines: Integers
    mutant_operators: Names
    mutant_passes: Bits
    mutant_kills: Bits
    """These two are mutants by tests."""

    def to_bytes(self) -> bytes:
        return to_archive({e.name: getattr(self, e.name) for e in fields(self)}, FORMAT_VERSION)

    @staticmethod
    def from_bytes(content: bytes) -> "Recording":
        """Raises ValueError if they are damaged, or of another version."""
        return from_archive(content, _checked, FORMAT_VERSION)

    def observations(self, budget: Budget) -> Observations:
        test, depth, place = self.frames.T
        # A frame's own line may be no element, so the one before it gives its function.
        at = (np.searchsorted(self.lines, place, "right") - 1).clip(0)
        lacks = [
            SOURCE,
            PATHS,
            *[MUTANTS] * (not len(self.mutant_lines)),
            *[STACKS] * (not len(test)),
        ]
        observed = Observations(
            self.lines,
            self.functions,
            self.failing,
            PackedFlags(self.coverage, len(self.lines)),
            Frames(test, depth, place, self.functions[at]),
            ProbeMatrix.empty(len(self.failing)),
            budget,
            0.0,
            analyses=dict.fromkeys(budget.analyses, Analysis()),
            lacks=tuple(lacks),
        )
        return (
            replace(observed, probes=self._probes(observed, budget))
            if budget.probes_per_line
            else observed
        )

    def _probes(self, observed: Observations, budget: Budget) -> ProbeMatrix:
        """The mutants that the budget chooses, from a seeded order on each line."""
        by_line, rows, listed = defaultdict(list), list[int](), list[tuple[int, int, str]]()
        for row, line in enumerate(self.mutant_lines.tolist()):
            by_line[line].append(row)
        passes, kills = (
            PackedFlags(e, len(self.failing)) for e in (self.mutant_passes, self.mutant_kills)
        )
        for line in budget.in_order(self.lines, observed.spectrum):
            Random(f"{budget.seed} {line}").shuffle(own := by_line[line])
            operators = dict(enumerate(self.mutant_operators[own].tolist()))
            turns = budget.turns_of(operators)
            rows += [own[turn] for turn in turns]
            listed += [(line, turn, operators[turn]) for turn in turns]
            if budget.stops_at_repair and any(passes[own[turn]].all() for turn in turns):
                break
        probes, none = ProbeList.of(listed), np.broadcast_to(0.0, (len(rows), len(self.failing)))
        costs = np.zeros(len(rows))
        return ProbeMatrix(
            probes.line, probes.turn, probes.operator, costs, passes[rows], kills[rows], none
        )


def _checked(arrays: dict[str, Any]) -> Recording:
    recording = Recording(**arrays)
    lines, tests, mutants = map(len, (recording.lines, recording.failing, recording.mutant_lines))
    shapes = {
        "functions": (lines,),
        "coverage": (tests, (lines + 7) // 8),
        "frames": (len(recording.frames), 3),
        "mutant_operators": (mutants,),
        **dict.fromkeys(("mutant_passes", "mutant_kills"), (mutants, (tests + 7) // 8)),
    }
    if wrong := [name for name, shape in shapes.items() if arrays[name].shape != shape]:
        raise ValueError(f"damaged: {wrong[0]} has the wrong size")
    return recording
