"""Guided probes: a few on every line, and more where they begin to change the failing tests.

They come from the papers' operators and from those that add code. The failing tests run first, and
the passing ones only on a probe that changes one of those.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from vfit.analyses.analyser import NamedAnalyser, Rounds
from vfit.runners.effects import Effect
from vfit.runners.tested import PlacedEdit, TestedSubject
from vfit.spectra.analyses import GuidedProbes
from vfit.spectra.budget import GUIDED, Budget
from vfit.syntax.additions import ADDITIONS
from vfit.syntax.probes import Probe

MAX_STEPS = 150_000_000
"""Of one round."""

_FIRST_FAILING, _FIRST_PASSING = 1, 6


class _Tried(NamedTuple):
    """See `GuidedProbes`."""

    place: int
    probe: Probe
    mended: float
    changed: float
    broken: float

    @property
    def repair(self) -> float:
        return self.mended * (1 - self.broken)


class GuidedProber(NamedAnalyser):
    name = GUIDED

    def __init__(self, tested: TestedSubject, budget: Budget) -> None:
        super().__init__(tested, budget)
        self._tried: list[_Tried] = []
        self._failing = tested.shortest(self.observed.failing, tested.effort.failing_tests)
        self._passing = cache(self._passing_at)

    def rounds(self) -> Rounds:
        effort, suspicious = self.tested.effort, self.suspicious_lines()
        offers = {place: self._offers_at(place) for place in islice(suspicious, effort.lines)}
        yield from self._round(offers, offers, effort.first_probes)
        promise = {place: suspicious[place] / 2 for place in offers}
        for each in self._tried:
            own = each.repair + math.sqrt(each.changed * (1 - each.broken)) / 2
            promise[each.place] = max(promise[each.place], suspicious[each.place] / 2 + own)
        promising = sorted(offers, key=lambda place: -promise[place])[: effort.promising_lines]
        yield from self._round(offers, promising, effort.further_probes)

    def found(self) -> GuidedProbes:
        tried = self._tried
        in_order = sorted(
            range(len(tried)), key=lambda at: (tried[at].repair, tried[at].mended, -at)
        )
        best = sorted({tried[at].place: at for at in in_order if tried[at].mended}.values())
        return GuidedProbes(
            np.array([each.place for each in tried], np.int64),
            operator=np.array([each.probe.operator for each in tried], np.str_),
            mended=np.array([each.mended for each in tried]),
            changed=np.array([each.changed for each in tried]),
            broken=np.array([each.broken for each in tried]),
            best=np.array(best, np.int64),
            diff=np.array([self.hunk(tried[at].place, tried[at].probe) for at in best], np.str_),
        )

    def _offers_at(self, place: int) -> Iterator[Probe]:
        """The papers' operators and the others take turns."""
        probes, line = self.tested.probes_at(place, self.budget.seed)
        turns = zip_longest(_varied(probes.on(line)), _varied(probes.on(line, ADDITIONS)))
        return filter(None, chain.from_iterable(turns))

    def _round(
        self, offers: dict[int, Iterator[Probe]], places: Iterable[int], most: int
    ) -> Rounds:
        taken = [[(place, probe) for probe in islice(offers[place], most)] for place in places]
        # Each line has its first probe before any has its second, in case the round is cut short.
        chosen = [each for turn in zip_longest(*taken) for each in turn if each]
        if not chosen:
            return
        yield [PlacedEdit(place, probe.edit) for place, probe in chosen]
        limit = self.tested.spent_steps + MAX_STEPS
        for place, probe in chosen:
            if self.tested.spent_steps > limit:
                self.fall_short(f"its guided probes stopped after {MAX_STEPS:,} statements")
                return
            self._try(place, probe)

    def _try(self, place: int, probe: Probe) -> None:
        if not self.tested.is_switched(mutant := PlacedEdit(place, probe.edit)):
            return
        failing = self._run(mutant, self._failing, _FIRST_FAILING, lambda e: e.aborts.all())
        changed, broken = float((failing.kills & ~failing.aborts).mean()), 0.0
        passing, covering = self._passing(place)
        if changed and passing:
            effect = self._run(mutant, passing, _FIRST_PASSING, lambda e: e.passes.mean() < 0.5)
            broken = covering * (1 - float(effect.passes.mean()))
        mended = float(failing.passes.mean())
        self._tried.append(_Tried(place, probe, mended, changed, broken))

    def _run(
        self,
        mutant: PlacedEdit,
        tests: list[int],
        first: int,
        is_hopeless: Callable[[Effect], object],
    ) -> Effect:
        """On these tests, or on the first few alone if those show that it is no repair."""
        for chosen in tests[:first], tests:
            whole = self.tested.effect(mutant, chosen)
            assert whole
            if is_hopeless(effect := whole.on(chosen)) or len(chosen) == len(tests):
                break
        return effect

    def _passing_at(self, place: int) -> tuple[list[int], float]:
        """Some passing tests that cover it, and the share of all that do."""
        observed, passing = self.observed, ~self.observed.failing
        covering = passing & observed.coverage[:, np.searchsorted(observed.lines, place)]
        chosen = self.tested.shortest(covering, self.tested.effort.passing_tests)
        return chosen, float(covering.sum() / max(passing.sum(), 1))


def _varied(probes: list[Probe]) -> list[Probe]:
    """Each operator has its first probe before any has its second."""
    seen, turns = Counter[str](), {}
    for probe in probes:
        seen[probe.operator] += 1
        turns[probe] = seen[probe.operator]
    return sorted(probes, key=turns.__getitem__)
