"""Writes the tasks that no journal keeps track of."""

from collections.abc import Mapping
from pathlib import Path

from vfit.generate.publisher import Conflict
from vfit.tasks.documents import write_whole


def write_new(tree: Path, files: Mapping[str, bytes]) -> None:
    """In order, or none if one exists with other content."""
    for name, content in files.items():
        if (tree / name).exists() and (tree / name).read_bytes() != content:
            raise Conflict(
                f"{tree / name} exists with other content; remove it, or use another --out"
            )
    for name, content in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(tree / name, content)
