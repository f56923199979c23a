"""Compares switched mutants with the same mutants compiled as they stand.

python -m perf.differential INPUT... [--root DIR] [--mutants N]
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from vfit.errors import VfitError
from vfit.inject.candidates import inject
from vfit.inject.spec import fault_types
from vfit.runners.runs import Ending, step_budget
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.search import Pool
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.syntax.program import Program
from vfit.tasks.base import read_base
from vfit.tasks.inputs import entries_of
from vfit.tasks.source import DataModel, Source

TESTS_PER_MUTANT = 30


def compare(
    source: Source, machine: Machine, mutants: int | None
) -> Iterator[tuple[str, Ending, Ending]]:
    """Gives each run's mutant, its outcome when switched, and its outcome as it stands.

    Both builds check memory, since without that a wild access ends as the layout has it.
    """
    program = Program(source)
    candidates = inject(program, list(fault_types().values())).candidates
    with SwitchedBuild(
        program, [candidate.edit for candidate in candidates], machine, checks_memory=True
    ) as subject:
        pool = Pool(subject.base, Random(0)).runs()[:TESTS_PER_MUTANT]
        Random(0).shuffle(candidates)
        reached = [
            candidate
            for candidate in candidates
            if subject.is_switched(candidate.edit)
            and any(run.hits[mark] for mark in subject.sites(candidate.edit) for run in pool)
        ]
        for candidate in reached[:mutants]:
            mutant = source.with_text(candidate.edit.apply(source.text))
            with subject.mutant(candidate.edit) as switched, Replayer(mutant, machine) as alone:
                for run in pool:
                    outcome = switched.run(run.inputs, step_budget(run.steps)).outcome
                    yield candidate.name, outcome, alone.outcome(run.inputs, run.steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--root", type=Path)
    parser.add_argument("--mutants", type=int, default=6, help="per program")
    arguments = parser.parse_args()
    runs: Counter[tuple[str, str, Ending, Ending]] = Counter()
    with tempfile.TemporaryDirectory() as cache:
        machine = Machine(Sandbox(detect_enforcement()), Path(cache))
        machine.sandbox.move_to_core()
        for entry in entries_of(arguments.inputs, arguments.root):
            try:
                source = read_base(entry.path, entry.label, DataModel.ILP32).source
                runs.update(
                    (entry.label, *row) for row in compare(source, machine, arguments.mutants)
                )
            except VfitError as error:
                print(f"not compared: {entry.label}: {error}", flush=True)
    differing = {row: count for row, count in runs.items() if row[2] is not row[3]}
    for (label, name, switched, alone), count in differing.items():
        print(f"{label} {name}: {count} runs {switched.name} when switched, {alone.name} alone")
    print(
        f"{len({row[0] for row in runs})} programs, {len({row[:2] for row in runs})} mutants, "
        f"{runs.total()} runs, {sum(differing.values())} with another outcome"
    )


if __name__ == "__main__":
    main()
