"""A tree may come from anywhere, so nothing in it may lead out of it."""

import os
from pathlib import Path

from vfit.errors import InputError


def require_inside(path: Path, tree: Path) -> None:
    """Also refuses a pipe or a device, whose reading would never end."""
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(tree)):
        raise InputError(f"{path}: leads out of the tree, which vfit does not follow")
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise InputError(f"{path}: is neither a file nor a folder")


def require_all_inside(top: Path, tree: Path) -> None:
    require_inside(top, tree)
    folders, seen = [top] if top.is_dir() else [], set()
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry))
                elif not entry.is_file(follow_symlinks=False):
                    require_inside(link := Path(entry), tree)
                    if link.is_dir() and (target := link.resolve()) not in seen:
                        seen.add(target)
                        folders.append(target)
