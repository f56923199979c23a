"""The layout of a staged copy, and the task definitions in it, which hold the answers."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from vfit.tasks.definition import elements_from, elements_to
from vfit.tasks.documents import read_yaml
from vfit.tasks.source import line_count
from vfit.tasks.task import Task, data_model_of
from vfit.tasks.tree import PROPERTY_FILE
from vfit.tasks.truth import Truth

PROGRAMS = "programs"
ANSWERS = "answers"
KEY_FILE = f"{ANSWERS}/key.json"


@dataclass(frozen=True)
class StagedTruth:
    truth: Truth
    line_count: int | dict[str, int]
    """Of the program, or of each file of a project."""
    hidden: list[Path]
    """The folders that would give it away."""


def answer_bytes(task: Task, truth: Truth, program: str, origins: list[Path]) -> bytes:
    """`origins` are the folders that the tasks came from. A run can see their names, so all
    tasks must have the same.
    """
    answer = {
        "format_version": 1,
        "function": truth.function,
        "lines": list(truth.lines),
        "omission": truth.omission,
        "elements": {name: list(each) for name, each in elements_to(truth.elements).items()},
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
