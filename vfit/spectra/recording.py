"""What another tool recorded of a faulty program's runs, and its file."""

from collections import defaultdict
from dataclasses import dataclass, fields, replace
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vfit.spectra.analyses import Analysis
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags, Integers, PackedFlags
from vfit.spectra.observations import (
    MUTANTS,
    PATHS,
    SOURCE,
    STACKS,
    Frames,
    Observations,
)
from vfit.spectra.probes import Names, ProbeList, ProbeTable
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
    """The last two arrays are mutants by tests."""

    def to_bytes(self) -> bytes:
        return to_archive(
            {part.name: getattr(self, part.name) for part in fields(self)}, FORMAT_VERSION
        )

    @staticmethod
    def from_bytes(content: bytes) -> "Recording":
        """Raises ValueError if they are damaged, or of another version."""
        return from_archive(content, _checked, FORMAT_VERSION)

    def observations(self, budget: Budget) -> Observations:
        test, depth, place = self.frames.T
        # A frame's own line may be no element, so the one before it gives its function.
        at = (np.searchsorted(self.lines, place, "right") - 1).clip(0)
        sizes = {SOURCE: 0, PATHS: 0, MUTANTS: len(self.mutant_lines), STACKS: len(test)}
        observed = Observations(
            self.lines,
            self.functions,
            self.failing,
            PackedFlags(self.coverage, len(self.lines)),
            Frames(test, depth, place, self.functions[at]),
            ProbeTable.empty(len(self.failing)),
            budget,
            0.0,
            analyses=dict.fromkeys(budget.analyses, Analysis()),
            lacks=tuple(what for what, size in sizes.items() if not size),
        )
        return (
            replace(observed, probes=self._probes(observed, budget))
            if budget.probes_per_line
            else observed
        )

    def _probes(self, observed: Observations, budget: Budget) -> ProbeTable:
        """The mutants that the budget chooses, from a seeded order on each line."""
        by_line, rows, listed = defaultdict(list), list[int](), list[tuple[int, int, str]]()
        for row, line in enumerate(self.mutant_lines.tolist()):
            by_line[line].append(row)
        passes, kills = (
            PackedFlags(bits, len(self.failing)) for bits in (self.mutant_passes, self.mutant_kills)
        )
        for line in budget.in_order(self.lines, observed.spectrum):
            Random(f"{budget.seed} {line}").shuffle(own := by_line[line])
            operators = dict(enumerate(self.mutant_operators[own].tolist()))
            turns = budget.turns_of(operators)
            rows += [own[turn] for turn in turns]
            listed += [(line, turn, operators[turn]) for turn in turns]
            if budget.stops_at_repair and any(passes[own[turn]].all() for turn in turns):
                break
        no_distance = np.broadcast_to(0.0, (len(rows), len(self.failing)))
        return ProbeTable.complete(
            ProbeList.of(listed), np.zeros(len(rows)), passes[rows], kills[rows], no_distance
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
