"""`vfit stage`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.blind import staging
from vfit.cli import console, options
from vfit.cli.groups import Choice, with_groups
from vfit.cli.progress import Bar
from vfit.wording import count


@with_groups
def stage(
    tree: options.Tree,
    out: Annotated[Path, options.output("DIR", "Write the blind copy to this new folder.")],
    alternatives: options.Alternatives = False,
    *,
    choice: Choice,
    everything: Annotated[
        bool,
        typer.Option("--all", help="Also copy the tasks that lack passing tests or failing tests."),
    ] = False,
    rename: options.Rename = None,
    jobs: options.Jobs = options.CORES,
) -> None:
    """Make a blind copy of the tasks, on which BenchExec runs and scores localizers.

    In a blind copy, a localizer sees each faulty program and its tests, but not the faulty
    lines, the diff or the name of the task.
    """
    tasks = choice.tasks(tree)
    with Bar("projects", 0, console.err) as bar:
        staged = staging.stage(
            tasks,
            out,
            everything=everything,
            alternatives=alternatives,
            rename=rename,
            jobs=jobs,
            progress=bar.show,
        )
    if left := len(tasks) - len(staged):
        console.say(f"Left out {count(left, 'task')} without both kinds of test; --all takes them.")
    console.say(f"Staged {count(len(staged), 'task')} in {out}. In that folder:", "bold")
    console.say(
        "  benchexec localize-example.xml --no-container    # vfit isolates each run itself"
    )
    console.say("  table-generator -x localize-table.xml results/*.results.*.xml*")
