"""Predicate switching (Zhang, Gupta and Gupta, ICSE 2006): flips one evaluation of a condition."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

import numpy as np

from vfit.runners.engine import Engine, Shortfall
from vfit.runners.runs import FLIP, PlacedEdit, Request
from vfit.spectra.analyses import DOES_NOT_APPLY, OWN_RUNS, CriticalConditions
from vfit.spectra.budget import Budget
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.tasks.edit import Edit


def flipping_mutants(engine: Engine, budget: Budget) -> list[PlacedEdit]:
    conditions = islice(_conditions(engine, budget), engine.effort.lines)
    return [mutant for mutant, _ in conditions] if _tests(engine) else []


def critical_conditions(engine: Engine, budget: Budget) -> CriticalConditions:
    if not (tests := _tests(engine)):
        raise Shortfall(DOES_NOT_APPLY[OWN_RUNS])
    observed, effort = engine.observed, engine.effort
    lateness: dict[int, dict[int, float]] = defaultdict(dict)  # by place and test
    texts: dict[int, dict[str, None]] = defaultdict(dict)
    with engine.until_stopped():
        offered = _conditions(engine, budget)
        conditions = dict(islice(offered, effort.lines))
        if next(offered, None):
            engine.fall_short(f"it flips only the {effort.lines} most suspicious conditions")
        mutants = engine.switched(list(conditions))
        trials = [
            (mutant, test)
            for test in tests
            for mutant in mutants
            if observed.coverage[test, np.searchsorted(observed.lines, mutant.place)]
        ]
        found = engine.each(
            lambda trial: _latest_mending_flip(engine, *trial), trials, effort.flip_steps
        )
        for (mutant, test), (share, evaluations) in zip(trials, found, strict=True):
            if share is not None:
                lateness[mutant.place][test] = max(share, lateness[mutant.place].get(test, 0))
                words = conditions[mutant].text.decode(errors="replace").split()
                texts[mutant.place][" ".join(words)] = None
            elif evaluations > effort.evaluations:
                engine.fall_short(
                    f"it flips only the last {effort.evaluations} evaluations of a condition"
                )
    places = sorted(lateness)
    return CriticalConditions(
        np.array(places, np.int64),
        share=np.array([len(lateness[place]) / len(tests) for place in places]),
        lateness=np.array([fmean(lateness[place].values()) for place in places]),
        condition=np.array(["` or `".join(texts[place]) for place in places], np.str_),
    )


def _tests(engine: Engine) -> list[int]:
    usable = engine.observed.failing & engine.baseline.can_flip & ~engine.flaky
    return engine.shortest(usable, engine.effort.failing_tests)


def _conditions(engine: Engine, budget: Budget) -> Iterator[tuple[PlacedEdit, Node]]:
    """The conditions of branches, loops and `?:`, the most suspicious first."""
    for place in engine.suspicious_lines():
        for node in engine.editable_on(place, budget.seed):
            if (parent := node.parent) and parent.kind is not Kind.SWITCH:
                chooses = parent.kind is Kind.CONDITIONAL and node is parent.children[0]
                if chooses or node is parent.condition:
                    edit = Edit(node.span.start, node.span.end, b" " + FLIP % node.text)
                    yield PlacedEdit(place, edit), node


def _latest_mending_flip(engine: Engine, mutant: PlacedEdit, test: int) -> tuple[float | None, int]:
    """The share of a run's steps before that flip, if any, and the condition's evaluations.

    Evaluations are tried latest first, in ever larger batches.
    """
    unflipped = engine.run(Request([test], mutant, [0]))
    evaluations = int(unflipped.evaluations[0])
    waiting, size = range(evaluations, 0, -1)[: engine.effort.evaluations], 1
    while waiting and not unflipped.passes[0]:
        runs = engine.run(Request([test] * len(waiting[:size]), mutant, waiting[:size]))
        if runs.passes.any():
            before = int(runs.flipped_at[runs.passes][0])
            return min(1, before / max(int(unflipped.steps[0]), 1)), evaluations
        waiting, size = waiting[size:], 4 * size
    return None, evaluations
