"""From the runs of a faulty program to its probes and its observations, for every kind of task."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vfit.runners.effects import Effect
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Spectrum
from vfit.spectra.observations import Frames, Observations, ProbeList, ProbeMatrix
from vfit.syntax.probes import Probe
from vfit.tasks.suite import Test


@dataclass(frozen=True)
class ChosenProbe:
    line: int
    turn: int
    probe: Probe


class Baseline:
    """What the runs of the faulty program itself showed, and then those of its probes."""

    def __init__(
        self,
        tests: Sequence[Test],
        starting: Mapping[int, tuple[str, list[int]]],
        hits: Sequence[NDArray[np.uint8]],
        stacks: Sequence[Sequence[tuple[str, int]]],
    ) -> None:
        """`starting` has, by place, the function and the marks of the elements that start there.

        `hits` and `stacks` have an entry for each test. A frame is a function and a place.
        """
        self.failing = np.array([test.fails for test in tests], bool)
        self.lines = np.array(places := sorted(starting), np.int64)
        self._functions = np.array([starting[place][0] for place in places])
        table = np.array(hits)
        self._coverage = np.column_stack([table[:, starting[p][1]].any(axis=1) for p in places])
        frames = [(t, depth, *e) for t, each in enumerate(stacks) for depth, e in enumerate(each)]
        test, depth, line = (
            np.array([frame[at] for frame in frames], np.int64) for at in (0, 1, 3)
        )
        self._frames = Frames(test, depth, line, np.array([frame[2] for frame in frames], np.str_))
        self.chosen: list[ChosenProbe] = []
        self._effects: dict[int, tuple[Effect, float]] = {}

    def choose_probes(self, budget: Budget, offered_at: Callable[[int], Sequence[Probe]]) -> None:
        spectrum = Spectrum.of(self._coverage, self.failing)
        for line in budget.in_order(self.lines, spectrum) if budget.probes_per_line else ():
            offered = offered_at(line)
            turns = budget.turns_of({turn: probe.operator for turn, probe in enumerate(offered)})
            self.chosen += [ChosenProbe(line, turn, offered[turn]) for turn in turns]

    def run_probes(
        self, budget: Budget, effect_of: Callable[[int], tuple[Effect, float] | None]
    ) -> None:
        """`effect_of` takes an index of `chosen`. It adds the seconds, if the probe compiles."""
        repaired = None
        for index, each in enumerate(self.chosen):
            if repaired not in (None, each.line):
                del self.chosen[index:]
            elif result := effect_of(index):
                self._effects[index] = result
                if budget.stops_at_repair and result[0].passes.all():
                    repaired = each.line

    def observations(self, budget: Budget, seconds: float, probe_seconds: float) -> Observations:
        """The CPU seconds are those of the program's own runs, and of all work on probes."""
        listed = ProbeList.of([(each.line, each.turn, each.probe.operator) for each in self.chosen])
        built = np.array(list(self._effects), np.int64)
        kept, effects = listed.rows(built), [effect for effect, _ in self._effects.values()]
        # Only the wall time of a probe's runs may be known, which on a busy machine is too long.
        costs = np.array([cost for _, cost in self._effects.values()])
        costs *= min(1, probe_seconds / max(costs.sum(), 1e-9))
        shape = len(kept), len(self.failing)
        matrix = ProbeMatrix(
            kept.line,
            kept.turn,
            kept.operator,
            costs,
            np.array([effect.passes for effect in effects], bool).reshape(shape),
            np.array([effect.kills for effect in effects], bool).reshape(shape),
            np.array([effect.distance for effect in effects], float).reshape(shape),
        )
        return Observations(
            self.lines,
            self._functions,
            self.failing,
            self._coverage,
            self._frames,
            matrix,
            budget,
            seconds,
            max(0, probe_seconds - float(costs.sum())),
            listed.rows(np.setdiff1d(np.arange(len(listed)), built)),
        )
