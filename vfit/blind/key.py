"""The answers to a blind copy: its key, and the task definitions of a staged copy."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from vfit.errors import InputError
from vfit.tasks.blinding import blind_name
from vfit.tasks.definition import elements_from, elements_to
from vfit.tasks.documents import read_bytes, read_json, read_yaml
from vfit.tasks.source import line_count
from vfit.tasks.task import Task, data_model_of
from vfit.tasks.tree import PROPERTY_FILE
from vfit.tasks.truth import Truth

PROGRAMS = "programs"
ANSWERS = "answers"
KEY_FILE = f"{ANSWERS}/key.json"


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
    """The tasks that the copy holds, their names by blind names, and those a migration withdrew.

    `known` are the names of all tasks of the tree.
    """
    names: dict[str, str] = read_json(key, "key")["tasks"]
    staged = set(names.values())
    is_migrated = any(name in names for task in tasks for name in task.former_blind_names)
    if (unknown := sorted(staged.difference(known))) and not is_migrated:
        raise InputError(f"{key}: {unknown[0]} is no task of this tree")
    if not (chosen := [task for task in tasks if task.name in staged]):
        raise InputError(f"{key}: holds none of the chosen tasks")
    for task in chosen:
        if names.keys().isdisjoint((blind_name(task), *task.former_blind_names)):
            raise InputError(f"{key}: {task.name} has changed since the blind copy was made")
    return chosen, {blind: name for blind, name in names.items() if name in known}, unknown


@dataclass(frozen=True)
class StagedTruth:
    truth: Truth
    line_count: int | dict[str, int]
    """The number of lines of the program, or of each file of a project."""
    hidden: list[Path]
    """The folders that would give the truth away."""


def answer_bytes(task: Task, truth: Truth, program: str, origins: list[Path]) -> bytes:
    """A staged task's definition with its truth. `origins` are the folders that tasks came from.

    A run can see their names, so all tasks must have the same.
    """
    answer = {
        "format_version": 1,
        "function": truth.function,
        "lines": list(truth.lines),
        "omission": truth.omission,
        "elements": {name: list(spans) for name, spans in elements_to(truth.elements).items()},
        **({"files": task.line_counts()} if truth.files else {}),
        "origins": list(map(str, origins)),
    }
    # BenchExec scores only a task with a property, so one that has only tests gets it too.
    document = blind_definition(task, f"../{program}", f"../{PROPERTY_FILE}") | {"answer": answer}
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None).encode()


def blind_definition(task: Task, program_file: str, property_file: str) -> dict[str, object]:
    """What BenchExec needs of a task."""
    properties = [{"property_file": property_file, "expected_verdict": False}]
    return {
        "format_version": "2.0",
        "input_files": program_file,
        **({"properties": properties} if property_file else {}),
        "options": {"language": "C", "data_model": str(data_model_of(task))},
    }


def answer_for(program: Path) -> StagedTruth:
    folder = program.resolve().parent
    root = folder.parent.parent
    answer = read_yaml(root / ANSWERS / f"{folder.name}.yml", "staged")["answer"]
    elements = elements_from(answer["elements"])
    truth = Truth(answer["function"], tuple(answer["lines"]), answer["omission"], elements)
    hidden = [root, root / PROGRAMS, root / ANSWERS, *map(Path, answer["origins"])]
    return StagedTruth(truth, answer.get("files") or line_count(program.read_bytes()), hidden)
