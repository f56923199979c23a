"""A task's definition file."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

import yaml
from msgspec import convert, to_builtins

from vfit.errors import InputError
from vfit.spectra.places import file_and_line, place
from vfit.tasks.diff import diff_of_files
from vfit.tasks.documents import Files, checked, load_yaml
from vfit.tasks.fault import (
    EVIDENCE,
    Difficulty,
    Fault,
    Label,
    Maker,
    Proved,
    Tested,
    UndefinedBehaviour,
)
from vfit.tasks.project import hashes_of
from vfit.tasks.result import Oracle
from vfit.tasks.source import DataModel, line_count
from vfit.tasks.suite import Test, suite_bytes
from vfit.tasks.task import (
    ProjectLink,
    ProjectTask,
    RecordedTask,
    SingleFileTask,
    StdioTask,
    Task,
    VerificationTask,
)
from vfit.tasks.tree import require_inside
from vfit.tasks.truth import FORMAT_VERSION, Element, OneFault, Truth

MAX_ELEMENT_LINES = 10_000_000
_OLDEST_USABLE = 2
"""The ground truth of any format before this one is known to be wrong."""


class NeedsMigration(InputError):
    def __init__(self, definition: Path) -> None:
        super().__init__(
            f"{definition}: follows the rules of an older vfit; run 'vfit migrate' on its tree"
        )

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        return InputError, (str(self),)


def definition_bytes(task: Task) -> bytes:
    document: dict[str, object] = {"format_version": "2.0"}
    files = {"diff_file": task.diff_file, "tests_file": task.tests_file}
    match task:
        case VerificationTask() | StdioTask():
            document |= {"input_files": task.program_file, **files}
            document["required_files"] = list(task.headers)
            if isinstance(task, VerificationTask) and task.property_file:
                stated = {"property_file": task.property_file, "expected_verdict": False}
                document["properties"] = [stated]
            document["options"] = {"language": "C", "data_model": str(task.data_model)}
        case ProjectTask():
            document |= {**files, "project": _project_to(task.link)}
        case RecordedTask():
            sources = list(task.fault.truth.files)
            document |= {**files, "recording": {"file": task.recording_file, "sources": sources}}
    document |= {"fault": _fault_to(task), "former_blind_name": " ".join(task.former_blind_names)}
    given = {key: value for key, value in document.items() if value}
    return yaml.dump(given, Dumper=_Dumper, sort_keys=False, width=100).encode()


def task_files(task: Task, tests: Sequence[Test] | None, texts: Mapping[str, bytes]) -> Files:
    """A task's files, with the definition last. `texts` has its diff and its program by name."""
    suite = {task.tests_file: suite_bytes(tests or ())} if task.tests_file else {}
    named = {**texts, **suite, task.path.name: definition_bytes(task)}
    return {str(task.path.with_name(name)): content for name, content in named.items()}


def read_task(path: Path) -> Task:
    task = task_from(load_yaml(path), path)
    description = [path.parent / task.link.file] if isinstance(task, ProjectTask) else []
    for file in (*task.files(), *description):
        if "\0" in str(file):
            raise InputError(f"{path}: a file name holds a NUL")
        require_inside(file, task.tree)
    truth = task.fault.truth
    if sum(len(element.lines) for element in truth.elements) > MAX_ELEMENT_LINES:
        raise InputError(f"{path}: its elements pass the limit of {MAX_ELEMENT_LINES:,} lines")
    if truth.faults and {line for fault in truth.faults for line in fault.lines} != set(
        truth.lines
    ):
        raise InputError(f"{path}: fault.lines must hold just the lines of fault.faults")
    if any(one.faulty & other.faulty for one, other in combinations(truth.of_each_fault, 2)):
        raise InputError(f"{path}: two of fault.faults share an element; make them one fault")
    return task


