"""`vfit init`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.workers import local_machine
from vfit.errors import InputError
from vfit.runners.project.drafting.draft import draft, draft_bytes, findings
from vfit.tasks.documents import write_whole
from vfit.tasks.project import PROJECT_FILE, read_project


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A C or C++ project.")] = Path(),
) -> None:
    """Draft the vfit.yml that describes a project. A copy is built, and its tests are run."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if (path := folder / PROJECT_FILE).exists():
        raise InputError(f"{path}: exists already")
    with local_machine() as machine:
        project = draft(folder.resolve(), machine.sandbox, console.say)
        write_whole(path, draft_bytes(project))
        if not project.tests:
            console.say(f"Wrote {path}. Mend its build if that fails, and add tests.", "yellow")
            return
        console.say(f"Wrote {path}. Trying it:", "bold")
        for finding in findings(read_project(path), machine.sandbox):
            console.say(f"  {finding}")
