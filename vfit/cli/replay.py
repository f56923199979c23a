"""`vfit replay`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.workers import warn_of_weak_limits
from vfit.exports import replay as replaying
from vfit.tasks.definition import read_task
from vfit.wording import count


def replay(
    definition: Annotated[
        Path, typer.Argument(metavar="TASK", help="Run the task that this .yml file defines.")
    ],
    test: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Run the test with this number, counted from 1.",
            show_default="the first that fails",
        ),
    ] = None,
    folder: Annotated[
        Path | None,
        options.output(
            "DIR",
            "Write files to this folder with which you can repeat the run without vfit, as in "
            "a debugger.",
            "--harness",
        ),
    ] = None,
) -> None:
    """Show one failing run of a task."""
    task = read_task(
        definition.with_suffix(".yml") if definition.suffix in (".c", ".i") else definition
    )
    warn_of_weak_limits()
    replayed = replaying.replay(task, test, folder)
    run = replayed.run
    console.say(f"{task.name}, test {replayed.number}", "bold")
    console.say(f"{run.given}\nThe run {run.ending}, after {count(run.steps, 'statement')}.")
    lines = {name: text.split(b"\n") for name, text in task.texts().items()}
    for function, place in run.stack:
        file, line = task.file_and_line(place)
        text = lines[file][line - 1].strip().decode(errors="replace")
        console.say(f"  in {function}, line {line}: {text}")
    if replayed.harness:
        console.say("\n  ".join([f"Wrote {replayed.harness}. In that folder:", *replayed.commands]))
    if not run.is_as_recorded:
        console.warn(f"The test should {'fail' if replayed.test.fails else 'pass'}.", "bold red")
        raise typer.Exit(1)
