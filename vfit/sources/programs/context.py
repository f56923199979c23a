"""Sets up what is the same for all candidates of a base."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from vfit.inject.candidates import Candidate
from vfit.sandbox.machine import Machine
from vfit.sources.programs.exploration import Exploration, NotNative
from vfit.sources.programs.settings import Settings
from vfit.syntax.program import Program
from vfit.tasks.edit import Edit
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.result import Oracle
from vfit.tasks.source import Source
from vfit.verify.panel import Answers, Panel


@dataclass(frozen=True)
class BaseContext:
    program: Program
    provers: list[str]
    """The verifiers that proved the base, if any."""
    native_level: EvidenceLevel
    """The level of a task which native runs alone confirm."""
    panel: Panel
    machine: Machine
    settings: Settings
    replaceable: Collection[str]
    """The candidates after which enough of their type follow to fill its cap."""
    exploration: Exploration | None = None
    not_native: str = ""
    """Why there is no exploration."""
    answers: tuple[Answers, ...] = ()
    """The verifiers' answers to the exploration's questions."""
    safe: Mapping[Edit, Answers] = field(default_factory=dict)
    """The survivors that one verifier run has proved together."""


@contextmanager
def open_context(
    program: Program,
    candidates: Sequence[Candidate],
    provers: list[str],
    native_level: EvidenceLevel,
    settings: Settings,
    machine: Machine,
    random: Random,
    earlier: Sequence[Answers] = (),
) -> Iterator[BaseContext]:
    """`earlier` are the `answers` of a context of the same base, which spare it the questions."""
    panel = Panel(settings.verifiers, settings.limits, machine.sandbox)
    replaceable = _all_but_the_last(candidates, settings.max_per_type)
    context = BaseContext(program, provers, native_level, panel, machine, settings, replaceable)
    with machine.reusing_containers() as reusing:
        yield from _explored(replace(context, machine=reusing), candidates, random, earlier)


def _all_but_the_last(candidates: Sequence[Candidate], count: int | None) -> set[str]:
    """The names of the candidates of each type, without its last `count`."""
    by_type = defaultdict(list)
    for candidate in candidates:
        if not (candidate.duplicate_of or candidate.unguards_a_check):
            by_type[candidate.fault_type].append(candidate.name)
    return {name for names in by_type.values() for name in names[: -count if count else 0]}


def _explored(
    context: BaseContext,
    candidates: Sequence[Candidate],
    random: Random,
    earlier: Sequence[Answers],
) -> Iterator[BaseContext]:
    program, settings, provers = context.program, context.settings, context.provers
    edits = [candidate.edit for candidate in candidates if not candidate.duplicate_of]
    try:
        exploration = Exploration(program, edits, settings, context.machine, random)
    except NotNative as error:
        yield replace(context, not_native=str(error))
        return
    # No task's evidence rests on these questions, so they get less time.
    seconds = math.ceil(settings.limits.cpu_seconds / 3)
    brief = replace(context.panel, limits=replace(settings.limits, cpu_seconds=seconds))
    known, answers = iter(earlier), list[Answers]()

    def remembered(question: Callable[[Source], Answers], source: Source) -> Answers:
        answers.append(next(known, None) or question(source))
        return answers[-1]

    with exploration:
        safe = {}
        if settings.survivor_budget and provers:
            refute = partial(brief.refute, provers=provers, replayable=True)
            exploration.ask_for_inputs(edits, partial(remembered, refute))
            if settings.oracle is Oracle.ASSERTION and not settings.strict:
                prove = partial(remembered, partial(brief.prove, provers=provers))
                safe = exploration.prove_survivors(settings.survivor_budget, prove)
        yield replace(context, exploration=exploration, answers=tuple(answers), safe=safe)
