"""The key of a blind copy, which says which task each blind name stands for."""

import json
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.blinding import blind_name
from vfit.tasks.documents import read_bytes, read_json
from vfit.tasks.task import Task


def key_bytes(tasks: Iterable[Task]) -> bytes:
    names = dict(sorted((blind_name(task), task.name) for task in tasks))
    return json.dumps({"format_version": 1, "tasks": names}, indent=1).encode() + b"\n"


def key_beside(hand_out: Path) -> Path:
    return hand_out.with_name(hand_out.name + ".key.json")


def require_no_other_key(key: Path, tasks: Iterable[Task]) -> None:
    """Refuses to replace a key, since nobody could score its hand-out without it."""
    if key.exists() and read_bytes(key) not in (key_bytes(tasks), b""):
        raise InputError(
            f"{key}: is the key of other tasks, which may have been handed out; "
            "move it away, or write to another place"
        )


def read_key(
    key: Path, tasks: Sequence[Task], known: Collection[str]
) -> tuple[list[Task], dict[str, str], list[str]]:
    """Those of the tasks that the copy holds, names by blind names, and what a migration withdrew.

    `known` are the names of all tasks of the tree.
    """
    names: dict[str, str] = read_json(key, "key")["tasks"]
    staged = set(names.values())
    is_migrated = any(task.former_blind_name in names for task in tasks)
    if (unknown := sorted(staged.difference(known))) and not is_migrated:
        raise InputError(f"{key}: {unknown[0]} is no task of this tree")
    if not (chosen := [task for task in tasks if task.name in staged]):
        raise InputError(f"{key}: holds none of the chosen tasks")
    for task in chosen:
        if blind_name(task) not in names and task.former_blind_name not in names:
            raise InputError(f"{key}: {task.name} has changed since the blind copy was made")
    return chosen, {blind: name for blind, name in names.items() if name in known}, unknown
