"""`vfit validate`."""

from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.options import CORES, Jobs, Tree
from vfit.cli.progress import Bar
from vfit.cli.workers import warn_of_weak_limits
from vfit.store import validation
from vfit.tasks.tree import definitions_in
from vfit.wording import count


def validate(
    tree: Tree,
    replay: Annotated[
        bool,
        typer.Option(
            "--replay",
            help="Also compile each mutant, and check that every test passes or fails as recorded.",
        ),
    ] = False,
    jobs: Jobs = CORES,
) -> None:
    """Check that every task is well formed, and that its ground truth agrees with its diff.

    The exit status is 1 if any task has a problem.
    """
    tasks, problems = len(definitions_in(tree)), 0
    if replay:
        warn_of_weak_limits()
    with Bar("tasks", tasks) as bar:
        for checked in validation.validate(tree, replay, jobs, bar.tick):
            bar.update(advance=1)
            if checked.problem:
                problems += 1
                console.say(f"{checked.path}: {checked.problem}", "red")
    found = count(problems, "problem") if problems else "all valid"
    console.say(
        f"{count(tasks, 'task')} {'checked and replayed' if replay else 'checked'}: {found}", "bold"
    )
    raise typer.Exit(int(problems > 0))
