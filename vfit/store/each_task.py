"""Shares out work that needs a task's runner, and gives the results in the order of the tasks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from vfit.runners.catalogue import open_runners
from vfit.runners.runner import Runner
from vfit.sandbox.machine import Machine
from vfit.tasks.task import Task
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import results

T = TypeVar("T")


def for_each_task(
    work: Callable[[Runner[Task]], T],
    tasks: Sequence[Task],
    jobs: int,
    tick: Callable[[], None],
    advance: Callable[[], None],
) -> list[T]:
    """`advance` is called for each task that is done."""
    groups, found = defaultdict[str, list[Task]](list), dict[str, T]()
    for task in tasks:
        groups[task.base_key].append(task)
    on_group = partial(_on_group, work)
    for name, result in results(
        LocalWorkers(jobs), on_group, groups.values(), tick, lambda e: f"the work on {e[0].name}"
    ):
        found[name] = result
        advance()
    return [found[task.name] for task in tasks]


def _on_group(
    work: Callable[[Runner[Task]], T], tasks: list[Task], machine: Machine
) -> Iterator[tuple[str, T]]:
    with machine.reusing_containers() as reusing:
        yield from ((runner.task.name, work(runner)) for runner in open_runners(tasks, reusing))
