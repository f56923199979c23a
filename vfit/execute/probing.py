"""Chooses probes, takes them in turn, and gathers their effects, for programs and for projects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from vfit.execute.matrix import Effect
from vfit.spectra.budget import Budget
from vfit.spectra.observations import ProbeList, ProbeMatrix
from vfit.syntax.probes import Probe


@dataclass(frozen=True)
class ChosenProbe:
    line: int
    turn: int
    probe: Probe


def choose_probes(line: int, offered: Sequence[Probe], budget: Budget) -> list[ChosenProbe]:
    turns = budget.turns_of({turn: probe.operator for turn, probe in enumerate(offered)})
    return [ChosenProbe(line, turn, offered[turn]) for turn in turns]


def run_probes(
    chosen: Sequence[ChosenProbe],
    effect_of: Callable[[int], tuple[Effect, float] | None],
    budget: Budget,
) -> tuple[list[ChosenProbe], list[tuple[int, Effect, float]]]:
    """Those that it got to; and of each that compiles, its index, effect and seconds."""
    found, repaired = [], None
    for index, each in enumerate(chosen):
        if repaired not in (None, each.line):
            return list(chosen[:index]), found
        if result := effect_of(index):
            found.append((index, *result))
            if budget.stops_at_repair and result[0].passes.all():
                repaired = each.line
    return list(chosen), found


def matrix_of(
    chosen: Sequence[ChosenProbe],
    found: Sequence[tuple[int, Effect, float]],
    tests: int,
    cpu_seconds: float,
) -> tuple[ProbeMatrix, ProbeList]:
    """The probes that ran, and those that do not compile.

    `found` is as `run_probes` gives it, and `cpu_seconds` what all of it took at most.
    """
    listed = ProbeList.of([(each.line, each.turn, each.probe.operator) for each in chosen])
    built = np.array([index for index, _, _ in found], np.int64)
    kept, effects = listed.rows(built), [effect for _, effect, _ in found]
    # Only the wall time of a probe's runs is known, which on a busy machine is too long.
    seconds = np.array([seconds for _, _, seconds in found])
    seconds *= min(1, cpu_seconds / max(seconds.sum(), 1e-9))
    shape = len(kept), tests
    matrix = ProbeMatrix(
        kept.line,
        kept.turn,
        kept.operator,
        seconds,
        np.array([effect.passes for effect in effects], bool).reshape(shape),
        np.array([effect.kills for effect in effects], bool).reshape(shape),
        np.array([effect.distance for effect in effects], float).reshape(shape),
    )
    return matrix, listed.rows(np.setdiff1d(np.arange(len(listed)), built))
