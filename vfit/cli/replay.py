"""`vfit replay`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.workers import local_machine
from vfit.runners.catalogue import open_runners
from vfit.tasks.definition import read_task
from vfit.tasks.outputs import claim_folder, write_into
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
    number, chosen = task.numbered_test(test)
    kind = f"harness of test {number} of {task.name}"  # lest two be mixed
    if folder:
        task.require_outside(folder)
        claim_folder(kind, folder, ())  # the files' names come with the build
    with local_machine() as machine:
        for runner in open_runners([task], machine):
            run, harness = runner.replay(chosen), folder and runner.harness(chosen)
    console.say(f"{task.name}, test {number}", "bold")
    console.say(f"{run.given}\nThe run {run.ending}, after {count(run.steps, 'statement')}.")
    lines = {name: text.split(b"\n") for name, text in task.texts().items()}
    for function, place in run.stack:
        file, line = task.file_and_line(place)
        text = lines[file][line - 1].strip().decode(errors="replace")
        console.say(f"  in {function}, line {line}: {text}")
    if folder and harness:
        write_into(kind, folder, files := harness[0])
        written = folder / min(files) if len(files) == 1 else folder
        console.say("\n  ".join([f"Wrote {written}. In that folder:", *harness[1]]))
    if not run.is_as_recorded:
        console.warn(f"The test should {'fail' if chosen.fails else 'pass'}.", "bold red")
        raise typer.Exit(1)
