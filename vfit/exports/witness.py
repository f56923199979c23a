"""A failing test as a violation witness in SV-COMP's format 2.0."""

import hashlib
import math
import uuid

from vfit import __version__
from vfit.exports.testcomp import NO_TIME
from vfit.runners.runner import Runner
from vfit.runners.single_file.input_sites import failing_path
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.tasks.documents import yaml_bytes
from vfit.tasks.properties import Property
from vfit.tasks.task import Task, data_model_of
from vfit.tasks.values import Value, literal


def witness_bytes(runner: Runner[Task]) -> bytes | None:
    """The witness of the first test that breaks the property, unless a header could hide where."""
    task, machine = runner.task, runner.machine
    if (program := Program(task.source())).has_header_functions:
        return None
    paths = (
        failing_path(program, test.inputs, machine) for test in task.tests() or () if test.fails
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
        "creation_time": NO_TIME,
        "producer": {"name": "vfit", "version": __version__},
        "task": {
            "input_files": [name],
            "input_file_hashes": {name: checksum},
            "specification": (program.failure or Property.REACH_ERROR).text.decode().strip(),
            "data_model": str(data_model_of(task)),
            "language": "C",
        },
    }
    content = [{"segment": [{"waypoint": each}]} for each in waypoints]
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
