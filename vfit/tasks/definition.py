"""A task's definition file."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import yaml

from vfit.errors import InputError
from vfit.spectra.places import file_and_line, place
from vfit.tasks.containment import require_inside
from vfit.tasks.documents import checked, load_yaml
from vfit.tasks.source import DataModel
from vfit.tasks.task import (
    Difficulty,
    Evidence,
    Fault,
    Kind,
    Label,
    Maker,
    ProjectLink,
    Task,
    UndefinedBehaviour,
)
from vfit.tasks.tree import DEFINITIONS
from vfit.tasks.truth import FORMAT_VERSION, Element, Truth

MAX_ELEMENT_LINES = 10_000_000


def definition_bytes(task: Task) -> bytes:
    is_verified = task.kind is Kind.VERIFICATION
    properties = [{"property_file": task.property_file, "expected_verdict": False}]
    options = {"language": "C", "data_model": str(task.data_model)}
    document = {
        "format_version": "2.0",
        "input_files": task.program_file,
        "diff_file": task.diff_file,
        "tests_file": task.tests_file,
        "required_files": list(task.headers),
        "properties": is_verified and properties,
        "options": not task.project and options,
        "project": task.project and _project_to(task.project),
        "fault": _fault_to(task.fault, task.kind),
        "former_blind_name": task.former_blind_name,
    }
    given = {key: value for key, value in document.items() if value}
    return yaml.dump(given, Dumper=_Dumper, sort_keys=False, width=100).encode()


def read_task(path: Path) -> Task:
    task = _task_from(load_yaml(path), path)
    names = (task.program_file, task.diff_file, task.tests_file, task.property_file, *task.headers)
    tree = task.tree
    for name in filter(None, (*names, task.project.file if task.project else "")):
        if "\0" in name:
            raise InputError(f"{path}: a file name holds a NUL")
        require_inside(path.parent / name, tree)
    if sum(len(each.lines) for each in task.fault.truth.elements) > MAX_ELEMENT_LINES:
        raise InputError(f"{path}: its elements pass the limit of {MAX_ELEMENT_LINES:,} lines")
    return task


def format_version_of(tree: Path) -> int:
    """That of the tasks that it has. New ones get the same, so that all can be compared."""
    for path in tree.glob(DEFINITIONS):
        with suppress(InputError):
            require_inside(path, tree)
            return read_task(path).fault.truth.version
    return FORMAT_VERSION


def _task_from(document: Any, path: Path) -> Task:
    fault = document.get("fault") if isinstance(document, dict) else None
    version = fault.get("format_version") if isinstance(fault, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path}: has format version {version}, which takes a newer vfit")
    checked(
        document, "tested-task" if isinstance(fault, dict) and "kind" in fault else "task", path
    )
    kind = Kind(document["fault"].get("kind", Kind.VERIFICATION))
    project = _project_from(document["project"]) if kind is Kind.PROJECT else None
    if project and not {project.changed, *document["fault"]["elements"]} <= set(project.sha256):
        raise InputError(f"{path}: names a file that is not among project.sources")
    return Task(
        path,
        document.get("input_files", ""),
        document["diff_file"],
        document.get("tests_file"),
        document["properties"][0]["property_file"] if kind is Kind.VERIFICATION else "",
        tuple(document.get("required_files", ())),
        DataModel(document.get("options", {}).get("data_model", DataModel.LP64)),
        _fault_from(document["fault"], kind, project),
        kind,
        project,
        document.get("former_blind_name", ""),
    )


def _fault_to(fault: Fault, kind: Kind) -> dict[str, object]:
    truth, is_verified = fault.truth, kind is Kind.VERIFICATION
    evidence = {
        key: _Inline(value) if isinstance(value, list) else value
        for key, value in asdict(fault.evidence).items()
        if is_verified or key in ("confirmed_by", "tools")
    }
    by_file = {
        name: elements_to(
            tuple(
                _moved(e, -place(index, 0))
                for e in truth.elements
                if file_and_line(e.first_line)[0] == index
            )
        )
        for index, name in enumerate(truth.files)
    }
    return {
        "format_version": truth.version,
        **({} if is_verified else {"kind": str(kind), "made_by": str(fault.made_by)}),
        "type": fault.type,
        "category": fault.category,
        "function": truth.function,
        "lines": _Inline(file_and_line(each)[1] if truth.files else each for each in truth.lines),
        "omission": truth.omission,
        "base": {"task": fault.base_task, "sha256": fault.base_sha256},
        "license": fault.license,
        "evidence": evidence,
        **({"undefined_behaviour": str(fault.undefined_behaviour)} if is_verified else {}),
        "labels": _Inline(map(str, fault.labels)),
        **({"difficulty": asdict(fault.difficulty)} if fault.difficulty else {}),
        "elements": by_file or elements_to(truth.elements),
    }


def _fault_from(fault: dict[str, Any], kind: Kind, project: ProjectLink | None) -> Fault:
    difficulty, stated = fault.get("difficulty"), fault["evidence"]
    if kind is Kind.VERIFICATION:
        evidence = Evidence(
            **{k: v for k, v in stated.items() if k in Evidence.__dataclass_fields__}
        )
        behaviour, maker = UndefinedBehaviour(fault["undefined_behaviour"]), Maker.COCCINELLE
    else:
        evidence = Evidence.of_tests(stated["tools"])
        behaviour, maker = UndefinedBehaviour.UNCHECKED, Maker(fault["made_by"])
    return Fault(
        fault["type"],
        fault["category"],
        _truth_from(fault, project),
        fault["base"]["task"],
        fault["base"]["sha256"],
        fault["license"],
        evidence,
        behaviour,
        tuple(map(Label, fault["labels"])),
        Difficulty(difficulty["failing_share"], difficulty["inputs"]) if difficulty else None,
        maker,
    )


def _truth_from(fault: dict[str, Any], project: ProjectLink | None) -> Truth:
    if project is None:
        return Truth(
            fault["function"],
            tuple(fault["lines"]),
            fault["omission"],
            elements_from(fault["elements"]),
            version=fault["format_version"],
        )
    files = tuple(project.sha256)
    elements = (
        _moved(element, place(files.index(name), 0))
        for name, entries in fault["elements"].items()
        for element in elements_from(entries)
    )
    lines = tuple(place(files.index(project.changed), line) for line in fault["lines"])
    ranked, version = tuple(sorted(elements)), fault["format_version"]
    return Truth(fault["function"], lines, fault["omission"], ranked, files, version)


def _moved(element: Element, by: int) -> Element:
    return replace(element, first_line=element.first_line + by, last_line=element.last_line + by)


def _project_to(link: ProjectLink) -> dict[str, object]:
    sources = {
        name: {"lines": link.line_counts[name], "sha256": each}
        for name, each in link.sha256.items()
    }
    return {"file": link.file, "changed": link.changed, "sources": sources}


def _project_from(stated: dict[str, Any]) -> ProjectLink:
    sources = sorted(stated["sources"].items())
    hashes, counts = ({name: each[key] for name, each in sources} for key in ("sha256", "lines"))
    return ProjectLink(stated["file"], stated["changed"], hashes, counts)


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


class _Inline(list[Any]):
    """A list that is written in brackets."""


class _Dumper(yaml.CSafeDumper):
    pass


_Dumper.add_representer(
    _Inline, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)
