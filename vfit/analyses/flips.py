"""Predicate switching (Zhang, Gupta and Gupta, ICSE 2006): flips one evaluation of a condition."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import numpy as np

from vfit.runners.engine import Engine
from vfit.runners.runs import CODES, FLIP, Effort, Ending, PlacedEdit, Request
from vfit.spectra.analyses import CriticalConditions
from vfit.spectra.budget import Budget
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.tasks.edit import Edit


class _Flips(NamedTuple):
    """What the flips of one condition do to one failing test."""

    evaluations: int
    lateness: float | None = None
    """The share of the run's steps before the latest flip that mends the test, if any does."""
    kept: float = 0.0
    """The share of the run's basic blocks that it still enters after that flip."""
    advances: bool = False
    """Whether a flip has the test run longer, and fail in another way."""


def flipping_mutants(engine: Engine, budget: Budget) -> list[PlacedEdit]:
    return [mutant for mutant, _ in islice(_conditions(engine, budget), engine.effort.conditions)]


def critical_conditions(engine: Engine, budget: Budget) -> CriticalConditions:
    observed, effort = engine.observed, engine.effort
    tests = engine.shortest(observed.failing & ~engine.flaky, effort.failing_tests)
    tried: dict[int, list[tuple[int, _Flips]]] = defaultdict(list)  # by place, with the test
    texts: dict[int, dict[str, None]] = defaultdict(dict)
    with engine.until_stopped():
        offered = _conditions(engine, budget)
        conditions = dict(islice(offered, effort.conditions))
        if next(offered, None):
            engine.fall_short(f"it flips only the {effort.conditions} most suspicious conditions")
        mutants = engine.switched(list(conditions))
        trials = [
            (mutant, test)
            for test in tests
            for mutant in mutants
            if observed.coverage[test, np.searchsorted(observed.lines, mutant.place)]
        ]
        found = engine.each(lambda trial: _flips(engine, *trial), trials, effort.flip_steps)
        for (mutant, test), flips in zip(trials, found, strict=True):
            tried[mutant.place].append((test, flips))
            if flips.lateness is not None:
                words = conditions[mutant].text.decode(errors="replace").split()
                texts[mutant.place][" ".join(words)] = None
            elif flips.evaluations > effort.evaluations + effort.earlier_evaluations:
                more = effort.earlier_evaluations
                which = f"{more} early evaluations and the last" if more else "the last"
                noun = "" if more else " evaluations"
                engine.fall_short(
                    f"it flips only {which} {effort.evaluations}{noun} of a condition"
                )
    places = sorted(texts)
    latest = [_latest_by_test(tried[place]) for place in places]
    advancing = (place for place in sorted(tried) if any(own.advances for _, own in tried[place]))
    return CriticalConditions(
        np.array(places, np.int64),
        share=np.array([len(own) / len(tests) for own in latest]),
        lateness=np.array([fmean(flips.lateness or 0 for flips in own) for own in latest]),
        kept=np.array([fmean(flips.kept for flips in own) for own in latest]),
        condition=np.array(["` or `".join(texts[place]) for place in places], np.str_),
        advancing=np.fromiter(advancing, np.int64),
    )


def _latest_by_test(tried: list[tuple[int, _Flips]]) -> list[_Flips]:
    """For each test that a condition of a line mends, the latest such flip."""
    mending = (pair for pair in tried if pair[1].lateness is not None)
    return list(dict(sorted(mending, key=lambda pair: pair[1].lateness or 0)).values())


def _conditions(engine: Engine, budget: Budget) -> Iterator[tuple[PlacedEdit, Node]]:
    """The conditions of branches, loops and `?:`, the most suspicious first."""
    for place in engine.suspicious_lines():
        for node in engine.editable_on(place, budget.seed):
            if (parent := node.parent) and parent.kind is not Kind.SWITCH:
                chooses = parent.kind is Kind.CONDITIONAL and node is parent.children[0]
                if chooses or node is parent.condition:
                    edit = Edit(node.span.start, node.span.end, b" " + FLIP % node.text)
                    yield PlacedEdit(place, edit), node


def _flips(engine: Engine, mutant: PlacedEdit, test: int) -> _Flips:
    """Evaluations are tried latest first, in ever larger batches, until one mends the test."""
    unflipped = engine.run(Request([test], mutant, [0], covers=False))
    evaluations, steps = int(unflipped.evaluations[0]), max(int(unflipped.steps[0]), 1)
    affordable = max(1, engine.effort.flip_steps // max(engine.baseline.steps[test], 1))
    waiting, size, advances = _chosen(evaluations, engine.effort)[:affordable], 1, False
    while waiting and not unflipped.passes[0]:
        batch = waiting[:size]
        runs = engine.run(Request([test] * len(batch), mutant, batch, covers=False))
        if runs.passes.any():
            at, before = runs.passes.argmax(), unflipped.blocks[0]
            kept = (runs.blocks[at] & before).sum() / max(before.sum(), 1)
            return _Flips(evaluations, min(1, int(runs.flipped_at[at]) / steps), kept)
        differs = (runs.result != unflipped.result) & (runs.ending <= CODES[Ending.CRASHED])
        advances |= bool((differs & engine.is_longer(runs.steps, steps)).any())
        waiting, size = waiting[size:], 4 * size
    return _Flips(evaluations, advances=advances)


def _chosen(evaluations: int, effort: Effort) -> list[int]:
    """The latest evaluations, and then some at growing distances, back to the first."""
    latest, earlier = effort.evaluations, effort.earlier_evaluations
    if evaluations <= latest + earlier:
        return list(range(evaluations, 0, -1))
    distances = np.geomspace(evaluations, latest + 1, earlier).round().astype(int).tolist()[::-1]
    return [evaluations + 1 - back for back in dict.fromkeys((*range(1, latest + 1), *distances))]
