"""`vfit find-fixes` and `vfit add-fix`, and what `generate` does for orphaned fixes."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.groups import Choice, Verifying, with_groups
from vfit.cli.progress import Bar
from vfit.cli.workers import resumable, warn_of_weak_limits
from vfit.repairs import contributions, search
from vfit.tasks.definition import read_task
from vfit.tasks.fixes import SUFFIX, fixes_of, truth_of
from vfit.wording import count


@with_groups
def find_fixes(
    tree: options.Tree,
    *,
    choice: Choice,
    again: Annotated[
        bool,
        typer.Option("--again", help="Also search the tasks that an earlier run has searched."),
    ] = False,
    verifying: Verifying,
    jobs: options.Jobs = options.CORES,
) -> None:
    """Search each task for repairs away from its injected fault, and record their locations."""
    tasks = choice.tasks(tree)
    with resumable(), Bar("tasks", 0) as bar:
        done = search.find_fixes(tasks, verifying.provers(), again, jobs, bar.show)
    searchable = done.searchable
    if len(searchable) < len(tasks):
        console.say(
            f"Not searched: {count(len(tasks) - len(searchable), 'task')} "
            "without a failing test or a property to verify"
        )
    if undecided := sum(fixes_of(task).undecided for task in searchable):
        console.say(
            f"No verifier decided {count(undecided, 'repair')}; see --time-limit and --again."
        )
    wider = sum(truth_of(task, True) != task.fault.truth for task in tasks)
    console.say(
        f"Searched {count(done.searched_now, 'task')}. "
        f"{wider} of {len(tasks)} have alternative locations.",
        "bold",
    )


@with_groups
def add_fix(
    definition: Annotated[
        Path,
        typer.Argument(
            metavar="TASK", help="Add the repair to the task that this .yml file defines."
        ),
    ],
    patch: Annotated[
        Path,
        typer.Argument(
            metavar="PATCH",
            help="Read the repair from this file, which is a unified diff against the mutant, or "
            "the whole repaired C file.",
        ),
    ],
    verifying: Verifying,
) -> None:
    """Check a repair of a task, and record where it is as an alternative location."""
    task, provers = read_task(definition), verifying.provers()
    warn_of_weak_limits()
    if patch.name.endswith(SUFFIX):
        placed = contributions.add_orphans(task, patch, provers)
        for result in placed:
            (console.say if result.task else console.warn)(str(result))
        raise typer.Exit(0 if all(result.task for result in placed) else 1)
    fix = contributions.add_fix(task, patch, provers)
    is_new = not set(fix.lines) <= set(task.fault.truth.lines)
    console.say(
        f"Added to {task.name}, proved by {' and '.join(fix.proved_by)}: lines {list(fix.lines)}, "
        + ("an alternative location" if is_new else "the injected location"),
        "bold",
    )
