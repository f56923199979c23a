"""Predicate switching (Zhang, Gupta and Gupta, ICSE 2006): flips one evaluation of a condition."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

import numpy as np

from vfit.analyses.analyser import NamedAnalyser, Rounds
from vfit.runners.tested import FLIP, DoesNotApply, PlacedEdit, TestedSubject
from vfit.spectra.analyses import DOES_NOT_APPLY, OWN_RUNS, CriticalConditions
from vfit.spectra.budget import SWITCH, Budget
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.tasks.edit import Edit

MAX_STEPS = 100_000_000


class PredicateSwitcher(NamedAnalyser):
    name = SWITCH

    def __init__(self, tested: TestedSubject, budget: Budget) -> None:
        super().__init__(tested, budget)
        can_flip = list(map(tested.can_flip_in, range(len(self.observed.failing))))
        self._tests = tested.shortest(self.observed.failing & can_flip, tested.effort.failing_tests)
        self._critical: dict[int, dict[int, float]] = defaultdict(dict)
        """By place and test, the share of the run that lies before the flip."""
        self._texts: dict[int, dict[str, None]] = defaultdict(dict)

    def rounds(self) -> Rounds:
        if not self._tests:
            raise DoesNotApply(DOES_NOT_APPLY[OWN_RUNS])
        tested, effort = self.tested, self.tested.effort
        offered = self._conditions()
        conditions = dict(islice(offered, effort.lines))
        if next(offered, None):
            self.fall_short(f"it flips only the {effort.lines} most suspicious conditions")
        if not conditions:
            return
        yield list(conditions)
        limit = tested.spent_steps + MAX_STEPS
        for test in self._tests:
            covered = set(self.observed.lines[self.observed.coverage[test]].tolist())
            for mutant, condition in conditions.items():
                if tested.spent_steps > limit:
                    self.fall_short(f"it stopped after {MAX_STEPS:,} statements")
                    return
                is_open = mutant.place in covered and tested.is_switched(mutant)
                if is_open and (steps := self._latest_mending_flip(mutant, test)) is not None:
                    known = self._critical[mutant.place]
                    lateness = min(1, steps / max(tested.steps[test], 1))
                    known[test] = max(lateness, known.get(test, 0))
                    words = condition.text.decode(errors="replace").split()
                    self._texts[mutant.place][" ".join(words)] = None

    def found(self) -> CriticalConditions:
        places = sorted(self._critical)
        return CriticalConditions(
            np.array(places, np.int64),
            share=np.array([len(self._critical[each]) / len(self._tests) for each in places]),
            lateness=np.array([fmean(self._critical[each].values()) for each in places]),
            condition=np.array(["` or `".join(self._texts[each]) for each in places], np.str_),
        )

    def _conditions(self) -> Iterator[tuple[PlacedEdit, Node]]:
        """Those of branches, loops and `?:`, the most suspicious first."""
        for place in self.suspicious_lines():
            probes, line = self.tested.probes_at(place, self.budget.seed)
            for node in probes.editable_on(line):
                if (parent := node.parent) and parent.kind is not Kind.SWITCH:
                    chooses = parent.kind is Kind.CONDITIONAL and node is parent.children[0]
                    if chooses or node is parent.condition:
                        edit = Edit(node.span.start, node.span.end, b" " + FLIP % node.text)
                        yield PlacedEdit(place, edit), node

    def _latest_mending_flip(self, mutant: PlacedEdit, test: int) -> int | None:
        """The steps before it. Evaluations are tried latest first, in ever larger batches."""
        [unflipped] = self.tested.flips(mutant, test, [0])
        most = self.tested.effort.evaluations
        waiting, size = range(unflipped.evaluations, 0, -1)[:most], 1
        while waiting and not unflipped.passes:
            for flip in self.tested.flips(mutant, test, waiting[:size]):
                if flip.passes:
                    return flip.flipped_at
            waiting, size = waiting[size:], 4 * size
        if unflipped.evaluations > most:
            self.fall_short(f"it flips only the last {most} evaluations of a condition")
        return None
