"""Makes the analyses that a budget asks for. Their first mutants share one build."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ParamSpec, TypeVar

from vfit.analyses.branches import branches, calls
from vfit.analyses.data_flow import data_flow
from vfit.analyses.definitions import definitions
from vfit.analyses.failure_text import failure_text
from vfit.analyses.flips import critical_conditions, flipping_mutants
from vfit.analyses.formula import diagnoses
from vfit.analyses.probes import first_guided_mutants, guided_probes, paper_mutants, paper_probes
from vfit.analyses.recency import recency
from vfit.analyses.slices import slices
from vfit.localize.catalogue import FIRST_RANKING
from vfit.runners.engine import Engine
from vfit.runners.runner import Subject
from vfit.runners.runs import PlacedEdit, Unobservable
from vfit.sandbox.limits import OutOfTime
from vfit.sandbox.machine import Machine
from vfit.spectra.analyses import Analysis
from vfit.spectra.budget import (
    BRANCH,
    CALLS,
    DATA_FLOW,
    DEFINITIONS,
    FAILURE_TEXT,
    FORMULA,
    GUIDED,
    RECENCY,
    SIGNALS,
    SLICE,
    SWITCH,
    Budget,
)
from vfit.spectra.observations import Observations

P = ParamSpec("P")
T = TypeVar("T")
Mutants = Callable[[Engine, Budget], Sequence[PlacedEdit]]

ANALYSES: dict[str, Callable[[Engine, Budget], Analysis]] = {
    BRANCH: branches,
    CALLS: calls,
    RECENCY: recency,
    FAILURE_TEXT: failure_text,
    DATA_FLOW: data_flow,
    DEFINITIONS: definitions,
    SLICE: slices,
    SWITCH: critical_conditions,
    GUIDED: guided_probes,
    FORMULA: diagnoses,
}
"""The analyses in the order in which they are made. The last can use up any time budget."""
_FIRST_MUTANTS: dict[str, Mutants] = {GUIDED: first_guided_mutants, SWITCH: flipping_mutants}
"""An analysis needs no entry here, but it saves a build."""


@dataclass(frozen=True)
class Prepared:
    """An engine whose first mutants are built."""

    engine: Engine
    budget: Budget
    seconds: dict[str, float]
    """The cost of choosing and building them, by analysis. The papers' probes have no name."""


def before_probes(engine: Engine) -> Observations:
    """The observations with all signals, which need no further build or run."""
    return replace(
        engine.observed, analyses={name: _made(name, engine, Budget()) for name in SIGNALS}
    )


def _made(name: str, engine: Engine, budget: Budget, earlier_seconds: float = 0) -> Analysis:
    """An analysis with its cost and its shortfalls. The engine keeps it."""
    if name not in engine.analyses:
        start, found = engine.driver.clock() - earlier_seconds, Analysis()
        engine.shortfalls.clear()
        with engine.until_stopped():
            found = ANALYSES[name](engine, budget)
        seconds, shortfall = engine.driver.clock() - start, "; ".join(engine.shortfalls)
        engine.analyses[name] = replace(found, cpu_seconds=seconds, shortfall=shortfall)
    return engine.analyses[name]


def _guide(engine: Engine) -> dict[int, float]:
    """The lines of a project by its first ranking, with scores that fall from 1 to 0."""
    ranking, covered = FIRST_RANKING(before_probes(engine)), engine.suspicious_lines()
    places = sorted(sorted(covered), key=lambda place: -ranking[place])
    return {at: 1 - math.log(rank, len(places) + 1) for rank, at in enumerate(places, 1)}


def prepare(engines: Sequence[Engine], budget: Budget) -> list[Prepared]:
    """Builds the first mutants of all analyses, for all engines that share their builds."""
    planners: dict[str, Mutants] = {"": paper_mutants} if budget.probes_per_line else {}
    planners |= {name: plan for name, plan in _FIRST_MUTANTS.items() if name in budget.analyses}
    prepared = [Prepared(engine, budget, {}) for engine in engines]
    for engine in engines:
        if engine.baseline.traces and not _FIRST_MUTANTS.keys().isdisjoint(budget.analyses):
            engine.guide = _guide(engine)
    with suppress(OutOfTime):
        for one in prepared:
            mutants, clock = list[PlacedEdit](), one.engine.driver.clock
            for name, plan in planners.items():
                start = clock()
                mutants += plan(one.engine, budget)
                one.seconds[name] = clock() - start
            one.engine.add(mutants)
        for engine in engines:
            start = engine.driver.clock()
            engine.build()
            shares = [(one.seconds, name) for one in prepared for name in one.seconds]
            for seconds, name in shares:
                seconds[name] += (engine.driver.clock() - start) / len(shares)
    return prepared


def analyse(prepared: Prepared) -> Observations:
    """Runs the papers' probes and each analysis. Raises Unobservable."""
    engine, budget, clock = prepared.engine, prepared.budget, prepared.engine.driver.clock
    start = clock() - prepared.seconds.get("", 0)
    probes, unbuilt = paper_probes(engine, budget)
    build_seconds = max(0, clock() - start - probes.cpu_seconds.sum()) if len(probes) else 0.0
    analyses = {
        name: _made(name, engine, budget, prepared.seconds.get(name, 0))
        for name in ANALYSES
        if name in budget.analyses
    }
    observed = replace(
        engine.observed,
        budget=budget,
        probes=probes,
        unbuilt=unbuilt,
        probe_build_seconds=float(build_seconds),
        analyses=analyses,
    )
    return engine.finish(observed)


def observe_all(
    subjects: Sequence[Subject], budget: Budget, machine: Machine
) -> Iterator[Observations | Unobservable]:
    """The observations of subjects with one `build_key`, or what keeps each from having any."""
    with subjects[0].built(subjects, machine) as drivers:
        engines = [_attempt(Engine, driver, machine.deadline) for driver in drivers]
        prepared = iter(prepare([one for one in engines if isinstance(one, Engine)], budget))
        for engine in engines:
            yield engine if isinstance(engine, Unobservable) else _attempt(analyse, next(prepared))


def _attempt(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T | Unobservable:
    """One subject's failure must not end the others that share its builds."""
    try:
        return function(*arguments, **options)
    except Unobservable as error:
        return error
