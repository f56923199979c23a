"""Observes the tasks of a command, and says how that goes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from vfit.cli import console
from vfit.cli.groups import Choice, Observing
from vfit.cli.progress import Bar
from vfit.cli.workers import open_workers, resumable
from vfit.errors import InputError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.observer import Observer
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.inputs import folder_names
from vfit.tasks.task import Task
from vfit.wording import count, some
from vfit.workers.tools import Tools


def observe_tasks(
    tasks: Sequence[Task],
    budget: Budget,
    cache: Path | None,
    jobs: int,
    scheduler: str | None = None,
    hint: str = "",
) -> Iterator[tuple[Task, Observations | str]]:
    """`hint` is for a run that is interrupted."""
    with (
        resumable(hint),
        open_workers(jobs, scheduler, Tools()) as workers,
        Bar("tasks", len(tasks), console.err) as bar,
    ):
        observer = Observer(budget, cache or default_cache(), workers)
        for each in observer.observe_all(tasks, bar.tick):
            yield each
            bar.update(advance=1)
    console.warn(
        f"Observed {count(observer.fresh, 'task')}; {observer.cached} came from the cache.", "dim"
    )


def load_observed(
    tree: Path, choice: Choice, observing: Observing, budget: Budget, needs: str = ""
) -> ObservedTasks:
    """The headline tasks of a tree, without the recordings that lack what it `needs`."""
    tasks = choice.tasks(tree)
    observe = partial(observe_tasks, budget=budget, cache=observing.cache, jobs=observing.jobs)
    cases = ObservedTasks.of(tree, tasks, choice.subset(), budget, observe)
    if cases.lacking_tests:
        console.warn(
            f"Left out {count(cases.lacking_tests, 'task')} without both passing and failing tests."
        )
    warn_of_unobserved({case.task.name: case.unobserved for case in cases.all})
    if not (kept := cases.having(needs)).observed:
        raise InputError(f"{tree}: this needs {needs}, which none of its recordings has")
    if left_out := len(cases.all) - len(kept.all):
        console.warn(f"Left out {count(left_out, 'task')} without {needs}.")
    return kept


def load_datasets(
    trees: Sequence[Path], choice: Choice, observing: Observing, budget: Budget, needs: str
) -> list[ObservedTasks]:
    """Each is a tree, or a file in its sets/."""
    names = [name.removesuffix(".set") for name in folder_names(trees, "TREE")]
    chosen = (
        (each.resolve().parents[1], Choice(sets=[each]))
        if each.suffix == ".set" and each.is_file() and choice == Choice()
        else (each, choice)
        for each in trees
    )
    loaded = (load_observed(tree, own, observing, budget, needs) for tree, own in chosen)
    return [replace(cases, name=name) for cases, name in zip(loaded, names, strict=True)]


def warn_of_unobserved(reasons: Mapping[str, str], consequence: str = "") -> None:
    """`reasons` is by task, and empty for one that was observed."""
    by_reason = defaultdict(list)
    for name, reason in sorted(reasons.items()):
        if reason:
            by_reason[reason].append(name)
    for reason, names in sorted(by_reason.items(), key=lambda each: -len(each[1])):
        console.warn(f"Not observed{consequence and ', '}{consequence}: {some(names)}: {reason}")
