"""Confirmed tasks per CPU second: vfit against verifying every mutant with CBMC and ESBMC.

    python -m perf.throughput INPUT... [--root DIR] [--candidates N] [--time-limit SECONDS]

Both ways judge the same seeded sample of each base's candidates, in one run. Proving the base and
injecting, which both need, are charged to neither.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from vfit.errors import VfitError
from vfit.inject.candidates import Candidate, inject
from vfit.inject.choice import choose_injectors
from vfit.runners.runs import Ending
from vfit.runners.single_file.replay import Replayer
from vfit.sandbox.limits import Limits
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import VerifierBudget
from vfit.sources.programs.evidence import EvidenceRule
from vfit.sources.programs.exploration import open_context
from vfit.sources.programs.settings import Settings
from vfit.store.records import Outcome
from vfit.syntax.program import Program
from vfit.tasks.base import read_base
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.inputs import Entry, entries_of
from vfit.tasks.source import DataModel, Source
from vfit.verify.panel import Panel
from vfit.verify.verifier import READY_MADE, choose_verifiers
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended

_CLEAN = (Ending.FAILED, Ending.ENDED, Ending.EXHAUSTED)


@dataclass(frozen=True)
class Way:
    tasks: set[str]
    seconds: float


def by_vfit(
    program: Program,
    sample: list[Candidate],
    provers: list[str],
    settings: Settings,
    machine: Machine,
) -> set[str]:
    tasks, budget = set(), VerifierBudget(settings.survivor_budget)
    with open_context(
        program, sample, provers, EvidenceLevel.TESTED, settings, machine, Random(0)
    ) as context:
        for candidate in sample:
            judgement, _ = EvidenceRule(context, candidate, budget).judge(Random(candidate.name))
            budget = budget.after(judgement.budget_used, judgement.steps_unconfirmed)
            if judgement.outcome is Outcome.TASK:
                tasks.add(candidate.name)
    return tasks


def by_verifying(
    program: Program, sample: list[Candidate], panel: Panel, machine: Machine
) -> set[str]:
    mutants = {
        candidate.name: program.source.with_text(candidate.edit.apply(program.text))
        for candidate in sample
    }
    return {name for name, mutant in mutants.items() if _is_confirmed(mutant, panel, machine)}


def _is_confirmed(mutant: Source, panel: Panel, machine: Machine) -> bool:
    """Two confirmations, no verifier against, and no undefined behaviour in the replay."""
    answers = panel.ask_all(mutant)
    if answers.safe or not answers.unsafe:
        return False
    outcome = None
    if answers.counterexample is not None:
        try:
            with Replayer(mutant, machine) as replayer:
                outcome = replayer.outcome(answers.counterexample)
        except VfitError:
            outcome = None
    return outcome in (None, *_CLEAN) and len(answers.unsafe) + (outcome is Ending.FAILED) >= 2


def measure(
    size: int, settings: Settings, entry: Entry, machine: Machine
) -> Iterator[tuple[int, Way, Way]]:
    source = read_base(entry.path, entry.label, DataModel.ILP32).source
    panel, clock = (
        Panel(settings.verifiers, settings.limits, machine.sandbox),
        machine.sandbox.cpu_clock,
    )
    if not (provers := panel.ask_all(source).safe):
        return
    program = Program(source)
    candidates = [
        candidate
        for candidate in inject(program, settings.injectors).candidates
        if not candidate.duplicate_of
    ]
    sample = Random(0).sample(candidates, min(size, len(candidates)))
    start = clock()
    ours = Way(by_vfit(program, sample, provers, settings, machine), clock() - start)
    start = clock()
    yield len(sample), ours, Way(by_verifying(program, sample, panel, machine), clock() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--root", type=Path)
    parser.add_argument("--candidates", type=int, default=30, help="per base")
    parser.add_argument("--time-limit", type=int, default=5)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    verifiers = tuple(choose_verifiers(READY_MADE, ["cbmc", "esbmc"]))
    limits = Limits(arguments.time_limit, 4 * 10**9)
    settings = Settings(choose_injectors((), (), None), verifiers, limits)
    work, entries = (
        partial(measure, arguments.candidates, settings),
        entries_of(arguments.inputs, arguments.root),
    )
    total: Counter[str] = Counter()
    for entry, item in LocalWorkers(arguments.jobs).run(work, entries):
        if isinstance(item, Ended):
            print(item.failure, end="")
            continue
        size, ours, theirs = item
        row = {
            "candidates": size,
            "vfit tasks": len(ours.tasks),
            "vfit s": round(ours.seconds, 2),
            "verifying tasks": len(theirs.tasks),
            "verifying s": round(theirs.seconds, 2),
            "both": len(ours.tasks & theirs.tasks),
        }
        total.update(row)
        print(entry.label, row, "missed:", sorted(theirs.tasks - ours.tasks), flush=True)
    rates = [total[f"{way} tasks"] / total[f"{way} s"] for way in ("vfit", "verifying")]
    print(dict(total))
    print(
        f"{rates[0]:.3f} against {rates[1]:.3f} tasks per CPU second: "
        f"{rates[0] / rates[1]:.1f} times, "
        f"keeping {total['both'] / total['verifying tasks']:.1%} of its faults"
    )


if __name__ == "__main__":
    main()
