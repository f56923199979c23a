"""A published task, and its definition file."""

import hashlib
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

import yaml

from vfit.errors import VfitError
from vfit.tasks.base import read_source
from vfit.tasks.diff import reverse
from vfit.tasks.documents import read_bytes, read_yaml
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.truth import Element, Truth

REPLAY = "replay"
"""Stands beside the verifiers' names for a native run under sanitizers."""

BANDS = ("easy", "medium", "hard", "unknown")
_BAND_LIMITS = (0.5, 0.1)


class UndefinedBehaviour(StrEnum):
    NONE = "none"
    UNINITIALIZED = "uninitialized"
    UNCHECKED = "unchecked"


class Label(StrEnum):
    VERIFIER_ONLY = "verifier-only"
    NO_FAILING_TEST = "no-failing-test"
    NO_PASSING_TEST = "no-passing-test"


def labels_for(tests: list[Test] | None) -> tuple[Label, ...]:
    if tests is None:
        return (Label.VERIFIER_ONLY,)
    outcomes = {test.fails for test in tests}
    missing = {True: Label.NO_FAILING_TEST, False: Label.NO_PASSING_TEST}
    return tuple(label for fails, label in missing.items() if fails not in outcomes)


@dataclass(frozen=True)
class Evidence:
    proved_by: list[str]
    found_by: Literal["search", "verifier"]
    confirmed_by: list[str]
    pinned: bool
    """Whether the verifier was given the failing input."""
    strict: bool
    tools: dict[str, str]
    limits: str


@dataclass(frozen=True)
class Difficulty:
    failing_share: float
    inputs: int


@dataclass(frozen=True)
class Fault:
    type: str
    category: str
    truth: Truth
    base_task: str
    base_sha256: str
    license: str
    evidence: Evidence
    undefined_behaviour: UndefinedBehaviour
    labels: tuple[Label, ...]
    difficulty: Difficulty | None

    @property
    def band(self) -> str:
        """One of BANDS, by how seldom an input makes the mutant fail."""
        if self.difficulty is None:
            return BANDS[-1]
        return BANDS[sum(self.difficulty.failing_share < limit for limit in _BAND_LIMITS)]


@dataclass(frozen=True)
class Task:
    path: Path
    """Of the definition. The other files are named from its folder."""
    program_file: str
    diff_file: str
    tests_file: str | None
    property_file: str
    headers: tuple[str, ...]
    data_model: DataModel
    fault: Fault

    @property
    def name(self) -> str:
        return self.path.stem

    def source(self) -> Source:
        return read_source(self.path.parent / self.program_file, self.data_model)

    def base(self) -> Source:
        """Raises VfitError unless the diff leads back to the recorded base."""
        mutant = self.source()
        text = reverse(read_bytes(self.path.parent / self.diff_file), mutant.text)
        if hashlib.sha256(text).hexdigest() != self.fault.base_sha256:
            raise VfitError("reversing the diff does not give the recorded base")
        return mutant.with_text(text)

    def tests(self) -> list[Test] | None:
        """None where the program cannot run natively."""
        return read_suite(self.path.parent / self.tests_file) if self.tests_file else None


def definition_bytes(task: Task) -> bytes:
    fault, truth = task.fault, task.fault.truth
    details = {
        "format_version": 1,
        "type": fault.type,
        "category": fault.category,
        "function": truth.function,
        "lines": _Inline(truth.lines),
        "omission": truth.omission,
        "base": {"task": fault.base_task, "sha256": fault.base_sha256},
        "license": fault.license,
        "evidence": {
            k: _Inline(v) if isinstance(v, list) else v for k, v in asdict(fault.evidence).items()
        },
        "undefined_behaviour": str(fault.undefined_behaviour),
        "labels": _Inline(map(str, fault.labels)),
        **({"difficulty": asdict(fault.difficulty)} if fault.difficulty else {}),
        "elements": elements_to(truth.elements),
    }
    document = {
        "format_version": "2.0",
        "input_files": task.program_file,
        "diff_file": task.diff_file,
        **({"tests_file": task.tests_file} if task.tests_file else {}),
        **({"required_files": list(task.headers)} if task.headers else {}),
        "properties": [{"property_file": task.property_file, "expected_verdict": False}],
        "options": {"language": "C", "data_model": str(task.data_model)},
        "fault": details,
    }
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, width=100).encode()


def read_task(path: Path) -> Task:
    document = read_yaml(path, "task")
    return Task(
        path,
        document["input_files"],
        document["diff_file"],
        document.get("tests_file"),
        document["properties"][0]["property_file"],
        tuple(document.get("required_files", ())),
        DataModel(document["options"]["data_model"]),
        _fault(document["fault"]),
    )


def elements_to(elements: tuple[Element, ...]) -> dict[str, list[int | list[int]]]:
    """As files hold them: per function, each element's line, or its first and last line."""
    entries: dict[str, list[int | list[int]]] = {}
    for each in elements:
        entry: int | list[int] = (
            each.first_line if len(each.lines) == 1 else [each.first_line, each.last_line]
        )
        entries.setdefault(each.function, _Inline()).append(entry)
    return entries


def elements_from(entries: dict[str, list[int | list[int]]]) -> tuple[Element, ...]:
    elements = (
        Element(entry, entry, function)
        if isinstance(entry, int)
        else Element(entry[0], entry[1], function)
        for function, inside in entries.items()
        for entry in inside
    )
    return tuple(sorted(elements))


def _fault(fault: dict[str, Any]) -> Fault:
    elements = elements_from(fault["elements"])
    difficulty = fault.get("difficulty")
    return Fault(
        fault["type"],
        fault["category"],
        Truth(fault["function"], tuple(fault["lines"]), fault["omission"], elements),
        fault["base"]["task"],
        fault["base"]["sha256"],
        fault["license"],
        Evidence(**{key: fault["evidence"][key] for key in Evidence.__dataclass_fields__}),
        UndefinedBehaviour(fault["undefined_behaviour"]),
        tuple(map(Label, fault["labels"])),
        Difficulty(difficulty["failing_share"], difficulty["inputs"]) if difficulty else None,
    )


class _Inline(list[Any]):
    """A list that is written in brackets."""


class _Dumper(yaml.CSafeDumper):
    pass


_Dumper.add_representer(
    _Inline, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)