def task_from(document: Any, path: Path) -> Task:
    fault = document.get("fault") if isinstance(document, dict) else None
    fault = fault if isinstance(fault, dict) else {}
    if isinstance(version := fault.get("format_version"), int) and version > FORMAT_VERSION:
        raise InputError(f"{path}: has format version {version}, which takes a newer vfit")
    if isinstance(version, int) and version < _OLDEST_USABLE:
        raise NeedsMigration(path)
    checked(document, "tested-task" if "kind" in fault else "task", path)
    link = _project_from(document["project"]) if fault.get("kind") == ProjectTask.kind else None
    recording = document["recording"] if fault.get("kind") == RecordedTask.kind else {}
    files = tuple(link.sha256 if link else recording.get("sources", ()))
    try:
        fields = {"path": path, "fault": _fault_from(fault, files, link.changed if link else ())}
    except ValueError as error:
        listed = "project" if link else "recording"
        raise InputError(f"{path}: names a file that is not among {listed}.sources") from error
    given = document.keys() & {"diff_file", "tests_file"}
    shared: dict[str, Any] = fields | {"diff_file": "", "tests_file": None}
    shared |= {key: document[key] for key in given}
    shared["former_blind_names"] = tuple(document.get("former_blind_name", "").split())
    if link:
        return ProjectTask(link=link, **shared)
    if recording:
        return RecordedTask(recording_file=recording["file"], **shared)
    shared["program_file"] = document["input_files"]
    shared["headers"] = tuple(document.get("required_files", ()))
    shared["data_model"] = DataModel(document["options"]["data_model"])
    if "kind" in fault:
        return StdioTask(**shared)
    stated = "".join(entry["property_file"] for entry in document.get("properties", ()))
    return VerificationTask(property_file=stated, **shared)


def _fault_to(task: Task) -> dict[str, object]:
    fault, truth, is_verified = task.fault, task.fault.truth, isinstance(task, VerificationTask)
    evidence = ({"level": str(fault.evidence.level)} | to_builtins(fault.evidence)).items()
    family = {"family": fault.near_copy_of} if fault.near_copy_of else {}
    faults = [to_builtins(one) | {"lines": _lines_to(one.lines, task)} for one in truth.faults]
    in_file: dict[int, list[Element]] = defaultdict(list)
    for element in truth.elements if truth.files else ():
        index, _ = file_and_line(element.first_line)
        in_file[index].append(_moved(element, -place(index, 0)))
    by_file = {name: elements_to(tuple(in_file[at])) for at, name in enumerate(truth.files)}
    return {
        "format_version": truth.version,
        **({} if is_verified else {"kind": task.kind, "made_by": str(fault.made_by)}),
        "type": fault.type,
        "category": fault.category,
        "function": truth.function,
        "lines": _lines_to(truth.lines, task),
        **({"faults": faults} if faults else {}),
        "omission": truth.omission,
        "base": {"task": fault.base_task, "sha256": fault.base_sha256, **family},
        "license": fault.license,
        **({"oracle": str(fault.oracle)} if is_verified else {}),
        "evidence": {
            key: _Inline(value) if isinstance(value, list) else value for key, value in evidence
        },
        **({"undefined_behaviour": str(fault.undefined_behaviour)} if is_verified else {}),
        "labels": _Inline(map(str, fault.labels)),
        **({} if fault.tells is None else {"tells": _Inline(fault.tells)}),
        **({"difficulty": to_builtins(fault.difficulty)} if fault.difficulty else {}),
        "elements": by_file or elements_to(truth.elements),
    }


def _fault_from(
    stated: dict[str, Any], files: tuple[str, ...], changed: str | tuple[str, ...]
) -> Fault:
    """Raises ValueError for a file that is not among the task's several `files`."""
    if isinstance(changed, tuple) and not set(changed) <= set(files):
        raise ValueError(changed)
    by_file = stated["elements"].items() if files else [("", stated["elements"])]
    elements = (
        element
        for name, entries in by_file
        for element in elements_from(entries, place(files.index(name), 0) if files else 0)
    )
    truth = Truth(
        stated["function"],
        _lines_from(stated["lines"], files, changed),
        stated["omission"],
        tuple(sorted(elements)),
        files,
        stated["format_version"],
        tuple(
            OneFault(one["type"], one["made_by"], _lines_from(one["lines"], files, changed))
            for one in stated.get("faults", ())
        ),
    )
    level = stated["evidence"].get("level", (Tested if "kind" in stated else Proved).level)
    return Fault(
        type=stated["type"],
        category=stated["category"],
        truth=truth,
        base_task=stated["base"]["task"],
        base_sha256=stated["base"]["sha256"],
        license=stated["license"],
        evidence=convert(stated["evidence"], EVIDENCE[level]),
        undefined_behaviour=UndefinedBehaviour(
            stated.get("undefined_behaviour", Fault.undefined_behaviour)
        ),
        labels=tuple(map(Label, stated["labels"])),
        difficulty=convert(stated.get("difficulty"), Difficulty | None),
        made_by=Maker(stated.get("made_by", Fault.made_by)),
        oracle=Oracle(stated.get("oracle", Fault.oracle)),
        near_copy_of=stated["base"].get("family", ""),
        tells=tuple(stated["tells"]) if "tells" in stated else None,
    )


