"""The formats of SV-COMP and Test-Comp: folders for sv-benchmarks, witnesses and test suites."""

import hashlib
import io
import math
import re
import subprocess
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from vfit import __version__
from vfit.blind.key import blind_definition
from vfit.errors import VfitError
from vfit.exports.archive import Members, write_zip
from vfit.resources import PROPERTY
from vfit.runners.runner import Runner
from vfit.runners.single_file.harness import failing_path
from vfit.syntax.compiler import clang, dialect
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.tasks.documents import yaml_bytes
from vfit.tasks.fault import UndefinedBehaviour
from vfit.tasks.properties import Property
from vfit.tasks.source import BOM, DataModel
from vfit.tasks.suite import Test, input_tests
from vfit.tasks.task import Task, VerificationTask, data_model_of
from vfit.tasks.tree import PROPERTY_FILE
from vfit.tasks.values import Value, literal

SET_FILE = "ReachSafety-vfit.set"

_FOLDERS = {DataModel.ILP32: "vfit-faults", DataModel.LP64: "vfit-faults-64"}
_OWN_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(pragma[ \t]+vfit\b|line\b|\d).*\n?", re.MULTILINE)
_NOTICE = re.compile(rb"SPDX-(?:FileCopyrightText|License-Identifier):[^\r\n*]*")
_README = """\
These programs each hold a fault that vfit {version} injected into a safe program. The fault lets a
run call `reach_error`, which a native run or a verifier has shown. A task's name gives the safe
program, the type of the fault, and its number.
"""
GOAL = "COVER( init(main()), FQL(COVER EDGES(@CALL(reach_error))) )"

_HEAD = (
    '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n'
    '<!DOCTYPE {0} PUBLIC "+//IDN sosy-lab.org//DTD test-format {0} 1.1//EN" '
    '"https://sosy-lab.org/test-format/{0}-1.1.dtd">\n'
)
_NO_TIME = "1970-01-01T00:00:00Z"  # the format wants a time, and a real one would not repeat


def objection_to(task: Task) -> str:
    """Why sv-benchmarks would not take a task, in words that read on from "a task"."""
    if not (isinstance(task, VerificationTask) and task.property_file.endswith(PROPERTY_FILE.name)):
        return "without the property unreach-call"
    if task.fault.undefined_behaviour is not UndefinedBehaviour.NONE:
        return "whose failure may rest on undefined behaviour"
    if re.search(rb"__VERIFIER_(assume|error)", task.source().flattened()):
        return "with __VERIFIER_assume or __VERIFIER_error"
    return ""


def sv_benchmarks_files(tasks: Sequence[Task]) -> Members:
    """The folders to add to sv-benchmarks' `c/`, for tasks to which it has no objection."""
    by_model = defaultdict(list)
    for task in tasks:
        by_model[data_model_of(task)].append(task)
    yield str(PROPERTY_FILE), PROPERTY.read_bytes()
    yield SET_FILE, "".join(f"{_FOLDERS[model]}/*.yml\n" for model in sorted(by_model)).encode()
    for model, own in sorted(by_model.items()):
        folder, arch = _FOLDERS[model], "CC.Arch := 64\n" if model is DataModel.LP64 else ""
        yield f"{folder}/README.md", _README.format(version=__version__).encode()
        yield (
            f"{folder}/Makefile",
            f"LEVEL := ../\n{arch}\ninclude $(LEVEL)/Makefile.config\n".encode(),
        )
        yield from ((f"{folder}/{name}", text) for task in own for name, text in _files_of(task))


def _files_of(task: Task) -> Iterator[tuple[str, bytes]]:
    """A program with directives comes with its preprocessed form, which is the task's input."""
    flattened = task.source().flattened().removeprefix(BOM)
    text = _OWN_DIRECTIVE.sub(b"", re.sub(rb"\r\n?", b"\n", flattened))
    yield (program := f"{task.name}.c"), text
    if re.search(rb"^\s*#\s*(define|include)", text, re.MULTILINE):
        notices = b"".join(
            b"// %s\n" % line.strip() for line in dict.fromkeys(_NOTICE.findall(text))
        )
        yield (program := f"{task.name}.i"), notices + _preprocessed(task, text)
    yield f"{task.name}.yml", yaml_bytes(blind_definition(task, program, f"../{PROPERTY_FILE}"))


