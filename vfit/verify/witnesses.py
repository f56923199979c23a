"""Reads a failing run's inputs from the violation witness that a verifier wrote.

A witness need not state every input, so the result is a guess, which a native run then checks.
"""

import operator
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError, fromstring

from vfit.errors import InputError
from vfit.tasks.convention import NONDET
from vfit.tasks.documents import load_yaml, read_bytes
from vfit.tasks.source import code_only
from vfit.tasks.values import Inputs, Value

_NAMES = ("witness.yml", "witness.yaml", "witness-2.0.yml", "witness.graphml")
_RESULT = "\\result"
_VARIABLE = r"[A-Za-z_][\w.\[\]>-]*"
_NUMBER = r"-?(?:0[xX][\da-fA-F.]+(?:[pP][-+]?\d+)?|[\d.]+(?:[eE][-+]?\d+)?)"
_EQUALITY = re.compile(rf"(\\result|{_VARIABLE})\s*==[\s(]*({_NUMBER})[uUlLfF]*[\s)]*(?:;|&&|$)")
_ASSIGNED = re.compile(rf"({_VARIABLE})\s*=\s*(?:\([\w ]*\)\s*)?{NONDET}")
_CONDITION = re.compile(
    rf"\b(?:if|while|switch)\s*\([\s(]*(?P<negated>!?)[\s(]*(?:\w+\s*=\s*)?(?:\([\w ]*\)\s*)?"
    rf"(?:{NONDET}\w*\s*\(\s*\)|(?P<variable>{_VARIABLE}))"
    rf"(?:[\s)]*(?P<relation>[=!<>]=|[<>])\s*(?P<bound>{_NUMBER})[uUlLfF]*)?\s*\)(?![\s)]*[&|])"
)
"""A condition that tests one input, or one variable, against a constant."""
_RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class _Step(NamedTuple):
    """An edge or a waypoint on the path to the failure."""

    line: int
    assumption: str = ""
    """What holds after the line has run."""
    branch: str = ""
    """The way taken at the line's condition: "true", "false", or the value of a `case`."""


def inputs_of_witness(folder: Path, program: bytes) -> Inputs | None:
    """The inputs of the first witness below the folder that gives any, in either format."""
    lines = ["", *code_only(program).decode("latin-1").split("\n")]
    for path in (path for name in _NAMES for path in sorted(folder.rglob(name))):
        with suppress(InputError, ParseError, ValueError, LookupError, TypeError, AttributeError):
            is_graph = path.suffix == ".graphml"
            steps = _steps_of_graphml(path) if is_graph else _steps_of_yaml(path, lines)
            if inputs := _inputs_along(steps, lines):
                return inputs
    return None


def _steps_of_yaml(path: Path, lines: list[str]) -> Iterator[_Step]:
    """The waypoints of format 2. An assumption stands at the statement after the call."""
    segments = (segment["segment"] for entry in load_yaml(path) for segment in entry["content"])
    for waypoint in (entry["waypoint"] for segment in segments for entry in segment):
        if waypoint["action"] == "follow" and "constraint" in waypoint:
            line, value = waypoint["location"]["line"], str(waypoint["constraint"]["value"])
            if waypoint["type"] == "branching":
                yield _Step(line, branch=value.lower())
            else:
                is_assumption = waypoint["type"] == "assumption"
                yield _Step(_line_before(line, lines) if is_assumption else line, value)


def _steps_of_graphml(path: Path) -> Iterator[_Step]:
    """The edges of the one path from the entry, past those that lead to the sink."""
    graph = fromstring(read_bytes(path))
    data = {
        part: {entry.get("key"): entry.text or "" for entry in part}
        for part in graph.iterfind(".//{*}graph/*")
    }
    sinks = {part.get("id") for part, own in data.items() if own.get("sink") == "true"}
    [node] = (part.get("id") for part, own in data.items() if own.get("entry") == "true")
    onward = (edge for edge in graph.iterfind(".//{*}edge") if edge.get("target") not in sinks)
    edges = {edge.get("source"): edge for edge in onward}
    while (edge := edges.pop(node, None)) is not None:
        node, own = edge.get("target"), data[edge]
        branch = own.get("control", "").removeprefix("condition-")
        yield _Step(int(own.get("startline") or 0), own.get("assumption", ""), branch)


def _inputs_along(steps: Iterable[_Step], lines: list[str]) -> Inputs:
    """An input of which the path tells nothing is 0, so that the later ones keep their places."""
    values = list[Value | None]()
    latest = dict[str, int]()  # where in `values` each variable has its input, until it is tested
    last, visited = _Step(-1), set[str]()

    def read_into(variable: str) -> None:
        latest[variable] = len(values)
        values.append(None)

    for step in steps:
        code, stated = lines[step.line], dict(_EQUALITY.findall(step.assumption))
        if step.line != last.line or last.branch:  # one visit of a line can take several steps
            latest.pop(_RESULT, None)
            visited.clear()
        assigned = [] if step.branch else _ASSIGNED.findall(code)
        if _RESULT in stated and NONDET in code:
            unstated = (latest[name] for name in visited if values[latest[name]] is None)
            if (at := min(unstated, default=None)) is None:
                read_into(_RESULT)
                at = latest[_RESULT]
            latest |= dict.fromkeys(assigned[:1], at)
            values[at] = _number(stated.pop(_RESULT))
        elif _RESULT not in latest:
            for name in assigned:
                if name not in visited or (name in stated and values[latest[name]] is not None):
                    read_into(name)
            visited.update(assigned)
        if step.branch and (condition := _CONDITION.search(code)):
            name = condition["variable"] or min(visited, default=_RESULT)
            before = _ASSIGNED.findall(lines[_line_before(step.line, lines)])
            if name not in latest and (name == _RESULT or name in before):
                read_into(name)
            if (at := latest.pop(name, None)) is not None and values[at] is None:
                exact = stated.get(name)
                values[at] = _number(exact) if exact else _value_for(condition, step.branch)
        for name in stated.keys() & latest.keys():
            if values[latest[name]] is None:
                values[latest[name]] = _number(stated[name])
        last = step
    is_known = any(value is not None for value in values)
    return tuple(0 if value is None else value for value in values) if is_known else ()


def _value_for(condition: re.Match[str], branch: str) -> Value | None:
    """A value with which the condition goes this way. None for the `default` of a `switch`."""
    if branch not in ("true", "false"):
        return _number(branch) if re.fullmatch(_NUMBER, branch) else None
    holds, bound = _RELATIONS[condition["relation"] or "!="], _number(condition["bound"] or "0")
    wanted = (branch == "true") != bool(condition["negated"])
    nearby = bound, bound + 1, bound - 1
    return next((value for value in nearby if holds(value, bound) == wanted), None)


def _line_before(line: int, lines: list[str]) -> int:
    """The nearest earlier line that holds more than braces."""
    return next((at for at in range(line - 1, 0, -1) if lines[at].strip("{} \t\r")), line)


def _number(text: str) -> Value:
    if re.fullmatch(r"-?(0[xX][\da-fA-F]+|\d+)", text):
        return int(text, 16 if "x" in text.lower() else 10)
    return float.fromhex(text) if "x" in text.lower() else float(text)
