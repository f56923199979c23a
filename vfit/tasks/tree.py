"""Where things are in a tree of tasks."""

import re
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError

PROPERTY_FILE = Path("properties/unreach-call.prp")
WORK_FOLDER = Path(".vfit")
"""The journal and the logs. It is no part of the benchmark, and differs from run to run."""


@dataclass(frozen=True)
class Place:
    """Where the tasks of one base go."""

    category: str
    name: str
    """Unique in the tree, since BenchExec keys its logs by a task's name alone."""

    def definition(self, fault_type: str, number: int) -> Path:
        """From the root of the tree."""
        return Path(
            fault_type, "c", self.category, self.name, f"{self.name}_{fault_type}_{number}.yml"
        )


def plain_name(name: str) -> str:
    """BenchExec reads a task's file names as patterns, and expands variables in them."""
    return re.sub(r"^[.-]|[^A-Za-z0-9._+-]", "_", name)[:180] or "_"


def definitions_in(tree: Path) -> list[Path]:
    if not tree.is_dir():
        raise InputError(f"{tree}: no such folder")
    found = sorted(tree.glob("*/c/*/*/*.yml"))
    if not found and not (tree / PROPERTY_FILE).is_file():
        raise InputError(f"{tree}: not a tree of tasks; give the folder that was --out")
    return found
