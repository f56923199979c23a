"""The layout of a staged copy, and the task definitions in it, which hold the answers."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from vfit.benchexec.blinding import program_name
from vfit.tasks.definition import elements_from, elements_to
from vfit.tasks.documents import read_yaml
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE
from vfit.tasks.truth import Truth

PROGRAMS = "programs"
ANSWERS = "answers"
KEY_FILE = f"{ANSWERS}/key.json"


@dataclass(frozen=True)
class Answer:
    truth: Truth
    hidden: list[Path]
    """The folders that would give it away."""


def definition_bytes(task: Task, truth: Truth, name: str, origins: list[Path]) -> bytes:
    """`origins` are the folders that the tasks came from. A run can see their names, so all
    tasks must have the same.
    """
    answer = {
        "format_version": 1,
        "function": truth.function,
        "lines": list(truth.lines),
        "omission": truth.omission,
        "elements": {
            function: list(each) for function, each in elements_to(truth.elements).items()
        },
        "origins": list(map(str, origins)),
    }
    program = f"../{PROGRAMS}/{name}/{program_name(task)}"
    document = {**blind_definition(task, program, f"../{PROPERTY_FILE}"), "answer": answer}
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None).encode()


def blind_definition(task: Task, program_file: str, property_file: str) -> dict[str, object]:
    """What BenchExec needs of a task."""
    return {
        "format_version": "2.0",
        "input_files": program_file,
        "properties": [{"property_file": property_file, "expected_verdict": False}],
        "options": {"language": "C", "data_model": str(task.data_model)},
    }


def answer_for(program: Path) -> Answer:
    folder = program.resolve().parent
    root = folder.parent.parent
    answer = read_yaml(root / ANSWERS / f"{folder.name}.yml", "staged")["answer"]
    elements = elements_from(answer["elements"])
    truth = Truth(answer["function"], tuple(answer["lines"]), answer["omission"], elements)
    return Answer(truth, [root, root / PROGRAMS, root / ANSWERS, *map(Path, answer["origins"])])
