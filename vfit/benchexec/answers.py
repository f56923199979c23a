"""The layout of a staged copy, and the task definitions in it, which hold the answers."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from vfit.benchexec.blinding import program_name
from vfit.tasks.documents import read_yaml
from vfit.tasks.task import Task, elements_from, elements_to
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
    """`origins` are the folders that the task came from."""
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
    document = {
        "format_version": "2.0",
        "input_files": f"../{PROGRAMS}/{name}/{program_name(task)}",
        "properties": [{"property_file": f"../{PROPERTY_FILE}", "expected_verdict": False}],
        "options": {"language": "C", "data_model": str(task.data_model)},
        "answer": answer,
    }
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None).encode()


def answer_for(program: Path) -> Answer:
    folder = program.resolve().parent
    root = folder.parent.parent
    answer = read_yaml(root / ANSWERS / f"{folder.name}.yml", "staged")["answer"]
    elements = elements_from(answer["elements"])
    truth = Truth(answer["function"], tuple(answer["lines"]), answer["omission"], elements)
    return Answer(truth, [root / PROGRAMS, root / ANSWERS, *map(Path, answer["origins"])])
