"""Runs each verifier that may prove on every task of a tree. All are unsafe, so none may say safe.

    python -m perf.soundness TREE [--verifier NAME]... [--config FILE] [--time-limit SECONDS]

The exit status is 1 if one does.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from vfit.errors import VfitError
from vfit.sandbox.limits import Limits
from vfit.sandbox.machine import Machine
from vfit.tasks.subset import load_tasks
from vfit.tasks.task import Task
from vfit.verify.drivers.esbmc import INDUCTION_ALONE
from vfit.verify.verifier import Answer, Verdict, Verifier, choose_verifiers, configurations
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended


def provers(names: Sequence[str] = (), config: Path | None = None) -> list[Verifier]:
    """The verifiers that can prove, by default those that `vfit generate` would ask.

    ESBMC refutes most tasks before it gets to vfit's induction, so that also runs on its own.
    """
    known = configurations(config)
    chosen = [Verifier(known[name]) for name in names] or choose_verifiers(known, [])
    alone = replace(known["esbmc"], name="induction", options=(INDUCTION_ALONE,))
    return chosen + [Verifier(alone) for verifier in chosen if verifier.name == "esbmc"]


def answers(
    tasks: Sequence[Task], verifiers: Sequence[Verifier], limits: Limits, jobs: int
) -> Iterator[tuple[Task, Answer]]:
    for task, item in LocalWorkers(jobs).run(partial(_ask, verifiers, limits), tasks):
        if not isinstance(item, Ended):
            yield task, item
        elif item.failure:
            raise VfitError(f"{task.name}: {item.cause}")


def _ask(
    verifiers: Sequence[Verifier], limits: Limits, task: Task, machine: Machine
) -> Iterator[Answer]:
    return (verifier.check(task.source(), limits, machine.sandbox) for verifier in verifiers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--verifier", action="append", default=[])
    parser.add_argument("--config", type=Path)
    parser.add_argument("--time-limit", type=int, default=2)
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    verifiers, limits = provers(given.verifier, given.config), Limits(given.time_limit, 4 * 10**9)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for task, answer in answers(load_tasks(given.tree), verifiers, limits, given.jobs):
        counts[answer.verifier][answer.verdict] += 1
        print(f"{task.name}: {answer}", flush=True)
    for name, verdicts in counts.items():
        print(f"{name}:", ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict))
    sys.exit(any(verdicts[Verdict.SAFE] for verdicts in counts.values()))


if __name__ == "__main__":
    main()
