"""Runs the tests on probes. Two policies choose them, and both fill a `ProbeTable`.

The papers' probes are a seeded few on each suspicious line, and meet every test. Guided probes
also add code. They go where earlier ones began to change the failing tests, and meet few tests.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from vfit.inject.plain_form import plain_edit
from vfit.runners.engine import CELLS, Effect, Engine, Shortfall
from vfit.runners.runs import NotBuilt, PlacedEdit, Unobservable
from vfit.sandbox.limits import OutOfTime
from vfit.spectra.analyses import GuidedProbes
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags, Floats
from vfit.spectra.places import file_and_line
from vfit.spectra.probes import ProbeList, ProbeTable
from vfit.syntax.additions import ADDITIONS
from vfit.syntax.music import operators_of
from vfit.syntax.operators import OPERATORS
from vfit.syntax.probes import Probe
from vfit.tasks.edit import Edit

_FIRST_FAILING = 1
"""The failing tests that a guided probe meets before it may be given up."""
_BROKEN_BY_A_MENDER = 0.5
"""The share of its first passing tests that a probe which mends one may break, and meet more."""


class OverBudget(Unobservable):
    """The probes run too long, which no second try can change."""


class Chosen(NamedTuple):
    place: int
    line: int
    """The place as the probe's parse counts it."""
    turn: int
    probe: Probe

    @property
    def mutant(self) -> PlacedEdit:
        return PlacedEdit(self.place, self.probe.edit)


class _Row(NamedTuple):
    chosen: Chosen
    effect: Effect
    stands_for: float = 1.0
    seconds: float = 0.0


def paper_mutants(engine: Engine, budget: Budget) -> list[PlacedEdit]:
    return [chosen.mutant for chosen in chosen_by_the_papers(engine, budget)]


def paper_probes(engine: Engine, budget: Budget) -> tuple[ProbeTable, ProbeList]:
    """The probes that were run, and those that do not compile. Raises OverBudget."""
    rows, unbuilt, repaired = list[_Row](), list[Chosen](), None

    def row_of(chosen: Chosen) -> _Row | None:
        with suppress(NotBuilt):
            return _Row(chosen, engine.effect(chosen.mutant))
        return None

    try:
        waiting = chosen_by_the_papers(engine, budget)
        max_steps = engine.effort.probe_steps
        for chosen, row in _timed(engine, row_of, waiting, max_steps, budget.stops_at_repair):
            if repaired not in (None, chosen.place):
                break
            if row is None:
                unbuilt.append(chosen)
                continue
            rows.append(row)
            if budget.stops_at_repair and row.effect.passes.all():
                repaired = chosen.place
    except OutOfTime:
        pass
    except Shortfall as shortfall:
        raise OverBudget(
            f"its probes run more than {engine.effort.probe_steps:,} statements; "
            "lower --line-ratio or --probes-per-line"
        ) from shortfall
    return _table(engine, rows), _listed(unbuilt)


def chosen_by_the_papers(engine: Engine, budget: Budget) -> list[Chosen]:
    observed, chosen = engine.observed, []
    places = budget.in_order(observed.lines, observed.spectrum) if budget.probes_per_line else []
    for place in places:
        line, offered = engine.probes_on(place, budget.seed, operators_of(budget))
        turns = budget.turns_of({turn: probe.operator for turn, probe in enumerate(offered)})
        chosen += [Chosen(place, line, turn, offered[turn]) for turn in turns]
    return chosen


def first_guided_mutants(engine: Engine, budget: Budget) -> list[PlacedEdit]:
    offers = _offers(engine, budget)
    return [chosen.mutant for chosen in _taken(offers.values(), engine.effort.first_probes)]


def guided_probes(engine: Engine, budget: Budget) -> GuidedProbes:
    """A few probes on every line, and then more on the promising lines."""
    effort, rows = engine.effort, list[_Row]()
    with engine.until_stopped():
        offers = _offers(engine, budget)
        _guided_round(engine, _taken(offers.values(), effort.first_probes), rows)
        promise = _promise(engine, _table(engine, rows))
        promising = sorted(offers, key=lambda place: -promise[place])[: effort.promising_lines]
        further = _taken((offers[place] for place in promising), effort.further_probes)
        _guided_round(engine, further, rows)
    shares = _aftermath(engine, rows)
    lines = engine.observed.lines[shares > 0]
    return GuidedProbes(lines, probes=_table(engine, rows), aftermath=shares[shares > 0])


def _aftermath(engine: Engine, rows: Sequence[_Row]) -> Floats:
    """For each line, the share of the other functions whose probes make a test fail by way of it.

    A line that any failure runs reports failures, and is seldom their cause.
    """
    observed, blocks = engine.observed, engine.baseline.block_of_line
    by_function = dict[str, Flags]()
    for chosen, effect, *_ in rows:
        if effect.detour is not None and blocks is not None:
            function = observed.functions[np.searchsorted(observed.lines, chosen.place)]
            by_function[function] = by_function.get(function, False) | effect.detour[blocks]
    counts = np.zeros(len(observed.lines))
    for function, entered in by_function.items():
        counts += entered & (observed.functions != function)
    return counts / (len(by_function) + 1)


