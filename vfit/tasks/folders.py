"""Finds the files below a folder, and says of each that it passes over why."""

import os
from collections import deque
from pathlib import Path

from vfit.tasks.base import C_SUFFIXES, TASK_SUFFIXES, programs_named_by
from vfit.tasks.tree import WORK_FOLDER

_REASONS = {
    (".h",): "a header, which is read where a base includes it",
    (".set", ".list", ".lst"): "a list, which is read only if it is itself an input",
    (".cc", ".cpp", ".cxx", ".C", ".hh", ".hpp"): "C++, which takes a project's vfit.yml",
}


def _is_hidden_or_a_tree(path: Path) -> str:
    is_tree = os.path.isdir(path / WORK_FOLDER)  # noqa: PTH112 (it needs no permission)
    return "hidden" if path.name.startswith(".") else "a tree of tasks" * is_tree


def walk(folder: Path) -> tuple[list[Path], dict[Path, str]]:
    """Its files, and what is left out with the reason. Links to folders are followed, once each."""
    files, left_out = [], {}
    waiting, seen = deque([folder]), dict[Path, Path]()
    while waiting:
        if (first := seen.setdefault((current := waiting.popleft()).resolve(), current)) != current:
            left_out[current] = f"the same folder as {first}"
            continue
        try:
            paths = sorted(current.iterdir())
        except OSError as error:
            left_out[current] = f"cannot be read: {error.strerror}"
            continue
        for path in paths:
            if reason := _is_hidden_or_a_tree(path):
                left_out[path] = reason
            elif path.is_dir():  # links come last, so that a folder is known by its own name
                (waiting.append if path.is_symlink() else waiting.appendleft)(path)
            elif path.exists() and not path.is_file():
                left_out[path] = "a pipe or a device"
            else:
                files.append(path)
    return sorted(files), left_out


def files_below(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    return [path for path in walk(folder)[0] if path.name.endswith(suffixes)]


def bases_below(folder: Path) -> tuple[list[Path], dict[Path, str]]:
    """The task definitions and the programs that none of them stands for, and what is left out."""
    files, left_out = walk(folder)
    definitions = [path for path in files if path.suffix in TASK_SUFFIXES]
    groups = [list(map(_real, programs_named_by(each))) for each in definitions]
    named = {program for group in groups for program in group}
    alone = {group[0] for group in groups if len(group) == 1}
    stems = {path.with_suffix("") for path in named if path.suffix in C_SUFFIXES and path.exists()}
    bases = list(definitions)
    for path in files:
        if path.suffix in TASK_SUFFIXES or _real(path) in alone:
            continue
        if _real(path) in named:
            left_out[path] = "one of several input files of a task definition"
        elif path.suffix not in C_SUFFIXES:
            known = (why for suffixes, why in _REASONS.items() if path.suffix in suffixes)
            left_out[path] = next(known, "neither .c, .i nor .yml")
        elif _real(path).with_suffix("") in stems:
            left_out[path] = "a task definition names the .c or .i file of the same name"
        else:
            bases.append(path)
    return sorted(bases), dict(sorted(left_out.items()))


def _real(path: Path) -> Path:
    """Unlike `resolve`, this takes a loop of links."""
    return Path(os.path.realpath(path))
