"""`vfit replay`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.outputs import without_loop
from vfit.cli.workers import local_machine
from vfit.errors import InputError
from vfit.execute.harness import HARNESS_FILE, build_command, harness
from vfit.execute.marks import Marks
from vfit.execute.pool import MAX_STEPS, step_budget
from vfit.execute.run import Run
from vfit.execute.subject import Subject
from vfit.syntax.program import Program
from vfit.tasks.definition import read_task
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.task import Task, require_verification
from vfit.tasks.values import literal


def replay(
    definition: Annotated[Path, typer.Argument(metavar="TASK", help="A task's .yml file.")],
    test: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Which test.", show_default="the first that fails"),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--harness",
            callback=without_loop,
            metavar="DIR",
            help="Leave a stand-alone harness here.",
        ),
    ] = None,
) -> None:
    """Show one failing run of a task."""
    task = read_task(
        definition.with_suffix(".yml") if definition.suffix in (".c", ".i") else definition
    )
    require_verification([task], "replay")
    number, chosen = _choose(task, test)
    source = task.source()
    with (
        local_machine() as machine,
        Subject(Program(source), [], machine, checks_memory=True) as subject,
    ):
        run = subject.base.run(chosen.inputs, step_budget(MAX_STEPS))
    console.say(f"{task.name}, test {number}", "bold")
    console.say(f"Inputs: {', '.join(map(literal, chosen.inputs)) or 'none'}")
    console.say(f"The run {run.outcome.value}, after {console.count(run.steps, 'statement')}.")
    _show_stack(run, subject.marks)
    if folder is not None:
        _leave_harness(folder, source, task.name, chosen)
    if not (run.failed if chosen.fails else run.passed):
        console.warn(f"The test should {'fail' if chosen.fails else 'pass'}.", "bold red")
        raise typer.Exit(1)


def _choose(task: Task, number: int | None) -> tuple[int, Test]:
    tests = task.tests()
    if tests is None:
        raise InputError(f"{task.name} cannot run natively, so it has no tests")
    number = number or next((n for n, test in enumerate(tests, 1) if test.fails), None)
    if number is None:
        raise InputError(f"{task.name} has no failing test; choose another with --test")
    if number > len(tests):
        raise InputError(f"{task.name} has only {console.count(len(tests), 'test')}")
    return number, tests[number - 1]


def _show_stack(run: Run, marks: Marks) -> None:
    lines = marks.program.text.split(b"\n")
    for mark in run.stack:
        function, line = marks.statements[mark].function.name, marks.line(mark)
        console.say(
            f"  in {function}, line {line}: {lines[line - 1].strip().decode(errors='replace')}"
        )


def _leave_harness(folder: Path, source: Source, name: str, test: Test) -> None:
    path, text = folder / HARNESS_FILE, harness(source, name, test.inputs)
    if path.exists() and path.read_bytes() != text:
        raise InputError(f"{path} exists with other content; remove it, or choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    console.say(
        f"Wrote {path}. In that folder:\n  {build_command(source)}\n  gdb -ex run ./harness"
    )
