"""What a build system tells of a project."""

from dataclasses import dataclass, field
from typing import Any

from vfit.runners.project.drafting.layout import BUILD_FOLDER
from vfit.runners.project.shell import Finished

Tests = dict[str, Any]
"""The `tests` of a description."""

DATABASE = f"{BUILD_FOLDER}/compile_commands.json"


@dataclass(frozen=True)
class Plan:
    build: list[str]
    """Shell commands."""
    tests: Tests = field(default_factory=dict)
    """The tests that the build system knows, if any."""
    is_listed: bool = True
    """Whether the build system names its tests itself, so that no goal was made on trial."""
    compile_commands: str | None = None
    said: str = ""
    """What the build system printed, which may tell why it has no tests."""
    built: Finished | None = None
    """The run of `build`, if it has been made."""
