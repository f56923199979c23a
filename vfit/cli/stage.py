"""`vfit stage`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from vfit.benchexec import staging
from vfit.cli import console, options
from vfit.cli.console import count
from vfit.cli.groups import Choice, with_groups
from vfit.cli.outputs import without_loop
from vfit.errors import InputError
from vfit.tasks.fixes import truth_of
from vfit.tasks.task import require_verification


@with_groups
def stage(
    tree: options.Tree,
    out: Annotated[Path, typer.Option(callback=without_loop, metavar="DIR", help="A new folder.")],
    alternatives: options.Alternatives = False,
    *,
    choice: Choice,
    everything: Annotated[
        bool, typer.Option("--all", help="Also the tasks that lack passing or failing tests.")
    ] = False,
) -> None:
    """Make a blind copy of a tree, on which BenchExec runs and scores localizers."""
    tasks = choice.tasks(tree)
    require_verification(tasks, "stage")
    chosen = [task for task in tasks if everything or task.fault.is_headline]
    if not chosen:
        raise InputError(f"{tree}: no chosen task has both passing and failing tests; add --all")
    staging.stage(tree, [(task, truth_of(task, alternatives)) for task in chosen], out)
    if left := len(tasks) - len(chosen):
        console.say(f"Left out {count(left, 'task')} without both kinds of test; --all takes them.")
    console.say(f"Staged {count(len(chosen), 'task')} in {out}. In that folder:", "bold")
    console.say(f"  benchexec localize-example.xml {shlex.join(staging.container_options())}")
    console.say("  table-generator -x localize-table.xml results/*.results.*.xml*")
