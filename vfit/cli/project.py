"""`vfit init`, and what `generate` and `localize` do on a project."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.console import count
from vfit.cli.workers import local_machine, open_workers
from vfit.dataset.index import refresh_index
from vfit.dataset.writing import write_new
from vfit.errors import InputError, VfitError
from vfit.project.bug_work import NAMED_FAILURES, NewTask, Notice, Order, Passes, Tally, make_bugs
from vfit.project.draft import draft
from vfit.project.health import examine
from vfit.project.injection import KEPT
from vfit.project.lab import open_lab
from vfit.project.layout import Layout
from vfit.project.observe import Faulty, observe_all
from vfit.project.task_files import description_file
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.project import PROJECT_FILE, Project
from vfit.tasks.tree import definitions_in, locked
from vfit.workers.pool import Ended
from vfit.workers.tools import Tools


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A CMake or Make project.")
    ] = Path(),
) -> None:
    """Draft the vfit.yml that describes a project."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if (path := folder / PROJECT_FILE).exists():
        raise InputError(f"{path}: exists already")
    text, notes = draft(folder)
    path.write_bytes(text)
    console.say(f"Wrote {path}. Check it:", "bold")
    for note in notes:
        console.say(f"  {note}")


def generate_bugs(order: Order, out: Path, scheduler: str | None) -> None:
    project = order.parcel.project
    if out.resolve() == project.root.resolve():
        raise InputError(f"--out {out}: is the project itself; choose another folder")
    with (
        open_workers(1, scheduler, Tools(coccinelle=True)) as workers,
        locked(out),
        closing(workers.run(make_bugs, [order])) as messages,
    ):
        for _, message in messages:
            match message:
                case Notice(text):
                    console.warn(text)
                case Passes():
                    pointer = description_file(project)
                    write_new(out, {str(pointer): project.description(out / pointer.parent)})
                case NewTask(files):
                    write_new(out, files)
                case Tally(outcomes):
                    refresh_index(out)
                    _summarize(outcomes, out)
                case VfitError():
                    raise message
                case Ended(failure) if failure:
                    raise VfitError(f"{project.path}: injecting broke off: {message.cause}")


def _summarize(outcomes: Counter[str], out: Path) -> None:
    for outcome, number in (+outcomes).most_common():
        console.say(f"{number:6} {outcome}")
    console.say(
        f"Kept {count(outcomes[KEPT], 'task')} from {count(outcomes.total(), 'line')}; "
        f"{out} has {len(definitions_in(out))} in all.",
        "bold",
    )


def observe_project(project: Project, budget: Budget) -> Observations:
    with local_machine() as machine, open_lab(project, machine.sandbox) as lab:
        health = examine(lab)
        for warning in health.warnings():
            console.warn(warning)
        if not health.failing:
            raise VfitError(f"{project.path}: no test fails, so there is nothing to localize")
        for name in health.failing[:NAMED_FAILURES]:
            place = health.runs[name].reported_place
            where = f", at {Path(place[0]).name}:{place[1]}" if place else ""
            console.warn(f"Fails: {name}{where}", "dim")
        if not any(health.runs[name].hits.any() for name in health.failing):
            console.warn("No failing test runs a line of the sources, so the ranking says nothing.")
        [observed] = observe_all(lab, [Faulty(Layout(lab.versions), health.tests())], budget)
    if isinstance(observed, str):
        raise VfitError(f"{project.path}: {observed}; is the test flaky?")
    return observed
