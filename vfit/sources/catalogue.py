"""Which source of faults takes the inputs of `generate`."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from pathlib import Path

from vfit.errors import InputError
from vfit.sources.programs.source import ProgramSource
from vfit.sources.projects.source import ProjectSource
from vfit.sources.source import FaultSource
from vfit.tasks.project import project_file


def source_for(inputs: Sequence[Path], tree: Path, options: Mapping[str, object]) -> FaultSource:
    """`options` are those that the user gave, named as parameters."""
    kind = ProjectSource if any(map(project_file, inputs)) else ProgramSource
    if others := sorted(options.keys() - signature(kind).parameters):
        flags = ", ".join(f"--{name.replace('_', '-')}" for name in others)
        raise InputError(f"{flags}: does not apply to {kind.name}")
    constructor: Callable[..., FaultSource] = kind
    return constructor(inputs, tree, **options)
