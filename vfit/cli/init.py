"""`vfit init`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.workers import warn_of_weak_limits
from vfit.errors import InputError, VfitError
from vfit.runners.project.drafting.draft import draft, draft_bytes, findings
from vfit.tasks.outputs import claim_file, write_file
from vfit.tasks.project import PROJECT_FILE, read_project
from vfit.workers.local import local_machine


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Describe the C or C++ project in this folder.")
    ] = Path(),
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="Build and test the project with its existing vfit.yml, and write nothing.",
        ),
    ] = False,
) -> None:
    """Write a vfit.yml, which says how to build and test a project.

    The command builds a copy of the project and runs its tests, so use it only on code that you
    trust.
    """
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if (path := folder / PROJECT_FILE).exists() and not check:
        raise InputError(f"{path}: exists already; --check tries it")
    if not check:
        claim_file("draft", path)
    warn_of_weak_limits()
    with local_machine() as machine:
        if not check:
            project = draft(folder.resolve(), machine.sandbox, console.say)
            write_file("draft", path, draft_bytes(project))
            console.say(f"Wrote {path}.", "bold")
            if not project.tests:
                console.say("Mend its build if that fails, and add its tests.", "yellow")
                return
        try:
            for finding in findings(read_project(path), machine.sandbox):
                console.say(finding)
        except VfitError as error:
            if check:
                raise
            console.say(f"The draft does not work yet: {error}", "yellow")
