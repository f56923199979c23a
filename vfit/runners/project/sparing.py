"""Spares a build the test programs that are not going to run, and their object files."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.command import TestCommand
from vfit.runners.project.flags import noted_calls
from vfit.runners.project.shell import CALLS_FOLDER, TOOLS_FOLDER
from vfit.sandbox.view import within


def outputs_beside(build: ProjectBuild, commands: Collection[str]) -> set[str]:
    """The files that only other commands need. None unless these each name a built program."""
    workspace = build.workspace
    calls = noted_calls(workspace.folder / CALLS_FOLDER, workspace.shell.shows)
    links = {call.output: call.linked for call in calls if call.linked or call.inputs}
    own = [links.keys() & _named_by([build.cases[command]]) for command in commands]
    if not all(own):
        return set()
    programs = (links.keys() & _named_by(build.cases.values())).difference(*own)
    needed = {file for output, linked in links.items() if output not in programs for file in linked}
    objects = {file for program in programs for file in links[program] if file.endswith(".o")}
    spared = (programs | objects) - needed
    return {file for file in spared if file.startswith(f"{workspace.root}/") and "\n" not in file}


@contextmanager
def sparing(build: ProjectBuild, outputs: Collection[str]) -> Iterator[None]:
    """compiler.sh leaves these files as they are in the block. The next build makes them anew."""
    folder = build.workspace.folder
    listing = within(folder, folder / TOOLS_FOLDER / "spared")
    listing.write_bytes(b"".join(os.fsencode(output) + b"\n" for output in outputs))
    yield
    within(folder, listing).unlink()
    if outputs:
        build.snapshot.restore()
        for output in outputs:
            within(folder, Path(output)).unlink(missing_ok=True)
        build.snapshot.take()


def _named_by(cases: Iterable[TestCommand]) -> set[str]:
    words = {(case.folder, word) for case in cases for word in " ".join(case.arguments).split()}
    return {os.path.realpath(folder / word) for folder, word in words}
