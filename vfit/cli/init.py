"""`vfit init`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console
from vfit.errors import InputError
from vfit.runners.project.draft import draft
from vfit.tasks.project import PROJECT_FILE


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
