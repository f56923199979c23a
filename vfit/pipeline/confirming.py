"""Has further verifiers judge a tree's proved tasks, without giving them a failing input."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.sandbox.machine import Machine
from vfit.store.index import refresh_index
from vfit.store.journal import Journal
from vfit.store.manifest_progress import import_manifest
from vfit.store.publisher import Publisher
from vfit.tasks.blinding import blind_name
from vfit.tasks.definition import definition_bytes
from vfit.tasks.fault import REPLAY, Proved
from vfit.tasks.result import Oracle
from vfit.tasks.subset import tree_holding
from vfit.tasks.task import Task
from vfit.tasks.tree import locked
from vfit.verify.panel import Answers, Panel, Provers
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Progress, results


@dataclass(frozen=True)
class Verdicts:
    """What the verifiers make of one task."""

    task: Task
    """The task with its evidence as it is now."""
    objection: str = ""
    """The verdict that contradicts the task, which then stays as it was."""


def confirm(
    tasks: Sequence[Task],
    provers: Provers,
    jobs: int = 1,
    progress: Progress = lambda _done, _total: None,
) -> list[Verdicts]:
    """One result for each proved task that fails by an assertion. The tree records the verdicts."""
    tree = tree_holding(tasks)
    if not (refuters := provers.refuters):
        raise InputError("--verifier: name one that can refute, such as cbmc or esbmc")
    names, waiting = {verifier.name for verifier in refuters}, defaultdict(list)
    done, written = list[Verdicts](), list[Path]()
    for task in tasks:
        proof = task.fault.evidence
        if isinstance(proof, Proved) and task.fault.oracle is Oracle.ASSERTION:
            if names <= proof.unguided_verifiers:
                done.append(Verdicts(task))
            else:
                waiting[task.fault.base_task, task.base_key].append(task)
    total = len(done) + sum(map(len, waiting.values()))
    with locked(tree):
        try:
            with Journal(tree) as journal:
                import_manifest(tree, journal)
                publisher = Publisher(tree, journal)
                for old, result in results(
                    LocalWorkers(jobs),
                    partial(_confirm_group, replace(provers, verifiers=refuters)),
                    waiting.values(),
                    lambda: progress(len(done), total),
                    lambda group: f"verifying {group[0].name}",
                ):
                    done.append(result)
                    if result.task != old:
                        written.append(old.path)
                        name = str(old.path.relative_to(tree))
                        publisher.rewrite(name, definition_bytes(result.task))
        finally:
            refresh_index(tree, written)
    return sorted(done, key=lambda result: result.task.name)


def _confirm_group(
    provers: Provers, tasks: list[Task], machine: Machine
) -> Iterator[tuple[Task, Verdicts]]:
    panel = provers.panel(machine.sandbox)
    of_base = panel.ask_all(tasks[0].base())
    for task in tasks:
        if of_base.unsafe:
            yield task, Verdicts(task, f"its base fails ({of_base})")
        elif (of_mutant := panel.ask_all(task.source())).safe:
            yield task, Verdicts(task, f"it is called safe ({of_mutant})")
        else:
            yield task, Verdicts(_with_verdicts(task, of_base, of_mutant, panel))


def _with_verdicts(task: Task, of_base: Answers, of_mutant: Answers, panel: Panel) -> Task:
    old = task.fault.evidence
    assert isinstance(old, Proved)
    earlier = [name for name in old.confirmed_by if name != REPLAY]
    replay = [REPLAY] if REPLAY in old.confirmed_by else []
    deciding = (own for own in panel.verifiers if own.name in (*of_base.safe, *of_mutant.unsafe))
    new = replace(
        old,
        proved_by=list(dict.fromkeys([*old.proved_by, *of_base.safe])),
        confirmed_by=[*dict.fromkeys([*earlier, *of_mutant.unsafe]), *replay],
        # It stays pinned while a verifier that it names has refuted it only with the input.
        pinned=old.pinned and not set(earlier) <= set(of_mutant.unsafe),
        tools=old.tools | {own.name: own.version for own in deciding if own.name not in old.tools},
    )
    if new == old:
        return task
    names = (*task.former_blind_names, blind_name(task))
    return replace(task, fault=replace(task.fault, evidence=new), former_blind_names=names)
