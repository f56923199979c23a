"""Observes the tasks of a command, and says how that goes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from vfit.cli import console
from vfit.cli.console import count
from vfit.cli.groups import Choice, Observing
from vfit.cli.progress import Bar
from vfit.cli.workers import open_workers, resumable
from vfit.errors import InputError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.cases import Case, Cases
from vfit.evaluate.evaluation import Observer
from vfit.evaluate.results import require_scorable
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.task import Task
from vfit.workers.tools import Tools


def observe_tasks(
    tasks: Sequence[Task],
    budget: Budget,
    cache: Path | None,
    jobs: int,
    scheduler: str | None = None,
) -> Iterator[tuple[Task, Observations | str]]:
    with (
        resumable(),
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


def load_cases(tree: Path, choice: Choice, observing: Observing) -> Cases:
    """The headline tasks of a tree."""
    subset, budget = choice.subset(), observing.budget()
    tasks = choice.tasks(tree)
    if not (headline := [task for task in tasks if task.fault.is_headline]):
        raise InputError(f"{tree}: no task has both passing and failing tests")
    for task in headline:
        require_scorable(task)
    if lacking := len(tasks) - len(headline):
        console.warn(f"Left out {count(lacking, 'task')} without both passing and failing tests.")
    found = {
        task.name: Case(task, None, observed) if isinstance(observed, str) else Case(task, observed)
        for task, observed in observe_tasks(headline, budget, observing.cache, observing.jobs)
    }
    if not any(case.observed for case in found.values()):
        name, case = min(found.items())
        raise InputError(f"{tree}: no task could be observed; {name}: {case.unobserved}")
    warn_of_unobserved({name: case.unobserved for name, case in found.items()})
    return Cases(
        tree.resolve().name, [found[task.name] for task in headline], budget, lacking, subset
    )


def warn_of_unobserved(reasons: Mapping[str, str], consequence: str = "") -> None:
    """`reasons` is by task, and empty for one that was observed."""
    by_reason = defaultdict(list)
    for name, reason in sorted(reasons.items()):
        if reason:
            by_reason[reason].append(name)
    for reason, names in sorted(by_reason.items(), key=lambda each: -len(each[1])):
        console.warn(
            f"Not observed{consequence and ', '}{consequence}: {console.some(names)}: {reason}"
        )
