"""`vfit init`, and what `generate` and `localize` do on a project."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.console import count
from vfit.cli.workers import local_machine
from vfit.dataset.index import refresh_index
from vfit.dataset.writing import write_new
from vfit.errors import InputError, VfitError
from vfit.inject.candidates import Injector
from vfit.project.draft import draft
from vfit.project.health import Health, examine
from vfit.project.injection import KEPT, Injection
from vfit.project.lab import Lab, open_lab
from vfit.project.layout import Layout
from vfit.project.observe import Faulty, observe_all
from vfit.project.task_files import description_file, task_files
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.project import PROJECT_FILE, Project
from vfit.tasks.tree import definitions_in, locked

_NAMED_FAILURES = 5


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


def generate_bugs(
    project: Project,
    out: Path,
    injectors: Sequence[Injector],
    most: int | None,
    seed: int,
    skips_crashes: bool,
) -> None:
    if out.resolve() == project.root.resolve():
        raise InputError(f"--out {out}: is the project itself; choose another folder")
    with locked(out), local_machine() as machine, open_lab(project, machine.sandbox) as lab:
        health = _examined(lab)
        if failing := [name for name in health.failing if name not in health.hanging]:
            raise InputError(
                f"{project.path}: bugs are injected into a project that passes, "
                f"and these tests fail: {', '.join(failing[:_NAMED_FAILURES])}"
            )
        for name in health.hanging:
            del health.runs[name]
        if len(health.runs) < 2:
            raise InputError(
                f"{project.path}: a bug must fail one test and pass another, which takes two tests"
            )
        pointer = description_file(project)
        write_new(out, {str(pointer): project.description(out / pointer.parent)})
        injection = Injection(lab, health, seed, skips_crashes)
        for kept in injection.bugs(injectors, most):
            write_new(out, task_files(project, lab.workspace.texts, kept))
        refresh_index(out)
    if injection.unparsed:
        console.warn(f"Coccinelle could not parse, so no bugs in: {', '.join(injection.unparsed)}")
    for outcome, number in (+injection.outcomes).most_common():
        console.say(f"{number:6} {outcome}")
    tasks, lines = injection.outcomes[KEPT], injection.outcomes.total()
    console.say(
        f"Kept {count(tasks, 'task')} from {count(lines, 'line')}; "
        f"{out} has {len(definitions_in(out))} in all.",
        "bold",
    )


def observe_project(project: Project, budget: Budget) -> Observations:
    with local_machine() as machine, open_lab(project, machine.sandbox) as lab:
        health = _examined(lab)
        if not health.failing:
            raise VfitError(f"{project.path}: no test fails, so there is nothing to localize")
        for name in health.failing[:_NAMED_FAILURES]:
            place = health.runs[name].reported_place
            where = f", at {Path(place[0]).name}:{place[1]}" if place else ""
            console.warn(f"Fails: {name}{where}", "dim")
        if not any(health.runs[name].hits.any() for name in health.failing):
            console.warn("No failing test runs a line of the sources, so the ranking says nothing.")
        [observed] = observe_all(lab, [Faulty(Layout(lab.versions), health.tests())], budget)
    if isinstance(observed, str):
        raise VfitError(f"{project.path}: {observed}; is the test flaky?")
    return observed


def _examined(lab: Lab) -> Health:
    health = examine(lab)
    for what, names in {
        "Flaky, and left out": health.flaky,
        "Fails only when run alone, and left out": health.failing_only_alone,
        "Ends otherwise with vfit's marks, and left out": health.disturbed,
        "Skips itself": health.skipped,
        "Hangs": health.hanging,
        "Does not compile with marks, and counts as never run": [
            v.name for v in lab.versions.own if not v.is_viable
        ],
    }.items():
        for name in names:
            console.warn(f"{what}: {name}")
    return health
