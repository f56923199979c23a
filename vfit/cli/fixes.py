"""`vfit find-fixes` and `vfit add-fix`, and what `generate` does for orphaned fixes."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.groups import Choice, Verifying, with_groups
from vfit.cli.progress import Bar
from vfit.cli.workers import local_machine, resumable
from vfit.errors import VfitError
from vfit.repairs import contributions
from vfit.repairs.search import search_all, searchable_among
from vfit.store.index import refresh_index
from vfit.syntax.repair import Rejected
from vfit.tasks.definition import read_task
from vfit.tasks.fixes import SUFFIX, fixes_of, orphans_in, truth_of, write_fixes
from vfit.tasks.tree import locked, tree_of
from vfit.verify.panel import Provers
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
    provers = verifying.provers()
    searchable = searchable_among(tasks)
    waiting = [task for task in searchable if again or not fixes_of(task).searched]
    written = []
    with locked(tree):
        try:
            with resumable(), Bar("tasks", len(waiting)) as bar:
                for task, found in search_all(waiting, provers, jobs, bar.tick):
                    written.append(task.path.with_suffix(SUFFIX))
                    write_fixes(written[-1], found)
                    bar.update(advance=1)
        finally:
            refresh_index(tree, written)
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
        f"Searched {count(len(waiting), 'task')}. "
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
    (task := read_task(definition)).require_property("add-fix")
    tree = tree_of(definition)
    provers = verifying.provers()
    with locked(tree), local_machine() as machine:
        if patch.name.endswith(SUFFIX):
            placed = contributions.place_orphans(patch, [task], provers, machine)
            refresh_index(tree, _announced(placed))
            raise typer.Exit(int(not all(each.task for each in placed)))
        try:
            fix = contributions.add_fix(
                task, contributions.repaired_text(task, patch), provers, machine
            )
        except Rejected as error:
            raise VfitError(f"{patch} is not accepted: {error}") from error
        refresh_index(tree, [task.path.with_suffix(SUFFIX)])
    is_new = not set(fix.lines) <= set(task.fault.truth.lines)
    console.say(
        f"Added to {task.name}, proved by {' and '.join(fix.proved_by)}: lines {list(fix.lines)}, "
        + ("an alternative location" if is_new else "the injected location"),
        "bold",
    )


def rematch_orphans(tree: Path, provers: Provers) -> list[Path]:
    """Gives the files of the tasks that got one."""
    if not orphans_in(tree):
        return []
    with local_machine() as machine:
        return _announced(list(contributions.rematch(tree, provers, machine)))


def _announced(results: list[contributions.Rematch]) -> list[Path]:
    for each in results:
        if each.task:
            console.say(f"A contributed fix was checked again, and now belongs to {each.task.name}")
        else:
            console.warn(f"Orphaned fix, kept in {each.file}: {each.reason}")
    return [each.task.path.with_suffix(SUFFIX) for each in results if each.task]
