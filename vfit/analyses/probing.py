"""Runs all tests on the probes that the papers' operators make, as far as the budget goes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vfit.analyses.analyser import Analyser, Rounds
from vfit.runners.effects import Effect
from vfit.runners.runner import Unobservable
from vfit.runners.tested import PlacedEdit, TestedSubject
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations, ProbeDiffs, ProbeList, ProbeMatrix
from vfit.syntax.probes import Probe

MAX_TOTAL_STEPS = 20 * 10**9
"""For all probes of a program. A count, so that load does not decide what can be observed."""
OVER_BUDGET = (
    f"its probes run more than {MAX_TOTAL_STEPS:,} statements; "
    "lower --line-ratio or --probes-per-line"
)
"""The one reason that no second try can change."""


class ChosenProbe(NamedTuple):
    place: int
    turn: int
    probe: Probe

    @property
    def mutant(self) -> PlacedEdit:
        return PlacedEdit(self.place, self.probe.edit)


def chosen_probes(tested: TestedSubject, budget: Budget) -> list[ChosenProbe]:
    observed, chosen = tested.observed, []
    for place in (
        budget.in_order(observed.lines, observed.spectrum) if budget.probes_per_line else ()
    ):
        probes, line = tested.probes_at(place, budget.seed)
        offered = probes.on(line)
        turns = budget.turns_of({turn: probe.operator for turn, probe in enumerate(offered)})
        chosen += [ChosenProbe(place, turn, offered[turn]) for turn in turns]
    return chosen


class Prober(Analyser):
    def __init__(self, tested: TestedSubject, budget: Budget) -> None:
        super().__init__(tested, budget)
        self._run: list[tuple[ChosenProbe, Effect, float]] = []
        self._unbuilt: list[ChosenProbe] = []

    def rounds(self) -> Rounds:
        if not (chosen := chosen_probes(tested := self.tested, self.budget)):
            return
        yield [each.mutant for each in chosen]
        repaired, steps_before = None, tested.spent_steps
        for each in chosen:
            if repaired not in (None, each.place):
                break
            start = tested.clock()
            if (effect := tested.effect(each.mutant)) is None:
                self._unbuilt.append(each)
                continue
            if tested.spent_steps - steps_before > MAX_TOTAL_STEPS:
                raise Unobservable(OVER_BUDGET)
            self._run.append((each, effect, tested.clock() - start))
            if self.budget.stops_at_repair and effect.passes.all():
                repaired = each.place

    def added_to(self, observed: Observations) -> Observations:
        kept, effects = _listed([e for e, _, _ in self._run]), [e for _, e, _ in self._run]
        shape, costs = (len(kept), len(observed.failing)), np.array([e for _, _, e in self._run])
        matrix = ProbeMatrix(
            kept.line,
            kept.turn,
            kept.operator,
            costs,
            np.array([effect.passes for effect in effects], bool).reshape(shape),
            np.array([effect.kills for effect in effects], bool).reshape(shape),
            np.array([effect.distance for effect in effects], float).reshape(shape),
        )
        mending = [each for each, effect, _ in self._run if effect.passes[observed.failing].any()]
        listed = _listed(mending)
        texts = np.array([self.hunk(each.place, each.probe) for each in mending], np.str_)
        return replace(
            observed,
            probes=matrix,
            probe_build_seconds=max(0, self.seconds - float(costs.sum())) if self._run else 0.0,
            unbuilt=_listed(self._unbuilt),
            diffs=ProbeDiffs(listed.line, listed.turn, listed.operator, texts),
        )


def _listed(probes: list[ChosenProbe]) -> ProbeList:
    return ProbeList.of([(each.place, each.turn, each.probe.operator) for each in probes])