def _offers(engine: Engine, budget: Budget) -> dict[int, Iterator[Chosen]]:
    """The probes of the most suspicious lines. The papers' operators and the others take turns."""

    def offers_at(place: int) -> Iterator[Chosen]:
        line, usual = engine.probes_on(place, budget.seed, OPERATORS)
        _, adding = engine.probes_on(place, budget.seed, ADDITIONS)
        probes = filter(None, chain.from_iterable(zip_longest(_varied(usual), _varied(adding))))
        return (Chosen(place, line, turn, probe) for turn, probe in enumerate(probes))

    places = islice(engine.suspicious_lines(), engine.effort.lines)
    return {place: offers_at(place) for place in places}


def _varied(probes: Sequence[Probe]) -> list[Probe]:
    """The probes, of which each operator has its first before any has its second."""
    seen, turns = Counter[str](), {}
    for probe in probes:
        seen[probe.operator] += 1
        turns[probe] = seen[probe.operator]
    return sorted(probes, key=turns.__getitem__)


def _taken(offers: Iterable[Iterator[Chosen]], most: int) -> list[Chosen]:
    """Some probes of each line, all first ones ahead, in case the round is cut short."""
    turns = zip_longest(*(list(islice(offered, most)) for offered in offers))
    return [chosen for turn in turns for chosen in turn if chosen]


def _promise(engine: Engine, table: ProbeTable) -> Mapping[int, float]:
    """How much each suspicious line deserves further probes."""
    failing, suspicious = engine.observed.failing, engine.suspicious_lines()
    promise = {place: score / 2 for place, score in suspicious.items()}
    shares = table.mended(failing), table.changed(failing), table.broken(failing)
    for place, mended, changed, broken in zip(table.line.tolist(), *shares, strict=True):
        own = mended * (1 - broken) + math.sqrt(changed * (1 - broken)) / 2
        promise[place] = max(promise[place], suspicious[place] / 2 + own)
    return promise


def _guided_round(engine: Engine, waiting: Sequence[Chosen], rows: list[_Row]) -> None:
    """Adds to the rows. The passing tests run only on a probe that changes a failing one."""
    observed, effort = engine.observed, engine.effort
    failing = engine.shortest(observed.failing, effort.failing_tests)

    def row_of(chosen: Chosen) -> _Row | None:
        if not engine.driver.is_switched(mutant := chosen.mutant):
            return None
        effect = engine.effect(mutant, first := failing[:_FIRST_FAILING])
        if first != failing and not effect.aborts[first].all():
            effect = engine.effect(mutant, failing)
        if not (effect.kills & ~effect.aborts).any():
            return _Row(chosen, effect)
        covers = observed.coverage[:, np.searchsorted(observed.lines, chosen.place)]
        covering = covers & ~observed.failing
        if passing := engine.telling(covering, effort.passing_tests):
            on_passing = engine.effect(mutant, first := passing[: effort.first_passing_tests])
            mends = effect.passes[failing].any()
            allowed = _BROKEN_BY_A_MENDER if mends else effort.broken_share
            if first != passing and on_passing.passes[first].mean() >= 1 - allowed:
                on_passing = engine.effect(mutant, passing)
            effect |= on_passing
        return _Row(chosen, effect, covering.sum() / max((~observed.failing).sum(), 1))

    with engine.until_stopped():
        for _, row in _timed(engine, row_of, waiting, effort.guided_steps):
            rows += [row] if row else []


def _timed(
    engine: Engine,
    row_of: Callable[[Chosen], _Row | None],
    waiting: Sequence[Chosen],
    max_steps: int,
    may_stop: bool = False,
) -> Iterator[tuple[Chosen, _Row | None]]:
    """Builds and runs the probes, and gives each with its row and the seconds that it took."""
    engine.add([chosen.mutant for chosen in waiting])
    engine.build()
    start = engine.driver.clock()
    rows = engine.each(row_of, waiting, max_steps, may_stop)
    for chosen, row in zip(waiting, rows, strict=True):
        before, start = start, engine.clock()
        yield chosen, row and row._replace(seconds=start - before)


def _table(engine: Engine, rows: Sequence[_Row]) -> ProbeTable:
    failing, listed = engine.observed.failing, _listed([row.chosen for row in rows])
    if not rows:
        return ProbeTable.empty(len(failing))
    hunks = [_hunk(row.chosen) if row.effect.passes[failing].any() else "" for row in rows]
    cells = {name: np.array([getattr(row.effect, name) for row in rows]) for name in CELLS}
    return ProbeTable(
        listed.line,
        listed.turn,
        listed.operator,
        cpu_seconds=np.array([row.seconds for row in rows]),
        diff=np.array(hunks, object),
        stands_for=np.array([row.stands_for for row in rows]),
        **cells,
    )


def _listed(probes: Sequence[Chosen]) -> ProbeList:
    return ProbeList.of([(chosen.place, chosen.turn, chosen.probe.operator) for chosen in probes])


def _hunk(chosen: Chosen) -> str:
    """A probe's change as the hunk of a unified diff, without context."""
    probe, program = chosen.probe, chosen.probe.node.program
    edit = (probe.form is not None and plain_edit(probe.node, probe.form)) or probe.edit
    first = program.line(edit.start)
    start, end = program.line_span(first).start, program.line_span(program.line(edit.end - 1)).end
    before = program.text[start:end]
    after = Edit(edit.start - start, edit.end - start, edit.replacement).apply(before)
    old, new = before.splitlines(), after.splitlines()
    number = first - chosen.line + file_and_line(chosen.place)[1]
    rows = [b"@@ -%d,%d +%d,%d @@" % (number, len(old), number - (not new), len(new))]
    rows += [*(b"-" + line for line in old), *(b"+" + line for line in new)]
    return b"\n".join([*rows, b""]).decode(errors="replace")