def _preprocessed(task: Task, text: bytes) -> bytes:
    command = [clang(), *dialect(data_model_of(task)), "-w", "-E", "-P", "-x", "c", "-"]
    finished = subprocess.run(command, input=text, capture_output=True, check=False)
    if finished.returncode != 0:
        raise VfitError(f"Clang cannot preprocess {task.name}; see 'vfit doctor'")
    return finished.stdout


def witness_bytes(runner: Runner[Task]) -> bytes | None:
    """The witness of the first test that breaks the property, unless a header could hide where."""
    task, machine = runner.task, runner.machine
    if (program := Program(task.source())).has_header_functions:
        return None
    paths = (
        failing_path(program, test.inputs, machine)
        for test in input_tests(task.tests() or ())
        if test.fails
    )
    if (path := next(filter(None, paths), None)) is None:
        return None
    name, checksum = task.single_file().program_file, hashlib.sha256(program.text).hexdigest()
    waypoints: list[dict[str, object]] = [
        {
            "type": "function_return",
            "action": "follow",
            "constraint": {"value": f"\\result == {_constant(value)}", "format": "acsl_expression"},
            "location": _location(call, call.span.end - 1, name),
        }
        for call, value in path.inputs
        if _has_constant(value)
    ]
    target = _location(path.failure, path.failure.span.start, name)
    waypoints.append({"type": "target", "action": "follow", "location": target})
    metadata = {
        "format_version": "2.0",
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, checksum)),
        "creation_time": _NO_TIME,
        "producer": {"name": "vfit", "version": __version__},
        "task": {
            "input_files": [name],
            "input_file_hashes": {name: checksum},
            "specification": (program.failure or Property.REACH_ERROR).text.decode().strip(),
            "data_model": str(data_model_of(task)),
            "language": "C",
        },
    }
    content = [{"segment": [{"waypoint": waypoint}]} for waypoint in waypoints]
    return yaml_bytes(
        [{"entry_type": "violation_sequence", "metadata": metadata, "content": content}]
    )


def _has_constant(value: Value) -> bool:
    """C can write neither a NaN nor an integer of 128 bits."""
    return math.isfinite(value) if isinstance(value, float) else -(2**63) <= value < 2**64


def _constant(value: Value) -> str:
    if value == -(2**63) and isinstance(value, int):
        return f"({value + 1} - 1)"
    return f"{value}U" if isinstance(value, int) and value >= 2**63 else literal(value)


def _location(node: Node, offset: int, file: str) -> dict[str, object]:
    line = node.program.line(offset)
    before = node.program.text[node.program.line_span(line).start : offset]
    column = len(before.decode("utf-8-sig", "replace")) + 1
    return {"file_name": file, "line": line, "column": column, "function": node.function.name}


def suite_zip(
    tests: Sequence[Test], program_name: str, program: bytes, data_model: DataModel
) -> bytes:
    """A task's tests as a Test-Comp test suite."""
    metadata = Element("test-metadata")
    for tag, text in {
        "sourcecodelang": "C",
        "producer": f"vfit {__version__}",
        "specification": GOAL,
        "programfile": program_name,
        "programhash": hashlib.sha256(program).hexdigest(),
        "entryfunction": "main",
        "architecture": f"{data_model.bits}bit",
        "creationtime": _NO_TIME,
    }.items():
        SubElement(metadata, tag).text = text
    files = [("metadata.xml", _document(metadata))]
    for number, test in enumerate(input_tests(tests), 1):
        case = Element("testcase", coversError=str(test.fails).lower())
        for value in test.inputs:
            SubElement(case, "input").text = literal(value)
        files.append((f"test-{number:03}-{'fail' if test.fails else 'pass'}.xml", _document(case)))
    write_zip(buffer := io.BytesIO(), files)
    return buffer.getvalue()


def _document(root: Element) -> bytes:
    indent(root)
    return (_HEAD.format(root.tag) + tostring(root, "unicode") + "\n").encode()