def _lines_to(places: tuple[int, ...], task: Task) -> object:
    """Faulty lines as a definition holds them: by file, if the diff changes several."""
    by_file: dict[str, list[int]] = defaultdict(_Inline)
    for file, line in map(task.file_and_line, places):
        by_file[file].append(line)
    has_one_diff = isinstance(task, ProjectTask) and isinstance(task.link.changed, str)
    is_one = has_one_diff or isinstance(task, SingleFileTask)
    return next(iter(by_file.values())) if is_one else dict(by_file)


def _lines_from(
    lines: Any, files: tuple[str, ...], changed: str | tuple[str, ...]
) -> tuple[int, ...]:
    if not files:
        return tuple(lines)
    by_file = lines.items() if isinstance(lines, dict) else [(str(changed), lines)]
    return tuple(place(files.index(name), line) for name, own in by_file for line in own)


def _moved(element: Element, by: int) -> Element:
    return replace(element, first_line=element.first_line + by, last_line=element.last_line + by)


def _project_to(link: ProjectLink) -> dict[str, object]:
    sources = {
        name: {"lines": link.line_counts[name], "sha256": digest}
        for name, digest in link.sha256.items()
    }
    changed = link.changed if isinstance(link.changed, str) else _Inline(link.changed)
    return {"file": link.file, "changed": changed, "sources": sources}


def _project_from(stated: dict[str, Any]) -> ProjectLink:
    sources = sorted(stated["sources"].items())
    hashes, counts = ({name: entry[key] for name, entry in sources} for key in ("sha256", "lines"))
    changed = stated["changed"] if isinstance(stated["changed"], str) else tuple(stated["changed"])
    return ProjectLink(stated["file"], changed, hashes, counts)


def elements_to(elements: tuple[Element, ...]) -> dict[str, list[int | list[int]]]:
    """Elements as files hold them: by function, each one's line, or its first and last line."""
    entries: dict[str, list[int | list[int]]] = {}
    for element in elements:
        entry: int | list[int] = (
            element.first_line
            if len(element.lines) == 1
            else [element.first_line, element.last_line]
        )
        entries.setdefault(element.function, _Inline()).append(entry)
    return entries


def elements_from(
    entries: dict[str, list[int | list[int]]], offset: int = 0
) -> tuple[Element, ...]:
    elements = (
        Element(offset + entry, offset + entry, function)
        if isinstance(entry, int)
        else Element(offset + entry[0], offset + entry[1], function)
        for function, inside in entries.items()
        for entry in inside
    )
    return tuple(sorted(elements))


class _Inline(list[Any]):
    """A list that is written in brackets."""


class _Dumper(yaml.CSafeDumper):
    pass


_Dumper.add_representer(
    _Inline, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)


def project_task_files(
    path: Path,
    description: str,
    texts: Mapping[str, bytes],
    faulty: Mapping[str, bytes],
    fault: Fault,
    tests: Sequence[Test],
) -> Files:
    """Both paths are from the tree's root. `faulty` are the sources that differ from `texts`."""
    counts = {name: line_count(text) for name, text in {**texts, **faulty}.items()}
    changed = tuple(sorted(faulty)) if len(faulty) > 1 else min(faulty)
    task = ProjectTask(
        path=path,
        diff_file=f"{path.stem}.diff",
        tests_file=f"{path.stem}.tests.json",
        link=ProjectLink(
            os.path.relpath(description, path.parent), changed, hashes_of(texts), counts
        ),
        fault=fault,
    )
    return task_files(task, tests, {task.diff_file: diff_of_files(texts, faulty)})
